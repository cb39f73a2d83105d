"""The rewritings that upper bounds rest on, with Python's own arithmetic as the judge."""

import operator
from itertools import product

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from limitcheck.checkers.kinds.families.set_rewriting import (
    atoms,
    by_remainders,
    eventually,
    small_factors,
    ties,
)
from limitcheck.spec.logic import terms
from limitcheck.spec.logic.conditions import formula_of
from support.formulas import FORMULAS, points_of, truth

RELATIONS = {"==": operator.eq, ">=": operator.ge, ">": operator.gt, "<": operator.lt}
PERIOD = 2**6 * 3**3
"""A multiple of the period of every remainder in `FORMULAS`."""
SMALL = st.integers(-3, 3)


def value(node, **values):
    match node:
        case int():
            return node
        case str():
            return values[node]
        case terms.Sum(parts) | terms.And(parts) | terms.Or(parts):
            combine = {terms.Sum: sum, terms.And: all, terms.Or: any}[type(node)]
            return combine(value(part, **values) for part in parts)
        case terms.Scaled(factor, term):
            return factor * value(term, **values)
        case terms.Quotient(term, divisor):
            return value(term, **values) // divisor
        case terms.Remainder(term, divisor):
            return value(term, **values) % divisor
    return RELATIONS[node.relation](value(node.left, **values), value(node.right, **values))


def read(text):
    return formula_of(points_of(text).points, "ab")


@given(FORMULAS, st.sampled_from([1, 2, 6, 12]))
@example("(2*a + b + 1) % 6 >= 4", 6)
@example("(a + b) % 2 + b <= 2 or a % 3 == b", 6)
@example("a % 3 > b % 2 or (a + b) % 4 == 1", 12)
@example("a % 2 + b >= 1 and (a // 2) % 3 == 1", 6)
def test_spelling_out_remainders_keeps_the_meaning(text, stride):
    formula = by_remainders(read(text), stride)
    for a, b in product(range(-3, 4), repeat=2):
        assert value(formula, a=a, b=b) == truth(text, a, b)


def test_only_small_remainders_are_spelt_out():
    assert [small_factors(n) for n in (1, 72, 35, 32 * 3, 10**9)] == [[], [8, 9], [5, 7], [3], []]
    small, large = read("(a + b) % 3 == 1"), read("(a + b) % 1000 == 1")
    assert by_remainders(large, 1000) == large
    asked = {atom.left for atom in atoms(by_remainders(small, 3))}
    assert asked == {terms.Remainder("a", 3), terms.Remainder("b", 3)}


@given(FORMULAS, st.sampled_from([(2,), (2, 3), (4, 3)]))
@example("a != 2*b + 1 and -1 <= b < 2 or a == 1 - b", (2, 3))
def test_ties_are_true_of_all_integers(text, moduli):
    tied = ties(by_remainders(read(text), 12), moduli)
    assert all(value(tied, a=a, b=b) for a, b in product(range(-6, 7), repeat=2))


def test_a_sum_between_two_close_bounds_is_tied_and_no_other():
    pinned, free = (ties(read(text), (2,)) for text in ("a != 2*b + 1", "0 <= a - b <= 5"))
    remainders = [atom for atom in atoms(pinned) if isinstance(atom.left, terms.Remainder)]
    assert remainders == [terms.Comparison(terms.Remainder("a", 2), "==", 1)]
    assert not list(atoms(free))


@given(FORMULAS, SMALL, SMALL, SMALL, SMALL)
def test_a_set_that_holds_the_far_end_of_a_ray_holds_it_eventually(text, a, b, da, db):
    formula, far = eventually(read(text), {"a": "da", "b": "db"}), 10**6 * PERIOD
    held = truth(text, a + far * da, b + far * db)
    said = value(formula, a=a, b=b, da=da, db=db)
    assert said == held or (said and "Quotient" in repr(read(text)))


@pytest.mark.parametrize(("step", "held"), [(1, False), (0, True), (-1, True)])
def test_a_parameter_does_not_move(step, held):
    assert value(eventually(read("b <= a"), {"b": "db"}), a=10**9, b=0, db=step) == held
