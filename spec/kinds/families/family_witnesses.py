"""Certificates for lower bounds on NC_n of a class of families. Set arithmetic checks them.

A line bounds every level. A scheme stands for witnesses of every size, so it shows NC_n = ∞ at its
level and above: more noise only adds members to a version space, which shrinks the closure.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce
from itertools import accumulate, chain
from typing import Literal, NamedTuple, TypeAlias

from limitcheck.spec.generation.classes import HypothesisClass
from limitcheck.spec.generation.closure import closure
from limitcheck.spec.kinds.families.family_classes import FamilyClass
from limitcheck.spec.kinds.families.parametric import Family
from limitcheck.spec.kinds.intervals import stand_in
from limitcheck.spec.kinds.witnesses import InvalidWitness, LineWitness, from_level
from limitcheck.spec.logic import solving
from limitcheck.spec.logic.isl_loading import isl
from limitcheck.spec.logic.solving import Vector, simplified, singleton, vectors
from limitcheck.spec.sets.languages import Language, Point, show_points
from limitcheck.spec.sets.presburger import as_point
from limitcheck.spec.sizes import INF, Size


@dataclass(frozen=True)
class Blocks(LineWitness):
    """A line. Its i-th subfamily is the members that hold `core` and every block but the i-th."""

    core: tuple[tuple[int, ...], ...]
    blocks: tuple[tuple[tuple[int, ...], ...], ...]
    kind: Literal["blocks"] = "blocks"

    def held(self) -> Iterator[list[Point]]:
        """For each subfamily, the points that its members hold."""
        for left_out in range(len(self.blocks)):
            held = chain(self.core, *self.blocks[:left_out], *self.blocks[left_out + 1 :])
            yield list(map(as_point, held))

    def cores(self, hypotheses: HypothesisClass) -> list[Language]:
        family_class(hypotheses, *self.core, *chain(*self.blocks))
        found = []
        for left_out, held in enumerate(self.held()):
            common = closure(hypotheses, held, 0)
            if common is None:
                raise InvalidWitness(f"no member holds all the points outside block {left_out + 1}")
            found.append(common)
        return found

    def __str__(self) -> str:
        samples = [show_points(held) for held in self.held()]
        if len(samples) == 1:
            holding = f" that hold {samples[0]}" if self.core else ""
            return f"The members{holding} share only finitely many points."
        return (
            f"The members that hold {', and those that hold '.join(samples)}, are "
            f"{len(samples)} subfamilies. Together they share finitely many points, and "
            "infinitely many once any one subfamily is left out."
        )


@dataclass(frozen=True)
class Progression:
    """For every m, some m points a, a + v, a + 2v, … have a finite closure at noise `level`.

    With a `residue`, only the a that equal it modulo `period` are considered, which is less work.
    The period 0 leaves only the residue itself.
    """

    direction: tuple[int, ...]
    level: int
    residue: tuple[int, ...] = ()
    period: int = 1
    kind: Literal["progression"] = "progression"

    def certify(self, hypotheses: HypothesisClass, noise: int) -> Size:
        from_level(self.level, noise)
        lengths = self.starts(hypotheses, 1).project_out(isl.dim_type.set, 1, len(self.direction))
        if solving.is_finite(lengths):
            raise InvalidWitness("no long progression in this direction has a finite closure")
        return INF

    def sample(self, hypotheses: HypothesisClass, noise: int, size: int) -> list[Point]:
        # Part of a witness is a witness, so a longer progression will do.
        for _, *offset in vectors(self.starts(hypotheses, size)):
            return [_step(offset, self.direction, index) for index in range(size)]
        raise InvalidWitness(f"no progression of {size} points has a finite closure")

    def starts(self, hypotheses: HypothesisClass, shortest: int) -> isl.Set:
        """The pairs (m, a) with m ≥ `shortest` whose progression is a witness."""
        if self.level not in (0, 1):
            raise InvalidWitness("the level of a progression is 0 or 1")
        pairs = self._ray().finite_closures(hypotheses, self._considered(hypotheses))
        return pairs.lower_bound_val(isl.dim_type.set, 0, solving.value(shortest))

    def consistent(self, hypotheses: HypothesisClass, cases: isl.Set) -> list[isl.Map]:
        """For each family, relates these pairs (m, a) to the values of the consistent members."""
        return [self._ray().consistent(f, cases) for f in family_class(hypotheses).families]

    def _ray(self) -> _Ray:
        too_many = ["0 <= s = t < m", "0 <= s < t < m"][self.level]
        return _Ray(self.direction, ("m",), "0 <= s = t < m", too_many)

    def _considered(self, hypotheses: HypothesisClass) -> isl.Set | None:
        if not self.residue:
            return None
        family_class(hypotheses, self.residue)
        if self.period < 0:
            raise InvalidWitness("the period of a progression is at least 0")
        start = ", ".join(f"a{axis}" for axis in range(len(self.residue)))
        facts = (
            f"a{axis} mod {self.period} = {r % self.period}" if self.period else f"a{axis} = {r}"
            for axis, r in enumerate(self.residue)
        )
        return isl.Set(f"{{ [m, {start}] : m >= 2 and {' and '.join(facts)} }}")

    def __str__(self) -> str:
        return (
            "For every m there is a start a, which may depend on m, such that the m points "
            f"a, a + v, a + 2v, … with v = {as_point(self.direction)} have a finite closure at "
            f"noise {self.level}."
        )


@dataclass(frozen=True)
class Escape:
    """Points a + t·v, each t above `ratio` times the last, have a finite closure at noise 1.

    The members that never miss two such points are consistent with them, and their required points
    have a finite intersection.
    """

    offset: tuple[int, ...]
    direction: tuple[int, ...]
    ratio: int
    kind: Literal["escape"] = "escape"

    def certify(self, hypotheses: HypothesisClass, noise: int) -> Size:
        from_level(1, noise)
        family_class(hypotheses, self.offset)
        if escape_offsets(hypotheses, self.direction, self.ratio, self.offset).is_empty():
            raise InvalidWitness(
                "the ray leaves the domain, or the members that never miss two distant points "
                "of it have no finite core"
            )
        return INF

    def sample(self, hypotheses: HypothesisClass, noise: int, size: int) -> list[Point]:
        return self._points(size)

    def indices(self, count: int) -> Iterator[int]:
        """The first values of t."""
        return accumulate(range(count), lambda last, _: self.ratio * last + 1)

    def consistent(self, hypotheses: HypothesisClass) -> list[isl.Map]:
        """For each family, relates the offset to the values that never miss two of the points."""
        ray, offset = _distant(self.direction, self.ratio), singleton(self.offset)
        return [ray.consistent(family, offset) for family in family_class(hypotheses).families]

    def _points(self, count: int) -> list[Point]:
        return [_step(self.offset, self.direction, index) for index in self.indices(count)]

    def __str__(self) -> str:
        start = show_points(self._points(5))[1:-1]
        return (
            f"The members that miss at most one of {start}, … share only finitely many points "
            "that are not optional, so any number of these have a finite closure at noise 1."
        )


FamilyWitness: TypeAlias = Blocks | Progression | Escape


def escape_offsets(
    hypotheses: HypothesisClass, direction: Vector, ratio: int, only: Vector | None = None
) -> isl.Set:
    """The offsets at which `Escape` holds: among all points, or the `only` one given."""
    among = None if only is None else singleton(only)
    return _distant(direction, ratio).finite_closures(hypotheses, among)


def _distant(direction: Vector, ratio: int) -> _Ray:
    if ratio < 1:
        raise InvalidWitness("the ratio of an escape is at least 1")
    return _Ray(direction, (), "0 <= s = t", f"s >= 0 and t > {ratio}*s")


class _Ray(NamedTuple):
    """The points a + s·v whose index is `used`, for each case: a value of (variables, a).

    A member is consistent unless it misses both a + s·v and a + t·v for indices with `too_many`.
    """

    direction: Vector
    variables: tuple[str, ...]
    used: str
    too_many: str

    def finite_closures(self, hypotheses: HypothesisClass, among: isl.Set | None) -> isl.Set:
        """The cases in which the points lie in the domain and make a witness.

        Consistent members must exist and share finitely many required points. Optional points
        cannot make a closure infinite: a member may take just those that lie in the finite sample.
        """
        families = family_class(hypotheses, self.direction)
        if not any(self.direction):
            raise InvalidWitness("the direction is zero, so the points are not distinct")
        space = families.universe.points
        outside = self._for_some_indices(self._point("s", self.used).subtract_range(space))
        cases = outside.domain().complement()
        cases = (cases if among is None else cases.intersect(among)).coalesce()
        if cases.is_empty():
            return cases
        cores = isl.Map.from_domain_and_range(cases, space)
        inhabited = []
        for family in families.families:
            consistent = self.consistent(family, cases)
            inhabited.append(consistent.domain())
            lacked = consistent.apply_range(simplified(family.absent(family.required)))
            cores = simplified(cores.subtract(simplified(lacked)))
        some = reduce(isl.Set.union, inhabited, cases.subtract(cases))
        return some.subtract(solving.with_infinite_image(cores))

    def consistent(self, family: Family, cases: isl.Set) -> isl.Map:
        """Relates each case to the values at which the family has a consistent member."""
        barred = simplified(family.absent(family.possible)).reverse()
        first, second = (self._point(i, self.too_many).apply_range(barred) for i in "st")
        pairs = isl.Map.from_domain_and_range(cases, family.allowed)
        return simplified(pairs.subtract(self._for_some_indices(first.intersect(second))))

    def _point(self, index: str, condition: str) -> isl.Map:
        inputs = [*self.variables, *(f"a{axis}" for axis in range(len(self.direction)))]
        point = ", ".join(f"a{axis} {v:+d}*{index}" for axis, v in enumerate(self.direction))
        return _relation(f"{{ [{', '.join(inputs)}, s, t] -> [{point}] : {condition} }}")

    def _for_some_indices(self, relation: isl.Map) -> isl.Map:
        inputs = len(self.variables) + len(self.direction)
        return simplified(relation.project_out(isl.dim_type.in_, inputs, 2))


@lru_cache(maxsize=256)
def _relation(text: str) -> isl.Map:
    """Reading is slow, and each family and level has the same rays."""
    return isl.Map(text)


def _step(offset: Sequence[int], direction: Vector, index: int) -> Point:
    return as_point(tuple(a + index * v for a, v in zip(offset, direction, strict=True)))


def family_class(hypotheses: HypothesisClass, *named: Vector) -> FamilyClass:
    """The families that stand in for the class. Each vector must fit its points."""
    if (families := stand_in(hypotheses)) is None:
        raise InvalidWitness("this kind of witness is for a class with families")
    for vector in named:
        if len(vector) != families.universe.dimensions:
            raise InvalidWitness(f"{list(vector)} has the wrong number of coordinates")
    return families
