"""The names of a family's members, and the sentences that describe its certificates."""

import pytest

from limitcheck.spec.formats import load_class, parse_class
from limitcheck.spec.kinds.families import family_classes as families
from limitcheck.spec.kinds.families.member_names import MemberName, read_member_name
from support.errors import refusal


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("f(q=−2, p=1)", "f(p=1, q=-2)"),
        ("f(p=1,q=2) with {}", "f(p=1, q=2)"),
        ("f(p=1,q=2) with {3, -1, 3}", "f(p=1, q=2) with {3, -1}"),
        ("f(p=1,q=2) with all but {}", "f(p=1, q=2) with all"),
    ],
)
def test_a_name_has_one_plain_spelling(typed, name):
    assert str(read_member_name(typed, "f", ("p", "q"))) == name


def test_a_family_without_parameters_needs_no_parentheses():
    for typed in ("f", "f( )"):
        assert read_member_name(typed, "f", ()) == MemberName("f", ())


def test_the_longest_family_name_that_fits_is_meant():
    hypotheses = parse_class(
        {
            "hypotheses": {"h": "x > 1", "h(2)": "x > 2"},
            "families": {"f": {"parameters": "p", "support": "x >= p"}},
        }
    )
    assert hypotheses.member("h(2)").support.first(1) == [3]
    assert refusal(hypotheses.member, "zzz (p=(1))") == (
        "unknown hypothesis or family 'zzz'; choose from h, h(2), f"
    )


def test_a_subclass_refuses_the_name_of_a_member_that_it_has_lost():
    subclass = load_class("optional-columns").consistent([(1, 1)], 0)
    assert refusal(subclass.member, "column(p=1)") == (
        "column(p=1) is not a member: it misses too many examples"
    )


def test_supports_with_optional_points_are_counted_up_to_a_limit(monkeypatch):
    def tails(count):
        where = f"0 <= p < {count}"
        family = {"parameters": "p", "where": where, "support": "x > p", "optional": "x == 0"}
        return parse_class({"families": {"f": family}})

    monkeypatch.setattr(families, "COUNTED_SUPPORTS", 3)
    assert tails(3).cardinality() == 6
    assert refusal(tails(9).cardinality) == (
        "4 supports to count, with optional points, is over the limit of 3"
    )
