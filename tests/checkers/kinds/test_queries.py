"""Every upper bound for a class of families is a query that Z3 finds unsatisfiable."""

from itertools import product

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from limitcheck.checkers.kinds.families.class_formulas import ClassFormulas, Membership
from limitcheck.checkers.kinds.families.line_queries import LineQuery, Shape
from limitcheck.checkers.kinds.families.rays import Compass
from limitcheck.checkers.kinds.families.remainder_bits import RemainderBits
from limitcheck.checkers.runner.deadlines import Deadline
from limitcheck.checkers.smt.gateway import Problem, Sat, Unsat
from limitcheck.spec.formats import load_class
from support.formulas import FORMULAS, points_of, truth


def query(name, slope, shared, block=2, gap=4, in_bits=True):
    hypotheses = load_class(name)
    formulas = ClassFormulas(hypotheses, Compass(hypotheses).stride)
    return LineQuery(formulas, Shape(slope, shared, (), block, gap, formulas.moduli * in_bits))


@pytest.mark.parametrize(("block", "gap", "in_bits"), [(2, 4, True), (3, 50, True), (2, 4, False)])
@pytest.mark.parametrize(
    ("name", "slope", "shared"),
    [
        ("tails", 1, 0),
        ("columns", 2, 0),
        ("rows-and-columns", 2, 1),
        ("optional-columns", 2, 2),
        ("planes", 3, 1),
        ("two-slopes", 1, 0),
        ("two-slopes", 3, 0),
    ],
)
def test_a_line_of_the_class_is_never_ruled_out(name, slope, shared, block, gap, in_bits):
    asked = query(name, slope, shared, block, gap, in_bits)
    assert isinstance(asked.problem.solve(asked.bounded(), *asked.bits.links()), Sat)


@pytest.mark.parametrize(
    ("name", "slope", "shared"),
    [("tails", 2, 0), ("columns", 3, 0), ("rows-and-columns", 2, 2), ("two-slopes", 3, 1)],
)
def test_some_lines_are_ruled_out_by_their_points_alone(name, slope, shared):
    for attempt in range(3):
        assert isinstance(query(name, slope, shared).problem.resume(attempt=attempt), Unsat)


@pytest.mark.parametrize(
    ("name", "slope", "shared"),
    [("tails", 1, 1), ("tails-with-core", 1, 1), ("optional-columns", 2, 3)],
)
def test_others_only_because_their_members_share_infinitely_many(name, slope, shared):
    asked = query(name, slope, shared)
    assert all(isinstance(asked.problem.resume(attempt=number), Sat) for number in range(3))
    assert isinstance(asked.problem.solve(asked.bounded(), *asked.bits.links()), Unsat)


@given(FORMULAS, st.booleans(), st.sampled_from([(), (2, 3), (4,)]), st.integers(-2, 2))
@example("a % 3 == 1 and b % 2 == 0 and 2 <= a + b <= 3 and a >= b + 1", False, (2, 3), 1)
def test_with_remainders_in_booleans_a_box_has_the_points_that_it_has(text, outside, moduli, k):
    """Every solution is found, and nothing else, for a point that is scaled and moved."""
    problem = Problem("a box")
    bits = RemainderBits(problem, moduli)
    a, b = bits.unknown("a"), bits.unknown("b")
    spot = [a.times(k, problem), b.moved(k, 6, a.value)]
    problem.require(
        Membership(points_of(text).points, 12, outside=outside).at(problem, moduli, spot)
    )
    problem.require(a.value >= -1, a.value <= 1, b.value >= a.value - 1, b.value <= a.value + 1)
    found = set()
    while isinstance(answer := bits.solve(Deadline(), 60, len(found) // 4), Sat):
        found.add(point := (answer.integer(a.value), answer.integer(b.value)))
        problem.require(problem.any([a.value != point[0], b.value != point[1]]))
    box = ((x, x + d) for x, d in product((-1, 0, 1), repeat=2))
    assert isinstance(answer, Unsat)
    assert found == {(x, y) for x, y in box if truth(text, k * x, y + k + 6 * x) != outside}


@pytest.mark.parametrize("moduli", [(), (4, 3), (2,)])
def test_once_linked_the_booleans_give_the_remainders_of_every_term(moduli):
    problem = Problem("remainders")
    bits = RemainderBits(problem, moduli)
    x, count = bits.unknown("x"), problem.integer("count")
    terms = [
        x,
        x.moved(1, 12, count),
        x.moved(-5, 2, count),
        x.times(2, problem),
        x.times(-1, problem),
    ]
    for number in range(-6, 6):
        model = problem.solve(*bits.links(), x.value == number, count == 1)
        for term, q in product(terms, (2, 3, 4, 5)):
            left = [r for r in range(q) if model.truth(term.leaves(q, r))]
            assert left == [model.integer(term.value) % q]
