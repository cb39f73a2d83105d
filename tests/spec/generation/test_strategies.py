"""The exact moves of the paper's generators and adversaries, in games worked by hand."""

import pytest

from limitcheck.spec import INF
from limitcheck.spec.formats import load_class, parse_class
from limitcheck.spec.generation import Round, Stream, closed_form, play, region_class
from limitcheck.spec.generation.adversaries import (
    ForcingAdversary,
    alternating_adversary,
    core_adversary,
    forcing_adversary,
    positives_adversary,
)
from limitcheck.spec.generation.generators import (
    closure_generator,
    core_generator,
    noiseless_non_uniform_generator,
    non_uniform_generator,
    positives_generator,
    uniform_generator,
    unseen,
)
from limitcheck.spec.generation.limit_generators import (
    best_rival_progress,
    last_noisy_round,
    race_decided,
    rounds_to_reach,
    union_generator,
    window_as_printed,
    window_generator,
    window_ready,
)
from limitcheck.spec.generation.thresholds import (
    noiseless_threshold,
    non_uniform_threshold,
    position,
)
from support.errors import refusal

# 0 is in no hypothesis, so a generator that falls back on the whole space plays it.
# f = {1, 2, 3, 5, 7, …} and g = {1, 2, 4, 6, 8, …}, with NC_n = 2n + 2.
OVERLAP = region_class([("", 1), ("fg", 2), ("f", INF), ("g", INF)])
# f = {1, 3, 5, …} and g = {2, 4, 6, …}, with NC_n = 2n.
APART = region_class([("", 1), ("f", INF), ("g", INF)])
NESTED = region_class([("g", INF), ("fg", INF)])
PARITY = region_class([(["evens"], INF), (["odds"], INF)])
EVENS, ODDS = PARITY.members


def outputs(generator, examples):
    return [move.output for move in play(generator, examples)]


def moves(game):
    return [move.example for move in game.transcript], game.target.name


def always(answer):
    return lambda examples: answer


def test_the_core_generator_plays_the_core_until_it_runs_out():
    assert play(core_generator(OVERLAP), [1, 2]) == (
        Round(1, 2),
        Round(2, None, "every point that it may play has been seen"),
    )


def test_nothing_can_be_played_from_bottom():
    assert play(lambda examples: unseen(None, examples), [1]) == (
        Round(1, None, "the closure is ⊥"),
    )


def test_the_closure_generator_plays_anything_unless_the_closure_is_infinite():
    assert outputs(closure_generator(OVERLAP), [1, 4, 2, 3]) == [0, 2, 6, 0]
    assert outputs(closure_generator(OVERLAP, 1), [1, 4, 2, 6]) == [0, 0, 0, 8]


def test_appendix_e_climbs_a_level_for_every_two_distinct_examples():
    assert outputs(uniform_generator(APART, closed_form), [2, 1, 4, 3, 6]) == [4, 0, 6, 0, 8]
    assert outputs(uniform_generator(OVERLAP, closed_form), [4, 4, 1, 2]) == [0, 0, 0, 6]


def test_appendix_f_trusts_the_first_hypothesis_until_it_can_afford_the_second():
    generator = non_uniform_generator(APART.first, closed_form)
    assert outputs(generator, [2, 4, 6, 8, 10]) == [1, 0, 0, 0, 12]


def test_below_its_lowest_level_appendix_e_as_printed_plays_anything():
    assert outputs(uniform_generator(APART, closed_form, lowest_level=1), [2, 4, 6]) == [0, 0, 8]


def test_theorem_b_3_admits_one_more_hypothesis_each_round():
    generator = noiseless_non_uniform_generator(APART.first, closed_form)
    assert outputs(generator, [2, 4]) == [0, 6]
    assert outputs(generator, [1, 3]) == [3, 5]


def test_theorem_c_3_starts_at_its_threshold_and_counts_distinct_examples():
    tails = load_class("tails")
    assert outputs(positives_generator(tails, 2), [5, 5, 9, 7]) == [0, 0, 6, 8]


def test_a_threshold_is_set_by_the_dimension_or_by_the_position():
    g = OVERLAP.member("g")
    assert noiseless_threshold(OVERLAP.first, position(OVERLAP, g), closed_form) == 3
    assert non_uniform_threshold(OVERLAP.first, position(OVERLAP, g), 3, closed_form) == 9
    assert (
        non_uniform_threshold(NESTED.first, position(NESTED, NESTED.member("g")), 3, closed_form)
        == 3
    )


def test_a_threshold_ignores_the_members_after_the_target():
    f = OVERLAP.member("f")
    assert noiseless_threshold(OVERLAP.first, position(OVERLAP, f), closed_form) == 1
    assert non_uniform_threshold(OVERLAP.first, position(OVERLAP, f), 1, closed_form) == 1


def test_algorithm_1_stops_asking_at_the_first_unseen_answer():
    assert window_generator(lambda examples: examples[-1] + 1)([2, 8, 1]) == 3


def test_the_printed_window_is_undefined_on_one_distinct_example():
    assert play(lambda examples: window_as_printed(examples)[0], [7, 8]) == (
        Round(7, None, "no r ≤ t has ⌊1/2⌋ = 0 distinct examples in x_r, …, x_t"),
        Round(8, 8),
    )


def test_algorithm_1_asks_again_at_most_once_for_each_round_before_the_window():
    asked = []

    def stubborn(examples):
        asked.append(examples)
        return 1

    assert window_generator(stubborn)([1, 2, 3]) == 1
    assert asked == [(3,), (3, 1), (3, 1, 1)]


@pytest.mark.parametrize(
    ("prefix", "needed", "last_noise", "ready"),
    [((), 0, 0, 1), ((), 2, 0, 4), ((0, 1), 1, 2, 3), ((0, 2, 4, 1), 1, 4, 7)],
)
def test_the_window_is_ready_once_it_is_past_the_noise_and_long_enough(
    prefix, needed, last_noise, ready
):
    stream = Stream(prefix, EVENS.support)
    assert last_noisy_round(stream, EVENS) == last_noise
    assert window_ready(stream, EVENS, needed) == ready


def test_the_race_is_decided_when_a_true_core_passes_the_best_rival():
    cores, stream = [ODDS.support, EVENS.support], Stream((1, 3, 7), EVENS.support)
    assert best_rival_progress(cores, stream) == 2
    assert rounds_to_reach(cores, stream, 2) == [5]
    assert race_decided(cores, stream, EVENS) == 6


def test_a_rival_also_advances_on_points_of_the_tail():
    f, g = OVERLAP.members
    assert best_rival_progress([f.support], Stream((3,), g.support)) == 3


def test_a_race_without_rivals_is_decided_at_once():
    assert race_decided([EVENS.support], Stream((4, 2), EVENS.support), EVENS) == 1


def test_theorem_b_4_races_the_closures_of_the_first_examples():
    texts = {"twos": "x > 0 and x % 2 == 0", "threes": "x > 0 and x % 3 == 0"}
    both = parse_class({"hypotheses": texts})
    generator = union_generator([both.only([name]) for name in texts], 2)
    assert outputs(generator, [6, 6, 12, 3]) == [0, 0, 2, 9]
    assert outputs(generator, [1, 2]) == [0, 0]


@pytest.mark.parametrize(("answer", "target"), [(5, "g"), (6, "f"), (1, "f")])
def test_forcing_shows_the_core_and_takes_a_target_that_lacks_the_last_answer(answer, target):
    assert moves(ForcingAdversary(OVERLAP, [2, 3, 2]).against(always(answer))) == (
        [2, 3, 1],
        target,
    )


def test_forcing_needs_a_finite_core_and_an_example():
    for suspects in (NESTED, APART.only([])):
        message = refusal(ForcingAdversary, suspects, [1])
        assert message == "no mistake can be forced: the closure is ⊥ or infinite"
    assert refusal(ForcingAdversary, APART, []) == (
        "no mistake can be forced before the first example"
    )


def test_the_core_adversary_pads_the_core_to_the_length_asked_for():
    assert moves(core_adversary(OVERLAP, always(9), 4)) == ([1, 2, 0, 3], "g")
    assert moves(core_adversary(OVERLAP, always(9), 1)) == ([1, 2], "g")


def test_the_forcing_adversary_picks_its_target_within_the_noise():
    three = region_class([("f", INF), ("g", INF), ("h", INF)])
    assert moves(forcing_adversary(three, always(99), [1, 2], 1)) == ([1, 2], "g")


def test_lemma_c_2_shows_positives_of_the_others_and_then_of_the_pivot():
    assert moves(positives_adversary(OVERLAP, "g", always(9), 3)) == ([1, 2, 3, 4, 6, 8], "g")
    three = region_class([("f", INF), ("g", INF), ("h", INF)])
    message = refusal(positives_adversary, three, "f", always(0), 1)
    assert message == "the core stays finite without 'f'"


def test_lemma_d_2_counts_upwards_to_the_larger_threshold():
    game = alternating_adversary(PARITY, always(8), {"evens": 1, "odds": 2})
    assert moves(game) == ([0, 1, 2, 3], "odds")


def test_a_stream_needs_an_infinite_tail():
    assert refusal(Stream, (), OVERLAP.core()) == (
        "a stream never ends, so its tail must be infinite"
    )
