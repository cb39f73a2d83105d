import random
from functools import cache
from itertools import accumulate, islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from limitcheck.checkers.attack.listings import oracle_of, pairs_of
from limitcheck.checkers.fast.incremental_generators import (
    NonUniformGenerator,
    RaceGenerator,
    UniformGenerator,
    WindowGenerator,
)
from limitcheck.checkers.fast.incremental_membership import MembershipGenerator
from limitcheck.checkers.kinds.engines import fast_dimension
from limitcheck.spec import INF
from limitcheck.spec.formats import load_class
from limitcheck.spec.generation import (
    closed_form,
    core_generator,
    membership_generator,
    noiseless_non_uniform_generator,
    non_uniform_generator,
    play,
    race_generator,
    region_class,
    uniform_generator,
    window_generator,
)
from limitcheck.spec.sets.region_sets import RegionSet
from limitcheck.strategies import Reach, finite_classes, planted_classes, scenarios

HARD = scenarios(
    planted_classes() | finite_classes(),
    dimension=fast_dimension,
    reach=Reach(far=10, largest=60, longest=24),
).map(lambda match: (match.hypotheses, match.stream().first(len(match.prefix) + 12)))
WILD = st.tuples(finite_classes(), st.lists(st.integers(0, 12), min_size=5, max_size=30))


def cores(hypotheses):
    """Sets to race, of which the first is often finite."""
    return [hypotheses.core(), *(h.support for h in hypotheses.members)]


PAIRS = {
    "core": (lambda h: RaceGenerator([h.core()]), core_generator),
    "uniform": (
        lambda hypotheses: UniformGenerator(hypotheses, fast_dimension),
        lambda hypotheses: uniform_generator(hypotheses, fast_dimension),
    ),
    "non-uniform": (
        lambda h: NonUniformGenerator(h, fast_dimension),
        lambda h: non_uniform_generator(cache(h.first), fast_dimension),
    ),
    "window": (
        lambda h: WindowGenerator(h, fast_dimension),
        lambda h: window_generator(noiseless_non_uniform_generator(cache(h.first), fast_dimension)),
    ),
    "membership": (
        lambda h: MembershipGenerator(*oracle_of(h)),
        lambda h: membership_generator(*oracle_of(h)),
    ),
    "race": (lambda h: RaceGenerator(cores(h)), lambda h: race_generator(cores(h))),
}


@pytest.mark.parametrize("name", PAIRS)
@pytest.mark.parametrize("games", [HARD, WILD], ids=["hard", "wild"])
@settings(max_examples=25)
@given(data=st.data())
def test_the_transcript_is_that_of_the_spec(name, games, data):
    (fast, spec), (hypotheses, examples) = PAIRS[name], data.draw(games)
    assert play(fast(hypotheses), examples) == play(spec(hypotheses), examples)


@pytest.mark.parametrize("name", PAIRS)
def test_formulas_are_played_alike(name):
    (fast, spec), hypotheses = PAIRS[name], load_class("evens-odds")
    examples = [1, 0, 2, 2, 3, 4, 6, 5, 7, 9, 11]
    assert play(fast(hypotheses), examples) == play(spec(hypotheses), examples)


def wandering(hypotheses, rounds, seed):
    """Runs of points of one member after another, with stray points and repeats."""
    draw, examples = random.Random(seed), []
    members, strays = list(islice(hypotheses, 4)), hypotheses.universe.first(12)
    while len(examples) < rounds:
        support = draw.choice(members).support
        examples += support.first(draw.choice([1, 3, 12]), outside=set(examples))
        examples += draw.choices(strays + examples, k=draw.randrange(3))
    return examples[:rounds]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "class_name", "rounds"),
    [
        *(
            ("uniform", class_name, 40)
            for class_name in ("columns", "tails", "optional-columns", "lemma-3.5", "co-singletons")
        ),
        *(
            ("uniform", name, 24)
            for name in ("rows-and-columns", "two-slopes", "multiples", "gaps")
        ),
        ("uniform", "all-shuffle-ideals", 16),
        ("non-uniform", "columns", 20),
        ("non-uniform", "tails", 12),
        ("membership", "tails", 60),
        ("membership", "co-singletons", 60),
        ("membership", "columns", 40),
        ("membership", "two-slopes", 40),
        ("window", "columns", 32),
        ("window", "tails", 20),
        ("window", "co-singletons", 12),
    ],
)
def test_infinite_classes_are_played_alike(name, class_name, rounds):
    (fast, spec), hypotheses = PAIRS[name], load_class(class_name)
    for seed in range(2):
        examples = wandering(hypotheses, rounds, seed)
        assert play(fast(hypotheses), examples) == play(spec(hypotheses), examples)


def test_a_settled_closure_is_computed_ever_more_rarely(monkeypatch):
    hypotheses = load_class("columns")
    generator, sizes = UniformGenerator(hypotheses, fast_dimension), []
    consistent = type(hypotheses).consistent
    monkeypatch.setattr(
        type(hypotheses), "consistent", lambda h, s, n: sizes.append(len(s)) or consistent(h, s, n)
    )
    assert play(generator, [(0, 0), *((1, b) for b in range(400))])[-1].output == (1, 400)
    assert sum(sizes) < 10 * 400


@pytest.mark.parametrize("class_name", ["tails", "tails-with-core"])
@settings(max_examples=15)
@given(steps=st.lists(st.sampled_from([1, 1, 1, 1, 0, 3, -2, -7]), min_size=8, max_size=16))
def test_a_shrinking_closure_is_played_alike(class_name, steps):
    (fast, spec), hypotheses = PAIRS["uniform"], load_class(class_name)
    examples = [abs(x) for x in accumulate(steps)]
    assert play(fast(hypotheses), examples) == play(spec(hypotheses), examples)


@pytest.mark.parametrize(
    ("class_name", "point", "output"),
    [
        ("tails", lambda i: i, 300),
        ("tails-with-core", lambda i: i, 300),
        ("two-slopes", lambda i: (i, 1), (300, 1)),
        ("lemma-3.5", lambda i: (i, 0), (0, 1)),
    ],
)
def test_a_changing_closure_is_not_computed_anew_in_each_round(
    class_name, point, output, monkeypatch
):
    hypotheses = load_class(class_name)
    generator, sizes = UniformGenerator(hypotheses, fast_dimension), []
    consistent = type(hypotheses).consistent
    monkeypatch.setattr(
        type(hypotheses), "consistent", lambda h, s, n: sizes.append(len(s)) or consistent(h, s, n)
    )
    assert play(generator, map(point, range(300)))[-1].output == output
    assert sum(sizes) < 3 * 300


@pytest.mark.parametrize("class_name", ["columns", "tails", "multiples"])
def test_bounds_on_the_dimension_of_a_late_rung_change_no_output(class_name):
    hypotheses = load_class(class_name)
    examples = wandering(hypotheses, 32, 1)
    fast, spec = PAIRS["non-uniform"]
    assert play(fast(hypotheses), examples) == play(spec(hypotheses), examples)


def test_a_long_chain_is_climbed_without_searching_each_rung():
    hypotheses, searched = load_class("columns"), set()

    def dimension(subclass, noise):
        searched.add(subclass.cardinality())
        return fast_dimension(subclass, noise)

    transcript = play(NonUniformGenerator(hypotheses, dimension), [(0, b) for b in range(200)])
    assert transcript[-1].output == (0, 200)
    assert len(searched) < 20


def test_a_dimension_for_finite_classes_is_enough_for_the_chain():
    generator = NonUniformGenerator(load_class("columns"), closed_form)
    assert play(generator, [(1, b) for b in range(26)])[-1].output == (1, 26)


def test_the_oracle_is_never_asked_the_same_thing_twice():
    hypotheses, asked = load_class("residues"), []
    holds, points = oracle_of(hypotheses)
    generator = MembershipGenerator(
        lambda *query: asked.append(query) or holds(*query), points, pairs=pairs_of(hypotheses)
    )
    target = hypotheses.member("not2").support
    assert play(generator, target.first(200))[-1].output in target
    assert len(asked) == len(set(asked))


@pytest.mark.parametrize("name", [name for name in PAIRS if name != "membership"])
def test_no_set_is_walked_twice(name, monkeypatch):
    hypotheses = region_class([("f", INF), ("g", INF), ("fg", INF if name == "core" else 2)])
    examples = list(islice(hypotheses.member("f").support, 1000))
    walk, steps = RegionSet.__iter__, []
    monkeypatch.setattr(RegionSet, "__iter__", lambda s: (steps.append(x) or x for x in walk(s)))
    transcript = play(PAIRS[name][0](hypotheses), examples)
    assert transcript[-1].output in hypotheses.member("f").support
    assert 400 < len(steps) < 1020
