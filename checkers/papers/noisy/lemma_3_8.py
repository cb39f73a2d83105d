"""Lemma 3.8: the members that a generator learns soon form a class of low dimension."""

from collections.abc import Iterator
from itertools import product, takewhile
from typing import Annotated

from pydantic import Field

from limitcheck.checkers import Budget, Claim, Control, Exhaust, fast_dimension, nc
from limitcheck.checkers.attack.listings import chain_of
from limitcheck.checkers.papers.noisy.common.infinite_classes import named
from limitcheck.checkers.papers.noisy.common.kept_promises import CLOSED_FORM
from limitcheck.spec import Judgement, holds, vacuous, violated
from limitcheck.spec.formats import Case, StoredClass
from limitcheck.spec.formats.documents import Natural
from limitcheck.spec.generation.thresholds import non_uniform_threshold
from limitcheck.spec.wording import and_list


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
