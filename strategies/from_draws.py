"""The strategies for finite classes, targets and streams.

Each gives the `Random` of Hypothesis to a function that makes one draw. Under it, the first option
of every choice is the one that a failure shrinks towards.
"""

from collections.abc import Sequence
from random import Random
from typing import Literal

from hypothesis import strategies as st

from limitcheck.spec import InputError
from limitcheck.spec.counts import natural
from limitcheck.spec.formats import Match
from limitcheck.spec.generation import (
    Dimension,
    FiniteClass,
    Hypothesis,
    HypothesisClass,
    Point,
    Stream,
)
from limitcheck.strategies.drawn_finite_classes import Planted, random_class, random_planted
from limitcheck.strategies.drawn_streams import REACH, random_examples, random_match, random_target
from limitcheck.strategies.moves_board import Reach

_RANDOMS = st.randoms(use_true_random=False)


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
    return _RANDOMS.map(lambda r: random_class(r, core, sizes, max_region_size, max_regions))


def planted_classes(*, max_size: int = 4, max_region_size: int = 3) -> st.SearchStrategy[Planted]:
    """Classes with a known lower bound on NC_n.

    Streams that open with its witness stay hard even if an engine underestimates NC_n.
    """
    if max_size < 2 or max_region_size < 1:
        raise InputError("no class meets these arguments")
    return _RANDOMS.map(lambda random: random_planted(random, max_size, max_region_size))


def targets(
    hypotheses: HypothesisClass, *, among: int | None = None
) -> st.SearchStrategy[Hypothesis]:
    """Any member of a finite class, and early or far members of an infinite one.

    With `among`, only so many first members of an infinite class are drawn.
    """
    return _RANDOMS.map(lambda random: random_target(hypotheses, random, among))


def noisy_streams(
    hypotheses: HypothesisClass,
    target: Hypothesis,
    *,
    noise: int,
    witness: Sequence[Point] = (),
    repeats: bool = True,
    reach: Reach = REACH,
) -> st.SearchStrategy[Stream]:
    """Noisy enumerations of the target, with at most `noise` noisy examples.

    A stream may open with the witness, a sample that leaves a generator guessing. It goes on with
    points near the origin or far from it, in any order, with long runs of repeats, and with noise
    that speaks for a rival. It shrinks towards the plain enumeration.
    """
    natural(noise, "a noise level")

    def stream(random: Random) -> Stream:
        prefix = random_examples(
            hypotheses, target, noise, random, witness=witness, repeats=repeats, reach=reach
        )
        return Stream(prefix, target.support)

    return _RANDOMS.map(stream)


@st.composite
def scenarios(
    draw: st.DrawFn,
    classes: st.SearchStrategy[HypothesisClass | Planted],
    *,
    min_noise: int = 0,
    max_noise: int = 3,
    dimension: Dimension | None = None,
    repeats: bool = True,
    among: int | None = None,
    reach: Reach = REACH,
) -> Match:
    """A class, one of its `targets`, a noise level and one of the `noisy_streams`.

    The witness that a stream may open with is the planted one, or else the one `dimension` finds.
    """
    drawn, noise, random = draw(classes), draw(st.integers(min_noise, max_noise)), draw(_RANDOMS)
    return random_match(
        drawn, noise, random, dimension=dimension, repeats=repeats, among=among, reach=reach
    )
