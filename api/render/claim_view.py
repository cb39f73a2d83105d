"""Claims, results and papers, for the terminal and for LaTeX."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from limitcheck.checkers.claims import standing_sentences
from limitcheck.checkers.claims.claim_reports import Report, Verdict
from limitcheck.checkers.claims.outlines import Entry, paper_of, result_of
from limitcheck.checkers.claims.standings import PaperStanding, Review, Standing
from limitcheck.cli.status import Status
from limitcheck.render.assumed import assumes_sentences
from limitcheck.render.terminal import console, heading, say, show_steps, show_table
from limitcheck.spec import Step, Table

_SUMMARY_WIDTH = 100
_KEY = "* Main theorem. † Has an assumption. Evidence is for any repaired reading, in its scope."
_WIDE = 150
"""A narrower terminal gets each part's id without its result's."""
_IN_FULL = 12
"""With more claims than this, only those that are not as expected are explained."""


def status_of(reports: Iterable[Report]) -> Status:
    reports = list(reports)
    if any(report.surprising for report in reports):
        return Status.FAILED
    return Status.UNKNOWN if any(report.undecided for report in reports) else Status.OK


def _caveats(paper: PaperStanding) -> list[str]:
    caveats = paper.outline.caveats
    return [f"Caveat{'s' if caveats[1:] else ''}: {' '.join(caveats)}"] if caveats else []


def _introduce(paper: PaperStanding) -> None:
    say(paper.outline.title, style="bold", width=_SUMMARY_WIDTH)
    for text in filter(None, [standing_sentences.conclusion(paper), *_caveats(paper)]):
        say(text, width=_SUMMARY_WIDTH)


def _result_row(standing: Standing) -> tuple[str, ...]:
    outline, best = standing.outline, standing.evidence
    summary = outline.headline or outline.statement or (best or standing.claims[0]).statement
    return (
        outline.id + " *" * outline.main,
        "Ours: " * outline.ours + summary,
        standing.status,
        standing_sentences.evidence(standing) + "†" * bool(best and best.result.assumes),
    )


def _result_table(paper: PaperStanding) -> Table:
    columns = ("result", "says", "status", "strongest evidence")
    return Table(columns, tuple(map(_result_row, paper.results)))


def summary_steps(review: Review) -> Iterator[Step]:
    """A run for any renderer: results for each paper that ran whole, and otherwise claims."""
    for paper in review.papers.values():
        if paper.outline.declared and paper.whole:
            yield from (
                f"{paper.outline.title}.",
                standing_sentences.conclusion(paper),
                *_caveats(paper),
            )
            yield from (_result_table(paper), _KEY)
        else:
            yield from (*_claim_table(paper.claims, review, narrow=False), *_caveats(paper))
    yield _tally(review)


def show_results(review: Review) -> None:
    """For each paper its conclusion, and then a row for each of its results."""
    for number, paper in enumerate(review.papers.values()):
        if number:
            say()
        _introduce(paper)
        show_table(_result_table(paper), width=_SUMMARY_WIDTH, rule=False)
    say(f"{_KEY} See `show`.", style="dim", width=_SUMMARY_WIDTH)
    for report in review.reports.values():
        if report.surprising:
            show_report(report, review)
            say()
    say(_tally(review), style="bold", width=_SUMMARY_WIDTH)


def _claim_row(report: Report, review: Review, notes: dict[str, int]) -> tuple[str, ...]:
    result = report.result
    refuted = sum(control.verdict is Verdict.REFUTED for control in report.controls.values())
    marks = "".join(f" [{notes.setdefault(text, len(notes) + 1)}]" for text in result.assumes)
    expected = report.refuted and report.expected is Verdict.REFUTED
    remark = f"as expected{standing_sentences.brief(report, review)}; " if expected else ""
    return (
        report.id,
        result.verdict,
        f"{refuted}/{len(report.controls)}" if report.controls else "" if expected else "none",
        f"{remark}{result.scope}{marks}",
    )


def _indented(rows: Iterable[tuple[str, ...]]) -> Iterator[tuple[str, ...]]:
    """The rows with each part's id cut down to what follows its result's, to leave room."""
    above = None
    for claim_id, *cells in rows:
        result = result_of(claim_id)
        if result != above and result != claim_id:
            yield (result, *[""] * len(cells))
        above = result
        yield (claim_id if claim_id == result else "  " + claim_id.removeprefix(result), *cells)


def _claim_table(reports: Iterable[Report], review: Review, *, narrow: bool) -> list[Step]:
    """A row for each claim, and under the table the assumptions that its rows point to."""
    notes: dict[str, int] = {}
    rows = tuple(_claim_row(report, review, notes) for report in reports)
    table = Table(
        ("claim", "verdict", "controls", "scope"), tuple(_indented(rows)) if narrow else rows
    )
    return [table, *(f"[{number}] assumes {text}" for text, number in notes.items())]


def show_claims(review: Review) -> None:
    """A row for each claim, and in full whatever was not expected."""
    reports = list(review.reports.values())
    whole = [paper for paper in review.papers.values() if paper.outline.declared and paper.whole]
    for paper in whole:
        _introduce(paper)
        say()
    table, *notes = _claim_table(reports, review, narrow=console.width < _WIDE)
    assert isinstance(table, Table)
    show_table(table)
    if notes:
        say()
        show_steps(notes, indent=0)
    for report in reports:
        if report.surprising or (report.refuted and len(reports) <= _IN_FULL):
            show_report(report, review, caveats=False)
    say()
    for paper in review.papers.values():
        if paper not in whole:
            show_steps(_caveats(paper), indent=0)
    say(_tally(review), style="bold")


def _tally(review: Review) -> str:
    reports = list(review.reports.values())
    counts = Counter(report.result.verdict for report in reports)
    kinds = {Verdict.REFUTED: standing_sentences.refutations(review.papers.values())}
    verdicts = ", ".join(
        f"{counts[verdict]} {verdict}" + (f" ({kinds[verdict]})" if kinds.get(verdict) else "")
        for verdict in Verdict
        if counts[verdict]
    )
    controls = [control.verdict for report in reports for control in report.controls.values()]
    undecided = [report.id for report in reports if report.undecided]
    more = f" and {len(undecided) - _IN_FULL} more" if undecided[_IN_FULL:] else ""
    ending = {
        Status.OK: "All as expected.",
        Status.FAILED: "NOT as expected: " + ", ".join(r.id for r in reports if r.surprising),
        Status.UNKNOWN: f"Left unknown: {', '.join(undecided[:_IN_FULL])}{more}",
    }[status_of(reports)]
    bare = ", ".join(r.id for r in reports if not r.controls and r.passed)
    warning = f"No control shows that these checks can fail: {bare}\n" if bare else ""
    refuted = controls.count(Verdict.REFUTED)
    return f"{warning}{verdicts}; {refuted} of {len(controls)} controls refuted. {ending}"


def _claim_blocks(report: Report, review: Review, *, caveats: bool) -> list[Sequence[Step]]:
    """One claim in full: its verdict with all that qualifies it, the argument and the finding."""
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
    notes = _caveats(review.papers[paper_of(report.id)]) if caveats else []
    return [verdict, result.steps, list(standing_sentences.finding_steps(report, review)), notes]


def _show_blocks(title: str, blocks: Iterable[Sequence[Step]]) -> None:
    heading(title)
    for number, steps in enumerate(filter(None, blocks)):
        if number:
            say()
        show_steps(steps)


def show_report(report: Report, review: Review, *, caveats: bool = True) -> None:
    """One claim in full."""
    _show_blocks(report.id, _claim_blocks(report, review, caveats=caveats))


def _context(entry: Entry) -> Iterator[str]:
    yield f"Method: {entry.method}."
    links = {"Rests on": entry.rests_on, "What rests on it": entry.supports, "Parts": entry.parts}
    yield from (f"{label}: {', '.join(ids)}." for label, ids in links.items() if ids)


def _result_blocks(standing: Standing, review: Review) -> Iterator[Sequence[Step]]:
    outline, best = standing.outline, standing.evidence
    role = "This is a result of our own, which the paper does not state. " * outline.ours
    evidence = "None of its claims gives a verdict on the whole result."
    if best is not None:
        evidence = f"Strongest evidence: {best.id} is {best.result.verdict}: {best.result.scope}."
    yield [
        *filter(None, [outline.statement]),
        f"{role}Status: {standing.status}. {standing_sentences.meaning(standing)}",
        evidence,
        *assumes_sentences(best.result.assumes if best else ()),
    ]
    if len(standing.claims) > 1:
        yield ["These are its claims. `limitcheck show ID` works through each."]
        yield _claim_table(standing.claims, review, narrow=False)
    for claim in standing.claims:
        if claim.refuted and claim.finding and claim.id != outline.id:
            yield [f"Finding {claim.id}", *standing_sentences.finding_steps(claim, review)]


def explanation(
    entries: Mapping[str, Entry], review: Review
) -> Iterator[tuple[str, list[Sequence[Step]]]]:
    """What `show` says about a result or a claim: headings, each with its blocks of steps."""
    first = next(iter(entries))
    standing, paper = review.standing_of(first), review.papers[paper_of(first)]
    asked = [report for report in review.reports.values() if report.id in entries]
    whole = first == standing.outline.id or standing.outline.needs == (first,)
    if len(asked) > 1 or (whole and (paper.outline.declared or len(standing.claims) > 1)):
        title = f"{standing.outline.title} of {paper.outline.title}"
        yield title, [*_result_blocks(standing, review), _caveats(paper) * (len(asked) > 1)]
    for report in review.reports.values():
        if asked == [report]:
            blocks = _claim_blocks(report, review, caveats=True)
            yield f"Claim {report.id}", [*blocks, list(_context(entries[report.id]))]
        elif report.surprising:
            yield f"Claim {report.id}", _claim_blocks(report, review, caveats=False)


def show_explanation(entries: Mapping[str, Entry], review: Review) -> None:
    for title, blocks in explanation(entries, review):
        _show_blocks(title, blocks)
