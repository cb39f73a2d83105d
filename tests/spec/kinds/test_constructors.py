"""Finite changes, unions of blocks, moduli of finite range, and unions of classes."""

from itertools import combinations, islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from limitcheck.checkers import analyze, nc
from limitcheck.checkers.kinds import Analysis
from limitcheck.checkers.kinds.deciding import decide_notions
from limitcheck.questions.sample_closure import Closure
from limitcheck.spec import INF
from limitcheck.spec.formats import class_data, load_class, parse_class
from limitcheck.spec.generation import Infinite, Unsettled, closure, region_class
from limitcheck.spec.kinds import families_around, families_inside, families_of, stand_in
from support.errors import refusal

SAMPLES = st.sets(st.integers(0, 11), max_size=5)


def family(**entry):
    return parse_class({"families": {"f": entry}})


def listed(supports):
    return parse_class({"hypotheses": {f"h{i}": text for i, text in enumerate(supports)}})


def subsets(items):
    return [chosen for size in range(len(items) + 1) for chosen in combinations(items, size)]


OVERLAPPING = [f"x % 6 in {{{c}, {c + 1}}}" for c in range(4)]
SAME = [
    (
        family(support="x % 2 == 0", add_finite="x in {1, 5}", remove_finite="x < 3"),
        listed(
            " or ".join(["x % 2 == 0 and x > 2", *(f"x == {x}" for x in chosen)])
            for chosen in subsets([0, 1, 2, 5])
        ),
    ),
    (
        family(block="c", blocks="c < 4 and c <= x % 6 <= c + 1"),
        listed(" or ".join(chosen) for chosen in subsets(OVERLAPPING)[1:]),
    ),
    (
        family(support="x > 8", block="c", blocks="x // 3 == c"),
        listed(
            " or ".join(["x > 8", *(f"x // 3 == {c}" for c in cs)]) for cs in subsets([0, 1, 2])
        ),
    ),
    (
        family(parameters="a b", where="0 <= a < b <= 3", support="(x - a) % b == 0 and x >= a*b"),
        listed(f"x % {b} == {a} and x >= {a * b}" for b in (1, 2, 3) for a in range(b)),
    ),
]


@given(st.sampled_from(SAME), SAMPLES, st.integers(0, 2))
def test_closures_are_those_of_the_members_written_out(pair, sample, noise):
    assert closure(pair[0], sample, noise) == closure(pair[1], sample, noise)


@pytest.mark.parametrize(("short", "long"), SAME)
def test_so_are_the_members_and_their_number(short, long):
    assert short.cardinality() == long.cardinality()
    assert {h.support for h in short} == {h.support for h in long}
    assert short.consistent([1, 4], 0).cardinality() == long.consistent([1, 4], 0).cardinality()


def test_finite_changes_are_countable_and_named_by_what_changed():
    hypotheses = family(support="x % 2 == 0", add_finite="True", remove_finite="x > 0")
    assert hypotheses.cardinality() is Infinite.COUNTABLE
    member = hypotheses.member("f with {3} without {2, 1000000}")
    assert member.support.first(4) == [0, 3, 4, 6]
    assert 10**6 not in member.support
    assert refusal(hypotheses.member, "f without {0}").endswith("0 cannot change")
    assert refusal(hypotheses.member, "f with {2}").endswith("2 cannot change")


def answers(hypotheses, analysis):
    return {notion: d.holds for notion, d in decide_notions(hypotheses, analysis).items()}


def test_a_stand_in_lends_neither_its_size_nor_its_notions():
    columns, nothing = load_class("unions-of-columns"), Analysis.unknown(())
    assert families_of(columns) is None
    assert stand_in(columns).cardinality() is Infinite.COUNTABLE
    assert columns.cardinality() is Infinite.UNCOUNTABLE
    assert answers(stand_in(columns), nothing)["non-uniform-noise-dependent"] is True
    assert answers(columns, nothing)["non-uniform-noise-dependent"] is False


@pytest.mark.slow
def test_unions_of_columns_and_cofinite_sets():
    columns, cofinite = load_class("unions-of-columns"), load_class("cofinite")
    assert [nc(columns, 0), nc(columns, 1), nc(cofinite, 0)] == [0, INF, INF]
    found = answers(columns, analyze(columns))
    assert None not in found.values()
    held = {"uniform", "non-uniform", "in-the-limit", "noisy-in-the-limit"}
    assert {notion for notion in found if found[notion]} == held


def test_the_families_inside_are_members_and_those_around_hold_them():
    blocks, long = SAME[1]
    members = {h.support for h in long}
    assert {h.support for h in families_inside(blocks)} <= members
    (around,) = families_around(blocks).families
    spans = [around.extremes((c,)) for c in range(4)]
    assert all(any(a.is_subset(m) and m.is_subset(b) for a, b in spans) for m in members)


def test_the_size_of_overlapping_blocks_is_not_guessed():
    tails = family(block="c", blocks="x >= c")
    document = Closure.of(tails, [3, 7], 0)
    assert (document.formula, document.version_space.cardinality) == ("x >= 3", 4)
    with pytest.raises(Unsettled):
        tails.cardinality()
    assert answers(tails, Analysis.unknown(()))["non-uniform-noise-dependent"] is not False


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ({}, "the key 'support' is missing"),
        ({"block": "c"}, "give both block and blocks"),
        ({"block": "c", "blocks": "x == c"}, "block 0 of f is just {0}"),
        ({"block": "c", "blocks": "False"}, "no block has a point"),
        ({"block": "x", "blocks": "True"}, "'x' is already a coordinate"),
        ({"block": "c d", "blocks": "True"}, "name one variable"),
        ({"block": "c", "blocks": "True", "optional": "True"}, "cannot have 'optional' too"),
        ({"support": "x < 3", "add_finite": "True"}, "has the finite support {0, 1, 2}"),
        ({"parameters": "p", "support": "x % p == 0"}, 'kind = "multiples"'),
        ({"parameters": "p", "where": "0 <= p < 3", "support": "x % p == 0"}, "at p = 0: "),
        ({"parameters": "p", "where": "0 < p < 10**9", "support": "x % p == 0"}, "limit of 200"),
    ],
)
def test_a_bad_family_is_refused_with_its_cause(entry, message):
    assert message in refusal(parse_class, {"families": {"f": entry}})


def test_a_union_has_the_members_of_both_and_survives_saving():
    regions = region_class([(["evens"], INF), ([], INF), ([], INF)])
    union = load_class("evens-odds") | regions
    assert [h.name for h in union.members] == ["evens", "odds", "evens_2"]
    assert union.member("evens_2").support.first(3) == [0, 3, 6]
    for joined in (union, union.only(["evens_2"]), load_class("tails") | union):
        again = parse_class(class_data(joined))
        assert list(islice(again, 6)) == list(islice(joined, 6))
    assert nc(union, 2) == 4


@pytest.mark.parametrize("other", ["columns", "shuffle-ideals", "negatives-or-positives"])
def test_classes_on_different_points_have_no_union(other):
    assert "same points" in refusal(load_class("tails").__or__, load_class(other))


def test_a_version_space_of_many_points_that_single_values_miss():
    hypotheses = family(parameters="p", support="x != p and x != p + 50 and (x != 95 or p > 3)")
    sample = [1, 2, 4, 51, 54, 95]
    for noise in range(4):
        expected = [p for p in range(99) if hypotheses.member(f"f(p={p})").misses(sample) <= noise]
        (found,) = hypotheses.consistent(sample, noise).families
        assert [p for p in range(99) if p in hypotheses.universe.like(found.allowed)] == expected


@pytest.mark.parametrize("name", ["residues", "tails", "cofinite", "multiples"])
def test_a_class_is_a_set_of_supports(name):
    one, other = load_class(name), load_class("evens-odds")
    assert len({one | other, other | one}) == len({one | one, one}) == 1
    assert one | other != one


def test_neither_names_nor_spelling_nor_kind_tell_classes_apart():
    tails = load_class("tails")
    assert tails == family(parameters="q", where="q >= -1", support="x > q")
    assert tails != family(parameters="q", support="x > q")
    assert tails != family(parameters="p", support="x >= p", optional="x == 0")
    assert len({load_class("evens-odds"), region_class([("f", INF), ("g", INF)])}) == 1
    assert SAME[0][0] == SAME[0][1] != SAME[3][1] == SAME[3][0]
    cone = family(support="x > 5", optional="True")
    assert cone.consistent([0, 1], 1) != cone


def test_values_that_repeat_their_blocks_are_counted_and_listed_once():
    halves = family(parameters="p", block="c", blocks="c < 2 and x % 4 == 2*c + p % 2")
    assert halves.cardinality() == len(list(halves)) == 6
    assert (halves | listed(["x % 2 == 0", "x > 0"])).cardinality() == 7


def test_a_union_does_not_count_a_side_that_cannot_count_itself():
    overlapping = family(block="c", blocks="x >= c")
    with pytest.raises(Unsettled):
        (overlapping | listed(["x > 0"])).cardinality()
