"""Families against their members, listed one by one."""

from contextlib import suppress
from itertools import chain, combinations, islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from limitcheck.checkers.kinds.families.extents import limited
from limitcheck.spec import INF, InputError
from limitcheck.spec.formats import load_class, parse_class
from limitcheck.spec.generation import FiniteClass, Hypothesis, Infinite, closure
from limitcheck.spec.kinds.families.family_classes import FamilyClass
from limitcheck.strategies.drawn_families import family_classes

COLUMNS = load_class("optional-columns")


def family(support, parameters="p", **more):
    return {"parameters": parameters, "support": support, **more}


def class_of(*families, **more):
    return parse_class({"families": dict(zip("fgh", families, strict=False)), **more})


def subsets(points):
    return chain.from_iterable(combinations(points, size) for size in range(len(points) + 1))


SMALL = class_of(
    family("x % 3 == p", where="0 <= p < 3", optional="p <= x < p + 3"),
    family("x % 3 == 0 or x == p", where="0 <= p < 5", optional="x == 2"),
    hypotheses={"late": "x >= 4"},
)


def listed(required, optional):
    support = parse_class({"hypotheses": {"h": required}}).member("h").support
    return [Hypothesis("h", support | support.of(added)) for added in subsets(optional)]


SMALL_LISTED = FiniteClass(
    SMALL.universe,
    [
        *(h for p in range(3) for h in listed(f"x % 3 == {p}", range(p, p + 3))),
        *(h for p in range(5) for h in listed(f"x % 3 == 0 or x == {p}", [2])),
        *listed("x >= 4", []),
    ],
)
DEMANDS = st.tuples(st.lists(st.integers(0, 7), max_size=5), st.integers(0, 3))


@settings(max_examples=settings().max_examples // 2)
@given(st.lists(DEMANDS, max_size=2))
def test_subclasses_have_exactly_the_members_that_meet_every_demand(demands):
    ours, theirs = SMALL, SMALL_LISTED
    for sample, noise in demands:
        ours, theirs = ours.consistent(sample, noise), theirs.consistent(sample, noise)
    assert ours.is_empty() == theirs.is_empty()
    assert ours.core().equals(theirs.core())
    assert ours.cardinality() == theirs.cardinality()
    supports = sorted(h.support.first(8) for h in theirs)
    assert sorted(h.support.first(8) for h in ours) == supports
    for point in range(6):
        found = ours.lacking(point)
        assert (found is None) == (theirs.lacking(point) is None)
        assert found is None or found.support.first(8) in supports


@settings(max_examples=settings().max_examples // 2)
@given(family_classes(), st.data())
def test_a_point_is_outside_a_closure_exactly_when_a_named_member_lacks_it(hypotheses, data):
    points = hypotheses.universe.first(12)
    sample = data.draw(st.lists(st.sampled_from(points), max_size=4, unique=True))
    noise = data.draw(st.integers(0, 2))
    consistent = hypotheses.consistent(sample, noise)
    core = consistent.core()
    for point in points:
        found = consistent.lacking(point)
        assert (found is None) == (point in core)
        if found:
            assert point not in found.support
            assert found.misses(sample) <= noise
            assert hypotheses.member(found.name).support.equals(found.support)
    for member in islice(hypotheses, 4):
        assert member.misses(sample) > noise or core.is_subset(member.support)


@given(DEMANDS, DEMANDS)
def test_the_stand_in_of_a_family_gives_the_same_closures(earlier, later):
    subclass = SMALL.consistent(*earlier)
    plain = []
    for original in subclass.families:
        pairs = original.stand_in()
        plain.append(type(original)("f", (), original.space, pairs.domain(), pairs, pairs, pairs))
    ours = closure(FamilyClass(SMALL.universe, plain), *later)
    theirs = closure(SMALL_LISTED.consistent(*earlier), *later)
    assert theirs is None if ours is None else ours.equals(theirs)


def test_optional_examples_join_the_closure_only_when_no_noise_is_left():
    sample = [(1, 1), (1, 3), (0, 0)]
    assert closure(COLUMNS, sample, 0).first(6) == [(0, 0), *((1, b) for b in range(5))]
    assert closure(COLUMNS, sample, 1).first(3) == [(1, 0), (1, 2), (1, 4)]
    assert closure(COLUMNS, [(0, 0), (0, 1)], 0).size() == 2


@pytest.mark.parametrize(
    ("families", "cardinality"),
    [
        ([family("x % 3 == p % 3")], 3),
        ([family("x % 3 == p % 3"), family("x % 3 != 1 and x % 3 != p % 3")], 4),
        ([family("x >= p - q", "p, q", where="0 <= p <= 4 and q >= 0")], 5),
        (
            [family("x >= p", where="0 <= p < 10**18"), family("x > p", where="p < 10**18")],
            10**18 + 1,
        ),
        ([family("x >= 100", "", optional="True")], 2**100),
        ([family("x >= 40", optional="x < p")], 2**40),
        ([family("x >= 40", optional="p <= x < p + 2")], 1 + 40 + 39),
        ([family("x >= p", optional="x > p")], Infinite.COUNTABLE),
        ([family("x % 2 == 0", optional="x < p")], Infinite.COUNTABLE),
        ([family("x % 2 == 0", optional="p == 7")], Infinite.UNCOUNTABLE),
        ([family("x % 2 == 0", where="0 <= p < 7", optional="p == 7")], 1),
    ],
)
def test_cardinality_counts_distinct_sets(families, cardinality):
    assert class_of(*families).cardinality() == cardinality


def test_a_count_too_large_to_write_is_refused():
    hypotheses = class_of(family("x >= 10**18", "", optional="True"))
    assert hypotheses.infinity() is None
    with pytest.raises(InputError, match="over the limit"):
        hypotheses.cardinality()


def test_iteration_reaches_every_family_value_and_choice():
    hypotheses = class_of(
        family("x % 2 == 0", optional="x < p"), family("x >= p", where="True"), domain="x >= 0"
    )
    names = [h.name for h in islice(hypotheses, 24)]
    assert names[:3] == ["f(p=0)", "g(p=0)", "g(p=1)"]
    assert "f(p=4) with {1, 3}" in names
    assert not any("-" in name for name in names)


def test_a_large_noise_level_is_exact():
    common = closure(load_class("tails"), range(0, 600, 2), 290)
    assert (common.first(1), common.size()) == ([580], INF)


@pytest.mark.parametrize(
    ("typed", "name", "start"),
    [
        (" column ( p = +2 ) ", "column(p=2)", [(2, 0), (2, 2)]),
        ("column(p=2) with {[2,1], (0, 1)}", "column(p=2) with {(2, 1), (0, 1)}", [(0, 1), (2, 0)]),
        ("column(p=2) WITH ALL", "column(p=2) with all", [(0, 0), (0, 1)]),
        ("column(p=2) with all but {(0,1)}", "column(p=2) with all but {(0, 1)}", [(0, 0), (2, 0)]),
    ],
)
def test_members_are_found_by_name(typed, name, start):
    member = COLUMNS.member(typed)
    assert (member.name, member.support.first(2)) == (name, start)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("column", r"like this: column\(p=0\)"),
        ("column(3)", "malformed"),
        ("column(p=3", "malformed"),
        ("column(p=3)x", "malformed"),
        ("column(q=3)", "malformed"),
        ("column(p=3.5)", "must be an integer, not '3.5'"),
        ("column(p=3, p=4)", "twice"),
        ("column(p=0)", "out of range"),
        ("column(p=1) with {(1, 2)}", "not an optional point"),
        ("column(p=1) with {(7, 7)}", "not an optional point"),
        ("colum(p=1)", "did you mean 'column'"),
    ],
)
def test_a_bad_member_name_is_explained(typed, cause):
    with pytest.raises(InputError, match=cause):
        COLUMNS.member(typed)


@given(st.lists(st.sampled_from([*"(){},=-1p ", "(p=1)", " with ", "all", " but ", "(1,1)"])))
def test_any_name_gives_a_member_or_a_message(parts):
    with suppress(InputError):
        member = COLUMNS.member("column" + "".join(parts))
        assert COLUMNS.member(member.name).support.equals(member.support)


def test_the_size_of_a_family_with_two_parameters_and_moduli_takes_few_steps():
    support = "x != q + 2 and x % 3 != 0 or x % 2 != q % 2 or (x == p + 2 and x >= q + 1)"
    hard = class_of(family(support, "p, q", where="q >= 0"), domain="True")
    assert limited(1_000_000, hard.cardinality) is Infinite.COUNTABLE


@pytest.mark.parametrize(
    ("support", "where", "size"),
    [
        ("x >= p", "p == q >= 0", Infinite.COUNTABLE),
        ("x >= 1 or p >= 9 <= q or x == p", "p >= 0 <= q", 2),
        ("x % 2 == 0 or (p >= 9 <= q and x == p)", "p >= 0 <= q", Infinite.COUNTABLE),
        ("x % 2 == p % 2 and x % 3 == q % 3", "True", 6),
    ],
)
def test_variety_that_no_single_parameter_shows_is_still_judged(support, where, size):
    assert class_of(family(support, "p, q", where=where)).cardinality() == size


def test_a_scattered_sample_without_noise_takes_few_steps():
    sample = range(0, 400, 2)

    def work():
        rest = load_class("co-singletons").consistent(sample, 0)
        return list(rest.core()), rest.cardinality(), [h.name for h in rest.first(2)]

    names = ["without(p=1)", "without(p=3)"]
    assert limited(3_000_000, work) == (list(sample), Infinite.COUNTABLE, names)
