import operator

import pytest
from hypothesis import given
from hypothesis import strategies as st

from limitcheck.spec import INF, InputError
from limitcheck.spec.kinds.finite.periodic_classes import periodic_class
from limitcheck.spec.sets.periodic import PeriodicSet
from limitcheck.strategies import finite_classes
from support.periodic import as_periodic, periodic_sets

SETS = periodic_sets([1, 2, 3, 4, 6])
WINDOW = range(60)


def test_the_example_of_the_protocol():
    example = PeriodicSet(4, frozenset([0, 2]), 3, frozenset([1]))
    assert example.first(5) == [0, 2, 4, 7, 10]
    assert not any(point in example for point in (1, -2))


@given(SETS, SETS, st.sampled_from([operator.and_, operator.or_, operator.sub]))
def test_operations_act_point_by_point(a, b, operation):
    result = operation(a, b)
    points = sorted(operation(*({x for x in WINDOW if x in s} for s in (a, b))))
    assert [x for x in WINDOW if x in result] == result.first(len(points)) == points
    assert result.size() == (INF if points and points[-1] > 9 else len(points))


@pytest.mark.parametrize(("threshold", "modulus"), [(3, 6), (5, 4)])
def test_a_set_is_rewritten_only_where_it_surely_fits(threshold, modulus):
    example = PeriodicSet(4, frozenset([0, 2]), 3, frozenset([1]))
    assert example.rewritten(5, 6) == PeriodicSet(5, frozenset([0, 2, 4]), 6, frozenset([1, 4]))
    with pytest.raises(InputError, match="threshold and modulus"):
        example.rewritten(threshold, modulus)


@given(finite_classes())
def test_a_region_class_is_presented_point_for_point(hypotheses):
    presented = periodic_class(as_periodic(hypotheses))
    for ours, theirs in zip(presented.members, hypotheses.members, strict=True):
        assert ours.support.first(40) == theirs.support.first(40)


@pytest.mark.parametrize(
    "fields", [(2, [2], 1, [0]), (0, [], 2, [2]), (0, [], 0, []), (1, [0], 1, [])]
)
def test_what_is_no_hypothesis_is_refused(fields):
    threshold, below, modulus, residues = fields
    with pytest.raises(InputError):
        periodic_class([PeriodicSet(threshold, frozenset(below), modulus, frozenset(residues))])
