"""A fast path for formulas in one natural number. Their sets are eventually periodic, so two
strings of bits hold one, and no isl is needed until it meets a set of another sort."""

import operator
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import cached_property, lru_cache, reduce
from itertools import count
from math import floor, lcm
from typing import NamedTuple

import islpy as isl

from limitcheck.spec.logic import terms
from limitcheck.spec.logic.terms import Formula, Term
from limitcheck.spec.sets.languages import Point, plain_point
from limitcheck.spec.sets.presburger import PresburgerSet, solutions
from limitcheck.spec.sets.runs import Runs
from limitcheck.spec.sizes import INF, Size

BITS = 2**17
"""The largest threshold or period that is held as bits. Beyond it, isl does the work."""

EVALUATIONS = 20_000
"""The most numbers at which one comparison is evaluated."""


class _TooLarge(Exception):
    pass


class _Bits(NamedTuple):
    """Bit x of `low` says whether x < `threshold` is in; beyond, bit x % `period` of `cycle`."""

    threshold: int
    low: int
    period: int
    cycle: int

    def repeated(self, length: int) -> int:
        bits, size = self.cycle, self.period
        while size < length:
            bits, size = bits | bits << size, 2 * size
        return bits & (1 << length) - 1

    def below(self, threshold: int) -> int:
        return self.low | self.repeated(threshold) >> self.threshold << self.threshold


_ALL, _NONE = _Bits(0, 0, 1, 1), _Bits(0, 0, 1, 0)


def _combined(operation: Callable[[int, int], int], one: _Bits, other: _Bits) -> _Bits:
    threshold, period = max(one.threshold, other.threshold), lcm(one.period, other.period)
    if period > BITS:
        raise _TooLarge
    low = operation(one.below(threshold), other.below(threshold))
    return _Bits(threshold, low, period, operation(one.repeated(period), other.repeated(period)))


def _without(one: int, other: int) -> int:
    return one & ~other


def _bits(formula: Formula) -> _Bits:
    match formula:
        case bool():
            return _ALL if formula else _NONE
        case terms.Not(inner):
            return _combined(_without, _ALL, _bits(inner))
        case terms.And(parts):
            return reduce(lambda a, b: _combined(operator.and_, a, b), map(_bits, parts), _ALL)
        case terms.Or(parts):
            return reduce(lambda a, b: _combined(operator.or_, a, b), map(_bits, parts), _NONE)
        case terms.Comparison(left, "!=", right):
            return _bits(terms.Not(terms.Comparison(left, "==", right)))
        case terms.Comparison(str(), "==", int(number)) if 0 <= number < BITS:
            return _Bits(number + 1, 1 << number, 1, 0)
        case terms.Comparison(terms.Remainder(str(), period), "==", int(residue)) if period <= BITS:
            return _Bits(0, 0, period, 1 << residue if 0 <= residue < period else 0)
        case terms.Comparison(left, relation, right):
            return _compared(terms.Sum((left, terms.Scaled(-1, right))), terms.RELATIONS[relation])
    raise _TooLarge  # A quantifier is left to isl.


@lru_cache(maxsize=64)
def _compared(term: Term, relation: Callable[[int, int], bool]) -> _Bits:
    """Where a term stands in this relation to 0. Unless it is periodic, its sign settles."""
    slope, spread, period = _growth(term)
    threshold, period = (floor(spread / abs(slope)) + 1, 1) if slope else (0, period)
    if threshold + period > EVALUATIONS:
        raise _TooLarge
    low = sum(relation(_value(term, x), 0) << x for x in range(threshold))
    tail = range(threshold, threshold + period)
    return _Bits(
        threshold, low, period, sum(relation(_value(term, x), 0) << x % period for x in tail)
    )


def _growth(term: Term) -> tuple[Fraction, Fraction, int]:
    """A slope s, a bound on |term − s·x|, and a period of term − s·x."""
    match term:
        case int():
            return Fraction(0), Fraction(abs(term)), 1
        case str():
            return Fraction(1), Fraction(0), 1
        case terms.Sum(parts):
            slopes, spreads, periods = zip(*map(_growth, parts), strict=True)
            return sum(slopes, Fraction(0)), sum(spreads, Fraction(0)), lcm(*periods)
        case terms.Scaled(factor, inner):
            slope, spread, period = _growth(inner)
            return factor * slope, abs(factor) * spread, period
        case terms.Quotient(inner, divisor) | terms.Remainder(inner, divisor):
            slope, spread, period = _growth(inner)
            period *= (slope * period / divisor).denominator
            if isinstance(term, terms.Remainder):
                return Fraction(0), Fraction(divisor), period
            return slope / divisor, spread / divisor + 1, period


def _value(term: Term, x: int) -> int:
    match term:
        case int():
            return term
        case str():
            return x
        case terms.Sum(parts):
            return sum(_value(part, x) for part in parts)
        case terms.Scaled(factor, inner):
            return factor * _value(inner, x)
        case terms.Quotient(inner, divisor):
            return _value(inner, x) // divisor
        case terms.Remainder(inner, divisor):
            return _value(inner, x) % divisor


def _ones(bits: int) -> Iterator[int]:
    text, at = f"{bits:b}"[::-1], -1
    while (at := text.find("1", at + 1)) >= 0:
        yield at


class BitmapSet(PresburgerSet):
    """A set of natural numbers that builds its isl set only when that is asked for."""

    dimensions = 1

    def __init__(self, bits: _Bits, coordinate: str, condition: Formula | None = None) -> None:
        self._bits, self.coordinates, self._condition = bits, (coordinate,), condition

    @cached_property
    def points(self) -> isl.Set:
        if self._condition is None:
            return solutions(self._runs().condition(), ["x"]).coalesce()
        return solutions(self._condition, self.coordinates).coalesce()

    def __contains__(self, point: object) -> bool:
        threshold, low, period, cycle = self._bits
        if type(point) is not int:
            point = plain_point(point, 0)
        if point < 0:
            return False
        return bool((low >> point if point < threshold else cycle >> point % period) & 1)

    def __iter__(self) -> Iterator[Point]:
        threshold, low, period, cycle = self._bits
        yield from _ones(low)
        for start in count(threshold - threshold % period, period) if cycle else ():
            yield from (start + r for r in _ones(cycle) if start + r >= threshold)

    def _with(
        self, operation: Callable[[int, int], int], other: PresburgerSet
    ) -> "BitmapSet | None":
        if isinstance(other, BitmapSet) and lcm(self._bits.period, other._bits.period) <= BITS:
            return BitmapSet(_combined(operation, self._bits, other._bits), self.coordinates[0])
        return None

    def __and__(self, other: PresburgerSet) -> PresburgerSet:  # type: ignore[override]
        return self._with(operator.and_, other) or super().__and__(other)

    def __or__(self, other: PresburgerSet) -> PresburgerSet:  # type: ignore[override]
        return self._with(operator.or_, other) or super().__or__(other)

    def __sub__(self, other: PresburgerSet) -> PresburgerSet:  # type: ignore[override]
        return self._with(_without, other) or super().__sub__(other)

    def size(self) -> Size:
        return INF if self._bits.cycle else self._bits.low.bit_count()

    def is_finite(self) -> bool:
        return not self._bits.cycle

    def is_empty(self) -> bool:
        return not (self._bits.cycle or self._bits.low)

    def _runs(self) -> Runs:
        threshold, low, period, cycle = self._bits
        return Runs.of((range(x, x + 1) for x in _ones(low)), threshold, period, list(_ones(cycle)))

    def formula(self) -> str:
        runs = self._runs()
        if len(runs.runs) + min(len(runs.residues), runs.modulus - len(runs.residues)) <= 12:
            return runs.formula(self.coordinates[0])
        # A long list may have a short cause, which isl still knows if the set is as it was typed.
        typed = (
            []
            if self._condition is None or len(str(self._condition)) > 5_000
            else [super().formula()]
        )
        return min([runs.formula(self.coordinates[0]), *typed], key=len)


def natural_solutions(formula: Formula, coordinate: str) -> PresburgerSet:
    """The natural numbers that satisfy a formula: as bits if they fit, and otherwise in isl."""
    condition = terms.And((terms.Comparison(coordinate, ">=", 0), formula))
    try:
        return BitmapSet(_bits(formula), coordinate, condition)
    except _TooLarge:
        return PresburgerSet(solutions(condition, [coordinate]).coalesce(), [coordinate])


def stay_as_bits(sets: Iterable[PresburgerSet]) -> bool:
    """Whether every combination of these sets fits in bits.

    If not, isl should have them all from the start: it takes a long bitmap as thousands of pieces.
    """
    period = 1
    for each in sets:
        if not isinstance(each, BitmapSet) or (period := lcm(period, each._bits.period)) > BITS:
            return False
    return True
