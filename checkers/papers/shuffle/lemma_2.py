"""Lemma 2: what the next-letter query equals under i.i.d. letters, and the exact learner."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import TypeAlias

from limitcheck.checkers.claims.claim import Control
from limitcheck.checkers.claims.results import Finding
from limitcheck.checkers.papers.shuffle.shared.cases import (
    ExactRun,
    Setup,
    StoredIID,
)
from limitcheck.checkers.papers.shuffle.shared.exact_lemmas import GAP, HALTING, TOLD, ExactLemma
from limitcheck.checkers.papers.shuffle.shared.families import (
    IID_GRID,
    drawn,
    grid,
    iid_grid,
)
from limitcheck.checkers.papers.shuffle.shared.relations import Relation
from limitcheck.checkers.papers.shuffle.shared.runs import Count
from limitcheck.spec.shuffle import IID, Instance, Pattern, exact, quantities
from limitcheck.spec.shuffle.quantities import chances, exact_iid_tolerance, progress, rearranged
from limitcheck.spec.shuffle.queries import POSITIVE, Fact, Follows, Theta, show_probability
from limitcheck.strategies import shuffle

Condition: TypeAlias = Callable[[Pattern, str], Fact]


def matched_early(learned: Pattern, iid: IID) -> Fraction:
    """A = Pr[V ⊑ x[1,n−1]]."""
    return progress(chances(learned, iid.letters), iid.n - 1)[-1]


def _query_values(
    fact: Condition, formula: str, value: Callable[[Fraction, Fraction, Fraction], Fraction]
) -> Callable[[Setup[IID], Instance], Iterator[Relation]]:
    """Pr[+ | fact] is value(S_a, A, p_a)."""

    def statement(case: Setup[IID], instance: Instance) -> Iterator[Relation]:
        iid, size = case.distribution, len(case.target)
        for index, learned in case.prefixes():
            q = progress(chances(rearranged(case.target, index), iid.letters), iid.n - 1)
            early = matched_early(learned, iid)
            for a, p in iid.letters.items():
                first = size - (a in case.target[index])
                given, tail = (fact(learned, a),), sum(q[first:], Fraction(0))
                yield Relation(
                    show_probability(POSITIVE, given),
                    instance.conditional(POSITIVE, given),
                    "=",
                    formula,
                    value(tail, early, p),
                    f"ℓ = {index}, where S sums Q(j,{iid.n - 1}) from j = {first}",
                )

    return statement


def _positive_tolerance(case: Setup[IID], instance: Instance) -> Iterator[Relation]:
    yield Relation("τ′", exact_iid_tolerance(case.target, case.distribution), ">", "0", 0)


_IID = ExactLemma(
    exact.exact_iid_learner, quantities.exact_iid_tolerance, Count("sn", lambda s, n: s * n)
)


claims = [
    IID_GRID.claim(
        "shuffle/lemma-2/query-as-printed",
        "Pr[+ | θ_{V,a} = a] is S, the sum of Q(j,n−1) from j = L−1 if a ∈ U_{ℓ+1} and otherwise "
        "from j = L.",
        _query_values(Theta, "S", lambda tail, early, p: tail),
        finding=Finding(
            "A step in the proof of Lemma 2. The condition θ = a also takes in every string that "
            "misses V, which lowers the value by a factor that depends on p_a.",
            True,
            "Condition on V ⊑ x[1,n−1] and x_{I_V+1} = a. The value is then S/A, and the gap "
            "between right and wrong letters is at least the paper's.",
            ("shuffle/lemma-2/query-repaired", "shuffle/lemma-2"),
            kind="proof-step",
        ),
    ),
    IID_GRID.claim(
        "shuffle/lemma-2/value-of-printed-query",
        "The printed query Pr[+ | θ_{V,a} = a] equals p_a·S/(1 − A + A·p_a).",
        _query_values(Theta, "p·S/(1 − A + A·p)", lambda tail, a, p: p * tail / (1 - a + a * p)),
        Control("it equals S/A", subject=_query_values(Theta, "S/A", lambda tail, a, p: tail / a)),
        rests_on=["shuffle/lemma-5/condition"],
    ),
    IID_GRID.claim(
        "shuffle/lemma-2/query-repaired",
        "Pr[+ | V ⊑ x[1,n−1], x_{I_V+1} = a] equals S/A, so right letters lead by Q(L−1,n−1)/A.",
        _query_values(Follows, "S/A", lambda tail, early, p: tail / early),
        Control("it equals S", subject=_query_values(Follows, "S", lambda tail, early, p: tail)),
        rests_on=["shuffle/lemma-8/recurrences"],
    ),
    IID_GRID.claim(
        "shuffle/lemma-2/tolerance-as-printed",
        "τ′ = Q(L−1,n−1)/5 is positive, so that the answers form two clusters.",
        _positive_tolerance,
        finding=Finding(
            "An edge case of Lemma 2. If the next element is all of Σ, the answers form one "
            "cluster, and τ′ can be 0.",
            True,
            "Read one cluster as “every letter”. Theorem 1 is not affected.",
            ("shuffle/lemma-2", "shuffle/theorem-1"),
            kind="proof-step",
        ),
    ),
    drawn(
        ExactRun[StoredIID], shuffle.instances(shuffle.iid_distributions()), "repaired, n ≤ 6", 250
    ).claim(
        "shuffle/lemma-2",
        "Repaired: under i.i.d. letters, sn queries identify U at τ′ = min over ℓ of Q(L−1,n−1)/5.",
        _IID.repaired(),
        _IID.too_tolerant(),
        rests_on=["shuffle/lemma-2/query-repaired"],
        assumes=TOLD,
    ),
    grid(ExactRun[StoredIID], iid_grid, "4 i.i.d. laws").claim(
        "shuffle/lemma-2/halting",
        HALTING.format(2),
        _IID.halting_as_printed(),
        finding=Finding(
            GAP.format(2), None, "Tell the learner L.", ("shuffle/lemma-2",), kind="proof-step"
        ),
    ),
]
