"""Finite classes, drawn by their Venn regions, and targets within any class."""

from dataclasses import dataclass
from functools import cache
from typing import Literal

from hypothesis import strategies as st

from limitcheck.spec import INF, InputError, Size
from limitcheck.spec.generation import FiniteClass, Hypothesis, HypothesisClass, region_class
from limitcheck.spec.kinds.witnesses import Line, MinimalSubfamily


def _names(count: int) -> list[str]:
    return list("fghk"[:count]) if count <= 4 else [f"h{i}" for i in range(1, count + 1)]


@cache
def _regions(masks: int, largest: int, most: int) -> st.SearchStrategy[dict[int, Size]]:
    """Sizes for a few regions. A region is a bit mask, below `masks`, of its hypotheses."""
    sizes: st.SearchStrategy[Size] = st.just(INF) | st.integers(1, largest)
    return st.dictionaries(st.integers(0, masks - 1), sizes, max_size=most)


def _build(count: int, regions: dict[int, Size]) -> FiniteClass:
    """The class of these regions, where a hypothesis with no infinite one gets one to itself."""
    names = _names(count)
    for i in range(count):
        if not any(mask >> i & 1 and size is INF for mask, size in regions.items()):
            regions[1 << i] = INF
    return region_class(
        ([name for i, name in enumerate(names) if mask >> i & 1], regions[mask])
        for mask in sorted(regions)
    ).only(names)


def finite_classes(
    *,
    min_size: int = 1,
    max_size: int = 4,
    max_region_size: int = 3,
    max_regions: int = 7,
    core: Literal["finite", "infinite"] | None = None,
) -> st.SearchStrategy[FiniteClass]:
    """Classes of finitely many infinite sets of natural numbers, overlapping in any way.

    Up to `max_regions` regions are drawn, and more are added only to keep supports infinite. Two
    names may share a support. It shrinks towards few hypotheses that are pairwise disjoint.
    """
    fewest = max(min_size, 2 if core == "finite" else 1)
    if not fewest <= max_size or max_region_size < 1 or core not in ("finite", "infinite", None):
        raise InputError("no class meets these arguments")

    @st.composite
    def classes(draw: st.DrawFn) -> FiniteClass:
        count = draw(st.integers(fewest, max_size))
        regions = draw(_regions(2**count, max_region_size, max_regions))
        everyone = 2**count - 1
        if core == "infinite":
            regions[everyone] = INF
        elif core == "finite" and regions.get(everyone) is INF:
            regions[everyone] = max_region_size
        return _build(count, regions)

    return classes()


@dataclass(frozen=True)
class Planted:
    """A class built around a subfamily, so that NC_n ≥ `line` is known without any engine."""

    hypotheses: FiniteClass
    witness: MinimalSubfamily
    line: Line


def planted_classes(*, max_size: int = 4, max_region_size: int = 3) -> st.SearchStrategy[Planted]:
    """Classes with a known lower bound on NC_n.

    Streams that open with its witness stay hard even if an engine underestimates NC_n.
    """
    if max_size < 2 or max_region_size < 1:
        raise InputError("no class meets these arguments")

    @st.composite
    def classes(draw: st.DrawFn) -> Planted:
        count = draw(st.integers(2, max_size))
        slope = draw(st.integers(2, count))
        intercept = draw(st.integers(0, max_region_size))
        subfamily = 2**slope - 1
        others = st.integers(0, 2 ** (count - slope) - 1).map(lambda mask: mask << slope)
        drawn = draw(_regions(2**count, max_region_size, 3))
        regions = {mask: size for mask, size in drawn.items() if mask & subfamily != subfamily}
        for left_out in range(slope):
            regions[subfamily ^ (1 << left_out) | draw(others)] = INF
        if intercept:
            regions[subfamily | draw(others)] = intercept
        witness = MinimalSubfamily(tuple(_names(count)[:slope]))
        return Planted(_build(count, regions), witness, Line(slope, intercept))

    return classes()


def targets(hypotheses: HypothesisClass, *, among: int = 8) -> st.SearchStrategy[Hypothesis]:
    """Any member of a finite class, or one of the first `among` of an infinite one."""
    finite = hypotheses.listed() or hypotheses.first(among)
    return st.sampled_from(finite.members)
