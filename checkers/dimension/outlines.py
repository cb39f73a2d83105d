"""All that the closed form needs to know of a finite class, as sets of hypotheses in bits.

Bit i stands for member i. A subfamily has an infinite intersection exactly when it lies within one
of the maximal such subfamilies, and these can be few even if the Venn regions are not.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import and_, or_

from limitcheck.spec import INF
from limitcheck.spec.generation import FiniteClass, Language
from limitcheck.spec.generation.regions import RegionSet

CELLS = 256
"""Finite points are told apart until they fall into this many cells more than there are members."""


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


def region_outline(hypotheses: FiniteClass, universe: RegionSet) -> Outline:
    """The outline of a class that is given by its regions. Its cells are exact."""
    members = len(hypotheses.members)
    inside = [0] * len(universe.layout.sizes)
    for index, hypothesis in enumerate(hypotheses.members):
        assert isinstance(hypothesis.support, RegionSet)
        bit = 1 << index
        for region in hypothesis.support.regions:
            inside[region] |= bit
    regions = list(zip(inside, universe.layout.sizes, strict=True))
    infinite = list(dict.fromkeys(family for family, size in regions if size is INF))
    columns, anywhere = transpose(infinite, members), (1 << len(infinite)) - 1

    def around(family: int) -> int:
        return reduce(and_, map(columns.__getitem__, bits(family)), anywhere)

    return Outline(
        members,
        [family for family in infinite if around(family).bit_count() == 1],
        [(f, size) for f, size in regions if size is not INF and size and not around(f)],
    )


def explored_outline(hypotheses: FiniteClass) -> Outline:
    """The outline of any finite class, found by set arithmetic alone.

    `rest` is the points whose hypotheses do not all lie in one of the maximal subfamilies so far.
    While those are infinitely many, they lead to a new one. In the end they are the points of the
    finite intersections. Members that have been in every one are *idle*, and are tried as a block.
    """
    supports = {1 << index: h.support for index, h in enumerate(hypotheses.members)}

    def core(family: Iterable[int]) -> Language:
        return reduce(and_, map(supports.__getitem__, family), hypotheses.universe)

    def greedily(points: Language, candidates: Iterable[int]) -> list[int]:
        taken = []
        for bit in candidates:
            if not (fewer := points & supports[bit]).is_finite():
                points = fewer
                taken.append(bit)
        return taken

    infinite: list[int] = []
    rest, idle, idle_core = hypotheses.universe, list(supports), hypotheses.core()
    while not rest.is_finite():
        active = greedily(rest, sorted(supports.keys() - idle))
        shared = core(active)
        if (shared & idle_core).is_finite():
            idle = greedily(shared, idle)
            idle_core = core(idle)
        family = sum(active) + sum(idle)
        infinite.append(family)
        rest = _within_any(rest, (supports[bit] for bit in supports if not bit & family))
    splitters = {bit: supports[bit] for bit in sorted(supports.keys() - idle)}
    return Outline(len(supports), infinite, _cells(rest, sum(supports), splitters))


def _within_any(points: Language, supports: Iterable[Language]) -> Language:
    """The points in some support, as a disjoint union: overlapping parts would multiply."""
    parts = [points - points]
    for support in supports:
        parts.append(points & support)
        points -= support
    return reduce(or_, parts)


def _cells(
    points: Language, everyone: int, splitters: Mapping[int, Language]
) -> list[tuple[int, int]]:
    """Cells for finitely many points. A member that was not used to split them holds them all."""
    cells = [(everyone, points)]
    for bit, support in splitters.items():
        if len(cells) > CELLS + len(splitters):
            break
        cells = [
            (family, part)
            for around, cell in cells
            for family, part in ((around, cell & support), (around ^ bit, cell - support))
            if not part.is_empty()
        ]
    return [(family, size) for family, cell in cells if (size := cell.size()) is not INF]
