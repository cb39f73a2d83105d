"""“Generation from Noisy Examples” (Raman and Raman, ICML 2025): definitions and algorithms."""

from functools import partial
from typing import TYPE_CHECKING

from limitcheck.spec.exports import exported
from limitcheck.spec.generation.classes import FiniteClass, Hypothesis, HypothesisClass, Infinite
from limitcheck.spec.generation.clocks import Clock
from limitcheck.spec.generation.closure import closure, is_witness, version_space
from limitcheck.spec.generation.dimension import Bounds, Dimension, Unsettled, settle
from limitcheck.spec.generation.notions import NOTIONS
from limitcheck.spec.sets.languages import Language, Point

if TYPE_CHECKING:
    from limitcheck.spec.generation.adversaries import (
        ForcingAdversary,
        alternating_adversary,
        core_adversary,
        forcing_adversary,
        positives_adversary,
    )
    from limitcheck.spec.generation.game import (
        Adversary,
        Game,
        Generator,
        Round,
        Rule,
        Undefined,
        play,
        rounds,
    )
    from limitcheck.spec.generation.generators import (
        closure_generator,
        core_generator,
        noiseless_non_uniform_generator,
        non_uniform_generator,
        positives_generator,
        uniform_generator,
    )
    from limitcheck.spec.generation.guarantees import (
        Guarantee,
        NewPoints,
        NoiseBudget,
        Objective,
        StreamRule,
        Tally,
        Terms,
    )
    from limitcheck.spec.generation.limit_generators import (
        race_generator,
        union_generator,
        window_generator,
    )
    from limitcheck.spec.generation.refereeing import Call, Scorer, calls, referee
    from limitcheck.spec.generation.streams import Stream
    from limitcheck.spec.generation.thresholds import Promise
    from limitcheck.spec.kinds.finite.brute_dimension import brute_force, closed_form
    from limitcheck.spec.kinds.finite.regions import region_class
    from limitcheck.spec.membership import membership_generator

__all__ = [
    "NOTIONS",
    "Adversary",
    "Bounds",
    "Call",
    "Clock",
    "Dimension",
    "FiniteClass",
    "ForcingAdversary",
    "Game",
    "Generator",
    "Guarantee",
    "Hypothesis",
    "HypothesisClass",
    "Infinite",
    "Language",
    "NewPoints",
    "NoiseBudget",
    "Objective",
    "Point",
    "Promise",
    "Round",
    "Rule",
    "Scorer",
    "Stream",
    "StreamRule",
    "Tally",
    "Terms",
    "Undefined",
    "Unsettled",
    "alternating_adversary",
    "brute_force",
    "calls",
    "closed_form",
    "closure",
    "closure_generator",
    "core_adversary",
    "core_generator",
    "forcing_adversary",
    "is_witness",
    "membership_generator",
    "noiseless_non_uniform_generator",
    "non_uniform_generator",
    "play",
    "positives_adversary",
    "positives_generator",
    "race_generator",
    "referee",
    "region_class",
    "rounds",
    "settle",
    "uniform_generator",
    "union_generator",
    "version_space",
    "window_generator",
]

_HOMES = {
    ".adversaries": (
        "ForcingAdversary alternating_adversary core_adversary "
        "forcing_adversary positives_adversary"
    ),
    ".game": "Adversary Game Generator Round Rule Undefined play rounds",
    ".generators": (
        "closure_generator core_generator noiseless_non_uniform_generator "
        "non_uniform_generator positives_generator uniform_generator"
    ),
    ".guarantees": "Guarantee NewPoints NoiseBudget Objective StreamRule Tally Terms",
    ".limit_generators": "race_generator union_generator window_generator",
    ".refereeing": "Call Scorer calls referee",
    ".streams": "Stream",
    ".thresholds": "Promise",
    "..kinds.finite.brute_dimension": "brute_force closed_form",
    "..kinds.finite.regions": "region_class",
    "..membership": "membership_generator",
}
"""These names are imported on first use. The last three modules build on this package."""

if not TYPE_CHECKING:
    __getattr__ = partial(exported, __name__, _HOMES)
