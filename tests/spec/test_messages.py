"""The wording that errors share, and the three outcomes of a judgement."""

import pytest

from limitcheck.spec import INF, Judgement, Outcome, holds, vacuous, violated
from limitcheck.spec.errors import unknown
from support.errors import refusal


@pytest.mark.parametrize(
    ("known", "advice"),
    [
        (["odds", "Evens"], "; did you mean 'Evens'?"),
        ([], ""),
        ("abcdefghijkl", "; choose from a, b, c, d, e, f, g, h, i, j, k, l"),
        ("abcdefghijklm", "; choose from a, b, c, d, e, f, g, h, i, j, k, l, …"),
    ],
)
def test_an_unknown_name_gets_the_nearest_one_or_a_short_list(known, advice):
    assert unknown("name", "EVEN", known) == f"unknown name 'EVEN'{advice}"


@pytest.mark.parametrize(
    ("judge", "outcome"),
    [(holds, Outcome.HOLDS), (violated, Outcome.VIOLATED), (vacuous, Outcome.VACUOUS)],
)
def test_a_judgement_keeps_its_steps_in_order_and_is_no_boolean(judge, outcome):
    assert judge("then").given("first") == Judgement(outcome, ("first", "then"))
    assert refusal(bool, judge(), error=TypeError).startswith("a judgement has three outcomes")


def test_infinity_is_shown_as_a_symbol_and_written_as_its_name():
    assert f"{INF} {INF!r}" == "∞ INF"
