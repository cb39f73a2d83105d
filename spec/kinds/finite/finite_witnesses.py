"""A certificate for a finite class, which stays small when its sample is huge."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Literal

from limitcheck.spec.generation.classes import FiniteClass, HypothesisClass
from limitcheck.spec.kinds.witnesses import InvalidWitness
from limitcheck.spec.sets.languages import Language, Point
from limitcheck.spec.sizes import Size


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
