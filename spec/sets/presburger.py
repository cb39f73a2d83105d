"""Sets of integer points that formulas define. Every kind of set of integers is one."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from operator import and_, or_
from string import ascii_lowercase
from typing import Any

from limitcheck.spec.logic import solving
from limitcheck.spec.logic.bitmaps import and_not
from limitcheck.spec.logic.conditions import formula_of, formula_text
from limitcheck.spec.logic.isl_loading import isl
from limitcheck.spec.logic.rewriting import compiled, names
from limitcheck.spec.logic.solving import Vector
from limitcheck.spec.sets.languages import Language, Point, plain_point
from limitcheck.spec.sizes import INF, Size

_ASKED_OF_ISL = 24
"""After so many tests of membership, it pays to compile the formula of a set."""

_REMEMBERED = 1000
"""A set keeps so many of its first points, since most walks start at the beginning again."""

_SHORT = 8
"""Sets of at most so many convex pieces are quick to write out, and are compared by their text."""


class _Learnt:
    """What has been found out about a set. Games make the same sets again, and those share it."""

    def __init__(self) -> None:
        self.first: list[Vector] = []
        self.size: int | None = None
        """Known once a walk has come to the end."""
        self.asked = 0
        self.holds: solving.Test | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return _Learnt, ()  # A compiled test cannot be pickled.


@lru_cache(maxsize=1024)
def _learnt_of(text: str) -> _Learnt:
    return _Learnt()


def as_vector(point: object, dimensions: int) -> Vector:
    """The coordinates of a point of ℤ^k. Raises `InputError` if it is no such point."""
    if type(point) is int and dimensions == 1:
        return (point,)
    return (plain_point(point, 0),) if dimensions == 1 else plain_point(point, (0,) * dimensions)


def as_point(vector: Vector) -> Point:
    """The point with these coordinates."""
    return vector[0] if len(vector) == 1 else vector


def listed(points: Iterable[object], dimensions: int) -> isl.Set:
    """The set of these points of ℤ^k."""
    return solving.united((solving.singleton(as_vector(x, dimensions)) for x in points), dimensions)


class PresburgerSet(Language):
    """A subset of ℤ^k. Its points are integers if k = 1, and tuples otherwise.

    The names of its coordinates serve only to show it. They are x, or a, b, c, … by default.
    A subclass that holds its points in a quicker form computes `points` when they are asked for.
    """

    dimensions = 1
    coordinates: tuple[str, ...] = ("x",)

    def __init__(self, points: isl.Set, coordinates: Sequence[str] = ()) -> None:
        self.points = points
        self.dimensions = points.dim(isl.dim_type.set)
        default = "x" if self.dimensions == 1 else ascii_lowercase[: self.dimensions]
        self.coordinates = tuple(coordinates or default)

    def like(self, points: isl.Set) -> PresburgerSet:
        """Another set in the same space."""
        return PresburgerSet(points, self.coordinates)

    def of(self, points: Iterable[Point]) -> PresburgerSet:
        return self.like(listed(points, self.dimensions))

    def __contains__(self, point: object) -> bool:
        vector, learnt = as_vector(point, self.dimensions), self._learnt
        if learnt.holds is None:
            learnt.asked += 1
            if learnt.asked <= _ASKED_OF_ISL:
                return not self.points.intersect(solving.singleton(vector)).is_empty()
            axes = names("x", self.dimensions)
            learnt.holds = solving.membership(
                self.points, lambda part: compiled(formula_of(part, axes), axes)
            )
        return learnt.holds(*vector)

    @cached_property
    def _learnt(self) -> _Learnt:
        short = self.points.n_basic_set() <= _SHORT
        return _learnt_of(solving.text_of(self.points)) if short else _Learnt()

    def __iter__(self) -> Iterator[Point]:
        return map(as_point, self.vectors())

    def vectors(self) -> Iterator[Vector]:
        """The coordinates of each point, in natural order."""
        count = len(known := self._learnt.first)
        yield from known[:count]
        if count == self._learnt.size:
            return
        for vector in solving.vectors(self.points, known[count - 1] if count else None):
            if count < _REMEMBERED:
                known[count : count + 1] = [vector]  # Another walk may have put it there.
            count += 1
            yield vector
        self._learnt.size = count

    def _combined(
        self, other: PresburgerSet, operation: Callable[..., Any]
    ) -> PresburgerSet | None:
        """The result of an operator, if a subclass can compute it in its own form."""
        return None

    def __and__(self, other: PresburgerSet) -> PresburgerSet:
        return self._combined(other, and_) or self.like(self.points & self._beside(other).points)

    def __or__(self, other: PresburgerSet) -> PresburgerSet:
        return self._combined(other, or_) or self.like(self.points | self._beside(other).points)

    def __sub__(self, other: PresburgerSet) -> PresburgerSet:
        quick = self._combined(other, and_not)
        return quick or self.like(solving.without(self.points, self._beside(other).points))

    def size(self) -> Size:
        return solving.count(self.points) if solving.is_finite(self.points) else INF

    def is_finite(self) -> bool:
        return solving.is_finite(self.points)

    def is_empty(self) -> bool:
        return bool(self.points.is_empty())

    def encoding(self) -> Hashable:
        return PresburgerSet, self.dimensions

    def formula(self) -> str:
        return formula_text(self.points, self.coordinates)

    def notation(self) -> str:
        point = ", ".join(self.coordinates)
        return f"{{{point if self.dimensions == 1 else f'({point})'} : {self.formula()}}}"
