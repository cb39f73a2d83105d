"""Finite classes, drawn by their Venn regions."""

from dataclasses import dataclass
from random import Random
from typing import Literal

from hypothesis import strategies as st

from limitcheck.spec import INF, InputError, Size
from limitcheck.spec.generation import FiniteClass, region_class
from limitcheck.spec.kinds.witnesses import Line, MinimalSubfamily

RANDOMS = st.randoms(use_true_random=False)
"""Every choice of such a `Random` is a draw of Hypothesis, and shrinks towards its first option."""


def _names(count: int) -> list[str]:
    return list("fghk"[:count]) if count <= 4 else [f"h{i}" for i in range(1, count + 1)]


def _regions(random: Random, count: int, largest: int, most: int) -> dict[int, Size]:
    """Sizes for a few regions. A region is a bit mask of its hypotheses."""
    regions: dict[int, Size] = {}
    for _ in range(most):
        if not random.randint(0, 5):
            break
        mask = random.randint(0, 2**count - 1)
        regions[mask] = random.randint(1, largest) if random.randint(0, 1) else INF
    return regions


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


def random_class(
    random: Random,
    core: Literal["finite", "infinite"] | None = None,
    sizes: tuple[int, int] = (1, 4),
    max_region_size: int = 3,
    max_regions: int = 7,
) -> FiniteClass:
    """One draw of `finite_classes`. One hypothesis is its own infinite core."""
    count = random.randint(max(sizes[0], 2 if core == "finite" else 1), sizes[1])
    regions, everyone = _regions(random, count, max_region_size, max_regions), 2**count - 1
    if core == "infinite":
        regions[everyone] = INF
    elif core == "finite" and regions.get(everyone) is INF:
        regions[everyone] = max_region_size
    return _build(count, regions)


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
    sizes = (min_size, max_size)
    return RANDOMS.map(lambda r: random_class(r, core, sizes, max_region_size, max_regions))


@dataclass(frozen=True)
class Planted:
    """A class built around a subfamily, so that NC_n ≥ `line` is known without any engine."""

    hypotheses: FiniteClass
    witness: MinimalSubfamily
    line: Line


def random_planted(random: Random, max_size: int = 4, max_region_size: int = 3) -> Planted:
    """One draw of `planted_classes`."""
    count = random.randint(2, max_size)
    slope, intercept = random.randint(2, count), random.randint(0, max_region_size)
    subfamily = 2**slope - 1

    def others() -> int:
        return random.randint(0, 2 ** (count - slope) - 1) << slope

    drawn = _regions(random, count, max_region_size, 3)
    regions = {mask: size for mask, size in drawn.items() if mask & subfamily != subfamily}
    for left_out in range(slope):
        regions[subfamily ^ (1 << left_out) | others()] = INF
    if intercept:
        regions[subfamily | others()] = intercept
    witness = MinimalSubfamily(tuple(_names(count)[:slope]))
    return Planted(_build(count, regions), witness, Line(slope, intercept))


def planted_classes(*, max_size: int = 4, max_region_size: int = 3) -> st.SearchStrategy[Planted]:
    """Classes with a known lower bound on NC_n.

    Streams that open with its witness stay hard even if an engine underestimates NC_n.
    """
    if max_size < 2 or max_region_size < 1:
        raise InputError("no class meets these arguments")
    return RANDOMS.map(lambda random: random_planted(random, max_size, max_region_size))
