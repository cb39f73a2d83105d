"""The strategies keep their promises, reach the hard cases, and shrink to the plainest ones."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from limitcheck.checkers import Budget, Draw
from limitcheck.checkers.claims.drawing import find_failure
from limitcheck.spec import InputError
from limitcheck.spec.formats import class_data, load_class, parse_class
from limitcheck.spec.generation import brute_force, closed_form, is_witness, settle
from limitcheck.strategies import finite_classes, noisy_streams, planted_classes, scenarios, targets
from limitcheck.strategies.drawn_finite_classes import random_planted
from limitcheck.strategies.drawn_streams import random_match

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
    assert class_data(found)["regions"] == [{"in": [name], "size": "inf"} for name in "fg"]


@pytest.mark.parametrize(
    ("hard", "length"),
    [
        (lambda xs: EVENS.misses(xs) == 1, 1),
        (lambda xs: len(set(xs)) < len(xs), 2),
    ],
    ids=["noise", "a repeat"],
)
def test_streams_reach_hard_cases_and_shrink(hard, length):
    streams = noisy_streams(PARITY, EVENS, noise=2)
    prefix = smallest(streams, lambda stream: hard(stream.prefix)).prefix
    assert len(prefix) == length and max(prefix) < 10


def test_streams_reach_far_targets_far_points_long_runs_and_late_noise():
    columns = load_class("columns")
    matches = [random_match(columns, 2, Random(seed)) for seed in range(60)]
    assert max(m.hypothesis().support.example[0] for m in matches) > 2**32
    assert max(row for m in matches for _, row in m.prefix) > 2**32
    assert max(len(set(m.prefix)) for m in matches) >= 100
    assert any(m.hypothesis().misses(m.prefix[12:]) for m in matches)
    assert all(m.hypothesis().misses(m.prefix) <= 2 for m in matches)


@given(targets(load_class("columns"), among=3))
def test_targets_can_be_kept_among_the_first_members(target):
    assert target.name in ("column(p=0)", "column(p=1)", "column(p=2)")


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_a_generator_that_is_right_only_for_early_members_is_refuted(seed):
    matches = scenarios(st.just(load_class("progressions")), max_noise=0)
    search = Draw(matches)
    found = search.run(None, lambda m: m.judge(lambda xs: max(xs) + 12, 1), Budget(seed=seed))
    assert found.case is not None and len(found.case.prefix) <= 1


def test_a_planted_witness_opens_some_streams_with_no_engine():
    def opens_with_witness(s):
        return len(s.prefix) >= 9 and is_witness(s.hypotheses, s.prefix, s.noise)

    randoms = map(Random, range(100))
    assert any(opens_with_witness(random_match(random_planted(r), 3, r)) for r in randoms)


def test_impossible_arguments_are_refused():
    with pytest.raises(InputError):
        finite_classes(max_size=1, core="finite")


def test_a_generator_that_computes_with_numpy_is_not_shown_points_that_overflow():
    np = pytest.importorskip("numpy")
    for seed in range(100):
        match = random_match(PARITY, 0, Random(seed))
        assert match.judge(lambda seen: np.max(seen) + 2, 1).outcome == "holds"
