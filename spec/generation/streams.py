"""Infinite streams of examples, and what makes one noisy or an enumeration (Section 2)."""

from collections.abc import Iterator
from dataclasses import dataclass

from limitcheck.spec import limits
from limitcheck.spec.counts import natural
from limitcheck.spec.errors import InputError
from limitcheck.spec.generation.classes import Hypothesis
from limitcheck.spec.sets.languages import Language, Point
from limitcheck.spec.sizes import INF, Size


@dataclass(frozen=True)
class Stream:
    """The prefix, and then in natural order every point of `tail` that the prefix has not shown."""

    prefix: tuple[Point, ...]
    tail: Language

    def __post_init__(self) -> None:
        if self.tail.is_finite():
            raise InputError("a stream never ends, so its tail must be infinite")

    def __iter__(self) -> Iterator[Point]:
        yield from self.prefix
        shown = set(self.prefix)
        yield from (point for point in self.tail if point not in shown)

    def first(self, rounds: int) -> list[Point]:
        return limits.prefix(self, natural(rounds, "a number of rounds"), "examples")

    def noise(self, target: Hypothesis) -> Size:
        """How many examples of the whole stream lie outside the target, repeats included."""
        wrong = self.tail - target.support
        size = wrong.size()
        if size is INF:
            return INF
        return target.misses(self.prefix) + size - sum(x in wrong for x in set(self.prefix))

    def covers(self, language: Language) -> bool:
        """Whether every point of the language occurs sooner or later."""
        rest = language - self.tail
        return rest.is_finite() and not rest.first(1, outside=set(self.prefix))

    def is_noisy_enumeration(self, target: Hypothesis) -> bool:
        """Whether all of the target occurs, and finitely many other examples."""
        return self.covers(target.support) and self.noise(target) is not INF

    def is_enumeration(self, target: Hypothesis) -> bool:
        """Whether all of the target occurs, and nothing else."""
        return self.covers(target.support) and self.noise(target) == 0
