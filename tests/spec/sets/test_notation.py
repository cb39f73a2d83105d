"""A set's formula defines it exactly, and sets compare by their points."""

import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from limitcheck.checkers import analyze
from limitcheck.checkers.kinds.families.extents import OutOfSteps, limited
from limitcheck.questions.sample_closure import Closure
from limitcheck.spec import INF, Outcome
from limitcheck.spec.formats import load_class, parse_class
from limitcheck.spec.generation import FiniteClass, region_class
from limitcheck.spec.logic.reading import parse_formula
from limitcheck.spec.sets.periodic import PeriodicSet
from limitcheck.spec.sets.presburger import PresburgerSet
from limitcheck.strategies import finite_classes, regular_classes
from support.formulas import FORMULAS, points_of
from support.periodic import as_periodic, periodic_sets


@given(FORMULAS)
def test_a_formula_read_off_isl_defines_the_set(text):
    points = points_of(text)
    assert points_of(points.formula()) == points


@given(periodic_sets([1, 2, 6]), periodic_sets([1, 4]))
def test_so_does_that_of_a_periodic_set(f, g):
    for points in (f, f - g, f | g):
        expected = [x for x in range(-3, 50) if x in points]
        assert [x for x in range(-3, 50) if eval(points.formula(), {"x": x})] == expected


@given(finite_classes())
def test_sets_are_equal_however_they_are_held(hypotheses):
    for h, periodic in zip(hypotheses.members, as_periodic(hypotheses), strict=True):
        assert len({h.support, periodic, points_of(h.support.formula(), ["x"])}) == 1
        assert periodic != periodic - type(periodic)(61, frozenset(), 1, frozenset([0]))


@given(regular_classes(alphabet="ab", min_size=2, max_size=2))
def test_a_set_of_strings_is_defined_as_in_a_class_file(hypotheses):
    f, g = (h.support for h in hypotheses.members)
    for points in (f | g, hypotheses.universe - (f & g) | f):
        table = tomllib.loads(f"f = {points.formula()}")
        assert parse_class({"alphabet": "ab", "hypotheses": table}).member("f").support == points


def test_a_closure_hides_no_point_and_uses_the_names_of_the_file():
    cone = {"domain": "True", "families": {"L": {"support": "t <= 0", "optional": "t > 0"}}}
    document = Closure.of(parse_class({**cone, "point": "t"}), [50], 0)
    assert (document.formula, document.notation) == ("t == 50 or t <= 0", "{t : t == 50 or t <= 0}")
    for formula, outcome in [("t < 1 or t == 50", Outcome.HOLDS), ("t <= 0", Outcome.VIOLATED)]:
        ((_, judgement),) = document.model_copy(update={"formula": formula}).replay()
        assert judgement.outcome is outcome
    assert Closure.of(load_class("evens-odds"), [0, 1], 0).formula is None


def test_a_long_finite_set_is_defined_without_being_listed():
    shared = region_class([("fg", 10**30), ("f", INF), ("g", INF)]).core()
    assert str(shared) == f"{{x : 0 <= x <= {10**30 - 1}}}"


def one_variable(text):
    """The formula on the line b = 1 − a, through the fast path and through isl."""
    text = f"({text})".replace("b", "(1 - a)")
    slow = points_of(f"a >= 0 and {text}", ["a"])
    return (PeriodicSet.solving([parse_formula(text, ["a"])], "a") or [slow])[0], slow


@given(FORMULAS, FORMULAS)
def test_bits_agree_with_isl(one, other):
    (f, slow_f), (g, slow_g) = one_variable(one), one_variable(other)
    for fast, slow in [(f, slow_f), (f & g, slow_f & slow_g), (f - g | g, slow_f | slow_g)]:
        assert (fast.first(6), fast.size()) == (slow.first(6), slow.size())
        assert fast.points.is_equal(slow.points)
        assert points_of(fast.formula(), ["a"]) == slow
        assert [x in fast for x in range(-1, 9)] == [x in slow for x in range(-1, 9)]


@given(
    st.lists(
        st.tuples(st.sampled_from([2, 4, 6]), st.integers(0, 5), st.integers(0, 9)),
        min_size=2,
        max_size=4,
    )
)
def test_the_dimension_is_the_same_by_bits_and_by_isl(rows):
    texts = {f"h{i}": f"x < {t} or x % {m} == {r % m}" for i, (m, r, t) in enumerate(rows)}
    fast = parse_class({"hypotheses": texts})
    assert all(type(h.support) is PeriodicSet for h in fast.members)
    slow = FiniteClass.of(
        PresburgerSet(fast.universe.points),
        {h: points_of(f"x >= 0 and ({text})", ["x"]) for h, text in texts.items()},
    )
    assert list(analyze(fast).lines) == list(analyze(slow).lines)


def test_sets_too_wide_for_bits_go_to_isl():
    texts = {"f": "x % 1009 == 1", "g": "x % 1013 == 1", "h": "x > 10**20"}
    assert parse_class({"hypotheses": texts}).core().first(1)[0] % (1009 * 1013) == 1


@pytest.mark.parametrize("steps", range(1, 60))
def test_running_out_of_steps_anywhere_is_reported_as_that(steps):
    columns = load_class("rows-and-columns")
    with pytest.raises(OutOfSteps):
        limited(steps, lambda: columns.consistent([(1, 2)], 0).core().first(3))
