from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st

from limitcheck.checkers.conformance import assert_conforms
from limitcheck.checkers.conformance.messages import REPLIES, Show
from limitcheck.checkers.conformance.objects import Function
from limitcheck.checkers.conformance.sessions import NoAnswer, Session, Skipped
from limitcheck.spec import InputError
from support.zoo import Variant

example = Variant("example").module()
FIRST = {"cases": ["dimension/evens-odds"]}


def failure(*implementation, **arguments):
    with pytest.raises(AssertionError) as caught:
        assert_conforms(*implementation, draws=0, **arguments)
    return str(caught.value)


def test_a_function_passes():
    assert assert_conforms(match=example.match, draws=0).startswith("Passed: 19 cases right.")


def test_a_generator_may_be_a_rule():
    def rule(sets):
        return lambda examples: [*map(example.generator(sets).observe, examples)][-1]

    assert "Passed" in assert_conforms(generator=rule, cases="generator/forcing-t*")


def test_a_failure_is_shrunk_and_explained():
    def capped(sets, noise):
        return example.dimension(sets, min(noise, 17))

    text = failure(dimension=capped, cases=["dimension/high-noise"])
    assert "and is shrunk" in text
    assert "NC_18 is" in text


def test_an_exception_fails_with_its_traceback():
    text = failure(dimension=lambda sets, noise: 1 // 0, **FIRST)
    assert "ZeroDivisionError" in text
    assert "test_asserting.py" in text


def test_a_failure_that_does_not_recur_is_reported_as_seen():
    calls = count()
    text = failure(dimension=lambda *case: example.dimension(*case) + (next(calls) == 0), **FIRST)
    assert "did not recur" in text
    assert "NC_1 is 2, and it answered 3." in text


def test_skips_are_counted_and_alone_are_no_pass():
    def small(sets, noise):
        if noise > 3:
            raise NotImplementedError("too noisy")
        return example.dimension(sets, noise)

    assert "1 case right, 1 skipped" in assert_conforms(
        dimension=small, cases=["*/evens-odds", "dimension/high-noise"]
    )
    assert "judged nothing: it skipped" in failure(dimension=small, cases=["dimension/high-noise"])


@pytest.mark.parametrize("promised", [[], [10**9] * 5])
def test_a_promise_that_owes_nothing_is_no_pass(promised):
    class Idle:
        def __init__(self, sets):
            self.thresholds = promised

        def observe(self, example):
            return 0

    assert "The suite generator judged nothing" in failure(generator=Idle)


def test_a_promise_is_shown():
    class Later(example.Generator):
        def __init__(self, sets):
            super().__init__(sets)
            self.thresholds = [example.dimension(sets, n) + 5 for n in range(3)]

    assert "it promised [5, 7, 9]" in assert_conforms(generator=Later, cases="*/noise-first")


def test_level_0_is_told_only_after_a_promise():
    told = []

    class Told(example.Generator):
        def __init__(self, sets, noise):
            super().__init__(sets)
            told.append(noise)

    arguments = {"generator": Told, "needs_noise": True, "cases": "generator/no-noise"}
    assert_conforms(**arguments)
    assert told == [1]
    Told.thresholds = (1,)
    assert "only that level is judged" in assert_conforms(**arguments)
    assert told == [1, 1, 0]


def test_a_learner_that_never_stops_fails():
    def learner(*task):
        while True:
            yield {"event": []}

    assert "more than the 120 queries" in failure(learner=learner, cases="*-learner/one-letter")


def test_a_known_failure_is_excused_until_it_passes():
    known = {"known_failures": ["*/evens-odds"], **FIRST}
    assert "1 failed as known" in assert_conforms(dimension=lambda sets, noise: 0, **known)
    assert "now pass" in failure(dimension=example.dimension, **known)


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        ({"value": True}, "wrong type"),
        ({"value": 2.0}, "wrong type"),
        ({"value": "2"}, "wrong type"),
        ({"answer": 2}, "misspelt key"),
        ([2], "not a JSON object"),
        ({"value": 2, "error": "oops"}, "with an error: oops"),
        ({"error": "half a pair: \ud800"}, "half a pair: \\ud800"),
        ({"value": 2, "skip": "unsure"}, "judged nothing"),
    ],
)
def test_a_reply_must_follow_the_protocol(reply, message):
    hello = {"protocol": 1, "suites": ["dimension"], "name": "mine"}
    assert message in failure(lambda request: hello if request["op"] == "hello" else reply, **FIRST)


@pytest.mark.parametrize(
    ("hello", "message"),
    [
        ({"protocol": 1, "suites": []}, "offers no suites"),
        ({"protocol": 1, "suites": ["dimensions"]}, "offers no suites"),
        ({"protocol": 1}, "suites: this key is missing"),
        ({"protocol": 2, "suites": ["dimension"]}, "protocol:"),
        ({"protocol": True, "suites": ["dimension"]}, "wrong type"),
        ({"protocol": 1, "suites": ["closure"]}, "does not offer dimension"),
    ],
)
def test_a_bad_hello_is_no_pass(hello, message):
    assert message in failure(lambda request: hello, **FIRST)


@pytest.mark.parametrize("arguments", [{}, {"dimensions": len}, {"match": len, "cases": ["x"]}])
def test_bad_arguments_are_refused(arguments):
    with pytest.raises(InputError):
        assert_conforms(**arguments)


KEYS = st.sampled_from(["value", "closure", "query", "event", "fact", "pattern", "skip", "suites"])
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=6,
)


@given(st.dictionaries(KEYS, JSON, max_size=2) | JSON)
def test_any_answer_is_a_reply_a_skip_or_a_fault(data):
    hello = {"protocol": 1, "suites": []}
    session = Session(lambda: Function(lambda request: hello if request["op"] == "hello" else data))
    session.begin_case()
    for model in REPLIES.values():
        try:
            assert isinstance(session.ask(Show(example=0), model), model)
        except (NoAnswer, Skipped) as problem:
            assert isinstance(problem, Skipped) or str(problem).startswith("It ")
