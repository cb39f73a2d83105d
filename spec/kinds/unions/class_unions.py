"""The union of classes of any kinds, which is known only through its sides."""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial, reduce
from operator import and_
from typing import Literal

from limitcheck.spec import limits
from limitcheck.spec.errors import InputError
from limitcheck.spec.generation.classes import (
    Cardinality,
    Hypothesis,
    HypothesisClass,
    Infinite,
    distinct,
)
from limitcheck.spec.kinds.enumeration import in_turn
from limitcheck.spec.kinds.families.family_classes import FamilyClass, as_families, joined_families
from limitcheck.spec.kinds.intervals import families_around, families_inside, stand_in
from limitcheck.spec.kinds.witnesses import InvalidWitness, Witness
from limitcheck.spec.sets.languages import Language, Point
from limitcheck.spec.sizes import Size


class UnionClass(HypothesisClass):
    """The members of any of `sides`, none of which is itself a `UnionClass`.

    A member whose name means another set on an earlier side is called "NAME of the second class",
    "NAME of class 3" and so on.
    """

    def __init__(self, sides: Iterable[HypothesisClass], whole: "UnionClass | None" = None) -> None:
        self.sides = tuple(inner for side in sides for inner in sides_of(side))
        self.universe = self.sides[0].universe
        self._whole = whole or self
        """The union before any sample narrowed it, so that names do not depend on the sample."""

    def consistent(self, sample: Collection[Point], noise: int) -> "UnionClass":
        return UnionClass((side.consistent(sample, noise) for side in self.sides), self._whole)

    def core(self) -> Language:
        return reduce(and_, (side.core() for side in self.sides))

    def lacking(self, point: Point) -> Hypothesis | None:
        found = ((index, side.lacking(point)) for index, side in enumerate(self.sides))
        return next((self._renamed(index, h) for index, h in found if h), None)

    def member(self, name: str) -> Hypothesis:
        for index, side in enumerate(self.sides[1:], start=1):
            for suffix in filter(name.endswith, (_suffix(index), _suffix(1))):
                with suppress(InputError):
                    return self._renamed(index, side.member(name.removesuffix(suffix)))
        faults = []
        for index, side in enumerate(self.sides):
            try:
                return self._renamed(index, side.member(name))
            except InputError as fault:
                faults.append(f"in class {index + 1}, {fault}")
        with suppress(InputError):
            if inside := families_inside(self):
                return inside.member(name)
        raise InputError("; ".join(faults))

    def _renamed(self, index: int, hypothesis: Hypothesis) -> Hypothesis:
        for earlier in self._whole.sides[:index]:
            with suppress(InputError):
                if earlier.member(hypothesis.name).support != hypothesis.support:
                    return Hypothesis(hypothesis.name + _suffix(index), hypothesis.support)
        return hypothesis

    def infinity(self) -> Infinite | None:
        ways = {side.infinity() for side in self.sides}
        return next((way for way in reversed(Infinite) if way in ways), None)

    def cardinality(self) -> Cardinality:
        if infinity := self.infinity():
            return infinity
        # A side that cannot count its members may never finish listing them, so it is asked first.
        most = max(int(side.cardinality()) for side in self.sides)
        limits.at_most(limits.PREFIX, most, "hypotheses to list")
        return sum(1 for _ in self)

    def is_empty(self) -> bool:
        return all(side.is_empty() for side in self.sides)

    def __iter__(self) -> Iterator[Hypothesis]:
        members = (map(partial(self._renamed, i), side) for i, side in enumerate(self.sides))
        return distinct(in_turn(list(members)))

    def __repr__(self) -> str:
        return " | ".join(map(repr, self.sides))


def sides_of(hypotheses: HypothesisClass) -> tuple[HypothesisClass, ...]:
    """The sides of a `UnionClass`. Any other class is its own only side."""
    return hypotheses.sides if isinstance(hypotheses, UnionClass) else (hypotheses,)


def _suffix(index: int) -> str:
    return " of the second class" if index == 1 else f" of class {index + 1}"


def _of_sides(
    view: Callable[[HypothesisClass], FamilyClass | None], hypotheses: UnionClass
) -> FamilyClass | None:
    """Only a subclass can do without the sides that have no such view."""
    found = [seen for side in hypotheses.sides if (seen := view(side) or as_families(side))]
    enough = found and (view is families_inside or len(found) == len(hypotheses.sides))
    return reduce(joined_families, found) if enough else None


for _view in (stand_in, families_inside, families_around):
    _view.register(UnionClass, partial(_of_sides, _view))


def side_of(hypotheses: HypothesisClass, side: object) -> HypothesisClass:
    """The side of a union at this place, counting from 0."""
    sides = sides_of(hypotheses)
    if type(side) is not int or not 0 <= side < len(sides):
        raise InvalidWitness(f"the class has no side {side!r:.20}")
    return sides[side]


@dataclass(frozen=True)
class OfSide:
    """A certificate for one side, which serves the union: more members only shrink a closure."""

    side: int
    witness: Witness
    kind: Literal["side"] = "side"

    def certify(self, hypotheses: HypothesisClass, noise: int) -> Size:
        return self.witness.certify(side_of(hypotheses, self.side), noise)

    def sample(self, hypotheses: HypothesisClass, noise: int, size: int) -> list[Point]:
        return self.witness.sample(side_of(hypotheses, self.side), noise, size)

    def __str__(self) -> str:
        return f"In class {self.side + 1} of the union: {self.witness}"
