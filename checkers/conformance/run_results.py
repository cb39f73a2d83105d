"""What a run reports as it goes, and the verdict that follows. All of it is plain data."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from fnmatch import fnmatchcase
from typing import Any, Self, TypeAlias

from pydantic import Field, StrictStr

from limitcheck.checkers.conformance.messages import Message
from limitcheck.checkers.conformance.suites import SUITES
from limitcheck.checkers.conformance.suites.suite_classes import listed
from limitcheck.spec import InputError, Step
from limitcheck.spec.errors import located, unknown
from limitcheck.spec.formats.documents import Document, Natural, validate
from limitcheck.spec.wording import counted

PROTOCOL_SUITE = "protocol"
"""Where failures outside any case are filed: at hello, and at the end of input."""


class Grade(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    SKIPPED = "skipped"
    VACUOUS = "vacuous"
    UNSETTLED = "unsettled"


LEFT_OUT = (Grade.SKIPPED, Grade.VACUOUS)
"""The grades of a case that the program kept from being judged."""


class SuiteCase(Document):
    """A case as JSON, with the name of its suite."""

    suite: StrictStr
    case: dict[str, Any] = Field(default_factory=dict)

    def read(self) -> Message:
        if self.suite not in SUITES:
            raise InputError(unknown("suite", self.suite, SUITES))
        with located("case"):
            case: Message = validate(SUITES[self.suite].case, self.case)
        return case


class CaseResult(SuiteCase):
    """One case, played once. It holds what the program said, and nothing that it should have."""

    id: StrictStr
    reason: str = ""
    shrunk: bool = False
    after: tuple[SuiteCase, ...] = ()
    """Earlier cases, without which the failure does not recur."""
    answers: tuple[StrictStr | None, ...] = ()
    """The lines received, starting with the answer to hello. None stands for a breakdown."""
    explanation: tuple[Step, ...] = ()
    grade: Grade = Field(Grade.FAILED, exclude=True)
    promise: tuple[int, ...] | None = Field(None, exclude=True)

    def but(self, **changes: object) -> Self:
        return self.model_copy(update=changes)


@dataclass(frozen=True)
class Planned:
    """These suites will be run, and so each must judge its cases."""

    suites: tuple[str, ...]
    needs_noise: bool = False


@dataclass(frozen=True)
class Revised:
    """A better account of the failure that has just been reported."""

    failure: CaseResult


@dataclass(frozen=True)
class Remark:
    """Something to tell the user. If it is `undecided`, the run cannot pass."""

    text: str
    undecided: bool = False


Event: TypeAlias = Planned | CaseResult | Revised | Remark


def matches(case_id: str, *patterns: str) -> bool:
    """Whether one of these globs, or names of suites, covers a case."""
    return any(fnmatchcase(case_id, p.lower() + rest) for p in patterns for rest in ("", "/*"))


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

    @classmethod
    def of(cls, suite: str, results: Sequence[CaseResult], needs_noise: bool) -> Self:
        guarantee, promises = SUITES[suite].guarantee, dict[str, tuple[int, ...]]()
        if promising := [r for r in results if r.promise is not None]:
            for result in promising:
                promises.setdefault(result.id, result.promise or ())
            example = next((id_ for id_ in promises if id_.endswith("/noise-first")), None)
            example = example or promising[0].id
            guarantee = (
                f"the program's own thresholds, not the paper's, in {len(promising)} of "
                f"{len(results)} games: on {example} it promised {listed(promises[example])}"
            )
            if len(promising) == len(results) and all(len(r.promise or ()) < 2 for r in results):
                guarantee += "; no game had any noise"
        if suite == "generator" and needs_noise:
            guarantee += "; it is told the noise level, and only that level is judged"
        counts = {grade.value: sum(r.grade is grade for r in results) for grade in Grade}
        judged = counts["passed"] + counts["failed"]
        return cls(
            cases=len(results), judged=judged, **counts, guarantee=guarantee, promises=promises
        )


class RunVerdict(Document):
    """The verdict on a program, and the cases behind it."""

    passed: bool = False
    verdict: str = "unknown"
    """"passed" or "failed", or "unknown" if nothing failed but too little was judged."""
    summary: str = ""
    suites: dict[str, SuiteCounts] = Field(default_factory=dict)
    failures: tuple[CaseResult, ...]
    unsettled: tuple[CaseResult, ...] = ()
    known_failures: tuple[str, ...] = ()
    """The cases that failed or were left out, as the user had listed."""
    stale_known_failures: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()
    results: tuple[CaseResult, ...] = Field((), exclude=True)

    @classmethod
    def of(cls, events: Iterable[Event], known: Sequence[str] = (), **stamp: Any) -> Self:
        """The verdict on a run. The patterns in `known` excuse failures and cases left out."""
        plan, results, remarks = Planned(()), list[CaseResult](), list[Remark]()
        for event in events:
            match event:
                case Planned():
                    plan = event
                case CaseResult():
                    results.append(event)
                case Revised(failure):
                    results[-1] = failure
                case Remark():
                    remarks.append(event)
        named = {r.id for r in results if r.suite != PROTOCOL_SUITE and matches(r.id, *known)}
        excused = [r.id for r in results if r.id in named and r.grade in (Grade.FAILED, *LEFT_OUT)]
        failures = tuple(r for r in results if r.grade is Grade.FAILED and r.id not in named)
        unsettled = tuple(r for r in results if r.grade is Grade.UNSETTLED)
        by_suite = {suite: [r for r in results if r.suite == suite] for suite in plan.suites}
        gaps = [remark.text for remark in remarks if remark.undecided]
        # A run that was cut short cannot tell whether a known failure has gone.
        stale = () if failures or gaps else tuple(p for p in known if _now_passes(p, results))
        gaps += filter(
            None, (_gap(s, own, named) for s, own in by_suite.items() if own or not gaps)
        )
        gaps += ["That refutes nothing. For longer games, raise --patience."] * bool(unsettled)
        if failures:
            verdict, summary = "failed", f"Nonconforming: {counted(len(failures), 'case')} failed."
        elif stale:
            verdict = "failed"
            summary = (
                f"These known failures now pass, so take them off the list: {', '.join(stale)}."
            )
        elif gaps or not results:
            verdict, summary = "unknown", " ".join(["Unknown.", *gaps])
        else:
            verdict, summary = "passed", f"{'No new failure' if excused else 'Passed'}: "
            summary += _tally([r for r in results if r.suite != PROTOCOL_SUITE])
        return cls(
            passed=verdict == "passed",
            verdict=verdict,
            summary=summary,
            suites={s: SuiteCounts.of(s, own, plan.needs_noise) for s, own in by_suite.items()},
            failures=failures,
            unsettled=unsettled,
            known_failures=tuple(dict.fromkeys(excused)),
            stale_known_failures=stale,
            remarks=tuple(remark.text for remark in remarks),
            results=tuple(results),
            **stamp,
        )

    def opening(self) -> list[str]:
        """The verdict, and the remarks that it does not quote."""
        return [self.summary, *(remark for remark in self.remarks if remark not in self.summary)]

    def sections(self, *, explain: bool = False) -> Iterator[tuple[str, Sequence[Step]]]:
        """Titled accounts. Of a suite's failures, or its unsettled games, the first is in full."""
        for results, verb in ((self.failures, "failed"), (self.unsettled, "is unsettled")):
            for suite in dict.fromkeys(result.suite for result in results):
                own = [result for result in results if result.suite == suite]
                for result in own if explain else own[:1]:
                    title = f"{result.id} {verb}{', and is shrunk' * result.shrunk}"
                    yield title, result.explanation
                if own[1:] and not explain:
                    yield f"Also in {suite}", [f"{other.id}: {other.reason}" for other in own[1:]]


def _now_passes(pattern: str, results: Sequence[CaseResult]) -> bool:
    return {r.grade for r in results if matches(r.id, pattern)} == {Grade.PASSED}


def _gap(suite: str, results: Sequence[CaseResult], named: set[str]) -> str | None:
    """Why a suite is no pass even if nothing failed. A known failure excuses no unsettled game."""
    if count := sum(r.grade is Grade.UNSETTLED for r in results):
        return f"The suite {suite} left {counted(count, 'case')} unsettled."
    if all(r.grade in LEFT_OUT for r in results):
        why = results[0].reason if results else "no case was run"
        return f"The suite {suite} judged nothing: {why}."
    due = [r for r in results if r.id not in named]
    left_out = [r for r in due if r.grade in LEFT_OUT]
    if len(left_out) <= SUITES[suite].spare * len(due):
        return None
    return (
        f"The suite {suite} could not judge {len(left_out):,} of {counted(len(due), 'case')}: in "
        f"{left_out[0].id} {left_out[0].reason}. To accept that, list them as known failures."
    )


def _tally(results: Sequence[CaseResult]) -> str:
    grades = Counter(result.grade for result in results)
    promised = sum(r.grade is Grade.PASSED and r.promise is not None for r in results)
    rest = {
        "of them only by its own thresholds": promised,
        "failed as known": grades[Grade.FAILED],
        "skipped": grades[Grade.SKIPPED],
        "owed nothing": grades[Grade.VACUOUS],
    }
    others = "".join(f", {count:,} {what}" for what, count in rest.items() if count)
    return f"{counted(grades[Grade.PASSED], 'case')} right{others}."
