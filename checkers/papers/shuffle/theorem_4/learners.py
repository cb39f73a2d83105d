"""Theorem 4: no run has refuted it, although its proof has false steps."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial

from hypothesis import strategies as st

from limitcheck.checkers.claims.claim import Control
from limitcheck.checkers.claims.results import Finding
from limitcheck.checkers.papers.shuffle.shared.cases import TreeRun
from limitcheck.checkers.papers.shuffle.shared.families import drawn, grid, letters, product_grid
from limitcheck.checkers.papers.shuffle.shared.relations import Relation, number
from limitcheck.checkers.papers.shuffle.shared.runs import (
    Count,
    few_queries,
    oracle_of,
    unless_trivial,
)
from limitcheck.spec import Step, Table
from limitcheck.spec.shuffle import Instance, Product
from limitcheck.spec.shuffle.queries import POSITIVE, Skip, show_event
from limitcheck.spec.shuffle.skipping import TreeLearner, plain_tree_learner, tree_learner
from limitcheck.spec.shuffle.trees import Leaf, Tree
from limitcheck.strategies import shuffle


def leaf_table(tree: Tree, instance: Instance) -> tuple[Step, ...]:
    rows = tuple(
        (show_event((leaf.strings,)), number(mass), "+" if leaf.positive else "−", str(leaf.skips))
        for leaf in tree.leaves
        if (mass := instance.probability((leaf.strings,)))
    )
    table = Table(("strings", "probability", "label", "skips"), rows)
    return "The learner's tree has these leaves, and calls any other string negative.", table


def _skips_made(leaf: Leaf) -> Leaf:
    return replace(leaf, skips=sum(isinstance(move, Skip) for move in leaf.strings.pattern))


def _within_budget(
    case: TreeRun, instance: Instance, *, learner: TreeLearner, count_light: bool = False
) -> Iterator[Relation]:
    tree = learner(oracle_of(case, instance), case.setting, budget=case.budget)
    if count_light:
        tree = Tree(tuple(map(_skips_made, tree.leaves)))
    error = tree.error(instance, budget=case.budget)
    over = [leaf.strings for leaf in tree.leaves if leaf.skips > case.budget]
    positive, mass = (
        instance.probability(event) - sum(instance.probability((*event, leaf)) for leaf in over)
        for event in (POSITIVE, ())
    )
    name = "Pr[wrong, at most C skips]"
    relation = Relation(
        name, error, "≤", "ε", case.epsilon, working=partial(leaf_table, tree, instance)
    )
    return unless_trivial(relation, positive, mass - positive)


def _few_queries(case: TreeRun, instance: Instance, *, paths: bool = True) -> Iterator[Relation]:
    def most(s: int, n: int) -> int:
        nodes: int = sum((n + 1) ** (g + 1) for g in range(case.budget + 1))
        return (nodes if paths else 1) * (3 * s * n + n + 4)

    conditional = partial(tree_learner, budget=case.budget)
    plain = partial(plain_tree_learner, budget=case.budget)
    return few_queries(conditional, plain, Count("the bound", most))(case, instance)


_INSTANCES = shuffle.instances(shuffle.product_distributions()) | shuffle.skipping_instances()
BUDGETS = st.sampled_from([1, 0, 2, 2])
_RUNS = drawn(
    TreeRun,
    _INSTANCES,
    "repaired learner, non-trivial runs, n ≤ 6, C ≤ 2",
    200,
    3000,
    budget=BUDGETS,
)
ANY_RUNS = drawn(TreeRun, _INSTANCES, "repaired learner, n ≤ 6, C ≤ 2", 80, budget=BUDGETS)
EXACT_RUNS = grid(
    TreeRun, product_grid, "4 product laws, exact answers", epsilon=[Fraction(1, 10)], budget=[1]
)
_LIGHT = grid(
    TreeRun,
    lambda n: [Product([*(letters(1, n - i) for i in range(1, n)), letters(9, 1)])],
    "one law for each n, C = 0",
    size=2,
    principal=True,
    epsilon=[Fraction(3, 5)],
    budget=[0],
)
_COUNTING = ["that Theorem 4 counts a string given up at a light branch as skipping there"]


def _guessing(learner: TreeLearner) -> Control:
    guessing = replace(learner, branch_test=lambda ask, strings, error: True)
    return Control(
        "a branch is called positive where it should skip",
        subject=partial(_within_budget, learner=guessing),
        search=EXACT_RUNS.search,
    )


claims = [
    _RUNS.claim(
        "shuffle/theorem-4",
        "Under a product distribution, Figure 2 (with our test on each branch) errs with "
        "probability at most ε on the strings that skip at most C intervals. A string that is "
        "given up at a light h counts as making that skip. The total error is not bounded.",
        partial(_within_budget, learner=tree_learner),
        _guessing(tree_learner),
        rests_on=[
            "shuffle/lemma-11/query-values",
            "shuffle/theorem-4/constants",
            "shuffle/theorem-4/interval",
            "shuffle/theorem-4/legitimacy",
            "shuffle/theorem-4/light-mass",
            "shuffle/theorem-4/product-noise",
            "shuffle/theorem-4/schedule",
            "shuffle/theorem-4/skip-error",
            "shuffle/theorem-4/skipped-intervals",
        ],
        assumes=_COUNTING,
    ),
    _RUNS.claim(
        "shuffle/theorem-4/plain-queries",
        "With plain queries at the printed τ̄, and each conditional probability estimated as a "
        "ratio, Figure 2 errs with probability at most ε on the strings that skip at most C times.",
        partial(_within_budget, learner=plain_tree_learner),
        _guessing(plain_tree_learner),
        rests_on=["shuffle/theorem-4"],
        assumes=_COUNTING,
    ),
    _LIGHT.claim(
        "shuffle/theorem-4/light-branches-in-budget",
        "The bound also holds if a string that is given up at a light h, and called negative, is "
        "not counted as making that skip.",
        partial(_within_budget, learner=tree_learner, count_light=True),
        finding=Finding(
            "One reading of which strings Theorem 4 speaks of; the text does not say. The light "
            "branches under a path with C skips can weigh more than ε.",
            None,
            "Count a string as skipping once it reaches a branching. This matches the proof's n^C "
            "cases of mass ε′.",
            ("shuffle/theorem-4",),
            kind="ours",
        ),
    ),
    ANY_RUNS.claim(
        "shuffle/theorem-4/query-count",
        "The learner asks at most (3sn + n + 4)·Σ_{g≤C} (n + 1)^{g+1} conditional queries, or "
        "twice as many plain ones: O(sn^{C+2}).",
        _few_queries,
        Control(
            "3sn + n + 4 in all",
            subject=partial(_few_queries, paths=False),
            search=EXACT_RUNS.search,
        ),
        rests_on=["shuffle/theorem-4"],
    ),
]
