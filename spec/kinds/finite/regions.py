"""Finite classes by their Venn regions, and a certificate that counts points in them.

Up to renaming points, a finite class is fixed by how many points lie in exactly each set of
hypotheses. That is a finite description of infinite sets: no universe is cut short.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Literal

from limitcheck.spec.errors import InputError, Unsettled
from limitcheck.spec.generation.classes import FiniteClass, HypothesisClass
from limitcheck.spec.kinds.witnesses import InvalidWitness
from limitcheck.spec.sets.languages import Language, Point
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


@dataclass(frozen=True)
class RegionCounts:
    """A sample from a finite class: how many points it takes from each Venn region."""

    counts: tuple[tuple[tuple[str, ...], int], ...]
    """Pairs of (the hypotheses that a region lies in, a count)."""
    kind: Literal["regions"] = "regions"

    def certify(self, hypotheses: HypothesisClass, noise: int) -> Size:
        finite = _finite(hypotheses)
        if len({frozenset(inside) for inside, _ in self.counts}) != len(self.counts):
            raise InvalidWitness("a region is counted twice")
        for inside, taken in self.counts:
            if not 0 <= taken <= _region(finite, inside).size():
                raise InvalidWitness(f"the region in {list(inside)} does not have {taken} points")
        consistent = finite.only(h.name for h in finite.members if self._misses(h.name) <= noise)
        if consistent.is_empty() or not consistent.core().is_finite():
            raise InvalidWitness("the closure of the sample is ⊥ or infinite")
        return sum(taken for _, taken in self.counts)

    def sample(self, hypotheses: HypothesisClass, noise: int, size: int) -> list[Point]:
        points: list[Point] = []
        for inside, taken in self.counts:
            points += _region(_finite(hypotheses), inside).first(min(taken, size - len(points)))
        return points

    def _misses(self, name: str) -> int:
        return sum(taken for inside, taken in self.counts if name not in inside)


def _finite(hypotheses: HypothesisClass) -> FiniteClass:
    if (finite := hypotheses.listed()) is None:
        raise InvalidWitness("region counts describe samples of finite classes only")
    return finite


def _region(hypotheses: FiniteClass, inside: Sequence[str]) -> Language:
    outside = (h.support for h in hypotheses.members if h.name not in inside)
    return reduce(lambda rest, support: rest - support, outside, hypotheses.only(inside).core())
