"""The referee: a pure judgement of a recorded game against a guarantee."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum

from limitcheck.spec.generation.classes import Hypothesis
from limitcheck.spec.generation.game import Round, Transcript
from limitcheck.spec.judgements import Judgement, Table, holds, vacuous, violated
from limitcheck.spec.sets.languages import Point
from limitcheck.spec.sizes import INF, Size


class Clock(StrEnum):
    """What a threshold counts, the current example included."""

    DISTINCT = "distinct examples"
    POSITIVES = "distinct positive examples"
    ROUNDS = "rounds"


@dataclass(frozen=True)
class Guarantee:
    """Outputs are owed once the clock reaches `threshold`, on streams within the noise budget.

    Noise counts occurrences. Rounds before the budget is broken stay owed, because they also
    begin a stream that keeps it.
    """

    threshold: Size
    noise: Size = INF
    clock: Clock = Clock.DISTINCT

    def __str__(self) -> str:
        budget = "any finite noise" if self.noise is INF else f"noise at most {self.noise}"
        unit = self.clock.removesuffix("s") if self.threshold == 1 else self.clock
        start = f"{self.threshold} {unit}"
        if self.clock is Clock.ROUNDS:
            start = f"round {self.threshold}"
        return f"outputs are owed from {start} on, with {budget if self.noise != 0 else 'no noise'}"


@dataclass(frozen=True)
class Call:
    """The referee's call on one round. `fault` says what is wrong with the output, if anything."""

    number: int
    example: Point
    output: Point | None
    noisy: bool
    distinct: int
    owed: bool
    fault: str | None


def calls(transcript: Transcript, target: Hypothesis, guarantee: Guarantee) -> Iterator[Call]:
    """For each round, whether a new point of the target was owed, and whether one was given."""
    seen: set[Point] = set()
    positives: set[Point] = set()
    noise = 0
    for number, move in enumerate(transcript, start=1):
        seen.add(move.example)
        noisy = move.example not in target.support
        if noisy:
            noise += 1
        else:
            positives.add(move.example)
        clocks = {Clock.DISTINCT: len(seen), Clock.POSITIVES: len(positives), Clock.ROUNDS: number}
        owed = noise <= guarantee.noise and clocks[guarantee.clock] >= guarantee.threshold
        fault = _fault(move, target, seen)
        yield Call(number, move.example, move.output, noisy, len(seen), owed, fault)


def _fault(move: Round, target: Hypothesis, seen: set[Point]) -> str | None:
    if move.output is None:
        return f"no output: {move.note}" if move.note else "no output"
    if move.output not in target.support:
        return f"not in {target.name}"
    return "already seen" if move.output in seen else None


def referee(transcript: Transcript, target: Hypothesis, guarantee: Guarantee) -> Judgement:
    """Violated if an owed output is wrong, vacuous if none was owed, and otherwise holds."""
    record = list(calls(transcript, target, guarantee))
    owed = [call for call in record if call.owed]
    if not owed:
        return vacuous("No output was owed.")
    mistake = next((call for call in owed if call.fault), None)
    if mistake is None:
        return holds(f"Rounds {owed[0].number} to {owed[-1].number} were owed, and all are right.")
    result = mistake.fault if mistake.output is None else f"{mistake.output!r}: {mistake.fault}"
    return violated(
        f"The target is {target.name} = {target.support}, and {guarantee}.",
        scoresheet(record[: mistake.number]),
        f"Round {mistake.number} owes a new point of {target.name}, and gives {result}.",
    )


def scoresheet(record: Iterable[Call]) -> Table:
    """The calls as a table, one round a row."""
    return Table(
        ("round", "example", "distinct", "output", "owed", "output is"),
        tuple(
            (
                str(call.number),
                repr(call.example) + (" (noise)" if call.noisy else ""),
                str(call.distinct),
                "none" if call.output is None else repr(call.output),
                "yes" if call.owed else "no",
                call.fault or "right",
            )
            for call in record
        ),
    )
