"""`limitcheck conform`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from limitcheck.cli import options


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
        Path | None, Option(metavar="FILE", help="Ids or globs of cases that are meant to fail.")
    ] = None,
    json: options.Json = False,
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
    from functools import partial

    from limitcheck import outputs
    from limitcheck.checkers.conformance.programs import Timeouts
    from limitcheck.checkers.conformance.running import examine
    from limitcheck.checkers.conformance.selection import Selection, catalog, read_known_failures
    from limitcheck.questions.conformance_run import CaseList, Conformance
    from limitcheck.render import conformance_view as reports
    from limitcheck.render.terminal import show_table
    from limitcheck.spec import InputError, Table

    known = read_known_failures(known_failures) if known_failures else []
    selection = Selection(suite or (), case or (), known, draws, seed, patience)
    if list_cases:
        columns, rows = catalog().columns, [r for r in catalog().rows if selection.includes(r[0])]
        if json:
            cases = [dict(zip(columns, row, strict=True)) for row in rows]
            outputs.print_json(CaseList(cases=cases).data())
        else:
            show_table(Table(columns, tuple(rows)))
        return
    if not command:
        raise InputError("give the program after --, as in: limitcheck conform -- python mine.py")

    procedure, timeouts = partial(examine, selection), Timeouts(startup_timeout, reply_timeout)
    report = reports.gather(
        procedure, command, timeouts, timeout, known=known, transcript=transcript
    )
    waits = {"startup_timeout": startup_timeout, "reply_timeout": reply_timeout}
    budgets = {"draws": draws, "patience": patience, "timeout": timeout, **waits}
    document = Conformance.of(report, seed=seed, budgets=budgets)
    if save:
        outputs.write_json(save, document.data())
    if junit:
        outputs.write_file(junit, reports.junit_xml(report))
    raise typer.Exit(reports.show(report, document if json else None))
