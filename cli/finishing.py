"""How a command ends: it saves its answer, prints it, and picks the exit status."""

from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

import typer

from limitcheck.cli.status import BY_ANSWER

if TYPE_CHECKING:
    from limitcheck.answers import Answer


def finish(
    answer: "Answer",
    *,
    json: bool = False,
    latex: bool = False,
    explain: bool = False,
    save: Path | None = None,
) -> NoReturn:
    """Where the answer holds nothing that can be saved, say so and leave the file alone."""
    from limitcheck.outputs import print_json

    if save and answer.evidence() is None:
        typer.echo(f"{save} was not written: there is no witness or counterexample.", err=True)
    elif save:
        answer.save(save)
    if json:
        print_json(answer.data())
    elif latex:
        print(answer.latex(), end="")
    else:
        answer.show(explain=explain)
    raise typer.Exit(BY_ANSWER[answer.success])
