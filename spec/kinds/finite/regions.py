"""Finite classes by their Venn regions.

Up to renaming points, a finite class is fixed by how many points lie in exactly each set of
hypotheses. That is a finite description of infinite sets: no universe is cut short.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from limitcheck.spec.errors import InputError, Unsettled
from limitcheck.spec.generation.classes import FiniteClass
from limitcheck.spec.sets.languages import Language
from limitcheck.spec.sets.region_sets import Layout, RegionSet
from limitcheck.spec.sizes import INF, Size


def region_class(regions: Iterable[tuple[Collection[str], Size]]) -> FiniteClass:
    """The class with these Venn regions, each given as (the hypotheses it lies in, its size).

    >>> region_class([(["evens"], INF), (["odds"], INF)])
    {evens: {x : x >= 0 and x % 2 == 0}, odds: {x : x >= 0 and x % 2 == 1}}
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


def venn_regions(hypotheses: FiniteClass, most: Size = INF) -> list[Region]:
    """The non-empty Venn regions of any finite class. There can be 2^|H| of them.

    Raises `Unsettled` as soon as there are more than `most`.
    """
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
        if len(regions) > most:
            raise Unsettled(f"the class has more than {most:,} Venn regions")
    return regions
