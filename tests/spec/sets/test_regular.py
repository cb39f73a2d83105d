from itertools import combinations, product
from math import factorial

from hypothesis import given
from hypothesis import strategies as st

from limitcheck.checkers import nc
from limitcheck.spec import INF
from limitcheck.spec.formats import load_class, parse_class
from limitcheck.spec.formats.regexes import parse_regex
from limitcheck.spec.generation import closed_form, settle
from limitcheck.spec.sets.regular import ShuffleIdeals
from limitcheck.spec.shuffle.patterns import matches, principal
from limitcheck.strategies.drawn_regular import regular_classes
from support.errors import refusal

WORDS = ["".join(word) for size in range(6) for word in product("ba", repeat=size)]


@given(regular_classes(alphabet="ba", min_size=2, max_size=2))
def test_operators_agree_with_sets_and_keep_the_declared_order(hypotheses):
    f, g = (h.support for h in hypotheses.members)
    for language, expected in [
        (f & g, [w for w in WORDS if w in f and w in g]),
        (f | g, [w for w in WORDS if w in f or w in g]),
        (f - g, [w for w in WORDS if w in f and w not in g]),
    ]:
        start = language.first(len(expected) + 1)
        assert [word for word in start if len(word) < 6] == expected
        assert language.is_empty() == (not start)
        size = language.size()
        assert language.is_finite() == (size is not INF)
        assert len(language.first(70)) == min(size, 70)


@given(st.lists(st.lists(st.frozensets(st.sampled_from("ab"), min_size=1), max_size=3), max_size=3))
def test_shuffle_ideals_hold_the_strings_that_match(patterns):
    patterns = [tuple(pattern) for pattern in patterns]
    ideals = ShuffleIdeals("ba", patterns)
    expected = [w for w in WORDS if all(matches(pattern, w) for pattern in patterns)]
    assert [w for w in WORDS if w in ideals] == expected


def test_only_strings_over_the_alphabet_are_points():
    everything = ShuffleIdeals("ab")
    assert [x in everything for x in ("", "ab", "ac")] == [True, True, False]


def test_huge_finite_sets_are_counted_and_long_strings_are_reached():
    assert parse_regex(".{0,300}", "abc").size() == (3**301 - 1) // 2
    assert parse_regex(".{2000}b*", "ba").first(2) == ["b" * 2000, "b" * 1999 + "a"]
    twice = [ShuffleIdeals("abcdefgh", [principal(2 * a)]) for a in "abcdefgh"]
    no_repeat = ShuffleIdeals("abcdefgh")
    for ideal in twice:
        no_repeat -= ideal
    assert no_repeat.size() == sum(factorial(8) // factorial(k) for k in range(9))


def test_limits(monkeypatch):
    monkeypatch.setattr("limitcheck.spec.sets.regular.COUNT_DIGITS", 10)
    assert "over the limit of 10^10" in refusal(parse_regex(".{40}", "ab").size)
    monkeypatch.setattr("limitcheck.spec.sets.regular.TRANSITIONS", 1000)
    f, g = parse_regex("(.{30})*", "ab"), parse_regex("(.{31})*", "ab")
    assert "over the limit of 500 states" in refusal(f.__and__, g)


def test_the_built_in_classes():
    assert [nc(load_class("at-most-once"), n) for n in (0, 1, 7)] == [65, 67, 79]
    assert [nc(load_class("shuffle-ideals"), n) for n in (0, 1, 7)] == [0, 0, 0]


def test_many_shuffle_ideals_need_no_product():
    patterns = {a + b: {"shuffle": (a + b) * 3} for a, b in combinations("abcdefghij", 2)}
    assert nc(parse_class({"alphabet": "abcdefghij", "hypotheses": patterns}), 2) == 0


@given(regular_classes(), st.integers(0, 2))
def test_the_engine_agrees_with_the_spec(hypotheses, noise):
    assert nc(hypotheses, noise) == settle(closed_form, hypotheses, noise).value
