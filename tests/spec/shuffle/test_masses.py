"""The shapes of lists of masses, and the proofs' quantities for targets of several elements."""

from fractions import Fraction
from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st

from limitcheck.spec.shuffle import IID, Markov, Product, principal, quantities, tolerances
from limitcheck.spec.shuffle.sequences import (
    combined_distance,
    convolution,
    is_log_concave,
    is_strongly_unimodal,
    is_unimodal,
    total_variation,
)
from limitcheck.spec.shuffle.skipping import within_reach

AB = principal("ab")


def law(a):
    return {"a": a, "b": 1 - a}


def test_convolution_multiplies_polynomials():
    assert convolution([1, 2], [3, 4, 5]) == [3, 10, 13, 10]


def test_total_variation_compares_laws_of_one_length():
    assert total_variation([F(1), F(0)], [F(1, 3), F(2, 3)]) == F(2, 3)
    with pytest.raises(ValueError, match="shorter"):
        total_variation([F(1), F(0)], [F(1)])


@pytest.mark.parametrize(
    ("masses", "unimodal", "log_concave", "strongly"),
    [
        ([1, 3, 9, 9, 2], True, True, True),
        ([0, 1, 1, 0], True, True, True),
        ([1, 1, 2], True, False, False),
        ([5, 2, 1, 0], True, False, False),
        ([2, 1, 2], False, False, False),
        ([1, 0, 0, 1], False, True, False),
    ],
)
def test_shapes(masses, unimodal, log_concave, strongly):
    shape = is_unimodal(masses), is_log_concave(masses), is_strongly_unimodal(masses)
    assert shape == (unimodal, log_concave, strongly)


def test_the_next_element_moves_to_the_end():
    assert quantities.rearranged(principal("abcd"), 1) == principal("acdb")


def test_the_iid_tolerance_is_set_by_the_worst_element():
    # Two letters hold b but not ba with chance 5/8, and a but not ab with chance 5/16.
    iid = IID({"a": F(1, 4), "b": F(1, 2), "c": F(1, 4)}, 3)
    assert [quantities.iid_gap(AB, iid, learned) for learned in (0, 1)] == [F(5, 8), F(5, 16)]
    assert quantities.exact_iid_tolerance(AB, iid) == F(1, 16)


def test_the_lead_is_the_chance_to_finish_in_the_letters_that_are_left():
    chain = Markov(law(F(1, 2)), {"a": law(F(1, 4)), "b": law(F(1, 3))}, {3: F(1)})
    assert [quantities.lead(AB, chain, 0, h) for h in range(3)] == [F(15, 16), F(3, 4), 0]
    assert quantities.lead(AB, chain, 1, 1) == 1
    assert quantities.exact_markov_tolerance(AB, chain) == F(15, 16) / 9


@pytest.mark.parametrize(("second", "gap"), [(F(1, 3), F(2, 3)), (F(1, 2), F(1, 2))])
def test_the_product_tolerance_is_set_by_the_longest_suffix_after_the_first_letter(second, gap):
    # The gap is the chance that x_2·x_3 holds b but not ab.
    product = Product([law(F(1, 2)), law(second), law(F(1, 4))])
    assert quantities.exact_product_tolerance(AB, product) == gap / 5


def test_the_floors_are_the_least_probabilities():
    rows = {"a": law(F(1, 4)), "b": law(F(4, 5))}
    chain = Markov(law(F(1, 2)), rows, {0: F(1, 6), 1: F(1, 3), 2: F(1, 2)})
    assert (chain.letter_floor, chain.length_floor) == (F(1, 5), F(1, 3))
    assert Markov(law(F(1, 9)), rows, {2: F(1)}).length_floor == 0
    assert Product(list(rows.values())).letter_floor == F(1, 5)


def test_inequality_3():
    assert tolerances.iid_condition_floor(3, 5, F(1, 2)) == F(3001, 3002) / 240


def test_a_budget_of_three_squares_the_first_error_three_times():
    assert tolerances.case_error(3, F(1, 2), 3) == F(1, 108)
    errors = tolerances.skip_errors(3, F(1, 2), 3)
    assert (len(errors), errors[0]) == (4, F(1, 108 * 243) ** 8)


@given(
    st.lists(st.fractions(0, Fraction(1, 20), max_denominator=999), max_size=30), st.fractions(0, 1)
)
def test_a_skip_goes_as_far_as_the_whole_product_allows(distances, limit):
    ends = [k for k in range(len(distances) + 1) if combined_distance(distances[:k]) <= limit]
    assert within_reach(distances, limit) == max(ends)
