"""“Generation from Noisy Examples” (Raman and Raman, ICML 2025): definitions and algorithms."""

from limitcheck.spec.generation.adversaries import (
    alternating_adversary,
    core_adversary,
    forcing_adversary,
    positives_adversary,
)
from limitcheck.spec.generation.classes import FiniteClass, Hypothesis, HypothesisClass, Infinite
from limitcheck.spec.generation.closure import closure, is_witness, version_space
from limitcheck.spec.generation.dimension import (
    Bounds,
    Dimension,
    Unsettled,
    brute_force,
    closed_form,
    settle,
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
    Clock,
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
from limitcheck.spec.generation.membership_generators import membership_generator
from limitcheck.spec.generation.notions import NOTIONS
from limitcheck.spec.generation.promises import Promise
from limitcheck.spec.generation.referee import Call, Scorer, calls, referee
from limitcheck.spec.generation.regions import region_class
from limitcheck.spec.generation.streams import Scenario, Stream
from limitcheck.spec.sets.languages import Language, Point

__all__ = [
    "NOTIONS",
    "Adversary",
    "Bounds",
    "Call",
    "Clock",
    "Dimension",
    "FiniteClass",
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
    "Scenario",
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
