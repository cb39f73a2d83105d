"""Lemma 4: learning from strings of any length up to n, by learning each length alone."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial

from hypothesis import strategies as st

from limitcheck.checkers.claims.claim import Control
from limitcheck.checkers.papers.shuffle.shared.algebra import Lines, reals, sizes
from limitcheck.checkers.papers.shuffle.shared.cases import Run, StoredMixture
from limitcheck.checkers.papers.shuffle.shared.families import drawn
from limitcheck.checkers.papers.shuffle.shared.relations import Relation
from limitcheck.checkers.papers.shuffle.shared.runs import oracle_of, unless_trivial
from limitcheck.spec.shuffle import IID, Instance, Markov, iid_learner
from limitcheck.spec.shuffle.learning import Learner
from limitcheck.spec.shuffle.lengths import error_by_length, learn_by_length, length_test
from limitcheck.spec.shuffle.patterns import show_pattern
from limitcheck.spec.shuffle.queries import POSITIVE
from limitcheck.spec.shuffle.tolerances import Real
from limitcheck.strategies import shuffle


def _any_length(iid: IID) -> st.SearchStrategy[Markov]:
    chain = partial(Markov, iid.letters, dict.fromkeys(iid.letters, iid.letters))
    return shuffle.laws(range(iid.n + 1)).map(chain)


def _reduction(case: Run[Markov], instance: Instance, *, learner: Learner) -> Iterator[Relation]:
    patterns = learn_by_length(learner, oracle_of(case, instance), case.setting)
    listed = ", ".join(f"{show_pattern(v)} for length {k}" for k, v in patterns.items())
    working = partial(tuple, [f"The patterns learnt are: {listed or 'none'}."])
    error, positive = error_by_length(instance, patterns), instance.probability(POSITIVE)
    relation = Relation("the error", error, "≤", "ε", case.epsilon, working=working)
    return unless_trivial(relation, positive, 1 - positive)


def _thresholds(n: Real, epsilon: Real, dropped: Real, kept: Real, *, share: int = 4) -> Lines:
    """`dropped` and `kept` are the probabilities of two lengths that can meet those fates."""
    yield from sizes(epsilon, n)
    tolerance, negligible = length_test(n, epsilon)
    yield from (dropped - tolerance <= negligible, kept + tolerance > negligible)
    yield Relation("the mass of n dropped lengths", n * dropped, "≤", "ε/2", epsilon / 2)
    yield Relation("the mass of a kept length", kept, "≥", f"ε/({share}n)", epsilon / (share * n))


_MIXTURES = shuffle.instances(shuffle.iid_distributions(max_length=5).flatmap(_any_length))

claims = [
    drawn(
        Run[StoredMixture], _MIXTURES, "non-trivial runs, i.i.d. letters, n ≤ 5", 100, 1600
    ).claim(
        "shuffle/lemma-4",
        "Dropping the rare lengths, and learning each other length with error ε/2, gives error at "
        "most ε on Σ^{≤n}. Each length is learnt here by the repaired learner of Theorem 1.",
        partial(_reduction, learner=iid_learner),
        Control(
            "each length is learnt with error 9/10",
            subject=partial(
                _reduction,
                learner=lambda ask, told: iid_learner(ask, replace(told, epsilon=Fraction(9, 10))),
            ),
        ),
        rests_on=["shuffle/lemma-4/thresholds", "shuffle/theorem-1"],
    ),
    reals("all n ≥ 1 and 0 < ε ≤ 1").claim(
        "shuffle/lemma-4/thresholds",
        "Under any distribution, n dropped lengths weigh at most ε/2 together, and a kept length "
        "weighs at least ε/(4n).",
        _thresholds,
        Control("a kept length weighs ε/(3n)", subject=partial(_thresholds, share=3)),
    ),
]
