from dataclasses import replace
from fractions import Fraction as F
from functools import partial
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from limitcheck.checkers.fast.query_tables import TabulatedInstance
from limitcheck.spec import InputError
from limitcheck.spec.shuffle import (
    IID,
    Instance,
    Markov,
    Oracle,
    Product,
    Setting,
    iid_learner,
    markov_learner,
    matches,
    principal,
    tolerances,
    tree_learner,
)
from limitcheck.spec.shuffle.distributions import uniform
from limitcheck.spec.shuffle.iid import plain_iid_learner, printed_iid_learner
from limitcheck.spec.shuffle.learning import upper_cluster
from limitcheck.spec.shuffle.lengths import error_by_length, learn_by_length
from limitcheck.spec.shuffle.markov import plain_markov_learner
from limitcheck.spec.shuffle.queries import Skip, happens
from limitcheck.spec.shuffle.skipping import (
    Tree,
    plain_tree_learner,
    printed_tree_learner,
    two_clusters,
)
from limitcheck.strategies import shuffle

EVEN, TENTH = uniform("ab"), F(1, 10)
CHAIN = Markov(EVEN, {"a": EVEN, "b": EVEN}, dict.fromkeys([1, 2, 3, 4], F(1, 4)))


def pattern(*elements):
    return tuple(map(frozenset, elements))


def test_the_repair_finds_the_target_that_the_printed_learner_misses():
    instance = TabulatedInstance(pattern("b", "ab"), IID({"a": F(1, 3), "b": F(2, 3)}, 2))
    setting = Setting("ab", 2, TENTH)
    assert printed_iid_learner(Oracle(instance), setting) == principal("bb")
    assert instance.error(principal("bb")) == F(2, 9)
    assert iid_learner(Oracle(instance), setting) == instance.target


def test_a_rare_letter_is_left_out_at_little_cost():
    letters = {"a": F(200, 401), "b": F(200, 401), "c": F(1, 401)}
    instance = TabulatedInstance(pattern("ac", "ab", "a"), IID(letters, 3))
    learned = iid_learner(Oracle(instance), Setting("abc", 3, TENTH))
    assert learned == pattern("a", "ab", "a")
    assert instance.error(learned) == F(80000, 64481201)


def test_a_letter_that_never_occurs_is_never_a_condition():
    instance = TabulatedInstance(principal("ab"), IID({**EVEN, "c": F(0)}, 3))
    assert iid_learner(Oracle(instance), Setting("abc", 3, TENTH)) == principal("ab")


@pytest.mark.parametrize(("target", "expected"), [("aaaaaa", None), ("a", ())])
def test_a_constant_is_output_where_it_is_good_enough(target, expected):
    instance = TabulatedInstance(principal(target), IID(EVEN, 6))
    assert iid_learner(Oracle(instance), Setting("ab", 6, TENTH)) == expected


def test_learning_at_the_size_of_the_papers_experiment():
    target = pattern("b", "a", "dh", "c", "a", "f", "e")
    oracle = Oracle(TabulatedInstance(target, IID(uniform("abcdefgh"), 56)))
    assert iid_learner(oracle, Setting("abcdefgh", 56, TENTH)) == target
    assert oracle.count == 8 + 1 + 7 * 9 + 1


def test_learning_from_a_sample():
    sample = Instance(principal("ba"), CHAIN).sample(1000)
    assert markov_learner(Oracle(sample), Setting("ab", 4, TENTH)) == principal("ba")


@pytest.mark.parametrize(
    ("conditional", "plain", "distribution", "tolerance", "plain_tolerance"),
    [
        (iid_learner, plain_iid_learner, IID(EVEN, 4), F(1, 128040), F(6401, 2623078656000)),
        (markov_learner, plain_markov_learner, CHAIN, F(1, 580), F(3, 1345600)),
        (
            partial(tree_learner, budget=1),
            partial(plain_tree_learner, budget=1),
            Product([EVEN] * 4),
            F(1, 8358844170240000),
            tolerances.product_plain_tolerance(2, 4, TENTH, 1, F(1, 4)),
        ),
    ],
)
def test_no_query_is_finer_than_the_theorem_allows(
    conditional, plain, distribution, tolerance, plain_tolerance
):
    setting = Setting("ab", 4, TENTH, letter_floor=F(1, 4), length_floor=F(1, 4))
    instance = TabulatedInstance(principal("ab"), distribution)
    first, second = Oracle(instance), Oracle(instance)
    assert conditional(first, setting) == plain(second, setting)
    assert min(query.tolerance for query, _, _ in first.history) == tolerance
    assert {(q.tolerance, q.given) for q, _, _ in second.history} == {(plain_tolerance, ())}


def test_a_plain_learner_says_which_floor_it_lacks():
    with pytest.raises(InputError, match="letter_floor"):
        plain_markov_learner(Oracle(Instance(principal("a"), CHAIN)), Setting("ab", 4, TENTH))


@pytest.mark.parametrize(
    ("scores", "upper"),
    [((9, 8, 1), "ab"), ((9, 2, 1), "a"), ((9, 5, 1), None), ((5, 3, 1), None)],
)
def test_two_clusters_are_narrow_and_apart(scores, upper):
    found = two_clusters(dict(zip("abc", map(F, scores), strict=True)), F(2))
    assert found == (upper and frozenset(upper))


def test_theorem_4_says_nothing_of_strings_over_the_budget():
    instance = TabulatedInstance(pattern("ab", "a"), Product([EVEN] * 3))
    trees = [tree_learner(Oracle(instance), Setting("ab", 3, TENTH), budget=c) for c in (0, 1)]
    assert [tree.error(instance) for tree in trees] == [F(1, 4), 0]
    assert trees[0].error(instance, budget=0) == 0


@given(shuffle.skipping_instances())
def test_a_trees_error_is_the_mass_of_the_strings_that_it_gets_wrong(drawn):
    instance, law = TabulatedInstance(drawn.target, drawn.distribution), drawn.distribution
    tree = tree_learner(Oracle(instance), Setting(law.alphabet, law.n, F(1, 3)), budget=1)
    wrong = within = 0
    for x, mass in law.support():
        leaves = [leaf for leaf in tree.leaves if happens((leaf.strings,), x, True)]
        assert len(leaves) <= 1
        if tree.accepts(x) != matches(drawn.target, x):
            wrong += mass
            within += mass * all(leaf.skips <= 1 for leaf in leaves)
    assert (tree.error(instance), tree.error(instance, budget=1)) == (wrong, within)


@pytest.mark.slow
def test_light_branches_must_count_as_skips_even_with_a_budget_of_one():
    law = Product([{"a": F(1, 14), "b": F(13, 14)}] * 56)
    instance = TabulatedInstance(pattern("a", "ab", "a", "a"), law)
    tree = tree_learner(Oracle(instance), Setting("ab", 56, F(3, 5)), budget=1)
    made = (sum(isinstance(move, Skip) for move in leaf.strings.pattern) for leaf in tree.leaves)
    recounted = Tree(tuple(map(lambda leaf, g: replace(leaf, skips=g), tree.leaves, made)))
    assert round(tree.error(instance, budget=1), 3) == F(13, 1000)
    assert round(recounted.error(instance, budget=1), 3) == F(762, 1000)


def test_each_common_length_gets_its_own_pattern():
    lengths = {0: F(1, 4), 1: F(1, 4), 2: F(1, 1000), 3: F(499, 1000)}
    instance = TabulatedInstance(principal("ab"), replace(CHAIN, lengths=lengths))
    patterns = learn_by_length(iid_learner, Oracle(instance), Setting("ab", 3, TENTH))
    assert patterns == {3: principal("ab")}
    assert error_by_length(instance, patterns) == F(1, 4000)


def test_the_empty_string_can_be_positive():
    instance = Instance((), replace(CHAIN, lengths={0: F(1, 2), 1: F(1, 2)}))
    assert learn_by_length(iid_learner, Oracle(instance), Setting("ab", 1, TENTH)) == {0: (), 1: ()}


def test_after_a_skip_the_check_takes_any_letter_in_place_of_a_wrong_cluster():
    even, tiny = uniform("abc"), F(1, 3 * 10**6)
    law = Product([even, even, {"a": 1 - 2 * tiny, "b": tiny, "c": tiny}, even])
    instance, setting = Instance(pattern("abc", "ac", "bc"), law), Setting("abc", 4, TENTH)
    (printed,) = (
        leaf.strings.pattern
        for leaf in printed_tree_learner(Oracle(instance), setting, budget=1).leaves
        if leaf.positive
    )
    assert printed == (Skip(0, 2), *pattern("c"))
    tree = tree_learner(Oracle(instance), setting, budget=1)
    assert [leaf.strings.pattern for leaf in tree.leaves if leaf.positive] == [
        (Skip(0, 2), *pattern("abc", "bc"))
    ]
    assert tree.error(instance) < 2 * tiny


@given(st.lists(st.integers(0, 9), max_size=6), st.integers(0, 3))
def test_the_upper_cluster_is_what_sorting_gives(values, gap):
    scores = dict(zip("abcdef", map(F, values), strict=False))
    cuts = [high for low, high in pairwise(sorted(values)) if high - low > gap]
    expected = frozenset(a for a in scores if scores[a] >= cuts[-1]) if cuts else None
    assert upper_cluster(scores, F(gap)) == expected
