"""`limitcheck replay`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from limitcheck.cli import options
from limitcheck.cli.status import Status

if TYPE_CHECKING:
    from limitcheck.spec import Judgement

_WORDS = {"holds": "confirmed", "violated": "NOT confirmed", "vacuous": "unknown"}
_CONFIRMED = {"holds": True, "violated": False, "vacuous": None}
_IN_FULL = 6
"""With more statements than this, only those that are not confirmed are explained."""


def _show(judged: Sequence[tuple[str, "Judgement"]]) -> None:
    from limitcheck.cli.render.terminal import say, show_steps

    for title, judgement in judged:
        say(f"{_WORDS[judgement.outcome]}: {title}", style="bold")
        if len(judged) <= _IN_FULL or not _CONFIRMED[judgement.outcome]:
            show_steps(judgement.steps)
    if not judged:
        say("unknown: the file holds nothing to replay")


def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A file that --save wrote.")],
    command: Annotated[
        list[str] | None,
        typer.Argument(metavar="-- COMMAND", help="A program to run on saved failures."),
    ] = None,
    claims: options.ClaimsFile = None,
    json: options.Json = False,
    timeout: options.Timeout = options.DEFAULT_TIMEOUT,
) -> None:
    """Re-check a saved witness or counterexample from the definitions, without Z3."""
    from limitcheck.checkers.documents.files import read_saved, replay_file
    from limitcheck.checkers.documents.replays import Replay, Replayed
    from limitcheck.checkers.runner.processes import follow
    from limitcheck.cli import outputs
    from limitcheck.cli.progress import Progress
    from limitcheck.spec.errors import InputError, located

    if command:
        from limitcheck.cli.views.conformance import rerun_saved

        data = read_saved(file)
        with located(file):
            if data["kind"] != "conformance":
                raise InputError("only what `conform` saved can be run on a program")
            raise typer.Exit(rerun_saved(data, command, json=json, timeout=timeout))
    with Progress("replaying", timeout) as progress:
        judged = list(follow(progress.deadline, replay_file, file, claims))
    answers = [_CONFIRMED[judgement.outcome] for _, judgement in judged]
    confirmed = False if False in answers else None if None in answers or not answers else True
    if json:
        statements = [
            Replayed(statement=title, confirmed=answer, explanation=judgement.steps)
            for (title, judgement), answer in zip(judged, answers, strict=True)
        ]
        replayed = Replay(confirmed=confirmed, statements=statements, budgets={"timeout": timeout})
        outputs.print_json(replayed.data())
    else:
        _show(judged)
    raise typer.Exit({True: Status.OK, False: Status.FAILED, None: Status.UNKNOWN}[confirmed])
