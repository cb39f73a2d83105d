"""Saved failures, judged again from their recorded answers, or played again on a program."""

from collections.abc import Iterator, Sequence

from limitcheck.checkers.conformance.harness import Harness
from limitcheck.checkers.conformance.run_results import (
    LEFT_OUT,
    PROTOCOL_SUITE,
    CaseResult,
    Event,
    Grade,
    Remark,
)
from limitcheck.checkers.conformance.running import greeting
from limitcheck.checkers.conformance.sessions import Breakdown, Peer, Silence, Skipped
from limitcheck.checkers.conformance.suites import SUITES
from limitcheck.spec import InputError, Judgement, Outcome, Step, holds, vacuous, violated
from limitcheck.spec.errors import located


def readable(saved: Sequence[CaseResult], key: str) -> Sequence[CaseResult]:
    """The cases under a key of a file. Raises `InputError` unless each can be played."""
    for number, result in enumerate(saved, start=1):
        with located(f"{key}[{number}]"):
            if result.id.partition("/")[0] != result.suite:
                raise InputError(f"the id {result.id!r} is not in the suite {result.suite!r}")
            for case in (*result.after, result) if result.suite != PROTOCOL_SUITE else ():
                case.read()
    return saved


class _Recording(Peer):
    """A peer that repeats recorded lines."""

    def __init__(self, answers: Sequence[str | None]) -> None:
        self._answers = iter(answers)

    def exchange(self, line: str) -> str:
        for answer in self._answers:
            if answer is None:
                raise Breakdown("It gave no answer.")
            return answer
        raise Skipped("the record ends here")

    def finish(self) -> tuple[Step, ...]:
        raise Breakdown("A record does not show how the program ended.")


def _replay(failure: CaseResult) -> Judgement:
    harness = Harness(lambda: _Recording(failure.answers))
    if failure.suite != PROTOCOL_SUITE:
        result = harness.attempt(failure.id, failure.read())
    elif (result := harness.greet()).grade is Grade.PASSED and not failure.id.endswith("/hello"):
        list(harness.finish())
    if isinstance(harness.fault, Breakdown):
        return vacuous(f"{failure.id}: a crash or a silence shows only with the program itself.")
    if result.grade is Grade.FAILED:
        return holds(f"{failure.id}: the recorded answers do fail.", *result.explanation)
    return violated(f"{failure.id}: the recorded answers do not break the guarantee.")


def judge_again(failures: Sequence[CaseResult]) -> Judgement:
    """Holds if the recorded answers of every failure really fail, as judged here and now.

    It is violated if some do not, and otherwise vacuous if one can be seen only with the program.
    """
    judgements = [_replay(failure) for failure in failures]
    if not judgements:
        return vacuous("The file records no failure.")
    outcomes = {judgement.outcome for judgement in judgements}
    outcome = next(o for o in (Outcome.VIOLATED, Outcome.VACUOUS, Outcome.HOLDS) if o in outcomes)
    return Judgement(outcome, tuple(step for j in judgements for step in j.steps))


def play_again(failures: Sequence[CaseResult], harness: Harness) -> Iterator[Event]:
    """The `Procedure` of `replay`: each case on a new run of the program, which must pass it."""
    names = {failure.suite for failure in failures}
    suites = yield from greeting(harness, lambda offered: [n for n in SUITES if n in names])
    if suites is None:
        return
    if not failures:
        yield Remark("The file records no failure.", undecided=True)
    for failure in failures:
        if failure.suite in suites:
            after = [(earlier.suite, earlier.read()) for earlier in failure.after]
            yield (result := harness.afresh(failure.id, failure.read(), after))
            if isinstance(harness.fault, Silence):
                return
            if result.grade in LEFT_OUT:
                yield Remark(f"{failure.id} was not judged: {result.reason}.", undecided=True)
    yield from harness.finish()
