"""`limitcheck classes`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from limitcheck.cli import options

if TYPE_CHECKING:
    from limitcheck.spec.generation import HypothesisClass


def _file_text(given: "Path | HypothesisClass") -> str:
    import tomli_w

    from limitcheck.spec.formats import class_data, load_class
    from limitcheck.spec.formats.documents import read_text

    if isinstance(given, Path) and given.suffix == ".toml":
        return read_text(given)
    return tomli_w.dumps(class_data(load_class(given) if isinstance(given, Path) else given))


def classes(
    name: Annotated[
        str | None, typer.Argument(metavar="NAME", help="Print this class's file, to adapt it.")
    ] = None,
    json: options.Json = False,
) -> None:
    """List the built-in classes, and those of installed papers."""
    from limitcheck import outputs
    from limitcheck.questions.class_list import ClassList
    from limitcheck.render.terminal import show_table
    from limitcheck.spec import InputError, Table
    from limitcheck.spec.errors import unknown
    from limitcheck.spec.formats.class_files import named_classes
    from limitcheck.spec.formats.documents import parse_toml

    texts = {key: _file_text(given) for key, given in named_classes().items()}
    name = name and name.strip().lower()
    if name is not None and name not in texts:
        raise InputError(unknown("built-in class", name, texts))
    chosen = {key: parse_toml(text) for key, text in texts.items() if name in (None, key)}
    if json:
        listed = [{"name": key, "class": data} for key, data in chosen.items()]
        outputs.print_json(ClassList(classes=listed).data())
    elif name is not None:
        print(texts[name], end="")
    else:
        rows = tuple((key, data.get("name", "")) for key, data in chosen.items())
        show_table(Table(("class", "what it is"), rows))
