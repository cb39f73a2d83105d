"""A game against a generator, judged for every target and noise level that its stream fits."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal

from pydantic import Field

from limitcheck.checkers.conformance.messages import INTEGERS_BELOW, AboutClass, Sendable
from limitcheck.checkers.conformance.suites.classes import noisy_dimension, witness
from limitcheck.spec.generation import (
    FiniteClass,
    Guarantee,
    Hypothesis,
    Point,
    Round,
    forcing_adversary,
)

MOST_EXAMPLES = 10_000
MOST_FURTHER_EXAMPLES = 500
"""How far a game is played on in order to reach a threshold."""


class GameCase(AboutClass):
    """A plan for a game: an opening, then new points of one hypothesis until outputs are owed."""

    noise: Sendable
    """The level that the adversary aims at, and tells to a program that needs it."""
    opening: Literal["examples", "forcing"] = "examples"
    examples: tuple[Sendable, ...] = Field((), max_length=MOST_EXAMPLES)
    beyond: Sendable = 0
    """Play this many rounds at or past the level's threshold. If 0, stop once any was owed."""


@dataclass
class Promise:
    """What a generator is held to on one class: the paper's guarantee, unless it names its own."""

    hypotheses: FiniteClass
    told: int | None = None
    thresholds: tuple[int, ...] | None = None
    _strongest: dict[int, Guarantee | None] = field(default_factory=dict)

    def at(self, noise: int) -> Guarantee | None:
        """The guarantee that owes soonest on a stream with this many noisy examples, if any."""
        if noise not in self._strongest:
            guarantees = (Guarantee(self._threshold(n), n) for n in self._levels(noise))
            self._strongest[noise] = min(guarantees, key=lambda g: g.threshold, default=None)
        return self._strongest[noise]

    def impossible_level(self) -> int | None:
        """The lowest level whose threshold is too low for any generator to keep (Theorem 3.3)."""
        for level in self._levels(0):
            if max(self._threshold(level), 1) <= noisy_dimension(self.hypotheses, level):
                return level
        return None

    def _levels(self, noise: int) -> Iterable[int]:
        if self.told is not None:
            promised = self.thresholds is None or self.told < len(self.thresholds)
            return [self.told] if promised and noise <= self.told else []
        # The paper's thresholds never fall, so of its levels the lowest is the strongest.
        return [max(noise, 1)] if self.thresholds is None else range(noise, len(self.thresholds))

    def _threshold(self, level: int) -> int:
        if self.thresholds is None:
            return noisy_dimension(self.hypotheses, level) + 1
        return self.thresholds[level]


class Mistake(Exception):
    """The last output was owed to `target` under `guarantee`, and is wrong."""

    def __init__(self, target: Hypothesis, guarantee: Guarantee) -> None:
        self.target = target
        self.guarantee = guarantee


class Umpire:
    """A `Generator` that passes each example on, and raises `Mistake` at the first wrong output."""

    def __init__(self, promise: Promise, answer: Callable[[int], Point]) -> None:
        self.promise = promise
        self._answer = answer
        self._misses = dict.fromkeys(promise.hypotheses.members, 0)
        self.seen: set[Point] = set()
        self.examples: list[int] = []
        self.transcript: list[Round] = []
        self.ever_owed = False

    def show(self, example: int) -> None:
        self.examples.append(example)
        self.seen.add(example)
        for h in self._misses:
            self._misses[h] += example not in h.support

    def observe(self, example: Point) -> Point:
        assert isinstance(example, int)
        self.show(example)
        output = self._answer(example)
        self.transcript.append(Round(example, output))
        for target, guarantee in self.owed():
            self.ever_owed = True
            if output in self.seen or output not in target.support:
                raise Mistake(target, guarantee)
        return output

    def owed(self) -> Iterator[tuple[Hypothesis, Guarantee]]:
        """The hypotheses that are owed a new point in this round."""
        for h, misses in self._misses.items():
            guarantee = self.promise.at(misses)
            if guarantee is not None and len(self.seen) >= guarantee.threshold:
                yield h, guarantee

    def play(self, case: GameCase) -> None:
        """Follow the plan, and never leave the noise that the promise covers."""
        level = case.noise
        if self.promise.thresholds is not None:
            level = min(level, len(self.promise.thresholds) - 1)
        if self.promise.at(0) is None:
            return
        target = self._force(level) if case.opening == "forcing" else None
        for example in case.examples:
            after = (misses + (example not in h.support) for h, misses in self._misses.items())
            if self.promise.at(min(after)) is not None:
                self.observe(example)
        if case.beyond or not self.ever_owed:
            self._go_on(target or self._noisiest(level), max(case.beyond, 1))

    def _force(self, level: int) -> Hypothesis | None:
        hypotheses, impossible = self.promise.hypotheses, self.promise.impossible_level()
        for noise in (impossible, level):
            if noise is not None and 0 < noisy_dimension(hypotheses, noise) <= MOST_EXAMPLES:
                return forcing_adversary(hypotheses, self, witness(hypotheses, noise), noise).target
        return None

    def _noisiest(self, level: int) -> Hypothesis:
        most = max(level, min(self._misses.values()))
        return max((h for h, n in self._misses.items() if n <= most), key=self._misses.__getitem__)

    def _go_on(self, target: Hypothesis, rounds: int) -> None:
        """Show new points of the target. Every other one is the generator's own last output."""
        guarantee = self.promise.at(self._misses[target])
        assert guarantee is not None and isinstance(guarantee.threshold, int)
        waiting = max(guarantee.threshold - len(self.seen) - 1, 0)
        if waiting >= MOST_FURTHER_EXAMPLES:
            return
        new = (point for point in target.support if point not in self.seen)
        for turn in range(min(waiting + rounds, MOST_EXAMPLES - len(self.examples))):
            last = self.transcript[-1].output if turn % 2 else None
            usable = isinstance(last, int) and last < INTEGERS_BELOW and last not in self.seen
            self.observe(last if last and usable and last in target.support else next(new))
