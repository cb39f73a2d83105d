"""Lemma 3.6 and Corollary 3.7: Appendix F's generator climbs a chain of classes."""

from dataclasses import replace
from itertools import accumulate

import islpy as isl

from limitcheck.checkers import fast_dimension
from limitcheck.checkers.attack.listings import chain_of, position_of
from limitcheck.checkers.attack.offered_generators import promise_of
from limitcheck.checkers.kinds.caching import class_cache
from limitcheck.checkers.papers.noisy.common.infinite_classes import (
    GROWING_OVERLAP,
    certified,
    engine_lines,
    infinite_closure,
    streams_on,
    trusting,
)
from limitcheck.checkers.papers.noisy.common.kept_promises import (
    CLOSED_FORM,
    SUBSETS,
    drawn_matches,
    generator_claim,
    one_example_sooner,
    reference,
    small_matches,
)
from limitcheck.checkers.papers.noisy.theorem_3_3 import repeats_use_up_noise
from limitcheck.spec import INF, InputError, Size
from limitcheck.spec.formats import Match
from limitcheck.spec.generation import HypothesisClass, Promise, non_uniform_generator
from limitcheck.spec.generation.closure import closure_as_printed
from limitcheck.spec.generation.thresholds import non_uniform_threshold
from limitcheck.spec.kinds import families_of
from limitcheck.spec.kinds.families.family_classes import FamilyClass
from limitcheck.spec.kinds.families.family_witnesses import Blocks
from limitcheck.spec.logic.solving import value

_RUNGS = 4
"""How many different classes the chain has. The targets lie in them, and the last is repeated."""


@class_cache(256)
def _up_to(hypotheses: HypothesisClass, index: int) -> HypothesisClass:
    """The members whose first parameter, if they have one, is at most the index."""
    if (union := families_of(hypotheses)) is None:
        raise InputError("the chain is defined only for a class with families")
    families = (
        replace(f, allowed=f.allowed.upper_bound_val(isl.dim_type.set, 0, value(index)))
        if f.parameters
        else f
        for f in union.families
    )
    return FamilyClass(union.universe, families)


class ChainMatch(Match):
    """A match, with the lines of H_1, H_2, …, where H_i has the members with a parameter ≤ i."""

    rungs: tuple[tuple[Blocks, ...], ...]


def _with_rungs(match: Match) -> ChainMatch:
    rungs = (engine_lines(_up_to(match.hypotheses, i)) for i in range(1, _RUNGS + 1))
    return ChainMatch.of(match, rungs=tuple(rungs))


def _holds(hypotheses: HypothesisClass, name: str) -> bool:
    try:
        hypotheses.member(name)
    except InputError:
        return False
    return True


def _climbing_the_rungs(match: ChainMatch) -> Promise:
    """The chain stops growing at the last rung that has lines, which must hold the target."""
    chain = [_up_to(match.hypotheses, i) for i in range(1, len(match.rungs) + 1)]
    # A line of one rung is a line of all later ones, so the dimension never falls along the chain.
    lines = dict(zip(map(id, chain), accumulate(map(certified, chain, match.rungs)), strict=True))

    def rung(i: int) -> HypothesisClass:
        return chain[min(i, len(chain)) - 1]

    def threshold(match: Match) -> Size:
        for index, hypotheses in enumerate(chain, start=1):
            if _holds(hypotheses, match.target):
                return non_uniform_threshold(rung, index, match.noise, dimension)
        return INF

    dimension = trusting(lambda hypotheses: lines[id(hypotheses)])
    return Promise(
        lambda _: non_uniform_generator(rung, dimension, closure=infinite_closure), threshold
    )


appendix_f_is_right_on_a_chain_of_uncountable_classes = generator_claim(
    "noisy/lemma-3.6",
    "For a chain H_1 ⊆ H_2 ⊆ … with every NC_i(H_i) finite, Appendix F's generator, reading the "
    "examples as a set, is right from max(NC_j(H_j) + 1, j) distinct examples of a target in H_i "
    "at noise level n, where j = max(i, n).",
    subject=_climbing_the_rungs,
    case=ChainMatch,
    search=streams_on(
        [GROWING_OVERLAP],
        [1, 2],
        _with_rungs,
        streams=8,
        among=4,
        part=f", with H_i its members for p ≤ min(i, {_RUNGS})",
    ),
    controls=[one_example_sooner(_climbing_the_rungs)],
    rests_on=[SUBSETS],
)

_APPENDIX_F = Promise(
    lambda h: non_uniform_generator(chain_of(h), reference),
    lambda m: non_uniform_threshold(chain_of(m.hypotheses), position_of(m), m.noise, reference),
)
THRESHOLD = (
    "is right from max(NC_j(H_j) + 1, j) distinct examples. Here H_j is the first j hypotheses, "
    "and j is the larger of the noise level and the target's position."
)

appendix_f_is_right_on_finite_classes = generator_claim(
    "noisy/lemma-3.6/finite-classes",
    f"On a finite class, Appendix F's generator, reading the examples as a set, {THRESHOLD}",
    subject=_APPENDIX_F,
    search=drawn_matches(0, 3),
    controls=[one_example_sooner(_APPENDIX_F)],
    rests_on=[CLOSED_FORM, SUBSETS],
)

repeats_break_appendix_f_as_printed = generator_claim(
    "noisy/lemma-3.6/generator-as-printed",
    f"Appendix F's generator, with the version space as printed, {THRESHOLD}",
    subject=replace(
        _APPENDIX_F,
        generator=lambda h: non_uniform_generator(
            chain_of(h), reference, closure=closure_as_printed
        ),
    ),
    search=small_matches(1),
    expected="refuted",
    finding=repeats_use_up_noise("noisy/lemma-3.6/finite-classes"),
)


_FIRST_MEMBERS = replace(
    promise_of("appendix-f"),
    generator=lambda h: non_uniform_generator(chain_of(h), fast_dimension),
)

every_countable_class_is_non_uniformly_generatable = generator_claim(
    "noisy/corollary-3.7",
    f"On a countable class, even one with NC_1 = ∞, Appendix F's generator {THRESHOLD}",
    subject=_FIRST_MEMBERS,
    search=streams_on(
        ["columns", "co-singletons", "lemma-3.5", "gaps"], [1, 2], streams=6, among=4
    ),
    controls=[one_example_sooner(_FIRST_MEMBERS)],
    rests_on=[CLOSED_FORM, "noisy/corollary-3.4", "noisy/lemma-3.6"],
)
