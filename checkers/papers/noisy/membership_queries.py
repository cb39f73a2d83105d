"""The paper's second open question: noisy generation in the limit from membership queries."""

from dataclasses import replace
from functools import cache, partial

from limitcheck.checkers import Control
from limitcheck.checkers.attack.listings import oracle_of, pairs_of
from limitcheck.checkers.attack.offered_generators import promise_of
from limitcheck.checkers.papers.noisy.common.infinite_classes import streams_on
from limitcheck.checkers.papers.noisy.common.kept_promises import (
    MIDDLE,
    generator_claim,
    one_example_sooner,
)
from limitcheck.spec.generation import HypothesisClass, Rule
from limitcheck.spec.membership import Pairs, membership_generator, noiseless_pairs


def _asking(hypotheses: HypothesisClass, pairs: Pairs | None = None) -> Rule:
    holds, points = oracle_of(hypotheses)
    return membership_generator(cache(holds), points, pairs=pairs or pairs_of(hypotheses))


_BY_MEMBERSHIP = replace(promise_of("membership"), generator=_asking)

membership_queries_are_enough = generator_claim(
    "noisy/membership-queries",
    "List the guesses (i, c): the target is hypothesis i, and all noise is among the first c "
    "points. On a countable class, Kleinberg and Mullainathan's generator, run on these guesses, "
    "needs only membership queries. It is right once it has reached the first true guess, and each "
    "earlier guess is contradicted or names a hypothesis with all unseen points of the target.",
    subject=_BY_MEMBERSHIP,
    search=streams_on(
        ["tails", "co-singletons", "multiples", "progressions"],
        [0, 2],
        streams=8,
        among=6,
        reach=replace(MIDDLE, largest=12),
    ),
    controls=[
        one_example_sooner(_BY_MEMBERSHIP),
        Control(
            "guesses that there is no noise",
            subject=replace(_BY_MEMBERSHIP, generator=partial(_asking, pairs=noiseless_pairs)),
        ),
    ],
)
