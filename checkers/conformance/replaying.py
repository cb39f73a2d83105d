"""Saved failures, judged again from their recorded answers, or played again on a program."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from limitcheck.checkers.conformance.harness import Harness, Played
from limitcheck.checkers.conformance.messages import Message
from limitcheck.checkers.conformance.run_results import Event, Grade, Remark
from limitcheck.checkers.conformance.running import greeting
from limitcheck.checkers.conformance.sessions import Breakdown, Peer, Silence, Skipped
from limitcheck.checkers.conformance.suites import SUITES
from limitcheck.spec import Judgement, Outcome, holds, vacuous, violated


@dataclass(frozen=True)
class SavedFailure:
    """`case` is None for a failure at hello or at the end of input."""

    id: str
    case: Message | None
    answers: tuple[str | None, ...]
    after: tuple[Played, ...]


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

    def finish(self) -> None:
        raise Breakdown("A record does not show how the program ended.")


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


def judge_again(failures: Sequence[SavedFailure]) -> Judgement:
    """Holds if the recorded answers of every failure really fail, as judged here and now.

    It is violated if some do not, and otherwise vacuous if one can be seen only with the program.
    """
    judgements = [_replay(failure) for failure in failures]
    if not judgements:
        return vacuous("The file records no failure.")
    outcomes = {judgement.outcome for judgement in judgements}
    outcome = next(o for o in (Outcome.VIOLATED, Outcome.VACUOUS, Outcome.HOLDS) if o in outcomes)
    return Judgement(outcome, tuple(step for j in judgements for step in j.steps))


def rerun(failures: Sequence[SavedFailure], harness: Harness) -> Iterator[Event]:
    """The `Procedure` of `replay`: each case on a new run of the program, which must pass it."""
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
