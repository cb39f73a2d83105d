"""The question to Z3: is there a line with this slope, and with at least so many shared points?

Every fact below is true of points taken from any such line, whatever the spacing. So "unsat" rules
the line out. A model is only a candidate: finite blocks stand for sets that must be infinite.
"""

import re
from collections.abc import Sequence
from functools import partial
from itertools import chain, pairwise, product
from typing import NamedTuple, TypeAlias

from limitcheck.checkers.kinds.families.class_formulas import ClassFormulas, Membership
from limitcheck.checkers.kinds.families.rays import Ray
from limitcheck.checkers.kinds.families.remainder_bits import RemainderBits, Unknown
from limitcheck.checkers.smt.gateway import Problem, Sat, Symbolic
from limitcheck.spec.kinds.families.family_witnesses import Blocks
from limitcheck.spec.logic.solving import Vector

Spot: TypeAlias = Sequence[Unknown]
"""A point, or some parameters."""

_ZERO = Unknown.plain(0)


class Shape(NamedTuple):
    """The points that a query asks for."""

    slope: int
    shared: int
    """So many distinct shared points outside the core of the class."""
    too_small: tuple[Membership, ...]
    """For each set that cannot hold all the shared points, that a point lies outside it."""
    block: int
    gap: int
    """The norms within a block rise by at least this, starting from those of the shared points."""
    moduli: tuple[int, ...]
    """Those whose remainders are held in Booleans. The rest are left to Z3's arithmetic."""


class LineQuery:
    """Shared points, and for each subfamily a block of points that it alone lacks.

    Subfamily i holds the shared points and the other blocks, and one of its members misses the
    first point of block i. That the subfamilies share finitely many points is left to `bounded`.

    Each subfamily of a line alone lacks infinitely many points. Among them is a sequence that is
    regular for the class's formulas (see `eventually`), has constant remainders, and whose points
    are all missed in one family. A block is a part of that sequence, as far out as one likes. The
    other subfamilies hold all of the sequence, and so they hold the block and hold it eventually.
    """

    def __init__(self, formulas: ClassFormulas, shape: Shape) -> None:
        self.formulas, self.shape = formulas, shape
        self.points: dict[str, Spot] = {}
        self._offsets: dict[str, tuple[Spot, Symbolic]] = {}
        self.rays: list[Ray] = []
        self.problem = problem = Problem(f"a line of slope {shape.slope}", beside=formulas.terms)
        self.bits = RemainderBits(problem, shape.moduli)
        ordered = [self._point(f"x{i}", formulas.off_core) for i in range(shape.shared)]
        problem.require(*(problem.precedes(_values(x), _values(y)) for x, y in pairwise(ordered)))
        others = [self._point(f"e{i}", part) for i, part in enumerate(shape.too_small)]
        self.core = ordered + others
        self._steps: list[list[Symbolic]] = []
        self.blocks = [self._block(f"b{i}") if shape.slope > 1 else [] for i in range(shape.slope)]
        floor = problem.natural("floor")
        problem.require(*(self._norm(point) <= floor for point in self.core))
        for block in self.blocks:
            norms = [floor, *map(self._norm, block)]
            problem.require(*(low + shape.gap <= high for low, high in pairwise(norms)))
        keys = []
        for index, block in enumerate(self.blocks):
            family = problem.integer(f"f{index}")
            parameters, cases = self._member(f"p{index}", block[:1], [index])
            self._add_offsets(f"p{index}", parameters, cases)
            problem.require(problem.any(problem.all([family == i, x]) for i, x in enumerate(cases)))
            first, asked = (block[0], formulas.remainders) if block else ((), [])
            left = (first[axis].leaves(q, r) for axis, q in asked for r in range(1, q))
            keys.append([family, *left, *_values(first)])
        # Subfamilies can be numbered in any order, and fixing one saves Z3 from trying them all.
        problem.require(
            *(problem.negation(problem.precedes(high, low)) for low, high in pairwise(keys))
        )
        self.far = problem.integer("far")
        problem.require(*(self.far > 4 * self._norm(x) + shape.gap for x in self.points.values()))

    def block(self, ray: Ray) -> None:
        """Require what `bounded` says of one far point of the ray. That needs no quantifier."""
        anchor = self.points.get(ray.anchor, [_ZERO] * len(ray.shift))
        if ray.is_axial and ray.anchor in self._offsets:
            anchor = self._offsets[ray.anchor][0]
        point = [
            (anchor[axis] if ray.follows(axis) else _ZERO).moved(shift, step, self.far)
            for axis, (shift, step) in enumerate(zip(ray.shift, ray.direction, strict=True))
        ]
        parameters, cases = self._member(name := f"r{len(self.rays)}", [point])
        self._add_offsets(name, parameters, cases)
        self.problem.require(self.problem.any([self._in(self.formulas.off_space, point), *cases]))
        self.rays.append(ray)

    def alike(self, ray: Ray) -> list[Ray]:
        """The ray, and the same ray from the other shared points, blocks or their members.

        A model that ran off along one of these would otherwise come back with two points swapped.
        """
        if not (named := re.fullmatch(r"([xbp])\d+(.*)", ray.anchor)):
            return [ray]
        count = self.shape.shared if named[1] == "x" else self.shape.slope
        return [ray._replace(anchor=f"{named[1]}{index}{named[2]}") for index in range(count)]

    def anchors(self, model: Sat) -> dict[str, Vector]:
        """Where the model puts each point."""
        return {name: _read(model, x) for name, x in self.points.items()}

    def offsets(self, model: Sat) -> dict[str, Vector]:
        """Further anchors for rays along an axis: multiples of the parameters of members."""
        return {
            name: _read(model, spot)
            for name, (spot, is_used) in self._offsets.items()
            if model.truth(is_used)
        }

    def _add_offsets(self, name: str, parameters: Spot, cases: Sequence[Symbolic]) -> None:
        """A parameter can place a ray, as in the column a == 2*p.

        It may grow with `far`, and so could undo the way out along any ray but an axial one.
        """
        formulas = self.formulas
        for (index, p), k in product(enumerate(parameters), formulas.factors):
            pairs = zip(cases, formulas.families, strict=True)
            is_used = self.problem.any(case for case, family in pairs if index < family.parameters)
            spot = [p.times(k, self.problem)] * len(formulas.signed)
            self._offsets[f"{name}_{index}_{k}"] = spot, is_used

    def bounded(self) -> Symbolic:
        """Each point that is far enough out is missed by a member of some subfamily.

        Ask it together with the links of `bits`.
        """
        problem = self.problem
        far = [Unknown.plain(problem.integer(f"y{i}")) for i in range(len(self.formulas.signed))]
        inside = self._in(self.formulas.space, far, bound=True)
        beyond = problem.all([inside, self._norm(far) > problem.integer("bound")])
        parameters, cases = self._member("q", [far], bound=True)
        missed = problem.exists(_values(parameters), problem.any(cases))
        return problem.forall(_values(far), problem.implies(beyond, missed))

    def candidate(self, model: Sat) -> Blocks:
        def read(points: Sequence[Spot]) -> tuple[tuple[int, ...], ...]:
            return tuple(dict.fromkeys(_read(model, x) for x in points))

        return Blocks(read(self.core), tuple(map(read, self.blocks)))

    def _member(
        self, name: str, missed: Sequence[Spot], among: Sequence[int] = (), bound: bool = False
    ) -> tuple[Spot, list[Symbolic]]:
        """Parameters, and for each family that they give a member of a subfamily (`among` these).

        At most one point is `missed`, so the member may take every other optional point.
        """
        problem, families = self.problem, self.formulas.families
        most = max(family.parameters for family in families)
        inside, names = partial(self._in, bound=bound), (f"{name}_{i}" for i in range(most))
        parameters = [
            Unknown.plain(problem.integer(x)) if bound else self.bits.unknown(x) for x in names
        ]
        cases = []
        for family in families:
            values = parameters[: family.parameters]
            core, *blocks = (
                [inside(family.may_hold, values, point) for point in points]
                for points in (self.core, *self.blocks)
            )
            for held, block, step in zip(blocks, self.blocks, self._steps, strict=False):
                held.append(inside(family.eventually, values, block[0], step=step))
            whole = list(map(problem.all, blocks))
            others = (problem.all(whole[:i] + whole[i + 1 :]) for i in among or range(len(whole)))
            facts = [inside(family.allowed, values), *core, problem.any(others)]
            facts += (inside(family.may_miss, values, x) for x in missed)
            cases.append(problem.all(facts))
        return parameters, cases

    def _block(self, name: str) -> list[Spot]:
        """Points with equal remainders. The step from the first to the second is kept."""
        problem, formulas = self.problem, self.formulas
        first = self._point(f"{name}_0")
        block = [first]
        for index in range(1, self.shape.block):
            step = [problem.integer(f"{name}_{index}_{axis}") for axis in range(len(first))]
            point = [x.moved(0, formulas.stride, k) for x, k in zip(first, step, strict=True)]
            self.points[f"{name}_{index}"] = point
            problem.require(self._in(formulas.space, point))
            block.append(point)
            if index == 1:
                self._steps.append(step)
                problem.require(self._in(formulas.stays_in_space, first, step=step))
        return block

    def _point(self, name: str, outside: Membership | None = None) -> Spot:
        problem, axes = self.problem, range(len(self.formulas.signed))
        self.points[name] = point = [self.bits.unknown(f"{name}_{axis}") for axis in axes]
        problem.require(self._in(self.formulas.space, point))
        if outside is not None:
            problem.require(self._in(outside, point))
        return point

    def _norm(self, point: Spot) -> Symbolic:
        pairs = zip(_values(point), self.formulas.signed, strict=True)
        return self.problem.sum(self.problem.choose(x < 0, -x, x) if s else x for x, s in pairs)

    def _in(
        self, points: Membership, *spots: Spot, step: Sequence[Symbolic] = (), bound: bool = False
    ) -> Symbolic:
        """A `bound` variable has no Booleans, and so needs no ties."""
        return points.at(self.problem, () if bound else self.shape.moduli, [*chain(*spots)], step)


def _values(spot: Spot) -> list[Symbolic]:
    return [x.value for x in spot]


def _read(model: Sat, spot: Spot) -> Vector:
    return tuple(model.integer(x.value) for x in spot)
