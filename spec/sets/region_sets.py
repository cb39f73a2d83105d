"""Sets of natural numbers that are unions of regions, each region with a given size."""

from bisect import bisect_right
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, count
from typing import Self

from limitcheck.spec.errors import InputError
from limitcheck.spec.sets.languages import Language, Point, plain_point
from limitcheck.spec.sets.runs import Runs
from limitcheck.spec.sizes import INF, Size


class Layout:
    """The natural numbers, dealt to regions of given sizes.

    Finite regions take the first numbers, in order. The rest go in turn to the infinite regions.
    """

    def __init__(self, sizes: Sequence[Size]) -> None:
        self.sizes = tuple(sizes)
        self.infinite = tuple(i for i, size in enumerate(sizes) if size is INF)
        self.starts = (0, *accumulate(0 if size is INF else size for size in sizes))

    def region_of(self, point: int) -> int:
        if point < self.starts[-1]:
            return bisect_right(self.starts, point) - 1
        return self.infinite[(point - self.starts[-1]) % len(self.infinite)]


@dataclass(frozen=True, eq=False, repr=False)
class RegionSet(Language):
    """A union of regions of one layout."""

    layout: Layout
    regions: frozenset[int]

    def __contains__(self, point: object) -> bool:
        if type(point) is not int:
            point = plain_point(point, 0)
        return point >= 0 and self.layout.region_of(point) in self.regions

    def __iter__(self) -> Iterator[Point]:
        starts, infinite = self.layout.starts, self.layout.infinite
        for region in sorted(self.regions):
            yield from range(starts[region], starts[region + 1])
        turns = [turn for turn, region in enumerate(infinite) if region in self.regions]
        if turns:
            for deal in count(starts[-1], len(infinite)):
                yield from (deal + turn for turn in turns)

    def __and__(self, other: Self) -> Self:
        return type(self)(self.layout, self.regions & self._regions_of(other))

    def __or__(self, other: Self) -> Self:
        return type(self)(self.layout, self.regions | self._regions_of(other))

    def __sub__(self, other: Self) -> Self:
        return type(self)(self.layout, self.regions - self._regions_of(other))

    def size(self) -> Size:
        sizes = [self.layout.sizes[region] for region in self.regions]
        return INF if INF in sizes else sum(sizes, start=0)  # Adding INF is slow.

    def encoding(self) -> Hashable:
        return RegionSet, self.layout.sizes

    def runs(self) -> Runs:
        starts, infinite = self.layout.starts, self.layout.infinite
        parts = (range(starts[region], starts[region + 1]) for region in sorted(self.regions))
        turns = (turn for turn, region in enumerate(infinite) if region in self.regions)
        residues = [(starts[-1] + turn) % len(infinite) for turn in turns]
        return Runs.of(parts, starts[-1], len(infinite) or 1, residues)

    def formula(self) -> str:
        return self.runs().formula()

    def _regions_of(self, other: Self) -> frozenset[int]:
        if other.layout is not self.layout and other.layout.sizes != self.layout.sizes:
            raise InputError("these sets come from classes with different regions")
        return other.regions
