"""What one run shows about each finding and each numbered result. Nothing here is declared."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from limitcheck.checkers.claims.claim_reports import FindingKind, Report, Verdict
from limitcheck.checkers.claims.outlines import (
    Outline,
    ResultOutline,
    paper_of,
    result_of,
    undeclared,
)

_STRENGTH = (Verdict.TESTED, Verdict.CHECKED, Verdict.PROVED, Verdict.REFUTED)


class ResultStatus(StrEnum):
    """The status of a numbered result. See docs/verdicts.md."""

    STANDS = "stands"
    REPAIRED = "repaired"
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
    """A numbered result in the light of one run. `fates` has an entry for each claim
    that the run refuted, whether or not it is one of this result's.
    """

    outline: ResultOutline
    claims: Sequence[Report]
    fates: Mapping[str, Fate]

    @property
    def not_run(self) -> list[str]:
        ran = {claim.id for claim in self.claims}
        return [key for key in self.outline.needs if key not in ran]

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
        whole = self.evidence is not None or self.false_as_stated or not self.outline.main
        ran = bool(needed or self.evidence) and not self.not_run
        founded = not any(key in self.fates for c in needed if c.passed for key in c.rests_on)
        return ran and whole and founded and all(claim.as_expected for claim in needed)

    @property
    def status(self) -> ResultStatus:
        fates = {self.fates[claim.id] for claim in self.faults}
        if fates & {Fate.WEAKENS, Fate.PARTIAL, Fate.FAILS, Fate.MISSES, Fate.ABSENT}:
            return ResultStatus.OPEN
        if fates & {Fate.NOT_RUN, Fate.UNDECIDED} or not self.decided:
            return ResultStatus.UNKNOWN
        return ResultStatus.REPAIRED if fates else ResultStatus.STANDS


@dataclass(frozen=True)
class PaperStanding:
    """A paper in the light of one run, with a standing for every result, whether run or not."""

    outline: Outline
    standings: Sequence[Standing]

    @property
    def results(self) -> list[Standing]:
        """The results that have a claim in the run."""
        return [standing for standing in self.standings if standing.claims]

    @property
    def claims(self) -> list[Report]:
        return [claim for standing in self.standings for claim in standing.claims]

    @property
    def whole(self) -> bool:
        """Whether the run took in all of the paper's claims."""
        return not any(standing.not_run for standing in self.standings)

    @property
    def slips(self) -> list[Report]:
        """The refuted claims that show a slip of the paper."""
        theirs = (standing for standing in self.standings if not standing.outline.ours)
        return [claim for standing in theirs for claim in standing.faults if claim.finding]

    @property
    def variants(self) -> list[Report]:
        """The refuted claims that are our own, and no error of the paper."""
        slips = {claim.id for claim in self.slips}
        return [c for c in self.claims if c.refuted and c.finding and c.id not in slips]


class Review:
    """The reports of a run, with what they show about each paper."""

    def __init__(self, reports: Iterable[Report], outlines: Iterable[Outline] = ()) -> None:
        self.reports = {report.id: report for report in reports}
        self.fates = {k: fate_of(r, self.reports) for k, r in self.reports.items() if r.refuted}
        known = {outline.id: outline for outline in outlines}
        by_result: dict[str, list[Report]] = {}
        for report in self.reports.values():
            by_result.setdefault(result_of(report.id), []).append(report)
        self.papers: dict[str, PaperStanding] = {}
        for paper in dict.fromkeys(map(paper_of, self.reports)):
            outline = known.get(paper, undeclared(paper))
            results = outline.including(self.reports).results
            standings = [Standing(r, by_result.get(r.id, []), self.fates) for r in results]
            self.papers[paper] = PaperStanding(outline, standings)
        self.results = {s.outline.id: s for paper in self.papers.values() for s in paper.results}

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
