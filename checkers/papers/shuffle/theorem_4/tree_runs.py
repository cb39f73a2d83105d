"""Theorem 4 fails: Figure 2 can add a wrong element after a skip. A weaker variant passes."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import chain

from limitcheck.checkers import Budget, Exhaust, Finding
from limitcheck.checkers.papers.shuffle.shared.attacks import SomeOracle, attacked
from limitcheck.checkers.papers.shuffle.shared.cases import TreeRun, check_instance
from limitcheck.checkers.papers.shuffle.shared.families import grid, letters, product_grid
from limitcheck.checkers.papers.shuffle.shared.learner_promises import Count, few_queries, oracle_of
from limitcheck.checkers.papers.shuffle.shared.relations import CaseFamily, Relation, control
from limitcheck.checkers.papers.shuffle.theorem_4.tree_promise import WithinBudget
from limitcheck.spec.shuffle import Instance, Product, principal
from limitcheck.spec.shuffle.queries import POSITIVE
from limitcheck.spec.shuffle.skipping import (
    TreeLearner,
    plain_tree_learner,
    printed_tree_learner,
    tree_learner,
)
from limitcheck.strategies import shuffle_tasks

_OVERLAPPING = (frozenset("abc"), frozenset("ac"), frozenset("bc"))


def _short_word(budget: Budget) -> Iterator[TreeRun]:
    """The target is baba, and x is almost surely bba?b?, so only the last letter matters.

    For some δ = Pr[x_3 = b] the skip ends after x_3. The next element is then almost surely b, but
    the few strings that begin with bbb give a the better score, and the learner adds it.
    """
    sure = 1 - Fraction(1, 10**30)
    for billionths in range(6, 0, -1):
        chances = [sure, sure, Fraction(billionths, 10**9), Fraction(1, 10), sure, Fraction(1, 2)]
        law = Product([{"a": 1 - b, "b": b} for b in chances])
        yield TreeRun(
            target=principal("baba"), distribution=law, epsilon=Fraction(1, 100), budget=1
        )


def _long_word(budget: Budget) -> Iterator[TreeRun]:
    """x is almost surely the target with each letter but the last written 8 times. ε is t/10."""
    word, t = "cacbcabacbacacbcababcacabcb", Fraction(1, 10**11)
    likely = "".join(8 * letter for letter in word[:-1]) + word[-1]
    law = Product([{a: 1 - 2 * t if a == letter else t for a in "abc"} for letter in likely])
    yield TreeRun(target=principal(word), distribution=law, epsilon=t / 10, budget=1)


def _late_match(budget: Budget) -> Iterator[TreeRun]:
    """The first letter says nothing, and [ac] is almost surely matched by the third.

    So the learner skips the second letter too. For some δ it stops skipping just before the third,
    where a helps one part of the strings, b helps the other as much, and c helps both.
    """
    even = letters(1, 1, 1)
    for millions in range(1, 11):
        third = shuffle_tasks.nearly_fixed("abc", "a", Fraction(1, millions * 10**6))
        law = Product([even, even, third, even])
        yield TreeRun(target=_OVERLAPPING, distribution=law, epsilon=Fraction(1, 10), budget=1)


def _late_match_below_the_floor(budget: Budget) -> Iterator[TreeRun]:
    """As `_late_match`, but it takes three rare letters for the second position to matter."""
    for scale in range(10**6, 10**7 + 1, 10**6):
        fixed = [shuffle_tasks.nearly_fixed("abc", a, Fraction(1, scale)) for a in "aaab"]
        law = Product([letters(1, 1, 1), letters(2, scale - 3, 1), *fixed])
        yield TreeRun(
            target=_OVERLAPPING, distribution=law, epsilon=Fraction(1, 2 * scale), budget=1
        )


def _if_epsilon_is_small(case: TreeRun, instance: Instance) -> Iterator[Relation]:
    s, n, t = case.setting.s, case.setting.n, case.distribution.letter_floor
    if case.epsilon <= min((n - 1) * t, Fraction(24, s * n)):
        yield from WithinBudget(printed_tree_learner)(case, instance)


def _few_are_lost(case: TreeRun, instance: Instance, *, learner: TreeLearner) -> Iterator[Relation]:
    oracle, promise = oracle_of(case, instance), WithinBudget(learner)
    tree = promise.learner_for(case)(oracle)
    kept = sum(instance.probability((*POSITIVE, leaf.strings)) for leaf in tree.leaves)
    lost, name = instance.probability(POSITIVE) - kept, "the mass of the positives in no leaf"
    story = partial(promise.story, case, instance, oracle, tree)
    yield Relation(name, lost, "≤", "ε/4", case.epsilon / 4, working=story)


def _late_matches(budget: Budget) -> Iterator[TreeRun]:
    return chain(_short_word(budget), _late_match(budget), _late_match_below_the_floor(budget))


def _few_queries(case: TreeRun, instance: Instance, *, paths: bool = True) -> Iterator[Relation]:
    def most(s: int, n: int) -> int:
        nodes: int = sum((n + 1) ** (g + 1) for g in range(case.budget + 1))
        return (nodes if paths else 1) * (3 * s * n + n + 4)

    learners = [partial(each, budget=case.budget) for each in (tree_learner, plain_tree_learner)]
    return few_queries(case, instance, learners=learners, count=Count("the bound", most))


runs = partial(attacked, TreeRun, shuffle_tasks.product_task, letters=3, length=6)
EXACT_RUNS = grid(
    TreeRun,
    product_grid,
    "4 product laws, with exact answers, ε = 1/10 and C = 1",
    epsilon=[Fraction(1, 10)],
    budget=[1],
)
_LIGHT = grid(
    TreeRun,
    lambda n: [Product([*(letters(1, n - i) for i in range(1, n)), letters(9, 1)])],
    "one product law of each length, with exact answers, ε = 3/5 and C = 0",
    size=2,
    principal=True,
    epsilon=[Fraction(3, 5)],
    budget=[0],
)
_BUILT = "instances built so that a skip ends just before a nearly fixed letter, with C = 1"
_SHORT = Exhaust(_short_word, "6 instances whose target is the word baba, with exact answers")
_LONG = Exhaust(_long_word, "1 instance whose target is a word of 27 letters, with exact answers")
_COUNTING = ["that Theorem 4 counts a string given up at a light branch as skipping there"]
_ONLY_FIGURE_2 = "The theorem is about Figure 2, and some other learner is not ruled out."
_CHECK = (
    "After a skip, add an element only if at most ε/(4n) of the positive strings that reach it "
    "miss it. Otherwise try all of Σ under the same test, and failing that, skip again. "
    "This variant may skip more often than Figure 2, so its bound can cover fewer strings."
)


_WRONG_LEARNERS = (
    control(
        "a branch is called positive where it should skip",
        EXACT_RUNS.search,
        branch_test=lambda ask, strings, error: True,
    ),
    control("ε′ is 2ε", case_error=lambda n, epsilon, budget: 2 * epsilon),
)

claims = [
    runs(160).claim(
        "shuffle/theorem-4",
        "Our weaker variant of Theorem 4: under a product distribution, Figure 2 errs with "
        "probability at most ε on the strings that skip at most C intervals, if it repeats step 1 "
        "on each branch and checks each element that follows a skip. A string that is given up at "
        "an unlikely (light) position h counts as making that skip. The total error is not "
        "bounded.",
        WithinBudget(tree_learner),
        *_WRONG_LEARNERS,
        rests_on=[
            "shuffle/lemma-11/query-values",
            "shuffle/theorem-4/checked-elements",
            "shuffle/theorem-4/legitimacy",
            "shuffle/theorem-4/light-mass",
        ],
        assumes=_COUNTING,
    ),
    CaseFamily(TreeRun, _SHORT, check_instance).claim(
        "shuffle/theorem-4/algorithm-as-printed",
        "Under a product distribution, Figure 2 errs with probability at most ε on the strings "
        "that skip at most C intervals.",
        WithinBudget(printed_tree_learner),
        finding=Finding(
            "Theorem 4 is false of its own algorithm, Figure 2, even with exact answers. A skip "
            "can end where strings differ in how much of the target they have matched, and the "
            "learner then adds a cluster that is no element of the target. The proof "
            "assumes ε ≤ min{(n − 1)t, 24/(sn)} “without loss of generality”, where t is the least "
            "probability of a letter. This instance is short enough to check by hand, but has a "
            "larger ε and needs a near tie. That of shuffle/theorem-4/small-epsilon meets the "
            f"bound and needs no tie. {_ONLY_FIGURE_2}",
            False,
            _CHECK,
            ("shuffle/theorem-4", "shuffle/theorem-4/checked-elements"),
            kind="statement",
        ),
    ),
    CaseFamily(TreeRun, _LONG, check_instance).claim(
        "shuffle/theorem-4/small-epsilon",
        "Under a product distribution whose letters all have probability at least t, and with "
        "ε ≤ min((n − 1)t, 24/(sn)) as the proof of Theorem 4 supposes, Figure 2 errs with "
        "probability at most ε on the strings that skip at most C intervals.",
        _if_epsilon_is_small,
        finding=Finding(
            "The bound on ε that the proof assumes “without loss of generality” does not save "
            "Figure 2. This is the slip of shuffle/theorem-4/algorithm-as-printed, on a longer "
            f"word and with no near tie. {_ONLY_FIGURE_2}",
            False,
            _CHECK,
            ("shuffle/theorem-4/checked-elements",),
            kind="statement",
        ),
    ),
    CaseFamily(TreeRun, Exhaust(_late_matches, _BUILT), check_instance).claim(
        "shuffle/theorem-4/checked-elements",
        "The repaired learner of Figure 2 checks each element that follows a skip, and so the "
        "positive strings that miss an element of its tree have probability at most ε/4.",
        partial(_few_are_lost, learner=tree_learner),
        control("without the check", learner=replace(tree_learner, checks_elements=False)),
    ),
    runs(80).claim(
        "shuffle/theorem-4/plain-queries",
        "Our weaker variant of Theorem 4: with plain queries at the printed τ̄, and each "
        "conditional probability estimated as a ratio, the repaired learner of Figure 2 errs with "
        "probability at most ε on the strings that skip at most C intervals.",
        WithinBudget(plain_tree_learner),
        *_WRONG_LEARNERS,
        rests_on=["shuffle/theorem-4"],
        assumes=_COUNTING,
    ),
    _LIGHT.claim(
        "shuffle/theorem-4/light-branches-in-budget",
        "The repaired learner of Figure 2 errs with probability at most ε on the strings that skip "
        "at most C intervals, even if a string that is given up at an unlikely (light) position h, "
        "and called negative, is not counted as making that skip.",
        WithinBudget(tree_learner, light_skips=False),
        finding=Finding(
            "Our own reading of which strings Theorem 4 speaks of, which the text leaves open. The "
            "light branches under a path with C skips can weigh more than ε.",
            None,
            "Count a string as skipping once it reaches a branching. This matches the proof's n^C "
            "cases of mass ε′.",
            ("shuffle/theorem-4",),
            kind="ours",
            adds_premise=True,
        ),
    ),
    runs(70, by=SomeOracle).claim(
        "shuffle/theorem-4/query-count",
        "The repaired learner of Figure 2 asks at most (3sn + n + 4)·Σ_{g≤C} (n + 1)^{g+1} "
        "conditional queries, or twice as many plain ones: O(sn^{C+2}).",
        _few_queries,
        control("3sn + n + 4 in all", EXACT_RUNS.search, paths=False),
        rests_on=["shuffle/theorem-4"],
    ),
]
