"""What the referee, sets and certificates say, word for word: users quote it."""

import pytest

from limitcheck.spec import INF, Table, holds, vacuous, violated
from limitcheck.spec.formats import load_class
from limitcheck.spec.generation import (
    Clock,
    Guarantee,
    Round,
    brute_force,
    closed_form,
    referee,
    region_class,
    settle,
    version_space,
)
from limitcheck.spec.kinds.witnesses import Line
from support.errors import refusal

PARITY = region_class([(["evens"], INF), (["odds"], INF)])
EVENS = PARITY.member("evens")


def test_a_violation_shows_the_game_up_to_the_first_owed_mistake():
    game = (Round(0, None, "no idea"), Round(0, 0), Round(1, 2), Round(2, 3), Round(4, 5))
    assert referee(game, EVENS, Guarantee(2, 1)) == violated(
        "The target is evens = {x : x >= 0 and x % 2 == 0}, "
        "and outputs are owed from 2 distinct examples on, with noise at most 1.",
        Table(
            ("round", "example", "distinct", "output", "owed", "output is"),
            (
                ("1", "0", "1", "none", "no", "no output: no idea"),
                ("2", "0", "1", "0", "no", "already seen"),
                ("3", "1 (noise)", "2", "2", "yes", "right"),
                ("4", "2", "3", "3", "yes", "not in evens"),
            ),
        ),
        "Round 4 owes a new point of evens, and gives 3: not in evens.",
    )


def test_the_other_calls_of_the_referee():
    game = (Round(0, None), Round(2, 8), Round(4, 8), Round(6, 8))
    silent, right, early = (referee(game, EVENS, Guarantee(d)) for d in (1, 2, 5))
    assert silent.steps[-1] == "Round 1 owes a new point of evens, and gives no output."
    assert right == holds("Rounds 2 to 4 were owed, and all are right.")
    assert early == vacuous("No output was owed.")


@pytest.mark.parametrize(
    ("guarantee", "text"),
    [
        (Guarantee(3, 0, Clock.ROUNDS), "round 3 on, with no noise"),
        (
            Guarantee(3, INF, Clock.POSITIVES),
            "3 distinct positive examples on, with any finite noise",
        ),
    ],
)
def test_a_guarantee_in_words(guarantee, text):
    assert str(guarantee) == f"outputs are owed from {text}"


def test_a_line_omits_a_slope_of_one_and_an_intercept_of_zero():
    assert [str(Line(*line)) for line in [(1, 0), (1, 3), (2, 0)]] == ["n", "n + 3", "2n"]


@pytest.mark.parametrize(
    ("size", "text"), [(0, "{}"), (8, "{0, 1, 2, 3, 4, 5, 6, 7}"), (13, "{x : 0 <= x <= 12}")]
)
def test_a_set_is_shown_whole_up_to_eight_points(size, text):
    assert str(region_class([("fg", size), ("f", INF), ("g", INF)]).core()) == text


def test_a_finite_class_is_shown_by_its_members():
    assert repr(PARITY) == "{evens: {x : x >= 0 and x % 2 == 0}, odds: {x : x >= 0 and x % 2 == 1}}"


@pytest.mark.parametrize("size", [-1, True, 1.0])
def test_the_size_of_a_region_is_a_natural_number(size):
    message = refusal(region_class, [("f", INF), ("f", size)])
    assert message == f"a region's size is a natural number or INF, not {size}"


def test_a_negative_noise_level_is_refused():
    assert refusal(version_space, PARITY, [], -1) == "a noise level is a natural number, not -1"


@pytest.mark.parametrize("dimension", [brute_force, closed_form])
def test_the_slow_dimensions_refuse_an_infinite_class(dimension):
    message = refusal(settle, dimension, load_class("tails"), 0)
    assert message == "this way of computing NC_n needs a finite class"
