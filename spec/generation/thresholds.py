"""Promises: from which point on a generator is said to be right."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Self

from limitcheck.spec.generation.classes import Hypothesis, HypothesisClass
from limitcheck.spec.generation.dimension import Dimension, settle
from limitcheck.spec.generation.game import Generator, Rule
from limitcheck.spec.generation.guarantees import Clock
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


def position(hypotheses: HypothesisClass, target: Hypothesis) -> int:
    """The least i with the target in H_i, the first i members of a countable class."""
    return next(i for i, h in enumerate(hypotheses, start=1) if h.support.equals(target.support))


def non_uniform_threshold(
    hypotheses: HypothesisClass, target: Hypothesis, noise: int, dimension: Dimension
) -> Size:
    """Appendix F: max(NC_j(H_j) + 1, j), for the larger j of the noise and the position."""
    j = max(position(hypotheses, target), noise)
    return max(settle(dimension, hypotheses.first(j), j).lower + 1, j)


def noiseless_threshold(
    hypotheses: HypothesisClass, target: Hypothesis, dimension: Dimension
) -> Size:
    """Theorem B.3: max(C(H_i) + 1, i), where i is the target's position."""
    i = position(hypotheses, target)
    return max(settle(dimension, hypotheses.first(i), 0).lower + 1, i)
