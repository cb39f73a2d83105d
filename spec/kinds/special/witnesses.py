"""A certificate that needs nothing of a class but its closures."""

from dataclasses import dataclass
from typing import Literal

from limitcheck.spec import limits
from limitcheck.spec.generation.classes import HypothesisClass
from limitcheck.spec.generation.closure import closure
from limitcheck.spec.kinds.witnesses import InvalidWitness, Line, line_of, line_points
from limitcheck.spec.sets.languages import Language, Point, show_points
from limitcheck.spec.sizes import Size


@dataclass(frozen=True)
class Holders:
    """The members that hold some points share only d points, so NC_n ≥ n + d."""

    points: tuple[int | str, ...]
    kind: Literal["holders"] = "holders"

    def line(self, hypotheses: HypothesisClass) -> Line:
        return line_of(hypotheses.universe, [self.shared(hypotheses)])

    def certify(self, hypotheses: HypothesisClass, noise: int) -> Size:
        return self.line(hypotheses).at(noise)

    def sample(self, hypotheses: HypothesisClass, noise: int, size: int) -> list[Point]:
        points = line_points(hypotheses.universe, [self.shared(hypotheses)], noise)
        return limits.prefix(points, size, "points")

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
