"""The question to Z3: is there a line with this slope, and with at least so many shared points?

Every fact below is true of points taken from any such line, whatever the spacing. So "unsat" rules
the line out. A model is only a candidate: finite blocks stand for sets that must be infinite.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, pairwise, product
from typing import NamedTuple, TypeAlias
from weakref import WeakKeyDictionary

import islpy as isl

from limitcheck.checkers.kinds.families.rays import Ray
from limitcheck.checkers.kinds.families.set_rewriting import (
    by_remainders,
    eventually,
    remainders,
)
from limitcheck.checkers.smt.gateway import Problem, Sat, Symbolic
from limitcheck.checkers.smt.z3_formulas import encode
from limitcheck.spec.kinds.families.family_classes import FamilyClass
from limitcheck.spec.kinds.families.family_witnesses import Blocks
from limitcheck.spec.kinds.families.parametric import Family
from limitcheck.spec.logic import solving
from limitcheck.spec.logic.conditions import formula_of
from limitcheck.spec.logic.solving import Vector
from limitcheck.spec.logic.terms import Term

Unknowns: TypeAlias = Sequence[Symbolic]


class Spot(NamedTuple):
    """A point or some parameters, as terms."""

    values: Unknowns
    congruent: Unknowns
    """Simpler terms that equal them modulo the stride."""

    @classmethod
    def of(cls, values: Unknowns) -> "Spot":
        return cls(values, values)


class Membership:
    """That a point lies in a set, as a formula.

    With `moving`, so many last coordinates run through a sequence: see `eventually`.
    """

    def __init__(self, points: isl.Set, stride: int, moving: int = 0) -> None:
        names = [f"v{axis}" for axis in range(points.dim(isl.dim_type.set))]
        congruent = {name: f"r{name}" for name in names}
        steps: dict[Term, str] = {name: f"d{name}" for name in names[len(names) - moving :]}
        formula = formula_of(points, names)
        formula = eventually(formula, steps) if moving else formula
        self.variables = [*names, *congruent.values(), *steps.values()]
        self.formula = by_remainders(formula, stride, congruent)
        self._encoded = WeakKeyDictionary[Problem, tuple[Unknowns, Symbolic]]()

    def at(self, problem: Problem, *spots: Spot, step: Unknowns = ()) -> Symbolic:
        """It is encoded once for each problem, since building terms is slower than copying them."""
        if problem not in self._encoded:
            blanks = {name: problem.integer(f"{name}!blank") for name in self.variables}
            self._encoded[problem] = list(blanks.values()), encode(problem, self.formula, blanks)
        variables, encoded = self._encoded[problem]
        given = chain(*(spot.values for spot in spots), *(spot.congruent for spot in spots), step)
        return problem.substitute(encoded, zip(variables, given, strict=True))


class _FamilyFormulas:
    def __init__(self, family: Family, stride: int) -> None:
        context = family.allowed.flat_product(family.space)
        self.parameters = len(family.parameters)
        self.allowed = Membership(family.allowed, stride)
        possible, certain = (
            relation.wrap().flatten().gist(context).coalesce()
            for relation in (family.possible, family.certain)
        )
        self.possible, self.certain = Membership(possible, stride), Membership(certain, stride)
        self.eventually = Membership(possible, stride, family.space.dim(isl.dim_type.set))


class ClassFormulas:
    """A class in the terms that the queries use."""

    def __init__(self, hypotheses: FamilyClass, stride: int, factors: Sequence[int] = ()) -> None:
        self.stride, self.factors = stride, factors
        space, size = hypotheses.universe.points, hypotheses.universe.dimensions
        self.space, self.core = (Membership(x, stride) for x in (space, hypotheses.core().points))
        self.stays_in_space = Membership(space, stride, size)
        self.families = [_FamilyFormulas(family, stride) for family in hypotheses.families]
        uses = Counter(
            (axis, modulus)
            for family in self.families
            for name, modulus in remainders(family.certain.formula)
            for axis in range(size)
            if name == f"rv{family.parameters + axis}"
        )
        self.moduli = [pair for pair, _ in uses.most_common()]
        """Each axis and modulus whose remainder the supports ask for, the commonest first."""
        self.signed = [
            not space.upper_bound_val(isl.dim_type.set, axis, solving.value(-1)).is_empty()
            for axis in range(size)
        ]


@dataclass(frozen=True)
class Shape:
    """The points that a query asks for."""

    slope: int
    shared: int
    """So many distinct shared points outside the core of the class."""
    too_small: tuple[Membership, ...]
    """Sets that cannot hold all the shared points."""
    block: int
    gap: int
    """The norms within a block rise by at least this, starting from those of the shared points."""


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
        self.problem = problem = Problem(f"a line of slope {shape.slope}")
        ordered = [self._point(f"x{i}", outside=formulas.core) for i in range(shape.shared)]
        problem.require(*(self._before(x.values, y.values) for x, y in pairwise(ordered)))
        others = [self._point(f"e{i}", outside=part) for i, part in enumerate(shape.too_small)]
        self.core = ordered + others
        self._steps: list[Unknowns] = []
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
            first = block[0].values if block else ()
            keys.append([family, *(first[i] % q for i, q in formulas.moduli if first), *first])
        # Subfamilies can be numbered in any order, and fixing one saves Z3 from trying them all.
        problem.require(
            *(problem.negation(self._before(high, low)) for low, high in pairwise(keys))
        )
        self.far = problem.integer("far")
        problem.require(*(self.far > 4 * self._norm(x) + shape.gap for x in self.points.values()))

    def block(self, ray: Ray) -> None:
        """Require what `bounded` says of one far point of the ray. That needs no quantifier."""
        problem, stride = self.problem, self.formulas.stride
        anchor = self.points.get(ray.anchor, Spot.of([0] * len(ray.shift)))
        if ray.is_axial and ray.anchor in self._offsets:
            anchor = self._offsets[ray.anchor][0]
        values, congruent = [], []
        for axis, (shift, step) in enumerate(zip(ray.shift, ray.direction, strict=True)):
            x, like = anchor.values[axis], anchor.congruent[axis]
            if not ray.follows(axis):
                x = like = 0
            values.append(x + shift + step * self.far)
            near = like + shift if shift else like
            congruent.append(values[-1] if step % stride else near)
        point = Spot(values, congruent)
        parameters, cases = self._member(name := f"r{len(self.rays)}", [point])
        self._add_offsets(name, parameters, cases)
        problem.require(problem.implies(self.formulas.space.at(problem, point), problem.any(cases)))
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
        return {name: tuple(map(model.integer, x.values)) for name, x in self.points.items()}

    def offsets(self, model: Sat) -> dict[str, Vector]:
        """Further anchors for rays along an axis: multiples of the parameters of members."""
        return {
            name: tuple(map(model.integer, spot.values))
            for name, (spot, is_used) in self._offsets.items()
            if model.truth(is_used)
        }

    def _add_offsets(self, name: str, parameters: Unknowns, cases: Sequence[Symbolic]) -> None:
        """A parameter can place a ray, as in the column a == 2*p.

        It may grow with `far`, and so could undo the way out along any ray but an axial one.
        """
        formulas = self.formulas
        for (index, p), k in product(enumerate(parameters), formulas.factors):
            pairs = zip(cases, formulas.families, strict=True)
            is_used = self.problem.any(case for case, family in pairs if index < family.parameters)
            self._offsets[f"{name}_{index}_{k}"] = Spot.of([k * p] * len(formulas.signed)), is_used

    def bounded(self) -> Symbolic:
        """Each point that is far enough out is missed by a member of some subfamily."""
        problem = self.problem
        far = Spot.of([problem.integer(f"y{axis}") for axis in range(len(self.formulas.signed))])
        bound = problem.integer("bound")
        beyond = problem.all([self.formulas.space.at(problem, far), self._norm(far) > bound])
        parameters, cases = self._member("q", [far])
        missed = problem.exists(parameters, problem.any(cases))
        return problem.forall(far.values, problem.implies(beyond, missed))

    def candidate(self, model: Sat) -> Blocks:
        def read(points: Sequence[Spot]) -> tuple[tuple[int, ...], ...]:
            return tuple(dict.fromkeys(tuple(map(model.integer, x.values)) for x in points))

        return Blocks(read(self.core), tuple(map(read, self.blocks)))

    def _member(
        self, name: str, missed: Sequence[Spot], among: Sequence[int] = ()
    ) -> tuple[Unknowns, list[Symbolic]]:
        """Parameters, and for each family that they give a member of a subfamily (`among` these).

        At most one point is `missed`, so the member may take every other optional point.
        """
        problem, families = self.problem, self.formulas.families
        most = max(family.parameters for family in families)
        parameters = [problem.integer(f"{name}_{i}") for i in range(most)]
        cases = []
        for family in families:
            values = Spot.of(parameters[: family.parameters])
            core, *blocks = (
                [family.possible.at(problem, values, point) for point in points]
                for points in (self.core, *self.blocks)
            )
            for held, block, step in zip(blocks, self.blocks, self._steps, strict=False):
                held.append(family.eventually.at(problem, values, block[0], step=step))
            whole = list(map(problem.all, blocks))
            others = (problem.all(whole[:i] + whole[i + 1 :]) for i in among or range(len(whole)))
            facts = [family.allowed.at(problem, values), *core, problem.any(others)]
            facts += (problem.negation(family.certain.at(problem, values, x)) for x in missed)
            cases.append(problem.all(facts))
        return parameters, cases

    def _block(self, name: str) -> list[Spot]:
        """Points with equal remainders. The step from the first to the second is kept."""
        problem, formulas = self.problem, self.formulas
        first = self._point(f"{name}_0")
        block = [first]
        for index in range(1, self.shape.block):
            step = [problem.integer(f"{name}_{index}_{axis}") for axis in range(len(first.values))]
            moved = [x + formulas.stride * k for x, k in zip(first.values, step, strict=True)]
            self.points[f"{name}_{index}"] = point = Spot(moved, first.values)
            problem.require(formulas.space.at(problem, point))
            block.append(point)
            if index == 1:
                self._steps.append(step)
                problem.require(formulas.stays_in_space.at(problem, first, step=step))
        return block

    def _point(self, name: str, outside: Membership | None = None) -> Spot:
        problem, axes = self.problem, range(len(self.formulas.signed))
        self.points[name] = point = Spot.of([problem.integer(f"{name}_{axis}") for axis in axes])
        problem.require(self.formulas.space.at(problem, point))
        if outside is not None:
            problem.require(problem.negation(outside.at(problem, point)))
        return point

    def _norm(self, point: Spot) -> Symbolic:
        pairs = zip(point.values, self.formulas.signed, strict=True)
        return self.problem.sum(self.problem.choose(x < 0, -x, x) if s else x for x, s in pairs)

    def _before(self, first: Unknowns, second: Unknowns) -> Symbolic:
        fact = self.problem.lift(False)
        for ours, theirs in zip(reversed(first), reversed(second), strict=True):
            fact = self.problem.any([ours < theirs, self.problem.all([ours == theirs, fact])])
        return fact
