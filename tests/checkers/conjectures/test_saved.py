"""Replay confirms a saved case from the definitions, and no edit that makes it false."""

import json
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from limitcheck.checkers.conjectures import refute
from limitcheck.checkers.conjectures.ceilings import is_ceiling
from limitcheck.checkers.conjectures.saved import replay_conjecture, saved_case
from limitcheck.spec import InputError
from limitcheck.spec.formats import load_class
from support.damage import damaged

FINITE, PAIR = "NC(H,n) <= 2*n + C(H)", "NC(H|G,n) <= NC(H,n) + NC(G,n)"
TAILS, UNBOUNDED = "NC(H,1) != 1", "NC(H,n) < inf"


@cache
def _text(conjecture):
    return json.dumps(saved_case(conjecture, False, refute(conjecture, max_size=3).example))


def saved(conjecture, **edits):
    return json.loads(_text(conjecture)) | edits


@pytest.mark.parametrize("conjecture", [FINITE, PAIR, TAILS, UNBOUNDED, "n*n != 49"])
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
        (UNBOUNDED, {"class": {"families": {"t": {"parameters": "p", "support": "x >= p"}}}}),
    ],
)
def test_an_edit_that_makes_the_file_false_is_caught(conjecture, edits):
    assert replay_conjecture(saved(conjecture, **edits)).outcome == "violated"


@pytest.mark.parametrize(
    "edits", [{"statement": "NC(H,50) != 50"}, {"statement": "slope(H) != 1"}, {"witnesses": []}]
)
def test_an_upper_bound_that_needs_the_solver_is_not_confirmed(edits):
    judgement = replay_conjecture(saved(TAILS, **edits))
    assert judgement.outcome == "vacuous"
    assert "needs the solver" in judgement.steps[-1]


@pytest.mark.parametrize(
    ("name", "noise", "value"),
    [("tails", 3, 3), ("tails-with-core", 1, 4), ("columns", 1, 2), ("rows-and-columns", 1, 3)],
)
def test_a_ceiling_holds_at_the_value_and_not_below(name, noise, value):
    hypotheses = load_class(name)
    assert is_ceiling(hypotheses, "NC", noise, value)
    assert not is_ceiling(hypotheses, "NC", noise, value - 1)


def test_a_malformed_file_is_refused():
    unlike = saved(PAIR)
    unlike["classes"]["G"]["regions"][-1]["size"] = 2
    for data in [
        unlike,
        saved(FINITE, integers={}),
        saved(FINITE, integers={"n": -1}),
        saved(FINITE, truth="false"),
        saved(FINITE, classes={"H": saved(FINITE)["class"]}),
        saved(PAIR, statement="C(H | F) > n"),
        saved(PAIR, classes=dict.fromkeys("HG", saved(TAILS)["class"])),
    ]:
        with pytest.raises(InputError):
            replay_conjecture(data)


_JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 3) | st.sampled_from(["inf", "h1", "blocks", "n"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.just("n"), inner),
    max_leaves=4,
)


@given(st.sampled_from([FINITE, PAIR, TAILS, UNBOUNDED]), st.data())
def test_any_edit_gives_a_judgement_or_an_input_error(conjecture, data):
    edited = data.draw(damaged(saved(conjecture), _JSON))
    try:
        assert replay_conjecture(edited).steps
    except InputError as error:
        assert str(error)
