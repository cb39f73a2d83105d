"""The generators that are right from a known number of examples.

Where the paper allows any point of a set, these play the first. The defaults are the repaired
readings; a printed reading swaps one part.
"""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import takewhile
from typing import TypeAlias

from limitcheck.spec.counts import natural
from limitcheck.spec.generation.classes import HypothesisClass
from limitcheck.spec.generation.closure import Closure, closure
from limitcheck.spec.generation.dimension import Dimension, settle
from limitcheck.spec.generation.game import Rule, Undefined
from limitcheck.spec.sets.languages import Language, Point

Chain: TypeAlias = Callable[[int], HypothesisClass]
"""Classes H_1 ⊆ H_2 ⊆ … by index. For a countable class H, `H.first` is one."""


def unseen(language: Language | None, examples: Sequence[Point]) -> Point:
    """The first point of a closure or core that is not among the examples."""
    if language is None:
        raise Undefined("the closure is ⊥")
    points = language.first(1, outside=set(examples))
    if not points:
        raise Undefined("every point that it may play has been seen")
    return points[0]


def closure_or_anything(
    hypotheses: HypothesisClass, examples: Sequence[Point], noise: int
) -> Language:
    """The closure, or all of X for ⊥: the true noise is then above this level, so none is owed."""
    common = closure(hypotheses, examples, noise)
    return hypotheses.universe if common is None else common


def core_generator(hypotheses: HypothesisClass) -> Rule:
    """Theorem 3.1: play from the core. If that is infinite, no output is ever wrong."""
    core = hypotheses.core()
    return lambda examples: unseen(core, examples)


def closure_generator(hypotheses: HypothesisClass, noise: int = 0) -> Rule:
    """Play from the closure at a known noise level. At level 0 this is Theorem B.2's generator."""
    natural(noise, "a noise level")

    def rule(examples: Sequence[Point]) -> Point:
        common = closure_or_anything(hypotheses, examples, noise)
        return unseen(hypotheses.universe if common.is_finite() else common, examples)

    return rule


def uniform_generator(
    hypotheses: HypothesisClass,
    dimension: Dimension,
    *,
    closure: Closure = closure_or_anything,
    lowest_level: int = 0,
) -> Rule:
    """Appendix E: play from the closure at the highest level n ≤ t with NC_n < d_t.

    Without knowing the noise n, it is right from NC_n + 1 distinct examples. The paper's levels
    start at 1.
    """
    natural(lowest_level, "a noise level")
    return _climb(lambda level: (hypotheses, level), lowest_level, dimension, closure)


def non_uniform_generator(
    chain: Chain, dimension: Dimension, *, closure: Closure = closure_or_anything
) -> Rule:
    """Appendix F: play from the closure of H_j at level j, for the last j ≤ t with NC_j(H_j) < d_t.

    For a target in H_i and noise n it is right from max(NC_j(H_j) + 1, j) distinct examples,
    where j = max(i, n).
    """
    return _climb(lambda index: (chain(index), index), 1, dimension, closure)


def noiseless_non_uniform_generator(chain: Chain, dimension: Dimension) -> Rule:
    """Theorem B.3: play from the closure of H_j, for the last j ≤ t with C(H_j) < d_t.

    For a target in H_i and no noise it is right from max(C(H_i) + 1, i) distinct examples.
    """
    return _climb(lambda index: (chain(index), 0), 1, dimension, closure_or_anything)


def _climb(
    rung: Callable[[int], tuple[HypothesisClass, int]],
    lowest: int,
    dimension: Dimension,
    closure: Closure,
) -> Rule:
    """Play from the closure on the highest rung (class, level) whose dimension has been passed."""

    height = cache(lambda index: settle(dimension, *rung(index)).lower)

    def rule(examples: Sequence[Point]) -> Point:
        distinct, indices = len(set(examples)), range(lowest, len(examples) + 1)
        # The dimension never falls from one rung to the next, so the passed rungs come first.
        passed = list(takewhile(lambda index: height(index) < distinct, indices))
        if not passed:
            return unseen(rung(lowest)[0].universe, examples)
        hypotheses, level = rung(passed[-1])
        return unseen(closure(hypotheses, examples, level), examples)

    return rule


def positives_generator(
    hypotheses: HypothesisClass,
    threshold: int,
    *,
    count: Callable[[Sequence[Point]], int] = lambda examples: len(set(examples)),
    closure: Closure = closure_or_anything,
) -> Rule:
    """Theorem C.3: play what all hypotheses that hold `threshold` of the examples agree on.

    If threshold > NC_n − n for all n, it is right from that many distinct positive examples. The
    level is d_t − threshold; the paper's t − threshold, `count=len`, goes with its reading of the
    version space.
    """
    natural(threshold, "a threshold")

    def rule(examples: Sequence[Point]) -> Point:
        level = count(examples) - threshold
        if level < 0:
            return unseen(hypotheses.universe, examples)
        return unseen(closure(hypotheses, examples, level), examples)

    return rule
