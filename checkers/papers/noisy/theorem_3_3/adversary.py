"""Theorem 3.3, necessity: a witness lets the adversary force a mistake."""

from functools import partial

from limitcheck.checkers import Claim, Control
from limitcheck.checkers.papers.noisy.common.attacks import (
    FINITE_CORES,
    Ambush,
    Duel,
    after_the_witness,
    ambushes,
    at_dimension,
    committed_early,
    duels,
    forces_a_mistake,
)
from limitcheck.checkers.papers.noisy.common.matches import CLOSED_FORM, at_levels
from limitcheck.spec.generation import Clock

a_mistake_is_forced_at_the_dimension = Claim(
    "noisy/theorem-3.3/adversary",
    "If 1 ≤ NC_n < ∞, a mistake can be forced at NC_n distinct examples, of which at most n are "
    "noisy.",
    subject=at_dimension,
    check=forces_a_mistake,
    case=Duel,
    search=duels(FINITE_CORES, at_levels(1, 3), (1, 3)),
    controls=[
        Control("forced at NC_n + 1", subject=partial(at_dimension, beyond=1)),
        committed_early(at_dimension),
    ],
    rests_on=[CLOSED_FORM],
)

_COUNTING_ALL = partial(after_the_witness, clock=Clock.DISTINCT)

a_witness_forces_a_mistake_on_an_infinite_class = Claim(
    "noisy/theorem-3.3/infinite-classes/adversary",
    "If an infinite class has a witness of d points at noise n, a mistake can be forced after d "
    "distinct examples, of which at most n are noisy.",
    subject=_COUNTING_ALL,
    check=forces_a_mistake,
    case=Ambush,
    search=ambushes(["rows-and-columns", "optional-columns", "lemma-3.5"], [1, 3]),
    controls=[Control("forced one example later", subject=partial(_COUNTING_ALL, later=1))],
)
