"""Reading TOML and JSON into checked data, with errors that name the place and the cause."""

import json
import math
import re
from collections.abc import Mapping
from decimal import Decimal
from functools import lru_cache
from numbers import Integral
from pathlib import Path
from reprlib import repr as brief
from typing import Annotated, Any, TypeVar

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainSerializer,
    PlainValidator,
    ValidationError,
    model_validator,
)

from limitcheck.spec import limits
from limitcheck.spec.errors import InputError, unknown
from limitcheck.spec.sizes import INF, Size

FORMAT = 1
"""The version of JSON output and of saved files."""

DOCUMENT_BYTES = 256 * 2**20
INTEGER_DIGITS = 100_000
"""The limits on what is saved, which are therefore also those on opening it again."""

M = TypeVar("M", bound=BaseModel)


def read_text(path: Path, limit: int = limits.FILE_BYTES) -> str:
    """A UTF-8 file, with or without a byte-order mark, whatever its line endings.

    A document of ours holds a class and more, so it has the larger limit `DOCUMENT_BYTES`.
    """
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(limit + 1)
            if len(text) > limit and re.match(r'\s*\{\s*"format"', text):
                limit = DOCUMENT_BYTES
                text += file.read(limit + 1 - len(text))
    except UnicodeDecodeError:
        raise InputError("this is not UTF-8 text; save the file as UTF-8") from None
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}") from None
    if len(text) > limit:
        raise InputError(f"the file is over the limit of {limit // 2**20} MiB")
    return text


def json_text(data: object) -> str:
    """Data as JSON that `read_text` will open: indented, unless it is too large to read by eye."""
    data = portable(data)
    text = json.dumps(data, allow_nan=False, separators=(",", ":"))
    limits.at_most(DOCUMENT_BYTES - 1, len(text), "bytes of JSON")
    return (json.dumps(data, indent=2) if len(text) < 2**20 else text) + "\n"


def parse_json(text: str) -> Any:
    """JSON, refused if an object repeats a key: one of the two values would be lost."""

    def unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        table: dict[str, Any] = {}
        for key, value in pairs:
            if key in table:
                raise InputError(f"the key {key!r} is given twice")
            table[key] = value
        return table

    try:
        return json.loads(text, object_pairs_hook=unique)
    except RecursionError:
        raise InputError("the JSON is nested too deeply") from None
    except ValueError as error:
        raise InputError(f"not valid JSON: {error}{_pasting_hint(text)}") from None


def parse_toml(text: str) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(text)
    except RecursionError:
        raise InputError("the TOML is nested too deeply") from None
    except ValueError as error:
        unquoted = "; formulas and names go in quotes" if "Invalid value" in str(error) else ""
        raise InputError(f"not valid TOML: {error}{_pasting_hint(text) or unquoted}") from None


def _pasting_hint(text: str) -> str:
    """What a web page or a word processor may have done to a text that does not parse."""
    if text.lstrip().startswith("```"):
        return "; remove the lines of backticks"
    if re.search("[“”‘’]", text):
        return '; use straight quotes ("), not curly ones'
    return "; replace its no-break spaces with plain ones" if "\N{NO-BREAK SPACE}" in text else ""


def portable(data: Any) -> Any:
    """Data as every JSON reader can hold it: ∞ as "inf", and integers from 2^53 as strings."""
    if isinstance(data, str):
        return data
    if data is INF:
        return "inf"
    if isinstance(data, int):
        if abs(data) < 2**53:
            return data
        limits.at_most(INTEGER_DIGITS, math.ceil(math.log10(abs(data) + 1)), "digits")
        return str(Decimal(data))  # `str` itself has a limit on digits, which a program may set
    if isinstance(data, Mapping):
        return {key: portable(value) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return [portable(item) for item in data]
    return data


def read_integer(raw: object) -> int:
    """An integer, or its decimal string. Neither true nor 1.0 is one."""
    if type(raw) is int or (isinstance(raw, Integral) and not isinstance(raw, bool)):
        return int(raw)
    if isinstance(raw, str) and re.fullmatch(r"\s*-?[0-9]+\s*", raw):
        limits.at_most(INTEGER_DIGITS, len(raw.strip().lstrip("-")), "digits")
        return int(Decimal(raw))
    raise InputError(f"expected an integer, not {brief(raw)}")


def _read_size(raw: object) -> Size:
    spelt = raw.strip().casefold() if isinstance(raw, str) else raw
    if spelt in (INF, math.inf, "inf", "infinity", "infinite", "∞"):
        return INF
    if str(spelt).isascii() and str(spelt).isdigit():
        return read_integer(spelt)
    raise InputError(f'a size is a natural number in plain digits, or "inf", not {brief(raw)}')


Integer = Annotated[int, BeforeValidator(read_integer)]
Natural = Annotated[Integer, Field(ge=0)]
StoredSize = Annotated[Size, PlainValidator(_read_size), PlainSerializer(portable)]


class Document(BaseModel):
    """A table of a file. Its keys may be in any letter case, and an unknown key is an error."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: object) -> object:
        if not isinstance(data, Mapping):
            return data
        keys, table = _keys_of(cls), {}
        for typed, value in data.items():
            key = typed if typed in keys else str(typed).strip().lower()
            if key not in keys:
                raise InputError(unknown("key", str(typed), keys))
            if key in table:
                raise InputError(f"the key {key!r} is given twice")
            table[key] = value
        return table


@lru_cache(maxsize=256)
def _keys_of(model: type[BaseModel]) -> list[str]:
    return [field.alias or name for name, field in model.model_fields.items()]


def validate(model: type[M], data: object) -> M:
    """The data as a model, or an `InputError` for the first thing wrong with it."""
    try:
        return model.model_validate(data)
    except ValidationError as failure:
        errors = failure.errors()
    # pydantic cannot read the longest integers that `portable` writes as text.
    if long := {e["input"] for e in errors if e["type"] == "int_parsing_size"}:
        return validate(model, _with_integers(data, long))
    error = errors[0]
    place = "".join(f"[{p + 1}]" if isinstance(p, int) else f".{p}" for p in error["loc"])
    cause = {
        "value_error": error["msg"].removeprefix("Value error, "),
        "missing": "this key is missing",
        "model_type": f"expected a table of keys, not {brief(error['input'])}",
    }.get(error["type"], f"{error['msg'][0].lower()}{error['msg'][1:]}")
    raise InputError(f"{place.lstrip('.')}: {cause}" if place else cause)


def _with_integers(data: Any, texts: set[str]) -> Any:
    if isinstance(data, Mapping):
        return {_with_integers(k, texts): _with_integers(v, texts) for k, v in data.items()}
    if isinstance(data, list | tuple):
        return [_with_integers(item, texts) for item in data]
    return read_integer(data) if isinstance(data, str) and data in texts else data
