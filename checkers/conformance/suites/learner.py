"""The suite `sq-learner`: Theorem 1's guarantee. The program asks, and our oracle answers."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache
from math import lcm
from random import Random
from typing import Annotated, Self

from pydantic import Field, StrictInt, model_validator

from limitcheck.checkers.conformance import messages
from limitcheck.checkers.conformance.messages import (
    AnswerRequest,
    Learn,
    LearnerReply,
    Letters,
    Message,
    Question,
    Rational,
    Sendable,
)
from limitcheck.checkers.conformance.sessions import NoAnswer, Session, excerpt
from limitcheck.checkers.conformance.suites.subsequence import as_pattern
from limitcheck.checkers.conformance.suites.suite import Fixed, Suite
from limitcheck.checkers.fast.query_tables import TabulatedInstance
from limitcheck.spec import InputError, Judgement, Step, Table, holds, violated
from limitcheck.spec.errors import InternalError
from limitcheck.spec.shuffle import IID, ImpossibleCondition, Instance, Oracle, Query, queries
from limitcheck.spec.shuffle.oracles import shifting
from limitcheck.spec.shuffle.patterns import show_pattern
from limitcheck.spec.shuffle.quantities import chances, progress
from limitcheck.spec.shuffle.tolerances import iid_tolerance
from limitcheck.strategies.shuffle_tasks import iid_task

LETTERS = "abcdefgh"
MOST_LENGTH = 64
_MOST_ENUMERATED = 1000
_LEAST_EPSILON = Fraction(1, 10_000)
"""Generated tasks go no lower, so that double precision still resolves the tolerance."""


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
        reply = session.ask(
            AnswerRequest(value=None if answer is None else _text(answer)), LearnerReply
        )
    if "pattern" not in reply.model_fields_set:
        raise NoAnswer('Its answer has neither a "query" nor a "pattern".')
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
        case("five-elements", "bounding the length of the pattern", "ababa", 5, (1, 1)),
        case("errors-add-up", "stopping at ε in place of ε/2", ["ab"], 1, (16, 97, 887), "1/10"),
        case("faint-elements", "taking letters within ε/2 of the best for equally good",
             "ab" * 6, 24, (1, 1), "2/5"),
        case("long-strings", "trying every pattern", ["a", "bc", "d", "a"], 20, (1, 2, 3, 4),
             "1/100", (-1, 1, 1)),
    ]
    # fmt: on


def _case(
    random: Random, odds: Sequence[Fraction | int], n: int, target: Iterable[str], epsilon: Fraction
) -> LearnerCase:
    """The task, against an oracle that errs by the whole tolerance in one of many rhythms."""
    scale = min(lcm(*(p.denominator for p in odds)), 2**40)
    shifts = random.choice([[1], [-1], random.choices([-1, 1, -1, 1, 0], k=random.randint(2, 7))])
    return LearnerCase(
        weights=tuple(max(1, int(p * scale)) for p in odds),
        length=n,
        target=tuple(target),
        epsilon=_text(min(max(epsilon, _LEAST_EPSILON), Fraction(1, 2))),
        shifts=tuple(shifts),
    )


def _just_under(error: Fraction) -> Fraction:
    """A short ε that this error exceeds by about one part in a hundred."""
    return (error * Fraction(99, 100)).limit_denominator(10**6)


def _on_thresholds(random: Random) -> LearnerCase:
    """The tasks with which Theorem 1 itself is attacked: see `iid_task`."""
    s, n = random.choice([2, 3, 3, 4, 5, 8]), random.randint(1, 5)
    instance, epsilon, _ = iid_task(random, s, n, TabulatedInstance)
    odds = list(instance.distribution.letter_law(1, "").values())
    return _case(random, odds, n, ("".join(sorted(e)) for e in instance.target), epsilon)


def _errors_add_up(random: Random) -> LearnerCase:
    """Answering at once errs by just over ε, a part of which is due to letters that are rare.

    A learner that sets those letters aside, and spends all of ε on stopping, answers at once.
    """
    s, n = random.randint(3, 6), random.choice([1, 1, 2, 3])
    epsilon = Fraction(1, random.choice([4, 10, 50, 1000]))
    rare = epsilon / (2 * s * n) * Fraction(9, 10)
    decisive = epsilon / n * (1 - Fraction(s - 2, 8 * s))
    odds = [*[rare] * (s - 2), decisive, 1 - decisive - (s - 2) * rare]
    order = random.sample(range(s), s)
    usual = LETTERS[order.index(s - 1)]
    target = random.choice([[LETTERS[:s].replace(usual, "")], [usual] * n])
    error = 1 - odds[-1] ** n
    return _case(random, [odds[i] for i in order], n, target, _just_under(error))


def _rare_letter(random: Random) -> LearnerCase:
    """A letter too rare to learn can match early, which blurs the answers about later elements."""
    *common, rare = random.sample(LETTERS[:3], 3)
    target = [common[0] + rare, "".join(common), *random.choices(common, k=random.randint(1, 2))]
    n = len(target) + random.randint(0, 1)
    weights = [1 if a == rare else random.randint(2000, 3000) for a in LETTERS[:3]]
    return _case(random, weights, n, target, Fraction(1, random.choice([20, 50])))


def _close_answers(random: Random) -> LearnerCase:
    """The strings are long, so one right letter barely changes the chance of being positive."""
    weights = random.choices([1, 1, 2, 3], k=random.randint(2, 3))
    target = random.choices(LETTERS[: len(weights)], k=random.randint(1, 3))
    for n in range(len(target), 25):
        if (negative := 1 - _positive(weights, n, target)) < Fraction(1, 300):
            break
    return _case(random, weights, n, target, _just_under(negative / random.choice([1, 3])))


def _long_target(random: Random) -> LearnerCase:
    """Leaving out only the last element, or one letter of the target, errs by just over ε."""
    size = random.choice([5, 5, 6, 7, 9, 11, 17])
    s = 2 if size > 9 else random.randint(2, 4)
    n, weights = size + random.choice([0, 0, 1, 3]), random.choices([1, 2, 3], k=s)
    target = ["".join(random.sample(LETTERS[:s], random.randint(1, s - 1))) for _ in range(size)]
    for i in random.sample(range(size - 1), size - 1):
        if _positive(weights, n, target) >= Fraction(1, 200):
            break
        target[i] = LETTERS[:s]
    positive = _positive(weights, n, target)
    cost = min(positive, _positive(weights, n, target[:-1]) - positive)
    return _case(random, weights, n, target, _just_under(cost))


def _faint_elements(random: Random) -> LearnerCase:
    """About half the strings are positive, and no one letter changes the odds by much."""
    target = random.choices("ab", k=random.randint(9, 12))
    n = 2 * len(target) - random.randint(0, 1)
    return _case(random, [1, 1], n, target, _just_under(1 - _positive([1, 1], n, target)))


def _positive(weights: Sequence[int], n: int, target: Sequence[str]) -> Fraction:
    law = {LETTERS[i]: Fraction(weight, sum(weights)) for i, weight in enumerate(weights)}
    return progress(chances(as_pattern(target), law), n)[-1]


SUITE = Suite(
    name="sq-learner",
    guarantee="the error is at most ε, whatever the answers within the tolerance (Theorem 1)",
    case=LearnerCase,
    attempt=attempt,
    describe=describe,
    fixed=fixed,
    builders=[
        *[
            _on_thresholds,
            _errors_add_up,
            _on_thresholds,
            _rare_letter,
            _close_answers,
            _long_target,
        ]
        * 5,
        _faint_elements,
    ],
    expected=expected,
)
