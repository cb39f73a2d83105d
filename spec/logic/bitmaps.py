"""Deciding formulas in one natural number without isl. Their sets are eventually periodic."""

import operator
from collections.abc import Callable, Iterator
from functools import lru_cache, reduce
from math import lcm
from typing import Any, NamedTuple

from limitcheck.spec.logic import terms
from limitcheck.spec.logic.rewriting import period_of, term_value, variables_of
from limitcheck.spec.logic.terms import Formula, Term

BITS = 2**17
"""The largest threshold or period for which a formula is solved in bits."""

EVALUATIONS = 20_000
"""The most numbers at which one comparison is evaluated."""


class TooLarge(Exception):
    """The set does not fit in bits, and is left to isl."""


class Bitmap(NamedTuple):
    """Bit x of `low` says whether x < `threshold` is in; beyond, bit x % `period` of `cycle`."""

    threshold: int
    low: int
    period: int
    cycle: int

    def rewritten(self, threshold: int, period: int) -> "Bitmap":
        """The same set, with a threshold no lower and a multiple of the period."""
        low = self.low
        if threshold > self.threshold:
            low |= self._repeated(threshold) >> self.threshold << self.threshold
        return Bitmap(threshold, low, period, self._repeated(period))

    def _repeated(self, length: int) -> int:
        bits, size = self.cycle, self.period
        while size < length:
            bits, size = bits | bits << size, 2 * size
        return bits if size == length else bits & (1 << length) - 1

    def combined(self, other: "Bitmap", operation: Callable[[int, int], int]) -> "Bitmap":
        """The set that an operation on bits makes of the two."""
        threshold, period = max(self.threshold, other.threshold), lcm(self.period, other.period)
        if threshold > 8 * BITS or period > max(BITS, self.period, other.period):
            raise TooLarge
        a, b = self.rewritten(threshold, period), other.rewritten(threshold, period)
        return Bitmap(threshold, operation(a.low, b.low), period, operation(a.cycle, b.cycle))


ALL, NONE = Bitmap(0, 0, 1, 1), Bitmap(0, 0, 1, 0)


def and_not(one: Any, other: Any) -> Any:
    """The difference of two strings of bits, or of two Python sets."""
    return one ^ (one & other)


def ones(bits: int) -> Iterator[int]:
    """The places of the bits that are set, in order."""
    text, at = f"{bits:b}"[::-1], -1
    while (at := text.find("1", at + 1)) >= 0:
        yield at


def bitmap(formula: Formula) -> Bitmap:
    """The natural numbers that satisfy a formula. Raises `TooLarge`, also at a quantifier."""
    match formula:
        case bool():
            return ALL if formula else NONE
        case terms.Not(inner):
            return ALL.combined(bitmap(inner), and_not)
        case terms.And(parts):
            return reduce(lambda a, b: a.combined(b, operator.and_), map(bitmap, parts), ALL)
        case terms.Or(parts):
            return reduce(lambda a, b: a.combined(b, operator.or_), map(bitmap, parts), NONE)
        case terms.Comparison(left, "!=", right):
            return bitmap(terms.Not(terms.Comparison(left, "==", right)))
        case terms.Comparison(str(), "==", int(number)) if 0 <= number < BITS:
            return Bitmap(number + 1, 1 << number, 1, 0)
        case terms.Comparison(terms.Remainder(str(), period), "==", int(residue)) if period <= BITS:
            return Bitmap(0, 0, period, 1 << residue if 0 <= residue < period else 0)
        case terms.Comparison(left, relation, right):
            return _compared(terms.Sum((left, terms.Scaled(-1, right))), terms.RELATIONS[relation])
    raise TooLarge


@lru_cache(maxsize=64)
def _compared(term: Term, relation: Callable[[int, int], bool]) -> Bitmap:
    """Where a term stands in this relation to 0. Unless it is periodic, its sign settles."""
    if (period := period_of(term)) > EVALUATIONS:
        raise TooLarge
    name = min(variables_of(term), default="x")
    values = [term_value(term, {name: x}) for x in range(period + 1)]
    threshold, rise = 0, values[-1] - values[0]  # It rises by as much in every period.
    if rise:
        threshold = (max(map(abs, values)) // abs(rise) + 1) * period
    if threshold > EVALUATIONS:
        raise TooLarge

    def bits(places: range) -> int:
        return sum(relation(values[x % period] + x // period * rise, 0) << x for x in places)

    if rise:
        return Bitmap(threshold, bits(range(threshold)), 1, int(relation(rise, 0)))
    return Bitmap(0, 0, period, bits(range(period)))
