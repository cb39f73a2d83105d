import pickle
from fractions import Fraction as F

import pytest

from limitcheck.spec import InputError
from limitcheck.spec.shuffle import (
    IID,
    ImpossibleCondition,
    Instance,
    Markov,
    Oracle,
    Product,
    Query,
    Sample,
    Setting,
    principal,
    shifting,
)
from limitcheck.spec.shuffle.distributions import uniform
from limitcheck.spec.shuffle.queries import POSITIVE, Contains, Length, LetterAt, Skip, cursor

EVEN = uniform("ab")
INSTANCE = Instance(principal("ab"), IID(EVEN, 3))
STARTS_WITH_A = Query(POSITIVE, F(1, 10), given=(LetterAt(1, "a"),))


def test_an_exact_oracle_counts_and_records():
    oracle = Oracle(INSTANCE)
    assert [oracle(Query(POSITIVE, F(0))), oracle(STARTS_WITH_A)] == [F(1, 2), F(3, 4)]
    assert oracle.count == 2
    assert str(oracle.history[1].query) == "Pr[+ | x_1 = a]"


def test_noise_is_measured_in_tolerances_and_repeats():
    oracle = Oracle(INSTANCE, shifting([1, F(-1, 2)]))
    assert [oracle(STARTS_WITH_A) for _ in range(3)] == [F(17, 20), F(7, 10), F(17, 20)]


@pytest.mark.parametrize(("noise", "cause"), [(F(11, 10), "not within"), (0.5, "Fraction")])
def test_an_adversary_cannot_cheat(noise, cause):
    with pytest.raises(InputError, match=cause):
        Oracle(INSTANCE, shifting([noise]))(STARTS_WITH_A)


@pytest.mark.parametrize("population", [INSTANCE, Sample([("aab", True)])])
def test_a_condition_of_probability_zero_is_refused(population):
    oracle = Oracle(population)
    with pytest.raises(ImpossibleCondition, match=r"\|x\| = 2"):
        oracle(Query(POSITIVE, F(1, 10), given=(Length(2),)))
    assert oracle.count == 0


def test_a_sample_answers_with_frequencies():
    sample = Sample([("ab", True), ("aa", False), ("aa", False), ("ba", False)])
    assert Oracle(sample)(STARTS_WITH_A) == F(1, 3)
    assert (sample.error(principal("b")), sample.error(None)) == (F(1, 4), F(1, 4))


def test_samples_follow_the_distribution():
    rows = {"a": {"a": F(0), "b": F(1)}, "b": EVEN}
    chain = Markov({"a": F(1, 4), "b": F(3, 4)}, rows, {0: F(1, 5), 3: F(4, 5)})
    instance = Instance(principal("ab"), chain)
    strings = [string for string, _ in instance.sample(1500, seed=1).examples]
    support = dict(chain.support())
    assert set(strings) == set(support)
    assert all(abs(F(strings.count(x), 1500) - p) < F(1, 25) for x, p in support.items())
    assert instance.sample(5, seed=2) == instance.sample(5, seed=2) != instance.sample(5, seed=3)


def test_a_query_is_plain_data():
    query = Query(POSITIVE, F(1, 3), (Contains((Skip(0, 2), frozenset("ab")), at=3),))
    assert {pickle.loads(pickle.dumps(query))} == {query}
    assert str(query) == "Pr[+ | I_{⟨0→2⟩[ab]} = 3]"


@pytest.mark.parametrize(
    ("string", "position"), [("abbab", 5), ("abbb", 4), ("babbb", None), ("ab", None)]
)
def test_a_skip_is_only_for_strings_at_its_start(string, position):
    assert cursor((frozenset("a"), Skip(1, 3), frozenset("b")), string) == position


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        (lambda: IID({"a": 0.5, "b": 0.5}, 2), "must be a Fraction"),
        (lambda: IID({"a": F(1, 2), "b": F(1, 3)}, 2), "add up to 5/6"),
        (lambda: IID({"a": F(2), "b": F(-1)}, 2), "negative"),
        (lambda: IID({"ab": F(1)}, 2), "one character"),
        (lambda: IID(EVEN, 0), "at least 1"),
        (lambda: Product([]), "at least one position"),
        (lambda: Product([EVEN, uniform("ac")]), "same letters"),
        (lambda: Markov(EVEN, {"a": EVEN}, {1: F(1)}), "one row"),
        (lambda: Markov(EVEN, {"a": EVEN, "b": EVEN}, {0: F(1)}), "at least 1"),
        (lambda: Instance(principal("c"), IID(EVEN, 2)), "subset of 'ab'"),
        (lambda: Instance("ab", IID(EVEN, 2)), "tuple of frozensets"),
        (lambda: Sample([]), "at least one"),
        (lambda: Query(POSITIVE, 0.1), "must be a Fraction"),
        (lambda: Query(POSITIVE, F(-1)), "negative"),
        (lambda: Setting("ab", 2, 0.1), "must be a Fraction"),
        (lambda: Setting("ab", 2, F(1)), "strictly between"),
        (lambda: Setting("aa", 2, F(1, 2)), "once"),
    ],
)
def test_bad_arguments_name_their_cause(build, cause):
    with pytest.raises(InputError, match=cause):
        build()
