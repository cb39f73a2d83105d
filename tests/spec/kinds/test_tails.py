"""An infinite class goes through closure, the adversary and the referee like a finite one."""

from limitcheck.spec import INF, Outcome
from limitcheck.spec.formats import load_class
from limitcheck.spec.generation import (
    Guarantee,
    Infinite,
    Stream,
    closure,
    closure_generator,
    forcing_adversary,
    play,
    referee,
)

TAILS = load_class("tails")


def test_the_closure_starts_at_the_first_point_that_noise_cannot_explain():
    common = closure(TAILS, [3, 5, 9], 1)
    assert common.size() is INF
    assert common.first(3) == [5, 6, 7]


def test_the_closure_is_empty_while_all_examples_may_be_noise():
    assert closure(TAILS, [3, 5], 2).is_empty()


def test_the_class_is_countable_and_lists_its_members():
    assert TAILS.cardinality() is Infinite.COUNTABLE
    assert [h.name for h in TAILS.first(2)] == ["tail(p=0)", "tail(p=1)"]
    assert TAILS.lacking(10**20).name == f"tail(p={10**20 + 1})"


def test_a_mistake_is_forced_at_n_examples():
    game = forcing_adversary(TAILS, closure_generator(TAILS, 2), [0, 1], 2)
    assert referee(game.transcript, game.target, Guarantee(2, 2)).outcome is Outcome.VIOLATED


def test_no_mistake_is_made_after_n_examples():
    target = TAILS.member("tail(p=7)")
    transcript = play(closure_generator(TAILS, 2), Stream((2, 9, 0), target.support).first(8))
    assert referee(transcript, target, Guarantee(3, 2)).outcome is Outcome.HOLDS
