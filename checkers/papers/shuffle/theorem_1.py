"""Theorem 1: its algorithm fails as printed, and meets the stated tolerances once repaired."""

from fractions import Fraction
from functools import partial

from limitcheck.checkers import Finding
from limitcheck.checkers.papers.shuffle.shared.attacks import SomeOracle, attacked
from limitcheck.checkers.papers.shuffle.shared.cases import LearnerRun, StoredIID
from limitcheck.checkers.papers.shuffle.shared.families import grid, iid_grid, letters
from limitcheck.checkers.papers.shuffle.shared.learner_promises import (
    Count,
    WithinEpsilon,
    few_queries,
)
from limitcheck.checkers.papers.shuffle.shared.relations import control, number
from limitcheck.spec.shuffle import IID, Setting, iid
from limitcheck.strategies import shuffle_tasks


def _rules(learner: iid.IIDLearner, setting: Setting) -> str:
    cuts = learner.cuts(setting)
    return (
        "The learner sets a letter aside as rare if its probability is answered at most "
        f"{number(cuts.rare)}, and gives up if that of + is answered at most "
        f"{number(cuts.negative)}. It then grows a pattern $V$ until + given $V ⊑ x$ is answered "
        f"at least {number(cuts.positive)}, or $V$ has $n$ elements. It scores each letter with "
        "one query, and adds the letters above the highest step of more than "
        f"{number(cuts.gap)} between their scores, or all of them if there is no such step."
    )


_WRONG_CONSTANTS = (
    control("the tolerance is 300 times as large", slack=300),
    control("the thresholds are at ε, not ε/2", label_share=Fraction(1)),
    control("letters are dropped below ε/n, not ε/(2sn)", letter_share=lambda s: Fraction(1)),
)
_runs = partial(attacked, LearnerRun[StoredIID], shuffle_tasks.iid_task, letters=5, length=8)
_EPSILONS = (Fraction(1, 10), Fraction(1, 50))

# On two letters and single-letter elements, a failure owes nothing to our rule for clusters.
_WORDS = grid(
    LearnerRun[StoredIID],
    lambda n: iid_grid(n)[:3],
    "3 i.i.d. laws on two letters, with exact answers and 2 values of ε",
    (6, 6),
    size=3,
    principal=True,
    epsilon=_EPSILONS,
)
_RARE = grid(
    LearnerRun[StoredIID],
    lambda n: [IID(letters(200, 200, 1), n)],
    "an i.i.d. law with one rare letter in three, with exact answers",
    (3, 3),
    size=3,
    epsilon=_EPSILONS[:1],
)
_COUNTED = _runs(60, letters=3, length=6, by=SomeOracle)
_at_most = partial(few_queries, learners=(iid.iid_learner, iid.plain_iid_learner))

claims = [
    _runs(200).claim(
        "shuffle/theorem-1",
        "Repaired: under i.i.d. letters, conditional queries at τ = ε²/(40sn² + 4ε) give a "
        "hypothesis with error at most ε, whatever the oracle answers within τ.",
        WithinEpsilon(iid.iid_learner, _rules),
        control("the learner stops one element early", stops_early=True),
        *_WRONG_CONSTANTS,
        rests_on=["shuffle/lemma-5", "shuffle/lemma-2/query-repaired", "shuffle/theorem-1/gap"],
    ),
    _WORDS.claim(
        "shuffle/theorem-1/algorithm-as-printed",
        "Under i.i.d. letters, if Theorem 1's learner scores a letter a by the printed query "
        "Pr[+ | θ_{V,a} = a], its error is at most ε.",
        WithinEpsilon(iid.printed_iid_learner, _rules),
        finding=Finding(
            "The algorithm of Theorem 1 can add the wrong letter, even with exact answers. Its "
            "query lets a frequent wrong letter score above a rare right one.",
            True,
            "Condition on V ⊑ x[1,n−1] and x_{I_V+1} = a, keeping the printed τ and query count.",
            ("shuffle/theorem-1", "shuffle/theorem-1/query-count"),
            kind="algorithm",
        ),
    ),
    _RARE.claim(
        "shuffle/theorem-1/rare-letters-unqueried",
        "If Theorem 1's learner has the repaired query, and sets a rare letter aside only by not "
        "asking about it, its error is at most ε.",
        WithinEpsilon(iid.iid_learner, _rules).changed(restriction=iid.every_string),
        finding=Finding(
            "Our own reading of how to set rare letters aside, which the paper leaves open. "
            "Strings that hold them still count in the answers, and can split a true cluster.",
            True,
            "Add to every query the condition that x holds no rare letter.",
            ("shuffle/theorem-1",),
            kind="ours",
        ),
    ),
    _runs(100).claim(
        "shuffle/theorem-1/plain-queries",
        "Repaired: under i.i.d. letters, plain queries at the printed τ̄ give error at most ε, if "
        "each conditional probability is estimated as a ratio.",
        WithinEpsilon(iid.plain_iid_learner, _rules),
        control("τ is ε/4", tolerance=lambda s, n, epsilon: epsilon / 4),
        *_WRONG_CONSTANTS,
        rests_on=["shuffle/theorem-1", "shuffle/theorem-1/ratios-at-printed-tolerance"],
    ),
    _WORDS.claim(
        "shuffle/theorem-1/plain-queries-as-printed",
        "Under i.i.d. letters, if Theorem 1's learner compares the raw values of Equation 8, its "
        "error is at most ε.",
        WithinEpsilon(iid.printed_plain_iid_learner, _rules),
        finding=Finding(
            "Our own learner for plain queries, which the appendix does not spell out. It compares "
            "Equation 8's values as they are, and so favours frequent letters.",
            True,
            "Estimate each conditional probability as a ratio of two answers, at the printed τ̄.",
            ("shuffle/theorem-1/plain-queries",),
            kind="ours",
        ),
    ),
    _COUNTED.claim(
        "shuffle/theorem-1/query-count",
        "Theorem 1's repaired learner asks at most (s + 1)(n + 1) conditional queries, or twice as "
        "many plain ones: O(sn).",
        partial(_at_most, count=Count("(s + 1)(n + 1)", lambda s, n: (s + 1) * (n + 1))),
        control(
            "one query fewer", _WORDS.search, count=Count("sn + s + n", lambda s, n: s * n + s + n)
        ),
        rests_on=["shuffle/theorem-1"],
    ),
]
