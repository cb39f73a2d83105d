"""The measures of all finite classes of one size, for Z3, through the closed form.

A line is (|∩V|, |V|) for a minimal subfamily V, or (0, 0). NC_n and the slope are each the score
of the line that scores best. The facts come in two instalments. The first only says that no best
line beats another at its own score; it mentions no region, and already proves most true
conjectures. The second ties the lines to the regions. Facts are only added, so no model after the
first means no model at all.
"""

from collections.abc import Callable
from dataclasses import dataclass

from limitcheck.checkers.conjectures.language import ClassTerm, Membership, members
from limitcheck.checkers.conjectures.symbolic import Value
from limitcheck.checkers.smt.gateway import Problem, Symbolic
from limitcheck.checkers.smt.symbolic_classes import SymbolicClass

_NEED_AN_INFINITE_CORE = (
    "uniform-noise-independent",
    "uniform-noise-independent-positives",
    "non-uniform-noise-independent-positives",
)
"""The properties that a finite class has only with an infinite core. It has all the others."""


@dataclass(frozen=True)
class _Best:
    """The best line among the subfamilies of `hypotheses`, and its score."""

    hypotheses: int
    score: Callable[[Symbolic, int], Symbolic]
    """What a line with this intercept and this slope is worth."""
    intercept: Symbolic
    slope: Symbolic
    value: Symbolic


class BestLines:
    """Class variables with given members among `count` hypotheses, whose regions are unknown."""

    def __init__(self, problem: Problem, count: int, membership: Membership) -> None:
        self.problem, self.count, self.membership = problem, count, membership
        self._lines: list[_Best] = []
        self._cores: dict[int, Value] = {}

    def has(self, name: str, of: ClassTerm) -> Symbolic:
        return self.measure("core", of, 0).plus if name in _NEED_AN_INFINITE_CORE else True

    def within(self, small: ClassTerm, large: ClassTerm) -> bool:
        return not members(small, self.membership) & ~members(large, self.membership)

    def measure(self, name: str, of: ClassTerm, noise: Symbolic) -> Value:
        problem, hypotheses = self.problem, members(of, self.membership)
        if name == "size":
            return Value(hypotheses.bit_count())
        if hypotheses.bit_count() < 2:  # no subfamily has a finite intersection
            return Value(0, name == "core")
        if name == "core":
            size, infinite = f"shared_{hypotheses}", f"shares_infinitely_many_{hypotheses}"
            return self._cores.setdefault(
                hypotheses, Value(problem.natural(size), problem.boolean(infinite))
            )
        if name == "slope":
            return Value(self._best(hypotheses, lambda intercept, slope: slope))
        return Value(self._best(hypotheses, lambda intercept, slope: intercept + slope * noise))

    def _best(self, hypotheses: int, score: Callable[[Symbolic, int], Symbolic]) -> Symbolic:
        problem, number = self.problem, len(self._lines)
        unknowns = (problem.natural(f"{part}_{number}") for part in ("intercept", "slope", "value"))
        best = _Best(hypotheses, score, *unknowns)
        problem.require(best.slope != 1, best.slope <= hypotheses.bit_count())
        problem.require(problem.implies(best.slope == 0, best.intercept == 0))
        problem.require(best.value == self._score(best, best))
        for other in self._lines:
            for judge, rival in ((best, other), (other, best)):
                if not rival.hypotheses & ~judge.hypotheses:
                    problem.require(judge.value >= self._score(judge, rival))
        self._lines.append(best)
        return best.value

    def _score(self, judge: _Best, line: _Best) -> Symbolic:
        """What one line is worth by another's score. The cases on the slope keep this linear."""
        value = self.problem.lift(0)
        for slope in range(2, line.hypotheses.bit_count() + 1):
            value = self.problem.choose(
                line.slope == slope, judge.score(line.intercept, slope), value
            )
        return value

    def realise(self) -> SymbolicClass:
        """Add the second instalment, once every measure has been asked for."""
        problem, regions = self.problem, SymbolicClass(self.problem, self.count)
        for hypotheses, core in self._cores.items():
            problem.require(core.plus == regions.infinite_core(hypotheses))
            problem.require(core.finite == regions.core_size(hypotheses))
        for best in self._lines:
            choices = [best.slope == 0]
            for family in regions.regions:
                if family.bit_count() >= 2 and not family & ~best.hypotheses:
                    minimal, slope = regions.minimal(family), family.bit_count()
                    shared = regions.core_size(family)
                    problem.require(
                        problem.implies(minimal, best.value >= best.score(shared, slope))
                    )
                    choices.append(
                        problem.all([minimal, best.slope == slope, best.intercept == shared])
                    )
            problem.require(problem.any(choices))
        return regions
