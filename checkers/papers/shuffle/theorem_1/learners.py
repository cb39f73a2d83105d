"""Theorem 1: its algorithm fails as printed, and meets the stated tolerances once repaired."""

from dataclasses import replace
from fractions import Fraction
from functools import partial

from limitcheck.checkers.claims.claim import Control
from limitcheck.checkers.claims.results import Finding
from limitcheck.checkers.papers.shuffle.shared.cases import Run, StoredIID
from limitcheck.checkers.papers.shuffle.shared.families import drawn, grid, iid_grid, letters
from limitcheck.checkers.papers.shuffle.shared.runs import Count, few_queries, within_epsilon
from limitcheck.spec.shuffle import IID, iid
from limitcheck.strategies import shuffle

_INSTANCES = shuffle.instances(shuffle.iid_distributions())
_RUNS = drawn(Run[StoredIID], _INSTANCES, "repaired learner, non-trivial runs, n ≤ 6", 250)
_EPSILONS = (Fraction(1, 10), Fraction(1, 50))

# On two letters and single-letter elements, a failure owes nothing to our rule for clusters.
_WORDS = grid(
    Run[StoredIID],
    lambda n: iid_grid(n)[:3],
    "words on 2 letters, exact answers",
    (6, 6),
    size=3,
    principal=True,
    epsilon=_EPSILONS,
)
_RARE = grid(
    Run[StoredIID],
    lambda n: [IID(letters(200, 200, 1), n)],
    "one rare letter in 3, exact answers",
    (3, 3),
    size=3,
    epsilon=_EPSILONS[:1],
)


_LOOSE = replace(iid.plain_iid_learner, tolerance=lambda s, n, epsilon: epsilon / 4)
_at_most = partial(few_queries, iid.iid_learner, iid.plain_iid_learner)


claims = [
    _RUNS.claim(
        "shuffle/theorem-1",
        "Repaired: under i.i.d. letters, conditional queries at τ = ε²/(40sn² + 4ε) give a "
        "hypothesis with error at most ε, whatever the oracle answers within τ.",
        within_epsilon(iid.iid_learner),
        Control(
            "the learner stops one element early",
            subject=within_epsilon(lambda ask, told: (iid.iid_learner(ask, told) or ())[:-1]),
        ),
        rests_on=["shuffle/lemma-5", "shuffle/lemma-2/query-repaired", "shuffle/theorem-1/gap"],
    ),
    _WORDS.claim(
        "shuffle/theorem-1/algorithm-as-printed",
        "With the printed query Pr[+ | θ_{V,a} = a], the learner's error is at most ε.",
        within_epsilon(iid.printed_iid_learner),
        finding=Finding(
            "The algorithm of Theorem 1 as printed, even with exact answers: a frequent wrong "
            "letter can score above a rare right one.",
            True,
            "Condition on V ⊑ x[1,n−1] and x_{I_V+1} = a. The printed τ and query count stand.",
            ("shuffle/theorem-1", "shuffle/theorem-1/query-count"),
            kind="algorithm",
        ),
    ),
    _RARE.claim(
        "shuffle/theorem-1/rare-letters-unqueried",
        "With the repaired query, it is enough not to ask about rare letters.",
        within_epsilon(replace(iid.iid_learner, restriction=iid.every_string)),
        finding=Finding(
            "One reading of how Lemma 5 sets rare letters aside. Strings that hold them still "
            "count in the answers, and can split a true cluster.",
            True,
            "Add to every query the condition that x holds no rare letter.",
            ("shuffle/theorem-1",),
            kind="ours",
        ),
    ),
    _RUNS.claim(
        "shuffle/theorem-1/plain-queries",
        "Repaired: plain queries at the printed τ̄ give error at most ε, if each conditional "
        "probability is estimated as a ratio.",
        within_epsilon(iid.plain_iid_learner),
        Control("τ is ε/4", subject=within_epsilon(_LOOSE), search=_WORDS.search),
        rests_on=["shuffle/theorem-1", "shuffle/theorem-1/algebra"],
    ),
    _WORDS.claim(
        "shuffle/theorem-1/plain-queries-as-printed",
        "Comparing the raw values of Equation 8, the learner's error is at most ε.",
        within_epsilon(iid.printed_plain_iid_learner),
        finding=Finding(
            "The plain-query algorithm of Theorem 1, if Equation 8's values are compared as they "
            "are. The text does not say to divide them.",
            True,
            "Estimate each conditional probability as a ratio of two answers, at the printed τ̄.",
            ("shuffle/theorem-1/plain-queries",),
            kind="ours",
        ),
    ),
    drawn(Run[StoredIID], _INSTANCES, "repaired learner, n ≤ 6", 80).claim(
        "shuffle/theorem-1/query-count",
        "The repaired learner asks at most (s + 1)(n + 1) conditional queries, or twice as many "
        "plain ones: O(sn).",
        _at_most(Count("(s + 1)(n + 1)", lambda s, n: (s + 1) * (n + 1))),
        Control(
            "one query fewer",
            subject=_at_most(Count("sn + s + n", lambda s, n: s * n + s + n)),
            search=_WORDS.search,
        ),
        rests_on=["shuffle/theorem-1"],
    ),
]
