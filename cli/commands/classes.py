"""`limitcheck classes`."""

from typing import Annotated

import typer

from limitcheck.cli import options


def classes(
    name: Annotated[
        str | None, typer.Argument(metavar="NAME", help="Print this class's file, to adapt it.")
    ] = None,
    json: options.Json = False,
) -> None:
    """List the built-in classes."""
    from limitcheck.cli import outputs
    from limitcheck.cli.render.terminal import show_table
    from limitcheck.spec import InputError, Table
    from limitcheck.spec.errors import unknown
    from limitcheck.spec.formats.class_files import builtin_classes
    from limitcheck.spec.formats.documents import parse_toml, read_text

    texts = {key: read_text(path) for key, path in builtin_classes().items()}
    if name is not None and name not in texts:
        raise InputError(unknown("built-in class", name, texts))
    chosen = {key: parse_toml(text) for key, text in texts.items() if name in (None, key)}
    if json:
        listed = [{"name": key, "class": data} for key, data in chosen.items()]
        outputs.print_json(outputs.document("classes", {"classes": listed}))
    elif name is not None:
        print(texts[name], end="")
    else:
        rows = tuple((key, data["name"]) for key, data in chosen.items())
        show_table(Table(("class", "what it is"), rows))
