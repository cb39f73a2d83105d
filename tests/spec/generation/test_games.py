"""The referee, and the paper's generators and adversaries on games worked by hand."""

from functools import partial

import pytest

from limitcheck.spec import INF, InputError, Outcome
from limitcheck.spec.formats import load_class, parse_class
from limitcheck.spec.generation import (
    NOTIONS,
    Clock,
    Guarantee,
    Round,
    Stream,
    alternating_adversary,
    closed_form,
    core_adversary,
    forcing_adversary,
    play,
    positives_generator,
    race_generator,
    referee,
    uniform_generator,
    window_generator,
)
from limitcheck.spec.generation.closure import closure_as_printed
from limitcheck.spec.generation.limit_generators import race_decided, window, window_ready
from limitcheck.spec.generation.thresholds import noiseless_threshold, non_uniform_threshold

PARITY = load_class("evens-odds")
EVENS, ODDS = PARITY.members


def outcome(examples, outputs, guarantee):
    return referee(tuple(map(Round, examples, outputs)), EVENS, guarantee).outcome


def outputs(generator, examples):
    return [move.output for move in play(generator, examples)]


@pytest.mark.parametrize(
    ("examples", "answers", "guarantee", "expected"),
    [
        ([0, 2], [1, 4], Guarantee(2), Outcome.HOLDS),
        ([0, 2], [4, 4], Guarantee(1), Outcome.HOLDS),  # an output may repeat an output
        ([0, 2], [4, 2], Guarantee(2), Outcome.VIOLATED),  # the current example has been seen
        ([0, 2], [4, 3], Guarantee(2), Outcome.VIOLATED),
        ([0, 2], [4, None], Guarantee(2), Outcome.VIOLATED),
        ([0, 0], [1, 1], Guarantee(2), Outcome.VACUOUS),
        ([0, 0], [1, 1], Guarantee(2, clock=Clock.ROUNDS), Outcome.VIOLATED),
        ([0, 1], [1, 1], Guarantee(2), Outcome.VIOLATED),  # noise counts as distinct
        ([0, 1], [1, 1], Guarantee(2, clock=Clock.POSITIVES), Outcome.VACUOUS),
        ([1, 1, 0], [3, 3, 3], Guarantee(2, noise=1), Outcome.VACUOUS),  # and by occurrence
        ([0, 1], [3, 2], Guarantee(1, noise=0), Outcome.VIOLATED),  # later noise excuses nothing
        ([0, 2], [1, 1], Guarantee(INF), Outcome.VACUOUS),
    ],
)
def test_the_referee(examples, answers, guarantee, expected):
    assert outcome(examples, answers, guarantee) is expected


def test_notions_differ_in_noise_and_clock():
    assert len(NOTIONS) == 9
    assert NOTIONS["uniform"].guarantee(3, 2) == Guarantee(3, 0)
    assert NOTIONS["in-the-limit"].guarantee(3, 2) == Guarantee(3, 0, Clock.ROUNDS)
    assert NOTIONS["uniform-noise-dependent"].guarantee(3, 2) == Guarantee(3, 2)
    assert NOTIONS["uniform-noise-independent"].guarantee(3, 2) == Guarantee(3, INF)
    positives = NOTIONS["non-uniform-noise-independent-positives"]
    assert positives.guarantee(3, 2) == Guarantee(3, INF, Clock.POSITIVES)


def test_a_repeat_leaves_appendix_e_as_printed_with_bottom():
    appendix_e = partial(uniform_generator, PARITY, closed_form, lowest_level=1)
    assert outputs(appendix_e(closure=closure_as_printed), [1, 2, 2, 4])[-1] is None
    assert outputs(appendix_e(), [1, 2, 2, 4])[-1] == 0


def test_thresholds_that_depend_on_the_target():
    assert non_uniform_threshold(PARITY.first, 1, 1, closed_form) == 1
    assert non_uniform_threshold(PARITY.first, 2, 1, closed_form) == 5
    assert noiseless_threshold(PARITY.first, 2, closed_form) == 2


@pytest.mark.parametrize(
    ("examples", "suffix"), [([7, 7], []), ([1, 2, 2], [2]), ([1, 2, 3, 4, 4], [3, 4, 4])]
)
def test_the_window_is_the_shortest_suffix_with_half_the_distinct_examples(examples, suffix):
    assert window(examples) == suffix


def test_algorithm_1_feeds_seen_answers_back():
    def next_even(examples):
        return next(x for x in range(0, 100, 2) if x not in examples)

    assert window_generator(next_even)([0, 2, 4, 6]) == 8
    assert window_ready(Stream((1, 3, 5), EVENS.support), EVENS, 1) == 5


def test_a_tie_can_go_to_the_wrong_core():
    cores, stream = [ODDS.support, EVENS.support], Stream((1,), EVENS.support)
    assert outputs(race_generator(cores), stream.first(4)) == [3, 3, 4, 6]
    assert race_decided(cores, stream, EVENS) == 3


def test_late_noise_can_be_played_before_it_appears():
    texts = {"evens": "x % 2 == 0", "more": "x % 2 == 0 or x in {1, 3}", "odds": "x % 2 == 1"}
    members = parse_class({"hypotheses": texts}).members
    cores, stream = [h.support for h in members], Stream((0, 1, 2, 4, 3), members[0].support)
    assert outputs(race_generator(cores), stream.first(6))[2:] == [3, 6, 6, 8]
    assert race_decided(cores, stream, members[0]) == 5


def test_theorem_c_3_needs_one_positive_on_tails():
    assert outputs(positives_generator(load_class("tails"), 1), [0, 0, 1, 7])[-1] == 8


@pytest.mark.parametrize("answer", [0, 1, 8, 9, "not a point"])
def test_adversaries_beat_any_answer(answer):
    def generator(examples):
        return answer

    games = [
        (core_adversary(PARITY, generator, 5), Guarantee(5)),
        (forcing_adversary(PARITY, generator, [0, 1, 2, 3], 2), Guarantee(4, 2)),
        (
            alternating_adversary(PARITY, generator, {"evens": 2, "odds": 3}),
            Guarantee(3, clock=Clock.POSITIVES),
        ),
    ]
    for game, guarantee in games:
        assert referee(game.transcript, game.target, guarantee).outcome is Outcome.VIOLATED


def test_no_mistake_is_forced_without_a_witness():
    with pytest.raises(InputError, match="no mistake can be forced"):
        forcing_adversary(PARITY, lambda examples: 0, [0, 2], 1)
