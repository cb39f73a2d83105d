"""`limitcheck classes`."""

from typing import Annotated

import typer

from limitcheck.cli import options
from limitcheck.cli.finishing import finish


def classes(
    name: Annotated[
        str | None, typer.Argument(metavar="NAME", help="Print this class's file, to adapt it.")
    ] = None,
    json: options.Json = False,
) -> None:
    """List the built-in classes, and those of installed papers."""
    from limitcheck.questions.class_list import list_classes

    finish(list_classes(name), json=json)
