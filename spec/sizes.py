"""The size of a set: a natural number or infinity, and never a float."""

import math
from enum import Enum
from numbers import Rational
from typing import Any, Final, NoReturn, TypeAlias


class _Unbounded:
    """The arithmetic of ∞ and −∞, which is that of conjectures: 0 · ∞ is 0, and ∞ − ∞ is an error.

    The other operand may be an integer, a fraction or an infinity.
    """

    def __lt__(self, other: Any) -> bool:
        return _direction(self) < _direction(other)

    def __le__(self, other: Any) -> bool:
        return _direction(self) <= _direction(other)

    def __gt__(self, other: Any) -> bool:
        return _direction(self) > _direction(other)

    def __ge__(self, other: Any) -> bool:
        return _direction(self) >= _direction(other)

    def __neg__(self) -> Any:
        return _towards(-_direction(self))

    def __abs__(self) -> "Infinity":
        return INF

    def __add__(self, other: Any) -> Any:
        if _direction(other) == -_direction(self):
            raise ArithmeticError("∞ − ∞ is undefined")
        return self

    def __sub__(self, other: Any) -> Any:
        return self + -other

    def __rsub__(self, other: Any) -> Any:
        return -self + other

    def __mul__(self, other: Any) -> Any:
        return _towards(_direction(self) * ((other > 0) - (other < 0)))

    def __truediv__(self, other: Any) -> Any:
        if _direction(other) or other == 0:
            raise ArithmeticError(f"{self} / {other} is undefined")
        return self * other

    def __pow__(self, exponent: int) -> Any:
        if not isinstance(exponent, int) or exponent < 0:
            raise ArithmeticError(f"a power of {self} needs a natural exponent, not {exponent}")
        return _towards(_direction(self) ** exponent) if exponent else 1

    def __index__(self) -> NoReturn:
        raise TypeError(
            f"{self} is not an integer; test for it with `is INF`, or use limitcheck.spec.isqrt"
        )

    __radd__ = __add__
    __rmul__ = __mul__
    __floordiv__ = __truediv__


class Infinity(_Unbounded, Enum):
    """The size of an infinite set. It exceeds every integer."""

    INF = "inf"

    def __add__(self, other: "Size") -> "Infinity":
        super().__add__(other)
        return self

    __radd__ = __add__

    def __str__(self) -> str:
        return "∞"

    def __repr__(self) -> str:
        return "INF"


class _MinusInfinity(_Unbounded, Enum):
    """What subtracting `INF` gives. It is the size of nothing."""

    VALUE = "-inf"

    def __str__(self) -> str:
        return "-∞"

    def __repr__(self) -> str:
        return "-INF"


INF: Final = Infinity.INF
Size: TypeAlias = int | Infinity


def _direction(value: object) -> int:
    """1 for ∞, −1 for −∞, and 0 for any finite number."""
    if isinstance(value, _Unbounded):
        return 1 if value is INF else -1
    if isinstance(value, float):
        return (value == math.inf) - (value == -math.inf)
    if isinstance(value, int | Rational):
        return 0
    raise TypeError(f"{value!r} is not a number")


def _towards(direction: int) -> object:
    return {1: INF, 0: 0, -1: _MinusInfinity.VALUE}[direction]


def isqrt(size: Size) -> Size:
    """The square root, rounded down. That of ∞ is ∞."""
    return INF if size is INF else math.isqrt(size)
