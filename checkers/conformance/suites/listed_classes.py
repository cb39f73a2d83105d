"""The infinite classes of the suites `limit` and `noisy-limit`, and an enumeration in one."""

from collections.abc import Callable
from functools import cached_property, partial
from math import ceil, isqrt
from typing import Annotated, Literal, NamedTuple, Self, TypeAlias

from pydantic import Field, StrictBool, StrictInt, model_validator

from limitcheck.checkers.attack.limit_rule import LEAST_ROUNDS, game_length
from limitcheck.checkers.conformance.messages import Message, Periodic, Sendable
from limitcheck.spec import InputError
from limitcheck.spec.generation import Hypothesis, Stream
from limitcheck.spec.membership import (
    membership_ready,
    noiseless_pairs,
    noisy_pairs,
)
from limitcheck.spec.sets.periodic import PeriodicSet

MOST_ROUNDS = 100_000

SequenceName: TypeAlias = Literal[
    "multiples", "progressions", "tails", "growing", "punctured", "imitators", "departing"
]


class _Sequence(NamedTuple):
    """Sets number j = 0, 1, 2, … for a step m. `period` gives a set's threshold and modulus."""

    words: str
    holds: Callable[[int, int, int], bool]
    period: Callable[[int, int], tuple[int, int]]


def _progression(m: int, j: int) -> tuple[int, int]:
    """The first point and the difference of set j. They run through all pairs, by their sum."""
    total = (isqrt(8 * j + 1) - 1) // 2
    first = j - total * (total + 1) // 2
    return first, m * (total - first + 1)


def _in_progression(m: int, j: int, x: int) -> bool:
    first, difference = _progression(m, j)
    return x >= first and (x - first) % difference == 0


_SEQUENCES: dict[SequenceName, _Sequence] = {
    "multiples": _Sequence(
        "the multiples of {k}(j + 1)",
        lambda m, j, x: x % (m * (j + 1)) == 0,
        lambda m, j: (0, m * (j + 1)),
    ),
    "progressions": _Sequence(
        "a and every {k}d-th point after it, for pair j of all (a, d) by a + d and then a",
        _in_progression,
        _progression,
    ),
    "tails": _Sequence(
        "the multiples of {m} from {k}j on",
        lambda m, j, x: x % m == 0 and x >= m * j,
        lambda m, j: (m * j, m),
    ),
    "growing": _Sequence(
        "the multiples of {m}, and every point below j",
        lambda m, j, x: x % m == 0 or x < j,
        lambda m, j: (j, m),
    ),
    "punctured": _Sequence("every point but j", lambda m, j, x: x != j, lambda m, j: (j + 1, 1)),
    "imitators": _Sequence(
        "every point but the multiples of {m} above {k}j",
        lambda m, j, x: x % m != 0 or x <= m * j,
        lambda m, j: (m * j + 1, m),
    ),
    "departing": _Sequence(
        "the multiples of {m}, and every point above {k}(20⌊j/20⌋ + 4)",
        lambda m, j, x: x % m == 0 or x > m * (j // 20 * 20 + 4),
        lambda m, j: (m * (j // 20 * 20 + 4) + 1, 1),
    ),
}


class LimitCase(Message):
    """A class that lists `first` and then a sequence, and an enumeration of one hypothesis.

    The examples are the `opening`, and then in order the points of the target that it left out.
    """

    noisy: StrictBool
    first: tuple[Periodic, ...] = Field((), max_length=100)
    sequence: SequenceName
    step: Annotated[StrictInt, Field(ge=1, le=12)]
    target: Annotated[StrictInt, Field(ge=0, le=200)]
    opening: tuple[Annotated[Sendable, Field(le=10_000)], ...] = Field((), max_length=1000)
    rounds: Annotated[StrictInt, Field(ge=2, le=MOST_ROUNDS)] = LEAST_ROUNDS

    @model_validator(mode="after")
    def _is_game(self) -> Self:
        if (self.sequence, self.step) == ("imitators", 1) or not all(
            s.residues for s in self.first
        ):
            raise InputError("every hypothesis must be infinite")
        if not self.noisy and self.wanted.misses(self.opening):
            raise InputError("the opening has a noisy example, and the game is not noisy")
        return self

    @cached_property
    def _first(self) -> list[PeriodicSet]:
        return [s.support() for s in self.first]

    def oracle(self, i: int) -> Callable[[int], bool]:
        """Whether hypothesis i holds a point. It is quick however large they are."""
        if (j := i - len(self.first)) < 0:
            return self._first[i].__contains__
        return partial(_SEQUENCES[self.sequence].holds, self.step, j)

    def support(self, i: int) -> PeriodicSet:
        if (j := i - len(self.first)) < 0:
            return self._first[i]
        start, modulus = _SEQUENCES[self.sequence].period(self.step, j)
        holds = self.oracle(i)
        below = frozenset(x for x in range(start) if holds(x))
        residues = frozenset(x % modulus for x in range(start, start + modulus) if holds(x))
        return PeriodicSet(start, below, modulus, residues)

    @property
    def wanted(self) -> Hypothesis:
        return Hypothesis(f"h{self.target}", self.support(self.target))

    def stream(self) -> Stream:
        return Stream(self.opening, self.wanted.support)

    def ready(self) -> int:
        """The round from which the reference generator is proved right on this enumeration."""
        pairs = noisy_pairs if self.noisy else noiseless_pairs
        return membership_ready(self.support, self.target, self.stream(), pairs=pairs)

    def timed(self) -> Self:
        """The same game, at its usual length."""
        target = self.support(self.target)
        noisy = [number for number, x in enumerate(self.opening, start=1) if x not in target]
        rounds = game_length(max([self.ready(), *noisy]), noisy=self.noisy)
        return self.model_copy(update={"rounds": rounds})

    def lengthened(self, factor: float) -> Self:
        return self.model_copy(update={"rounds": ceil(self.rounds * factor)})

    def listing(self) -> str:
        """The class in words."""
        factor, count = "" if self.step == 1 else self.step, len(self.first)
        words = _SEQUENCES[self.sequence].words.format(m=self.step, k=factor)
        listed = "".join(f"Hypothesis {i} is {s}. " for i, s in enumerate(self._first))
        return f"{listed}For each j ≥ 0, hypothesis {f'{count} + ' * bool(count)}j is {words}."
