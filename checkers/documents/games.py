"""A recorded game. It says which rounds were mistakes, and how the guarantee fared."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from limitcheck.checkers.games.playing import Record
from limitcheck.spec import InputError, Judgement, Outcome, holds, violated
from limitcheck.spec.formats import Case, StoredClass, StoredPoint
from limitcheck.spec.formats.documents import Natural, StoredSize, validate
from limitcheck.spec.generation import Clock, Guarantee, Round, referee
from limitcheck.spec.generation.referee import calls, scoresheet


class _Saved(Case):
    hypotheses: Annotated[StoredClass, Field(alias="class")]
    target: str
    noise: Natural
    threshold: StoredSize
    clock: Clock
    examples: tuple[StoredPoint, ...]
    outputs: tuple[StoredPoint | None, ...]
    mistakes: list[Natural]
    outcome: Outcome


def saved_game(data: Mapping[str, Any], record: Record) -> dict[str, Any]:
    return {
        "class": data,
        "target": record.target,
        "noise": record.guarantee.noise,
        "threshold": record.guarantee.threshold,
        "clock": record.guarantee.clock,
        "examples": [call.example for call in record.calls],
        "outputs": [call.output for call in record.calls],
        "mistakes": [call.number for call in record.calls if call.fault],
        "outcome": record.outcome,
    }


def replay_game(data: object) -> Judgement:
    saved = validate(_Saved, data)
    if len(saved.examples) != len(saved.outputs):
        raise InputError("there must be as many outputs as examples")
    target = saved.hypotheses.member(saved.target)
    if (misses := target.misses(saved.examples)) > saved.noise:
        return violated(f"{misses} of the examples are noise, which is more than {saved.noise}.")
    transcript = tuple(map(Round, saved.examples, saved.outputs))
    guarantee = Guarantee(saved.threshold, saved.noise, saved.clock)
    record = list(calls(transcript, target, guarantee))
    mistakes = [call.number for call in record if call.fault]
    outcome = referee(transcript, target, guarantee).outcome
    steps = (
        f"The target is {target.name}, and {guarantee}.",
        scoresheet(record),
        f"The mistakes are in rounds {mistakes}, and the referee's outcome is: {outcome}.",
    )
    return (holds if (mistakes, outcome) == (saved.mistakes, saved.outcome) else violated)(*steps)
