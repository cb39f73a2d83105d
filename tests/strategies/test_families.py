"""The strategy for families reaches each kind of class, and shrinks to the simplest."""

import pytest
from hypothesis import given

from limitcheck.checkers.claims.drawing import find_failure
from limitcheck.checkers.kinds.families.sieges import find_trap
from limitcheck.spec import INF, InputError
from limitcheck.spec.formats import class_data
from limitcheck.spec.generation import Infinite
from limitcheck.strategies.drawn_families import family_classes, uncountable_classes


def shrunk(condition):
    return class_data(find_failure(family_classes(), condition, examples=200, seed=0))


def test_the_simplest_class_is_the_tails():
    tails = {"families": {"f0": {"parameters": "p", "support": "x >= p"}}}
    assert shrunk(lambda hypotheses: True) == tails


@pytest.mark.slow
def test_an_uncountable_class_shrinks_to_one_family():
    data = shrunk(lambda hypotheses: hypotheses.infinity() is Infinite.UNCOUNTABLE)
    assert (list(data["families"]), data.get("hypotheses")) == (["f0"], None)


@given(family_classes(max_coordinates=1, max_modulus=1, optional=False, negative=False))
def test_the_options_are_kept(hypotheses):
    assert hypotheses.universe.first(2) == [0, 1]
    assert "%" not in str(class_data(hypotheses))
    assert not any(family.has_options for family in hypotheses.families)


def test_the_simplest_uncountable_class_is_a_cone():
    found = find_failure(uncountable_classes(), lambda _: True, examples=20, seed=0)
    cone = {"f0": {"support": "x <= 0", "optional": "x > 0"}}
    assert class_data(found) == {"domain": "True", "families": cone}


@pytest.mark.slow
@pytest.mark.parametrize("noise", [0, INF])
def test_uncountable_classes_have_traps_with_and_without_noise(noise):
    def trapped(hypotheses):
        return (trap := find_trap(hypotheses)) is not None and trap.noise == noise

    assert find_failure(uncountable_classes(max_coordinates=1), trapped, examples=300, seed=0)


@pytest.mark.parametrize("classes", [family_classes, uncountable_classes])
@pytest.mark.parametrize("option", ["max_coordinates", "max_modulus", "max_families"])
def test_a_bad_option_is_refused(classes, option):
    with pytest.raises(InputError, match=option):
        classes(**{option: 0})
