"""Every upper bound for a class of families is a query that Z3 finds unsatisfiable."""

import pytest

from limitcheck.checkers.kinds.families.line_queries import ClassFormulas, LineQuery, Shape
from limitcheck.checkers.kinds.families.rays import Compass
from limitcheck.checkers.smt.gateway import Sat, Unsat
from limitcheck.spec.formats import load_class


def query(name, slope, shared, block=2, gap=4):
    hypotheses = load_class(name)
    formulas = ClassFormulas(hypotheses, Compass(hypotheses).stride)
    return LineQuery(formulas, Shape(slope, shared, (), block, gap))


@pytest.mark.parametrize(("block", "gap"), [(2, 4), (3, 50)])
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
def test_a_line_of_the_class_is_never_ruled_out(name, slope, shared, block, gap):
    asked = query(name, slope, shared, block, gap)
    assert isinstance(asked.problem.solve(asked.bounded()), Sat)


@pytest.mark.parametrize(
    ("name", "slope", "shared"),
    [("tails", 2, 0), ("columns", 3, 0), ("rows-and-columns", 2, 2), ("two-slopes", 3, 1)],
)
def test_some_lines_are_ruled_out_by_their_points_alone(name, slope, shared):
    for attempt in range(3):
        assert isinstance(query(name, slope, shared).problem.solve(attempt=attempt), Unsat)


@pytest.mark.parametrize(
    ("name", "slope", "shared"),
    [("tails", 1, 1), ("tails-with-core", 1, 1), ("optional-columns", 2, 3)],
)
def test_others_only_because_their_members_share_infinitely_many(name, slope, shared):
    asked = query(name, slope, shared)
    assert all(isinstance(asked.problem.solve(attempt=number), Sat) for number in range(3))
    assert isinstance(asked.problem.solve(asked.bounded()), Unsat)
