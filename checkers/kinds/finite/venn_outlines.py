"""All that the closed form needs to know of a finite class, as sets of hypotheses in bits.

Bit i stands for member i. A subfamily has an infinite intersection exactly when it lies within one
of the maximal such subfamilies, and these can be few even if the Venn regions are not.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import and_

from limitcheck.spec import INF, Size
from limitcheck.spec.generation import FiniteClass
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
class Outline:
    """Which subfamilies share infinitely many points, and at most how many the others share."""

    members: int
    infinite: Sequence[int]
    """The maximal subfamilies with an infinite intersection."""

    cells: Sequence[tuple[int, int]]
    """Pairs of (a subfamily, a size). A finite intersection of V has at most as many points as
    the cells whose subfamily includes V have together."""


def outline_of(members: int, regions: Sequence[tuple[int, Size]]) -> Outline:
    """The outline of a class whose points fall into these parts, given as (subfamily, size)."""
    infinite = list(dict.fromkeys(family for family, size in regions if size is INF))
    columns, anywhere = transpose(infinite, members), (1 << len(infinite)) - 1

    def around(family: int) -> int:
        return reduce(and_, map(columns.__getitem__, bits(family)), anywhere)

    return Outline(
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
