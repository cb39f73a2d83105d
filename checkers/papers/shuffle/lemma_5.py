"""Lemma 5: the next-letter query is legitimate under i.i.d. letters."""

from collections.abc import Iterator
from functools import partial

from limitcheck.checkers import Control
from limitcheck.checkers.papers.shuffle.lemma_2 import Condition, matched_early
from limitcheck.checkers.papers.shuffle.shared.cases import Goal, Setup
from limitcheck.checkers.papers.shuffle.shared.families import IID_GOALS, IID_GRID
from limitcheck.checkers.papers.shuffle.shared.relations import (
    Lines,
    Relation,
    probability,
    reals,
    sizes,
)
from limitcheck.spec.shuffle import IID, Instance
from limitcheck.spec.shuffle.queries import POSITIVE, Follows, Theta
from limitcheck.spec.shuffle.tolerances import Real, iid_condition_floor, iid_tolerance


def _condition(case: Setup[IID], instance: Instance, *, fact: Condition) -> Iterator[Relation]:
    for _, learned in case.prefixes():
        early = matched_early(learned, case.distribution)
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
    IID_GOALS.claim(
        "shuffle/lemma-5",
        "If Pr[+] ≥ ε − 2τ and p_a ≥ ε/(2sn) − 2τ, the condition of the next-letter query, printed "
        "or repaired, has probability at least (1 − ε/(20sn² + 2ε))·ε²/(4sn).",
        _legitimate,
        Control("however rare positives are", subject=partial(_legitimate, often=False)),
        rests_on=["shuffle/lemma-1", "shuffle/lemma-5/condition", "shuffle/lemma-5/algebra"],
    ),
    IID_GRID.claim(
        "shuffle/lemma-5/condition",
        "With A = Pr[V ⊑ x[1,n−1]], Pr[θ_{V,a} = a] = 1 − A + A·p_a, and A ≥ Pr[+].",
        partial(_condition, fact=Theta),
        Control("θ is never a for an unmatched V", subject=partial(_condition, fact=Follows)),
    ),
    reals("all s, n ≥ 1 and 0 < ε ≤ 1").claim(
        "shuffle/lemma-5/algebra",
        "Inequalities 2 and 3 follow from the value of τ, and rare letters cost at most ε/2.",
        _letter_bounds,
        Control("common letters reach ε/(2sn)", subject=partial(_letter_bounds, share=2)),
    ),
]
