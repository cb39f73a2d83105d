"""`play`: one game, with the referee's call on every round."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import Field

from limitcheck import DEFAULT_TIMEOUT
from limitcheck.answers import Answer
from limitcheck.building import ClassOrName, as_class
from limitcheck.checkers.attack.offered_generators import GENERATORS, entrant
from limitcheck.checkers.attack.players import class_named, file_named
from limitcheck.checkers.attack.playing import (
    Record,
    against_adversary,
    against_stream,
    list_rounds,
)
from limitcheck.checkers.runner.processes import call
from limitcheck.render.progress import Progress
from limitcheck.spec import INF, InputError, Judgement, Outcome, Step, Table, holds, violated
from limitcheck.spec.errors import located
from limitcheck.spec.formats import StoredClass, StoredPoint
from limitcheck.spec.formats.codecs import write_class
from limitcheck.spec.formats.documents import Document, Natural, StoredSize, read_integer
from limitcheck.spec.formats.indexed_files import as_recorded
from limitcheck.spec.generation import Call, Clock, Guarantee, Point, Round, calls
from limitcheck.spec.generation.refereeing import outcome_of, scoresheet
from limitcheck.spec.sets.languages import plain_point
from limitcheck.stamps import Saved, Stamped
from limitcheck.stored_steps import StoredText
from limitcheck.typed_points import given_points

if TYPE_CHECKING:
    from limitcheck.checkers.attack.demands import GivenThreshold

_SHORT_GAME = 30
_SHOWN = 4
"""A longer game shows so many of its first and last rounds, and of its first and last mistakes."""


class StoredGuarantee(Document):
    threshold: StoredSize | None
    """None if it was not computed. No output was then owed."""
    noise: StoredSize
    clock: Clock


class PlayedGame(Answer, Stamped):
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
    """What the adversary achieved, if one played, and then how the guarantee fared."""
    adversary: Literal["stream", "forcing", "staged"] | None = None
    forced_rounds: tuple[Natural, ...] = ()
    """The rounds whose outputs the adversary made wrong."""
    trap: tuple[StoredText, ...] = ()
    """The sentences of the setting that explain a trap."""

    @classmethod
    def of(cls, record: Record, timeout: float | None = None) -> Self:
        target, ending = record.game.target, (record.achieved, _how_it_fared(record.calls))
        points = (x for move in record.calls for x in (move.example, move.output))
        return cls.model_construct(
            budgets={"timeout": timeout},
            class_data=write_class(as_recorded(record.hypotheses, target, points)),
            generator=record.generator.name,
            target=target.name,
            guarantee=StoredGuarantee(
                threshold=record.threshold, noise=record.noise, clock=record.generator.clock
            ),
            rounds=record.calls,
            forced=record.forced[-1] if record.forced else None,
            outcome=outcome_of(record.calls),
            explanation=(*record.setting, *filter(None, ending)),
            conclusion=tuple(filter(None, ending)),
            adversary=record.adversary,
            forced_rounds=record.forced,
            trap=record.trap,
        )

    @property
    def setting(self) -> tuple[str, ...]:
        return self.explanation[: len(self.explanation) - len(self.conclusion)]

    @property
    def headline(self) -> str:
        if self.outcome is Outcome.VACUOUS and (count := len(self.forced_rounds)):
            mistakes = "a mistake" if count == 1 else f"{count} mistakes"
            if self.adversary == "staged":
                return f"The trap forced {mistakes}. It can force any number, on any generator."
            return f"The adversary forced {mistakes}. This tests no guarantee: nothing was owed."
        return _how_it_fared(self.rounds)

    @property
    def success(self) -> bool | None:
        if self.outcome is Outcome.VACUOUS:
            # A forced mistake is all that was asked of ours, but it is no pass for a user's.
            return True if self.forced and self.generator in GENERATORS else None
        return self.outcome is Outcome.HOLDS

    def steps(self, *, explain: bool = False) -> Iterator[Step]:
        yield self.headline
        setting = [text for text in self.setting if explain or text not in self.trap]
        shown = self.rounds if explain or len(self.rounds) <= _SHORT_GAME else self._telling()
        yield from setting
        yield _table(shown)
        yield from self.conclusion[:-1]
        # A fault of several lines ends in the traceback of the user's generator.
        if raised := next((move for move in self.rounds if "\n" in (move.fault or "")), None):
            yield from f"Round {raised.number} has {raised.fault}".splitlines()
        left_out = [f"all {len(self.rounds):,} rounds"] * (len(shown) < len(self.rounds))
        if left_out := left_out + ["the trap"] * (len(setting) < len(self.setting)):
            yield f"--explain shows {' and '.join(left_out)}."

    def _telling(self) -> list[Call]:
        """The rounds that tell the story of a long game."""
        wrong, owed = [m for m in self.rounds if m.fault], [m for m in self.rounds if m.owed]
        ends = [m for moves in (self.rounds, wrong) for m in (*moves[:_SHOWN], *moves[-_SHOWN:])]
        first = [*owed[:1], *[m for m in owed if m.fault][:1]]
        return sorted({*ends, *first}, key=lambda move: move.number)

    def evidence(self) -> dict[str, Any]:
        threshold = self.guarantee.threshold
        saved = SavedGame.model_construct(
            budgets=self.budgets,
            target=self.target,
            noise=self.guarantee.noise,
            threshold=INF if threshold is None else threshold,
            clock=self.guarantee.clock,
            examples=tuple(move.example for move in self.rounds),
            outputs=tuple(move.output for move in self.rounds),
            mistakes=[move.number for move in self.rounds if move.fault],
            outcome=self.outcome,
        )
        return saved.data() | {"class": self.class_data}


def _how_it_fared(record: Sequence[Call]) -> str:
    owed = [move for move in record if move.owed]
    if wrong := [move.number for move in owed if move.fault]:
        return f"The guarantee is violated in round {wrong[0]}."
    if owed:
        return "The guarantee holds in this game: every owed output is right."
    return "No output was owed, so this game tests no guarantee."


def _table(shown: Sequence[Call]) -> Table:
    """The scoresheet, with one line for each round, and a row of dots for those left out."""
    sheet, rows, last = scoresheet(shown), list[tuple[str, ...]](), 0
    for move, row in zip(shown, sheet.rows, strict=True):
        rows += [("…", *[""] * (len(row) - 1))] * (move.number > last + 1)
        rows.append((*row[:-1], row[-1].partition("\n")[0]))
        last = move.number
    return Table(sheet.columns, tuple(rows))


class SavedGame(Saved):
    """The file of a `PlayedGame`: its transcript, its mistakes, and how the guarantee fared."""

    kind: Literal["game"] = "game"
    hypotheses: Annotated[StoredClass, Field(alias="class")]
    target: str
    noise: Natural
    threshold: StoredSize
    clock: Clock
    examples: tuple[StoredPoint, ...]
    outputs: tuple[Any, ...]
    """An output may lie outside the example space."""
    mistakes: list[Natural]
    outcome: Outcome

    def replay(self, claims: Path | None = None) -> Iterator[tuple[str, Judgement]]:
        yield "the game", self._judge()

    def _judge(self) -> Judgement:
        if len(self.examples) != len(self.outputs):
            raise InputError("there must be as many outputs as examples")
        target = self.hypotheses.member(self.target)
        if (misses := target.misses(self.examples)) > self.noise:
            return violated(f"{misses} of the examples are noise, which is more than {self.noise}.")
        guarantee = Guarantee(self.threshold, self.noise, self.clock)
        with located("outputs"):
            outputs = [_output(x, self.hypotheses.universe.example) for x in self.outputs]
        record = list(calls(map(Round, self.examples, outputs), target, guarantee))
        mistakes, outcome = [move.number for move in record if move.fault], outcome_of(record)
        steps = (
            f"The target is {target.name}, and {guarantee}.",
            scoresheet(record),
            f"There is a mistake in {list_rounds(mistakes)}. The referee's outcome is: {outcome}.",
        )
        return (holds if (mistakes, outcome) == (self.mistakes, self.outcome) else violated)(*steps)


def _output(raw: object, like: Point) -> Point | None:
    """A saved output. Long integers are saved in quotes."""
    if raw is not None and not isinstance(like, str):
        raw = [*map(read_integer, raw)] if isinstance(raw, list | tuple) else read_integer(raw)
    return None if raw is None else plain_point(raw, like)


def play(
    hypotheses: ClassOrName,
    *,
    noise: int | None = None,
    generator: object = None,
    target: str | None = None,
    stream: Iterable[Point] | str = (),
    rounds: int | None = None,
    mistakes: int | None = None,
    threshold: "GivenThreshold | None" = None,
    needs_noise: bool = False,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> PlayedGame:
    """A game against the adversary, or on your `stream` of examples of the member `target`.

    The generator is the name of one of ours, by default `appendix-e`, or your own in any form that
    `attack` takes from Python. Yours is held to `threshold`, by default NC_n + 1. The answer has
    `rounds`, `target`, `forced_rounds` and `outcome`.
    """
    if target is not None and not isinstance(target, str):
        raise InputError(f"the name of a target is a string, not {target!r:.60}")
    if mistakes is not None and target is not None:
        raise InputError("--mistakes is for the adversary, which picks its own target")

    def played() -> PlayedGame:
        chosen = as_class(class_named(hypotheses))
        examples = given_points(stream, chosen, "the stream")
        player = entrant(chosen, generator, threshold, needs_noise=needs_noise)
        if target is not None:
            with located("the target"):
                member = chosen.member(target)
            record = against_stream(chosen, player, member, examples, noise, rounds)
        elif examples:
            raise InputError("--stream needs --target, the hypothesis that it presents")
        else:
            record = against_adversary(chosen, player, noise, rounds, mistakes)
        return PlayedGame.of(record, timeout)

    files = map(file_named, (hypotheses, generator, threshold))
    with Progress("playing", timeout, hypotheses, *files) as progress:
        return call(progress.deadline, played)
