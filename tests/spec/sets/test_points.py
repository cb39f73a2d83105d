"""What a user gives as a point is read alike by every kind of set and class, or refused."""

import numpy as np
import pytest

import limitcheck as lc
from limitcheck.spec.formats import load_class
from limitcheck.spec.generation import closure, is_witness, region_class
from limitcheck.spec.kinds import NATURALS
from limitcheck.spec.sets.languages import plain_point
from support.errors import refusal

SETS = [
    NATURALS,
    region_class([("f", 3), ("f", lc.INF)]).universe,
    *(
        next(iter(load_class(name))).support
        for name in ("evens-odds", "tails", "columns", "at-most-once", "shuffle-ideals")
    ),
]


def in_numpy(point):
    return np.array(point)[()]


@pytest.mark.parametrize("points", SETS, ids=str)
def test_every_set_reads_numpy_and_refuses_what_is_no_point(points):
    for point in points.first(3):
        assert in_numpy(point) in points
        assert np.array(point) in points
        assert repr(plain_point(in_numpy(point))) == repr(point)
    others = [x for x in (7, (1, 2), "a") if type(x) is not type(points.example)]
    for given in (None, 4.0, True, np.True_, np.float64(2), b"a", [], [1], (1, 2, 3), *others):
        assert "is not a point" in refusal(points.__contains__, given)


@pytest.mark.parametrize("name", lc.classes())
def test_every_class_closes_a_numpy_sample_as_a_plain_one(name):
    hypotheses = load_class(name)
    sample = next(iter(hypotheses)).support.first(3)
    expected = closure(hypotheses, sample, 1)
    for given in (np.array(sample), np.array(sample).tolist()):
        assert closure(hypotheses, given, 1) == hypotheses.consistent(given, 1).core() == expected
        assert is_witness(hypotheses, given, 1) == expected.is_finite()
    assert hypotheses.lacking(in_numpy(sample[-1])) == hypotheses.lacking(sample[-1])
    assert "is not a point" in refusal(hypotheses.consistent, [0.5], 0)


def test_the_closure_of_an_array_is_plain_data():
    answer = lc.closure("rows-and-columns", np.array([[1, 2], [1, 3]]))
    assert answer.data()["sample"] == [[1, 2], [1, 3]]
    assert answer.formula == "a == 1 and b >= 0"
