"""Infinite classes as unions of chains: Lemma 3.6, Corollary 3.7 and Lemma 3.8."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial
from itertools import accumulate, product, takewhile
from typing import Annotated

import islpy as isl
from pydantic import Field

from limitcheck.checkers import Budget, Claim, Control, Exhaust, fast_dimension, nc
from limitcheck.checkers.papers.noisy.games import CLOSED_FORM
from limitcheck.checkers.papers.noisy.infinite_games import (
    Plan,
    certified,
    engine_lines,
    highest,
    infinite_closure,
    named,
    owed_sooner,
    plan_succeeds,
    streams_on,
    trusting,
)
from limitcheck.spec import InputError, Judgement, holds, vacuous, violated
from limitcheck.spec.formats import Case, Match, StoredClass
from limitcheck.spec.formats.documents import Natural
from limitcheck.spec.generation import (
    FiniteClass,
    HypothesisClass,
    Infinite,
    non_uniform_generator,
)
from limitcheck.spec.generation.thresholds import non_uniform_threshold
from limitcheck.spec.kinds.families.classes import FamilyClass
from limitcheck.spec.kinds.families.witnesses import Blocks
from limitcheck.spec.sets.presburger import value

_RUNGS = 7
"""How many classes of the chain get lines: enough that the games never need a later one."""


@lru_cache(maxsize=1024)
def first(hypotheses: HypothesisClass, count: int) -> FiniteClass:
    """H_i of Corollary 3.7, remembered so that its dimension is too."""
    return hypotheses.first(count)


@lru_cache(maxsize=64)
def is_countable(hypotheses: HypothesisClass) -> bool:
    return not isinstance(hypotheses, FamilyClass) or (
        hypotheses.infinity() is not Infinite.UNCOUNTABLE
    )


@lru_cache(maxsize=256)
def _up_to(hypotheses: HypothesisClass, index: int) -> HypothesisClass:
    """The members whose first parameter, if they have one, is at most the index."""
    if not isinstance(hypotheses, FamilyClass):
        raise InputError("the chain is defined only for a class with families")
    families = (
        replace(f, allowed=f.allowed.upper_bound_val(isl.dim_type.set, 0, value(index)))
        if f.parameters
        else f
        for f in hypotheses.families
    )
    return FamilyClass(hypotheses.universe, families)


class ChainMatch(Match):
    """A match, with the lines of H_1, H_2, …, where H_i has the members with a parameter ≤ i."""

    rungs: tuple[tuple[Blocks, ...], ...]


def _with_rungs(match: Match) -> ChainMatch:
    rungs = (engine_lines(_up_to(match.hypotheses, i)) for i in range(1, _RUNGS + 1))
    return ChainMatch(**dict(match), rungs=tuple(rungs))


def _holds(hypotheses: HypothesisClass, name: str) -> bool:
    try:
        hypotheses.member(name)
    except InputError:
        return False
    return True


def _climb_infinite_classes(match: ChainMatch) -> Plan | None:
    """The chain stops growing at the last rung that has lines, which must hold the target."""
    chain = [_up_to(match.hypotheses, i) for i in range(1, len(match.rungs) + 1)]
    index = next((i for i, h in enumerate(chain, start=1) if _holds(h, match.target)), None)
    if index is None:
        return None
    # A line of one rung is a line of all later ones, so the dimension never falls along the chain.
    lines = dict(zip(chain, accumulate(map(certified, chain, match.rungs)), strict=True))

    def rung(i: int) -> HypothesisClass:
        return chain[min(i, len(chain)) - 1]

    j = max(index, match.noise)
    rule = non_uniform_generator(rung, trusting(lines.__getitem__), closure=infinite_closure)
    return Plan(rule, max(highest(lines[rung(j)], j) + 1, j))


appendix_f_is_right_on_a_chain_of_uncountable_classes = Claim(
    "noisy/lemma-3.6",
    "For a chain H_1 ⊆ H_2 ⊆ … of infinite classes with finite NC_i(H_i), Appendix F's generator, "
    "reading the examples as a set, is right from max(NC_j(H_j) + 1, j) distinct examples of a "
    "target in H_i, where j = max(i, n).",
    subject=_climb_infinite_classes,
    check=plan_succeeds,
    case=ChainMatch,
    search=streams_on(["optional columns with a growing overlap"], [1, 2], _with_rungs, targets=3),
    controls=[owed_sooner(_climb_infinite_classes)],
    rests_on=["noisy/definition-3.2/subsets"],
)


def _climb_first_members(match: Match) -> Plan | None:
    hypotheses = match.hypotheses
    if not is_countable(hypotheses):
        return None
    threshold = non_uniform_threshold(hypotheses, match.hypothesis(), match.noise, fast_dimension)
    rule = non_uniform_generator(partial(first, hypotheses), fast_dimension)
    return Plan(rule, threshold)


every_countable_class_is_non_uniformly_generatable = Claim(
    "noisy/corollary-3.7",
    "On a countable class, even one with NC_1 = ∞, Appendix F's generator for the chain of the "
    "first i members is right from max(NC_j(H_j) + 1, j) distinct examples, where j is the larger "
    "of the noise and the target's position.",
    subject=_climb_first_members,
    check=plan_succeeds,
    case=Match,
    search=streams_on(
        ["columns", "co-singletons", "lemma-3.5", "gaps"], [1, 2], lambda m: m, targets=3
    ),
    controls=[owed_sooner(_climb_first_members)],
    rests_on=[CLOSED_FORM, "noisy/corollary-3.4", "noisy/lemma-3.6"],
)


class Layer(Case):
    """The members of a class whose threshold at a noise level is at most `index`."""

    hypotheses: StoredClass
    noise: Annotated[Natural, Field(ge=1)]
    index: Natural


def _layer_is_shallow(margin: int, layer: Layer) -> Judgement:
    hypotheses, noise, index = layer.hypotheses, layer.noise, layer.index
    if not is_countable(hypotheses):
        return vacuous("The class is uncountable.")

    def is_in_layer(position: int) -> bool:
        j = max(position, noise)
        return max(nc(first(hypotheses, j), j) + 1, j) <= index

    # The threshold never falls along the class, and is at least the position.
    members = first(hypotheses, len(list(takewhile(is_in_layer, range(1, index + 1)))))
    if members.is_empty():
        return vacuous("No member has so low a threshold.")
    if nc(members, noise) + margin <= index:
        return holds()
    names = ", ".join(h.name for h in members.members)
    return violated(f"H_{index} is {{{names}}}, and its NC_{noise} is {nc(members, noise)}.")


_LAYERED = ("columns", "rows-and-columns", "planes", "two-slopes", "co-singletons", "lemma-3.5")


def _layers(budget: Budget) -> Iterator[Layer]:
    for name, noise, index in product(_LAYERED, (1, 2, 3), range(1, budget.pick(12, 20) + 1)):
        yield Layer(hypotheses=named(name), noise=noise, index=index)


the_members_with_a_low_threshold_have_a_low_dimension = Claim(
    "noisy/lemma-3.8",
    "The members of a countable class for which Appendix F's threshold at noise n is at most i "
    "form a class H_i with NC_n(H_i) < i.",
    subject=1,
    check=_layer_is_shallow,
    case=Layer,
    search=Exhaust(_layers, lambda b: f"{'; '.join(_LAYERED)}: n ≤ 3, i ≤ {b.pick(12, 20)}"),
    controls=[Control("NC_n(H_i) < i − 1", subject=2)],
    rests_on=[CLOSED_FORM, "noisy/corollary-3.7"],
)
