"""Checking many claims at once. A task is plain data, so any worker can find its claim again."""

import gc
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from limitcheck.checkers.claims.catalog import Catalog, catalog_for, interpret, matching
from limitcheck.checkers.claims.claim_reports import (
    Report,
    Result,
    Scope,
    Verdict,
    paper_of,
    result_of,
)
from limitcheck.checkers.claims.papers import Paper
from limitcheck.checkers.claims.searches import Budget
from limitcheck.checkers.claims.sources import python_files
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
class ClaimTask:
    """One claim to verify. `unchecked` is its report for as long as no worker has answered."""

    request: Request
    unchecked: Report
    sources: tuple[Path, ...]
    files: tuple[Path, ...]
    """The files of `sources`. A cluster checks that its workers have the same ones."""


@dataclass(frozen=True)
class Plan:
    """The claims that were asked for, with their papers and the tasks that will check them.

    There may be tasks for more claims than are `asked`, since explaining one takes in its repairs.
    """

    asked: Sequence[str]
    tasks: Sequence[ClaimTask]
    papers: Sequence[Paper]
    needs: Sequence[str]
    """All the claims that bear on those papers' results."""
    by_pattern: bool = False
    only_listed: bool = False


def declarations(catalog: Catalog, ids: Sequence[str]) -> tuple[list[Paper], list[str]]:
    """The papers of these claims, and the ids of all their claims that run without Lean.

    The papers are plain data: their claims and classes, which hold code, are left out.
    """
    names = dict.fromkeys(map(paper_of, ids))
    for name in names:
        catalog = catalog.with_paper(name)
    papers = [replace(p, claims=(), classes={}) for p in catalog.papers.values() if p.id in names]
    needs = [k for k, c in catalog.claims.items() if paper_of(k) in names and not c.needs_lean]
    return papers, needs


def _plan(catalog: Catalog, asked: Sequence[str], run: Sequence[str], request: Request) -> Plan:
    sources = tuple(dict.fromkeys(catalog.sources.values()))
    files = tuple(file for source in sources for file in python_files(source))
    nothing = Result(Verdict.UNKNOWN, Scope("not run"))
    tasks = []
    for claim in map(catalog.find, dict.fromkeys(run)):
        unchecked = replace(
            claim.report(nothing, {control.description: nothing for control in claim.controls}),
            supports=tuple(k for k, other in catalog.claims.items() if claim.id in other.rests_on),
            parts=tuple(key for key in catalog.claims if key.startswith(f"{claim.id}/")),
        )
        tasks.append(ClaimTask(request, unchecked, sources, files))
    return Plan(asked, tasks, *declarations(catalog, run))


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
        return replace(_plan(catalog, ids, ids, request), only_listed=True)
    parts = [key for key in ids if result_of(key) == exact[0]]
    chosen = _runnable(catalog, exact if exact[0] in ids else parts, request)
    run = [*chosen, *parts]
    run += [repair for key in run for repair in catalog.claims[key].repaired_by]
    return _plan(catalog, chosen, _runnable(catalog, run, request), request)


@cache
def _catalog(sources: tuple[Path, ...], paper: str) -> Catalog:
    """Every worker runs all the user's files, in one order, so that all workers are alike."""
    return catalog_for(sources, [paper])


def perform(task: ClaimTask) -> Report:
    """Verify the claim of a task, and try its counterexample on the claims of its repair."""
    budget = task.request.budget
    catalog = _catalog(task.sources, paper_of(task.unchecked.id))
    claim = catalog.find(task.unchecked.id)
    with catalog.blaming(claim.id):
        with exporting(task.request.smt2, claim.id):
            result = claim.decide(budget)
        report = replace(task.unchecked, result=result, controls=claim.decide_controls(budget))
        if result.counterexample is None:
            return report
        repairs = list(map(catalog.find, claim.repaired_by))
        return replace(report, covered_by=claim.covering(repairs, result.counterexample))


def _perform_in_worker(task: ClaimTask) -> Report:
    """What outlives a task is set aside, so that collecting Z3's contexts in the next is quick."""
    _catalog(task.sources, paper_of(task.unchecked.id))
    gc.collect()
    gc.freeze()
    return perform(task)


def _turn(report: Report) -> int:
    """Long searches start first, so that short ones fill the workers' last seconds."""
    order = (Verdict.REFUTED, Verdict.CHECKED, Verdict.PROVED, Verdict.TESTED, Verdict.UNKNOWN)
    return -1 if report.needs_lean else order.index(report.expected)


def verify_all(
    plan: Plan, pool: Pool, progress: Callable[[str], None] = lambda text: None
) -> list[Report]:
    """Run the tasks of a plan. The claim of a task whose worker was stopped is unknown."""
    reports = {task.unchecked.id: task.unchecked for task in plan.tasks}
    tasks = sorted(
        plan.tasks, key=lambda task: (task.unchecked.id not in plan.asked, _turn(task.unchecked))
    )
    progress(f"0 of {len(tasks)} claims done")
    for done, (index, answer) in enumerate(pool.run(_perform_in_worker, tasks), start=1):
        unchecked = tasks[index].unchecked
        if isinstance(answer, Stopped):
            answer = replace(unchecked, result=Result(Verdict.UNKNOWN, Scope(str(answer))))
        reports[unchecked.id] = answer
        progress(f"{done} of {len(tasks)} claims done")
    return list(reports.values())
