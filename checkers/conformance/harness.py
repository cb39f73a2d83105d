"""Playing cases against an implementation, restarting it if it breaks, and diagnosing failures."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeAlias

from limitcheck.checkers.conformance.messages import HelloReply, Message
from limitcheck.checkers.conformance.run_results import (
    PROTOCOL_SUITE,
    CaseResult,
    Grade,
    Remark,
    SuiteCase,
)
from limitcheck.checkers.conformance.sessions import (
    Abandoned,
    Fault,
    NotSettled,
    Peer,
    Refusal,
    Session,
    Silence,
    Skipped,
)
from limitcheck.checkers.conformance.shrinking import Data, shrink
from limitcheck.checkers.conformance.suites import SUITES
from limitcheck.spec import InputError, Judgement, Outcome, Step, Table
from limitcheck.spec.formats.documents import validate

Played: TypeAlias = tuple[str, Message]
"""A case, with the name of its suite."""

_MOST_ROWS = 30
_GRADES = {
    Outcome.HOLDS: Grade.PASSED,
    Outcome.VIOLATED: Grade.FAILED,
    Outcome.VACUOUS: Grade.VACUOUS,
}


class Harness:
    """Keeps one run of the implementation going, and starts another when that one is unusable."""

    def __init__(
        self, launch: Callable[[], Peer], log: Callable[[str], None] = lambda line: None
    ) -> None:
        self._launch = launch
        self._log = log
        self._session: Session | None = None
        self._history: list[Played] = []
        self.offer: HelloReply | None = None
        self.fault: Fault | None = None
        """Why the last case got no answer that could be judged, if it got none."""

    def close(self) -> None:
        """End the present run, if there is one. The next case starts another."""
        if self._session is not None:
            self._session.peer.stop()
        self._session = None

    def greet(self) -> CaseResult:
        """Start the implementation and say hello."""
        return self._guarded(f"{PROTOCOL_SUITE}/hello", lambda session: None)

    def finish(self) -> Iterator[CaseResult | Remark]:
        """End the implementation's input, and see that it exits with nothing more to say."""
        remarks = []
        yield self._guarded(
            f"{PROTOCOL_SUITE}/end-of-input", lambda s: remarks.append(s.peer.finish())
        )
        yield from (Remark(remark) for remark in remarks if remark)

    def attempt(self, case_id: str, case: Message) -> CaseResult:
        """Play one case. A result other than a failure is kept small."""
        suite = SUITES[case_id.partition("/")[0]]

        def play(session: Session) -> Judgement:
            self._history.append((suite.name, case))
            return suite.attempt(case, session)

        return self._guarded(case_id, play, case)

    def afresh(self, case_id: str, case: Message, after: Sequence[Played] = ()) -> CaseResult:
        """Play a case on a new run of the implementation, after the given ones."""
        self.close()
        for suite, earlier in after:
            self.attempt(f"{suite}/earlier", earlier)
        result = self.attempt(case_id, case)
        return result.but(after=tuple(SuiteCase(suite=s, case=c.data()) for s, c in after))

    def _guarded(
        self,
        case_id: str,
        play: Callable[[Session], Judgement | None],
        case: Message | None = None,
    ) -> CaseResult:
        if self._session is None:
            self._log("# the program starts")
            self._session, self._history = Session(self._launch(), self._log), []
        self._log(f"# {case_id}")
        session, self.fault = self._session, None
        steps: tuple[Step, ...]
        try:
            self.offer = session.begin_case()
            ruling = play(session)
            grade, steps = (
                (Grade.PASSED, ()) if ruling is None else (_GRADES[ruling.outcome], ruling.steps)
            )
        except Skipped as skip:
            grade, steps = Grade.SKIPPED, (f"it skipped, saying {str(skip)!r}",)
        except NotSettled as game:
            grade, steps = Grade.UNSETTLED, game.steps
            if isinstance(game, Abandoned):
                self.close()
        except Fault as fault:
            self.fault, grade, steps = fault, Grade.FAILED, (*session.peer.evidence(), str(fault))
            if not isinstance(fault, Refusal):
                self.close()
        suite, reason = case_id.partition("/")[0], str(steps[-1]) if steps else ""
        result = CaseResult(
            id=case_id, suite=suite, grade=grade, reason=reason, promise=session.promise
        )
        if grade not in (Grade.FAILED, Grade.UNSETTLED):
            return result
        if case is not None:
            case = session.played or case
            result, steps = result.but(case=case.data()), (*SUITES[suite].describe(case), *steps)
        answers = tuple(session.answers) if grade is Grade.FAILED else ()
        return result.but(answers=answers, explanation=tuple(map(_abridged, steps)))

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
