"""Finite classes, drawn by their Venn regions."""

from dataclasses import dataclass
from random import Random
from typing import Literal

from limitcheck.spec import INF, Size
from limitcheck.spec.generation import FiniteClass, region_class
from limitcheck.spec.kinds.witnesses import Line, MinimalSubfamily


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
