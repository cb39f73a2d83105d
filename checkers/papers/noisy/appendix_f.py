"""Lemmas 3.6 and 3.8, and Corollary 3.7: Appendix F's generator climbs a chain of classes."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, product, takewhile
from typing import Annotated

import islpy as isl
from pydantic import Field

from limitcheck.checkers import Budget, Claim, Control, Exhaust, fast_dimension, nc
from limitcheck.checkers.attack.listings import chain_of, known_countable, position_of
from limitcheck.checkers.kinds.caching import class_cache
from limitcheck.checkers.papers.noisy.common.infinite_classes import (
    GROWING_OVERLAP,
    certified,
    engine_lines,
    infinite_closure,
    named,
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
from limitcheck.spec import INF, InputError, Judgement, Size, holds, vacuous, violated
from limitcheck.spec.formats import Case, Match, StoredClass
from limitcheck.spec.formats.documents import Natural
from limitcheck.spec.generation import Dimension, HypothesisClass, Promise, non_uniform_generator
from limitcheck.spec.generation.closure import Closure, closure_as_printed
from limitcheck.spec.generation.generators import closure_or_anything
from limitcheck.spec.generation.thresholds import non_uniform_threshold
from limitcheck.spec.kinds import families_of
from limitcheck.spec.kinds.families.family_classes import FamilyClass
from limitcheck.spec.kinds.families.family_witnesses import Blocks
from limitcheck.spec.logic.solving import value
from limitcheck.spec.wording import and_list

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


def _on_the_first_members(dimension: Dimension, closure: Closure = closure_or_anything) -> Promise:
    return Promise(
        lambda h: non_uniform_generator(chain_of(h), dimension, closure=closure),
        lambda m: non_uniform_threshold(chain_of(m.hypotheses), position_of(m), m.noise, dimension),
    )


_APPENDIX_F = _on_the_first_members(reference)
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
    subject=_on_the_first_members(reference, closure_as_printed),
    search=small_matches(1),
    expected="refuted",
    finding=repeats_use_up_noise("noisy/lemma-3.6/finite-classes"),
)


_FIRST_MEMBERS = _on_the_first_members(fast_dimension).only_if(
    lambda m: known_countable(m.hypotheses)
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


class ThresholdLayer(Case):
    """The members of a class whose threshold at a noise level is at most `index`."""

    hypotheses: StoredClass
    noise: Annotated[Natural, Field(ge=1)]
    index: Natural


def _layer_is_shallow(margin: int, layer: ThresholdLayer) -> Judgement:
    hypotheses, noise, index = layer.hypotheses, layer.noise, layer.index
    if not hypotheses.is_countable():
        return vacuous("The class is uncountable.")
    chain = chain_of(hypotheses)

    def is_in_layer(position: int) -> bool:
        return non_uniform_threshold(chain, position, noise, fast_dimension) <= index

    # The threshold never falls along the class, and is at least the position.
    members = chain(len(list(takewhile(is_in_layer, range(1, index + 1)))))
    if members.is_empty():
        return vacuous("No member has so low a threshold.")
    if nc(members, noise) + margin <= index:
        return holds()
    names = ", ".join(h.name for h in members)
    return violated(f"H_{index} is {{{names}}}, and its NC_{noise} is {nc(members, noise)}.")


_LAYERED = ("columns", "rows-and-columns", "planes", "two-slopes", "co-singletons", "lemma-3.5")


def _layers(budget: Budget) -> Iterator[ThresholdLayer]:
    for name, noise, index in product(_LAYERED, (1, 2, 3), range(1, budget.pick(12, 20) + 1)):
        yield ThresholdLayer(hypotheses=named(name), noise=noise, index=index)


the_members_with_a_low_threshold_have_a_low_dimension = Claim(
    "noisy/lemma-3.8",
    "The members of a countable class for which Appendix F's threshold at noise n is at most i "
    "form a class H_i with NC_n(H_i) < i.",
    subject=1,
    check=_layer_is_shallow,
    case=ThresholdLayer,
    search=Exhaust(
        _layers,
        lambda b: (
            f"the classes {and_list(_LAYERED)} only, with n from 1 to 3 and i ≤ {b.pick(12, 20)}; "
            "no generator but Appendix F's was tried, and no uncountable class"
        ),
    ),
    controls=[Control("NC_n(H_i) < i − 1", subject=2)],
    rests_on=[CLOSED_FORM, "noisy/corollary-3.7"],
)
