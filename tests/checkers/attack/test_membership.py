"""The generator that asks only about membership, on plain oracles and on classes."""

from itertools import islice

import pytest
from hypothesis import given, settings

from limitcheck.checkers.attack.offered_generators import promise_of
from limitcheck.spec import InputError, Outcome
from limitcheck.spec.formats import Match, load_class
from limitcheck.spec.generation import Stream, membership_generator, play
from limitcheck.spec.membership import (
    membership_ready,
    noiseless_pairs,
    noisy_pairs,
)
from limitcheck.strategies import Reach, finite_classes, scenarios

TAILS = load_class("tails")


def is_multiple(index, point):
    return point % (index + 1) == 0


def tail(index):
    return TAILS.member(f"tail(p={index})").support


def test_the_pairs_come_by_their_sum():
    assert list(islice(noisy_pairs(), 6)) == [(0, 0), (1, 0), (0, 1), (2, 0), (1, 1), (0, 2)]


def test_it_outgrows_a_noisy_example_where_the_noiseless_one_never_does():
    examples = [1, *range(0, 90, 3)]
    noisy = play(membership_generator(is_multiple), examples)
    noiseless = play(membership_generator(is_multiple, pairs=noiseless_pairs), examples)
    # The first true guess is (2, 2), which is the 13th pair.
    assert [move.output % 3 == 0 for move in noisy[11:]] == [False] + [True] * 19
    assert [move.output for move in noisy[12:]] == list(range(36, 93, 3))
    assert {move.output for move in noiseless[1:]} == {2}


def test_the_round_waits_for_the_examples_that_an_earlier_guess_lacks():
    def support(index):
        return tail(2 if index == 0 else 0)

    stream = Stream((5, 6, 7, 8, 9, 0), tail(0))
    assert membership_ready(support, 1, stream) == 6
    assert membership_ready(support, 1, Stream((), tail(0))) == 2


def test_noise_very_far_out_is_refused_at_once():
    evens = load_class("evens-odds").member("evens").support
    with pytest.raises(InputError, match="over the limit of 1,000"):
        membership_ready(lambda index: evens, 0, Stream((10**9 + 1,), evens))


@settings(max_examples=40)
@given(scenarios(finite_classes(), max_noise=1, reach=Reach(far=10, largest=20, longest=20)))
def test_it_keeps_its_promise_on_finite_classes(scenario):
    assert Match.of(scenario).judge_promise(promise_of("membership")).outcome is Outcome.HOLDS
