"""Searching finite classes. A slice fixes how many hypotheses there are, and who holds which.

Z3 covers the rest of a slice at once: all region sizes, and all values of the integer variables.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement
from pathlib import Path

from limitcheck.checkers.conjectures.best_lines import BestLines
from limitcheck.checkers.conjectures.examples import Example, confirmed
from limitcheck.checkers.conjectures.language import Conjecture, Membership, Statement, is_linear
from limitcheck.checkers.conjectures.measures import FiniteMeasures
from limitcheck.checkers.conjectures.symbolic import Translation, allowed
from limitcheck.checkers.smt.export import exporting
from limitcheck.checkers.smt.gateway import Problem, Sat, Symbolic, Unknown, Unsat
from limitcheck.checkers.smt.symbolic_classes import SymbolicClass, names
from limitcheck.spec.formats import class_data, parse_class

_QUICK_SECONDS = 0.2
_SLICES_PER_TASK = 32


@dataclass(frozen=True)
class Slices:
    """A task: look for a case that makes `goal` true, in one batch of the slices of one size."""

    conjecture: Conjecture
    goal: Statement
    count: int
    memberships: Sequence[Membership]
    patience: float | None
    """The seconds for a query that may never end: a non-linear one, or one that only shrinks."""
    shrink: bool = False
    smt2: Path | None = None


def batches(variables: Sequence[str], count: int) -> list[list[Membership]]:
    """All ways for non-empty classes to have `count` hypotheses together, up to renaming those."""
    ways = []
    for choice in combinations_with_replacement(range(1, 1 << len(variables)), count):
        membership: Membership = {
            name: sum(1 << h for h, holders in enumerate(choice) if holders >> index & 1)
            for index, name in enumerate(variables)
        }
        if all(membership.values()):
            ways.append(membership)
    return [ways[i : i + _SLICES_PER_TASK] for i in range(0, len(ways), _SLICES_PER_TASK)]


@dataclass(frozen=True)
class Searched:
    """How a task ended. With no example and nothing given up, its slices are exhausted."""

    example: Example | None = None
    gave_up: bool = False
    cost: tuple[int, ...] = ()
    """What was minimised, in order. Unless `gave_up`, no case in these slices costs less."""


def search_slices(task: Slices) -> Searched:
    """The first example, or with `shrink` the least."""
    best = Searched()
    for membership in task.memberships:
        best = least([best, _search(task, membership, best.cost)])
        if best.example and not task.shrink:
            break
    return best


def least(results: list[Searched]) -> Searched:
    """The cheapest example, the earliest among equals."""
    found = (result for result in results if result.example)
    best = min(found, key=lambda result: result.cost, default=Searched())
    return Searched(best.example, any(result.gave_up for result in results), best.cost)


def _search(task: Slices, membership: Membership, to_beat: tuple[int, ...]) -> Searched:
    parts = (f"{variable} {' '.join(names(mask))}" for variable, mask in membership.items())
    problem = Problem(", ".join(parts) or "integers")
    lines = BestLines(problem, task.count, membership)
    translation = Translation(problem, lines, task.conjecture.integers)
    problem.require(translation.truth(task.goal)[0])
    integers = translation.integers
    with exporting(task.smt2, f"size {task.count}"):
        if isinstance(problem.solve(seconds=allowed(task.patience and task.patience / 4)), Unsat):
            return Searched()
        regions = lines.realise()
        costs = [problem.sum(integers.values()), *regions.bulk(), *integers.values()]
        if to_beat:
            problem.require(_precedes(problem, costs, to_beat))
        model = problem.solve(
            seconds=allowed(task.patience if to_beat or not is_linear(task.goal) else None)
        )
    if not isinstance(model, Sat):
        return Searched(gave_up=isinstance(model, Unknown))

    shown_least = True
    if task.shrink:
        model, shown_least = _shrink(regions, model, costs, task.patience and task.patience / 2)
    data = class_data(regions.read(model)) if membership else {}
    classes = {variable: {**data, "members": names(mask)} for variable, mask in membership.items()}
    measures = FiniteMeasures({variable: parse_class(part) for variable, part in classes.items()})
    example = confirmed(task.goal, measures, translation.values(model), classes)
    return Searched(example, not shown_least, tuple(map(model.integer, costs)))


def _precedes(problem: Problem, terms: list[Symbolic], values: tuple[int, ...]) -> Symbolic:
    """Whether the terms come before the values in lexicographic order."""
    fact = problem.lift(False)
    for term, value in reversed(list(zip(terms, values, strict=True))):
        fact = problem.choose(term == value, fact, term < value)
    return fact


def _shrink(
    regions: SymbolicClass, model: Sat, costs: list[Symbolic], seconds: float | None
) -> tuple[Sat, bool]:
    """The least model, and whether that was shown. After one failure, the rest is only tidied.

    The last goals leave a single model, so the example is the same on every run.
    """
    problem, goals, shown = regions.problem, list(costs), True
    for region in reversed(regions.regions):
        goals += [problem.choose(regions.infinite[region], 1, 0), regions.sizes[region]]
    for goal in goals:
        model, settled = problem.minimise(
            model, [goal], seconds=allowed(seconds if shown else _QUICK_SECONDS)
        )
        shown &= settled
    return model, shown
