"""Searching finite classes. A slice fixes how many hypotheses there are, and who holds which.

Z3 covers the rest of a slice at once: all region sizes, and all values of the integer variables.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement

from limitcheck.checkers.conjectures.class_facts import AllClasses, Facts, SymbolicLine
from limitcheck.checkers.conjectures.conclusions import Example
from limitcheck.checkers.conjectures.evaluation import Evaluation
from limitcheck.checkers.conjectures.given import GivenClasses, from_file
from limitcheck.checkers.conjectures.language import (
    Conjecture,
    Membership,
    class_terms,
    is_linear,
    members,
)
from limitcheck.checkers.conjectures.symbolic import Extended, Inquiry, Translation, allowed
from limitcheck.checkers.smt.export import exporting
from limitcheck.checkers.smt.gateway import Problem, Sat, Symbolic, Unknown, Unsat
from limitcheck.checkers.smt.symbolic_classes import SymbolicClass, names
from limitcheck.spec.errors import InternalError
from limitcheck.spec.formats import class_data

_QUICK_SECONDS = 0.2
_SLICES_PER_TASK = 32


class FewClasses(AllClasses):
    """Class variables with given members among `count` hypotheses, each a cell of its own.

    The theorems about all classes mention no region, and already settle most slices. If they do
    not, `realise` ties the lines to the regions by the closed form, which makes the encoding exact.
    """

    def __init__(
        self, problem: Problem, conjecture: Conjecture, count: int, membership: Membership
    ) -> None:
        self.count, self.membership = count, membership
        self._heights: dict[tuple[int, int], Symbolic] = {}
        super().__init__(problem, conjecture)

    def _cells(
        self, variables: Sequence[str], *, alike: bool
    ) -> tuple[Membership, dict[int, Extended]]:
        return self.membership, dict.fromkeys(range(self.count), Extended(1))

    def _of_subclass(self, inner: int, outer: int) -> Facts:
        """Which classes lie in which is known here, and a single hypothesis has no line."""
        idle = inner & ~outer or inner.bit_count() < 2
        return iter(()) if idle else super()._of_subclass(inner, outer)

    def height(self, line: SymbolicLine, noise: Symbolic) -> Symbolic:
        """The cases on the slope, which is from 2 to `count`, keep this linear."""
        if isinstance(noise, int):
            return super().height(line, noise)
        if (key := (id(line), noise.get_id())) not in self._heights:
            rise = 2 * noise
            for slope in range(3, self.count + 1):
                rise = self.problem.choose(line.slope == slope, slope * noise, rise)
            self._heights[key] = line.intercept + rise
        return self._heights[key]

    def realise(self) -> SymbolicClass:
        """The regions. Each line is (|∩V|, |V|) for the best of the minimal subfamilies V."""
        problem, regions = self.problem, SymbolicClass(self.problem, self.count)
        for mask, profile in self.profiles.items():
            core, families = profile.core, [v for v in regions.regions if v and not v & ~mask]
            problem.require(core.plus == regions.infinite_core(mask))
            problem.require(problem.any([core.plus, core.finite == regions.core_size(mask)]))
            for line in profile.lines if mask.bit_count() > 1 else ():
                choices = [core.plus]
                for family in families:
                    minimal, slope = regions.minimal(family), family.bit_count()
                    shared, leads = regions.core_size(family), line.slope >= slope
                    if line.at is not None:
                        leads = self.height(line, line.at) >= shared + slope * line.at
                    problem.require(problem.implies(minimal, leads))
                    choices.append(
                        problem.all([minimal, line.slope == slope, line.intercept == shared])
                    )
                problem.require(problem.any(choices))
        return regions


@dataclass(frozen=True)
class Slices:
    """A task: one batch of the slices of one size. With `shrink`, the least case is wanted."""

    count: int
    memberships: Sequence[Membership]
    shrink: bool = False


def batches(conjecture: Conjecture, count: int) -> list[list[Membership]]:
    """All ways for non-empty classes to have `count` hypotheses together.

    Two ways count as one if, up to renaming hypotheses, each class in the statement is the same.
    """
    variables, terms = conjecture.classes, class_terms(conjecture.statement)
    distinct: dict[tuple[object, ...], Membership] = {}
    for choice in combinations_with_replacement(range(1, 1 << len(variables)), count):
        membership: Membership = {
            name: sum(1 << h for h, holders in enumerate(choice) if holders >> index & 1)
            for index, name in enumerate(variables)
        }
        if all(membership.values()):
            masks = [members(term, membership) for term in terms]
            seen = sorted(tuple(mask >> h & 1 for mask in masks) for h in range(count))
            distinct.setdefault(tuple(seen), membership)
    ways = list(distinct.values())
    return [ways[i : i + _SLICES_PER_TASK] for i in range(0, len(ways), _SLICES_PER_TASK)]


@dataclass(frozen=True)
class Searched:
    """How a task ended. With no example and nothing given up, its slices are exhausted."""

    example: Example | None = None
    gave_up: bool = False
    cost: tuple[int, ...] = ()
    """What was minimised, in order. Unless `gave_up`, no case in these slices costs less."""


def search_slices(inquiry: Inquiry, task: Slices) -> Searched:
    """The first example, or with `shrink` the least."""
    best = Searched()
    for membership in task.memberships:
        best = least([best, _search(inquiry, task, membership, best.cost)])
        if best.example and not task.shrink:
            break
    return best


def least(results: list[Searched]) -> Searched:
    """The cheapest example, the earliest among equals."""
    found = (result for result in results if result.example)
    best = min(found, key=lambda result: result.cost, default=Searched())
    return Searched(best.example, any(result.gave_up for result in results), best.cost)


def _search(
    inquiry: Inquiry, task: Slices, membership: Membership, to_beat: tuple[int, ...]
) -> Searched:
    parts = (f"{variable} {' '.join(names(mask))}" for variable, mask in membership.items())
    problem, goal, patience = (
        Problem(", ".join(parts) or "integers"),
        inquiry.goal,
        inquiry.patience,
    )
    classes = FewClasses(problem, inquiry.conjecture, task.count, membership)
    translation = Translation(problem, classes, inquiry.conjecture.integers)
    problem.require(translation.truth(goal)[0], *classes.theorems().values())
    integers = translation.integers
    with exporting(inquiry.smt2, f"size {task.count}"):
        if isinstance(problem.solve(seconds=allowed(patience / 4)), Unsat):
            return Searched()
        regions = classes.realise()
        costs = [problem.sum(integers.values()), *regions.bulk(), *integers.values()]
        if to_beat:
            problem.require(_precedes(problem, costs, to_beat))
        model = problem.solve(seconds=allowed(patience if to_beat or not is_linear(goal) else None))
    if not isinstance(model, Sat):
        return Searched(gave_up=isinstance(model, Unknown))

    shown_least = True
    if task.shrink:
        model, shown_least = _shrink(regions, model, costs, patience / 2)
    data = class_data(regions.read(model)) if membership else {}
    chosen = {str(v): from_file({**data, "members": names(mask)}) for v, mask in membership.items()}
    example = Evaluation(
        GivenClasses(chosen, inquiry.conjecture), translation.values(model)
    ).example(goal)
    if example is None:
        raise InternalError(f"the model {translation.values(model)}, {chosen} does not replay")
    return Searched(example, not shown_least, tuple(map(model.integer, costs)))


def _precedes(problem: Problem, terms: list[Symbolic], values: tuple[int, ...]) -> Symbolic:
    """Whether the terms come before the values in lexicographic order."""
    fact = problem.lift(False)
    for term, value in reversed(list(zip(terms, values, strict=True))):
        fact = problem.choose(term == value, fact, term < value)
    return fact


def _shrink(
    regions: SymbolicClass, model: Sat, costs: list[Symbolic], seconds: float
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
