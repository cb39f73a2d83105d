"""`limitcheck conform`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from limitcheck.cli import options
from limitcheck.cli.finishing import finish


def _wait(purpose: str) -> object:
    return Option(metavar="SECONDS", callback=options.positive_seconds, help=purpose)


def conform(
    command: Annotated[
        list[str] | None, Argument(metavar="-- COMMAND", help="The program to test.")
    ] = None,
    suite: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="Run this suite.  [default: all that the program offers]"),
    ] = None,
    case: Annotated[
        list[str] | None, Option(metavar="GLOB", help="Run the cases whose id matches.")
    ] = None,
    list_cases: Annotated[bool, Option("--list", help="List the cases, and run nothing.")] = False,
    draws: Annotated[
        int, Option(metavar="N", min=0, help="How many cases to generate for each suite.")
    ] = 150,
    patience: Annotated[
        float, Option(metavar="FACTOR", help="Lengthen the games of limit and noisy-limit.")
    ] = 1,
    known_failures: Annotated[
        Path | None,
        Option(metavar="FILE", help="Ids or globs of cases that may fail or be skipped."),
    ] = None,
    json: options.Json = False,
    explain: options.Explain = False,
    save: options.Save = None,
    junit: Annotated[Path | None, options.output("Write a JUnit XML report.")] = None,
    transcript: Annotated[
        Path | None, options.output("Write every line sent and received.")
    ] = None,
    seed: options.Seed = 0,
    timeout: options.Timeout = options.DEFAULT_TIMEOUT,
    startup_timeout: Annotated[float | None, _wait("How long to wait for hello.")] = 20.0,
    reply_timeout: Annotated[float | None, _wait("How long to wait for a later answer.")] = 10.0,
) -> None:
    """Test another implementation, in any language, against the papers' guarantees."""
    from limitcheck.checkers.runner.lifetimes import leaving_no_orphans
    from limitcheck.questions.conformance_run import conform, conformance_cases
    from limitcheck.spec import InputError

    if list_cases:
        finish(conformance_cases(suite=suite or (), case=case or ()), json=json)
    if not command:
        raise InputError("give the program after --, as in: limitcheck conform -- python mine.py")
    with leaving_no_orphans():
        answer = conform(
            command,
            suite=suite or (),
            case=case or (),
            known_failures=known_failures or (),
            draws=draws,
            seed=seed,
            patience=patience,
            junit=junit,
            transcript=transcript,
            timeout=timeout,
            startup_timeout=startup_timeout,
            reply_timeout=reply_timeout,
        )
    finish(answer, json=json, explain=explain, save=save)
