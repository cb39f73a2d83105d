"""A game, as `play --json` prints it and as `play --save` keeps it."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field

from limitcheck.checkers.attack.narration import conclusion, list_rounds, setting
from limitcheck.checkers.attack.playing import Record
from limitcheck.spec import InputError, Judgement, Outcome, holds, violated
from limitcheck.spec.formats import StoredClass, StoredPoint
from limitcheck.spec.formats.documents import Document, Natural, StoredSize
from limitcheck.spec.generation import Call, Clock, Guarantee, HypothesisClass, Round, calls
from limitcheck.spec.generation.referee import outcome_of, scoresheet
from limitcheck.stamps import Saved, Stamped
from limitcheck.stored_steps import StoredText


class StoredGuarantee(Document):
    threshold: StoredSize
    noise: StoredSize
    clock: Clock


class PlayedGame(Stamped):
    """The referee's call on every round, with the game in words."""

    kind: Literal["play"] = "play"
    class_data: Annotated[dict[str, Any], Field(alias="class")]
    generator: str
    target: str
    guarantee: StoredGuarantee
    rounds: tuple[Call, ...]
    forced: Natural | None
    """The last of the `forced_rounds`."""
    outcome: Outcome
    explanation: tuple[StoredText, ...]
    """The setting, and then the `conclusion`."""
    conclusion: tuple[StoredText, ...] = ()
    adversary: Literal["stream", "forcing", "staged"] | None = None
    forced_rounds: tuple[Natural, ...] = ()
    """The rounds whose outputs the adversary made wrong."""

    @classmethod
    def of(cls, record: Record, timeout: float | None = None) -> Self:
        ending = tuple(conclusion(record))
        return cls.model_construct(
            budgets={"timeout": timeout},
            class_data=dict(record.class_data),
            generator=record.generator,
            target=record.target,
            guarantee=StoredGuarantee(**vars(record.guarantee)),
            rounds=record.calls,
            forced=record.forced[-1] if record.forced else None,
            outcome=record.outcome,
            explanation=(*setting(record), *ending),
            conclusion=ending,
            adversary=record.adversary,
            forced_rounds=record.forced,
        )

    @property
    def setting(self) -> tuple[str, ...]:
        return self.explanation[: len(self.explanation) - len(self.conclusion)]


class SavedGame(Saved):
    """A transcript. It says which rounds were mistakes, and how the guarantee fared."""

    kind: Literal["game"] = "game"
    hypotheses: Annotated[StoredClass, Field(alias="class")]
    target: str
    noise: Natural
    threshold: StoredSize
    clock: Clock
    examples: tuple[StoredPoint, ...]
    outputs: tuple[StoredPoint | None, ...]
    mistakes: list[Natural]
    outcome: Outcome

    @classmethod
    def of(cls, hypotheses: HypothesisClass, record: Record, timeout: float | None = None) -> Self:
        return cls.model_construct(
            budgets={"timeout": timeout},
            hypotheses=hypotheses,
            target=record.target,
            **vars(record.guarantee),
            examples=tuple(call.example for call in record.calls),
            outputs=tuple(call.output for call in record.calls),
            mistakes=[call.number for call in record.calls if call.fault],
            outcome=record.outcome,
        )

    def replay(self, claims: Path | None = None) -> Iterator[tuple[str, Judgement]]:
        yield "the game", self._judge()

    def _judge(self) -> Judgement:
        if len(self.examples) != len(self.outputs):
            raise InputError("there must be as many outputs as examples")
        target = self.hypotheses.member(self.target)
        if (misses := target.misses(self.examples)) > self.noise:
            return violated(f"{misses} of the examples are noise, which is more than {self.noise}.")
        guarantee = Guarantee(self.threshold, self.noise, self.clock)
        record = list(calls(map(Round, self.examples, self.outputs), target, guarantee))
        mistakes, outcome = [call.number for call in record if call.fault], outcome_of(record)
        steps = (
            f"The target is {target.name}, and {guarantee}.",
            scoresheet(record),
            f"There is a mistake in {list_rounds(mistakes)}. The referee's outcome is: {outcome}.",
        )
        return (holds if (mistakes, outcome) == (self.mistakes, self.outcome) else violated)(*steps)
