"""The union of two classes of any kinds, known through its two sides alone."""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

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
from limitcheck.spec.kinds.intervals import families_around, families_inside, stand_in
from limitcheck.spec.kinds.unions.joining import as_families, joined_families
from limitcheck.spec.sets.languages import Language, Point

if TYPE_CHECKING:
    from limitcheck.spec.kinds.families.family_classes import FamilyClass

_SECOND = " of the second class"


@dataclass(eq=False, repr=False)
class UnionClass(HypothesisClass):
    """A member of `right` whose name `left` has too is called "NAME of the second class"."""

    left: HypothesisClass
    right: HypothesisClass
    whole_left: HypothesisClass | None = None
    """What `left` was before a sample narrowed it. Names are told apart against this."""

    def __post_init__(self) -> None:
        self.universe = self.left.universe

    def consistent(self, sample: Collection[Point], noise: int) -> "UnionClass":
        left, right = (side.consistent(sample, noise) for side in (self.left, self.right))
        return UnionClass(left, right, self.whole_left or self.left)

    def core(self) -> Language:
        return self.left.core() & self.right.core()

    def lacking(self, point: Point) -> Hypothesis | None:
        if found := self.left.lacking(point):
            return found
        found = self.right.lacking(point)
        return found and self._renamed(found)

    def member(self, name: str) -> Hypothesis:
        if name.endswith(_SECOND):
            with suppress(InputError):
                return self._renamed(self.right.member(name.removesuffix(_SECOND)))
        try:
            return self.left.member(name)
        except InputError as first:
            with suppress(InputError):
                if inside := families_inside(self):
                    return inside.member(name)
            try:
                return self._renamed(self.right.member(name))
            except InputError as second:
                raise InputError(f"{first}; and in the second class, {second}") from None

    def _renamed(self, hypothesis: Hypothesis) -> Hypothesis:
        with suppress(InputError):
            if (self.whole_left or self.left).member(hypothesis.name) != hypothesis:
                return Hypothesis(hypothesis.name + _SECOND, hypothesis.support)
        return hypothesis

    def infinity(self) -> Infinite | None:
        ways = {self.left.infinity(), self.right.infinity()}
        return next((way for way in reversed(Infinite) if way in ways), None)

    def cardinality(self) -> Cardinality:
        if infinity := self.infinity():
            return infinity
        # A side that cannot count its members may never finish listing them, so it is asked first.
        most = max(int(side.cardinality()) for side in (self.left, self.right))
        limits.at_most(limits.PREFIX, most, "hypotheses to list")
        return sum(1 for _ in self)

    def is_empty(self) -> bool:
        return self.left.is_empty() and self.right.is_empty()

    def __iter__(self) -> Iterator[Hypothesis]:
        return distinct(in_turn([iter(self.left), map(self._renamed, self.right)]))

    def _sides(self) -> list[HypothesisClass]:
        nested = (s._sides() if isinstance(s, UnionClass) else [s] for s in (self.left, self.right))
        return [side for sides in nested for side in sides]

    def __eq__(self, other: object) -> bool:
        """Whether the two join equal classes, in any order."""
        if not isinstance(other, UnionClass):
            return NotImplemented
        ours, theirs = self._sides(), other._sides()
        return all(side in theirs for side in ours) and all(side in ours for side in theirs)

    def __hash__(self) -> int:
        return hash(self.universe)

    def __repr__(self) -> str:
        return f"{self.left!r} | {self.right!r}"


def _of_both(
    view: Callable[[HypothesisClass], "FamilyClass | None"], hypotheses: UnionClass
) -> "FamilyClass | None":
    left, right = (view(side) or as_families(side) for side in (hypotheses.left, hypotheses.right))
    if left and right:
        return joined_families(left, right)
    return (left or right) if view is families_inside else None


for _view in (stand_in, families_inside, families_around):
    _view.register(UnionClass, partial(_of_both, _view))
