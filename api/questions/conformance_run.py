"""What `conform` prints and saves."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import Field, PositiveFloat, StrictStr

from limitcheck.checkers.conformance.messages import Message
from limitcheck.checkers.conformance.programs import Timeouts
from limitcheck.checkers.conformance.replaying import SavedFailure, judge_again
from limitcheck.checkers.conformance.run_results import PROTOCOL_SUITE, CaseResult, Examination
from limitcheck.checkers.conformance.suites import SUITES
from limitcheck.spec import InputError, Judgement
from limitcheck.spec.errors import located, unknown
from limitcheck.spec.formats.documents import Document, Natural, validate
from limitcheck.stamps import Saved, Stamped
from limitcheck.stored_steps import StoredStep

_VERDICTS = {True: "passed", False: "failed", None: "unknown"}


class CaseList(Stamped):
    """What `conform --list` prints: each case's `id`, its `source`, and what it `catches`."""

    kind: Literal["cases"] = "cases"
    cases: list[dict[str, str]]


class SuiteCase(Document):
    """A case as it was played, with the name of its suite."""

    suite: StrictStr
    case: dict[str, Any]

    def read(self) -> Message:
        if self.suite not in SUITES:
            raise InputError(unknown("suite", self.suite, SUITES))
        with located("case"):
            case: Message = validate(SUITES[self.suite].case, self.case)
        return case


class Failure(SuiteCase):
    """It holds what the program said, and nothing that it should have said."""

    id: StrictStr
    reason: str = ""
    shrunk: bool = False
    after: tuple[SuiteCase, ...] = ()
    answers: tuple[StrictStr | None, ...]
    explanation: tuple[StoredStep, ...] = ()

    @classmethod
    def of(cls, result: CaseResult) -> Self:
        after = [SuiteCase(suite=suite, case=case) for suite, case in result.after]
        fields = {name: getattr(result, name) for name in cls.model_fields}
        return cls.model_validate({**fields, "after": after})

    def saved(self) -> SavedFailure:
        if self.id.partition("/")[0] != self.suite:
            raise InputError(f"the id {self.id!r} is not in the suite {self.suite!r}")
        case = None if self.suite == PROTOCOL_SUITE else self.read()
        after = tuple((earlier.suite, earlier.read()) for earlier in self.after)
        return SavedFailure(self.id, case, self.answers, after)


class UnsettledGame(SuiteCase):
    """A game that was neither passed nor failed. Only a program can play it again."""

    id: StrictStr
    reason: str = ""
    explanation: tuple[StoredStep, ...] = ()

    @classmethod
    def of(cls, result: CaseResult) -> Self:
        return cls.model_validate({name: getattr(result, name) for name in cls.model_fields})

    def saved(self) -> SavedFailure:
        return Failure(id=self.id, suite=self.suite, case=self.case, answers=()).saved()


class SuiteCounts(Document):
    """How a suite's cases ended, and the thresholds that the program promised, by case id."""

    cases: int
    judged: int
    passed: int
    failed: int
    skipped: int
    vacuous: int
    unsettled: int = 0
    guarantee: str
    promises: dict[str, tuple[Natural, ...]]


class _Budgets(Message):
    startup_timeout: PositiveFloat | None = Timeouts.startup
    reply_timeout: PositiveFloat | None = Timeouts.reply


class Conformance(Saved):
    """The verdict on a program. Only `failures` is needed in order to replay it."""

    kind: Literal["conformance"] = "conformance"
    passed: bool = False
    verdict: str = "unknown"
    summary: str = ""
    suites: dict[str, SuiteCounts] = Field(default_factory=dict)
    failures: tuple[Failure, ...]
    unsettled: tuple[UnsettledGame, ...] = ()
    known_failures: tuple[str, ...] = ()
    stale_known_failures: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()

    @classmethod
    def of(cls, run: Examination, **stamp: Any) -> Self:
        def counts(suite: str) -> SuiteCounts:
            promises: dict[str, tuple[int, ...]] = {}
            for result in run.promises(suite):
                promises.setdefault(result.id, result.promise or ())
            guarantee = run.guarantee(suite)
            return SuiteCounts(**run.counts(suite), guarantee=guarantee, promises=promises)

        return cls(
            passed=run.passed is True,
            verdict=_VERDICTS[run.passed],
            summary=run.summary(),
            suites={suite: counts(suite) for suite in run.plan.suites},
            failures=tuple(map(Failure.of, run.failures)),
            unsettled=tuple(map(UnsettledGame.of, run.unsettled)),
            known_failures=tuple(result.id for result in run.results if run.is_known(result)),
            stale_known_failures=tuple(run.stale),
            remarks=tuple(remark.text for remark in run.remarks),
            **stamp,
        )

    def saved(self, key: str = "failures") -> list[SavedFailure]:
        """The cases under a key, ready to be judged or played again. Raises `InputError`."""
        cases = []
        for number, stored in enumerate(getattr(self, key), start=1):
            with located(f"{key}[{number}]"):
                cases.append(stored.saved())
        return cases

    def timeouts(self) -> Timeouts:
        """The timeouts of the run that saved the file, which a rerun keeps."""
        with located("budgets"):
            budgets = validate(_Budgets, self.budgets)
        return Timeouts(budgets.startup_timeout, budgets.reply_timeout)

    def replay(self, claims: Path | None = None) -> Iterator[tuple[str, Judgement]]:
        yield "the recorded failures", judge_again(self.saved())
