"""A certificate that needs nothing of a class but its closures."""

from dataclasses import dataclass
from typing import Literal

from limitcheck.spec.generation.classes import HypothesisClass
from limitcheck.spec.generation.closure import closure
from limitcheck.spec.kinds.witnesses import InvalidWitness, LineWitness
from limitcheck.spec.sets.languages import Language, show_points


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
