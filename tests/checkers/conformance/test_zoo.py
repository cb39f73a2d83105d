"""benchmarks/zoo.py measures the zoo on ten seeds."""

from operator import attrgetter

import pytest

from support.zoo import RIGHT, WRONG, Variant, caught_by

NAME = attrgetter("name")
ON_A_BOUNDARY = [
    "generator/hopes-for-one-hypothesis",
    "sq-learner/thresholds-at-epsilon",
    "sq-learner/stops-at-four",
    "dimension/no-middle-lines",
]


def slow_if_long(variant):
    return pytest.param(variant, marks=[pytest.mark.slow] * variant.suite.endswith("limit"))


@pytest.mark.parametrize("variant", list(map(slow_if_long, WRONG)), ids=NAME)
def test_a_wrong_implementation_is_caught_by_the_case_for_its_mistake(variant):
    caught = caught_by(variant, patterns=[variant.case])
    assert caught.grade == ("unsettled" if variant.suite.endswith("limit") else "failed")


@pytest.mark.parametrize("variant", [v for v in WRONG if v.name in ON_A_BOUNDARY], ids=NAME)
@pytest.mark.parametrize("seed", [0, 1])
def test_generated_cases_alone_catch_a_mistake_on_a_boundary(variant, seed):
    assert caught_by(variant, seed=seed, patterns=["*/drawn"]).grade == "failed"


@pytest.mark.slow
@pytest.mark.parametrize("variant", RIGHT, ids=NAME)
def test_a_right_implementation_passes(variant, thorough):
    patterns = ["*/drawn", "*/imitators"] if variant.suite.endswith("limit") else []
    for seed in range(10 if thorough else 1):
        assert (
            caught_by(variant, seed=seed, patterns=() if thorough else patterns, draws=70) is None
        )


def test_a_crash_does_not_count_as_a_catch():
    with pytest.raises(AssertionError, match="ZeroDivisionError"):
        caught_by(Variant("subsequence/crashes", "    return index\n", "    return 1 // 0\n"))
