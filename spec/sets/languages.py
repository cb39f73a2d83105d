"""Sets of points that may really be infinite. The support of a hypothesis is one."""

from abc import ABC, abstractmethod
from collections.abc import Container, Hashable, Iterable, Iterator
from functools import cached_property
from numbers import Integral
from typing import Any, Self, TypeAlias, TypeVar, cast, overload

from limitcheck.spec import limits
from limitcheck.spec.errors import InputError, Unsettled
from limitcheck.spec.sizes import INF, Size

Point: TypeAlias = int | tuple[int, ...] | str

P = TypeVar("P", bound=Point)
L = TypeVar("L", bound="Language")

_LISTED = 12


@overload
def plain_point(given: object, like: P) -> P: ...
@overload
def plain_point(given: object, like: None = None) -> Point: ...
def plain_point(given: object, like: Point | None = None) -> Point:
    """What a user gave as a point, made a plain integer, tuple of integers or string.

    NumPy's integers and strings, lists and arrays are all read. Anything else raises `InputError`,
    and so does a point of another shape than `like`, if that is given.
    """
    if type(given) is int and type(like) is int:  # This case and the next must be quick.
        return given
    if type(given) is tuple and type(like) is tuple and [*map(type, given)] == [int] * len(like):
        return given
    point = _plain(given)
    if isinstance(point, list | tuple):
        parts = tuple(map(_plain, point))
        point = parts if len(parts) > 1 and {*map(type, parts)} == {int} else None
    if type(point) in (int, str, tuple) and (like is None or _shape(point) == _shape(like)):
        return cast(Point, point)
    wanted = "an integer, a list of integers or a string" if like is None else _shape(like)
    raise InputError(f"{given!r:.60} is not a point; a point here is {wanted}")


def _plain(given: Any) -> Any:
    if type(given) in (int, str, tuple):
        return given
    if hasattr(given, "tolist"):  # an array, or one of its entries
        given = given.tolist()
    if isinstance(given, str):
        return str.__str__(given)
    return int(given) if isinstance(given, Integral) and not isinstance(given, bool) else given


def _shape(point: object) -> str:
    if isinstance(point, tuple):
        return f"a list of {len(point)} integers"
    return "a string" if isinstance(point, str) else "an integer"


def distinct_points(sample: Iterable[object], like: Point | None = None) -> tuple[Point, ...]:
    """The points of a sample, each made plain and kept once, in the order in which they came."""
    plain = int if like is None else type(like) if type(like) is not tuple else None
    return tuple(dict.fromkeys(x if type(x) is plain else plain_point(x, like) for x in sample))


class Language(ABC):
    """A subset of a countable example space. Operators combine subsets of the same space."""

    @abstractmethod
    def __contains__(self, point: object) -> bool:
        """Membership. What `plain_point` refuses as a point of this shape is an error."""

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

    def of(self, points: Iterable[Point]) -> "Language":
        """The finite set of these points, in the same space."""
        raise InputError(f"a {type(self).__name__} cannot gain or lose single points")

    def encoding(self) -> Hashable:
        """The sort of set. The operators combine two sets only if this is equal."""
        return type(self)

    def _beside(self, other: L) -> L:
        """The other operand of an operator, refused unless it is of this sort."""
        if not isinstance(other, Language) or other.encoding() != self.encoding():
            raise InputError(f"the sets {self!s:.80} and {other!s:.80} are not in one space")
        return other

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
        if self._start != other._start:
            return False
        if len(self._start) < 2:
            return True
        raise Unsettled(f"a {type(self).__name__} cannot be compared with a {type(other).__name__}")

    def __hash__(self) -> int:
        return hash(self._start)

    @property
    def example(self) -> Point:
        """The first point of a set that has one. It shows what shape the points have."""
        return self._start[0]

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
