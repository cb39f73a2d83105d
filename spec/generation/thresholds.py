"""Promises: from which point on a generator is said to be right."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any, Self

from limitcheck.spec.generation.classes import Hypothesis, HypothesisClass
from limitcheck.spec.generation.clocks import Clock
from limitcheck.spec.generation.dimension import Dimension, settle
from limitcheck.spec.generation.game import Generator, Rule
from limitcheck.spec.generation.generators import Chain
from limitcheck.spec.sizes import INF, Size


@dataclass(frozen=True)
class Promise:
    """A generator for each class, and the point from which it is said to be right.

    The generator is given the class alone. The threshold is given the `Match`, which is all that
    the adversary chose, and is `INF` where nothing is promised.
    """

    generator: Callable[[HypothesisClass], Generator | Rule]
    threshold: Callable[[Any], Size]
    clock: Clock = Clock.DISTINCT

    def only_if(self, premise: Callable[[Any], bool]) -> Self:
        """The same promise, made only for the matches that meet the premise."""
        return replace(self, threshold=lambda m: self.threshold(m) if premise(m) else INF)

    def sooner(self) -> Self:
        """The promise to be right one step sooner, which shows whether a threshold is tight."""

        def threshold(match: Any) -> Size:
            promised = self.threshold(match)
            return INF if promised is INF else max(promised - 1, 0)

        return replace(self, threshold=threshold)


def position(members: Iterable[Hypothesis], target: Hypothesis) -> int:
    """The least i with the target in H_i, the first i members of a countable class."""
    return next(i for i, h in enumerate(members, start=1) if h.support.equals(target.support))


def non_uniform_threshold(chain: Chain, index: int, noise: int, dimension: Dimension) -> Size:
    """Appendix F, for a target in H_index: max(NC_j(H_j) + 1, j), where j = max(index, noise)."""
    j = max(index, noise)
    return max(settle(dimension, chain(j), j).lower + 1, j)


def noiseless_threshold(chain: Chain, index: int, dimension: Dimension) -> Size:
    """Theorem B.3, for a target in H_index: max(C(H_index) + 1, index)."""
    return max(settle(dimension, chain(index), 0).lower + 1, index)
