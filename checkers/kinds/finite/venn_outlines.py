"""All that the closed form needs to know of a finite class, as sets of hypotheses in bits.

Bit i stands for member i. A subfamily has an infinite intersection exactly when it lies within one
of the maximal such subfamilies, and these can be few even if the Venn regions are not. So points
are split by a hypothesis only where that can reveal a new maximal subfamily.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import accumulate
from operator import and_

from limitcheck.spec import INF, Size
from limitcheck.spec.generation import FiniteClass, Language
from limitcheck.spec.sets.region_sets import RegionSet


def bits(mask: int) -> Iterator[int]:
    """The positions of the ones, lowest first."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def transpose(rows: Sequence[int], width: int) -> list[int]:
    """The columns of a bit matrix."""
    text = "".join([format(row, f"0{width}b") for row in reversed(rows)])
    return [int(text[column::width] or "0", 2) for column in reversed(range(width))]


@dataclass(frozen=True)
class VennOutline:
    """Which subfamilies share infinitely many points, and at most how many the others share."""

    members: int
    infinite: Sequence[int]
    """The maximal subfamilies with an infinite intersection."""

    cells: Sequence[tuple[int, int]]
    """Pairs of (a subfamily, a size). A finite intersection of V has at most as many points as
    the cells whose subfamily includes V have together."""


def outline_of(members: int, regions: Sequence[tuple[int, Size]]) -> VennOutline:
    """The outline of a class whose points fall into these parts, given as (subfamily, size)."""
    infinite = list(dict.fromkeys(family for family, size in regions if size is INF))
    columns, anywhere = transpose(infinite, members), (1 << len(infinite)) - 1

    def around(family: int) -> int:
        return reduce(and_, map(columns.__getitem__, bits(family)), anywhere)

    return VennOutline(
        members,
        [family for family in infinite if around(family).bit_count() == 1],
        [(f, size) for f, size in regions if size is not INF and size and not around(f)],
    )


def listed_regions(hypotheses: FiniteClass, universe: RegionSet) -> list[tuple[int, Size]]:
    """The regions of a class that is given by them."""
    inside = [0] * len(universe.layout.sizes)
    for index, hypothesis in enumerate(hypotheses.members):
        assert isinstance(hypothesis.support, RegionSet)
        bit = 1 << index
        for region in hypothesis.support.regions:
            inside[region] |= bit
    return list(zip(inside, universe.layout.sizes, strict=True))


CELLS = 256
"""Finite points are told apart until they fall into this many cells more than there are members."""


def some_minimal_subfamily(hypotheses: FiniteClass) -> int:
    """Of a class with a finite core, drop each member that is not needed to keep it finite."""
    supports = [h.support for h in hypotheses.members]
    before = list(accumulate(supports, and_, initial=hypotheses.universe))
    family, shared = 0, hypotheses.universe
    for index in reversed(range(len(supports))):
        if not (before[index] & shared).is_finite():
            family, shared = family | 1 << index, shared & supports[index]
    return family


def explore(hypotheses: FiniteClass) -> list[tuple[int, Size]]:
    """The maximal subfamilies and the cells of the outline, for a class with a finite core."""
    supports = [h.support for h in hypotheses.members]
    if (overlap := _finite_overlap(supports)) is not None:
        maximal = [1 << index for index in range(len(supports))]
        finite, idle = [overlap], 0
    else:
        explorer = _Explorer(hypotheses)
        finite = list(explorer.finite_parts())
        maximal, idle = explorer.maximal, explorer.idle
    return [*((family, INF) for family in maximal), *_cells(finite, supports, maximal, idle)]


def _finite_overlap(supports: Sequence[Language]) -> Language | None:
    """The points in two or more supports, if finitely many. This spares trying every pair."""
    once, twice = supports[0], supports[0] - supports[0]
    for support in supports[1:]:
        if not (again := once & support).is_finite():
            return None
        once, twice = once | support, twice | (again - twice)
    return twice


def _cells(
    parts: Sequence[Language], supports: Sequence[Language], maximal: Sequence[int], idle: int
) -> list[tuple[int, Size]]:
    """Cells for these disjoint finite sets. A member that has not split them holds them all."""
    everyone = (1 << len(supports)) - 1
    cells = [(everyone, part) for part in parts]
    for index in bits(everyone ^ idle):
        if len(cells) > CELLS + len(supports):
            break
        support = supports[index]
        cells = [
            (family, part)
            for around, cell in cells
            for family, part in ((around, cell & support), (around ^ 1 << index, cell - support))
            if not part.is_empty() and all(family & ~known for known in maximal)
        ]
    return [(family, cell.size()) for family, cell in cells]


class _Explorer:
    """The maximal subfamilies found so far.

    Members that lie in all of them are *idle*. They are tried as one block, and split nothing.
    """

    def __init__(self, hypotheses: FiniteClass) -> None:
        self.universe = hypotheses.universe
        self.supports = [h.support for h in hypotheses.members]
        self.idle = self.everyone = (1 << len(self.supports)) - 1
        self.idle_core = hypotheses.core()
        self.maximal: list[int] = []

    def finite_parts(self) -> Iterator[Language]:
        """Disjoint finite sets that cover the finite intersections. Fills in `maximal`."""
        # Each part is points that lie in all of a subfamily, and perhaps in other hypotheses too.
        parts = [(0, self.universe)]
        while parts:
            inside, points = parts.pop()
            if points.is_finite():
                yield points
            else:
                # Points in no hypothesis beyond a maximal subfamily are in no finite intersection.
                beyond = self.everyone ^ self._maximal_around(inside)
                parts += ((inside | bit, part) for bit, part in self._split(points, beyond))

    def _maximal_around(self, family: int) -> int:
        """A maximal subfamily that includes this one, whose intersection must be infinite."""
        for known in self.maximal:
            if not family & ~known:
                return known
        family |= self._joining(family, self.everyone & ~family & ~self.idle)
        if (self._core(family) & self.idle_core).is_finite():
            self.idle = self._joining(family, self.idle)
            self.idle_core = self._core(self.idle)
        self.maximal.append(family | self.idle)
        return self.maximal[-1]

    def _core(self, family: int) -> Language:
        return reduce(and_, (self.supports[index] for index in bits(family)), self.universe)

    def _joining(self, family: int, candidates: int) -> int:
        """The candidates that, taken in turn, leave the intersection infinite."""
        shared, joined = self._core(family), 0
        for index in bits(candidates):
            if not (fewer := shared & self.supports[index]).is_finite():
                shared, joined = fewer, joined | 1 << index
        return joined

    def _split(self, points: Language, members: int) -> Iterator[tuple[int, Language]]:
        """For each member, as a bit, the points that no earlier one holds and it does, if any."""
        earlier: list[Language] = []
        for index in bits(members):
            part = _without(points & self.supports[index], earlier)
            if part is not None:
                earlier.append(self.supports[index])
                yield 1 << index, part


def _without(points: Language, others: Iterable[Language]) -> Language | None:
    """What is left of the points outside the others, or None if nothing is."""
    for other in others:
        if points.is_empty():
            return None
        points -= other
    return None if points.is_empty() else points
