"""Generators with one threshold for all targets, on infinite classes: Theorems 3.1, 3.3, C.3."""

from collections.abc import Sequence
from functools import partial

from limitcheck.checkers import Claim, Control
from limitcheck.checkers.papers.noisy.infinite_games import (
    LinedMatch,
    Plan,
    certified,
    highest,
    infinite_closure,
    owed_sooner,
    plan_succeeds,
    streams_on,
    trusting,
    with_lines,
)
from limitcheck.spec.formats import Match
from limitcheck.spec.generation import (
    Clock,
    Point,
    core_generator,
    positives_generator,
    uniform_generator,
)


def _from_the_core(match: Match, members: int | None = None) -> Plan | None:
    hypotheses = match.hypotheses
    if hypotheses.core().is_finite():
        return None
    return Plan(core_generator(hypotheses if members is None else hypotheses.first(members)), 1)


an_infinite_core_never_errs = Claim(
    "noisy/theorem-3.1/infinite-classes",
    "On infinite and uncountable classes too, playing from an infinite core is right from the "
    "first round, whatever the noise.",
    subject=_from_the_core,
    check=plan_succeeds,
    case=Match,
    search=streams_on(
        ["evens and a tail", "evens and any odds"], [0, 2, 5], lambda m: m, targets=4
    ),
    controls=[Control("plays from the first member", subject=partial(_from_the_core, members=1))],
)


def _appendix_e(match: LinedMatch) -> Plan:
    lines = certified(match.hypotheses, match.lines)
    rule = uniform_generator(match.hypotheses, trusting(lambda _: lines), closure=infinite_closure)
    return Plan(rule, highest(lines, match.noise) + 1)


appendix_e_is_right_on_infinite_classes = Claim(
    "noisy/theorem-3.3/infinite-classes",
    "On infinite and uncountable classes too, Appendix E's generator, reading the examples as a "
    "set, is right from NC_n + 1 distinct examples.",
    subject=_appendix_e,
    check=plan_succeeds,
    case=LinedMatch,
    search=streams_on(
        ["tails-with-core", "rows-and-columns", "optional-columns"],
        [1, 2],
        with_lines,
        witnesses=True,
    ),
    controls=[owed_sooner(_appendix_e)],
    rests_on=["noisy/definition-3.2/subsets"],
)


def _count_positives(match: LinedMatch) -> Plan | None:
    lines = certified(match.hypotheses, match.lines)
    if any(line.slope > 1 for line in lines):
        return None
    needed = 1 + max((line.intercept for line in lines), default=0)
    generator = positives_generator(match.hypotheses, needed)

    def rule(examples: Sequence[Point]) -> Point:
        if (level := len(set(examples)) - needed) >= 0:
            infinite_closure(match.hypotheses, examples, level)
        return generator(examples)

    return Plan(rule, needed, Clock.POSITIVES)


slope_one_is_enough_whatever_the_noise = Claim(
    "noisy/theorem-c.3/infinite-classes",
    "If NC_n − n < d for all n, playing from the closure at the level d_t − d is right from d "
    "distinct positive examples, whatever the noise. Here d_t counts distinct examples.",
    subject=_count_positives,
    check=plan_succeeds,
    case=LinedMatch,
    search=streams_on(
        ["tails", "tails-with-core", "even tails and any later odds"],
        [0, 3],
        with_lines,
        targets=5,
        witnesses=True,
    ),
    controls=[owed_sooner(_count_positives)],
    rests_on=["noisy/definition-3.2/subsets"],
)
