"""Lemmas C.2 and D.2: adversaries that defeat a threshold of positive examples."""

from collections.abc import Iterator
from itertools import product
from random import Random

from limitcheck.checkers import Budget, Exhaust
from limitcheck.checkers.papers.noisy.common.duels import (
    THRESHOLDS,
    Duel,
    Fought,
    adversary_claim,
    committed_early,
    duel_on,
    duels,
)
from limitcheck.checkers.papers.noisy.common.finite_spaces import on_any_countable_space
from limitcheck.spec.formats import load_class
from limitcheck.spec.generation import (
    Clock,
    FiniteClass,
    Guarantee,
    alternating_adversary,
    positives_adversary,
)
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


a_pivotal_member_defeats_every_threshold = adversary_claim(
    "noisy/lemma-c.2",
    "If the hypotheses share finitely many points, but infinitely many once one of them is left "
    "out, a mistake can be forced after any number of distinct positive examples.",
    subject=_pivot_on_the_first,
    search=duels(THRESHOLDS, classes=_minimal_class),
    controls=[committed_early(_pivot_on_the_first)],
)


def _alternate(duel: Duel) -> Fought:
    hypotheses = duel.with_finite_core()
    if hypotheses is None or len(duel.thresholds) != len(hypotheses.members):
        return None
    thresholds = {h.name: d for h, d in zip(hypotheses.members, duel.thresholds, strict=True)}
    game = alternating_adversary(hypotheses, duel.generator(), thresholds)
    return game, Guarantee(thresholds[game.target.name], clock=Clock.POSITIVES)


def _parity_duels(budget: Budget) -> Iterator[Duel]:
    hypotheses, most = load_class("evens-odds"), budget.pick(4, 8)
    for thresholds in product(range(1, most + 1), repeat=2):
        for answer in (None, *range(2 * most + 2)):
            yield duel_on(hypotheses, answer, thresholds=thresholds)


evens_and_odds_defeat_every_pair_of_thresholds = adversary_claim(
    "noisy/lemma-d.2",
    "On the even and the odd numbers, a mistake can be forced after any numbers of distinct "
    "positive examples that a generator names for the two.",
    subject=_alternate,
    search=Exhaust(
        _parity_duels,
        lambda b: (
            f"the adversary for each pair of thresholds up to {b.pick(4, 8)}; the only generators "
            f"tried are Appendix E's and those that always give one number up to {b.pick(9, 17)}"
        ),
    ),
    controls=[committed_early(_alternate)],
)


def _no_target(largest: FiniteClass) -> str | None:
    if not largest.is_empty():
        return None
    return "So only the empty class is left. With no target, any generator meets Definition D.1."


a_finite_space_has_no_such_class = on_any_countable_space(
    "lemma-d.2", "is finite and fails Definition D.1", _no_target
)
