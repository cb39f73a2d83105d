"""benchmarks/zoo.py and `--thorough` run the zoo on ten seeds."""

from operator import attrgetter

import pytest

from support.zoo import RIGHT, WRONG, caught_by


@pytest.fixture
def seeds(thorough):
    return range(10 if thorough else 1)


@pytest.mark.parametrize("variant", WRONG, ids=attrgetter("name"))
def test_a_wrong_implementation_is_caught_in_a_wrong_answer(variant, seeds):
    for seed in seeds:
        failure = caught_by(variant, seed=seed)
        assert failure is not None
        assert "error:" not in failure.reason


@pytest.mark.parametrize("variant", RIGHT, ids=attrgetter("name"))
def test_a_right_implementation_passes(variant, seeds):
    for seed in seeds:
        assert caught_by(variant, seed=seed) is None
