"""Operations on classes and comparisons of classes, across every pair of kinds."""

import json
from contextlib import suppress
from functools import cache
from itertools import combinations, islice, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import limitcheck as lc
from limitcheck.spec import InputError
from limitcheck.spec.formats import class_data, describe_class, load_class, parse_class
from limitcheck.spec.generation import Infinite, Unsettled, closure, region_class
from limitcheck.spec.kinds.changed.changed_classes import ChangedClass
from limitcheck.strategies import family_classes
from support.errors import refusal

load = cache(load_class)


def family(**entry):
    return parse_class({"families": {"f": entry}})


def listed(*supports):
    return parse_class({"hypotheses": {f"h{i}": text for i, text in enumerate(supports)}})


def reread(hypotheses):
    return parse_class(json.loads(json.dumps(class_data(hypotheses))))


def assert_survives_saving(hypotheses):
    again, members = reread(hypotheses), list(islice(hypotheses, 4))
    assert [again.member(h.name) for h in members] == list(islice(again, 4)) == members
    assert describe_class(hypotheses)


KINDS = {
    "listed": load("evens-odds"),
    "regions": region_class([("f", lc.INF), ("g", lc.INF), ("fg", 1)]),
    "tails": load("tails"),
    "cofinite": load("cofinite"),
    "optional": family(support="x % 2 == 0", optional="x % 4 == 1"),
    "blocks": family(block="c", blocks="x % 3 == c"),
    "multiples": load("multiples"),
    "progressions": load("progressions"),
    "mixed": load("multiples") | load("tails"),
    "changed": load("progressions").add_finite(),
}


@pytest.mark.parametrize(
    "hypotheses", [*KINDS.values(), load("at-most-once"), load("all-shuffle-ideals")], ids=repr
)
def test_every_kind_takes_finite_changes_and_splits(hypotheses):
    first = next(iter(hypotheses)).support
    added, removed = hypotheses.add_finite(), hypotheses.remove_finite()
    outside, inside = (hypotheses.universe - first).first(2), first.first(2)
    assert closure(added, outside, 0) == hypotheses.core() | first.of(outside)
    assert closure(removed, inside, 0) == first.of(inside)
    assert hypotheses <= added
    assert hypotheses <= removed
    for made in (added, removed, added.remove_finite(), *hypotheses.split(), *added.split()):
        assert_survives_saving(made)
    assert all(part <= hypotheses for part in hypotheses.split())


SAMPLES = st.tuples(st.sets(st.integers(-1, 6), max_size=4), st.integers(0, 2))


@given(
    st.sampled_from(["residues", "tails-with-core", "evens-odds"]),
    st.sampled_from([(True, False), (False, True), (True, True)]),
    st.lists(SAMPLES, max_size=2),
)
def test_finite_changes_of_any_kind_agree_with_those_of_families(name, changes, demands):
    general, exact = ChangedClass(load(name), *changes), load(name)
    exact = exact.add_finite() if changes[0] else exact
    exact = exact.remove_finite() if changes[1] else exact
    for demand in demands:
        general, exact = general.consistent(*demand), exact.consistent(*demand)
    assert general.is_empty() == exact.is_empty()
    assert general.core() == (core := exact.core())
    for x in range(5):
        assert (x in core) == ((h := general.lacking(x)) is None)
        assert h is None or (x not in h.support and general.member(h.name) == h)
    assert all(h.meets(demands) and general.member(h.name) == h for h in islice(general, 4))


def test_progressions_with_finitely_many_more_points(tmp_path):
    (path := tmp_path / "more.toml").write_text('kind = "progressions"\nadd_finite = true\n')
    more = lc.load(path)
    assert more == KINDS["changed"] != load("progressions")
    assert more.cardinality() is Infinite.COUNTABLE
    assert more.member("progression(a=5, b=3) with {0, 1}").support.first(4) == [0, 1, 5, 8]
    assert listed("x < 4 or x % 7 == 3") <= more
    assert not listed("x % 7 in {3, 4}") <= more
    lc.closure(path, [3, 5, 10]).save(tmp_path / "closure.json")
    assert lc.load(tmp_path / "closure.json").consistent([3, 5, 10], 0).core().first(9) == [
        3,
        5,
        10,
    ]
    assert "true or false" in refusal(parse_class, {"kind": "multiples", "add_finite": "x > 0"})


@pytest.mark.parametrize("names", list(combinations(KINDS, 2)), ids="-".join)
def test_intersections_and_inclusions_agree_with_the_members(names):
    one, other = (KINDS[name] for name in names)
    try:
        both = one & other
    except InputError as error:
        assert "cannot be written as a class" in str(error)
        assert {"listed", "regions", "tails"}.isdisjoint(names)
        return
    assert one.isdisjoint(other) == both.is_empty()
    assert_survives_saving(both)
    for ours, theirs in ((one, other), (other, one)):
        members = list(islice(ours, 5))
        assert [h in both for h in members] == [h in theirs for h in members]
        assert all(h in ours for h in islice(both, 5))
        assert (ours <= theirs) == (ours == both)


def test_intervals_meet_in_an_interval():
    evens, thirds = (family(support=f"x % {m} == 0", optional="True") for m in (2, 3))
    assert evens & thirds == family(support="x % 2 == 0 or x % 3 == 0", optional="True")
    assert evens.isdisjoint(family(support="x % 3 == 0", optional="x > 2"))


def test_equality_does_not_depend_on_how_a_class_is_cut_up():
    same = [
        family(support="x >= 1", optional="x == 0"),
        listed("x >= 0", "x >= 1"),
        family(parameters="p", where="0 <= p <= 1", support="x >= p"),
        family(block="c", blocks="c < 2 and x >= c"),
    ]
    assert all(a == b for a, b in product(same, same))
    assert len(set(same)) == 1
    assert load("multiples") | load("progressions") == load("progressions") > load("multiples")
    assert load("unions-of-columns") | load("columns") == load("unions-of-columns")
    assert load("tails") < load("progressions")
    halves = [family(support=s, optional="x > 1") for s in ("x % 2 == 0", "x % 2 == 0 or x == 1")]
    assert halves[0] | halves[1] == family(support="x % 2 == 0", optional="True") != halves[0]


def test_the_order_of_an_alphabet_does_not_matter():
    ab, ba = (
        parse_class({"alphabet": letters, "hypotheses": {"f": {"regex": "..*"}}})
        for letters in ("ab", "ba")
    )
    assert len({ab, ba}) == 1


def test_what_is_not_known_is_not_called_false():
    with pytest.raises(Unsettled, match="it is not known whether"):
        assert listed("x == 1 or (x > 999 and x % 1000 == 0)") <= load("multiples").add_finite()


@pytest.mark.parametrize("operation", ["__or__", "__and__", "__le__", "isdisjoint"])
def test_a_wrong_operand_is_named(operation):
    assert "needs two classes, not 3" in refusal(getattr(load("tails"), operation), 3)
    assert "same points" in refusal(getattr(load("tails"), operation), load("columns"))


@pytest.mark.parametrize("last", ["evens-odds", "tails", "multiples"])
def test_a_long_union_is_flat_and_is_read_back(last):
    hypotheses = load(last)
    for i in range(30):
        hypotheses = listed(f"x % 30 == {i}") | hypotheses
    assert len(class_data(hypotheses)["parts"]) == 31
    assert_survives_saving(hypotheses)


def test_what_could_not_be_read_back_is_not_written():
    hypotheses = load("evens-odds")
    for _ in range(14):
        hypotheses = (hypotheses | load("residues")) & load("evens-odds")
    assert "levels of unions and intersections" in refusal(class_data, hypotheses)


def test_an_empty_class_is_read_back():
    for empty in (load("evens-odds") & load("tails"), load("evens-odds").first(0)):
        assert reread(empty).is_empty()
        assert reread(empty | load("tails")) == load("tails")


def test_blocks_that_repeat_or_nest_are_listed_without_repeats():
    assert len(family(block="c", blocks="x % 2 == c % 2").first(4).members) == 3
    tails = family(block="c", blocks="x >= c")
    assert [h.support.example for h in tails.first(40)] == list(range(40))
    assert len(list(tails.consistent([3, 7], 0))) == 4
    assert len(list(family(parameters="p", block="c", blocks="x % 2 == c - p"))) == 3


def test_a_parameter_may_be_any_of_many_moduli():
    short = family(
        parameters="a b", where="a >= 0 and 1 <= b <= 40", support="x >= a and (x - a) % b == 0"
    )
    for sample, noise in [([4, 10, 34], 0), ([4, 10, 34], 1), ([3, 5, 9, 17], 2)]:
        ours, theirs = (h.consistent(sample, noise) for h in (short, load("progressions")))
        assert (ours.core(), ours.cardinality()) == (theirs.core(), theirs.cardinality())


SMALL = family_classes(
    max_coordinates=1, max_modulus=2, max_families=2, optional=True, negative=False
)


@pytest.mark.slow
@settings(max_examples=40)
@given(SMALL, SMALL)
def test_generated_families_are_compared_and_intersected_as_their_members_are(one, other):
    both, members = one & other, list(islice(one, 6))
    assert [h in both for h in members] == [h in other for h in members]
    assert all(h in one and h in other for h in islice(both, 4))
    assert one.isdisjoint(other) == both.is_empty()
    with suppress(Unsettled):
        assert both <= one <= one | other
        assert (one <= other) == (one == both)
        assert all(h in other for h in members) or not one <= other


def test_a_few_moduli_are_compared_with_the_special_classes_and_changed():
    short = family(
        parameters="a b", where="0 <= a <= 2 and 1 <= b <= 4", support="x >= a and (x - a) % b == 0"
    )
    assert short < load("progressions")
    assert short & load("multiples") == listed("x >= 1", "x >= 2 and x % 2 == 0")
    assert len(short.add_finite().first(5).members) == 5
    assert not short.remove_finite().isdisjoint(short)
    assert short.add_finite() <= KINDS["changed"]


@pytest.mark.parametrize(
    ("support", "is_multiples", "is_progression", "ends_like_one"),
    [
        ("x > 0 and x % 3 == 0", True, True, True),
        ("x % 3 == 0", False, True, True),
        ("x > 3 and x % 3 == 0", False, True, True),
        ("x == 1 or x % 3 == 0", False, False, True),
        ("x % 3 != 0", False, False, False),
    ],
)
def test_a_progression_is_told_by_its_gaps(support, is_multiples, is_progression, ends_like_one):
    found = [listed(support) <= KINDS[name] for name in ("multiples", "progressions", "changed")]
    assert found == [is_multiples, is_progression, ends_like_one]


def test_membership_after_finite_changes_goes_by_the_unchanged_members():
    fewer, more = KINDS["blocks"].remove_finite(), KINDS["blocks"].add_finite()
    late, early, evens = map(listed, ("x > 99 and x % 3 < 2", "x < 99 or x % 3 < 2", "x % 2 == 0"))
    assert [one <= fewer for one in (late, early, evens)] == [True, False, False]
    assert [one <= more for one in (late, early, evens)] == [False, True, False]
