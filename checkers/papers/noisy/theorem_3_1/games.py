"""Theorem 3.1 in play: the generator for an infinite core, and the adversary for a finite one."""

from dataclasses import replace

from limitcheck.checkers import Claim, Control, Draw
from limitcheck.checkers.attack.offered_generators import promise_of
from limitcheck.checkers.papers.noisy.common.attacks import (
    FINITE_CORES,
    THRESHOLDS,
    Ambush,
    Duel,
    Fought,
    ambushes,
    committed_early,
    duels,
    forces_a_mistake,
)
from limitcheck.checkers.papers.noisy.common.infinite_classes import (
    EVENS_WITH_A_TAIL,
    SUPERSETS_OF_EVENS,
    streams_on,
)
from limitcheck.checkers.papers.noisy.common.matches import drawn_scope, is_kept
from limitcheck.spec.formats import Match
from limitcheck.spec.generation import Guarantee, core_adversary, core_generator
from limitcheck.strategies import finite_classes, scenarios

_FROM_THE_CORE = replace(promise_of("core"), generator=core_generator)
_FROM_THE_FIRST = replace(_FROM_THE_CORE, generator=lambda h: core_generator(h.first(1)))

playing_from_an_infinite_core_never_errs = Claim(
    "noisy/theorem-3.1",
    "If all hypotheses share infinitely many points, playing those is right from the first round, "
    "whatever the noise.",
    subject=_FROM_THE_CORE,
    check=is_kept,
    case=Match,
    search=Draw(
        scenarios(finite_classes(core="infinite"), max_noise=6).map(Match.of),
        drawn_scope("the generator", 0, 6),
    ),
    controls=[Control("plays from the first hypothesis", subject=_FROM_THE_FIRST)],
)

an_infinite_class_is_no_harder = Claim(
    "noisy/theorem-3.1/infinite-classes",
    "If all hypotheses of an infinite class share infinitely many points, playing those is right "
    "from the first round, whatever the noise.",
    subject=_FROM_THE_CORE,
    check=is_kept,
    case=Match,
    search=streams_on([EVENS_WITH_A_TAIL, SUPERSETS_OF_EVENS], [0, 2, 5], targets=4),
    controls=[Control("plays from the first member", subject=_FROM_THE_FIRST)],
)


def _exhaust_core(duel: Duel) -> Fought:
    hypotheses, distinct = duel.with_finite_core(), duel.thresholds[0]
    if hypotheses is None:
        return None
    return core_adversary(hypotheses, duel.generator(), distinct), Guarantee(distinct)


a_finite_core_defeats_every_threshold = Claim(
    "noisy/theorem-3.1/adversary",
    "If the hypotheses share only finitely many points, a mistake can be forced after any number "
    "of distinct examples.",
    subject=_exhaust_core,
    check=forces_a_mistake,
    case=Duel,
    search=duels(FINITE_CORES, THRESHOLDS),
    controls=[committed_early(_exhaust_core)],
)


def _exhaust_any_core(ambush: Ambush) -> Fought:
    hypotheses, distinct = ambush.hypotheses, len(ambush.opening)
    if not distinct or not hypotheses.core().is_finite():
        return None
    return core_adversary(hypotheses, lambda _: ambush.answer, distinct), Guarantee(distinct)


a_finite_core_of_an_infinite_class_does_too = Claim(
    "noisy/theorem-3.1/infinite-classes/adversary",
    "If the hypotheses of an infinite class share only finitely many points, a mistake can be "
    "forced after any number of distinct examples.",
    subject=_exhaust_any_core,
    check=forces_a_mistake,
    case=Ambush,
    search=ambushes(["tails", "tails-with-core", "optional-columns"], [1, 4], "for the size of"),
    controls=[committed_early(_exhaust_any_core)],
)
