"""A witness for one side of a union. More members only shrink a closure, so it serves the union."""

from dataclasses import dataclass
from typing import Literal

from limitcheck.spec.generation.classes import HypothesisClass
from limitcheck.spec.kinds.unions.class_unions import sides_of
from limitcheck.spec.kinds.witnesses import InvalidWitness, Witness
from limitcheck.spec.sets.languages import Point
from limitcheck.spec.sizes import Size


def side_of(hypotheses: HypothesisClass, side: object) -> HypothesisClass:
    """The side of a union at this place, counting from 0."""
    sides = sides_of(hypotheses)
    if type(side) is not int or not 0 <= side < len(sides):
        raise InvalidWitness(f"the class has no side {side!r:.20}")
    return sides[side]


@dataclass(frozen=True)
class OfSide:
    """A certificate for the side at this place, counting from 0."""

    side: int
    witness: Witness
    kind: Literal["side"] = "side"

    def certify(self, hypotheses: HypothesisClass, noise: int) -> Size:
        return self.witness.certify(side_of(hypotheses, self.side), noise)

    def sample(self, hypotheses: HypothesisClass, noise: int, size: int) -> list[Point]:
        return self.witness.sample(side_of(hypotheses, self.side), noise, size)

    def __str__(self) -> str:
        return f"In class {self.side + 1} of the union: {self.witness}"
