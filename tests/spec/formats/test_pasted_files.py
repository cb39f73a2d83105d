"""A file pasted from a web page or a word processor is refused with the cause."""

import pytest

from limitcheck.spec import InputError
from limitcheck.spec.formats.documents import parse_json, parse_toml


@pytest.mark.parametrize(("parse", "text"), [(parse_toml, 'a = "b"'), (parse_json, '{"a": "b"}')])
@pytest.mark.parametrize(
    ("paste", "hint"),
    [
        (lambda text: f"\n```\n{text}\n```", "; remove the lines of backticks$"),
        (lambda text: text.replace('"b"', "“b”"), r'; use straight quotes \("\), not curly ones$'),
        (lambda text: text.replace(" ", "\xa0"), "; replace its no-break spaces with plain ones$"),
    ],
)
def test_the_message_names_the_cause(parse, text, paste, hint):
    assert parse(text) == {"a": "b"}
    with pytest.raises(InputError, match=hint):
        parse(paste(text))
