"""Claims and their results, for the terminal and as JSON."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from typing import Any

from limitcheck.checkers.claims.results import Report, Result, Verdict
from limitcheck.cli.render.terminal import console, heading, say, show_steps, show_table
from limitcheck.cli.status import Status
from limitcheck.spec import Step, Table

_WIDE = 150
_NO_PASS = (Verdict.REFUTED, Verdict.UNKNOWN)


def status_of(reports: Sequence[Report]) -> Status:
    if any(report.surprising for report in reports):
        return Status.FAILED
    return Status.UNKNOWN if any(report.undecided for report in reports) else Status.OK


def steps_json(steps: Iterable[Step]) -> list[Any]:
    """A step is a string, or a table as {columns, rows}."""
    return [asdict(step) if isinstance(step, Table) else step for step in steps]


def _result_json(result: Result) -> dict[str, Any]:
    return {
        "verdict": result.verdict,
        "scope": str(result.scope),
        "cases": result.scope.cases,
        "assumes": result.assumes,
        "counterexample": result.counterexample,
        "explanation": steps_json(result.steps),
    }


def report_json(report: Report) -> dict[str, Any]:
    controls = report.controls.items()
    return {
        "id": report.id,
        "statement": report.statement,
        "expected": report.expected,
        **_result_json(report.result),
        "rests_on": report.rests_on,
        "controls": [{"description": name, **_result_json(result)} for name, result in controls],
        "finding": report.finding and asdict(report.finding),
    }


def saved_counterexamples(reports: Iterable[Report]) -> list[dict[str, Any]]:
    """Every counterexample, to a claim or to a control, as `replay` reads it."""
    return [
        {"claim": report.id, "control": control, "case": result.counterexample}
        for report in reports
        for control, result in [(None, report.result), *report.controls.items()]
        if result.counterexample is not None
    ]


def _row(report: Report, notes: dict[str, int]) -> tuple[str, ...]:
    result = report.result
    refuted = sum(control.verdict is Verdict.REFUTED for control in report.controls.values())
    marks = "".join(f" [{notes.setdefault(text, len(notes) + 1)}]" for text in result.assumes)
    expected = result.verdict is Verdict.REFUTED is report.expected
    fate = f"; the theorem {report.finding.fate}" if report.finding else ""
    return (
        report.id,
        result.verdict,
        f"{refuted}/{len(report.controls)}" if report.controls else "" if expected else "none",
        f"as expected{fate}; {result.scope}{marks}" if expected else f"{result.scope}{marks}",
    )


def _indented(rows: Iterable[tuple[str, ...]]) -> Iterator[tuple[str, ...]]:
    """The rows with each part's id cut down to what follows its result's, to leave room."""
    above = None
    for claim_id, *cells in rows:
        result = "/".join(claim_id.split("/")[:2])
        if result != above and result != claim_id:
            yield (result, *[""] * len(cells))
        above = result
        yield (claim_id if claim_id == result else "  " + claim_id.removeprefix(result), *cells)


def show_summary(reports: Sequence[Report]) -> None:
    """The table of verdicts, the assumptions behind it, and in full whatever was not expected."""
    notes: dict[str, int] = {}
    rows = tuple(_row(report, notes) for report in reports)
    if console.width < _WIDE:
        rows = tuple(_indented(rows))
    show_table(Table(("claim", "verdict", "controls", "scope"), rows))
    if notes:
        say()
    for text, number in notes.items():
        say(f"[{number}] assumes {text}")
    for report in reports:
        worth_reading = report.result.verdict is Verdict.REFUTED and len(reports) <= 12
        if report.surprising or worth_reading:
            show_report(report)
    say()
    if bare := [r.id for r in reports if not r.controls and r.result.counterexample is None]:
        say(f"No control shows that these checks can fail: {', '.join(bare)}")
    say(_tally(reports), style="bold")


def _tally(reports: Sequence[Report]) -> str:
    counts = Counter(report.result.verdict for report in reports)
    verdicts = ", ".join(f"{counts[verdict]} {verdict}" for verdict in Verdict if counts[verdict])
    controls = [control.verdict for report in reports for control in report.controls.values()]
    ending = {
        Status.OK: "All as expected.",
        Status.FAILED: "NOT as expected: " + ", ".join(r.id for r in reports if r.surprising),
        Status.UNKNOWN: "Left unknown: " + ", ".join(r.id for r in reports if r.undecided),
    }[status_of(reports)]
    refuted = controls.count(Verdict.REFUTED)
    return f"{verdicts}; {refuted} of {len(controls)} controls refuted. {ending}"


def verdict_steps(report: Report) -> list[str]:
    """The statement, and the verdict with all that qualifies it."""
    result = report.result
    surprise = "" if result.verdict is report.expected else f" (expected {report.expected})"
    return [
        report.statement,
        f"Verdict: {result.verdict}{surprise}. Scope: {result.scope}.",
        *(f"Assumes {text}." for text in result.assumes),
        *(
            f"Control ({name}): {control.verdict if control.verdict in _NO_PASS else 'SURVIVED'}."
            for name, control in report.controls.items()
        ),
    ]


def finding_steps(report: Report) -> tuple[str, ...]:
    """The finding, if this run bears it out."""
    refuted = report.result.verdict is Verdict.REFUTED
    return report.finding.steps() if report.finding and refuted else ()


def show_report(report: Report) -> None:
    """One claim in full."""
    heading(report.id)
    show_steps(verdict_steps(report))
    for steps in (report.result.steps, finding_steps(report)):
        if steps:
            say()
            show_steps(steps)
