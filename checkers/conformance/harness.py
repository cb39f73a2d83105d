"""Playing cases against an implementation, restarting it if it breaks, and diagnosing failures."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeAlias

from limitcheck.checkers.conformance.messages import Message
from limitcheck.checkers.conformance.run_results import (
    PROTOCOL_SUITE,
    CaseResult,
    Grade,
    Remark,
    SuiteCase,
)
from limitcheck.checkers.conformance.sessions import (
    Abandoned,
    NoAnswer,
    NotSettled,
    Session,
    Silence,
    Skipped,
)
from limitcheck.checkers.conformance.shrinking import Data, shrink
from limitcheck.checkers.conformance.suites import SUITES
from limitcheck.spec import InputError, Judgement, Outcome, Step, Table, holds
from limitcheck.spec.formats.documents import validate

Played: TypeAlias = tuple[str, Message]
"""A case, with the name of its suite."""

_MOST_ROWS = 30
_GRADES = {
    Outcome.HOLDS: Grade.PASSED,
    Outcome.VIOLATED: Grade.FAILED,
    Outcome.VACUOUS: Grade.VACUOUS,
}


class Harness(Session):
    """A session that grades whole cases."""

    fault: NoAnswer | None = None
    """Why the last case got no answer that could be judged, if it got none."""
    _history: list[Played]
    """The cases that the present run has been given."""

    def greet(self) -> CaseResult:
        """Start the implementation and say hello."""
        return self._graded(f"{PROTOCOL_SUITE}/hello", holds)

    def finish(self) -> Iterator[CaseResult | Remark]:
        """End the implementation's input, and see that it exits with nothing more to say."""
        end = self._graded(f"{PROTOCOL_SUITE}/end-of-input", lambda: holds(*self.peer.finish()))
        yield end
        if end.grade is Grade.PASSED and end.reason:
            yield Remark(end.reason)

    def attempt(self, case_id: str, case: Message) -> CaseResult:
        """Play one case. It is kept in the result only if it failed or is unsettled."""
        suite = SUITES[case_id.partition("/")[0]]
        result = self._graded(case_id, lambda: suite.attempt(case, self))
        self._history.append((suite.name, case))
        if result.grade not in (Grade.FAILED, Grade.UNSETTLED):
            return result
        case = self.played or case
        steps = (*suite.describe(case), *result.explanation)
        return result.but(case=case.data(), explanation=tuple(map(_abridged, steps)))

    def afresh(self, case_id: str, case: Message, after: Sequence[Played] = ()) -> CaseResult:
        """Play a case on a new run of the implementation, after the given ones."""
        self.close()
        for suite, earlier in after:
            self.attempt(f"{suite}/earlier", earlier)
        result = self.attempt(case_id, case)
        return result.but(after=tuple(SuiteCase(suite=s, case=c.data()) for s, c in after))

    def _graded(self, case_id: str, play: Callable[[], Judgement]) -> CaseResult:
        self.fault, self._history = None, self._history if self.running else []
        try:
            self.begin_case(case_id)
            ruling = play()
            grade, steps = _GRADES[ruling.outcome], ruling.steps
        except Skipped as skip:
            grade, steps = Grade.SKIPPED, (f"it skipped, saying {str(skip)!r}",)
        except NotSettled as game:
            grade, steps = Grade.UNSETTLED, game.steps
            if isinstance(game, Abandoned):
                self.close()
        except NoAnswer as fault:
            self.fault, grade, steps = fault, Grade.FAILED, self.account(fault)
        suite, reason = case_id.partition("/")[0], str(steps[-1]) if steps else ""
        result = CaseResult(
            id=case_id, suite=suite, grade=grade, reason=reason, promise=self.promise
        )
        return result.but(
            explanation=steps, answers=tuple(self.answers) if grade is Grade.FAILED else ()
        )

    def diagnose(self, failure: CaseResult) -> CaseResult:
        """The failure that was just seen, shrunk if it recurs alone, or else with its history.

        Whatever the implementation does from here on, the result is a failure that it did commit.
        """
        model, kind, history = SUITES[failure.suite].case, type(self.fault), self._history[:-1]
        case = failure.read()
        lengths = sorted({0, len(history), *(n for n in (1, 8, 64) if n < len(history))})
        for length in lengths:
            again = self.afresh(failure.id, case, history[len(history) - length :])
            if again.grade is Grade.FAILED:
                break
        else:
            return _noting(failure, "This did not recur, so it depends on chance or on timing.")
        if length:
            return _noting(
                again,
                f"This recurs only after earlier cases ({length} sufficed), so state is carried "
                "from one case to the next, or the answers are random.",
            )

        def still_fails(data: Data) -> dict[str, Any] | None:
            if isinstance(self.fault, Silence):
                return None
            try:
                candidate = validate(model, data)
            except InputError:
                return None
            result = self.attempt(failure.id, candidate)
            alike = result.grade is Grade.FAILED and type(self.fault) is kind
            return result.case if alike else None

        smallest = self.afresh(failure.id, validate(model, shrink(again.case, still_fails)))
        return smallest.but(shrunk=True) if smallest.grade is Grade.FAILED else again


def _noting(failure: CaseResult, note: str) -> CaseResult:
    return failure.but(explanation=(note, *failure.explanation))


def _abridged(step: Step) -> Step:
    """A long table without its middle. The saved case and the transcript have all of it."""
    if not isinstance(step, Table) or len(step.rows) <= _MOST_ROWS:
        return step
    gap = ("…", *[""] * (len(step.columns) - 1))
    return Table(step.columns, (*step.rows[:10], gap, *step.rows[10 - _MOST_ROWS :]))
