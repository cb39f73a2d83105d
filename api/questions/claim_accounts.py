"""A run of claims in words and tables: by result, by claim, or one of them explained."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias

from limitcheck.checkers.claims import standing_sentences as sentences
from limitcheck.checkers.claims.claim_reports import Report, Verdict, paper_of, result_of
from limitcheck.checkers.claims.standings import PaperStanding, Review, Standing
from limitcheck.render.assumed import assumes_sentences
from limitcheck.render.terminal import columns
from limitcheck.spec import Step, Table
from limitcheck.spec.wording import counted

Section: TypeAlias = tuple[str, Sequence[Step]]
"""A title, which may be empty, and the steps under it."""

_KEY = "* Main theorem. † Has an assumption. Evidence is for any repaired reading, in its scope."
_CONTROLS = "A control is a wrong variant of a claim, which the same check must refute."
_WIDE = 150
"""A narrower terminal gets each part's id without its result's."""
_NAMED = 12
"""The most claims that are named as unknown."""
_WORKED = 2
"""With more refuted claims than this, a brief account works through only the unexpected ones."""


def _caveats(paper: PaperStanding) -> list[str]:
    caveats = paper.caveats
    return [f"Caveat{'s' if caveats[1:] else ''}: {' '.join(caveats)}"] if caveats else []


def tally(review: Review) -> str:
    """How many claims got each verdict, and whether all was as expected."""
    reports = list(review.reports.values())
    counts = Counter(report.result.verdict for report in reports)
    kinds = {Verdict.REFUTED: sentences.refutations(review.papers.values())}
    verdicts = ", ".join(
        f"{counts[verdict]} {verdict}" + (f" ({kinds[verdict]})" if kinds.get(verdict) else "")
        for verdict in Verdict
        if counts[verdict]
    )
    controls = [control.verdict for report in reports for control in report.controls.values()]
    undecided = [report.id for report in reports if report.undecided]
    more = f" and {len(undecided) - _NAMED} more" if undecided[_NAMED:] else ""
    ending = {
        True: "All as expected.",
        False: "NOT as expected: " + ", ".join(r.id for r in reports if r.surprising),
        None: f"Left unknown: {', '.join(undecided[:_NAMED])}{more}",
    }[review.success]
    refuted = controls.count(Verdict.REFUTED)
    return f"{verdicts}; {refuted} of {len(controls)} controls refuted. {ending}"


def _ending(
    review: Review, notes: Sequence[str], *, worked: bool, explain: bool
) -> Iterator[Section]:
    """Each surprise worked through, and with `worked` each refutation; then the tally."""
    reports = review.reports.values()
    for report in reports:
        if report.surprising or (report.refuted and worked):
            yield from _claim_sections(report, review, explain=explain)
    bare = ", ".join(r.id for r in reports if not r.controls and r.passed)
    warning = [f"No control shows that these checks can fail: {bare}"] if bare else []
    yield "", [*notes, *warning, tally(review)]


def _result_row(standing: Standing) -> tuple[str, ...]:
    numbered, best = standing.numbered, standing.evidence
    summary = numbered.headline or numbered.statement or (best or standing.claims[0]).statement
    return (
        standing.id + " *" * numbered.main,
        "Ours: " * numbered.ours + summary,
        standing.status,
        sentences.evidence(standing) + "†" * bool(best and best.result.assumes),
    )


def by_result(review: Review, *, explain: bool) -> Iterator[Section]:
    """For each paper its conclusion, and then a row for each of its results."""
    for paper in review.papers.values():
        rows = tuple(map(_result_row, paper.results))
        table = Table(("result", "says", "status", "strongest evidence"), rows)
        yield paper.title, [*filter(None, [sentences.conclusion(paper)]), *_caveats(paper), table]
    yield from _ending(review, [_KEY, _CONTROLS], worked=explain, explain=explain)


def _claim_table(reports: Iterable[Report], review: Review, *, explain: bool) -> list[Step]:
    """A row for each claim, and under the table the assumptions that its rows point to."""
    notes: dict[str, int] = {}
    rows, above = [], None
    for report in reports:
        name, result = report.id, report.result
        if columns() < _WIDE and name != (whole := result_of(name)):
            rows += [(whole, "", "", "")] * (whole != above)
            name = "  " + name.removeprefix(whole)
        above = result_of(report.id)
        refuted = sum(control.verdict is Verdict.REFUTED for control in report.controls.values())
        controls = f"{refuted}/{len(report.controls)}" if report.controls else "none"
        scope = str(result.scope)
        if report.refuted and report.expected is Verdict.REFUTED:
            remarks = ["as expected", sentences.remark(report, review), scope * explain]
            scope, controls = "; ".join(filter(None, remarks)), controls.replace("none", "")
        marks = "".join(f" [{notes.setdefault(text, len(notes) + 1)}]" for text in result.assumes)
        rows.append((name, result.verdict, controls, scope + marks))
    table = Table(("claim", "verdict", "controls", "scope"), tuple(rows))
    return [table, *(f"[{number}] assumes {text}" for text, number in notes.items())]


def by_claim(review: Review, *, explain: bool) -> Iterator[Section]:
    """The conclusion on each paper that ran whole, and then a row for each claim."""
    papers = review.papers.values()
    yield from ((p.title, [sentences.conclusion(p), *_caveats(p)]) for p in papers if p.whole)
    yield "", _claim_table((c for p in papers for c in p.claims), review, explain=explain)
    notes = [*(caveat for p in papers if not p.whole for caveat in _caveats(p)), _CONTROLS]
    worked = explain or len(review.fates) <= _WORKED
    yield from _ending(review, notes, worked=worked, explain=explain)


def _claim_sections(report: Report, review: Review, *, explain: bool) -> Iterator[Section]:
    """One claim: its verdict with all that qualifies it, what decides it, and its finding."""
    result = report.result
    surprise = "" if result.verdict is report.expected else f" (expected {report.expected})"
    no_pass = (Verdict.REFUTED, Verdict.UNKNOWN)
    verdict = [
        report.statement,
        f"Verdict: {result.verdict}{surprise}. Scope: {result.scope}.",
        *assumes_sentences(result.assumes),
        *(
            f"Control ({name}): {control.verdict if control.verdict in no_pass else 'SURVIVED'}."
            for name, control in report.controls.items()
        ),
    ]
    yield f"Claim {report.id}", verdict
    hint = ["`--explain` gives the full trace."] if result.trace and not explain else []
    finding = list(sentences.finding_steps(report, review, explain=explain))
    yield from (("", steps) for steps in ([*result.deciding, *hint], finding) if steps)
    if explain and result.trace:
        yield "The full trace", result.trace


def _result_sections(
    standing: Standing, review: Review, alone: Report | None, *, explain: bool
) -> Iterator[Section]:
    """One numbered result: its status, the counterexample if it is false, and its claims.

    The claim that was asked for `alone` follows in full, so its assumptions are left to that.
    """
    numbered, best = standing.numbered, standing.evidence
    role = "This is a result of our own, which the paper does not state. " * numbered.ours
    evidence = "None of its claims gives a verdict on the whole result."
    if best is not None:
        evidence = f"Strongest evidence: {best.id} is {best.result.verdict}: {best.result.scope}."
    status = [
        *filter(None, [numbered.statement]),
        f"{role}Status: {standing.status}. {sentences.meaning(standing)}",
    ]
    refuting = standing.claims[0].refutes_statement
    if not refuting:
        status += [
            evidence,
            *assumes_sentences(best.result.assumes if best and best is not alone else ()),
        ]
    yield f"{numbered.title} of {review.papers[paper_of(standing.id)].title}", status
    if refuting and standing.claims[0].id != standing.id:
        yield from _claim_sections(standing.claims[0], review, explain=explain)
    if explain and standing.claims[1:]:
        yield "Its claims", _claim_table(standing.claims, review, explain=True)
        for claim in standing.claims[refuting:]:
            if claim.refuted and claim.finding and claim.id != standing.id:
                steps = sentences.finding_steps(claim, review, explain=True)
                yield f"Finding {claim.id}", list(steps)
    elif standing.claims[1:]:
        slips = [f"{c.id}: {c.finding.fails}" for c in standing.faults[refuting:] if c.finding]
        listed = f"`--explain` lists its {counted(len(standing.claims), 'claim')}"
        yield from [("What else fails" if refuting else "What fails", slips)] * bool(slips)
        yield "", [f"{listed}, and `limitcheck show ID` works through one."]


def _is_result(asked: Sequence[Report], review: Review) -> bool:
    """Whether these claims were asked for by the name of their numbered result."""
    first, standing = asked[0].id, review.standing_of(asked[0].id)
    whole = first == standing.id or list(standing.needs) == [first]
    introduced = review.papers[paper_of(first)].declared or standing.claims[1:]
    return bool(asked[1:] or (whole and introduced))


def verdict_on(asked: Sequence[Report], review: Review) -> str:
    """What `show` found, in one line."""
    standing, (first, *others) = review.standing_of(asked[0].id), asked
    if others or (_is_result(asked, review) and standing.faults):
        return f"{standing.id}: status {standing.status}; evidence: {sentences.evidence(standing)}"
    return f"{first.id} is {first.result.verdict}: {first.result.scope}"


def explanation(asked: Sequence[Report], review: Review, *, explain: bool) -> Iterator[Section]:
    """What `show` says about a result or a claim."""
    first, shown = asked[0], set()
    if _is_result(asked, review):
        standing = review.standing_of(first.id)
        yield from _result_sections(standing, review, None if asked[1:] else first, explain=explain)
        shown = {c.id for c in standing.claims[:1] if c.refutes_statement and c.id != standing.id}
    for report in review.reports.values():
        if report.id not in shown and (report.surprising or [report] == asked):
            yield from _claim_sections(report, review, explain=explain)
    notes = _caveats(review.papers[paper_of(first.id)])
    if explain and not asked[1:]:
        links = {
            "Rests on": first.rests_on,
            "What rests on it": first.supports,
            "Parts": first.parts,
        }
        notes.append(f"Method: {first.method}.")
        notes += [f"{label}: {', '.join(ids)}." for label, ids in links.items() if ids]
    if notes:
        yield "", notes
