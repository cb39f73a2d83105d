"""Lemmas 2 and 5: the next-letter query under i.i.d. letters, and the exact learner on it."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from typing import TypeAlias

from limitcheck.checkers import Finding
from limitcheck.checkers.papers.shuffle.shared.attacks import attacked
from limitcheck.checkers.papers.shuffle.shared.cases import ExactRun, Goal, Setup, StoredIID
from limitcheck.checkers.papers.shuffle.shared.families import IID_GOALS, IID_GRID, grid, iid_grid
from limitcheck.checkers.papers.shuffle.shared.learner_promises import (
    CLUSTERS,
    TOLD,
    TOO_TOLERANT,
    Count,
    Identifies,
)
from limitcheck.checkers.papers.shuffle.shared.relations import (
    Lines,
    Relation,
    control,
    probability,
    reals,
    sizes,
)
from limitcheck.spec.shuffle import IID, Instance, Pattern, exact
from limitcheck.spec.shuffle.quantities import (
    chances,
    exact_iid_tolerance,
    iid_gap,
    progress,
    rearranged,
)
from limitcheck.spec.shuffle.queries import POSITIVE, Fact, Follows, Theta
from limitcheck.spec.shuffle.tolerances import Real, iid_condition_floor, iid_tolerance
from limitcheck.strategies import shuffle_tasks

Condition: TypeAlias = Callable[[Pattern, str], Fact]


def _matched_early(learned: Pattern, iid: IID) -> Fraction:
    """A = Pr[V ⊑ x[1,n−1]]."""
    return progress(chances(learned, iid.letters), iid.n - 1)[-1]


_VALUES: dict[str, Callable[[Fraction, Fraction, Fraction], Fraction]] = {
    "S": lambda tail, early, p: tail,
    "S/A": lambda tail, early, p: tail / early,
    "p·S/(1 − A + A·p)": lambda tail, early, p: p * tail / (1 - early + early * p),
}


def _query_values(
    case: Setup[IID], instance: Instance, *, fact: Condition, formula: str
) -> Iterator[Relation]:
    iid, size = case.distribution, len(case.target)
    for index, learned in case.prefixes():
        q = progress(chances(rearranged(case.target, index), iid.letters), iid.n - 1)
        early = _matched_early(learned, iid)
        for a, p in iid.letters.items():
            first = size - (a in case.target[index])
            value = _VALUES[formula](sum(q[first:], Fraction(0)), early, p)
            where = f"ℓ = {index}, where S sums Q(j,{iid.n - 1}) from j = {first}"
            query = probability(instance, POSITIVE, (fact(learned, a),))
            yield Relation(*query, "=", formula, value, where)


def _positive_tolerance(case: Setup[IID], instance: Instance) -> Iterator[Relation]:
    for index, _ in case.prefixes():
        tolerance = iid_gap(case.target, case.distribution, index) / 5
        yield Relation("τ′", tolerance, ">", "0", 0, f"ℓ = {index} elements learnt")


_EXACT = Identifies(
    exact.exact_iid_learner, exact_iid_tolerance, Count("sn", lambda s, n: s * n), CLUSTERS
)


def _condition(case: Setup[IID], instance: Instance, *, fact: Condition) -> Iterator[Relation]:
    for _, learned in case.prefixes():
        early = _matched_early(learned, case.distribution)
        yield Relation("A", early, "≥", "Pr[+]", instance.probability(POSITIVE))
        for a, p in case.distribution.letters.items():
            event = (fact(learned, a),)
            yield Relation(
                *probability(instance, event), "=", f"1 − A + A·p_{a}", 1 - early + early * p
            )


def _legitimate(case: Goal[IID], instance: Instance, *, often: bool = True) -> Iterator[Relation]:
    s, n, epsilon = case.setting.s, case.setting.n, case.epsilon
    tau, floor = iid_tolerance(s, n, epsilon), iid_condition_floor(s, n, epsilon)
    if often and instance.probability(POSITIVE) < epsilon - 2 * tau:
        return
    for _, learned in case.prefixes():
        for a, p in case.distribution.letters.items():
            if p >= epsilon / (2 * s * n) - 2 * tau:
                for event in (Theta(learned, a),), (Follows(learned, a),):
                    yield Relation(
                        *probability(instance, event), "≥", "the bound of Inequality 3", floor
                    )


def _letter_bounds(s: Real, n: Real, epsilon: Real, *, share: int = 4) -> Lines:
    yield from sizes(epsilon, s, n)
    tau, least = iid_tolerance(s, n, epsilon), epsilon / (share * s * n)
    rare, floor = epsilon / (2 * s * n), iid_condition_floor(s, n, epsilon)
    yield Relation("ε/(2sn) − 2τ", rare - 2 * tau, "≥", f"ε/({share}sn)", least)
    yield Relation("(s − 1)·n·ε/(2sn)", (s - 1) * n * rare, "≤", "ε/2", epsilon / 2)
    product = (epsilon - 2 * tau) * least
    yield Relation(f"(ε − 2τ)·ε/({share}sn)", product, "=", "Inequality 3's bound", floor)


claims = [
    attacked(ExactRun[StoredIID], shuffle_tasks.iid_task, 100, letters=5, length=8).claim(
        "shuffle/lemma-2",
        "Repaired: under i.i.d. letters, a learner that is told L identifies U with sn queries at "
        "τ′, the least Q(L−1,n−1)/5 over the ℓ at which the next element is not all of Σ.",
        _EXACT,
        TOO_TOLERANT,
        rests_on=["shuffle/lemma-2/query-repaired"],
        assumes=TOLD,
    ),
    _EXACT.halting(
        2,
        grid(ExactRun[StoredIID], iid_grid, "4 i.i.d. laws, with exact answers"),
        None,
        "Tell the learner L, which the lemma does not.",
    ),
    IID_GRID.claim(
        "shuffle/lemma-2/tolerance-as-printed",
        "Lemma 2's tolerance τ′ = Q(L−1,n−1)/5 is positive, so that the answers form two clusters.",
        _positive_tolerance,
        finding=Finding(
            "The proof of Lemma 2 overlooks an element that is all of Σ. The answers then form one "
            "cluster, and τ′ can be 0.",
            True,
            "Read one cluster as “every letter”, and leave such elements out of τ′.",
            ("shuffle/lemma-2",),
            kind="proof-step",
        ),
    ),
    IID_GRID.claim(
        "shuffle/lemma-2/query-as-printed",
        "Pr[+ | θ_{V,a} = a] is S, the sum of Q(j,n−1) from j = L−1 if a ∈ U_{ℓ+1} and otherwise "
        "from j = L.",
        partial(_query_values, fact=Theta, formula="S"),
        finding=Finding(
            "The proof of Lemma 2 gives the next-letter query the wrong value. The "
            "condition θ = a also takes in every string that "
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
        "Under i.i.d. letters, the printed query Pr[+ | θ_{V,a} = a] equals p_a·S/(1 − A + A·p_a). "
        "Here A = Pr[V ⊑ x[1,n−1]], and S sums Q(j,n−1) from j = L−1 for a right letter a, and "
        "from j = L for a wrong one.",
        partial(_query_values, fact=Theta, formula="p·S/(1 − A + A·p)"),
        control("it equals S/A", formula="S/A"),
        rests_on=["shuffle/lemma-5/condition"],
    ),
    IID_GRID.claim(
        "shuffle/lemma-2/query-repaired",
        "Under i.i.d. letters, Pr[+ | V ⊑ x[1,n−1], x_{I_V+1} = a] equals S/A, so right letters "
        "lead by Q(L−1,n−1)/A. Here A = Pr[V ⊑ x[1,n−1]], and S sums Q(j,n−1) from j = L−1 for a "
        "right letter a, and from j = L for a wrong one.",
        partial(_query_values, fact=Follows, formula="S/A"),
        control("it equals S", formula="S"),
        rests_on=["shuffle/lemma-8/recurrences"],
    ),
    IID_GOALS.claim(
        "shuffle/lemma-5",
        "If Pr[+] ≥ ε − 2τ and p_a ≥ ε/(2sn) − 2τ, the condition of the next-letter query, printed "
        "or repaired, has probability at least (1 − ε/(20sn² + 2ε))·ε²/(4sn).",
        _legitimate,
        control("however rare positives are", often=False),
        rests_on=["shuffle/lemma-1", "shuffle/lemma-5/condition", "shuffle/lemma-5/algebra"],
    ),
    IID_GRID.claim(
        "shuffle/lemma-5/condition",
        "With A = Pr[V ⊑ x[1,n−1]], Pr[θ_{V,a} = a] = 1 − A + A·p_a, and A ≥ Pr[+].",
        partial(_condition, fact=Theta),
        control("θ is never a for an unmatched V", fact=Follows),
    ),
    reals("all s, n ≥ 1 and 0 < ε ≤ 1").claim(
        "shuffle/lemma-5/algebra",
        "Inequalities 2 and 3 follow from the value of τ, and rare letters cost at most ε/2.",
        _letter_bounds,
        control("common letters reach ε/(2sn)", share=2),
    ),
]
