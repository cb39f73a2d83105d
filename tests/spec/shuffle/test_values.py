"""Reference values, computed apart from this code."""

from fractions import Fraction as F

import pytest

from limitcheck.checkers.fast.query_tables import TabulatedInstance
from limitcheck.checkers.papers.shuffle.theorem_4.distances import interval_distance, skip_error
from limitcheck.spec.shuffle import (
    IID,
    Instance,
    Markov,
    Oracle,
    Product,
    match_index,
    principal,
    quantities,
    tolerances,
)
from limitcheck.spec.shuffle.distributions import uniform
from limitcheck.spec.shuffle.markov import psi
from limitcheck.spec.shuffle.queries import POSITIVE, Follows, Theta, next_letter
from limitcheck.spec.shuffle.sequences import mode

A, AB = principal("a"), principal("ab")
TARGET = tuple(map(frozenset, ["a", "bc", "b"]))
LETTERS = {"a": F(1, 2), "b": F(1, 3), "c": F(1, 6)}


@pytest.fixture(params=[Instance, TabulatedInstance])
def kind(request):
    return request.param


def after_a(instance, fact):
    letters = instance.distribution.alphabet
    return [instance.conditional(POSITIVE, (fact(A, letter),)) for letter in letters]


def test_iid_queries_on_three_letters(kind):
    instance = kind(TARGET, IID(LETTERS, 4))
    assert instance.probability(POSITIVE) == F(2, 9)
    assert match_index(TARGET, "cabcb") == 5
    assert after_a(instance, Theta) == [F(2, 27), F(13, 45), F(2, 9)]
    assert after_a(instance, Follows) == [F(2, 21), F(26, 63), F(26, 63)]


def test_q_and_r():
    p = quantities.chances(quantities.rearranged(TARGET, 1), LETTERS)
    assert quantities.progress(p[:1], 3)[-1] == F(7, 8)
    assert quantities.progress(p, 3)[2] == F(5, 18)
    assert quantities.completion(p, 4)[3][3:] == [F(1, 12), F(5, 36)]
    row = quantities.completion([F(1, 2)] * 2, 5)[2]
    assert row[2:] == [F(1, 4), F(1, 4), F(3, 16), F(1, 8)]
    assert mode(row) == 3


def test_the_printed_query_can_prefer_the_wrong_letter(kind):
    instance = kind(principal("aa"), IID({"a": F(1, 10), "b": F(9, 10)}, 6))
    assert instance.probability(POSITIVE) == F(22853, 200000)
    assert after_a(instance, Theta) == [F(40951, 631441), F(8146, 106561)]
    assert after_a(instance, Follows) == [1, F(8146, 40951)]


def test_markov_queries(kind):
    rows = {"a": {"a": F(1, 4), "b": F(3, 4)}, "b": {"a": F(3, 5), "b": F(2, 5)}}
    chain = Markov({"a": F(1, 3), "b": F(2, 3)}, rows, dict.fromkeys([1, 2, 3], F(1, 3)))
    instance = kind(AB, chain)
    assert instance.probability(POSITIVE) == F(23, 80)
    assert [psi(Oracle(instance), (), 0, a, 3, F(0)) for a in "ab"] == [F(27, 16), F(9, 20)]
    assert quantities.chain_completion(chain, "a", principal("b"), 2) == [0, F(3, 4), F(3, 16)]


def test_product_queries(kind):
    law = Product([{"a": F(1, k), "b": 1 - F(1, k)} for k in (2, 3, 4)])
    instance = kind(AB, law)
    assert instance.probability(POSITIVE) == F(7, 12)
    assert quantities.suffix_progress(AB, law, 2) == [F(1, 12), F(2, 3), F(1, 4)]
    values = [instance.conditional(POSITIVE, next_letter((), 0, a)) for a in "ab"]
    assert values == [F(11, 12), F(1, 4)]


def test_the_score_can_be_below_the_joint_distance(kind):
    instance = kind(AB, Product([uniform("ab")] * 3))
    first, second, third = (interval_distance(instance, i, i + 1) for i in range(3))
    assert (first, second, third) == (F(1, 4), 0, F(1, 4))
    assert 1 - (1 - first) * (1 - second) * (1 - third) == F(7, 16)
    assert interval_distance(instance, 0, 3) == F(1, 2)


def test_the_toy_example(kind):
    even, fixed = uniform("abc"), {"a": F(1), "b": F(0), "c": F(0)}
    instance = kind(AB, Product([even, fixed, even, even]))
    assert instance.probability(POSITIVE) == F(5, 9)
    assert [interval_distance(instance, 0, k) for k in (2, 3)] == [0, F(4, 15)]
    assert instance.error(tuple(map(frozenset, ["abc", "abc", "b"]))) == 0
    assert skip_error(instance, 2, assumed=1) == 0


def test_tolerances():
    epsilon, quarter = F(1, 10), F(1, 4)
    assert tolerances.iid_tolerance(2, 4, epsilon) == F(1, 128040)
    assert tolerances.iid_plain_tolerance(2, 4, epsilon) == F(6401, 2623078656000)
    assert tolerances.markov_tolerance(4, epsilon) == F(1, 580)
    assert tolerances.markov_plain_tolerance(4, epsilon, quarter, quarter) == F(3, 1345600)
    assert tolerances.skip_errors(4, epsilon, 1)[0] == F(1, 4665600)
    tau = F(1, 8358844170240000)
    assert tolerances.product_tolerance(2, 4, epsilon, 1) == tau
    plain = tolerances.product_plain_tolerance(2, 4, epsilon, 1, quarter)
    assert plain == (F(1, 80) - 2 * tau) * tau / 4


def test_square_roots_are_rounded_down_and_only_slightly():
    first, second = tolerances.skip_errors(4, F(1, 10), 1)
    assert F(999_998, 10**6) < second**2 / (192 * first) <= 1


def test_exact_tolerances():
    skewed = {"a": F(9, 10), "b": F(1, 10)}
    assert quantities.exact_iid_tolerance(A, IID(skewed, 2)) == F(1, 50)
    assert quantities.exact_product_tolerance(A, Product([skewed] * 2)) == F(1, 50)
    chain = Markov(skewed, {"a": skewed, "b": skewed}, {1: F(1)})
    assert quantities.exact_markov_tolerance(A, chain) == F(1, 3)
