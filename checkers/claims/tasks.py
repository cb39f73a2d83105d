"""Checking many claims at once. A task is plain data, so any worker can find its claim again."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from limitcheck.checkers.claims.catalog import (
    AnyClaim,
    blame,
    builtin_claims,
    file_claims,
    find_claim,
    matching,
)
from limitcheck.checkers.claims.results import Report, Result, Scope, Verdict
from limitcheck.checkers.claims.searches import Budget
from limitcheck.checkers.runner.deadlines import Stopped
from limitcheck.checkers.runner.pools import Pool
from limitcheck.checkers.smt.export import exporting
from limitcheck.spec import InputError
from limitcheck.spec.errors import InternalError


@dataclass(frozen=True)
class Task:
    """One claim to verify. `unchecked` is its report for as long as no worker has answered."""

    file: Path | None
    budget: Budget
    unchecked: Report
    smt2: Path | None = None


def _unchecked(claim: AnyClaim) -> Report:
    nothing = Result(Verdict.UNKNOWN, Scope("not run"))
    return claim.report(nothing, {control.description: nothing for control in claim.controls})


def plan(selection: Sequence[str], budget: Budget, smt2: Path | None = None) -> list[Task]:
    """Tasks for globs and Python files. With files, the globs choose among those files' claims."""
    files = [Path(item) for item in dict.fromkeys(selection) if item.lower().endswith(".py")]
    patterns = [item for item in selection if not item.lower().endswith(".py")]
    sources: dict[Path | None, dict[str, AnyClaim]]
    sources = {file: file_claims(file) for file in files} if files else {None: builtin_claims()}
    chosen = matching([key for claims in sources.values() for key in claims], patterns)
    return [
        Task(file, budget, _unchecked(claim), smt2)
        for file, claims in sources.items()
        for claim in claims.values()
        if claim.id in chosen and not claim.needs_lean
    ]


def perform(task: Task) -> Report:
    """Verify the claim of a task. What goes wrong in a user's claim is an error in their input."""
    claim = find_claim(task.unchecked.id, task.file)
    try:
        with exporting(task.smt2, claim.id):
            result = claim.decide(task.budget)
        return claim.report(result, claim.decide_controls(task.budget))
    except Exception as error:
        if task.file is None:
            raise InternalError(f"{claim.id} could not be checked") from error
        raise InputError(f"{task.file}: {claim.id}: {blame(error, task.file)}") from None


def verify_all(
    tasks: Sequence[Task], pool: Pool, progress: Callable[[int], None] = lambda done: None
) -> list[Report]:
    """A report for each task, in order. A task whose worker was stopped is unknown."""
    reports = dict(enumerate(task.unchecked for task in tasks))
    for done, (index, report) in enumerate(_reports(tasks, pool), start=1):
        reports[index] = report
        progress(done)
    return list(reports.values())


def _reports(tasks: Sequence[Task], pool: Pool) -> Iterator[tuple[int, Report]]:
    for index, answer in pool.run(perform, tasks):
        if isinstance(answer, Stopped):
            result = Result(Verdict.UNKNOWN, Scope(str(answer)))
            answer = replace(tasks[index].unchecked, result=result)
        yield index, answer
