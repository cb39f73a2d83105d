"""Replay confirms a saved case from the definitions, and no edit that makes it false."""

import json
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from limitcheck.checkers.conjectures import refute
from limitcheck.checkers.conjectures.blueprints import Blueprint
from limitcheck.spec import InputError
from limitcheck.spec.formats import load_class
from limitcheck.spec.kinds.families.ceilings import is_ceiling
from support.conjectures import replayed as replay_conjecture
from support.conjectures import saved_case
from support.damage import damaged

FINITE, PAIR = "NC(H,n) <= 2*n + C(H)", "NC(H|G,n) <= NC(H,n) + NC(G,n)"
TAILS, UNBOUNDED = "NC(H,1) != 1", "NC(H,n) < inf"
STEEP, UNION = "slope(H) != 300", "implies(non_uniform(H) and non_uniform(G), non_uniform(H | G))"
LONG_TAILS = {"parameters": "p", "support": "x < 9 or x >= p"}
GIVEN = {TAILS: ["tails"], UNBOUNDED: ["lemma-3.5"]}


@cache
def _text(conjecture):
    conclusion = refute(conjecture, max_size=3, classes=GIVEN.get(conjecture, ()))
    return json.dumps(saved_case(conclusion))


def saved(conjecture, **edits):
    return json.loads(_text(conjecture)) | edits


@pytest.mark.parametrize("conjecture", [FINITE, PAIR, TAILS, UNBOUNDED, STEEP, UNION, "n*n != 49"])
def test_what_was_saved_is_confirmed(conjecture):
    assert replay_conjecture(saved(conjecture)).outcome == "holds"


@pytest.mark.parametrize(
    ("conjecture", "edits"),
    [
        (FINITE, {"truth": True}),
        (FINITE, {"integers": {"n": 0}}),
        (FINITE, {"statement": "NC(H,n) <= 3*n + C(H)"}),
        (FINITE, {"statement": "NC(H,n-2) < 0"}),
        (FINITE, {"class": {"hypotheses": {"f": "x % 2 == 0", "g": "x % 2 == 1"}}}),
        (
            FINITE,
            {
                "statement": "size(H) + n != 3",
                "class": {"hypotheses": dict.fromkeys("fg", "x > 0")},
            },
        ),
        (TAILS, {"statement": "NC(H,1) != 2"}),
        (TAILS, {"witnesses": [{"kind": "progression", "direction": [1], "level": 1}]}),
        (STEEP, {"statement": "slope(H) != 301"}),
        (UNION, {"classes": {name: {"hypotheses": {"f": "x > 0"}} for name in "HG"}}),
        (UNBOUNDED, {"class": {"families": {"t": {"parameters": "p", "support": "x >= p"}}}}),
    ],
)
def test_an_edit_that_makes_the_file_false_is_caught(conjecture, edits):
    assert replay_conjecture(saved(conjecture, **edits)).outcome == "violated"


@pytest.mark.parametrize(
    "edits",
    [{"statement": "C(H) != 9", "class": {"families": {"t": LONG_TAILS}}}, {"witnesses": []}],
)
def test_an_upper_bound_that_needs_the_solver_is_not_confirmed(edits):
    judgement = replay_conjecture(saved(TAILS, **edits))
    assert judgement.outcome == "vacuous"
    assert "needs the solver" in judgement.steps[-1]


def test_a_saved_case_carries_its_definitions():
    define = {
        "meet": "all(infinite(K & L) for K in H for L in H)",
        "both": "meet(H) and angluin(H)",
    }
    data = saved_case(refute("implies(both(H), euc(H))", define=define))
    assert replay_conjecture(data).outcome == "holds"
    weaker = data | {"definitions": {**define, "meet": "antichain(H) and not antichain(H)"}}
    assert replay_conjecture(weaker).outcome == "violated"
    with pytest.raises(InputError, match="unknown function 'both'"):
        replay_conjecture(data | {"definitions": {}})


def test_small_upper_bounds_give_the_slope_if_all_lines_have_one_intercept():
    assert replay_conjecture(saved(TAILS, statement="slope(H) != 1")).outcome == "holds"


def test_a_blueprint_speaks_only_for_its_own_class():
    other = saved(STEEP)
    other["class"]["families"]["more"] = {"parameters": "p", "support": "b != p"}
    assert replay_conjecture(other).outcome == "vacuous"


def test_a_blueprint_that_would_hide_a_line_is_refused():
    plan = {"core": 0, "lines": [[0, 1]], "size": 3}  # Its spare members give the line 2n.
    data = Blueprint.model_validate(plan).class_file()
    with pytest.raises(InputError, match="no class has"):
        replay_conjecture(saved(TAILS, built={"H": plan}, **{"class": data}))


@pytest.mark.parametrize(
    ("name", "noise", "value"),
    [("tails", 3, 3), ("tails-with-core", 1, 4), ("columns", 1, 2), ("rows-and-columns", 1, 3)],
)
def test_a_ceiling_holds_at_the_value_and_not_below(name, noise, value):
    hypotheses = load_class(name)
    assert is_ceiling(hypotheses, noise, value)
    assert not is_ceiling(hypotheses, noise, value - 1)


def test_a_malformed_file_is_refused():
    unlike = saved(PAIR)
    unlike["classes"]["G"] = {"point": "a, b", "hypotheses": {"f": "a > 0"}}
    for data in [
        unlike,
        saved(FINITE, integers={}),
        saved(FINITE, integers={"n": -1}),
        saved(FINITE, truth="false"),
        saved(FINITE, classes={"H": saved(FINITE)["class"]}),
        saved(PAIR, statement="C(H | F) > n"),
    ]:
        with pytest.raises(InputError):
            replay_conjecture(data)


_JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 3) | st.sampled_from(["inf", "h1", "blocks", "n"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.just("n"), inner),
    max_leaves=4,
)


@pytest.mark.slow
@given(st.sampled_from([FINITE, PAIR, TAILS, UNBOUNDED, STEEP, UNION]), st.data())
def test_any_edit_gives_a_judgement_or_an_input_error(conjecture, data):
    edited = data.draw(damaged(saved(conjecture), _JSON))
    try:
        assert replay_conjecture(edited).steps
    except InputError as error:
        assert str(error)
