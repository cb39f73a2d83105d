"""How many distinct examples the generators of `generators` need before they are right."""

from limitcheck.spec.generation.classes import Hypothesis, HypothesisClass
from limitcheck.spec.generation.dimension import Dimension, settle
from limitcheck.spec.sizes import Size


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
