"""The terms of a game: a rule for the adversary's stream, and an objective for the generator.

`Guarantee` is the pair that this paper uses. Another paper subclasses `StreamRule` or `Objective`,
and pairs them in `Terms`.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from limitcheck.spec.counts import natural_or_infinite
from limitcheck.spec.errors import InputError, unknown
from limitcheck.spec.generation.classes import Hypothesis
from limitcheck.spec.generation.clocks import Clock
from limitcheck.spec.generation.game import Round
from limitcheck.spec.sets.languages import Point
from limitcheck.spec.sizes import INF, Size

_LONGEST_NAME = 40
"""A member with a longer name, such as one that lists its optional points, is "the target"."""


@dataclass
class Tally:
    """The examples of a game so far, the current one included, as one target sees them."""

    target: Hypothesis
    seen: set[Point] = field(default_factory=set)
    rounds: int = 0
    positives: int = 0
    """How many distinct examples lie in the target."""
    noise: int = 0
    """How many examples lie outside the target, each occurrence counted."""
    examples: list[Point] = field(default_factory=list)
    outputs: list[Point | None] = field(default_factory=list)
    """The generator's answers to the earlier examples. The current answer is not among them."""

    @property
    def distinct(self) -> int:
        return len(self.seen)

    @property
    def distinct_noise(self) -> int:
        return self.distinct - self.positives

    def add(self, example: Point) -> bool:
        """Count the next example, and say whether it is noisy."""
        noisy = example not in self.target.support
        self.rounds += 1
        self.noise += noisy
        self.positives += not noisy and example not in self.seen
        self.seen.add(example)
        self.examples.append(example)
        return noisy

    def after(self, example: Point) -> "Tally":
        """What the tally would be with one more example. This one stays as it is."""
        tally = replace(self, seen=set(self.seen), examples=list(self.examples))
        tally.add(example)
        return tally


class StreamRule(ABC):
    """Which streams an adversary may show. `str` of a rule completes "a stream with …"."""

    @abstractmethod
    def allows(self, tally: Tally) -> bool:
        """Whether the examples so far keep the rule, given that all shorter prefixes did."""

    def allows_all(
        self, examples: Iterable[Point], target: Hypothesis, outputs: Iterable[Point | None] = ()
    ) -> bool:
        """Whether every prefix of the examples keeps the rule, given the answers to them."""
        tally, answers = Tally(target), iter(outputs)
        for example in examples:
            tally.add(example)
            if not self.allows(tally):
                return False
            tally.outputs.append(next(answers, None))
        return True


class Objective(ABC):
    """Which outputs are owed, and which are right. `str` of an objective is a clause."""

    wanted = "a new point"
    """What a right output is. It completes "Round 3 owes … of the target"."""

    @abstractmethod
    def owes(self, tally: Tally) -> bool:
        """Whether the output of the current round must be right."""

    def fault(self, move: Round, tally: Tally) -> str | None:
        """What is wrong with the current output, or None. It must be a new point of the target."""
        if move.output is None:
            return f"no output: {move.note}" if move.note else "no output"
        if move.output not in tally.target.support:
            name = tally.target.name
            return f"not in {name if len(name) <= _LONGEST_NAME else 'the target'}"
        return "already seen" if move.output in tally.seen else None


@dataclass(frozen=True)
class NoiseBudget(StreamRule):
    """At most `noise` examples lie outside the target, each occurrence counted."""

    noise: Size = INF

    def __post_init__(self) -> None:
        natural_or_infinite(self.noise, "a noise level")

    def allows(self, tally: Tally) -> bool:
        return tally.noise <= self.noise

    def __str__(self) -> str:
        if self.noise is INF:
            return "any finite noise"
        return f"noise at most {self.noise}" if self.noise else "no noise"


@dataclass(frozen=True)
class NewPoints(Objective):
    """A new point of the target is owed in each round, once the clock has reached `threshold`."""

    threshold: Size
    clock: Clock = Clock.DISTINCT

    def __post_init__(self) -> None:
        natural_or_infinite(self.threshold, "a threshold")
        if self.clock not in list(Clock):
            raise InputError(unknown("clock", str(self.clock), map(str, Clock)))

    def owes(self, tally: Tally) -> bool:
        if self.clock == Clock.ROUNDS:
            return tally.rounds >= self.threshold
        count = tally.distinct if self.clock == Clock.DISTINCT else tally.positives
        return count >= self.threshold

    def __str__(self) -> str:
        if self.clock == Clock.ROUNDS:
            return f"outputs are owed from round {self.threshold} on"
        unit = self.clock.removesuffix("s") if self.threshold == 1 else self.clock
        return f"outputs are owed from {self.threshold} {unit} on"


@dataclass(frozen=True)
class Terms:
    """The objective must be met on every stream that the rule allows."""

    streams: StreamRule
    objective: Objective

    def __str__(self) -> str:
        return f"{self.objective}, with {self.streams}"


@dataclass(frozen=True)
class Guarantee:
    """The paper's terms: new points from `threshold` on, if at most `noise` examples are noisy."""

    threshold: Size
    noise: Size = INF
    clock: Clock = Clock.DISTINCT

    def __post_init__(self) -> None:
        Terms(self.streams, self.objective)  # Each part refuses a value that is no count.

    @property
    def streams(self) -> NoiseBudget:
        return NoiseBudget(self.noise)

    @property
    def objective(self) -> NewPoints:
        return NewPoints(self.threshold, self.clock)

    def __str__(self) -> str:
        return str(Terms(self.streams, self.objective))
