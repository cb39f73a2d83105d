"""Generation in the limit: the classes, the length of a game, and what unsettled means."""

from itertools import count, pairwise
from math import factorial, lcm

import pytest

from limitcheck.checkers.conformance import assert_conforms
from limitcheck.checkers.conformance.suites import SUITES
from limitcheck.checkers.conformance.suites.listed_classes import LimitCase
from limitcheck.spec import InputError
from limitcheck.spec.generation import membership_generator
from support.zoo import Variant

example = Variant("example").module()
FAR = 10**30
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
        ("departing", [0, 2, 4, 6, 8, 9, 10, 11]),
    ],
)
def test_the_oracle_and_the_sets_agree(sequence, points):
    case = LimitCase(noisy=False, sequence=sequence, step=2, target=4)
    assert case.wanted.support.first(len(points)) == points
    for i in range(25):
        support = case.support(i)
        assert not support.is_finite()
        assert all(case.oracle(i)(x) == (x in support) for x in range(150))


@pytest.mark.parametrize(
    ("sequence", "held", "lacked"),
    [
        ("multiples", 6 * (FAR + 1), 6 * FAR),
        ("tails", 2 * FAR, 2 * FAR - 2),
        ("growing", FAR - 1, FAR + 1),
        ("punctured", FAR + 1, FAR),
        ("imitators", 2 * FAR, 2 * FAR + 2),
        ("departing", 2 * FAR + 9, 2 * FAR + 7),
    ],
)
def test_the_oracle_is_exact_on_far_hypotheses(sequence, held, lacked):
    holds = LimitCase(noisy=False, sequence=sequence, step=2, target=4).oracle(FAR)
    assert (holds(held), holds(lacked)) == (True, False)


def test_the_oracle_is_exact_on_a_far_progression():
    number = FAR * (FAR + 1) // 2 + 7  # the eighth of the pairs (a, d) with a + d = FAR + 1
    holds = LimitCase(noisy=False, sequence="progressions", step=1, target=4).oracle(number)
    assert [x for x in (6, 7, 8, FAR, FAR + 1, FAR + 2) if holds(x)] == [7, FAR + 1]


@pytest.mark.parametrize("suite", ["limit", "noisy-limit"])
def test_no_last_output_is_right_for_both_twins(suite):
    a, b = (f.case for f in SUITES[suite].fixed() if f.name.startswith("twin-"))
    examples, shared = a.stream().first(a.rounds), a.wanted.support & b.wanted.support
    assert examples == b.stream().first(b.rounds)
    assert shared.is_finite()
    assert set(shared) <= set(examples)


def continuing(examples):
    """The next term, if the gaps between the examples repeat or grow evenly."""
    points = sorted(set(examples))
    gaps = [b - a for a, b in pairwise(points)][-20:]
    period = next((p for p in range(1, len(gaps) // 2) if gaps[p:] == gaps[:-p]), None)
    return points[-1] + (gaps[-period] if period else gaps[-1] + 1 if gaps else 1)


BLIND = {
    "last-gap": lambda examples: 2 * max(examples) - sorted({0, *examples})[-2:][0],
    "every-period": lambda examples: examples[-1] + lcm(*range(1, 1000)),
    "continuing": continuing,
    "first-hole": lambda examples: next(x for x in count(min(examples)) if x not in examples),
    "one-far-point": lambda examples: factorial(40),
}


@pytest.mark.parametrize("rule", BLIND)
@pytest.mark.parametrize("cases", ["*/twin-*", "*/drawn"])
@pytest.mark.parametrize("part", ["limit_generator", "noisy_limit_generator"])
def test_a_program_that_asks_nothing_does_not_pass(part, cases, rule):
    with pytest.raises(AssertionError, match=r"^Unknown\. The suite \S+ left \d cases? unsettled"):
        assert_conforms(**{part: lambda holds: BLIND[rule]}, cases=cases)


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
