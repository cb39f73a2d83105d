"""Generation in the limit: the classes, the length of a game, and what unsettled means."""

from itertools import count

import pytest

from limitcheck.checkers.conformance import assert_conforms
from limitcheck.checkers.conformance.suites import SUITES
from limitcheck.checkers.conformance.suites.listed_classes import LimitCase
from limitcheck.spec import InputError
from limitcheck.spec.generation import membership_generator
from support.zoo import Variant

example = Variant("example").module()
FIRST = "limit/first-hypothesis"


def unsettled(*implementation, **arguments):
    with pytest.raises(AssertionError, match=r"^Unknown\. The suite \S+ left 1 case") as caught:
        assert_conforms(*implementation, **{"cases": FIRST, **arguments})
    return str(caught.value)


def wrong_in(wrong_rounds):
    class Stumbling(example.LimitGenerator):
        def observe(self, shown):
            output = super().observe(shown)
            return shown if len(self.missed) in wrong_rounds else output

    return Stumbling


@pytest.mark.parametrize(
    ("sequence", "points"),
    [
        ("multiples", [0, 10, 20, 30]),
        ("progressions", [1, 5, 9, 13]),
        ("tails", [8, 10, 12, 14]),
        ("growing", [0, 1, 2, 3, 4, 6]),
        ("punctured", [0, 1, 2, 3, 5]),
        ("imitators", [*range(10), 11, 13]),
    ],
)
def test_the_oracle_and_the_sets_agree(sequence, points):
    case = LimitCase(noisy=False, sequence=sequence, step=2, target=4)
    assert case.wanted.support.first(len(points)) == points
    holds = case.oracle()
    for i in range(25):
        support = case.support(i)
        assert not support.is_finite()
        assert all(holds(i, x) == (x in support) for x in range(150))
    assert holds(10**30, 10**40) in (True, False)


@pytest.mark.parametrize("suite", [SUITES["limit"], SUITES["noisy-limit"]], ids=lambda s: s.name)
def test_every_game_is_an_enumeration_that_leaves_the_reference_time(suite):
    for case in [*(fixed.case for fixed in suite.fixed()), *suite.draw(300, 0)]:
        assert LimitCase.model_validate(case.data()).rounds >= 3 * case.ready()
        assert case.stream().is_noisy_enumeration(case.wanted)
        assert case.noisy == (suite.name == "noisy-limit")
        assert case.noisy or case.stream().is_enumeration(case.wanted)


def test_the_reference_is_a_part_as_it_stands():
    text = assert_conforms(noisy_limit_generator=membership_generator, cases="noisy-*/noise-first")
    assert text.startswith("Passed: 1 case right.")


def test_a_generator_may_ask_before_its_first_example():
    def eager(holds):
        assert holds(0, 1)
        return example.LimitGenerator(holds)

    assert assert_conforms(limit_generator=eager, cases=FIRST).startswith("Passed: 1 case right.")


def test_only_the_second_half_counts():
    assert_conforms(limit_generator=wrong_in(range(1, 31)), cases=FIRST)
    text = unsettled(limit_generator=wrong_in({2, 3, 4, 31}))
    assert "wrong in rounds 2 to 4, 31." in text
    assert "last in round 31 of 60. Our reference is right from round 1." in text


def test_patience_settles_a_slow_generator():
    slow = wrong_in(range(45))
    unsettled(limit_generator=slow)
    assert_conforms(limit_generator=slow, cases=FIRST, patience=1.5)


@pytest.mark.parametrize("patience", [0.5, 101, float("nan")])
def test_patience_never_shortens_a_game(patience):
    with pytest.raises(InputError, match="a factor from 1 to 100"):
        assert_conforms(example, patience=patience)


def test_a_known_failure_does_not_excuse_an_unsettled_game():
    unsettled(limit_generator=wrong_in({60}), known_failures=FIRST)


def test_endless_questions_leave_a_game_unsettled():
    def searching(holds):
        return lambda examples: next(x for x in count() if holds(0, x) and not holds(0, x))

    def asking(request):
        return {"protocol": 1, "suites": ["limit"], "ask": {"hypothesis": 0, "points": []}}

    assert "no output after questions about 600,000 points" in unsettled(limit_generator=searching)
    assert "no output after 12,000 questions" in unsettled(asking)


@pytest.mark.parametrize(
    ("reply", "message"),
    [({}, 'neither an "ask" nor'), ({"ask": {"hypothesis": -1, "points": [0]}}, "wrong type")],
)
def test_a_malformed_answer_is_a_failure(reply, message):
    hello = {"protocol": 1, "suites": ["limit"]}
    with pytest.raises(AssertionError, match=f"(?s)^Nonconforming.*{message}"):
        assert_conforms(lambda request: hello if request["op"] == "hello" else reply, cases=FIRST)
