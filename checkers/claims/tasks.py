"""Checking many claims at once. A task is plain data, so any worker can find its claim again."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from limitcheck.checkers.claims.catalog import Catalog, catalog_for, interpret, matching
from limitcheck.checkers.claims.claim import AnyClaim
from limitcheck.checkers.claims.claim_reports import Report, Result, Scope, Verdict
from limitcheck.checkers.claims.outlines import (
    Entry,
    Outline,
    paper_of,
    result_of,
    undeclared,
)
from limitcheck.checkers.claims.searches import Budget
from limitcheck.checkers.claims.sources import python_files
from limitcheck.checkers.claims.standings import Review
from limitcheck.checkers.runner.deadlines import Stopped
from limitcheck.checkers.runner.pools import Pool
from limitcheck.checkers.smt.export import exporting
from limitcheck.spec import InputError


@dataclass(frozen=True)
class Request:
    """How claims are to be checked."""

    budget: Budget
    lean: bool = False
    smt2: Path | None = None

    def stamp(self, timeout: float | None) -> dict[str, Any]:
        """The seed and the budgets, as a document records them."""
        budgets = {"thorough": self.budget.thorough, "timeout": timeout}
        return {
            "seed": self.budget.seed,
            "budgets": budgets | ({"lean": True} if self.lean else {}),
        }


@dataclass(frozen=True)
class Task:
    """One claim to verify. `unchecked` is its report for as long as no worker has answered."""

    request: Request
    unchecked: Report
    sources: tuple[Path, ...]
    files: tuple[Path, ...]
    """The files of `sources`. A cluster checks that its workers have the same ones."""


@dataclass(frozen=True)
class Plan:
    """The claims that were asked for, with their papers and the tasks that will check them.

    There may be tasks for more claims than `entries`, since explaining one takes in its repairs.
    """

    entries: Mapping[str, Entry]
    outlines: Sequence[Outline]
    tasks: Sequence[Task]
    by_pattern: bool = False


def outline_of(paper_id: str, catalog: Catalog) -> Outline:
    """A paper with all its results and claims, whichever of them are to be run."""
    catalog = catalog.with_paper(paper_id)
    outline = undeclared(paper_id)
    if paper := catalog.papers.get(paper_id):
        results = tuple(r.outline(paper.id) for r in paper.results)
        outline = Outline(paper.id, paper.title, True, tuple(paper.caveats), results)
    return outline.including(key for key, claim in catalog.claims.items() if not claim.needs_lean)


def declarations(ids: Sequence[str]) -> tuple[list[Outline], dict[str, str | None]]:
    """The installed papers to which these claims belong, and the kinds of the claims' findings."""
    catalog = Catalog({}, {})
    for paper in dict.fromkeys(map(paper_of, ids)):
        catalog = catalog.with_paper(paper)
    claims = (catalog.claims[key] for key in ids if key in catalog.claims)
    kinds = {claim.id: claim.finding.kind for claim in claims if claim.finding}
    return [outline_of(paper, catalog) for paper in catalog.papers], kinds


def _entry(claim: AnyClaim, catalog: Catalog) -> Entry:
    return Entry(
        claim.id,
        claim.statement,
        claim.search.method,
        claim.expected_verdict,
        tuple(claim.rests_on),
        tuple(other.id for other in catalog.claims.values() if claim.id in other.rests_on),
        tuple(other for other in catalog.claims if other.startswith(f"{claim.id}/")),
    )


def _plan(catalog: Catalog, chosen: Sequence[str], run: Sequence[str], request: Request) -> Plan:
    sources = tuple(dict.fromkeys(catalog.sources.values()))
    files = tuple(file for source in sources for file in python_files(source))
    nothing = Result(Verdict.UNKNOWN, Scope("not run"))
    tasks = []
    for claim in map(catalog.find, dict.fromkeys(run)):
        unchecked = claim.report(nothing, {c.description: nothing for c in claim.controls})
        tasks.append(Task(request, unchecked, sources, files))
    papers = dict.fromkeys(map(paper_of, [*chosen, *run]))
    entries = {key: _entry(catalog.claims[key], catalog) for key in chosen}
    return Plan(entries, [outline_of(paper, catalog) for paper in papers], tasks)


def _runnable(catalog: Catalog, ids: Sequence[str], request: Request) -> list[str]:
    runnable = [key for key in ids if request.lean or not catalog.find(key).needs_lean]
    if not runnable:
        raise InputError(f"{ids[0]} needs Lean; add --lean")
    for search in (catalog.find(key).search for key in runnable):
        if reason := getattr(search, "missing", lambda: None)():
            raise InputError(reason)
    return runnable


def plan(selection: Sequence[str], request: Request) -> Plan:
    """The claims of some files, folders or packages, or else of the papers, that patterns match."""
    sources, patterns = interpret(selection)
    catalog = catalog_for(sources, patterns)
    ids = list(catalog.claims)
    for pattern in patterns:
        _runnable(catalog, matching(ids, [pattern]), request)
    chosen = _runnable(catalog, matching(ids, patterns), request)
    return replace(_plan(catalog, chosen, chosen, request), by_pattern=bool(patterns))


def plan_explanation(name: str | None, source: Path | None, request: Request) -> Plan:
    """One claim or one result, with the repairs of its findings. Anything else is only listed."""
    patterns = [name] if name else []
    catalog = catalog_for([source] if source else [], patterns)
    ids = matching(list(catalog.claims), patterns)
    names = dict.fromkeys([*ids, *map(result_of, ids)])
    exact = [k for k in names if name and name.lower() in (k.lower(), k.lower().partition("/")[2])]
    if len(exact) != 1:
        return _plan(catalog, ids, [], request)
    parts = [key for key in ids if result_of(key) == exact[0]]
    chosen = _runnable(catalog, exact if exact[0] in ids else parts, request)
    run = [*chosen, *parts]
    run += [repair for key in run for repair in catalog.claims[key].repaired_by]
    return _plan(catalog, chosen, _runnable(catalog, run, request), request)


@cache
def _catalog(sources: tuple[Path, ...], paper: str) -> Catalog:
    """Every worker runs all the user's files, in one order, so that all workers are alike."""
    return catalog_for(sources, [paper])


def perform(task: Task) -> Report:
    """Verify the claim of a task, and try its counterexample on the claims of its repair."""
    budget = task.request.budget
    catalog = _catalog(task.sources, paper_of(task.unchecked.id))
    claim = catalog.find(task.unchecked.id)
    with catalog.blaming(claim.id):
        with exporting(task.request.smt2, claim.id):
            result = claim.decide(budget)
        report = claim.report(result, claim.decide_controls(budget))
        if result.counterexample is None:
            return report
        repairs = list(map(catalog.find, claim.repaired_by))
        return replace(report, covered_by=claim.covering(repairs, result.counterexample))


def _turn(report: Report) -> int:
    """Long searches start first, so that short ones fill the workers' last seconds."""
    order = (Verdict.PROVED, Verdict.TESTED, Verdict.REFUTED, Verdict.CHECKED, Verdict.UNKNOWN)
    return -1 if report.needs_lean else order.index(report.expected)


def verify_all(
    plan: Plan, pool: Pool, progress: Callable[[str], None] = lambda text: None
) -> Review:
    """Run the tasks of a plan. The claim of a task whose worker was stopped is unknown."""
    reports = {task.unchecked.id: task.unchecked for task in plan.tasks}
    tasks = sorted(
        plan.tasks, key=lambda task: (task.unchecked.id not in plan.entries, _turn(task.unchecked))
    )
    progress(f"0 of {len(tasks)} claims done")
    for done, (index, answer) in enumerate(pool.run(perform, tasks), start=1):
        unchecked = tasks[index].unchecked
        if isinstance(answer, Stopped):
            answer = replace(unchecked, result=Result(Verdict.UNKNOWN, Scope(str(answer))))
        reports[unchecked.id] = answer
        progress(f"{done} of {len(tasks)} claims done")
    return Review(reports.values(), plan.outlines)
