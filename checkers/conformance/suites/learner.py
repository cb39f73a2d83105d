"""The suite `sq-learner`: Theorem 1's guarantee. The program asks, and our oracle answers."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache
from math import lcm
from typing import Annotated, Self

from hypothesis import strategies as st
from pydantic import Field, StrictInt, model_validator

from limitcheck.checkers.conformance import messages
from limitcheck.checkers.conformance.messages import (
    Answer,
    Learn,
    LearnerReply,
    Letters,
    Message,
    Question,
    Rational,
    Sendable,
)
from limitcheck.checkers.conformance.sessions import Fault, Session, excerpt
from limitcheck.checkers.conformance.suites.subsequence import as_pattern
from limitcheck.checkers.conformance.suites.suite import Fixed, Suite
from limitcheck.checkers.fast.query_tables import TabulatedInstance
from limitcheck.spec import InputError, Judgement, Step, Table, holds, violated
from limitcheck.spec.errors import InternalError
from limitcheck.spec.shuffle import IID, ImpossibleCondition, Instance, Oracle, Query, queries
from limitcheck.spec.shuffle.oracles import shifting
from limitcheck.spec.shuffle.patterns import show_pattern
from limitcheck.spec.shuffle.tolerances import iid_tolerance
from limitcheck.strategies.shuffle import iid_distributions, instances

LETTERS = "abcdefgh"
MOST_LENGTH = 64
_MOST_ENUMERATED = 1000


def _text(number: Fraction) -> str:
    return f"{number.numerator}/{number.denominator}"


class LearnerCase(Message):
    """A target, the odds of the letters a, b, …, and how the oracle errs."""

    weights: tuple[Annotated[Sendable, Field(ge=1)], ...] = Field(
        min_length=2, max_length=len(LETTERS)
    )
    length: Annotated[StrictInt, Field(ge=1, le=MOST_LENGTH)]
    target: tuple[Letters, ...]
    epsilon: Rational
    shifts: tuple[Annotated[StrictInt, Field(ge=-1, le=1)], ...] = ()
    """Each answer is moved by the next of these, in tolerances. They repeat."""

    @model_validator(mode="after")
    def _is_task(self) -> Self:
        if not 0 < Fraction(self.epsilon) <= Fraction(1, 2):
            raise InputError("epsilon must be above 0 and at most 1/2")
        if len(self.target) > self.length:
            raise InputError("the target must fit in the strings")
        self.instance()
        return self

    def instance(self) -> Instance:
        total = sum(self.weights)
        law = {LETTERS[i]: Fraction(weight, total) for i, weight in enumerate(self.weights)}
        return TabulatedInstance(as_pattern(self.target), IID(law, self.length))

    def request(self) -> Learn:
        """Theorem 1's tolerance, and some twenty times the queries that its learner needs."""
        s, n = len(self.weights), self.length
        return Learn(
            alphabet=LETTERS[:s],
            length=n,
            epsilon=self.epsilon,
            tolerance=_text(iid_tolerance(s, n, Fraction(self.epsilon))),
            queries=20 * (s + 1) * (n + 1),
        )


def _event(facts: Iterable[messages.Fact]) -> queries.Event:
    def read(fact: messages.Fact) -> queries.Fact:
        match fact:
            case messages.PositiveFact():
                return queries.Positive()
            case messages.ContainsFact():
                return queries.Contains(as_pattern(fact.pattern), fact.at)
            case messages.FollowsFact():
                kind = queries.Follows if fact.fact == "follows" else queries.Theta
                return kind(as_pattern(fact.pattern), fact.letter)
            case messages.LetterFact():
                return queries.LetterAt(fact.position, fact.letter)
            case messages.OnlyFact():
                return queries.Only(frozenset(fact.letters))

    return tuple(map(read, facts))


def attempt(case: LearnerCase, session: Session) -> Judgement:
    instance, task = case.instance(), case.request()
    oracle, tolerance = Oracle(instance, shifting(case.shifts)), Fraction(task.tolerance)
    asked: list[tuple[Query, Fraction | None]] = []
    reply = session.ask(task, LearnerReply)
    while reply.query is not None:
        if len(asked) == task.queries:
            return violated(
                _dialogue(asked), f"It asked more than the {task.queries} queries allowed."
            )
        query = Query(_event(reply.query.event), tolerance, _event(reply.query.given))
        try:
            answer = oracle(query)
        except ImpossibleCondition:
            answer = None
        asked.append((query, answer))
        reply = session.ask(Answer(value=None if answer is None else _text(answer)), LearnerReply)
    if "pattern" not in reply.model_fields_set:
        raise Fault('Its answer has neither a "query" nor a "pattern".')
    learnt = None if reply.pattern is None else as_pattern(reply.pattern)
    error = instance.error(learnt)
    if error <= Fraction(case.epsilon):
        return holds()
    small = len(case.weights) ** case.length <= _MOST_ENUMERATED
    if small and Instance(instance.target, instance.distribution).error(learnt) != error:
        raise InternalError(f"the query tables and the spec differ on {case}")
    name = "“always negative”" if learnt is None else excerpt(show_pattern(learnt))
    return violated(
        _dialogue(asked) if asked else "It asked no query.",
        f"It learnt {name}, whose error {_number(error)} is over ε = {case.epsilon}.",
    )


def _dialogue(asked: Sequence[tuple[Query, Fraction | None]]) -> Table:
    rows = ((excerpt(str(q)), "null" if a is None else f"{float(a):.9g}") for q, a in asked)
    return Table(("it asked", "we answered about"), tuple(rows))


def _number(number: Fraction) -> str:
    return str(number) if number.denominator < 1000 else f"of about {float(number):.4g}"


def describe(case: LearnerCase) -> tuple[Step, ...]:
    instance = case.instance()
    law = ", ".join(f"{a}: {p}" for a, p in instance.distribution.letter_law(1, "").items())
    errs = f"are off by {list(case.shifts)} tolerances in turn" if any(case.shifts) else "are exact"
    return (
        f"The target is {show_pattern(instance.target)}, on strings of length {case.length} "
        f"with independent letters ({law}). The tolerance is {case.request().tolerance}, and the "
        f"answers {errs}.",
    )


class Value(Message):
    query: Question
    value: Rational


class Task(Message):
    """What the learner is sent, and exact values against which an oracle can be tested."""

    request: Learn
    values: tuple[Value, ...]


def expected(case: LearnerCase) -> Task:
    instance, task, values = case.instance(), case.request(), []
    conditions = [
        [{"fact": "follows", "pattern": case.target[:known], "letter": letter}]
        for known in range(len(case.target))
        for letter in task.alphabet
    ]
    for given in ([], *conditions):
        query = Question.model_validate({"event": [{"fact": "positive"}], "given": given})
        value = instance.conditional(_event(query.event), _event(query.given))
        values.append(Value(query=query, value=_text(value)))
    return Task(request=task, values=tuple(values))


@cache
def fixed() -> list[Fixed[LearnerCase]]:
    def case(
        name: str,
        catches: str,
        target: Sequence[str],
        length: int,
        weights: tuple[int, ...],
        epsilon: str = "1/50",
        shifts: tuple[int, ...] = (),
    ) -> Fixed[LearnerCase]:
        task = LearnerCase(
            weights=weights, length=length, target=tuple(target), epsilon=epsilon, shifts=shifts
        )
        return Fixed(name, "Theorem 1", catches, task)

    # fmt: off
    return [
        case("one-letter", "taking the lower cluster", "b", 1, (1, 1)),
        case("always-positive", "never returning λ", "", 2, (1, 1)),
        case("almost-never-positive", "failing when Pr[+] is tiny", "aaa", 3, (1, 999)),
        case("full-length", "stopping one element short of n", "aba", 3, (1, 1)),
        case("letter-set", "appending the best letter only", ["ab", "c"], 3, (1, 1, 1)),
        case("any-letter", "stopping when the answers form one cluster", ["ab", "a"], 2, (1, 1)),
        case("printed-condition", "conditioning on θ_{V,a} as printed", ["b", "ab"], 2, (1, 2)),
        case("skewed-letters", "conditioning on θ_{V,a} as printed", "aa", 6, (1, 9)),
        case("raw-values", "comparing plain queries without dividing (Equation 8)", "a", 3, (1, 9)),
        case("rare-letter", "leaving rare letters unasked but still counted",
             ["ac", "ab", "a"], 3, (200, 200, 1), "1/10"),
        case("scarce-letter", "dropping every letter rarer than ε", "a", 8, (1, 14), "1/10"),
        case("split-cluster", "trusting answers to be exact",
             ["ab", "c"], 3, (1, 1, 1), shifts=(1, -1)),
        case("low-answers", "waiting for an answer of 1", "a", 3, (1, 1), shifts=(-1,)),
        case("high-answers", "assuming answers stay in [0, 1]", "ab", 3, (1, 1), shifts=(1,)),
        case("narrow-gap", "a fixed gap between clusters", "ab", 14, (1, 1), "1/10000", (1, -1, 0)),
        case("long-strings", "trying every pattern", ["a", "bc", "d", "a"], 20, (1, 2, 3, 4),
             "1/100", (-1, 1, 1)),
    ]
    # fmt: on


@st.composite
def _cases(draw: st.DrawFn) -> LearnerCase:
    instance = draw(instances(iid_distributions()))
    law = instance.distribution.letter_law(1, "").values()
    scale = lcm(*(p.denominator for p in law))
    return LearnerCase(
        weights=tuple(int(p * scale) for p in law),
        length=instance.distribution.n,
        target=tuple("".join(sorted(element)) for element in instance.target),
        epsilon=draw(st.sampled_from(["1/10", "1/50", "1/1000"])),
        shifts=tuple(draw(st.lists(st.integers(-1, 1), max_size=7))),
    )


SUITE = Suite(
    name="sq-learner",
    guarantee="the error is at most ε, whatever the answers within the tolerance (Theorem 1)",
    case=LearnerCase,
    attempt=attempt,
    describe=describe,
    fixed=fixed,
    drawn=_cases(),
    expected=expected,
)
