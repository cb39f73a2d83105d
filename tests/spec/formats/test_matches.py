"""A match fixes the adversary's choices, and plays long enough for outputs to be owed."""

import pytest

from limitcheck.spec import INF, Outcome, holds
from limitcheck.spec.formats import Match
from limitcheck.spec.generation import Clock, StreamRule, region_class

PARITY = region_class([(["evens"], INF), (["odds"], INF)])
MATCH = Match(hypotheses=PARITY, target="evens", noise=1, prefix=(4, 4, 1, 2))


def far_even(examples):
    return 1000


def test_a_match_becomes_a_case_of_a_subclass_and_back():
    class Labelled(Match):
        label: str

    labelled = Labelled.of(MATCH, label="first")
    assert (labelled.prefix, labelled.label) == (MATCH.prefix, "first")
    assert Match.of(labelled) == MATCH


def test_the_stream_is_the_prefix_and_then_the_rest_of_the_target():
    assert MATCH.stream().first(7) == [4, 4, 1, 2, 0, 6, 8]


@pytest.mark.parametrize(
    ("threshold", "clock", "rounds"),
    [
        (1, Clock.DISTINCT, "1 to 8"),
        (3, Clock.DISTINCT, "4 to 9"),
        (3, Clock.POSITIVES, "5 to 9"),
        (3, Clock.ROUNDS, "3 to 9"),
    ],
)
def test_a_game_lasts_four_rounds_past_the_prefix_and_the_threshold(threshold, clock, rounds):
    expected = holds(f"Rounds {rounds} were owed, and all are right.")
    assert MATCH.judge(far_even, threshold, clock) == expected


def test_nothing_is_owed_without_a_threshold_or_beyond_the_noise_level():
    assert MATCH.judge(far_even, INF).outcome is Outcome.VACUOUS
    assert MATCH.model_copy(update={"noise": 0}).judge(far_even, 1).outcome is Outcome.VACUOUS


def test_a_threshold_that_no_game_could_reach_is_not_played_and_is_no_pass():
    assert MATCH.judge(far_even, 10**30).outcome is Outcome.VACUOUS


def test_a_stream_rule_sees_the_earlier_outputs():
    class OnlyEchoes(StreamRule):
        def allows(self, tally):
            return tally.rounds == 1 or tally.examples[-1] == tally.outputs[-1]

    class Echoed(Match):
        def stream_rule(self):
            return OnlyEchoes()

    match = Echoed.of(MATCH, prefix=(0,))
    assert match.judge(lambda examples: examples[-1] + 2, 1).outcome is Outcome.HOLDS
    assert match.judge(far_even, 1).outcome is Outcome.VACUOUS
