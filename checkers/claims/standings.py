"""What one run shows about each finding and each numbered result. Nothing here is declared."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from limitcheck.checkers.claims.claim_reports import (
    FindingKind,
    Report,
    Verdict,
    paper_of,
    result_of,
)
from limitcheck.checkers.claims.papers import NumberedResult, Paper

_STRENGTH = (Verdict.TESTED, Verdict.CHECKED, Verdict.PROVED, Verdict.REFUTED)


class ResultStatus(StrEnum):
    """The status of a numbered result. See docs/verdicts.md."""

    STANDS = "stands"
    REPAIRED = "repaired"
    FALSE = "false"
    OPEN = "open"
    UNKNOWN = "unknown"


class Fate(StrEnum):
    """What a run shows about the repair of a refuted claim."""

    SAVES = "saves"
    WEAKENS = "weakens"
    PARTIAL = "partial"
    """It holds, but does not settle the result."""
    FAILS = "fails"
    MISSES = "misses"
    """Its claims hold, but none of them speaks of the counterexample."""
    ABSENT = "absent"
    NOT_RUN = "not-run"
    UNDECIDED = "undecided"


def fate_of(report: Report, reports: Mapping[str, Report]) -> Fate:
    """What the other reports of a run show about the repair of this refuted claim."""
    finding = report.finding
    if finding is None or not finding.repaired_by:
        return Fate.ABSENT
    repairs = [reports[key] for key in finding.repaired_by if key in reports]
    if any(repair.refuted for repair in repairs):
        return Fate.FAILS
    if len(repairs) < len(finding.repaired_by):
        return Fate.NOT_RUN
    if not all(repair.passed for repair in repairs) or report.covered_by is None:
        return Fate.UNDECIDED
    if not report.covered_by:
        return Fate.MISSES
    return {True: Fate.SAVES, False: Fate.WEAKENS, None: Fate.PARTIAL}[finding.theorem_survives]


@dataclass(frozen=True)
class Standing:
    """A numbered result in the light of one run. A claim that refutes its statement comes first."""

    id: str
    numbered: NumberedResult
    claims: Sequence[Report]
    needs: Sequence[str]
    """The claims that must all be run to decide its status."""
    fates: Mapping[str, Fate]
    """For each claim that the run refuted, whether or not it is one of this result's."""

    @property
    def not_run(self) -> list[str]:
        ran = {claim.id for claim in self.claims}
        return [key for key in self.needs if key not in ran]

    @property
    def _as_published(self) -> list[Report]:
        """The claims that bear on the result: all but the variants that we know to be false."""
        return [c for c in self.claims if not (c.finding and c.finding.kind == FindingKind.OURS)]

    @property
    def faults(self) -> list[Report]:
        """The refuted claims that count against the result."""
        return [claim for claim in self._as_published if claim.refuted]

    @property
    def evidence(self) -> Report | None:
        """The strongest verdict on the whole result. One whose control survived is no evidence.

        Where a repair gives only a weaker result, the evidence is the counterexample.
        """
        for claim in self.faults:
            if claim.finding and claim.finding.theorem_survives is False:
                return claim
        whole = [c for c in self._as_published if c.states_result and (c.passed or c.refuted)]
        return max(
            whole,
            key=lambda claim: (_STRENGTH.index(claim.result.verdict), claim.needs_lean),
            default=None,
        )

    @property
    def false_as_stated(self) -> bool:
        """Whether the statement itself is refuted, and not only a step or an algorithm."""
        return any(claim.refutes_statement for claim in self.faults)

    @property
    def decided(self) -> bool:
        """Whether every claim that bears on the result ran, and ended as it was expected to.

        None may rest on a refuted claim. A proof in Lean only adds evidence, so it may be missing.
        """
        needed = [c for c in self._as_published if c.surprising or not c.needs_lean]
        whole = self.evidence is not None or self.false_as_stated or not self.numbered.main
        ran = bool(needed or self.evidence) and not self.not_run
        founded = not any(key in self.fates for c in needed if c.passed for key in c.rests_on)
        return ran and whole and founded and all(claim.as_expected for claim in needed)

    @property
    def status(self) -> ResultStatus:
        if any(c.refutes_statement and self.fates[c.id] is not Fate.SAVES for c in self.faults):
            return ResultStatus.FALSE
        fates = {self.fates[claim.id] for claim in self.faults}
        if fates & {Fate.WEAKENS, Fate.PARTIAL, Fate.FAILS, Fate.MISSES, Fate.ABSENT}:
            # An open result is not refuted, which any claim without a verdict might yet change.
            verdicts = (c.result.verdict for c in self._as_published if not c.needs_lean)
            complete = not self.not_run and Verdict.UNKNOWN not in verdicts
            return ResultStatus.OPEN if complete else ResultStatus.UNKNOWN
        if fates & {Fate.NOT_RUN, Fate.UNDECIDED} or not self.decided:
            return ResultStatus.UNKNOWN
        return ResultStatus.REPAIRED if fates else ResultStatus.STANDS


@dataclass(frozen=True)
class PaperStanding:
    """A paper in the light of one run, with a standing for every result, whether run or not."""

    id: str
    declared: Paper | None
    """None if no `Paper` introduces these claims, which only share a prefix."""
    standings: Sequence[Standing]

    @property
    def title(self) -> str:
        return self.declared.title if self.declared else self.id or "Other claims"

    @property
    def caveats(self) -> Sequence[str]:
        return self.declared.caveats if self.declared else ()

    @property
    def results(self) -> list[Standing]:
        """The results that have a claim in the run."""
        return [standing for standing in self.standings if standing.claims]

    @property
    def claims(self) -> list[Report]:
        return [claim for standing in self.standings for claim in standing.claims]

    @property
    def whole(self) -> bool:
        """Whether this is a declared paper, and the run took in all of its claims."""
        return self.declared is not None and not any(
            standing.not_run for standing in self.standings
        )

    @property
    def slips(self) -> list[Report]:
        """The refuted claims that show a slip of the paper, those of a false result first."""
        theirs = [standing for standing in self.standings if not standing.numbered.ours]
        theirs.sort(key=lambda standing: standing.status is not ResultStatus.FALSE)
        return [claim for standing in theirs for claim in standing.faults if claim.finding]

    @property
    def variants(self) -> list[Report]:
        """The refuted claims that are our own, and do not count against the paper."""
        slips = {claim.id for claim in self.slips}
        return [c for c in self.claims if c.refuted and c.finding and c.id not in slips]


class Review:
    """The reports of a run, with what they show about each paper.

    `needs` are the ids of all the claims that bear on these papers' results, whether run or not.
    """

    def __init__(
        self, reports: Iterable[Report], papers: Iterable[Paper] = (), needs: Iterable[str] = ()
    ) -> None:
        self.reports = {report.id: report for report in reports}
        self.fates = {k: fate_of(r, self.reports) for k, r in self.reports.items() if r.refuted}
        self.needs = tuple(dict.fromkeys(needs))
        declared = {paper.id: paper for paper in papers}
        self.papers = {
            key: PaperStanding(key, declared.get(key), self._standings(key, declared.get(key)))
            for key in dict.fromkeys(map(paper_of, self.reports))
        }
        self.results = {s.id: s for paper in self.papers.values() for s in paper.results}

    def _standings(self, paper: str, declared: Paper | None) -> list[Standing]:
        results = {f"{paper}/{r.id}": r for r in (declared.results if declared else ())}
        for key in (result_of(k) for k in (*self.needs, *self.reports) if paper_of(k) == paper):
            results.setdefault(key, NumberedResult(key.rpartition("/")[2], ""))
        reports = sorted(self.reports.values(), key=lambda report: not report.refutes_statement)
        return [
            Standing(
                key,
                result,
                [report for report in reports if result_of(report.id) == key],
                [needed for needed in self.needs if result_of(needed) == key],
                self.fates,
            )
            for key, result in results.items()
        ]

    @property
    def success(self) -> bool | None:
        """False if any verdict is a surprise, and otherwise None if any is unknown."""
        if any(report.surprising for report in self.reports.values()):
            return False
        return None if any(report.undecided for report in self.reports.values()) else True

    def standing_of(self, claim_id: str) -> Standing:
        """The result of which a claim is a part."""
        return self.results[result_of(claim_id)]

    def survives(self, report: Report) -> bool | None:
        """Whether this run shows that the claim's result survives its finding."""
        if not (report.refuted and report.finding):
            return None
        if report.finding.theorem_survives is False:
            return False
        return True if self.fates[report.id] is Fate.SAVES else None
