"""Sets of points that may really be infinite. The support of a hypothesis is one."""

from abc import ABC, abstractmethod
from collections.abc import Container, Hashable, Iterable, Iterator
from functools import cached_property
from typing import Self, TypeAlias, cast

from limitcheck.spec import limits
from limitcheck.spec.sizes import INF, Size

Point: TypeAlias = int | tuple[int, ...] | str

_LISTED = 12


class Language(ABC):
    """A subset of a countable example space. Operators combine subsets of the same space."""

    @abstractmethod
    def __contains__(self, point: object) -> bool:
        """Membership. Anything that is not a point of the space is outside."""

    @abstractmethod
    def __iter__(self) -> Iterator[Point]:
        """Each point once, in the natural order of the space, which reaches every point."""

    @abstractmethod
    def __and__(self, other: Self) -> Self: ...

    @abstractmethod
    def __or__(self, other: Self) -> Self: ...

    @abstractmethod
    def __sub__(self, other: Self) -> Self: ...

    @abstractmethod
    def size(self) -> Size:
        """The number of points, found without listing them."""

    def is_finite(self) -> bool:
        return self.size() is not INF

    def is_empty(self) -> bool:
        return self.size() == 0

    def is_subset(self, other: Self) -> bool:
        return (self - other).is_empty()

    def equals(self, other: Self) -> bool:
        """Whether the two have the same points, however they were written."""
        return self.is_subset(other) and other.is_subset(self)

    def first(self, count: int, *, outside: Container[Point] = ()) -> list[Point]:
        """The first `count` points that are not in `outside`; all of them if there are fewer."""
        return limits.prefix((point for point in self if point not in outside), count, "points")

    def encoding(self) -> Hashable:
        """How the set is held. The operators combine two sets only if this is equal."""
        return type(self)

    def formula(self) -> str | None:
        """An exact definition, written as a hypothesis is in a class file, if one is known."""
        return None

    def notation(self) -> str | None:
        """An exact description for a reader, if one is known, such as `{x : x >= 3}`."""
        formula = self.formula()
        return None if formula is None else f"{{x : {formula}}}"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Language):
            return NotImplemented
        if self.encoding() == other.encoding():
            return self is other or self.equals(cast(Self, other))
        from limitcheck.spec.sets.conversions import same_points

        return hash(self) == hash(other) and same_points(self, other)

    def __hash__(self) -> int:
        return hash(self._start)

    @cached_property
    def _start(self) -> tuple[Point, ...]:
        """Equal sets start alike, however they are held."""
        return tuple(self.first(2))

    def __str__(self) -> str:
        """A short set is listed. Any other is defined, for its first points could mislead."""
        finite = self.is_finite()
        if finite and len(points := self.first(_LISTED + 1)) <= _LISTED:
            return show_points(points)
        if notation := self.notation():
            return notation
        more = f"{self.size()} points in all" if finite else "infinitely many points in all"
        return f"{show_points(self.first(6))[:-1]} and others: {more}}}"

    def __repr__(self) -> str:
        return str(self)


def show_points(points: Iterable[Point]) -> str:
    """Points in set braces, in the order given."""
    return "{" + ", ".join(map(repr, points)) + "}"
