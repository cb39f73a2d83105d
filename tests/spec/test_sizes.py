"""INF has the arithmetic of conjectures."""

import math
import pickle
from fractions import Fraction

import pytest

from limitcheck.spec import INF, isqrt


def test_sums_products_and_roots():
    same = [INF * 2, 2 * INF, INF * INF, INF + 1, 1 + INF, INF - 10**30, INF // 2, INF / 3, INF**2]
    assert all(value is INF for value in [*same, isqrt(INF), abs(-INF), -INF * -1, 0 - (-INF)])
    assert (INF * 0, 0 * INF, INF**0, isqrt(17)) == (0, 0, 1, 4)
    assert Fraction(1, 2) * INF is INF and INF + Fraction(1, 2) is INF


def test_order():
    assert 3 - INF < -(10**30) < Fraction(1, 2) < INF <= INF <= math.inf
    assert sorted([INF, 2, -INF]) == [INF * -2, 2, INF]
    assert not INF < INF and pickle.loads(pickle.dumps(-INF)) is -INF


@pytest.mark.parametrize("undefined", [lambda: INF - INF, lambda: INF / INF, lambda: INF // 0])
def test_what_is_undefined_is_an_error(undefined):
    with pytest.raises(ArithmeticError, match="undefined"):
        undefined()


def test_a_function_of_integers_says_what_to_do():
    with pytest.raises(TypeError, match=r"limitcheck\.spec\.isqrt"):
        math.isqrt(INF)
