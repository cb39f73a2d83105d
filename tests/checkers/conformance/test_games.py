from itertools import count

from hypothesis import given
from hypothesis import strategies as st

from limitcheck.checkers.attack.judge import Judge
from limitcheck.checkers.conformance import assert_conforms
from limitcheck.checkers.conformance.harness import Harness
from limitcheck.checkers.conformance.objects import Function, Parts
from limitcheck.checkers.conformance.selection import CaseSelection
from limitcheck.checkers.conformance.suites import suite_classes
from limitcheck.checkers.conformance.suites.suite_games import Thresholds
from limitcheck.spec import Outcome
from limitcheck.spec.generation import (
    Guarantee,
    NoiseBudget,
    Round,
    Terms,
    closed_form,
    referee,
    settle,
)
from limitcheck.spec.kinds.finite.periodic_classes import periodic_class
from support.zoo import Variant

POINTS = st.integers(0, 12)


@given(
    st.randoms(use_true_random=False).map(lambda random: suite_classes.periodic(random).sets),
    st.lists(st.builds(Round, POINTS, POINTS), min_size=1, max_size=8),
    st.none() | st.integers(1, 2),
    st.none() | st.lists(st.integers(0, 6), max_size=4).map(tuple),
)
def test_thresholds_agree_with_the_referee_on_every_target_and_level(sets, rounds, told, promised):
    hypotheses = periodic_class(sets)
    thresholds = {n: settle(closed_form, hypotheses, n).lower + 1 for n in range(1, 9)}
    if promised is not None:
        thresholds = dict(enumerate(promised))
    outcomes = {
        referee(tuple(rounds), target, Guarantee(threshold, level)).outcome
        for target in hypotheses.members
        for level, threshold in thresholds.items()
        if told in (None, level)
    }

    judge = Judge(hypotheses, Terms(NoiseBudget(), Thresholds(hypotheses, told, promised)))
    assert (judge.first_mistake(rounds) is not None) == (Outcome.VIOLATED in outcomes)
    assert bool(judge.owed) == bool(outcomes - {Outcome.VACUOUS})


def test_a_promise_that_only_long_streams_reach_is_attacked():
    class Hoping:
        thresholds = (600,)

        def __init__(self, sets):
            self.outputs = count(2, 6)

        def observe(self, example):
            return next(self.outputs)

    harness = Harness(lambda: Function(Parts({"generator": Hoping}, False)))
    ((name, (case,)),) = CaseSelection(patterns=["*/stalling-to-the-promise"]).groups("generator")
    assert harness.attempt(name, case).reason.startswith("Round 600 owes a new point of h1")


def test_stalling_lasts_exactly_to_the_promise():
    shown = []

    class Promising(Variant("example").module().Generator):
        thresholds = (5, 9)

        def observe(self, example):
            shown.append(example)
            return super().observe(example)

    assert_conforms(generator=Promising, cases="generator/stalling-to-the-promise")
    assert shown[:5] == [0, 6, 12, 18, 24]
    assert shown[5] == 2
    shown.clear()
    assert_conforms(generator=Promising, cases="generator/stalling-then-noise")
    assert shown[:9] == [*range(0, 48, 6), 3]


def test_a_pass_by_promises_for_level_0_alone_says_that_no_noise_was_tested():
    class Noiseless(Variant("example").module().Generator):
        thresholds = (9,)

    assert "no game had any noise" in assert_conforms(generator=Noiseless, cases="*/noise-first")
