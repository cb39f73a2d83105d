"""Corollary 3.7: on a countable class, Appendix F's generator climbs the first members."""

from dataclasses import replace

from limitcheck.checkers import Claim, fast_dimension
from limitcheck.checkers.attack.listings import chain_of
from limitcheck.checkers.attack.offered_generators import promise_of
from limitcheck.checkers.papers.noisy.common.infinite_classes import streams_on
from limitcheck.checkers.papers.noisy.common.kept_promises import (
    CLOSED_FORM,
    is_kept,
    one_example_sooner,
)
from limitcheck.checkers.papers.noisy.lemma_3_6 import THRESHOLD
from limitcheck.spec.formats import Match
from limitcheck.spec.generation import non_uniform_generator

_FIRST_MEMBERS = replace(
    promise_of("appendix-f"),
    generator=lambda h: non_uniform_generator(chain_of(h), fast_dimension),
)

every_countable_class_is_non_uniformly_generatable = Claim(
    "noisy/corollary-3.7",
    f"On a countable class, even one with NC_1 = ∞, Appendix F's generator {THRESHOLD}",
    subject=_FIRST_MEMBERS,
    check=is_kept,
    case=Match,
    search=streams_on(
        ["columns", "co-singletons", "lemma-3.5", "gaps"], [1, 2], streams=5, among=4
    ),
    controls=[one_example_sooner(_FIRST_MEMBERS)],
    rests_on=[CLOSED_FORM, "noisy/corollary-3.4", "noisy/lemma-3.6"],
)
