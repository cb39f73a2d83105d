"""A game, for the terminal and as JSON."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from limitcheck.checkers.games.playing import Record
from limitcheck.cli.render.terminal import say, show_table
from limitcheck.cli.status import Status
from limitcheck.spec import INF, Outcome
from limitcheck.spec.generation.referee import scoresheet


def status_of(record: Record) -> Status:
    if record.outcome is Outcome.VIOLATED:
        return Status.FAILED
    return Status.OK if record.outcome is Outcome.HOLDS or record.forced else Status.UNKNOWN


def _opening(record: Record, generator: str) -> Iterator[str]:
    noise, threshold = record.guarantee.noise, record.guarantee.threshold
    against = "a stream" if record.dimension is None else "the forcing adversary"
    known = "" if record.dimension is None else f", where NC_{noise} = {record.dimension}"
    yield f"The generator {generator} plays {against} at noise {noise}{known}."
    yield f"The target is {record.target} = {record.support}."
    if threshold is INF:
        yield "On this class the generator promises nothing."
    else:
        yield f"Its guarantee: {record.guarantee}."
    if 0 < record.chosen < len(record.calls):
        yield f"After round {record.chosen} the stream goes on with the target's other points."


def _closing(record: Record) -> Iterator[str]:
    if record.forced:
        distinct = record.calls[record.forced - 1].distinct
        later = [call.number for call in record.calls[record.forced :] if call.fault]
        after = f"the last is in round {later[-1]}" if later else "there was none after"
        if record.dimension is INF and not later:
            after = "--rounds N forces one as late as you like"
        examples = "example" if distinct == 1 else "examples"
        yield f"A mistake was forced at {distinct} distinct {examples}, and {after}."
    elif record.dimension is not None:
        yield "No mistake can be forced."
    owed = [call for call in record.calls if call.owed]
    wrong = [call.number for call in owed if call.fault]
    if wrong:
        yield f"The guarantee is violated in round {wrong[0]}."
    elif owed:
        yield "The guarantee holds in this game: every owed output is right."
    else:
        yield "No output was owed, so this game tests no guarantee."


def show_game(record: Record, generator: str) -> None:
    for sentence in _opening(record, generator):
        say(sentence)
    say()
    show_table(scoresheet(record.calls), indent=2, styles={"right": "green"})
    say()
    for sentence in _closing(record):
        say(sentence)


def game_json(record: Record, generator: str) -> dict[str, Any]:
    return {
        "generator": generator,
        "target": record.target,
        "guarantee": asdict(record.guarantee),
        "rounds": [asdict(call) for call in record.calls],
        "forced": record.forced,
        "outcome": record.outcome,
        "explanation": [*_opening(record, generator), *_closing(record)],
    }
