from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from limitcheck.checkers.claims.catalog import paper_claims
from limitcheck.checkers.claims.claim_reports import Verdict
from limitcheck.checkers.claims.drawing import find_failure
from limitcheck.checkers.claims.searches import Budget
from limitcheck.checkers.fast.query_tables import TabulatedInstance
from limitcheck.spec import InputError
from limitcheck.spec.shuffle import Oracle, Setting, tree_learner
from limitcheck.spec.shuffle.iid import printed_iid_learner, printed_plain_iid_learner
from limitcheck.spec.shuffle.markov import printed_plain_markov_learner
from limitcheck.spec.shuffle.queries import POSITIVE
from limitcheck.strategies import shuffle


@given(shuffle.instances(shuffle.markov_distributions(max_length=3)), st.data())
def test_chains_meet_the_premises_and_no_constant_meets_the_error_bound(instance, data):
    chain, positive = instance.distribution, instance.probability(POSITIVE)
    assert chain.letter_floor > 0 and chain.length_floor > 0
    assert {len(element) for element in instance.target} == {1}
    assert 0 < data.draw(shuffle.error_bounds(instance)) < min(positive, 1 - positive)


def test_skipping_instances_reach_a_label_after_two_skips():
    def skips_twice(drawn):
        law = drawn.distribution
        oracle = Oracle(TabulatedInstance(drawn.target, law))
        tree = tree_learner(oracle, Setting(law.alphabet, law.n, Fraction(1, 10)), budget=2)
        return any(leaf.positive and leaf.skips == 2 for leaf in tree.leaves)

    found = find_failure(shuffle.skipping_instances(), skips_twice, examples=100, seed=0)
    assert len(found.target) == 4


@pytest.mark.parametrize(
    ("claim", "learner"),
    [
        ("shuffle/theorem-1", printed_iid_learner),
        ("shuffle/theorem-1", printed_plain_iid_learner),
        ("shuffle/theorem-2", printed_plain_markov_learner),
    ],
)
def test_the_runs_that_pass_a_sound_learner_catch_a_faulty_one(claim, learner):
    sound = paper_claims("shuffle")[claim]
    faulty = replace(sound, subject=replace(sound.subject, learner=learner))
    assert faulty.decide(Budget()).verdict is Verdict.REFUTED


@given(shuffle.iid_tasks() | shuffle.markov_tasks(max_length=3) | shuffle.product_tasks())
def test_a_task_meets_the_premises_of_its_theorem(task):
    law = task.instance.distribution
    assert 0 < task.epsilon <= Fraction(1, 2) and 1 <= len(task.instance.target) <= law.n
    assert all(min(law.letter_law(i + 1, "").values()) > 0 for i in range(law.n))


def test_tasks_put_letters_on_the_threshold_and_reach_long_targets():
    def hard(task):
        law = task.instance.distribution
        threshold = task.epsilon / (2 * len(law.alphabet) * law.n)
        return threshold in law.letters.values() and len(task.instance.target) > 4

    assert find_failure(shuffle.iid_tasks(), hard, examples=300, seed=0) is not None


def test_sizes_that_no_task_has_are_refused():
    with pytest.raises(InputError, match="max_letters must be from 2 to 8"):
        shuffle.iid_tasks(max_letters=1)
