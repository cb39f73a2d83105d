"""Lemma 11: what the queries equal under a product distribution, and the exact learner."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from typing import TypeAlias

from limitcheck.checkers import Finding
from limitcheck.checkers.papers.shuffle.shared.attacks import attacked
from limitcheck.checkers.papers.shuffle.shared.cases import ExactRun, Setup, StoredProduct
from limitcheck.checkers.papers.shuffle.shared.families import PRODUCT_GRID, grid, product_grid
from limitcheck.checkers.papers.shuffle.shared.learner_promises import (
    CLUSTERS,
    TOLD,
    TOO_TOLERANT,
    Count,
    Identifies,
)
from limitcheck.checkers.papers.shuffle.shared.relations import Relation, control, probability
from limitcheck.spec.shuffle import Instance, Pattern, Product, exact, quantities
from limitcheck.spec.shuffle.quantities import suffix_progress
from limitcheck.spec.shuffle.queries import POSITIVE, Contains, next_letter
from limitcheck.strategies import shuffle_tasks

Reading: TypeAlias = Callable[[Pattern, Product, int], list[Fraction] | None]
"""Q̃(j,i) for each j, or None where this reading leaves it undefined."""


def _as_a_quotient(target: Pattern, law: Product, i: int) -> list[Fraction] | None:
    row = suffix_progress(target, law, i)
    return [mass / row[-1] for mass in row] if row[-1] else None


def _from_the_front(target: Pattern, law: Product, i: int) -> list[Fraction]:
    return suffix_progress(target[::-1], law, i)


def stages(case: Setup[Product], instance: Instance) -> Iterator[tuple[int, Pattern, int]]:
    """ℓ, V and each h < n at which V can end."""
    for size, learned in case.prefixes():
        for h in range(size, case.distribution.n):
            if instance.probability((Contains(learned, h),)):
                yield size, learned, h


def _query_values(case: Setup[Product], instance: Instance, *, q: Reading) -> Iterator[Relation]:
    for size, learned, h in stages(case, instance):
        left = case.distribution.n - h - 1
        if (row := q(case.target, case.distribution, left)) is not None:
            for a in case.distribution.alphabet:
                first = len(case.target) - size - (a in case.target[size])
                given, total = next_letter(learned, h, a), f"Σ Q̃(j,{left}) over j ≥ {first}"
                yield Relation(
                    *probability(instance, POSITIVE, given), "=", total, sum(row[first:])
                )


_EXACT = Identifies(
    exact.exact_product_learner,
    quantities.exact_product_tolerance,
    Count("sn²", lambda s, n: s * n * n),
    f"It tries each position at which the pattern can end. {CLUSTERS}",
)

claims = [
    attacked(ExactRun[StoredProduct], shuffle_tasks.product_task, 70, letters=4, length=7).claim(
        "shuffle/lemma-11",
        "Repaired: under a product distribution, a learner that is told L identifies U with sn² "
        "queries at τ′, taken over the ℓ < L at which the next element is not all of Σ and the h "
        "that can occur. The count is above the paper's O(sn) because the learner tries every h.",
        _EXACT,
        TOO_TOLERANT,
        rests_on=["shuffle/lemma-11/query-values"],
        assumes=TOLD,
    ),
    _EXACT.halting(
        11,
        grid(ExactRun[StoredProduct], product_grid, "4 product laws, with exact answers"),
        None,
        "Tell the learner L, which the lemma does not.",
    ),
    PRODUCT_GRID.claim(
        "shuffle/lemma-11/query-values",
        "If Q̃(j,i) is the probability that the longest suffix of U in the last i letters has "
        "length j, then P(+|a,h) is its sum from j = L−ℓ−1 if a ∈ U_{ℓ+1}, and otherwise from L−ℓ.",
        partial(_query_values, q=suffix_progress),
        control("Q̃ reads U in the wrong order", q=_from_the_front),
        rests_on=["shuffle/lemma-1"],
    ),
    PRODUCT_GRID.claim(
        "shuffle/lemma-11/query-values-in-our-copy",
        "If Q̃(j,i) is a quotient for j < L and 1 for j = L, as in our copy of the text, then "
        "Lemma 11's sums of Q̃ give P(+|a,h), the probability of + if V ends at h and a follows.",
        partial(_query_values, q=_as_a_quotient),
        finding=Finding(
            "Probably only our copy of the text, not the paper: the two cases of Q̃'s definition "
            "seem to have been read as a numerator and a denominator.",
            True,
            "Take the numerator for j < L and the denominator for j = L; allow j = 0 and i = 0.",
            ("shuffle/lemma-11/query-values",),
            kind="ours",
        ),
    ),
]
