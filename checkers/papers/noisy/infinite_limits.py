"""Generating in the limit from infinite classes: Theorems 3.9 and 3.10."""

from collections.abc import Sequence
from functools import partial

from limitcheck.checkers import Claim, Control, fast_dimension
from limitcheck.checkers.papers.noisy.chains import first, is_countable
from limitcheck.checkers.papers.noisy.infinite_games import (
    LinedMatch,
    Plan,
    certified,
    highest,
    infinite_closure,
    plan_succeeds,
    streams_on,
    with_lines,
)
from limitcheck.spec import INF, Size
from limitcheck.spec.formats import Match
from limitcheck.spec.generation import (
    Clock,
    Point,
    Rule,
    noiseless_non_uniform_generator,
    race_generator,
    window_generator,
)
from limitcheck.spec.generation.generators import unseen
from limitcheck.spec.generation.limit_generators import (
    Window,
    last_noisy_round,
    race_decided,
    window,
    window_ready,
)
from limitcheck.spec.generation.thresholds import noiseless_threshold
from limitcheck.spec.kinds.families.classes import FamilyClass


def _noiseless(match: LinedMatch) -> tuple[Rule, Size]:
    """Theorem B.3's generator for a countable class, or else Theorem B.2's, and what it needs."""
    hypotheses = match.hypotheses
    if is_countable(hypotheses):
        return (
            noiseless_non_uniform_generator(partial(first, hypotheses), fast_dimension),
            noiseless_threshold(hypotheses, match.hypothesis(), fast_dimension),
        )
    needed = highest(certified(hypotheses, match.lines), 0) + 1

    def rule(examples: Sequence[Point]) -> Point:
        if len(set(examples)) < needed:
            return unseen(hypotheses.universe, examples)
        return unseen(infinite_closure(hypotheses, examples, 0), examples)

    return rule, needed


def _algorithm_1(match: LinedMatch, window: Window = window) -> Plan | None:
    noiseless, needed = _noiseless(match)
    if needed is INF:
        return None
    ready = window_ready(match.stream(), match.hypothesis(), needed)
    return Plan(window_generator(noiseless, window=window), ready, Clock.ROUNDS)


def _lines_if_uncountable(match: Match) -> LinedMatch:
    return (
        LinedMatch(**dict(match), lines=()) if is_countable(match.hypotheses) else with_lines(match)
    )


algorithm_1_is_right_on_infinite_classes = Claim(
    "noisy/theorem-3.9/infinite-classes",
    "On infinite and uncountable classes too, Algorithm 1 is right once its window is past all "
    "noise and holds as many distinct examples as its noiseless generator needs.",
    subject=_algorithm_1,
    check=plan_succeeds,
    case=LinedMatch,
    search=streams_on(
        ["co-singletons", "lemma-3.5", "optional-columns"], [1], _lines_if_uncountable
    ),
    controls=[
        Control("keeps all examples in the window", subject=partial(_algorithm_1, window=tuple))
    ],
    rests_on=["noisy/theorem-b.2", "noisy/theorem-b.3", "noisy/theorem-3.9/empty-window"],
)


def _race_of_families(match: Match, waits_for_a_lead: bool = True) -> Plan | None:
    hypotheses, stream, target = match.hypotheses, match.stream(), match.hypothesis()
    if not isinstance(hypotheses, FamilyClass):
        return None
    cores = [FamilyClass(hypotheses.universe, [family]).core() for family in hypotheses.families]
    if any(core.is_finite() for core in cores):
        return None
    decided = race_decided(cores, stream, target)
    start = decided if waits_for_a_lead else last_noisy_round(stream, target)
    return Plan(race_generator(cores), start, Clock.ROUNDS)


appendix_g_is_right_on_unions_of_families = Claim(
    "noisy/theorem-3.10/infinite-classes",
    "On a union of infinite or uncountable families with infinite cores, Appendix G's generator is "
    "right once all noise is past and a family whose whole core occurs leads the others for good.",
    subject=_race_of_families,
    check=plan_succeeds,
    case=Match,
    search=streams_on(
        ["a residue mod 3 and a tail", "a parity and anything"], [0, 1, 3], lambda m: m, targets=4
    ),
    controls=[
        Control(
            "right once the noise is past",
            subject=partial(_race_of_families, waits_for_a_lead=False),
        )
    ],
    rests_on=["noisy/theorem-3.1/infinite-classes"],
)
