"""Eventually periodic sets of natural numbers. Up to renaming points, they give every finite class.

They are closed under the set operations, and a program in any language can hold one.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import count
from math import lcm
from typing import Any

from limitcheck.spec import limits
from limitcheck.spec.errors import InputError
from limitcheck.spec.logic.bitmaps import BITS, Bitmap, TooLarge, bitmap, ones
from limitcheck.spec.logic.conditions import among, negated
from limitcheck.spec.logic.isl_loading import isl
from limitcheck.spec.logic.solving import solutions
from limitcheck.spec.logic.terms import And, Comparison, Formula, Or, Remainder, Term
from limitcheck.spec.sets.languages import plain_point
from limitcheck.spec.sets.presburger import PresburgerSet
from limitcheck.spec.sizes import INF, Size


class PeriodicSet(PresburgerSet):
    """The points of `below`, and from `threshold` on, those that are a residue modulo `modulus`.

    They are held as bits. A result that is too large for bits is an ordinary `PresburgerSet`.
    """

    _typed: Formula | None = None
    """The formula that defined the set, which may be far shorter than a list of its points."""

    def __init__(
        self, threshold: int, below: Collection[int], modulus: int, residues: Collection[int]
    ) -> None:
        if threshold < 0 or modulus < 1:
            raise InputError("a threshold is at least 0, and a modulus at least 1")
        low = _bits(below, threshold, "the points in `below` must be below the threshold")
        cycle = _bits(residues, modulus, "the residues must be below the modulus")
        self._bitmap = Bitmap(threshold, low, modulus, cycle)

    @classmethod
    def solving(cls, formulas: Iterable[Formula], coordinate: str) -> list[PeriodicSet] | None:
        """The natural solutions of each formula, unless the sets together are too large for bits.

        Then isl should have them all from the start: it takes a bitmap as thousands of pieces.
        """
        sets, period = [], 1
        with suppress(TooLarge):
            for formula in formulas:
                sets.append(found := _holding(bitmap(formula), (coordinate,)))
                found._typed = And((Comparison(coordinate, ">=", 0), formula))
                if (period := lcm(period, found.modulus)) > BITS:
                    return None
            return sets
        return None

    @property
    def threshold(self) -> int:
        return self._bitmap.threshold

    @property
    def modulus(self) -> int:
        return self._bitmap.period

    @property
    def below(self) -> frozenset[int]:
        return frozenset(ones(self._bitmap.low))

    @property
    def residues(self) -> frozenset[int]:
        return frozenset(ones(self._bitmap.cycle))

    @cached_property
    def points(self) -> isl.Set:
        if self._typed is None:
            return periodic_points(*self._runs())
        return solutions(self._typed, self.coordinates).coalesce()

    def __contains__(self, point: object) -> bool:
        threshold, low, period, cycle = self._bitmap
        x = point if type(point) is int else plain_point(point, 0)
        return x >= 0 and (low >> x if x < threshold else cycle >> x % period) & 1 == 1

    def __iter__(self) -> Iterator[int]:
        threshold, low, period, cycle = self._bitmap
        yield from ones(low)
        start = threshold - threshold % period
        yield from (start + r for r in ones(cycle) if start + r >= threshold)
        residues = list(ones(cycle))
        for later in count(start + period, period) if cycle else ():
            yield from (later + r for r in residues)

    def _combined(self, other: PresburgerSet, operation: Callable[..., Any]) -> PeriodicSet | None:
        if not isinstance(other, PeriodicSet):
            return None
        try:
            return _holding(self._bitmap.combined(other._bitmap, operation), self.coordinates)
        except TooLarge:
            return None

    def size(self) -> Size:
        return INF if self._bitmap.cycle else self._bitmap.low.bit_count()

    def is_finite(self) -> bool:
        return not self._bitmap.cycle

    def is_empty(self) -> bool:
        return not (self._bitmap.cycle or self._bitmap.low)

    def rewritten(self, threshold: int, modulus: int) -> PeriodicSet:
        """The same set, written with a threshold no lower and a multiple of the modulus."""
        if threshold < self.threshold or modulus % self.modulus:
            raise InputError("that threshold and modulus may not be able to present this set")
        return _holding(self._bitmap.rewritten(threshold, modulus), self.coordinates)

    def _runs(self) -> tuple[list[range], int, int, frozenset[int]]:
        runs = joined(range(x, x + 1) for x in ones(self._bitmap.low))
        return runs, self.threshold, self.modulus, self.residues

    def formula(self) -> str:
        listed = periodic_formula(*self._runs(), self.coordinates[0])
        is_long = listed.count(",") + listed.count(" or ") > 12
        if is_long and self._typed is not None and len(str(self._typed)) <= 5_000:
            return min(listed, super().formula(), key=len)
        return listed


def _holding(bits: Bitmap, coordinates: tuple[str, ...]) -> PeriodicSet:
    points = PeriodicSet.__new__(PeriodicSet)
    points._bitmap, points.coordinates = bits, coordinates
    return points


def _bits(numbers: Collection[int], bound: int, rule: str) -> int:
    if not numbers:
        return 0
    if not 0 <= min(numbers) <= (top := max(numbers)) < bound:
        raise InputError(f"{rule} {bound}")
    limits.at_most(limits.MODULUS, top, "as a point or residue of a periodic set")
    octets = bytearray(top // 8 + 1)
    for number in numbers:
        octets[number >> 3] |= 1 << (number & 7)
    return int.from_bytes(octets, "little")


NATURALS = PeriodicSet(0, (), 1, [0])


def joined(parts: Iterable[range]) -> list[range]:
    """Ranges that come in order, with those that touch made one and the empty ones left out."""
    runs: list[range] = []
    for part in filter(None, parts):
        touches = runs and runs[-1].stop == part.start
        runs.append(range(runs.pop().start, part.stop) if touches else part)
    return runs


def _shortest(
    parts: Iterable[range], threshold: int, modulus: int, residues: Collection[int]
) -> tuple[list[range], int, int, set[int]]:
    """The same set with the least modulus and threshold. The parts come in order."""
    runs, kept = joined(parts), set(residues)
    if not kept:
        return runs, 0, 1, kept
    first, *later = sorted(kept)
    periods = (r - first for r in [*later, first + modulus] if modulus % (r - first) == 0)
    period = next(d for d in periods if all((r + d) % modulus in kept for r in kept))
    kept = {r % period for r in kept}
    while threshold > 0:
        held = bool(runs) and runs[-1].stop == threshold
        if held != ((threshold - 1) % period in kept):
            break
        threshold = runs[-1].start if period == 1 else threshold - 1
        if held and (rest := range(runs.pop().start, threshold)):
            runs.append(rest)
    return runs, threshold, period, kept


def periodic_points(
    parts: Iterable[range], threshold: int, modulus: int, residues: Collection[int]
) -> isl.Set:
    """These ranges, and these residues from the threshold on, as an isl set."""
    runs, threshold, modulus, residues = _shortest(parts, threshold, modulus, residues)

    def between(term: Term, spans: Iterable[range]) -> Formula:
        ends = ((Comparison(term, ">=", s.start), Comparison(term, "<", s.stop)) for s in spans)
        return Or(tuple(map(And, ends)))

    residue = between(Remainder("x", modulus), joined(range(r, r + 1) for r in sorted(residues)))
    return solutions(
        Or((between("x", runs), And((Comparison("x", ">=", threshold), residue)))), "x"
    )


def periodic_formula(
    parts: Iterable[range], threshold: int, modulus: int, residues: Collection[int], x: str = "x"
) -> str:
    """The same set as a class file would have it, in its shortest form."""
    runs, threshold, modulus, residues = _shortest(parts, threshold, modulus, residues)
    cases = _cases(x, runs)
    if residues:
        tail = f"{x} >= {threshold}"
        if modulus > 1:
            tail += f" and {among(f'{x} % {modulus}', residues, modulus)}"
        cases.append(f"({tail})" if cases and modulus > 1 else tail)
    direct = " or ".join(cases) or "False"
    if modulus > 1 or not residues or not runs:
        return direct
    starts = [*(run.start for run in runs[1:]), threshold]
    gaps = [range(run.stop, start) for run, start in zip(runs, starts, strict=True)]
    but = f"{x} >= {runs[0].start} and {negated(' or '.join(_cases(x, gaps)))}"
    return min(direct, but, key=len)


def _cases(x: str, runs: Collection[range]) -> list[str]:
    single = [number for run in runs if run.stop - run.start < 4 for number in run]
    long = [f"{run.start} <= {x} <= {run.stop - 1}" for run in runs if run.stop - run.start >= 4]
    return [among(x, single), *long] if single else long
