"""Multiples, progressions and all shuffle ideals, against their members written out."""

from itertools import combinations, islice, product
from operator import and_, or_, sub

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from limitcheck.checkers import analyze, nc
from limitcheck.checkers.kinds.deciding import decide_notions
from limitcheck.spec.formats import load_class, parse_class
from limitcheck.spec.generation import Unsettled, closure, is_witness
from limitcheck.spec.kinds.special.arithmetic import Hull, HullSet
from limitcheck.spec.logic.reading import parse_formula
from limitcheck.spec.logic.solving import solutions
from limitcheck.spec.sets.presburger import PresburgerSet
from limitcheck.spec.sets.regular import RegularLanguage, ShuffleIdeals
from limitcheck.spec.shuffle.patterns import matches

WINDOW = range(400)
WORDS = ["".join(word) for size in range(7) for word in product("ab", repeat=size)]
ELEMENTS = [frozenset("a"), frozenset("b"), frozenset("ab")]


def ideals(elements):
    patterns = (pattern for size in range(5) for pattern in product(elements, repeat=size))
    return [{word for word in WORDS if matches(pattern, word)} for pattern in patterns]


NUMBERS, STRINGS = st.integers(0, 12), st.text("ab", max_size=4)
IDEALS = {"kind": "all-shuffle-ideals", "alphabet": "ab"}
# Steps up to 14 include two that are coprime and exceed every number of a sample.
KINDS = [
    ({"kind": "multiples"}, NUMBERS, WINDOW, [set(WINDOW[p::p]) for p in range(1, 13)]),
    (
        {"kind": "progressions"},
        NUMBERS,
        WINDOW,
        [set(WINDOW[a::b]) for a in range(13) for b in (*range(1, 15), 399)],
    ),
    (IDEALS, STRINGS, WORDS, ideals(ELEMENTS)),
    ({**IDEALS, "principal": True}, STRINGS, WORDS, ideals(ELEMENTS[:2])),
]


@pytest.mark.parametrize(("data", "points", "window", "members"), KINDS)
@given(st.data())
def test_version_spaces_and_closures_are_the_definitions(data, points, window, members, draws):
    hypotheses = parse_class(data)
    for _ in range(draws.draw(st.integers(1, 2))):
        noise = draws.draw(st.integers(0, 2))
        sample = draws.draw(st.sets(points, min_size=noise + 1, max_size=5))
        hypotheses = hypotheses.consistent(sample, noise)
        members = [member for member in members if len(sample - member) <= noise]
    assert hypotheses.is_empty() == (not members)
    if members:
        core = hypotheses.core()
        assert {x for x in window if x in core} == set.intersection(*members)
    if hypotheses.infinity() is None:
        assert hypotheses.cardinality() == len(members) == len(list(hypotheses))


@pytest.mark.parametrize(
    ("name", "values", "failing"),
    [
        ("multiples", [0, 1, 2, 50], 1),
        ("progressions", [1, 2, 4, 100], 3),
        ("all-shuffle-ideals", [0, 1, 2, 50], 1),
    ],
)
def test_dimensions_and_notions(name, values, failing):
    hypotheses = load_class(name)
    assert [nc(hypotheses, n) for n in (0, 1, 2, 50)] == values
    analysis = analyze(hypotheses)
    assert "upper bound" in analysis.assumes[0]
    decided = decide_notions(hypotheses, analysis)
    assert None not in [decision.holds for decision in decided.values()]
    order = ["uniform-noise-independent", *(n for n in decided if n.endswith("positives"))]
    assert {notion for notion in decided if not decided[notion].holds} == set(order[:failing])
    for noise in (0, 1, 2):
        larger = combinations(hypotheses.universe.first(7), values[noise] + 1)
        assert not any(is_witness(hypotheses, sample, noise) for sample in larger)


def test_a_version_space_does_not_borrow_the_argument_for_the_whole_class():
    with pytest.raises(Unsettled):
        nc(load_class("progressions").consistent([2], 0), 1)


def test_closures_of_huge_numbers_need_no_factors():
    p, q = 2**89 - 1, 2**107 - 1
    assert closure(load_class("multiples"), [2 * p, 3 * q], 1).first(1) == [6 * p * q]


HULL_SETS = st.builds(HullSet, st.none() | st.builds(Hull, st.integers(0, 9), st.integers(0, 6)))


@given(HULL_SETS, HULL_SETS)
def test_a_hull_is_the_set_that_isl_makes_of_it(one, other):
    plain, rest = PresburgerSet(one.points), PresburgerSet(other.points)
    assert one.first(5) == plain.first(5)
    assert [x in one for x in range(-3, 30)] == [x in plain for x in range(-3, 30)]
    assert (one.size(), one.is_empty()) == (plain.size(), plain.is_empty())
    assert one.is_subset(other) == one.is_subset(rest) == plain.is_subset(rest)
    assert solutions(parse_formula(one.formula(), ["x"]), ["x"]).is_equal(plain.points)
    for operation in (and_, or_, sub):
        assert operation(one, other).points.is_equal(operation(plain, rest).points)


PATTERNS = st.lists(
    st.lists(st.frozensets(st.sampled_from("abc"), min_size=1), max_size=4).map(tuple), max_size=3
)


@given(PATTERNS, PATTERNS, st.sampled_from(["abc", "cab"]))
@example([(frozenset("a"),), (frozenset("b"),)], [(frozenset("ab"), frozenset("ab"))], "abc")
def test_ideals_are_listed_and_compared_as_their_automata_are(one, other, alphabet):
    ours, theirs = ShuffleIdeals(alphabet, one), ShuffleIdeals(alphabet, other)
    assert ours.first(30) == list(islice(RegularLanguage.__iter__(ours), 30))
    assert ours.is_subset(theirs) == (ours - theirs).is_empty()
    assert (ours & theirs).is_subset(theirs)
