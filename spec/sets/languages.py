"""Sets of points that may really be infinite. The support of a hypothesis is one."""

from abc import ABC, abstractmethod
from collections.abc import Container, Iterable, Iterator
from typing import Self, TypeAlias

from limitcheck.spec import limits
from limitcheck.spec.sizes import INF, Size

Point: TypeAlias = int | tuple[int, ...] | str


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

    def __str__(self) -> str:
        points = self.first(9)
        return show_points(points) if len(points) < 9 else show_points(points[:6])[:-1] + ", …}"


def show_points(points: Iterable[Point]) -> str:
    """Points in set braces, in the order given."""
    return "{" + ", ".join(map(repr, points)) + "}"
