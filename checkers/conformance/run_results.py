"""What a run reports as it goes, and the verdict that follows. All of it is plain data."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from fnmatch import fnmatchcase
from typing import Any, TypeAlias

from limitcheck.checkers.conformance.suites import SUITES
from limitcheck.checkers.conformance.suites.shared_classes import listed
from limitcheck.spec import Step
from limitcheck.spec.wording import counted

PROTOCOL_SUITE = "protocol"
"""Where failures outside any case are filed: at hello, and at the end of input."""


class Grade(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    SKIPPED = "skipped"
    VACUOUS = "vacuous"
    UNSETTLED = "unsettled"


@dataclass(frozen=True)
class CaseResult:
    """One case, played once. `answers` are the lines received, starting with that to hello."""

    id: str
    grade: Grade
    reason: str = ""
    promise: tuple[int, ...] | None = None
    case: dict[str, Any] = field(default_factory=dict)
    answers: tuple[str | None, ...] = ()
    explanation: tuple[Step, ...] = ()
    after: tuple[tuple[str, dict[str, Any]], ...] = ()
    """Earlier cases, each with its suite, without which the failure does not recur."""
    shrunk: bool = False

    @property
    def suite(self) -> str:
        return self.id.partition("/")[0]


@dataclass(frozen=True)
class Planned:
    """These suites will be run, and so each must judge something."""

    suites: tuple[str, ...]
    needs_noise: bool = False


@dataclass(frozen=True)
class Revised:
    """A better account of a failure that has been reported already."""

    failure: CaseResult


@dataclass(frozen=True)
class Remark:
    """Something to tell the user. If it is `undecided`, the run cannot pass."""

    text: str
    undecided: bool = False


Event: TypeAlias = Planned | CaseResult | Revised | Remark


def matches(case_id: str, pattern: str) -> bool:
    """Whether a glob, or the name of a suite, covers a case."""
    return any(fnmatchcase(case_id, pattern.lower() + rest) for rest in ("", "/*"))


@dataclass
class Examination:
    """The events of a run so far. `known` holds patterns for the cases that are meant to fail."""

    known: Sequence[str] = ()
    plan: Planned = Planned(())
    results: list[CaseResult] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)

    def add(self, event: Event) -> None:
        match event:
            case Planned():
                self.plan = event
            case CaseResult():
                self.results.append(event)
            case Revised(failure):
                self.results[-1] = failure
            case Remark():
                self.remarks.append(event)

    def is_known(self, result: CaseResult) -> bool:
        named = any(matches(result.id, pattern) for pattern in self.known)
        return named and result.grade is Grade.FAILED and result.suite != PROTOCOL_SUITE

    @property
    def failures(self) -> list[CaseResult]:
        """The failures that were not expected."""
        return [r for r in self.results if r.grade is Grade.FAILED and not self.is_known(r)]

    @property
    def unsettled(self) -> list[CaseResult]:
        """The games that were too short to tell. Calling one a known failure does not excuse it."""
        return [r for r in self.results if r.grade is Grade.UNSETTLED]

    @property
    def stale(self) -> list[str]:
        """The known failures whose cases passed. A run that was cut short cannot tell."""
        if self.failures or any(remark.undecided for remark in self.remarks):
            return []
        grades = {p: {r.grade for r in self.results if matches(r.id, p)} for p in self.known}
        bad = {Grade.FAILED, Grade.UNSETTLED}
        return [p for p, seen in grades.items() if Grade.PASSED in seen and not bad & seen]

    def counts(self, suite: str) -> dict[str, int]:
        grades = Counter(r.grade for r in self.results if r.suite == suite)
        judged = grades[Grade.PASSED] + grades[Grade.FAILED]
        return {"cases": grades.total(), "judged": judged} | {g.value: grades[g] for g in Grade}

    def promises(self, suite: str) -> list[CaseResult]:
        """The cases in which the program named its own thresholds."""
        return [r for r in self.results if r.suite == suite and r.promise is not None]

    def guarantee(self, suite: str) -> str:
        """What the suite held the program to, in words."""
        text = SUITES[suite].guarantee
        if promises := self.promises(suite):
            example = next((r for r in promises if r.id.endswith("/noise-first")), promises[0])
            games = self.counts(suite)["cases"]
            text = (
                f"the program's own thresholds, not the paper's, in {len(promises)} of {games} "
                f"games: on {example.id} it promised {listed(example.promise or ())}"
            )
        if suite == "generator" and self.plan.needs_noise:
            text += "; it is told the noise level, and only that level is judged"
        return text

    @property
    def gaps(self) -> list[str]:
        """Why the run is no pass even if nothing failed."""
        gaps = [remark.text for remark in self.remarks if remark.undecided]
        for suite in self.plan.suites:
            results = [r for r in self.results if r.suite == suite]
            if count := self.counts(suite)["unsettled"]:
                gaps.append(f"The suite {suite} left {counted(count, 'case')} unsettled.")
            elif not self.counts(suite)["judged"] and (results or not (gaps or self.failures)):
                why = f"{results[0].reason}" if results else "no case was run"
                gaps.append(f"The suite {suite} judged nothing: {why}.")
        if self.unsettled:
            gaps.append("That refutes nothing. For longer games, raise --patience.")
        return gaps

    @property
    def passed(self) -> bool | None:
        """None is unknown: nothing failed, but something that was asked for was not judged."""
        if self.failures or self.stale:
            return False
        return None if self.gaps or not self.results else True

    def account(self) -> Iterator[tuple[str, Sequence[Step]]]:
        """Titled sections. Of a suite's failures, or its unsettled games, the first is in full."""
        for results, verb in ((self.failures, "failed"), (self.unsettled, "is unsettled")):
            for suite in dict.fromkeys(result.suite for result in results):
                first, *others = (result for result in results if result.suite == suite)
                yield f"{first.id} {verb}{', and is shrunk' * first.shrunk}", first.explanation
                if others:
                    yield f"Also in {suite}", [f"{other.id}: {other.reason}" for other in others]

    def summary(self) -> str:
        """The verdict in a sentence or two."""
        if failures := self.failures:
            return f"Nonconforming: {counted(len(failures), 'case')} failed."
        if self.stale:
            stale = ", ".join(self.stale)
            return f"These known failures now pass, so take them off the list: {stale}."
        if not self.passed:
            return " ".join(["Unknown.", *self.gaps])
        grades = Counter(r.grade for r in self.results if r.suite != PROTOCOL_SUITE)
        rest = {
            "failed as known": grades[Grade.FAILED],
            "skipped": grades[Grade.SKIPPED],
            "owed nothing": grades[Grade.VACUOUS],
        }
        others = "".join(f", {count:,} {what}" for what, count in rest.items() if count)
        verdict = "No new failure" if grades[Grade.FAILED] else "Passed"
        return f"{verdict}: {counted(grades[Grade.PASSED], 'case')} right{others}."
