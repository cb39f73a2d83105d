"""`conform` and `vectors`: another implementation, tested against the papers' guarantees."""

import os
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Literal

from limitcheck import DEFAULT_TIMEOUT
from limitcheck.answers import Answer, FilePath
from limitcheck.checkers.conformance.programs import Timeouts, command_words
from limitcheck.checkers.conformance.replaying import judge_again, play_again, readable
from limitcheck.checkers.conformance.run_results import CaseResult, Event, Remark, RunVerdict
from limitcheck.checkers.conformance.running import Procedure, examine, run_program
from limitcheck.checkers.conformance.selection import DRAWS, CaseSelection
from limitcheck.checkers.conformance.vector_files import vector_files
from limitcheck.checkers.runner.deadlines import Stopped
from limitcheck.checkers.runner.processes import call, follow
from limitcheck.outputs import write_json
from limitcheck.render.junit import junit_xml
from limitcheck.render.progress import Progress
from limitcheck.render.terminal import say, show_steps, show_table
from limitcheck.spec import Judgement, Step, Table
from limitcheck.spec.formats.files import made_folder, protect, refuse_input, write_file
from limitcheck.stamps import Saved, Stamped

Command = str | Sequence[FilePath]
"""A program and its arguments, as a list of words or as one line that is split as a shell would."""

_WAITS = ("startup_timeout", "reply_timeout")


class Conformance(Answer, RunVerdict, Saved):
    """The verdict on a program. The same document is printed, saved and replayed."""

    kind: Literal["conformance"] = "conformance"

    @property
    def headline(self) -> str:
        return self.summary

    @property
    def success(self) -> bool | None:
        return None if self.verdict == "unknown" else self.passed

    def _table(self) -> list[Table]:
        counts = [suite.model_dump() for suite in self.suites.values()]
        rare = (name for name in ("vacuous", "unsettled") if any(c[name] for c in counts))
        columns = ("cases", "judged", "failed", "skipped", *rare, "guarantee")
        titles = ("owed nothing" if name == "vacuous" else name for name in columns)
        rows = (
            (n, *(str(c[k]) for k in columns)) for n, c in zip(self.suites, counts, strict=True)
        )
        return [Table(("suite", *titles), tuple(rows))] if counts else []

    def steps(self, *, explain: bool = False) -> list[Step]:
        accounts = (s for title, steps in self.sections(explain=explain) for s in (title, *steps))
        return [*self.opening(), *accounts, *self._table()]

    def show(self, *, explain: bool = False) -> None:
        """As in a test runner, the verdict comes last, where it stays on the screen."""
        for title, steps in self.sections(explain=explain):
            say(title, style="bold red" if self.failures else "bold yellow")
            show_steps(steps)
            say()
        for table in self._table():
            show_table(table)
            say()
        show_steps(self.opening()[1:], indent=0)
        say(self.summary, style="bold")

    def evidence(self) -> dict[str, Any]:
        return self.data()

    def replay(self, claims: Path | None = None) -> Iterator[tuple[str, Judgement]]:
        yield "the recorded failures", judge_again(readable(self.failures, "failures"))

    def rerun(self, command: Command, *, timeout: float | None = DEFAULT_TIMEOUT) -> "Conformance":
        """Play the failed and the unsettled cases again, on a program that must pass each one."""
        cases = [*readable(self.failures, "failures"), *readable(self.unsettled, "unsettled")]
        budgets = self.budgets if isinstance(self.budgets, dict) else {}
        waits = dict(zip(_WAITS, (Timeouts.startup, Timeouts.reply), strict=True))
        waits |= {name: budgets[name] for name in _WAITS if name in budgets}
        events = _events(partial(play_again, cases), command, Timeouts(*waits.values()), timeout)
        return Conformance.of(events, budgets={"timeout": timeout, **waits})


def conform(
    command: Command,
    *,
    suite: str | Sequence[str] = (),
    case: str | Sequence[str] = (),
    known_failures: FilePath | Sequence[str] = (),
    draws: int = DRAWS,
    seed: int = 0,
    patience: float = 1,
    junit: FilePath | None = None,
    transcript: FilePath | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
    startup_timeout: float | None = Timeouts.startup,
    reply_timeout: float | None = Timeouts.reply,
) -> Conformance:
    """Test a program, in any language, against the papers' guarantees.

    The answer has `verdict` ("passed", "failed" or "unknown"), `suites`, `failures` and
    `unsettled`. `known_failures` is a file of case ids or globs, or a list of them.
    """
    known = (
        Path(known_failures) if isinstance(known_failures, str | os.PathLike) else known_failures
    )
    selection = CaseSelection(suite, case, known, draws, seed, patience)
    waits = Timeouts(startup_timeout, reply_timeout)
    protect(known, *command_words(command))
    for output in filter(None, (junit, transcript)):
        refuse_input(Path(output))
    log = Path(transcript) if transcript else None
    events = _events(partial(examine, selection), command, waits, timeout, log)
    budgets = {"draws": draws, "patience": patience, "timeout": timeout}
    budgets |= zip(_WAITS, (waits.startup, waits.reply), strict=True)
    answer = Conformance.of(events, selection.known, seed=seed, budgets=budgets)
    if junit:
        write_file(Path(junit), junit_xml(answer))
    return answer


def _events(
    procedure: Procedure,
    command: Command,
    waits: Timeouts,
    timeout: float | None,
    log: Path | None = None,
) -> Iterator[Event]:
    """What a procedure finds out about a program before the time is up."""
    words, last, done = command_words(command), "before it said hello", 0
    with Progress("waiting for hello", timeout, *words) as progress:
        try:
            for event in follow(progress.deadline, run_program, procedure, words, waits, log):
                yield event
                if isinstance(event, CaseResult):
                    last, done = f"after {event.id}", done + 1
                    progress.update(f"{done} cases done, the last {event.id}")
        except Stopped as stop:
            yield Remark(f"The run stopped {last}: {stop}.", undecided=True)


class CaseList(Answer, Stamped):
    """Each case's `id`, the result that is its `source`, and the mistake that it `catches`."""

    kind: Literal["cases"] = "cases"
    cases: list[dict[str, str]]

    @property
    def headline(self) -> str:
        return f"{len(self.cases)} conformance cases"

    def steps(self, *, explain: bool = False) -> list[Table]:
        return [Table(tuple(self.cases[0]), tuple(tuple(case.values()) for case in self.cases))]

    def show(self, *, explain: bool = False) -> None:
        show_table(*self.steps())


def conformance_cases(
    *, suite: str | Sequence[str] = (), case: str | Sequence[str] = ()
) -> CaseList:
    """The cases that `conform` would play, as `conform --list` prints them."""
    return CaseList(cases=CaseSelection(suite, case).cases)


class Vectors(Answer, Stamped):
    """The `files` that were written, each with its number of cases, or None for a schema."""

    kind: Literal["vector-files"] = "vector-files"
    files: dict[str, int | None]

    @property
    def headline(self) -> str:
        return f"{sum(filter(None, self.files.values()))} cases in {len(self.files)} files"

    def steps(self, *, explain: bool = False) -> list[Step]:
        return [path if n is None else f"{path}: {n} cases" for path, n in self.files.items()]


def vectors(folder: FilePath, *, timeout: float | None = DEFAULT_TIMEOUT) -> Vectors:
    """Write the fixed conformance cases to a folder as plain JSON, with JSON Schemas."""
    with Progress("writing out the cases", timeout) as progress:
        files = {Path(folder, name): c for name, c in call(progress.deadline, vector_files).items()}
    for path, content in files.items():
        made_folder(path.parent)
        write_json(path, content)
    return Vectors(
        files={str(p): len(c["cases"]) if "cases" in c else None for p, c in files.items()}
    )
