"""Theorem 2: it holds as printed, provided that plain answers are turned into ratios."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from limitcheck.checkers import Finding
from limitcheck.checkers.papers.shuffle.lemmas_3_and_10 import stages
from limitcheck.checkers.papers.shuffle.shared.attacks import SomeOracle, attacked
from limitcheck.checkers.papers.shuffle.shared.cases import LearnerRun, Setup, StoredMarkov
from limitcheck.checkers.papers.shuffle.shared.families import MARKOV_GRID, grid, markov_grid
from limitcheck.checkers.papers.shuffle.shared.learner_promises import (
    Count,
    WithinEpsilon,
    few_queries,
)
from limitcheck.checkers.papers.shuffle.shared.relations import (
    Lines,
    Relation,
    between,
    control,
    number,
    reals,
    sizes,
)
from limitcheck.spec.shuffle import Instance, Markov, Setting
from limitcheck.spec.shuffle.markov import (
    MarkovLearner,
    markov_learner,
    plain_markov_learner,
    printed_plain_markov_learner,
)
from limitcheck.spec.shuffle.quantities import lead
from limitcheck.spec.shuffle.queries import POSITIVE, Contains
from limitcheck.spec.shuffle.tolerances import Real, markov_plain_tolerance, markov_tolerance
from limitcheck.strategies import shuffle_tasks

_EXACT = grid(
    LearnerRun[StoredMarkov],
    markov_grid,
    "4 chains, with exact answers and ε = 1/10",
    epsilon=(Fraction(1, 10),),
)


def _tolerances(n: Real, h: Real, epsilon: Real, c: Real, t: Real, *, terms: int = 3) -> Lines:
    yield from (*sizes(epsilon, n), *between(0, h, n - 1), c > 0, t > 0)
    tau = markov_tolerance(n, epsilon)
    likely = 3 * n * tau
    yield Relation("(ε − 2τ)/n", (epsilon - 2 * tau) / n, "=", "(3n + 2)τ", likely + 2 * tau)
    yield Relation("1 − τ", 1 - tau, "≥", "the halting threshold", 1 - epsilon + 2 * tau)
    yield Relation(f"3nτ/({terms}(n − h))", likely / (terms * (n - h)), "≥", "τ", tau)
    plain = markov_plain_tolerance(n, epsilon, c, t)
    yield Relation("τ̄", plain, "=", "τ·3nτ·c·t", tau * likely * c * t)


def _lead_is_large(case: Setup[Markov], instance: Instance, *, late: int = 0) -> Iterator[Relation]:
    for learned, h, where in stages(case):
        value = instance.conditional(POSITIVE, (Contains(learned, h),))
        g = lead(case.target, case.distribution, len(learned), h + late)
        yield Relation("Pr[+ | I_v = h]", value, "≤", "G", g, where)


def _ratios(n: Real, epsilon: Real, floor: Real, reached: Real, *, slack: int = 1) -> Lines:
    """`floor` is c·t, and `reached` is Pr[I_v = h] at a position that the learner may use."""
    yield from (*sizes(epsilon, n), floor > 0, 2 * floor <= 1)
    tau, plain = markov_tolerance(n, epsilon), slack * markov_plain_tolerance(n, epsilon, floor, 1)
    yield from between(3 * n * tau, reached, 1)
    test = 2 * plain / (epsilon - 2 * tau - plain)
    yield Relation("the error of a test", test, "≤", "τ", tau)
    noise = n * 2 * plain / (reached * floor - plain)
    yield Relation("twice the error of Ψ", 2 * noise, "<", "the least lead", 3 * n * tau / reached)


def _rules(learner: MarkovLearner, setting: Setting) -> str:
    cuts = learner.cuts(setting)
    return (
        "The learner gives up if $Pr[+]$ is answered at most "
        f"{number(cuts.negative)}. It then grows a word $V$ until + given $V ⊑ x$ is answered at "
        f"least {number(cuts.positive)}, or $V$ has $n$ letters. It takes a position $h$ for which "
        f"$Pr[+, I_V = h]$ is answered at least {number(cuts.likely)}, and stops if there is none. "
        "It adds the letter whose scores at position $h + 1$ have the largest sum over all lengths."
    )


_TOO_TOLERANT = (
    control("τ is ε", tolerance=lambda n, epsilon: epsilon),
    control("the tolerance is 4 times as large", slack=4),
)
_QUERIES = Count("(n + 1)(1 + (s + 1)n/2)", lambda s, n: n + 1 + (s + 1) * n * (n + 1) // 2)
_FEWER = Count("(s + 1)(n + 1)", lambda s, n: (s + 1) * (n + 1))
_runs = partial(attacked, LearnerRun[StoredMarkov], shuffle_tasks.markov_task, letters=4, length=7)

claims = [
    _runs(100).claim(
        "shuffle/theorem-2",
        "Under a Markov chain, conditional queries at τ = ε/(3n² + 2n + 2) give a hypothesis with "
        "error at most ε, whatever the oracle answers within τ.",
        WithinEpsilon(markov_learner, _rules),
        control("the learner stops one letter early", stops_early=True),
        *_TOO_TOLERANT,
        rests_on=[
            "shuffle/lemma-3/query-values",
            "shuffle/lemma-10",
            "shuffle/theorem-2/lead",
            "shuffle/theorem-2/algebra",
        ],
    ),
    _runs(50).claim(
        "shuffle/theorem-2/latest-position",
        "Under a Markov chain, Theorem 2's learner has error at most ε even if it takes the last "
        "position h that passes its test, where the right letter leads by least, and not the "
        "first.",
        WithinEpsilon(markov_learner, _rules).changed(choose=max),
        *_TOO_TOLERANT,
        rests_on=["shuffle/theorem-2"],
    ),
    _runs(50).claim(
        "shuffle/theorem-2/plain-queries",
        "Under a Markov chain, plain queries at the printed τ̄ give error at most ε, if each "
        "conditional probability is estimated as a ratio.",
        WithinEpsilon(plain_markov_learner, _rules),
        *_TOO_TOLERANT,
        rests_on=["shuffle/theorem-2", "shuffle/theorem-2/ratios"],
    ),
    reals("all n ≥ 1, 0 < ε ≤ 1, 0 < c·t ≤ 1/2 and 3nτ ≤ Pr[I_v = h] ≤ 1").claim(
        "shuffle/theorem-2/ratios",
        "At the printed τ̄, ratios answer the tests of Theorem 2's learner to within τ, and move Ψ "
        "by less than half of the right letter's lead, which is at least 3nτ/Pr[I_v = h].",
        _ratios,
        control("at twice τ̄", slack=2),
        rests_on=[
            "shuffle/theorem-1/ratio-error",
            "shuffle/lemma-10/condition",
            "shuffle/theorem-2/lead",
        ],
    ),
    reals("all n ≥ 1, h < n, 0 < ε ≤ 1 and c, t > 0").claim(
        "shuffle/theorem-2/algebra",
        "The thresholds of Lemma 10 and Theorem 2 follow from τ, a lead of 3nτ covers the noise in "
        "Ψ, and τ̄ is τ times the least probability of a condition.",
        _tolerances,
        control("τ is a quarter of the lead per term", terms=4),
    ),
    _EXACT.claim(
        "shuffle/theorem-2/plain-queries-as-printed",
        "Under a Markov chain, if Theorem 2's learner adds the letter with the largest raw sum Ψ̄ "
        "of Equation 13, its error is at most ε.",
        WithinEpsilon(printed_plain_markov_learner, _rules),
        finding=Finding(
            "Our own learner for plain queries, since the text does not say how Ψ̄ is used. It "
            "lets Ψ̄ simply stand in for Ψ, and so favours frequent letters.",
            True,
            "Estimate each term of Ψ as a ratio of two answers, at the printed τ̄.",
            ("shuffle/theorem-2/plain-queries",),
            kind="ours",
        ),
    ),
    _runs(60, letters=3, length=6, by=SomeOracle).claim(
        "shuffle/theorem-2/query-count",
        "Theorem 2's learner asks at most (n + 1)(1 + (s + 1)n/2) conditional queries, or twice "
        "as many plain ones: O(sn²).",
        partial(few_queries, learners=(markov_learner, plain_markov_learner), count=_QUERIES),
        control("as few as Theorem 1 needs", _EXACT.search, count=_FEWER),
        rests_on=["shuffle/theorem-2"],
    ),
    MARKOV_GRID.claim(
        "shuffle/theorem-2/lead",
        "Pr[+ | I_v = h] is at most G, the lead in Ψ that Lemma 3 gives the right letter. So where "
        "positives are likely, that lead is clear.",
        _lead_is_large,
        control("G loses its last term", late=1),
        rests_on=["shuffle/lemma-3/query-values"],
    ),
]
