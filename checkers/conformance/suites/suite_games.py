"""The games of the suite `generator`: how one is written down, and how it is played out."""

from collections.abc import Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Literal, Self

from pydantic import Field, model_validator

from limitcheck.checkers.conformance.messages import INTEGERS_BELOW, AboutClass, Sendable
from limitcheck.checkers.conformance.suites.suite_classes import noisy_dimension, witness
from limitcheck.spec import InputError
from limitcheck.spec.generation import (
    FiniteClass,
    ForcingAdversary,
    Hypothesis,
    Objective,
    Point,
    Round,
    Tally,
    version_space,
)
from limitcheck.strategies.moves import Moves
from limitcheck.strategies.moves_board import Board, Reach

MOST_EXAMPLES = 10_000
MOST_FURTHER_EXAMPLES = 500
"""How far a game is played on in order to reach a threshold."""
MOST_STALLING = 1500
"""The same for a game that only stalls. A threshold that a long stream reaches is attacked too."""

_REACH = Reach(far=INTEGERS_BELOW // 4, largest=INTEGERS_BELOW - 1)


class GameCase(AboutClass):
    """A plan for a game: an opening, then new points of one hypothesis until outputs are owed."""

    noise: Sendable
    """The level that the adversary aims at, and tells to a program that needs it."""
    opening: Literal["examples", "forcing", "stalling"] = "examples"
    """What comes before the examples: nothing, a witness of NC_n, or points of all the suspects.

    Stalling ends so that the last of the examples reaches the threshold.
    """
    examples: tuple[Sendable, ...] = Field((), max_length=MOST_EXAMPLES)
    beyond: Sendable = 0
    """Play this many rounds at or past the level's threshold. If 0, stop once any was owed."""
    suspects: tuple[Sendable, ...] = ()
    """Hypotheses, by position, whose shared points are shown for as long as one is owed nothing."""
    seed: Sendable = 0
    """Unless it is 0, the game opens with the moves of `attack`, which this seed chooses."""

    @model_validator(mode="after")
    def _has_suspects(self) -> Self:
        if any(i >= len(self.sets) for i in self.suspects):
            raise InputError("a suspect is the position of a hypothesis, counted from 0")
        return self

    def written_out(self, examples: Sequence[Point], noise: int) -> Self:
        """The case that shows these examples, and leaves the adversary no choice."""
        plan = {"opening": "examples", "beyond": 0, "suspects": (), "seed": 0}
        return self.model_copy(update={**plan, "examples": tuple(examples), "noise": noise})

    def data(self) -> dict[str, Any]:
        return {k: v for k, v in super().data().items() if v or k not in ("suspects", "seed")}


@dataclass
class Thresholds(Objective):
    """What a generator is held to on one class: the paper's guarantee, unless it names its own."""

    hypotheses: FiniteClass
    told: int | None = None
    promised: tuple[int, ...] | None = None
    _lowest: dict[int, int | None] = field(default_factory=dict)

    def owes(self, tally: Tally) -> bool:
        threshold = self.at(tally.noise)
        return threshold is not None and tally.distinct >= threshold

    def at(self, noise: int) -> int | None:
        """The lowest threshold that holds on a stream with this many noisy examples, if any."""
        if noise not in self._lowest:
            self._lowest[noise] = min(map(self.threshold, self._levels(noise)), default=None)
        return self._lowest[noise]

    def level(self, noise: int) -> int:
        """The noise level of that threshold, which must exist."""
        return min(self._levels(noise), key=self.threshold)

    def impossible_level(self) -> int | None:
        """The lowest level whose threshold is too low for any generator to keep (Theorem 3.3)."""
        for level in self._levels(0):
            if max(self.threshold(level), 1) <= noisy_dimension(self.hypotheses, level):
                return level
        return None

    def _levels(self, noise: int) -> Iterable[int]:
        if self.told is not None:
            covered = self.promised is None or self.told < len(self.promised)
            return [self.told] if covered and noise <= self.told else []
        # The paper's thresholds never fall, so of its levels the lowest is the strongest.
        return [max(noise, 1)] if self.promised is None else range(noise, len(self.promised))

    def threshold(self, level: int) -> int:
        if self.promised is None:
            return noisy_dimension(self.hypotheses, level) + 1
        return self.promised[level]


class Opponent:
    """The `Adversary` that follows a plan, and never leaves the noise that the thresholds cover."""

    def __init__(self, case: GameCase, thresholds: Thresholds) -> None:
        self._case, self._thresholds = case, thresholds
        self.tallies = [Tally(h) for h in thresholds.hypotheses.members]

    def owed(self) -> list[Hypothesis]:
        """The hypotheses to which the output of the current round is owed."""
        return [t.target for t in self.tallies if t.rounds and self._thresholds.owes(t)]

    def __call__(self, transcript: Sequence[Round]) -> Iterator[Point]:
        for example in self._plan(transcript) if self._thresholds.at(0) is not None else ():
            noise = min(t.noise + (example not in t.target.support) for t in self.tallies)
            if self._thresholds.at(noise) is not None:
                for tally in self.tallies:
                    tally.add(example)
                yield example

    def _plan(self, transcript: Sequence[Round]) -> Iterator[Point]:
        case, promised, target = self._case, self._thresholds.promised, None
        level = case.noise if promised is None else min(case.noise, len(promised) - 1)
        if case.seed:
            yield from (moves := self._moves(level))(transcript)
            target = moves.target
        if case.opening == "forcing":
            target = yield from self._force(level, transcript)
        if case.opening == "stalling":
            yield from self._stall(case.examples)
        yield from case.examples
        yield from self._stall(())
        if (case.beyond and not case.seed) or not self.owed():
            # Unless a target has been chosen, it is the one with most noise within the level.
            most = max(level, min(t.noise for t in self.tallies))
            fitting = (t for t in self.tallies if t.noise <= most or t.target == target)
            tally = max(fitting, key=lambda t: (t.target == target, t.noise))
            yield from self._go_on(tally, transcript)

    def _moves(self, level: int) -> Moves:
        random, board = Random(self._case.seed), Board(self._thresholds.hypotheses)
        threshold, scale = self._thresholds.at(level) or 1, _REACH.scale(random)
        length = threshold + self._case.beyond if threshold <= MOST_FURTHER_EXAMPLES else 0
        target = board.member(random, scale)
        return Moves(board, target, level, length, random, scale=scale, reach=_REACH)

    def _force(
        self, level: int, transcript: Sequence[Round]
    ) -> Generator[Point, None, Hypothesis | None]:
        """Play Theorem 3.3's adversary, where it will win if it can. Returns its target."""
        hypotheses = self._thresholds.hypotheses
        for noise in (self._thresholds.impossible_level(), level):
            if noise is not None and 0 < noisy_dimension(hypotheses, noise) <= MOST_EXAMPLES:
                sample = witness(hypotheses, noise)
                forcing = ForcingAdversary(version_space(hypotheses, sample, noise), sample)
                yield from forcing(transcript)
                return forcing.target(transcript[-1].output)
        return None

    def _stall(self, coming: Sequence[Point]) -> Iterator[Point]:
        """Keep every suspect possible, until the coming examples would reach each one's threshold.

        An output is then owed to all of them at once, and any that lacks it can be the target.
        """
        waits, tallies = {}, self.tallies
        seen = tallies[0].seen
        for tally in (tallies[i] for i in self._case.suspects):
            threshold = self._thresholds.at(tally.noise + tally.target.misses(coming))
            if threshold is not None:
                waits[tally.target.name] = threshold - len(seen.union(coming))
        if waits:
            shared = self._thresholds.hypotheses.only(waits).core()
            only_stalls = self._case.opening == "stalling" and not self._case.examples
            most = MOST_STALLING if only_stalls else MOST_FURTHER_EXAMPLES
            wait = max([0, *(w for w in waits.values() if w <= most)])
            room = MOST_EXAMPLES - tallies[0].rounds - len(coming)
            yield from shared.first(max(min(wait, room), 0), outside=seen.union(coming))

    def _go_on(self, tally: Tally, transcript: Sequence[Round]) -> Iterator[Point]:
        """Show new points of the target. Every other one is the generator's own last output."""
        threshold, support = self._thresholds.at(tally.noise), tally.target.support
        assert threshold is not None
        waiting = max(threshold - tally.distinct - 1, 0)
        if waiting >= MOST_FURTHER_EXAMPLES:
            return
        new = (point for point in support if point not in tally.seen)
        for turn in range(min(waiting + max(self._case.beyond, 1), MOST_EXAMPLES - tally.rounds)):
            last = transcript[-1].output if turn % 2 else None
            usable = isinstance(last, int) and last < INTEGERS_BELOW and last not in tally.seen
            yield last if last and usable and last in support else next(new)
