"""The referee: a pure judgement of a recorded game against a guarantee."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from limitcheck.spec.generation.classes import Hypothesis
from limitcheck.spec.generation.game import Round, Transcript
from limitcheck.spec.generation.guarantees import Guarantee, Tally, Terms
from limitcheck.spec.judgements import Judgement, Outcome, Table, holds, vacuous, violated
from limitcheck.spec.sets.languages import Point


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


class Scorer:
    """The referee in the middle of one game, for one target.

    Once the stream breaks its rule, `allowed` is false and nothing more is owed. Earlier rounds
    stay owed, because they also begin a stream that keeps the rule.
    """

    def __init__(self, target: Hypothesis, guarantee: Guarantee | Terms) -> None:
        self.tally = Tally(target)
        self.allowed = True
        self._streams, self._objective = guarantee.streams, guarantee.objective

    def call(self, move: Round) -> Call:
        """Take the next round, and say whether its output was owed and whether it is right."""
        tally = self.tally
        noisy = tally.add(move.example)
        self.allowed = self.allowed and self._streams.allows(tally)
        owed = self.allowed and self._objective.owes(tally)
        fault = self._objective.fault(move, tally)
        tally.outputs.append(move.output)
        return Call(tally.rounds, move.example, move.output, noisy, tally.distinct, owed, fault)


def calls(
    transcript: Iterable[Round], target: Hypothesis, guarantee: Guarantee | Terms
) -> Iterator[Call]:
    """The referee's call on each round. The game may still be going on."""
    return map(Scorer(target, guarantee).call, transcript)


def outcome_of(record: Iterable[Call]) -> Outcome:
    """Violated if an owed output is wrong, vacuous if none was owed, and otherwise holds."""
    faults = [call.fault for call in record if call.owed]
    if not faults:
        return Outcome.VACUOUS
    return Outcome.VIOLATED if any(faults) else Outcome.HOLDS


def referee(transcript: Transcript, target: Hypothesis, guarantee: Guarantee | Terms) -> Judgement:
    """The `outcome_of` a game, with the argument for it."""
    record = list(calls(transcript, target, guarantee))
    owed = [call for call in record if call.owed]
    if not owed:
        return vacuous("No output was owed.")
    mistake = next((call for call in owed if call.fault), None)
    if mistake is None:
        return holds(f"Rounds {owed[0].number} to {owed[-1].number} were owed, and all are right.")
    result = mistake.fault if mistake.output is None else f"{mistake.output!r}: {mistake.fault}"
    wanted = guarantee.objective.wanted
    sheet = scoresheet(record[: mistake.number])
    examples = "…, " * bool(sheet.rows[12:]) + ", ".join(row[1] for row in sheet.rows[-12:])
    return violated(
        f"The target is {target.name} = {target.support}, and {guarantee}.",
        *([f"The examples so far are {examples}."] if sheet.rows[4:] else []),
        sheet,
        f"Round {mistake.number} owes {wanted} of {target.name}, and gives {result}.",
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
