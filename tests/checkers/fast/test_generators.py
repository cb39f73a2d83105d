from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from limitcheck.checkers.dimension.engines import fast_dimension
from limitcheck.checkers.fast.generators import CoreGenerator, RaceGenerator, UniformGenerator
from limitcheck.spec import INF
from limitcheck.spec.formats import load_class
from limitcheck.spec.generation import (
    core_generator,
    play,
    race_generator,
    region_class,
    uniform_generator,
)
from limitcheck.spec.generation.regions import RegionSet
from limitcheck.strategies import finite_classes, planted_classes, scenarios

HARD = scenarios(planted_classes() | finite_classes(), dimension=fast_dimension).map(
    lambda scenario: (scenario.hypotheses, scenario.stream.first(len(scenario.stream.prefix) + 12))
)
WILD = st.tuples(finite_classes(), st.lists(st.integers(0, 12), min_size=5, max_size=30))


def cores(hypotheses):
    """Sets to race, of which the first is often finite."""
    return [hypotheses.core(), *(h.support for h in hypotheses.members)]


PAIRS = {
    "core": (CoreGenerator, core_generator),
    "uniform": (
        lambda hypotheses: UniformGenerator(hypotheses, fast_dimension),
        lambda hypotheses: uniform_generator(hypotheses, fast_dimension),
    ),
    "race": (lambda h: RaceGenerator(cores(h)), lambda h: race_generator(cores(h))),
}


@pytest.mark.parametrize("name", PAIRS)
@pytest.mark.parametrize("games", [HARD, WILD], ids=["hard", "wild"])
@given(data=st.data())
def test_the_transcript_is_that_of_the_spec(name, games, data):
    (fast, spec), (hypotheses, examples) = PAIRS[name], data.draw(games)
    assert play(fast(hypotheses), examples) == play(spec(hypotheses), examples)


@pytest.mark.parametrize("name", PAIRS)
def test_formulas_are_played_alike(name):
    (fast, spec), hypotheses = PAIRS[name], load_class("evens-odds")
    examples = [1, 0, 2, 2, 3, 4, 6, 5, 7, 9, 11]
    assert play(fast(hypotheses), examples) == play(spec(hypotheses), examples)


@pytest.mark.parametrize("name", PAIRS)
def test_no_set_is_walked_twice(name, monkeypatch):
    hypotheses = region_class([("f", INF), ("g", INF), ("fg", INF if name == "core" else 2)])
    examples = list(islice(hypotheses.member("f").support, 1000))
    walk, steps = RegionSet.__iter__, []
    monkeypatch.setattr(RegionSet, "__iter__", lambda s: (steps.append(x) or x for x in walk(s)))
    transcript = play(PAIRS[name][0](hypotheses), examples)
    assert transcript[-1].output in hypotheses.member("f").support
    assert 400 < len(steps) < 1020
