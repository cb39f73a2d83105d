"""Theorem 2: it holds as printed, provided that plain answers are turned into ratios."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial

from limitcheck.checkers.claims.claim import Control
from limitcheck.checkers.claims.results import Finding
from limitcheck.checkers.papers.shuffle.lemma_3 import stages
from limitcheck.checkers.papers.shuffle.shared.algebra import Lines, between, reals, sizes
from limitcheck.checkers.papers.shuffle.shared.cases import (
    Run,
    Setup,
    StoredMarkov,
)
from limitcheck.checkers.papers.shuffle.shared.families import (
    MARKOV_GRID,
    drawn,
    grid,
    markov_grid,
)
from limitcheck.checkers.papers.shuffle.shared.relations import Relation
from limitcheck.checkers.papers.shuffle.shared.runs import Count, few_queries, within_epsilon
from limitcheck.spec.shuffle import Instance, Markov
from limitcheck.spec.shuffle.markov import (
    MarkovLearner,
    markov_learner,
    plain_markov_learner,
    printed_plain_markov_learner,
)
from limitcheck.spec.shuffle.quantities import lead
from limitcheck.spec.shuffle.queries import POSITIVE, Contains
from limitcheck.spec.shuffle.tolerances import Real, markov_plain_tolerance, markov_tolerance
from limitcheck.strategies import shuffle

_INSTANCES = shuffle.instances(shuffle.markov_distributions())
_RUNS = drawn(Run[StoredMarkov], _INSTANCES, "non-trivial runs, n ≤ 6", 150, 1800)
_EXACT = grid(Run[StoredMarkov], markov_grid, "4 chains, exact answers", epsilon=(Fraction(1, 10),))


def _tolerances(n: Real, h: Real, epsilon: Real, c: Real, t: Real, *, terms: int = 3) -> Lines:
    yield from (*sizes(epsilon, n), *between(0, h, n - 1), c > 0, t > 0)
    tau = markov_tolerance(n, epsilon)
    likely = 3 * n * tau
    yield Relation("(ε − 2τ)/n", (epsilon - 2 * tau) / n, "=", "(3n + 2)τ", likely + 2 * tau)
    yield Relation("1 − τ", 1 - tau, "≥", "the halting threshold", 1 - epsilon + 2 * tau)
    yield Relation(f"3nτ/({terms}(n − h))", likely / (terms * (n - h)), "≥", "τ", tau)
    plain = markov_plain_tolerance(n, epsilon, c, t)
    yield Relation("τ̄", plain, "=", "τ·3nτ·c·t", tau * likely * c * t)


def _too_tolerant(learner: MarkovLearner) -> Control:
    loose = replace(learner, tolerance=lambda n, epsilon: epsilon)
    return Control("τ is ε", subject=within_epsilon(loose), search=_EXACT.search)


_LATEST = replace(markov_learner, choose=max)
_at_most = partial(few_queries, markov_learner, plain_markov_learner)


def _lead_is_large(case: Setup[Markov], instance: Instance, *, late: int = 0) -> Iterator[Relation]:
    for learned, h, where in stages(case):
        value = instance.conditional(POSITIVE, (Contains(learned, h),))
        g = lead(case.target, case.distribution, len(learned), h + late)
        yield Relation("Pr[+ | I_v = h]", value, "≤", "G", g, where)


claims = [
    _RUNS.claim(
        "shuffle/theorem-2",
        "Under a Markov chain, conditional queries at τ = ε/(3n² + 2n + 2) give a hypothesis with "
        "error at most ε, whatever the oracle answers within τ.",
        within_epsilon(markov_learner),
        Control(
            "the learner stops one letter early",
            subject=within_epsilon(lambda ask, told: (markov_learner(ask, told) or ())[:-1]),
        ),
        rests_on=[
            "shuffle/lemma-3/query-values",
            "shuffle/lemma-10",
            "shuffle/theorem-2/lead",
            "shuffle/theorem-2/algebra",
        ],
    ),
    _RUNS.claim(
        "shuffle/theorem-2/latest-position",
        "Theorem 2 also holds if the learner takes the last h that passes its test, where G is "
        "least, and not the first.",
        within_epsilon(_LATEST),
        _too_tolerant(_LATEST),
        rests_on=["shuffle/theorem-2"],
    ),
    reals("all n ≥ 1, h < n, 0 < ε ≤ 1 and c, t > 0").claim(
        "shuffle/theorem-2/algebra",
        "The thresholds of Lemma 10 and Theorem 2 follow from τ, a lead of 3nτ covers the noise in "
        "Ψ, and τ̄ is τ times the least probability of a condition.",
        _tolerances,
        Control("τ is a quarter of the lead per term", subject=partial(_tolerances, terms=4)),
    ),
    _RUNS.claim(
        "shuffle/theorem-2/plain-queries",
        "Plain queries at the printed τ̄ give error at most ε, if each conditional probability is "
        "estimated as a ratio.",
        within_epsilon(plain_markov_learner),
        _too_tolerant(plain_markov_learner),
        rests_on=["shuffle/theorem-2", "shuffle/theorem-2/algebra"],
    ),
    _EXACT.claim(
        "shuffle/theorem-2/plain-queries-as-printed",
        "Taking the letter with the largest raw Ψ̄ of Equation 13, the error is at most ε.",
        within_epsilon(printed_plain_markov_learner),
        finding=Finding(
            "The plain-query algorithm of Theorem 2, if Ψ̄ simply stands in for Ψ: it favours "
            "frequent letters. The text does not say how Ψ̄ is used.",
            True,
            "Estimate each term of Ψ as a ratio of two answers, at the printed τ̄.",
            ("shuffle/theorem-2/plain-queries",),
            kind="ours",
        ),
    ),
    drawn(Run[StoredMarkov], _INSTANCES, "runs, n ≤ 6", 60).claim(
        "shuffle/theorem-2/query-count",
        "The learner asks at most (n + 1)(1 + (s + 1)n/2) conditional queries, or twice as many "
        "plain ones: O(sn²).",
        _at_most(Count("(n + 1)(1 + (s + 1)n/2)", lambda s, n: n + 1 + (s + 1) * n * (n + 1) // 2)),
        Control(
            "as few as Theorem 1 needs",
            subject=_at_most(Count("(s + 1)(n + 1)", lambda s, n: (s + 1) * (n + 1))),
            search=_EXACT.search,
        ),
        rests_on=["shuffle/theorem-2"],
    ),
    MARKOV_GRID.claim(
        "shuffle/theorem-2/lead",
        "Pr[+ | I_v = h] ≤ G: where positives are likely, the right letter has a clear lead.",
        _lead_is_large,
        Control("G loses its last term", subject=partial(_lead_is_large, late=1)),
        rests_on=["shuffle/lemma-3/query-values"],
    ),
]
