"""`limitcheck replay`."""

from pathlib import Path
from typing import Annotated

import typer

from limitcheck.cli import options
from limitcheck.cli.finishing import finish


def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A file that --save wrote.")],
    command: Annotated[
        list[str] | None,
        typer.Argument(metavar="-- COMMAND", help="A program to run on saved failures."),
    ] = None,
    claims: options.ClaimsFile = None,
    json: options.Json = False,
    explain: options.Explain = False,
    timeout: options.Timeout = options.DEFAULT_TIMEOUT,
) -> None:
    """Re-check a saved witness or counterexample from the definitions, without Z3."""
    from limitcheck.questions.replayed_file import replay

    finish(replay(file, command, claims=claims, timeout=timeout), json=json, explain=explain)
