"""Eventually periodic sets of natural numbers. Up to renaming points, they give every finite class.

They are closed under the set operations, and a program in any language can hold one.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count
from math import lcm
from operator import and_, or_, sub
from typing import Self

from limitcheck.spec.errors import InputError
from limitcheck.spec.sets.languages import Language, plain_point
from limitcheck.spec.sets.runs import Runs
from limitcheck.spec.sizes import INF, Size


@dataclass(frozen=True, eq=False, repr=False)
class PeriodicSet(Language):
    """The points of `below`, and from `threshold` on, those that are a residue modulo `modulus`."""

    threshold: int
    below: frozenset[int]
    modulus: int
    residues: frozenset[int]

    def __post_init__(self) -> None:
        if self.threshold < 0 or self.modulus < 1:
            raise InputError("a threshold is at least 0, and a modulus at least 1")
        if not _within(self.below, self.threshold):
            raise InputError(f"the points in `below` must be below the threshold {self.threshold}")
        if not _within(self.residues, self.modulus):
            raise InputError(f"the residues must be below the modulus {self.modulus}")

    def __contains__(self, point: object) -> bool:
        if type(point) is not int:
            point = plain_point(point, 0)
        if point < self.threshold:
            return point in self.below
        return point % self.modulus in self.residues

    def __iter__(self) -> Iterator[int]:
        yield from sorted(self.below)
        if offsets := sorted((r - self.threshold) % self.modulus for r in self.residues):
            for period in count(self.threshold, self.modulus):
                yield from (period + offset for offset in offsets)

    def __and__(self, other: Self) -> Self:
        return self._combine(and_, other)

    def __or__(self, other: Self) -> Self:
        return self._combine(or_, other)

    def __sub__(self, other: Self) -> Self:
        return self._combine(sub, other)

    def size(self) -> Size:
        return INF if self.residues else len(self.below)

    def runs(self) -> Runs:
        parts = (range(x, x + 1) for x in sorted(self.below))
        return Runs.of(parts, self.threshold, self.modulus, self.residues)

    def formula(self) -> str:
        return self.runs().formula()

    def rewritten(self, threshold: int, modulus: int) -> Self:
        """The same set, written with a threshold no lower and a multiple of the modulus."""
        if (threshold, modulus) == (self.threshold, self.modulus):
            return self
        if threshold < self.threshold or modulus % self.modulus:
            raise InputError("that threshold and modulus may not be able to present this set")
        below = self.below.union(x for x in range(self.threshold, threshold) if x in self)
        residues = frozenset(r for r in range(modulus) if r % self.modulus in self.residues)
        return type(self)(threshold, below, modulus, residues)

    def _combine(
        self, operation: Callable[[frozenset[int], frozenset[int]], frozenset[int]], other: Self
    ) -> Self:
        threshold, modulus = max(self.threshold, other.threshold), lcm(self.modulus, other.modulus)
        a, b = self.rewritten(threshold, modulus), other.rewritten(threshold, modulus)
        below, residues = operation(a.below, b.below), operation(a.residues, b.residues)
        return type(self)(threshold, below, modulus, residues)


def _within(numbers: frozenset[int], bound: int) -> bool:
    return not numbers or 0 <= min(numbers) <= max(numbers) < bound


NATURALS = PeriodicSet(0, frozenset(), 1, frozenset([0]))
