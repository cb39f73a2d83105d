"""Operations that may be undefined, and intervals for values of which only bounds are known."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from typing import Any, TypeAlias

from limitcheck.spec import INF, Size, isqrt
from limitcheck.spec.generation import Unsettled

Number: TypeAlias = Any
"""An integer, `INF` or `-INF`. The spec's arithmetic has 0 · ∞ = 0."""


class LeftOut(Exception):
    """The case needs something that is undefined. The message names it."""


def add(a: Number, b: Number) -> Number:
    if {a, b} == {INF, -INF}:
        raise LeftOut("∞ − ∞")
    return a + b


def root(number: Number) -> Number:
    if number < 0:
        raise LeftOut("the root of a negative number")
    return isqrt(number)


def as_level(number: Number) -> int:
    if not 0 <= number < INF:
        raise LeftOut(f"the noise level {number}")
    return int(number)


@dataclass(frozen=True)
class Interval:
    low: Number
    high: Number

    @classmethod
    def of(cls, low: Size, high: Size | None = None) -> "Interval":
        return cls(low, low if high is None else high)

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
        return f"at least {self.low}" if self.high is INF else f"from {self.low} to {self.high}"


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
