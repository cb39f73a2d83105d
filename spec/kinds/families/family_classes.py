"""Classes with hypotheses for each value of some integer parameters. They may be uncountable."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple, cast

from limitcheck.spec import limits
from limitcheck.spec.errors import InputError, Unsettled, unknown
from limitcheck.spec.generation.classes import (
    Cardinality,
    Hypothesis,
    HypothesisClass,
    Infinite,
    distinct,
)
from limitcheck.spec.kinds.enumeration import dovetail, in_turn
from limitcheck.spec.kinds.families.member_names import fresh, starts_with_family
from limitcheck.spec.kinds.families.parametric import Family, lone_family
from limitcheck.spec.kinds.intervals import families_of
from limitcheck.spec.logic import solving
from limitcheck.spec.logic.solving import vectors
from limitcheck.spec.sets.languages import Point, distinct_points
from limitcheck.spec.sets.presburger import PresburgerSet

COUNTED_SUPPORTS = 500
COUNTED_OPTIONS = 10_000
"""A finite class with optional points is counted up to so many supports, and options of each."""


class FamilyClass(HypothesisClass):
    """A union of families over one space. A single hypothesis is a family with no parameters."""

    universe: PresburgerSet

    def __init__(self, universe: PresburgerSet, families: Iterable[Family]) -> None:
        self.universe = universe
        self.families = tuple(families)

    @property
    def slices(self) -> list[Family]:
        """The families, with those of many moduli cut into parts."""
        return [part for family in self.families for part in family.slices]

    def consistent(self, sample: Collection[Point], noise: int) -> "FamilyClass":
        points = distinct_points(sample, self.universe.example)
        return FamilyClass(self.universe, (f.consistent(points, noise) for f in self.families))

    def core(self) -> PresburgerSet:
        common = self.universe.points
        for family in self.slices:
            common = solving.without(common, family.absent(family.certain).range())
        return self.universe.like(solving.coalesced(common))

    def lacking(self, point: Point) -> Hypothesis | None:
        return next(filter(None, (family.lacking(point) for family in self.slices)), None)

    def member(self, name: str) -> Hypothesis:
        name = name.strip()
        named = [family for family in self.families if starts_with_family(name, family.name)]
        if not named:
            head = name.partition("(")[0].strip()
            raise InputError(unknown("hypothesis or family", head, (f.name for f in self.families)))
        family = max(named, key=lambda family: len(family.name))
        return family.find(name)

    def infinity(self) -> Infinite | None:
        """The way in which the class is infinite, or None if it is finite. Nothing is counted."""
        for family in self.slices:
            options = family.possible.subtract(family.required).intersect_domain(family.allowed)
            if not solving.with_infinite_image(options).is_empty():
                return Infinite.UNCOUNTABLE
        endless = any(family.has_endless_variety() for family in self.slices)
        return Infinite.COUNTABLE if endless else None

    def cardinality(self) -> Cardinality:
        if infinity := self.infinity():
            return infinity
        if any(family.has_options for family in self.families):
            spans = list(islice(self._spans(), COUNTED_SUPPORTS + 1))
            limits.at_most(COUNTED_SUPPORTS, len(spans), "supports to count, with optional points,")
            return _count_between(spans)
        if len(self.slices) > len(self.families):
            if (total := sum(1 for _ in islice(self, COUNTED_OPTIONS + 1))) > COUNTED_OPTIONS:
                raise Unsettled("the class is finite, but has too many members to count them")
            return total
        total = 0
        for index, family in enumerate(self.families):
            new = family.representatives()
            for earlier in self.families[:index]:
                new = new.subtract(family.repeats(earlier))
            total += solving.count(new)
        return total

    def _spans(self) -> Iterator["_Span"]:
        for family in self.slices:
            for values in vectors(family.representatives()):
                required = family.extremes(values)[0]
                for kept, free in family.spans(values):
                    least = required | required.of(kept)
                    yield _Span(least, least | free)

    def is_empty(self) -> bool:
        return all(family.allowed.is_empty() for family in self.families)

    def __iter__(self) -> Iterator[Hypothesis]:
        def members(family: Family) -> Iterator[Hypothesis]:
            return dovetail(map(family.members_at, vectors(family.representatives())))

        found = in_turn([members(family) for family in self.slices])
        may_repeat = len(self.slices) > 1 or any(family.has_options for family in self.families)
        return distinct(found) if may_repeat else found

    def __repr__(self) -> str:
        return "{" + ", ".join(map(str, self.families)) + "}"


@families_of.register
def _own_families(hypotheses: FamilyClass) -> FamilyClass:
    return hypotheses


class _Span(NamedTuple):
    """All the sets between two that differ in finitely many points."""

    least: PresburgerSet
    most: PresburgerSet

    def within(self, other: "_Span") -> bool:
        return other.least.is_subset(self.least) and self.most.is_subset(other.most)


def _count_between(spans: list[_Span]) -> int:
    """How many sets lie in some span, by inclusion and exclusion."""
    total = 0
    for index, span in enumerate(spans):
        overlaps: list[_Span] = []
        for earlier in spans[:index]:
            both = _Span(span.least | earlier.least, span.most & earlier.most)
            if both.least.is_subset(both.most) and not any(map(both.within, overlaps)):
                overlaps = [*(other for other in overlaps if not other.within(both)), both]
        options = solving.count((span.most - span.least).points)
        limits.at_most(COUNTED_OPTIONS, options, "optional points whose subsets are to be counted")
        total += 2**options - _count_between(overlaps)
    return total


def as_families(hypotheses: HypothesisClass) -> FamilyClass | None:
    """The class's own families or, for a listed class of integer points, one for each member."""
    finite, space = hypotheses.listed(), hypotheses.universe
    if finite is None or not isinstance(space, PresburgerSet):
        return families_of(hypotheses)
    space = space.like(space.points)
    supports = ((h.name, cast(PresburgerSet, h.support)) for h in finite.members)
    return FamilyClass(space, (lone_family(name, support, space) for name, support in supports))


def joined_families(left: FamilyClass, right: FamilyClass) -> FamilyClass:
    """The families of both. One that both have under one name is kept once."""
    families = {family.name: family for family in left.families}
    names = {family.name for family in right.families}
    for family in right.families:
        known = families.setdefault(family.name, family)
        alike = (known.parameters, known.demands) == (family.parameters, family.demands)
        if known is not family and not (alike and known.same_as(family)):
            name = fresh(family.name, {*families, *names})
            families[name] = replace(family, name=name)
    return FamilyClass(left.universe, families.values())
