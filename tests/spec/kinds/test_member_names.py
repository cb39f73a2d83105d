"""The names of a family's members, and the sentences that describe its certificates."""

import pytest

from limitcheck.spec.formats import load_class, parse_class
from limitcheck.spec.kinds.families import classes as families
from limitcheck.spec.kinds.families.member_names import MemberName, read_member_name
from limitcheck.spec.kinds.families.witnesses import Blocks, Escape, Progression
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


SUBFAMILIES = (
    "form 2 subfamilies, which share finitely many points, "
    "but infinitely many once any one is left out."
)


@pytest.mark.parametrize(
    ("witness", "text"),
    [
        (Blocks((), ((),)), "The members share only finitely many points."),
        (Blocks(((0,),), ((),)), "The members that hold {0} share only finitely many points."),
        (
            Blocks((), (((1,), (2,)), ((3,),))),
            f"The members that hold all but one of {{1, 2}}, {{3}} {SUBFAMILIES}",
        ),
        (
            Blocks(((0,),), (((1,),), ((3,),))),
            f"The members that hold {{0}} and all but one of {{1}}, {{3}} {SUBFAMILIES}",
        ),
        (
            Progression((2,), 1),
            "For every m, some m points in a row, with the step 2, "
            "have a finite closure at noise 1.",
        ),
        (
            Escape((10,), (2,), 3),
            "The members that miss at most one of 10, 12, 18, 36, 90, … share only finitely many "
            "points that are not optional, so any number of these have a finite closure at "
            "noise 1.",
        ),
    ],
    ids=lambda value: "" if isinstance(value, str) else value.kind,
)
def test_a_certificate_in_words(witness, text):
    assert str(witness) == text
