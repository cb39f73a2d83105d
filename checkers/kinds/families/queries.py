"""The question to Z3: is there a line with this slope, and with at least so many shared points?

Every fact below is true of points taken from any such line, whatever the spacing. So "unsat" rules
the line out. A model is only a candidate: finite blocks stand for sets that must be infinite.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import TypeAlias
from weakref import WeakKeyDictionary

import islpy as isl

from limitcheck.checkers.kinds.families.rays import Ray
from limitcheck.checkers.smt.formulas import encode
from limitcheck.checkers.smt.gateway import Problem, Sat, Symbolic
from limitcheck.spec.kinds.families.classes import FamilyClass
from limitcheck.spec.kinds.families.parametric import Family
from limitcheck.spec.kinds.families.witnesses import Blocks
from limitcheck.spec.sets import presburger
from limitcheck.spec.sets.conditions import formula_of
from limitcheck.spec.sets.presburger import Vector

Unknowns: TypeAlias = Sequence[Symbolic]


class Condition:
    """Membership of a set, as a formula."""

    def __init__(self, points: isl.Set) -> None:
        self.variables = [f"v{axis}" for axis in range(points.dim(isl.dim_type.set))]
        self.formula = formula_of(points, self.variables)
        self._encoded = WeakKeyDictionary[Problem, tuple[Unknowns, Symbolic]]()

    def at(self, problem: Problem, *vectors: Unknowns) -> Symbolic:
        """It is encoded once for each problem, since building terms is slower than copying them."""
        if problem not in self._encoded:
            blanks = {name: problem.integer(f"{name}!blank") for name in self.variables}
            self._encoded[problem] = list(blanks.values()), encode(problem, self.formula, blanks)
        variables, encoded = self._encoded[problem]
        return problem.substitute(encoded, zip(variables, chain(*vectors), strict=True))


class _FamilyFormulas:
    def __init__(self, family: Family) -> None:
        context = family.allowed.flat_product(family.space)
        self.parameters = len(family.parameters)
        self.allowed = Condition(family.allowed)
        self.possible, self.certain = (
            Condition(relation.wrap().flatten().gist(context).coalesce())
            for relation in (family.possible, family.certain)
        )


class ClassFormulas:
    """A class in the terms that the queries use."""

    def __init__(self, hypotheses: FamilyClass, stride: int) -> None:
        self.stride = stride
        space = hypotheses.universe.points
        self.space, self.core = Condition(space), Condition(hypotheses.core().points)
        self.families = [_FamilyFormulas(family) for family in hypotheses.families]
        self.signed = [
            not space.upper_bound_val(isl.dim_type.set, axis, presburger.value(-1)).is_empty()
            for axis in range(hypotheses.universe.dimensions)
        ]


@dataclass(frozen=True)
class Shape:
    """The points that a query asks for."""

    slope: int
    shared: int
    """So many distinct shared points outside the core of the class."""
    too_small: tuple[Condition, ...]
    """Sets that cannot hold all the shared points."""
    block: int
    gap: int
    """The norms within a block rise by at least this, starting from those of the shared points."""


class LineQuery:
    """Shared points, and for each subfamily a block of points that it alone lacks.

    Subfamily i holds the shared points and the other blocks, and one of its members misses the
    first point of block i. That the subfamilies share finitely many points is left to `bounded`.
    """

    def __init__(self, formulas: ClassFormulas, shape: Shape) -> None:
        self.formulas, self.shape = formulas, shape
        self.points: dict[str, Unknowns] = {}
        self.rays: list[Ray] = []
        self.problem = problem = Problem(f"a line of slope {shape.slope}")
        ordered = [self._point(f"x{i}", outside=formulas.core) for i in range(shape.shared)]
        problem.require(*(self._before(*pair) for pair in pairwise(ordered)))
        others = [self._point(f"e{i}", outside=part) for i, part in enumerate(shape.too_small)]
        self.core = ordered + others
        length = shape.block if shape.slope > 1 else 0
        self.blocks = [self._block(f"b{i}", length) for i in range(shape.slope)]
        floor = problem.natural("floor")
        problem.require(*(self._norm(point) <= floor for point in self.core))
        for block in self.blocks:
            norms = [floor, *map(self._norm, block)]
            problem.require(*(low + shape.gap <= high for low, high in pairwise(norms)))
        # The subfamilies can be renumbered, and their blocks can start as far out as one likes.
        starts = [self._norm(block[0]) for block in self.blocks if block]
        problem.require(*(low < high for low, high in pairwise(starts)))
        for index, block in enumerate(self.blocks):
            problem.require(self._member(f"p{index}", block[:1], [index])[1])
        self.far = problem.integer("far")
        problem.require(*(self.far > 4 * self._norm(x) + shape.gap for x in self.points.values()))

    def block(self, ray: Ray) -> None:
        """Require what `bounded` says of one far point of the ray. That needs no quantifier."""
        problem = self.problem
        start = self.points.get(ray.anchor, [0] * len(ray.shift))
        steps = zip(start, ray.shift, ray.direction, strict=True)
        point = [x + shift + step * self.far for x, shift, step in steps]
        _, missed = self._member(f"r{len(self.rays)}", [point])
        problem.require(problem.implies(self.formulas.space.at(problem, point), missed))
        self.rays.append(ray)

    def anchors(self, model: Sat) -> dict[str, Vector]:
        """Where the model puts each point."""
        return {name: tuple(map(model.integer, point)) for name, point in self.points.items()}

    def bounded(self) -> Symbolic:
        """Each point that is far enough out is missed by a member of some subfamily."""
        problem = self.problem
        far = [problem.integer(f"y{axis}") for axis in range(len(self.formulas.signed))]
        bound = problem.integer("bound")
        beyond = problem.all([self.formulas.space.at(problem, far), self._norm(far) > bound])
        return problem.forall(
            far, problem.implies(beyond, problem.exists(*self._member("q", [far])))
        )

    def candidate(self, model: Sat) -> Blocks:
        def read(points: Sequence[Unknowns]) -> tuple[tuple[int, ...], ...]:
            return tuple(dict.fromkeys(tuple(map(model.integer, point)) for point in points))

        return Blocks(read(self.core), tuple(map(read, self.blocks)))

    def _member(
        self, name: str, missed: Sequence[Unknowns], among: Sequence[int] = ()
    ) -> tuple[Unknowns, Symbolic]:
        """Parameters, and that they give a member of some subfamily, or one `among` these.

        At most one point is `missed`, so the member may take every other optional point.
        """
        problem, families = self.problem, self.formulas.families
        most = max(family.parameters for family in families)
        parameters = [problem.integer(f"{name}_{i}") for i in range(most)]
        cases = []
        for family in families:
            values = parameters[: family.parameters]
            core, *blocks = (
                problem.all(family.possible.at(problem, values, point) for point in points)
                for points in (self.core, *self.blocks)
            )
            others = (
                problem.all(blocks[:i] + blocks[i + 1 :]) for i in among or range(len(blocks))
            )
            facts = [family.allowed.at(problem, values), core, problem.any(others)]
            facts += (problem.negation(family.certain.at(problem, values, x)) for x in missed)
            cases.append(problem.all(facts))
        return parameters, problem.any(cases)

    def _block(self, name: str, length: int) -> list[Unknowns]:
        """Points with equal remainders, of which any infinite set has infinitely many."""
        problem, stride = self.problem, self.formulas.stride
        block = [self._point(f"{name}_0")] if length else []
        for index in range(1, length):
            steps = (problem.integer(f"{name}_{index}_{axis}") for axis in range(len(block[0])))
            point = [x + stride * step for x, step in zip(block[0], steps, strict=True)]
            problem.require(self.formulas.space.at(problem, point))
            self.points[f"{name}_{index}"] = point
            block.append(point)
        return block

    def _point(self, name: str, outside: Condition | None = None) -> Unknowns:
        problem = self.problem
        point = [problem.integer(f"{name}_{axis}") for axis in range(len(self.formulas.signed))]
        problem.require(self.formulas.space.at(problem, point))
        self.points[name] = point
        if outside is not None:
            problem.require(problem.negation(outside.at(problem, point)))
        return point

    def _norm(self, point: Unknowns) -> Symbolic:
        pairs = zip(point, self.formulas.signed, strict=True)
        return self.problem.sum(self.problem.choose(x < 0, -x, x) if s else x for x, s in pairs)

    def _before(self, first: Unknowns, second: Unknowns) -> Symbolic:
        fact = self.problem.lift(False)
        for ours, theirs in zip(reversed(first), reversed(second), strict=True):
            fact = self.problem.any([ours < theirs, self.problem.all([ours == theirs, fact])])
        return fact
