"""The game loop is open to other adversaries, stream rules and objectives."""

import math
from dataclasses import dataclass
from fractions import Fraction

import pytest

from limitcheck.checkers.attack.playing import against_adversary
from limitcheck.spec import INF, InputError, Outcome
from limitcheck.spec.formats import Match, load_class
from limitcheck.spec.generation import (
    Guarantee,
    NewPoints,
    NoiseBudget,
    Promise,
    Round,
    Stream,
    StreamRule,
    Terms,
    calls,
    closure_generator,
    core_adversary,
    forcing_adversary,
    play,
    positives_generator,
    referee,
    union_generator,
)

PARITY = load_class("evens-odds")
EVENS = PARITY.member("evens")


@dataclass(frozen=True)
class NoiseRate(StreamRule):
    rate: Fraction

    def allows(self, tally):
        return tally.distinct_noise <= self.rate * tally.distinct

    def __str__(self):
        return f"noise at rate {self.rate}"


def test_an_adversary_sees_each_answer_before_its_next_example():
    def echo(transcript):
        yield 0
        while len(transcript) < 4:
            yield transcript[-1].output

    transcript = play(lambda examples: examples[-1] + 3, echo)
    assert [move.example for move in transcript] == [0, 3, 6, 9]


def test_nothing_is_owed_once_the_stream_has_broken_its_rule():
    transcript = [Round(example, 100) for example in (0, 2, 1, 3, 4, 6, 8)]
    terms = Terms(NoiseRate(Fraction(1, 3)), NewPoints(2))
    assert [call.number for call in calls(transcript, EVENS, terms) if call.owed] == [2, 3]


def test_an_objective_decides_which_outputs_are_right():
    class AnyPoint(NewPoints):
        def fault(self, move, tally):
            return None if move.output in tally.target.support else "outside"

    transcript = (Round(0, 0),)
    assert referee(transcript, EVENS, Guarantee(1)).outcome is Outcome.VIOLATED
    assert referee(transcript, EVENS, Terms(NoiseBudget(), AnyPoint(1))).outcome is Outcome.HOLDS


def test_a_match_is_judged_under_its_own_stream_rule():
    class AtARate(Match):
        def stream_rule(self):
            return NoiseRate(Fraction(1, 2))

    def judged(*prefix):
        match = AtARate(hypotheses=PARITY, target="evens", noise=0, prefix=prefix)
        return match.judge_promise(Promise(lambda _: lambda examples: 99, lambda _: 2))

    assert judged(1, 0).outcome is Outcome.VACUOUS
    assert judged(0, 1).outcome is Outcome.VIOLATED
    assert "with noise at rate 1/2" in judged(0, 1).steps[0]


@pytest.mark.parametrize("value", [1 / 3, Fraction(1, 3), 2.0, math.inf, -1, True, "2"])
@pytest.mark.parametrize(
    "use",
    [
        lambda value: Guarantee(10, value),
        Guarantee,
        lambda value: against_adversary(PARITY, noise=value),
        lambda value: closure_generator(PARITY, value),
        lambda value: positives_generator(PARITY, value),
        lambda value: union_generator([PARITY], value),
        lambda value: core_adversary(PARITY, max, value),
        lambda value: forcing_adversary(PARITY, max, [0, 1], value),
        lambda value: Stream((), EVENS.support).first(value),
    ],
)
def test_only_a_natural_number_is_a_count(use, value):
    with pytest.raises(InputError, match="is a natural number"):
        use(value)


@pytest.mark.parametrize("value", [-0.5, 1 / 3, True])
def test_a_match_takes_no_fraction_or_boolean_as_its_noise_or_threshold(value):
    choices = {"hypotheses": PARITY, "target": "evens", "prefix": ()}
    with pytest.raises(ValueError, match="noise"):
        Match(**choices, noise=value)
    with pytest.raises(InputError, match="is a natural number"):
        Match(**choices, noise=0).judge(max, value)


def test_a_guarantee_takes_inf_and_only_a_known_clock():
    assert str(Guarantee(2, INF, "rounds")).endswith("from round 2 on, with any finite noise")
    with pytest.raises(InputError, match="did you mean 'rounds'"):
        Guarantee(2, 1, "round")
