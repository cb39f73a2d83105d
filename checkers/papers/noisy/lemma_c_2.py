"""Lemma C.2: a member on which the size of the core turns rules out Definition C.1."""

from random import Random

from limitcheck.checkers import Claim
from limitcheck.checkers.papers.noisy.common.duels import (
    THRESHOLDS,
    Duel,
    Fought,
    committed_early,
    duels,
    forces_a_mistake,
)
from limitcheck.spec.generation import Clock, FiniteClass, Guarantee, positives_adversary
from limitcheck.strategies.drawn_finite_classes import random_planted


def _minimal_class(random: Random) -> FiniteClass:
    planted = random_planted(random)
    return planted.hypotheses.only(planted.witness.members)


def _pivot_on_the_first(duel: Duel) -> Fought:
    if (hypotheses := duel.with_finite_core()) is None:
        return None
    pivot, *others = (h.name for h in hypotheses.members)
    if hypotheses.only(others).core().is_finite():
        return None
    game = positives_adversary(hypotheses, pivot, duel.generator(), duel.thresholds[0])
    return game, Guarantee(duel.thresholds[0], clock=Clock.POSITIVES)


a_pivotal_member_defeats_every_threshold = Claim(
    "noisy/lemma-c.2",
    "If the hypotheses share finitely many points, but infinitely many once one of them is left "
    "out, a mistake can be forced after any number of distinct positive examples.",
    subject=_pivot_on_the_first,
    check=forces_a_mistake,
    case=Duel,
    search=duels(THRESHOLDS, classes=_minimal_class),
    controls=[committed_early(_pivot_on_the_first)],
)
