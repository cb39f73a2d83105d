"""Lemmas 2, 3 and 11: the exact learners at their tolerances τ′, and when they may halt."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from typing import Any, NamedTuple

from limitcheck.checkers.claims.claim import Control
from limitcheck.checkers.claims.results import Finding
from limitcheck.checkers.papers.shuffle.cases import (
    ExactRun,
    StoredIID,
    StoredMarkov,
    StoredProduct,
)
from limitcheck.checkers.papers.shuffle.families import (
    drawn,
    grid,
    iid_grid,
    markov_grid,
    product_grid,
)
from limitcheck.checkers.papers.shuffle.runs import Count, Statement, identifies
from limitcheck.spec.shuffle import Pattern, exact, quantities
from limitcheck.strategies import shuffle


class _Lemma(NamedTuple):
    learner: exact.ExactLearner
    tolerance: Callable[[Pattern, Any], Fraction]
    queries: Count

    def repaired(self) -> Statement:
        return identifies(*self)

    def halting_as_printed(self) -> Statement:
        return identifies(replace(self.learner, halts=exact.looks_certain), self.tolerance)

    def too_tolerant(self) -> Control:
        loose = identifies(self.learner, lambda target, law: 3 * self.tolerance(target, law))
        return Control("the tolerance is 3τ′", subject=loose)


_IID = _Lemma(
    exact.exact_iid_learner, quantities.exact_iid_tolerance, Count("sn", lambda s, n: s * n)
)
_MARKOV = _Lemma(
    exact.exact_markov_learner,
    quantities.exact_markov_tolerance,
    Count("sn(n + 3)/2", lambda s, n: s * n * (n + 3) // 2),
)
_PRODUCT = _Lemma(
    exact.exact_product_learner,
    quantities.exact_product_tolerance,
    Count("sn²", lambda s, n: s * n * n),
)

_TOLD = ["that the exact learner is told L, and that no element of the target is all of Σ"]
_HALTING = (
    "At τ′, the learner of Lemma {} is exact if it halts once Pr[+ | V ⊑ x] is answered within τ′ "
    "of 1, which is the strictest test that is sure to pass at V = U."
)
_GAP = (
    "A gap in the proof of Lemma {}. τ′ is fine enough to find each next element, but not to tell "
    "from Pr[+ | V ⊑ x] whether one is left. The approximate learners are not affected."
)

claims = [
    drawn(
        ExactRun[StoredIID], shuffle.instances(shuffle.iid_distributions()), "repaired, n ≤ 6", 250
    ).claim(
        "shuffle/lemma-2",
        "Repaired: under i.i.d. letters, sn queries identify U at τ′ = min over ℓ of Q(L−1,n−1)/5.",
        _IID.repaired(),
        _IID.too_tolerant(),
        rests_on=["shuffle/lemma-2/query-repaired"],
        assumes=_TOLD,
    ),
    grid(ExactRun[StoredIID], iid_grid, "4 i.i.d. laws").claim(
        "shuffle/lemma-2/halting",
        _HALTING.format(2),
        _IID.halting_as_printed(),
        finding=Finding(_GAP.format(2), None, "Tell the learner L.", ("shuffle/lemma-2",)),
    ),
    drawn(
        ExactRun[StoredMarkov],
        shuffle.instances(shuffle.markov_distributions()),
        "repaired, n ≤ 6",
        250,
    ).claim(
        "shuffle/lemma-3",
        "Repaired: under a Markov chain, sn(n + 3)/2 queries identify u at τ′, taking h = ℓ and "
        "halting once v followed by any one letter is positive.",
        _MARKOV.repaired(),
        _MARKOV.too_tolerant(),
        rests_on=["shuffle/lemma-3/query-values", "shuffle/lemma-3/useful-positions"],
    ),
    grid(ExactRun[StoredMarkov], markov_grid, "4 chains").claim(
        "shuffle/lemma-3/halting",
        _HALTING.format(3),
        _MARKOV.halting_as_printed(),
        finding=Finding(
            _GAP.format(3),
            True,
            "Halt when χ_{v,a,ℓ+1}, which is 0 or 1, is 1 for every letter a.",
            ("shuffle/lemma-3",),
        ),
    ),
    drawn(
        ExactRun[StoredProduct],
        shuffle.instances(shuffle.product_distributions()),
        "repaired, n ≤ 5",
        250,
    ).claim(
        "shuffle/lemma-11",
        "Repaired: under a product distribution, sn² queries identify U at τ′, with ℓ < L in its "
        "formula. The count is above the paper's O(sn) because the learner tries every h.",
        _PRODUCT.repaired(),
        _PRODUCT.too_tolerant(),
        rests_on=["shuffle/lemma-11/query-values"],
        assumes=_TOLD,
    ),
    grid(ExactRun[StoredProduct], product_grid, "4 product laws").claim(
        "shuffle/lemma-11/halting",
        _HALTING.format(11),
        _PRODUCT.halting_as_printed(),
        finding=Finding(_GAP.format(11), None, "Tell the learner L.", ("shuffle/lemma-11",)),
    ),
]
