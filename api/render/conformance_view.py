"""Running a program against the conformance suites, and the result as text, JSON and JUnit XML."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from limitcheck import outputs
from limitcheck.checkers.conformance.programs import Timeouts
from limitcheck.checkers.conformance.replaying import rerun
from limitcheck.checkers.conformance.run_results import CaseResult, Examination, Grade, Remark
from limitcheck.checkers.conformance.running import Procedure, run_program
from limitcheck.checkers.runner.deadlines import Stopped
from limitcheck.checkers.runner.lifetimes import leaving_no_orphans
from limitcheck.checkers.runner.processes import follow
from limitcheck.cli.status import BY_ANSWER, Status
from limitcheck.questions.conformance_run import Conformance
from limitcheck.render.progress import Progress
from limitcheck.render.terminal import printable, say, show_steps, show_table
from limitcheck.spec import Table
from limitcheck.spec.formats.documents import validate


def gather(
    procedure: Procedure,
    command: Sequence[str],
    timeouts: Timeouts,
    timeout: float | None,
    *,
    known: Sequence[str] = (),
    transcript: Path | None = None,
) -> Examination:
    """What a procedure finds out about a command before the time is up."""
    report = Examination(known)
    with leaving_no_orphans(), Progress("waiting for hello", timeout) as progress:
        work = partial(run_program, procedure, command, timeouts, transcript)
        try:
            for event in follow(progress.deadline, work):
                report.add(event)
                if isinstance(event, CaseResult):
                    progress.update(f"{len(report.results)} cases done, the last {event.id}")
        except Stopped as stop:
            last = f"after {report.results[-1].id}" if report.results else "before it said hello"
            report.add(Remark(f"The run stopped {last}: {stop}.", undecided=True))
    return report


def show(report: Examination, document: Conformance | None) -> Status:
    """Print the JSON document, or else the failures, a row for each suite, and the verdict."""
    if document is not None:
        outputs.print_json(document.data())
        return BY_ANSWER[report.passed]
    for title, steps in report.account():
        say(title, style="bold red" if report.failures else "bold yellow")
        show_steps(steps)
        say()
    if suites := report.plan.suites:
        columns = ("cases", "judged", "failed", "skipped", *["unsettled"] * bool(report.unsettled))
        rows = tuple(
            (suite, *(str(report.counts(suite)[c]) for c in columns), report.guarantee(suite))
            for suite in suites
        )
        show_table(Table(("suite", *columns, "guarantee"), rows))
        say()
    for remark in report.remarks:
        if not remark.undecided or report.passed is False:
            say(remark.text)
    say(report.summary(), style="bold")
    return BY_ANSWER[report.passed]


def junit_xml(report: Examination) -> bytes:
    """A test case for each id, and one for the verdict if no case accounts for it."""
    root = ElementTree.Element("testsuites", name="limitcheck conform")
    suites: dict[str, ElementTree.Element] = {}

    def add(case_id: str, tag: str | None, message: str) -> None:
        suite = case_id.partition("/")[0]
        if suite not in suites:
            suites[suite] = ElementTree.SubElement(root, "testsuite", name=suite)
        case = ElementTree.SubElement(suites[suite], "testcase", classname=suite, name=case_id)
        if tag is not None:
            outcome = ElementTree.SubElement(case, tag, message=printable(message.split("\n")[0]))
            outcome.text = printable(message)

    worst = [Grade.VACUOUS, Grade.SKIPPED, Grade.PASSED, Grade.UNSETTLED, Grade.FAILED]
    deciding: dict[str, CaseResult] = {}
    for result in report.results:
        both = (deciding.get(result.id, result), result)
        deciding[result.id] = max(both, key=lambda r: worst.index(r.grade))
    for result in deciding.values():
        if report.is_known(result):
            add(result.id, "skipped", f"known failure: {result.reason}")
        elif result.grade is Grade.FAILED:
            add(result.id, "failure", f"{result.reason}\n{outputs.json_text(result.case)}")
        else:
            add(result.id, None if result.grade is Grade.PASSED else "skipped", result.reason)
    if not report.passed and not report.failures:
        add("run/verdict", "failure" if report.stale else "error", report.summary())
    tags = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}
    for element in (root, *suites.values()):
        for attribute, tag in tags.items():
            element.set(attribute, str(len(list(element.iter(tag)))))
    ElementTree.indent(root)
    return bytes(ElementTree.tostring(root, encoding="utf-8", xml_declaration=True)) + b"\n"


def rerun_saved(
    data: Mapping[str, Any], command: Sequence[str], *, json: bool, timeout: float | None
) -> Status:
    """Play the saved cases against a program, and print how it did. OK only if it passes all."""
    saved = validate(Conformance, data)
    cases = [*saved.saved(), *saved.saved("unsettled")]
    report = gather(partial(rerun, cases), command, saved.timeouts(), timeout)
    document = Conformance.of(report, budgets={"timeout": timeout})
    return show(report, document if json else None)
