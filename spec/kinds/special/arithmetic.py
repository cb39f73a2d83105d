"""All arithmetic progressions in the natural numbers, and all sets of positive multiples.

The members that hold some points are those that include one least set, the points' *hull*. So a
version space is given by the hulls of the ways to leave out the noise, and these share its core.
"""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from math import gcd, isqrt, lcm
from operator import and_, or_
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self

from limitcheck.spec.errors import InputError, Unsettled
from limitcheck.spec.generation.classes import Cardinality, Hypothesis, HypothesisClass, Infinite
from limitcheck.spec.kinds.families.member_names import MemberName, read_member_name
from limitcheck.spec.logic.conditions import formula_of
from limitcheck.spec.logic.isl_loading import isl
from limitcheck.spec.logic.rewriting import (
    every,
    exists,
    names,
    some,
)
from limitcheck.spec.logic.solving import (
    as_relation,
    solutions,
    united,
    with_infinite_image,
    with_several_images,
)
from limitcheck.spec.logic.terms import And, Comparison, Formula, Not, Remainder, Sum
from limitcheck.spec.sets.languages import Point, distinct_points, plain_point
from limitcheck.spec.sets.presburger import PresburgerSet
from limitcheck.spec.sizes import INF, Size

if TYPE_CHECKING:
    from limitcheck.spec.kinds.families.parametric import Family

FACTORED = 10**12
"""The largest step whose divisors are found. Only counting a version space needs them."""


class Hull(NamedTuple):
    """The numbers start + k·step for k ≥ 0, which are just `start` if the step is 0."""

    start: int
    step: int

    def holds(self, number: int) -> bool:
        beyond = number - self.start
        return beyond >= 0 and (beyond % self.step if self.step else beyond) == 0

    def includes(self, other: Hull) -> bool:
        return (
            self.holds(other.start)
            and self.holds(other.start + other.step)
            and bool(self.step or not other.step)
        )


class HullSet(PresburgerSet):
    """The points of a hull, or none. Closures are walked and compared without asking isl."""

    def __init__(self, hull: Hull | None) -> None:
        self.hull = hull

    @cached_property
    def points(self) -> isl.Set:
        match self.hull:
            case (start, 0):
                return solutions(Comparison("x", "==", start), ["x"])
            case (start, step):
                residue = Comparison(Remainder("x", step), "==", start % step)
                return solutions(And((Comparison("x", ">=", start), residue)), ["x"])
        return solutions(False, ["x"])

    def formula(self) -> str:
        if self.hull is None or self.hull.step == 0:
            return super().formula()
        start, step = self.hull
        return f"x >= {start}" + f" and x % {step} == {start % step}" * (step > 1)

    def __contains__(self, point: object) -> bool:
        number = plain_point(point, 0)
        return self.hull is not None and self.hull.holds(number)

    def __iter__(self) -> Iterator[int]:
        if self.hull is not None:
            yield from count(*self.hull) if self.hull.step else [self.hull.start]

    def _combined(self, other: PresburgerSet, operation: Callable[..., Any]) -> HullSet | None:
        if not isinstance(other, HullSet) or operation is or_:
            return None
        met = self.hull and other.hull and _meet(self.hull, other.hull)
        if operation is and_:
            return HullSet(met)
        if self.hull is None or met is None:
            return self
        start, step = self.hull  # Without just its first point, a progression is another.
        return HullSet(Hull(start + step, step)) if step and met == (start, 0) else None

    def is_subset(self, other: PresburgerSet) -> bool:
        if not isinstance(other, HullSet):
            return (self - other).is_empty()
        return self.hull is None or (other.hull is not None and other.hull.includes(self.hull))

    def size(self) -> Size:
        return 0 if self.hull is None else INF if self.hull.step else 1

    def is_finite(self) -> bool:
        return self.size() is not INF

    def is_empty(self) -> bool:
        return self.hull is None


def _meet(one: Hull, other: Hull) -> Hull | None:
    """The intersection, by the Chinese remainder theorem, or None if it is empty."""
    if one.step == 0 or other.step == 0:
        single, rest = (one, other) if one.step == 0 else (other, one)
        return single if rest.holds(single.start) else None
    common, step = gcd(one.step, other.step), lcm(one.step, other.step)
    steps, apart = divmod(other.start - one.start, common)
    if apart:
        return None
    met = one.start + one.step * steps * pow(one.step // common, -1, other.step // common)
    lowest = max(one.start, other.start)
    return Hull(lowest + (met - lowest) % step, step)


def _divisors(number: int) -> list[int]:
    if number > FACTORED:
        raise Unsettled(f"the divisors of a number above {FACTORED:,} are not computed")
    small = [d for d in range(1, isqrt(number) + 1) if number % d == 0]
    return sorted({*small, *(number // d for d in small)})


@dataclass(eq=False, repr=False)
class ArithmeticClass(HypothesisClass):
    """The members that include one of `hulls`, or all of them if that is None."""

    hulls: frozenset[Hull] | None = None

    universe: ClassVar[PresburgerSet] = HullSet(Hull(0, 1))  # type: ignore[misc]
    family: ClassVar[str]
    parameters: ClassVar[tuple[str, ...]]

    @abstractmethod
    def _with(self, hull: Hull | None, number: int) -> Hull | None:
        """The hull with one more number, or None if no member holds that number."""

    @abstractmethod
    def _all(self) -> Iterator[Hull]:
        """Every member of the whole class."""

    @abstractmethod
    def _starts(self, hull: Hull, step: int) -> range:
        """The starts of the members with this step, a divisor of the hull's, that include it."""

    def consistent(self, sample: Collection[Point], noise: int) -> Self:
        points = distinct_points(sample, 0)
        if noise >= len(points):
            return self
        numbers = sorted(x for x in points if type(x) is int and x >= 0)
        spare = noise - (len(points) - len(numbers))
        return replace(self, hulls=frozenset(self._hulls(numbers, spare) if spare >= 0 else ()))

    def _hulls(self, numbers: list[int], spare: int) -> Iterator[Hull]:
        """The hulls of the ways to leave out at most `spare` of these ascending numbers."""
        # For each hull, the most misses that a way of reaching it has left.
        left: dict[Hull | None, int] = dict.fromkeys(
            [None] if self.hulls is None else self.hulls, spare
        )
        for number in numbers:
            after = {hull: misses - 1 for hull, misses in left.items() if misses}
            for hull, misses in left.items():
                if larger := self._with(hull, number):
                    after[larger] = max(misses, after.get(larger, 0))
            left = after
        return filter(None, left)

    def core(self) -> PresburgerSet:
        shared = None if self.hulls is None else Hull(0, 1)
        for hull in self.hulls or ():
            shared = shared and _meet(shared, hull)
        return HullSet(shared)

    def is_empty(self) -> bool:
        return self.hulls == frozenset()

    def lacking(self, point: Point) -> Hypothesis | None:
        number = plain_point(point, 0)
        beyond = abs(number) + 1
        for hull in [Hull(beyond, beyond)] if self.hulls is None else sorted(self.hulls):
            if not hull.holds(number):
                return self._hypothesis(Hull(hull.start, hull.step or beyond))
        return None

    def member(self, name: str) -> Hypothesis:
        name = name.strip()
        given = read_member_name(
            name if name.startswith(self.family) else f"?{name}", self.family, self.parameters
        )
        hull = Hull(given.values[0], given.values[-1])
        if given.points or given.all_but or hull.start < 0 or hull.step < 1:
            raise InputError(f"{name!r:.80} is not a member: its parameters are out of range")
        if not self._has(hull):
            raise InputError(f"{name} is not a member: it misses too many examples")
        return self._hypothesis(hull)

    def members_among(self, family: Family, *, eventually: bool = False) -> isl.Set:
        """The values at which a family without optional points gives a member, or ends like one.

        A set is a progression exactly if all its gaps, from one point to the next, are equal. It
        is a set of multiples if it lacks 0, and becomes a progression with 0.
        """
        values, from_zero = names("v", len(family.parameters)), self.parameters == ("p",)

        def has(number: str) -> Formula:
            held = formula_of(family.required, [*values, number])
            return some(held, from_zero and Comparison(number, "==", 0))

        end = Comparison("y", "==", Sum(("x", "gap")))
        between = exists("z", every(Comparison("x", "<", "z"), Comparison("z", "<", "y"), has("z")))
        adjacent = every(end, Comparison("gap", ">=", 1), has("x"), has("y"), Not(between))
        places = as_relation(solutions(adjacent, [*values, "gap", "x", "y"]), len(values) + 1)
        gaps = with_infinite_image(places) if eventually else places.domain()
        uneven = with_several_images(as_relation(gaps, len(values)))
        if from_zero:
            uneven = uneven.union(family.consistent((0,), 0).allowed)
        samples = [()] if self.hulls is None else [{a, a + b} for a, b in self.hulls]
        holding = (family.consistent(tuple(sample), 0).allowed for sample in samples)
        return united(holding, len(values)).subtract(uneven)

    def _has(self, member: Hull) -> bool:
        return self.hulls is None or any(map(member.includes, self.hulls))

    def _hypothesis(self, hull: Hull) -> Hypothesis:
        arguments = tuple(zip(self.parameters, hull, strict=False))
        return Hypothesis(str(MemberName(self.family, arguments)), HullSet(hull))

    def infinity(self) -> Infinite | None:
        endless = self.hulls is None or any(hull.step == 0 for hull in self.hulls)
        return Infinite.COUNTABLE if endless else None

    @cached_property
    def _by_step(self) -> list[tuple[int, range]]:
        """The members of a finite version space, as steps, each with a range of starts."""
        found: dict[tuple[int, int], range] = {}
        for hull in sorted(self.hulls or ()):
            for step in _divisors(hull.step):
                found[step, hull.start % step] = self._starts(hull, step)
        return [(step, found[step, residue]) for step, residue in sorted(found)]

    def cardinality(self) -> Cardinality:
        return self.infinity() or sum((a[-1] - a[0]) // step + 1 for step, a in self._by_step)

    def __iter__(self) -> Iterator[Hypothesis]:
        if self.infinity():
            return map(self._hypothesis, filter(self._has, self._all()))
        return (self._hypothesis(Hull(a, step)) for step, starts in self._by_step for a in starts)


class Multiples(ArithmeticClass):
    """For each p ≥ 1, the numbers p, 2p, 3p, …. The point 0 is in no member."""

    family, parameters = "multiples", ("p",)

    def _with(self, hull: Hull | None, number: int) -> Hull | None:
        step = gcd(number, 0 if hull is None else hull.step)
        return Hull(step, step) if number else None

    def _all(self) -> Iterator[Hull]:
        return (Hull(p, p) for p in count(1))

    def _starts(self, hull: Hull, step: int) -> range:
        return range(step, step + 1)


class Progressions(ArithmeticClass):
    """For each a ≥ 0 and b ≥ 1, the numbers a, a + b, a + 2b, …."""

    family, parameters = "progression", ("a", "b")

    def _with(self, hull: Hull | None, number: int) -> Hull:
        start, step = hull or (number, 0)
        return Hull(min(start, number), gcd(step, number - start))

    def _hulls(self, numbers: list[int], spare: int) -> Iterator[Hull]:
        """Two of the numbers that a member holds lie close in the list, which limits its step."""
        needed = len(numbers) - spare
        if self.hulls is not None or needed < 2:
            yield from super()._hulls(numbers, spare)
            return
        reach = (len(numbers) - 1) // (needed - 1)
        gaps = ((x, y - x) for i, x in enumerate(numbers, 1) for y in numbers[i : i + reach])
        classes = set()
        for residue, gap in {(x % gap, gap) for x, gap in gaps}:
            steps = {gap}
            for divisor in {gcd(gap, x - residue) for x in numbers}:
                steps |= {gcd(step, divisor) for step in steps}
            classes |= {(residue % step, step) for step in steps}
        for residue, step in classes:
            if len(held := [x for x in numbers if x % step == residue]) >= needed:
                yield Hull(held[-needed], step)

    def _all(self) -> Iterator[Hull]:
        return (Hull(a, total - a) for total in count(1) for a in range(total))

    def _starts(self, hull: Hull, step: int) -> range:
        return range(hull.start % step, hull.start + 1, step)
