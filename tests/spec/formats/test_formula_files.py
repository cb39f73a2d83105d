"""Class files with formulas: what they mean, and what is said when they are wrong."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from limitcheck.spec import InputError, Table
from limitcheck.spec.formats import class_data, load_class, parse_class
from limitcheck.spec.formats.descriptions import describe_class
from support.formulas import points_of

TAIL = {"parameters": "p", "support": "x >= p"}


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("a ≥ 2b ∧ ¬(a mod 2 == 0)", "a >= 2*b and a % 2 == 1"),
        ("0 <= a < b", "0 <= a and a < b"),
        ("a in {1, 2} AND b not in {3}", "(a == 1 or a == 2) and b != 3"),
        ("(a, b) in {(0, 1)}", "a == 0 and b == 1"),
        ("exists(k, a == 3*k + 1)", "a % 3 == 1"),
        ("forall(k, implies(k < a, k < b))", "a <= b"),
        ("a < 10**3 - 7 // 2", "a < 997"),
    ],
)
def test_other_spellings_give_the_same_set(typed, plain):
    assert points_of(typed).equals(points_of(plain))


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("a * b == 1", "not linear"),
        ("a % b == 1", "divisor must be a positive number"),
        ("a / 2 == 1", "write //"),
        ("a = 1", "write =="),
        ("a + 1", "a number, not a condition"),
        ("a < 1.5", "only integers"),
        ("c == 1", "unknown name 'c'"),
        ("exists(a, a == 1)", "already in use"),
        ("__import__('os')", "unknown function"),
    ],
)
def test_a_bad_formula_is_explained(typed, cause):
    with pytest.raises(InputError, match=cause):
        points_of(typed)


@settings(max_examples=6 * settings().max_examples)
@given(st.lists(st.sampled_from([*"ab 10(){},+-*%<é.'", "**", "==", " in ", " or ", "exists(k,"])))
def test_any_text_gives_a_set_or_a_message(parts):
    with suppress(InputError):
        assert points_of("".join(parts)).dimensions == 2


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (
            {"families": {"f": {"parameters": "p, q", "support": "x < p or (x > q and q < 2)"}}},
            r"families.f: f\(p=0, q=2\) has the finite support \{\}",
        ),
        (
            {"families": {"f": {"support": "x < 2", "optional": "True"}}},
            r"f has the finite support \{0, 1\}",
        ),
        ({"hypotheses": {"f": "True"}, "families": {"f": TAIL}}, "both a hypothesis and a family"),
        ({"hypotheses": {"f(p=1)": "True"}, "families": {"f": TAIL}}, "reads as a member of 'f'"),
        ({"hypotheses": {"f": "True", "f ": "x > 1"}}, "'f' is given twice"),
        ({"families": {" ": TAIL}}, "cannot be a name"),
        ({"domain": "x < 0 < x", "families": {"f": TAIL}}, r"domain: .* points \{\}"),
        ({"domain": "0 <= x < 2", "hypotheses": {"f": "True"}}, r"domain: .* points \{0, 1\}"),
        ({"domain": "", "families": {"f": TAIL}}, "domain: the formula is empty"),
        ({"families": {"f": {**TAIL, "where": "p < p"}}}, "f.where: this never holds"),
        ({"families": {"f": {**TAIL, "where": " "}}}, "f.where: the formula is empty"),
        ({"families": {"f": {**TAIL, "optional": ""}}}, "f.optional: the formula is empty"),
        ({"families": {"f": {**TAIL, "where": "x > 0"}}}, "f.where: unknown name 'x'"),
        ({"families": {"f": {**TAIL, "parameters": "x"}}}, "already a coordinate"),
    ],
)
def test_a_bad_class_is_explained(data, message):
    with pytest.raises(InputError, match=message):
        parse_class(data)


def test_domain_and_where_replace_their_defaults():
    hypotheses = parse_class({"domain": True, "families": {"f": {**TAIL, "where": "p < 0"}}})
    assert hypotheses.member("f(p=-2)").support.first(5) == [0, -1, 1, -2, 2]


def test_the_description_spells_out_ranges_and_optional_points():
    hypotheses = parse_class(class_data(load_class("optional-columns")))
    assert describe_class(hypotheses) == (
        "Points are the tuples of integers (a, b) with a >= 0 and b >= 0. The class is:",
        Table(
            ("hypothesis", "support", "with any subset of", "for"),
            (("column(p)", "a == p and b % 2 == 0", "a == p or (a == 0 and b <= 1)", "p >= 1"),),
        ),
    )
    assert describe_class(load_class("tails"))[1].rows == (("tail(p)", "x >= p", "p >= 0"),)
