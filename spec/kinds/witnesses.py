"""Certificates for lower bounds on NC_n, small even when the sample they stand for is huge."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from operator import and_
from typing import Literal, Protocol

from limitcheck.spec import limits
from limitcheck.spec.generation.classes import HypothesisClass
from limitcheck.spec.generation.closure import closure, is_witness
from limitcheck.spec.sets.languages import Language, Point, show_points
from limitcheck.spec.sizes import INF, Size


class InvalidWitness(Exception):
    """A certificate does not show what it is meant to. The message says why."""


class Witness(Protocol):
    """Evidence that NC_n is at least some size."""

    def certify(self, hypotheses: HypothesisClass, noise: int) -> Size:
        """The lower bound that this proves from the definitions. Raises `InvalidWitness`."""

    def sample(self, hypotheses: HypothesisClass, noise: int, size: int) -> list[Point]:
        """A sample of `size` points, at most the certified bound, whose closure is finite."""


@dataclass(frozen=True)
class Line:
    """The bound NC_n ≥ slope·n + intercept, for all n."""

    slope: int
    intercept: int

    def at(self, noise: int) -> int:
        return self.slope * noise + self.intercept

    def __str__(self) -> str:
        term = "n" if self.slope == 1 else f"{self.slope}n"
        return f"{term} + {self.intercept}" if self.intercept else term


def line_parts(universe: Language, cores: Sequence[Language]) -> tuple[Language, list[Language]]:
    """What all the cores share, and for each core, what it alone lacks."""
    before = list(accumulate(cores, and_, initial=universe))
    after = list(accumulate(reversed(cores), and_, initial=universe))[::-1]
    return before[-1], [(before[i] & after[i + 1]) - core for i, core in enumerate(cores)]


def line_of(universe: Language, cores: Sequence[Language]) -> Line:
    """The line shown by non-empty subfamilies with these cores.

    They must share finitely many points, and infinitely many once any one is left out. Take the
    shared points and, for each subfamily, n points that it alone lacks. Every member misses at most
    n of those, so the closure lies within the shared points.
    """
    shared, lacked = line_parts(universe, cores)
    intercept = shared.size()
    if intercept is INF:
        raise InvalidWitness("the hypotheses named share infinitely many points")
    if any(part.is_finite() for part in lacked):
        raise InvalidWitness("the intersection stays finite when one of its parts is left out")
    return Line(len(cores), intercept)


def line_points(universe: Language, cores: Sequence[Language], noise: int) -> Iterator[Point]:
    """The sample that `line_of` describes."""
    shared, lacked = line_parts(universe, cores)
    yield from shared
    for part in lacked:
        yield from (point for _, point in zip(range(noise), part, strict=False))


def from_level(level: int, noise: int) -> None:
    """Refuse a noise level below the one from which a certificate holds."""
    if noise < level:
        raise InvalidWitness(f"this shows nothing below the noise level {level}")


class LineWitness(ABC):
    """A certificate that names some subfamilies, and so shows their line at every level."""

    @abstractmethod
    def cores(self, hypotheses: HypothesisClass) -> list[Language]:
        """What the members of each subfamily share."""

    def line(self, hypotheses: HypothesisClass) -> Line:
        return line_of(hypotheses.universe, self.cores(hypotheses))

    def certify(self, hypotheses: HypothesisClass, noise: int) -> Size:
        from_level(0, noise)
        return self.line(hypotheses).at(noise)

    def sample(self, hypotheses: HypothesisClass, noise: int, size: int) -> list[Point]:
        points = line_points(hypotheses.universe, self.cores(hypotheses), noise)
        return limits.prefix(points, size, "points")


@dataclass(frozen=True)
class MinimalSubfamily(LineWitness):
    """Members whose intersection is finite, and infinite when any one is left out."""

    members: tuple[str, ...]
    kind: Literal["subfamily"] = "subfamily"

    def cores(self, hypotheses: HypothesisClass) -> list[Language]:
        return [hypotheses.member(name).support for name in self.members]


@dataclass(frozen=True)
class ListedPoints:
    """A sample, point by point."""

    points: tuple[Point, ...]
    kind: Literal["points"] = "points"

    def certify(self, hypotheses: HypothesisClass, noise: int) -> Size:
        if not is_witness(hypotheses, self.points, noise):
            raise InvalidWitness("these are not distinct points with a finite closure other than ⊥")
        return len(self.points)

    def sample(self, hypotheses: HypothesisClass, noise: int, size: int) -> list[Point]:
        return list(self.points[:size])


@dataclass(frozen=True)
class Holders(LineWitness):
    """The members that hold some points share only d points, so NC_n ≥ n + d."""

    points: tuple[int | str, ...]
    kind: Literal["holders"] = "holders"

    def cores(self, hypotheses: HypothesisClass) -> list[Language]:
        return [self.shared(hypotheses)]

    def shared(self, hypotheses: HypothesisClass) -> Language:
        """What the members that hold the points have in common."""
        if (shared := closure(hypotheses, self.points, 0)) is None:
            raise InvalidWitness(f"no member holds {show_points(self.points)}")
        return shared

    def __str__(self) -> str:
        who = f"The members that hold {show_points(self.points)}" if self.points else "The members"
        return (
            f"{who} share only finitely many points. Each of them misses at most n of those "
            "points and any n others, so that sample has a finite closure at noise n."
        )
