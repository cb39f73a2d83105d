"""The integers with ±∞, and intervals of them, for a value of which only bounds are known."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import product

from limitcheck.spec import INF, Size
from limitcheck.spec.generation import Unsettled


class LeftOut(Exception):
    """The case needs something that is undefined. The message names it."""


@dataclass(frozen=True, order=True)
class Number:
    """`infinite` is −1, 0 or 1, and `finite` counts only where that is 0."""

    infinite: int
    finite: int = 0

    @classmethod
    def of(cls, size: Size) -> "Number":
        return cls(1) if size is INF else cls(0, size)

    def __add__(self, other: "Number") -> "Number":
        if self.infinite * other.infinite < 0:
            raise LeftOut("∞ − ∞")
        infinite = self.infinite or other.infinite
        return Number(infinite) if infinite else Number(0, self.finite + other.finite)

    def __neg__(self) -> "Number":
        return Number(-self.infinite, -self.finite)

    def __mul__(self, other: "Number") -> "Number":
        """0 · ∞ is 0."""
        if self.infinite or other.infinite:
            return Number(self._sign() * other._sign())
        return Number(0, self.finite * other.finite)

    def isqrt(self) -> "Number":
        if self._sign() < 0:
            raise LeftOut("the root of a negative number")
        return Number(self.infinite, math.isqrt(self.finite))

    def level(self) -> int:
        """The number as a noise level."""
        if self.infinite or self.finite < 0:
            raise LeftOut(f"the noise level {self}")
        return self.finite

    def _sign(self) -> int:
        return self.infinite or (self.finite > 0) - (self.finite < 0)

    def __str__(self) -> str:
        return {0: str(self.finite), 1: "∞", -1: "-∞"}[self.infinite]


@dataclass(frozen=True)
class Interval:
    low: Number
    high: Number

    @classmethod
    def of(cls, low: Size, high: Size | None = None) -> "Interval":
        return cls(Number.of(low), Number.of(low if high is None else high))

    def exact(self) -> Number:
        if self.low != self.high:
            raise Unsettled(f"a value is only known to be {self}")
        return self.low

    def at_most(self, other: "Interval") -> bool | None:
        """Whether this value is at most the other, or None if the bounds do not tell."""
        if self.high <= other.low:
            return True
        return False if self.low > other.high else None

    def __str__(self) -> str:
        if self.low == self.high:
            return str(self.low)
        return f"at least {self.low}" if self.high.infinite else f"from {self.low} to {self.high}"


def apply(operation: Callable[..., Number], *operands: Interval) -> Interval:
    """Each operation is monotone in one operand while the others are fixed, so corners decide."""
    corners = set(product(*((operand.low, operand.high) for operand in operands)))
    try:
        values = [operation(*corner) for corner in corners]
    except LeftOut as reason:
        if len(corners) > 1:
            raise Unsettled(f"the bounds do not rule out {reason}") from None
        raise
    return Interval(min(values), max(values))
