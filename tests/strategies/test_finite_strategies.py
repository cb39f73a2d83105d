"""The strategies keep their promises, reach the hard cases, and shrink to the plainest ones."""

import pytest
from hypothesis import given

from limitcheck.checkers.claims.drawing import find_failure
from limitcheck.spec import InputError
from limitcheck.spec.formats import class_data, load_class, parse_class
from limitcheck.spec.generation import brute_force, closed_form, is_witness, settle
from limitcheck.strategies import finite_classes, noisy_streams, planted_classes, scenarios

PARITY = load_class("evens-odds")
EVENS = PARITY.member("evens")


def smallest(strategy, condition):
    return find_failure(strategy, condition, examples=1000, seed=0)


@given(finite_classes(core="finite"), finite_classes(core="infinite"))
def test_the_core_is_as_asked(finite, infinite):
    assert finite.core().is_finite() and not infinite.core().is_finite()


@given(finite_classes(max_size=6))
def test_a_class_and_its_subclasses_survive_saving_with_the_same_points(hypotheses):
    for subclass in (hypotheses, hypotheses.first(1)):
        assert repr(parse_class(class_data(subclass))) == repr(subclass)


@given(planted_classes(max_size=3, max_region_size=2))
def test_the_planted_line_is_a_lower_bound(planted):
    assert planted.witness.line(planted.hypotheses) == planted.line
    assert settle(brute_force, planted.hypotheses, 1).value >= planted.line.at(1)


@given(scenarios(planted_classes() | finite_classes(), dimension=closed_form))
def test_streams_are_noisy_enumerations_within_the_budget(match):
    assert match.stream().is_noisy_enumeration(match.hypothesis())
    assert match.stream().noise(match.hypothesis()) <= match.noise


@given(scenarios(finite_classes(), repeats=False))
def test_repeats_can_be_turned_off(match):
    assert len(set(match.prefix)) == len(match.prefix)


def test_classes_shrink_to_two_disjoint_sets():
    found = smallest(finite_classes(), lambda h: h.core().is_finite())
    assert class_data(found) == {
        "regions": [{"in": ["f"], "size": "inf"}, {"in": ["g"], "size": "inf"}]
    }


@pytest.mark.parametrize(
    ("hard", "prefix"),
    [
        (lambda xs: EVENS.misses(xs) == 1, (1,)),
        (lambda xs: len(set(xs)) < len(xs), (0, 0)),
        (lambda xs: EVENS.misses(xs[:12]) < EVENS.misses(xs), (*range(0, 24, 2), 1)),
    ],
    ids=["noise", "a repeat", "late noise"],
)
def test_streams_reach_hard_cases_and_shrink(hard, prefix):
    streams = noisy_streams(PARITY, EVENS, noise=2)
    assert smallest(streams, lambda stream: hard(stream.prefix)).prefix == prefix


def test_a_planted_witness_opens_some_streams_with_no_engine():
    def opens_with_witness(s):
        return len(s.prefix) >= 9 and is_witness(s.hypotheses, s.prefix, s.noise)

    assert smallest(scenarios(planted_classes()), opens_with_witness) is not None


def test_impossible_arguments_are_refused():
    with pytest.raises(InputError):
        finite_classes(max_size=1, core="finite")
