"""Standings in sentences. Every output format takes its words from here."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from limitcheck.checkers.claims.claim_reports import FindingKind, Report, Verdict
from limitcheck.checkers.claims.standings import (
    Fate,
    PaperStanding,
    ResultStatus,
    Review,
    Standing,
)
from limitcheck.spec.wording import and_list, counted

MEANINGS = {
    ResultStatus.STANDS: "All its claims hold within their scopes, and no slip was found.",
    ResultStatus.REPAIRED: "Something fails as printed, and each repair holds in this run.",
    ResultStatus.FALSE: "A counterexample refutes it as stated, and no repair in this "
    "run restores it.",
    ResultStatus.OPEN: "A step fails, and no repair in this run settles the result. "
    "It is not refuted.",
    ResultStatus.UNKNOWN: "Claims that would decide it were not run, did not finish or did not "
    "end as expected, or it rests on a refuted claim.",
}

_KINDS: dict[str | None, str] = {
    FindingKind.STATEMENT: "A slip in the statement",
    FindingKind.DEFINITION: "A slip in a definition",
    FindingKind.ALGORITHM: "A slip in an algorithm",
    FindingKind.PROOF_STEP: "A slip in a step of the proof",
    FindingKind.OURS: "Our own variant",
    None: "What fails",
}

_HOLDS, _OPEN, _UNKNOWN = (
    "The repair holds in this run",
    "so {} is open",
    "so what becomes of {} is unknown",
)
_FATES = {
    Fate.SAVES: (_HOLDS, "so {} survives this slip"),
    Fate.WEAKENS: (f"{_HOLDS}, and gives only a weaker result", _OPEN),
    Fate.PARTIAL: (_HOLDS, "but it does not settle {}, which stays open"),
    Fate.FAILS: ("The repair is itself refuted", _OPEN),
    Fate.MISSES: ("No claim of the repair covers this counterexample", _OPEN),
    Fate.ABSENT: ("No claim checks the repair", _OPEN),
    Fate.NOT_RUN: ("Not all claims of the repair were run", _UNKNOWN),
    Fate.UNDECIDED: ("This run does not confirm the repair", _UNKNOWN),
}
"""What becomes of a repair, and what follows for its result."""


def _by_number(title: str) -> tuple[object, ...]:
    """Theorems come first, and 3.9 before 3.10."""
    runs = [int(run) if run.isdecimal() else run for run in re.split(r"(\d+)", title)]
    return (not title.startswith("Theorem"), runs)


def _named(standings: Iterable[Standing]) -> str:
    """Titles as a paper would list them: Theorems 1 and 2, Lemma 7."""
    groups: dict[str, list[str]] = {}
    for title in sorted((standing.numbered.title for standing in standings), key=_by_number):
        noun, _, number = title.partition(" ")
        numbered = " " not in number and any(map(str.isdigit, number))
        groups.setdefault(noun if numbered else title, []).extend([number] * numbered)
    lists = []
    for noun, numbers in groups.items():
        plural = noun[:-1] + "ies" if noun.endswith("y") else noun + "s"
        lists.append(f"{plural if numbers[1:] else noun} {and_list(numbers)}" if numbers else noun)
    return (", " if any(numbers[1:] for numbers in groups.values()) else " and ").join(lists)


def main_theorems(paper: PaperStanding) -> str:
    """Whether a main theorem fails. It is empty if the paper marks no result as one."""
    main = [s for s in paper.standings if s.numbered.main and not s.numbered.ours]
    if false := [s for s in main if s.false_as_stated]:
        subject = "Main theorems fail" if false[1:] else "A main theorem fails"
        return f"{subject} as stated: {_named(false)}."
    if unexplained := [s for s in main if not _is_explained(s)]:
        return f"This run does not show whether a main theorem fails: see {_named(unexplained)}."
    if gaps := [s for s in main if s.status is ResultStatus.OPEN]:
        return f"No main theorem is refuted, but no repair settles {_named(gaps)}."
    return "No main theorem fails within the scopes that were checked." if main else ""


def _is_explained(standing: Standing) -> bool:
    """Whether the run is complete for a result, and a finding accounts for each of its faults."""
    known = standing.decided and standing.status is not ResultStatus.UNKNOWN
    return known and all(claim.finding for claim in standing.faults)


def statuses(paper: PaperStanding) -> str:
    """Which of the paper's own results are false, stand, needed repair or are open.

    Claims with no `Paper` have no numbered results, so their verdicts are counted instead.
    """
    if not paper.declared:
        verdicts = Counter(claim.result.verdict for claim in paper.claims)
        counts = [counted(verdicts[v], f"is {v}", f"are {v}") for v in Verdict if verdicts[v]]
        return f"Of {counted(verdicts.total(), 'claim')} in this run, {and_list(counts)}."
    theirs = [standing for standing in paper.results if not standing.numbered.ours]
    parts = []
    for status, one, several in (
        (ResultStatus.FALSE, "is false", "are false"),
        (ResultStatus.STANDS, "stands", "stand"),
        (ResultStatus.REPAIRED, "needed repair", "needed repair"),
        (ResultStatus.OPEN, "is open", "are open"),
        (ResultStatus.UNKNOWN, "is unknown", "are unknown"),
    ):
        if group := [standing for standing in theirs if standing.status is status]:
            listed = status not in (ResultStatus.STANDS, ResultStatus.UNKNOWN)
            parts.append(counted(len(group), one, several) + f" ({_named(group)})" * listed)
    ours = len(paper.results) - len(theirs)
    more = f" {counted(ours, 'more is', 'more are')} our own." if ours else ""
    total = counted(len(theirs), "result")
    return f"Of {total} in this run, {and_list(parts)}.{more}" if parts else ""


def conclusion(paper: PaperStanding) -> str:
    """What a run shows about a paper, in two sentences."""
    return f"{main_theorems(paper)} {statuses(paper)}".strip()


def refutations(papers: Iterable[PaperStanding]) -> str:
    """The refuted claims, with the slips of the papers counted apart from our own variants."""
    slips = variants = others = 0
    for paper in papers:
        slips, variants = slips + len(paper.slips), variants + len(paper.variants)
        others += sum(claim.refuted and not claim.finding for claim in paper.claims)
    parts = [
        counted(slips, "shows a slip of its paper", "show slips of their papers") * bool(slips),
        counted(variants, "is our own variant", "are our own variants") * bool(variants),
        counted(others, "has no finding", "have no finding") * bool(others),
    ]
    return ", ".join(filter(None, parts)) if slips or variants else ""


def meaning(standing: Standing) -> str:
    """What a result's status means, and what qualifies its evidence."""
    restated = standing.false_as_stated and standing.status is not ResultStatus.FALSE
    false = " It is false as stated, and holds only as restated." * restated
    mended = bool(standing.faults and standing.evidence and standing.evidence.passed)
    return MEANINGS[standing.status] + false + " The evidence is for its repaired reading." * mended


def evidence(standing: Standing) -> str:
    """The strongest evidence for a result, in a few words that claim no more than its scope."""
    claim = standing.evidence
    if claim is None:
        return "parts only" if any(part.passed for part in standing.claims) else "none"
    verdict, cases = claim.result.verdict, claim.result.scope.cases
    if claim.refuted:
        return "refuted as stated"
    if verdict is Verdict.PROVED:
        return "proved in Lean" if claim.needs_lean else "proved in its scope"
    return f"{verdict}, {counted(cases, 'case')}" if cases else str(verdict)


def is_ours(report: Report, review: Review) -> bool:
    """Whether a refuted claim is our own variant, or belongs to a result of our own."""
    kind = report.finding and report.finding.kind
    return kind == FindingKind.OURS or review.standing_of(report.id).numbered.ours


def kind_of(report: Report, review: Review) -> str:
    """What kind of finding a refuted claim has, as a label."""
    kind = report.finding.kind if report.finding else None
    return _KINDS[FindingKind.OURS if is_ours(report, review) else kind]


def fate(report: Report, review: Review) -> str:
    """What this run shows about a refuted claim's repair, and so about its result."""
    found, standing = review.fates[report.id], review.standing_of(report.id)
    (repair, consequence), title = _FATES[found], standing.numbered.title
    if report.finding and report.finding.kind == FindingKind.OURS:
        return f"{repair}. The status of {title} does not depend on this claim."
    if report.refutes_statement and found is not Fate.SAVES:
        return f"{title} is false as stated. {repair}."
    if report.refutes_statement:
        consequence = "so {} survives, but only as restated"
    elif standing.status is ResultStatus.FALSE:
        return f"{repair}. Another counterexample shows that {title} is false as stated."
    if standing.status is ResultStatus.UNKNOWN and found is not Fate.SAVES:
        consequence = "but it does not settle {}" if found is Fate.PARTIAL else _UNKNOWN
    also = found is Fate.SAVES and standing.status is ResultStatus.OPEN
    return f"{repair}, {consequence.format(title)}." + " Another finding leaves it open." * also


def remark(report: Report, review: Review) -> str:
    """A refuted claim's finding as a remark for its row in a table."""
    if report.finding is None:
        return ""
    if is_ours(report, review):
        return "our own variant"
    title = review.standing_of(report.id).numbered.title
    left = (
        "repair not run in full"
        if review.fates[report.id] is Fate.NOT_RUN
        else f"{title} not settled"
    )
    if review.standing_of(report.id).status is ResultStatus.FALSE and not report.refutes_statement:
        return "a slip"
    saved = f"{title} survives {'as restated' if report.refutes_statement else 'it'}"
    ending = {True: saved, False: f"{title} is false as stated", None: left}
    return f"a slip, {ending[review.survives(report)]}"


def finding_steps(report: Report, review: Review, *, explain: bool) -> Iterator[str]:
    """A claim's finding in sentences, if this run bears it out."""
    if report.refuted and (finding := report.finding):
        yield f"{kind_of(report, review)}: {finding.fails}"
        yield f"Repair: {finding.repair}"
        for key in finding.repaired_by if explain else ():
            if repair := review.reports.get(key):
                yield f"Its claim {key} is {repair.result.verdict}: {repair.result.scope}."
            else:
                yield f"Its claim {key} was not run."
        yield fate(report, review)
        if finding.credit:
            yield finding.credit
