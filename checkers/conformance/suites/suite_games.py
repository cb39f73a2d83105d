"""A game against a generator, judged for every target and noise level that its stream fits."""

from collections.abc import Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Self

from pydantic import Field, model_validator

from limitcheck.checkers.conformance.messages import INTEGERS_BELOW, AboutClass, Sendable
from limitcheck.checkers.conformance.suites.shared_classes import noisy_dimension, witness
from limitcheck.spec import InputError
from limitcheck.spec.generation import (
    FiniteClass,
    Hypothesis,
    NoiseBudget,
    Objective,
    Point,
    Round,
    Scorer,
    Tally,
    Terms,
    version_space,
)

MOST_EXAMPLES = 10_000
MOST_FURTHER_EXAMPLES = 500
"""How far a game is played on in order to reach a threshold."""
MOST_STALLING = 1500
"""The same for a game that only stalls. A threshold that a long stream reaches is attacked too."""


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

    @model_validator(mode="after")
    def _has_suspects(self) -> Self:
        if any(i >= len(self.sets) for i in self.suspects):
            raise InputError("a suspect is the position of a hypothesis, counted from 0")
        return self

    def written_out(self, examples: Sequence[Point], noise: int) -> Self:
        """The case that shows these examples, and leaves the adversary no choice."""
        plan = {"opening": "examples", "examples": tuple(examples), "beyond": 0, "suspects": ()}
        return self.model_copy(update={**plan, "noise": noise})

    def data(self) -> dict[str, Any]:
        return {k: v for k, v in super().data().items() if k != "suspects" or v}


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
            self._lowest[noise] = min(map(self._threshold, self._levels(noise)), default=None)
        return self._lowest[noise]

    def level(self, noise: int) -> int:
        """The noise level of that threshold, which must exist."""
        return min(self._levels(noise), key=self._threshold)

    def impossible_level(self) -> int | None:
        """The lowest level whose threshold is too low for any generator to keep (Theorem 3.3)."""
        for level in self._levels(0):
            if max(self._threshold(level), 1) <= noisy_dimension(self.hypotheses, level):
                return level
        return None

    def _levels(self, noise: int) -> Iterable[int]:
        if self.told is not None:
            covered = self.promised is None or self.told < len(self.promised)
            return [self.told] if covered and noise <= self.told else []
        # The paper's thresholds never fall, so of its levels the lowest is the strongest.
        return [max(noise, 1)] if self.promised is None else range(noise, len(self.promised))

    def _threshold(self, level: int) -> int:
        if self.promised is None:
            return noisy_dimension(self.hypotheses, level) + 1
        return self.promised[level]


class Panel:
    """One referee for each hypothesis, since the examples so far may fit any of them."""

    def __init__(self, thresholds: Thresholds) -> None:
        self.thresholds = thresholds
        terms = Terms(NoiseBudget(), thresholds)
        self._scorers = [Scorer(h, terms) for h in thresholds.hypotheses.members]
        self.tallies = [scorer.tally for scorer in self._scorers]
        self.ever_owed = False

    def owed(self, move: Round) -> list[tuple[Tally, str | None]]:
        """Take the next round. Returns each target that it owes, with what is wrong for it."""
        calls = [(scorer.tally, scorer.call(move)) for scorer in self._scorers]
        owed = [(tally, call.fault) for tally, call in calls if call.owed]
        self.ever_owed |= bool(owed)
        return owed


@dataclass
class Opponent:
    """The `Adversary` that follows a plan, and never leaves the noise that the thresholds cover.

    It reads the score from the panel, which must take each round before the next is played.
    """

    case: GameCase
    panel: Panel

    def __call__(self, transcript: Sequence[Round]) -> Iterator[Point]:
        case, panel, thresholds = self.case, self.panel, self.panel.thresholds
        level = case.noise
        if thresholds.promised is not None:
            level = min(level, len(thresholds.promised) - 1)
        if thresholds.at(0) is None:
            return
        target = None
        if case.opening == "forcing":
            target = yield from self._force(level, transcript)
        if case.opening == "stalling":
            yield from self._stall(case.examples)
        for example in case.examples:
            noise = min(t.noise + (example not in t.target.support) for t in panel.tallies)
            if thresholds.at(noise) is not None:
                yield example
        yield from self._stall(())
        if case.beyond or not panel.ever_owed:
            yield from self._go_on(self._tally(target, level), transcript)

    def _tally(self, target: Hypothesis | None, level: int) -> Tally:
        """The tally of the target, or else of the hypothesis with most noise within the level."""
        tallies = self.panel.tallies
        if target is not None:
            return next(t for t in tallies if t.target.name == target.name)
        most = max(level, min(t.noise for t in tallies))
        return max((t for t in tallies if t.noise <= most), key=lambda t: t.noise)

    def _force(
        self, level: int, transcript: Sequence[Round]
    ) -> Generator[Point, None, Hypothesis | None]:
        """Show a witness and its closure (Theorem 3.3). Returns the target to go on with."""
        thresholds = self.panel.thresholds
        hypotheses = thresholds.hypotheses
        for noise in (thresholds.impossible_level(), level):
            if noise is not None and 0 < noisy_dimension(hypotheses, noise) <= MOST_EXAMPLES:
                sample = witness(hypotheses, noise)
                suspects = version_space(hypotheses, sample, noise)
                yield from dict.fromkeys([*sample, *suspects.core()])
                answer = transcript[-1].output
                assert answer is not None
                return suspects.lacking(answer) or next(iter(suspects))
        return None

    def _stall(self, coming: Sequence[Point]) -> Iterator[Point]:
        """Keep every suspect possible, until the coming examples would reach each one's threshold.

        An output is then owed to all of them at once, and any that lacks it can be the target.
        """
        waits, tallies = {}, self.panel.tallies
        seen = tallies[0].seen
        for tally in (tallies[i] for i in self.case.suspects):
            threshold = self.panel.thresholds.at(tally.noise + tally.target.misses(coming))
            if threshold is not None:
                waits[tally.target.name] = threshold - len(seen.union(coming))
        if waits:
            shared = self.panel.thresholds.hypotheses.only(waits).core()
            only_stalls = self.case.opening == "stalling" and not self.case.examples
            most = MOST_STALLING if only_stalls else MOST_FURTHER_EXAMPLES
            wait = max([0, *(w for w in waits.values() if w <= most)])
            room = MOST_EXAMPLES - tallies[0].rounds - len(coming)
            yield from shared.first(max(min(wait, room), 0), outside=seen.union(coming))

    def _go_on(self, tally: Tally, transcript: Sequence[Round]) -> Iterator[Point]:
        """Show new points of the target. Every other one is the generator's own last output."""
        threshold, support = self.panel.thresholds.at(tally.noise), tally.target.support
        assert threshold is not None
        waiting = max(threshold - tally.distinct - 1, 0)
        if waiting >= MOST_FURTHER_EXAMPLES:
            return
        new = (point for point in support if point not in tally.seen)
        for turn in range(min(waiting + max(self.case.beyond, 1), MOST_EXAMPLES - tally.rounds)):
            last = transcript[-1].output if turn % 2 else None
            usable = isinstance(last, int) and last < INTEGERS_BELOW and last not in tally.seen
            yield last if last and usable and last in support else next(new)
