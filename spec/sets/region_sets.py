"""Sets of natural numbers that are unions of regions, each region with a given size."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate, chain, count
from typing import Any

from limitcheck.spec.logic.isl_loading import isl
from limitcheck.spec.sets.languages import Point, plain_point
from limitcheck.spec.sets.periodic import periodic_formula, periodic_points
from limitcheck.spec.sets.presburger import PresburgerSet
from limitcheck.spec.sizes import INF, Size


class Layout:
    """The natural numbers, dealt to regions of given sizes.

    Finite regions take the first numbers, in order. The rest go in turn to the infinite regions.
    """

    def __init__(self, sizes: Sequence[Size]) -> None:
        self.sizes = tuple(sizes)
        self.infinite = tuple(i for i, size in enumerate(sizes) if size is INF)
        self.starts = (0, *accumulate(0 if size is INF else size for size in sizes))


class RegionSet(PresburgerSet):
    """A union of regions of one layout. A region may be far too large to hold point by point."""

    def __init__(self, layout: Layout, regions: frozenset[int]) -> None:
        self.layout, self.regions = layout, regions

    def __contains__(self, point: object) -> bool:
        if type(point) is not int:
            point = plain_point(point, 0)
        starts, infinite = self.layout.starts, self.layout.infinite
        if point < starts[-1]:  # A negative point gets the region −1, which no set has.
            return bisect_right(starts, point) - 1 in self.regions
        return infinite[(point - starts[-1]) % len(infinite)] in self.regions

    def __iter__(self) -> Iterator[Point]:
        finite, firsts = self._order
        dealt = zip(*[count(first, len(self.layout.infinite)) for first in firsts], strict=True)
        return chain(*finite, chain.from_iterable(dealt))

    @cached_property
    def _order(self) -> tuple[list[range], list[int]]:
        """The points of each finite region, and the first point of each infinite one."""
        starts, infinite = self.layout.starts, self.layout.infinite
        finite = [range(starts[region], starts[region + 1]) for region in sorted(self.regions)]
        turns = (turn for turn, region in enumerate(infinite) if region in self.regions)
        return finite, [starts[-1] + turn for turn in turns]

    def _combined(self, other: PresburgerSet, operation: Callable[..., Any]) -> RegionSet | None:
        if isinstance(other, RegionSet) and (
            other.layout is self.layout or other.layout.sizes == self.layout.sizes
        ):
            return RegionSet(self.layout, operation(self.regions, other.regions))
        return None

    def size(self) -> Size:
        sizes = [self.layout.sizes[region] for region in self.regions]
        return INF if INF in sizes else sum(sizes, start=0)  # Adding INF is slow.

    def is_finite(self) -> bool:
        return self.regions.isdisjoint(self.layout.infinite)

    def is_empty(self) -> bool:
        return not any(self.layout.sizes[region] for region in self.regions)

    @cached_property
    def points(self) -> isl.Set:
        return periodic_points(*self._runs())

    def formula(self) -> str:
        return periodic_formula(*self._runs())

    def _runs(self) -> tuple[Iterator[range], int, int, list[int]]:
        starts, infinite = self.layout.starts, self.layout.infinite
        parts = (range(starts[region], starts[region + 1]) for region in sorted(self.regions))
        turns = (turn for turn, region in enumerate(infinite) if region in self.regions)
        residues = [(starts[-1] + turn) % len(infinite) for turn in turns]
        return parts, starts[-1], len(infinite) or 1, residues
