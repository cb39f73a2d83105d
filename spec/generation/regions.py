"""Finite classes by their Venn regions.

Up to renaming points, a finite class is fixed by how many points lie in exactly each set of
hypotheses. That is a finite description of infinite sets: no universe is cut short.
"""

from bisect import bisect_right
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, count
from typing import Self

from limitcheck.spec.errors import InputError
from limitcheck.spec.generation.classes import FiniteClass
from limitcheck.spec.sets.languages import Language, Point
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


@dataclass(frozen=True)
class RegionSet(Language):
    """A union of regions of one layout."""

    layout: Layout
    regions: frozenset[int]

    def __contains__(self, point: object) -> bool:
        return type(point) is int and point >= 0 and self.layout.region_of(point) in self.regions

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
        return sum((self.layout.sizes[region] for region in self.regions), start=0)

    def _regions_of(self, other: Self) -> frozenset[int]:
        if other.layout is not self.layout and other.layout.sizes != self.layout.sizes:
            raise InputError("these sets come from classes with different regions")
        return other.regions


def region_class(regions: Iterable[tuple[Collection[str], Size]]) -> FiniteClass:
    """The class with these Venn regions, each given as (the hypotheses it lies in, its size).

    >>> region_class([(["evens"], INF), (["odds"], INF)])
    {evens: {0, 2, 4, 6, 8, 10, …}, odds: {1, 3, 5, 7, 9, 11, …}}
    """
    sizes: list[Size] = []
    holdings: dict[str, list[int]] = {}
    for index, (names, size) in enumerate(regions):
        if size is not INF and (type(size) is not int or size < 0):
            raise InputError(f"a region's size is a natural number or INF, not {size!r}")
        sizes.append(size)
        for name in names:
            holdings.setdefault(name, []).append(index)
    layout = Layout(sizes)
    return FiniteClass.of(
        RegionSet(layout, frozenset(range(len(sizes)))),
        {name: RegionSet(layout, frozenset(held)) for name, held in holdings.items()},
    )


@dataclass(frozen=True)
class Region:
    """The points that lie in exactly the named hypotheses."""

    inside: frozenset[str]
    points: Language


def venn_regions(hypotheses: FiniteClass) -> list[Region]:
    """The non-empty Venn regions of any finite class. There can be 2^|H| of them."""
    regions = [Region(frozenset(), hypotheses.universe)]
    for h in hypotheses.members:
        regions = [
            part
            for region in regions
            for part in (
                Region(region.inside | {h.name}, region.points & h.support),
                Region(region.inside, region.points - h.support),
            )
            if not part.points.is_empty()
        ]
    return regions
