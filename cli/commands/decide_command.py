"""`limitcheck decide`."""

from typing import Annotated

import typer

from limitcheck.cli import options
from limitcheck.cli.finishing import finish


def decide(
    name: options.ClassName,
    definition: Annotated[
        str | None,
        typer.Argument(metavar="[DEFINITION]", help="A name or an expression.  [default: all]"),
    ] = None,
    define: options.Define = None,
    json: options.Json = False,
    latex: options.Latex = False,
    explain: options.Explain = False,
    save: options.Save = None,
    timeout: options.Timeout = options.DEFAULT_TIMEOUT,
) -> None:
    """Decide whether a class meets a definition, such as angluin or your own."""
    from limitcheck.questions.decided_definition import decide

    options.one_format(json, latex)
    answer = decide(name, definition, define=define, timeout=timeout)
    finish(answer, json=json, latex=latex, explain=explain, save=save)
