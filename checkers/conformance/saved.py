"""Failures as they are saved, judged again from their recorded answers, and played again."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import Field, PositiveFloat, StrictStr

from limitcheck.checkers.conformance.harness import Harness, Played
from limitcheck.checkers.conformance.messages import Message
from limitcheck.checkers.conformance.programs import Patience
from limitcheck.checkers.conformance.results import PROTOCOL_SUITE, Event, Grade, Remark, Result
from limitcheck.checkers.conformance.running import greeting
from limitcheck.checkers.conformance.sessions import Breakdown, Silence, Skipped
from limitcheck.checkers.conformance.suites import SUITES
from limitcheck.spec import InputError, Judgement, Outcome, Step, holds, vacuous, violated
from limitcheck.spec.errors import located, unknown
from limitcheck.spec.formats.documents import validate


class _StoredCase(Message):
    suite: StrictStr
    case: dict[str, Any]


class _StoredFailure(_StoredCase):
    id: StrictStr
    answers: tuple[StrictStr | None, ...]
    after: tuple[_StoredCase, ...] = ()


class _Budgets(Message):
    startup_timeout: PositiveFloat | None = Patience.startup
    reply_timeout: PositiveFloat | None = Patience.reply


class _File(Message):
    format: Literal[1]
    kind: Literal["conformance"]
    failures: tuple[_StoredFailure, ...]
    budgets: _Budgets = Field(default_factory=_Budgets)


@dataclass(frozen=True)
class SavedFailure:
    """`case` is None for a failure at hello or at the end of input."""

    id: str
    case: Message | None
    answers: tuple[str | None, ...]
    after: tuple[Played, ...]


def failure_data(failure: Result) -> dict[str, Any]:
    """A failure as JSON data. It holds what the program said, and nothing that it should have."""
    return {
        "id": failure.id,
        "suite": failure.suite,
        "reason": failure.reason,
        "case": failure.case,
        "shrunk": failure.shrunk,
        "after": [{"suite": suite, "case": case} for suite, case in failure.after],
        "answers": failure.answers,
    }


def read_failures(data: Mapping[str, Any]) -> list[SavedFailure]:
    """The failures of a saved file. Raises `InputError`."""
    failures = []
    for number, stored in enumerate(validate(_File, data).failures, start=1):
        with located(f"failures[{number}]"):
            if stored.id.partition("/")[0] != stored.suite:
                raise InputError(f"the id {stored.id!r} is not in the suite {stored.suite!r}")
            case = None if stored.suite == PROTOCOL_SUITE else _read_case(stored)
            after = tuple((earlier.suite, _read_case(earlier)) for earlier in stored.after)
        failures.append(SavedFailure(stored.id, case, stored.answers, after))
    return failures


def saved_patience(data: Mapping[str, Any]) -> Patience:
    """The timeouts of the run that saved the file, which a rerun keeps."""
    budgets = validate(_File, data).budgets
    return Patience(budgets.startup_timeout, budgets.reply_timeout)


def _read_case(stored: _StoredCase) -> Message:
    if stored.suite not in SUITES:
        raise InputError(unknown("suite", stored.suite, SUITES))
    with located("case"):
        case: Message = validate(SUITES[stored.suite].case, stored.case)
    return case


class _Recording:
    """A `Peer` that repeats recorded lines."""

    def __init__(self, answers: Sequence[str | None]) -> None:
        self._answers = iter(answers)

    def exchange(self, line: str) -> str:
        for answer in self._answers:
            if answer is None:
                raise Breakdown("It gave no answer.")
            return answer
        raise Skipped("the record ends here")

    def finish(self) -> None:
        raise Breakdown("A record does not show how the program ended.")

    def stop(self) -> None:
        """A record has no process to kill."""

    def evidence(self) -> tuple[Step, ...]:
        return ()


def _replay(failure: SavedFailure) -> Judgement:
    harness = Harness(lambda: _Recording(failure.answers))
    if failure.case is not None:
        result = harness.attempt(failure.id, failure.case)
    elif (result := harness.greet()).grade is Grade.PASSED and not failure.id.endswith("/hello"):
        list(harness.finish())
    if isinstance(harness.fault, Breakdown):
        return vacuous(f"{failure.id}: a crash or a silence shows only with the program itself.")
    if result.grade is Grade.FAILED:
        return holds(f"{failure.id}: the recorded answers do fail.", *result.explanation)
    return violated(f"{failure.id}: the recorded answers do not break the guarantee.")


def replay_failures(data: Mapping[str, Any]) -> Judgement:
    """Holds if the recorded answers of every failure really fail, as judged here and now.

    It is violated if some do not, and otherwise vacuous if one can be seen only with the program.
    """
    judgements = [_replay(failure) for failure in read_failures(data)]
    if not judgements:
        return vacuous("The file records no failure.")
    outcomes = {judgement.outcome for judgement in judgements}
    outcome = next(o for o in (Outcome.VIOLATED, Outcome.VACUOUS, Outcome.HOLDS) if o in outcomes)
    return Judgement(outcome, tuple(step for j in judgements for step in j.steps))


def rerun(failures: Sequence[SavedFailure], harness: Harness) -> Iterator[Event]:
    """The `Script` of `replay`: each case on a new run of the program, which must pass it."""
    names = {failure.id.partition("/")[0] for failure in failures}
    suites = yield from greeting(harness, lambda offered: [n for n in SUITES if n in names])
    if suites is None:
        return
    if not failures:
        yield Remark("The file records no failure.", undecided=True)
    for failure in failures:
        if failure.case is not None and failure.id.partition("/")[0] in suites:
            yield (result := harness.afresh(failure.id, failure.case, failure.after))
            if isinstance(harness.fault, Silence):
                return
            if result.grade in (Grade.SKIPPED, Grade.VACUOUS):
                yield Remark(f"{failure.id} was not judged: {result.reason}.", undecided=True)
    yield from harness.finish()
