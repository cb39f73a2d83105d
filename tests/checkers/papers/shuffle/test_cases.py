"""An edited saved case is judged afresh: a broken premise never confirms a refutation."""

import json
from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from limitcheck.checkers.claims.catalog import paper_claims
from limitcheck.checkers.claims.searches import Budget
from limitcheck.checkers.fast.query_tables import TabulatedInstance
from limitcheck.checkers.papers.shuffle.shared.relations import number
from limitcheck.spec import InputError, Outcome
from limitcheck.spec.errors import InternalError

EVEN = {"a": "1/2", "b": "1/2"}
CHAIN = {"start": EVEN, "transitions": {"a": EVEN, "b": EVEN}, "lengths": {"1": "1/2", "2": "1/2"}}
IID_RUN = {
    "target": ["b", "ab"],
    "distribution": {"letters": {"a": "1/3", "b": "2/3"}, "length": 2},
    "epsilon": "1/10",
    "noise": ["1", "-1/2"],
}
RUNS = {
    "theorem-1": IID_RUN,
    "theorem-2": {**IID_RUN, "target": ["a"], "distribution": CHAIN},
    "lemma-4": {**IID_RUN, "target": ["a"], "distribution": CHAIN},
    "theorem-4": {**IID_RUN, "distribution": {"positions": [EVEN, EVEN]}, "budget": 1},
}


def replay(name, data, **changes):
    return paper_claims("shuffle")[f"shuffle/{name}"].replay({**data, **changes}).outcome


@pytest.mark.parametrize("name", RUNS)
def test_a_case_survives_json(name):
    case = paper_claims("shuffle")[f"shuffle/{name}"].case.model_validate(RUNS[name])
    assert json.loads(json.dumps(case.data())) == RUNS[name]
    assert replay(name, RUNS[name]) is Outcome.HOLDS


def test_one_case_tells_the_printed_learner_from_the_repaired_one():
    assert replay("theorem-1/algorithm-as-printed", IID_RUN) is Outcome.VIOLATED
    assert replay("theorem-1", IID_RUN) is Outcome.HOLDS


def test_a_run_that_a_constant_would_pass_is_no_evidence():
    assert replay("theorem-1", IID_RUN, epsilon="2/5") is Outcome.VACUOUS


@pytest.mark.parametrize(
    ("name", "changes", "cause"),
    [
        ("theorem-1", {"noise": ["3/2"]}, r"noise\[1\]: must lie between -1 and 1"),
        ("theorem-1", {"epsilon": "0"}, "strictly between 0 and 1"),
        ("theorem-1", {"epsilon": 0.1}, "epsilon"),
        ("theorem-1", {"target": ["c"]}, "subset of 'ab'"),
        ("theorem-1", {"target": []}, "from 1 to n"),
        ("theorem-1", {"target": "ab"}, "a list of sets"),
        ("theorem-1", {"distribution": CHAIN}, "unknown key"),
        ("theorem-1", {"distribution": {"letters": {"a": 1, "b": 1}, "length": 2}}, "add up to 2"),
        ("theorem-1", {"distribution": {"letters": {"a": 1, "b": 0}, "length": 2}}, "positive"),
        ("theorem-1", {"distribution": {"letters": EVEN, "length": 10**12}}, "over the limit"),
        ("theorem-2", {"target": ["ab"]}, "one letter"),
        ("theorem-2", {"distribution": {**CHAIN, "lengths": {"2": 1}}}, "lengths are 1 to n"),
        ("lemma-4", {"distribution": {**CHAIN, "start": {"a": "1/3", "b": "2/3"}}}, "every row"),
        ("theorem-4", {"budget": 50}, "budget"),
    ],
)
def test_a_broken_premise_is_refused(name, changes, cause):
    with pytest.raises(InputError, match=cause):
        replay(name, RUNS[name], **changes)


def test_values_outside_the_premises_are_vacuous_and_others_are_refused():
    values = {"s": 2, "n": 4, "epsilon": "1/10"}
    assert replay("lemma-5/algebra", {"values": values}) is Outcome.HOLDS
    assert replay("lemma-5/algebra", {"values": {**values, "n": 0}}) is Outcome.VACUOUS
    with pytest.raises(InputError, match="exactly s, n, epsilon"):
        replay("lemma-5/algebra", {"values": {**values, "share": 1}})


def test_faulty_tables_cannot_refute_a_claim(monkeypatch):
    monkeypatch.setattr(TabulatedInstance, "conditional", lambda self, *events: Fraction(1, 7))
    with pytest.raises(InternalError, match="disagree"):
        paper_claims("shuffle")["shuffle/lemma-2/query-repaired"].decide(Budget())


JUNK = st.recursive(
    st.none() | st.integers(-1, 3) | st.sampled_from(["", "a", "ab", "1/2", "1/0", "0"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["a", "b", "0", "1", "ab"]), inner, max_size=3)
    ),
    max_leaves=6,
)


@pytest.mark.parametrize("name", RUNS)
@given(st.data(), JUNK)
def test_any_edit_is_refused_or_leaves_a_sound_claim_standing(name, data, junk):
    case = place = json.loads(json.dumps(RUNS[name]))
    key = data.draw(st.sampled_from(list(place)))
    while isinstance(place[key], dict) and data.draw(st.booleans()):
        place = place[key]
        key = data.draw(st.sampled_from(list(place)))
    place[key] = junk
    with suppress(InputError):
        assert replay(name, case) is not Outcome.VIOLATED


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (Fraction(3, 40), "3/40"),
        (Fraction(-7, 120), "-7/120 ≈ -0.058333"),
        (250, "250"),
        (Fraction(1, 3 * 10**5000), "≈ 3.3333·10⁻⁵⁰⁰¹"),
    ],
)
def test_numbers_are_exact_while_they_are_short(value, text):
    assert number(value) == text
