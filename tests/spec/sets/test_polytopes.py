"""The sizes of wide sets, which are summed from a few slices."""

from math import comb

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from limitcheck.spec.logic.polytopes import sum_of_slices
from limitcheck.spec.logic.reading import parse_formula
from limitcheck.spec.logic.solving import count, solutions


@pytest.mark.parametrize(
    ("formula", "variables", "size"),
    [
        ("a >= 0 and b >= 0 and a + b < 10**9", "ab", comb(10**9 + 1, 2)),
        ("a >= 0 and b >= 0 and a + b < 2 * 10**9 and (a + b) % 2 == 0", "ab", 10**18),
        ("0 <= a <= b <= c <= d <= 10**30", "abcd", comb(10**30 + 4, 4)),
    ],
)
def test_a_wide_set_that_is_no_box_is_counted(formula, variables, size):
    assert count(solutions(parse_formula(formula, variables), variables)) == size


ROWS = st.tuples(st.integers(-3, 3), st.integers(-3, 3), st.integers(-50, 400)).map(list)


@settings(max_examples=30)
@given(st.lists(ROWS, max_size=3))
def test_a_few_slices_give_the_sum_of_all(rows):
    rows, span = [[1, 0, 200], [-1, 0, 200], [0, 1, 30], [0, -1, 30], *rows], range(-200, 201)

    def size(a):
        return sum(all(p * a + q * b + r >= 0 for p, q, r in rows) for b in range(-30, 31))

    assert sum_of_slices(rows, span, size) == sum(map(size, span))
