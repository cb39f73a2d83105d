"""The messages of protocol version 1. They check what we send and what we read, and give the
JSON Schemas. docs/conformance.md defines their meaning."""

from collections.abc import Iterable
from functools import lru_cache
from math import lcm
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    StrictBool,
    StrictInt,
    StrictStr,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
)

from limitcheck.spec import InputError, limits
from limitcheck.spec.generation import FiniteClass
from limitcheck.spec.kinds.finite.periodic_classes import periodic_class
from limitcheck.spec.sets.periodic import PeriodicSet

PROTOCOL = 1
ATTACK_SUITE = "attack"
"""The suite that `limitcheck attack` plays, on a class that the program knows by itself."""
INTEGERS_BELOW = 2**52
MOST_HYPOTHESES = 12
MOST_THRESHOLD = 10_000
MOST_PERIOD = 10_000
MOST_FACTS = 32

Natural = Annotated[StrictInt, Field(ge=0)]
Sendable = Annotated[StrictInt, Field(ge=0, lt=INTEGERS_BELOW)]
Rational = Annotated[StrictStr, Field(pattern=r"^-?[0-9]+/[1-9][0-9]*$")]
Letter = Annotated[StrictStr, Field(min_length=1, max_length=1)]
Letters = Annotated[StrictStr, Field(min_length=1)]


class Message(BaseModel):
    """A JSON object, which may have fields that its reader does not know."""

    model_config = ConfigDict(
        frozen=True,
        extra="allow",
        defer_build=True,
        model_title_generator=lambda model: model.__name__.removesuffix("Request"),
    )

    def data(self) -> dict[str, Any]:
        return self.model_dump(mode="json", by_alias=True)


class Periodic(Message):
    """An infinite, eventually periodic set of natural numbers."""

    threshold: Annotated[Natural, Field(le=MOST_THRESHOLD)]
    below: tuple[Natural, ...]
    modulus: Annotated[StrictInt, Field(ge=1, le=MOST_PERIOD)]
    residues: tuple[Natural, ...]

    @classmethod
    def of(cls, support: PeriodicSet) -> Self:
        below, residues = tuple(sorted(support.below)), tuple(sorted(support.residues))
        return cls(
            threshold=support.threshold, below=below, modulus=support.modulus, residues=residues
        )

    def support(self) -> PeriodicSet:
        below, residues = frozenset(self.below), frozenset(self.residues)
        return PeriodicSet(self.threshold, below, self.modulus, residues)


def _is_class(sets: tuple[Periodic, ...]) -> tuple[Periodic, ...]:
    period = lcm(*(s.modulus for s in sets))
    limits.at_most(MOST_PERIOD, period, "as the least common multiple of the moduli")
    if any(s.support().is_finite() for s in sets):
        raise InputError("every hypothesis needs a residue, because supports are infinite")
    return sets


Class = Annotated[
    tuple[Periodic, ...], Field(min_length=1, max_length=MOST_HYPOTHESES), AfterValidator(_is_class)
]


@lru_cache(maxsize=64)
def as_class(sets: tuple[Periodic, ...]) -> FiniteClass:
    """The class that a message presents. It is remembered, and with it its dimension."""
    return periodic_class(s.support() for s in sets)


class AboutClass(Message):
    sets: Class = Field(alias="class")

    @classmethod
    def of(cls, supports: Iterable[PeriodicSet], **fields: object) -> Self:
        return cls.model_validate({"class": [Periodic.of(s) for s in supports], **fields})

    @property
    def hypotheses(self) -> FiniteClass:
        return as_class(self.sets)


class Hello(Message):
    op: Literal["hello"] = "hello"
    protocol: Natural = PROTOCOL


class HelloReply(Message):
    protocol: Annotated[StrictInt, Field(ge=PROTOCOL, le=PROTOCOL)]
    suites: tuple[StrictStr, ...]
    needs_noise: StrictBool | None = None


class DimensionRequest(AboutClass):
    op: Literal["dimension"] = "dimension"
    noise: Sendable


class DimensionReply(Message):
    value: Natural


class ClosureRequest(AboutClass):
    op: Literal["closure"] = "closure"
    sample: tuple[Sendable, ...]
    noise: Sendable


def _one_complaint(raw: object, validate: ValidatorFunctionWrapHandler) -> object:
    try:
        return validate(raw)
    except ValidationError:
        raise InputError('input should be "bottom", "inf" or a list of natural numbers') from None


class ClosureReply(Message):
    closure: Annotated[
        Literal["bottom", "inf"] | tuple[Natural, ...], WrapValidator(_one_complaint)
    ]


class Start(AboutClass):
    op: Literal["start"] = "start"
    noise: Sendable | None = None

    def data(self) -> dict[str, Any]:
        return self.model_dump(mode="json", by_alias=True, exclude_none=True)


class StartReply(Message):
    thresholds: tuple[Natural, ...] | None = None


class Observe(Message):
    op: Literal["observe"] = "observe"
    example: Sendable


class ObserveReply(Message):
    output: Natural


class AttackReply(Message):
    """The answer to `observe` in the suite `attack`, where a point has the shape of its class."""

    output: Any


class MatchRequest(Message):
    op: Literal["match"] = "match"
    pattern: tuple[Letters, ...]
    string: StrictStr


class MatchReply(Message):
    index: Natural | None


class Learn(Message):
    op: Literal["learn"] = "learn"
    alphabet: Letters
    length: Sendable
    epsilon: Rational
    tolerance: Rational
    queries: Sendable


class AnswerRequest(Message):
    op: Literal["answer"] = "answer"
    value: Rational | None


class PositiveFact(Message):
    fact: Literal["positive"]


class ContainsFact(Message):
    fact: Literal["contains"]
    pattern: tuple[Letters, ...]
    at: Natural | None = None


class FollowsFact(Message):
    fact: Literal["follows", "theta"]
    pattern: tuple[Letters, ...]
    letter: Letter


class LetterFact(Message):
    fact: Literal["letter"]
    position: Annotated[StrictInt, Field(ge=1)]
    letter: Letter


class OnlyFact(Message):
    fact: Literal["only"]
    letters: StrictStr


Fact = PositiveFact | ContainsFact | FollowsFact | LetterFact | OnlyFact
Facts = Annotated[
    tuple[Annotated[Fact, Field(discriminator="fact")], ...], Field(max_length=MOST_FACTS)
]


class Question(Message):
    """Asks for Pr[event | given]."""

    event: Facts
    given: Facts = ()


class LearnerReply(Message):
    """A query, or else the pattern that was learnt, where null is "always negative"."""

    model_config = ConfigDict(
        json_schema_extra={"anyOf": [{"required": ["query"]}, {"required": ["pattern"]}]}
    )

    query: Question | None = None
    pattern: tuple[Letters, ...] | None = None


class Begin(Message):
    op: Literal["begin"] = "begin"
    noisy: StrictBool


class BeginReply(Message):
    pass


class Show(Message):
    op: Literal["show"] = "show"
    example: Sendable


class Members(Message):
    op: Literal["members"] = "members"
    values: tuple[StrictBool, ...]


class Ask(Message):
    """Asks whether one hypothesis holds each of the points."""

    hypothesis: Natural
    points: tuple[Natural, ...]


class LimitReply(Message):
    """A question about membership, or else the output of the round."""

    model_config = ConfigDict(
        json_schema_extra={"anyOf": [{"required": ["ask"]}, {"required": ["output"]}]}
    )

    ask: Ask | None = None
    output: Natural | None = None


class ErrorReply(Message):
    error: StrictStr


class SkipReply(Message):
    skip: StrictStr


REPLIES: dict[type[Message], type[Message]] = {
    Hello: HelloReply,
    DimensionRequest: DimensionReply,
    ClosureRequest: ClosureReply,
    Start: StartReply,
    Observe: ObserveReply,
    MatchRequest: MatchReply,
    Learn: LearnerReply,
    AnswerRequest: LearnerReply,
    Begin: BeginReply,
    Show: LimitReply,
    Members: LimitReply,
}
