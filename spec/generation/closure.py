"""The version space and the closure of a sample at a noise level (Section 2)."""

from collections.abc import Callable, Collection, Sequence
from typing import TypeAlias

from limitcheck.spec.counts import natural
from limitcheck.spec.generation.classes import HypothesisClass
from limitcheck.spec.sets.languages import Language, Point, distinct_points

Closure: TypeAlias = Callable[[HypothesisClass, Sequence[Point], int], Language | None]


def version_space(
    hypotheses: HypothesisClass, sample: Collection[Point], noise: int
) -> HypothesisClass:
    """H(S; n): the hypotheses that miss at most n points of S, where S is read as a set."""
    return hypotheses.consistent(distinct_points(sample), natural(noise, "a noise level"))


def closure(hypotheses: HypothesisClass, sample: Collection[Point], noise: int) -> Language | None:
    """⟨S⟩_{H,n}: what all of the version space contains, or None (⊥) if that space is empty."""
    consistent = version_space(hypotheses, sample, noise)
    return None if consistent.is_empty() else consistent.core()


def closure_as_printed(
    hypotheses: HypothesisClass, sequence: Sequence[Point], noise: int
) -> Language | None:
    """The closure with H(x_{1:d}; n) read to the letter: members hold d − n distinct examples.

    Here d is the length of the sequence, so each repeat uses up one unit of noise.
    """
    repeats = len(sequence) - len(distinct_points(sequence))
    return None if repeats > noise else closure(hypotheses, sequence, noise - repeats)


def is_witness(hypotheses: HypothesisClass, sample: Collection[Point], noise: int) -> bool:
    """Whether the sample is distinct points of X with a finite closure that is not ⊥."""
    if len(distinct_points(sample)) != len(sample) or any(
        x not in hypotheses.universe for x in sample
    ):
        return False
    common = closure(hypotheses, sample, noise)
    return common is not None and common.is_finite()
