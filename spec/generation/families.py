"""Classes with one hypothesis for each value of some integer parameters."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from heapq import merge

import islpy as isl

from limitcheck.spec.errors import InputError, unknown
from limitcheck.spec.generation import presburger
from limitcheck.spec.generation.classes import (
    Cardinality,
    Hypothesis,
    HypothesisClass,
    Infinite,
    distinct,
)
from limitcheck.spec.generation.languages import Point
from limitcheck.spec.generation.presburger import PresburgerSet, Vector, singleton, vectors


@dataclass(frozen=True)
class Family:
    """The supports {x : (p, x) ∈ relation}, for the parameter values p that are allowed."""

    name: str
    parameters: tuple[str, ...]
    allowed: isl.Set
    relation: isl.Map

    def at(self, values: Vector) -> Hypothesis:
        arguments = ", ".join(f"{p}={v}" for p, v in zip(self.parameters, values, strict=True))
        name = f"{self.name}({arguments})" if arguments else self.name
        return Hypothesis(name, PresburgerSet(singleton(values).apply(self.relation)))

    def holding(self, point: Point) -> isl.Set:
        """The parameter values whose member contains the point."""
        vector = presburger.as_vector(point, self.relation.dim(isl.dim_type.out))
        if vector is None:
            return self.allowed.subtract(self.allowed)
        return self.relation.intersect_range(singleton(vector)).domain()

    def consistent(self, sample: Collection[Point], noise: int) -> "Family":
        """within[j] holds the parameter values with at most j misses among the points so far."""
        if noise >= len(sample):
            return self
        within = [self.allowed] * (noise + 1)
        for point in sample:
            holding = self.holding(point)
            kept = [values.intersect(holding) for values in within]
            pairs = zip(kept[1:], within[:-1], strict=True)
            within = [kept[0], *(hit.union(missed).coalesce() for hit, missed in pairs)]
        return replace(self, allowed=within[-1].coalesce())

    def absent(self, universe: isl.Set) -> isl.Map:
        """Relates each allowed value to the points that its member lacks."""
        return isl.Map.from_domain_and_range(self.allowed, universe).subtract(self.relation)

    def representatives(self, universe: isl.Set) -> isl.Set:
        """The allowed values that are the first, in natural order, to give their support."""
        exceeds = self.relation.apply_range(self.absent(universe).reverse())
        rank = presburger.ranking(len(self.parameters)).intersect_domain(self.allowed)
        repeats = rank.lex_gt_map(rank).subtract(exceeds).subtract(exceeds.reverse())
        return self.allowed.subtract(repeats.domain())


class FamilyClass(HypothesisClass):
    """A union of families over one space. A single hypothesis is a family with no parameters."""

    universe: PresburgerSet

    def __init__(self, universe: PresburgerSet, families: Iterable[Family]) -> None:
        self.universe = universe
        self.families = tuple(families)

    def consistent(self, sample: Collection[Point], noise: int) -> "FamilyClass":
        points = dict.fromkeys(sample)
        return FamilyClass(self.universe, (f.consistent(points, noise) for f in self.families))

    def core(self) -> PresburgerSet:
        common = self.universe.points
        for family in self.families:
            common = common.subtract(family.absent(self.universe.points).range())
        return PresburgerSet(common.coalesce())

    def lacking(self, point: Point) -> Hypothesis | None:
        for family in self.families:
            for values in vectors(family.allowed.subtract(family.holding(point))):
                return family.at(values)
        return None

    def member(self, name: str) -> Hypothesis:
        families = {family.name: family for family in self.families}
        head, _, arguments = name.partition("(")
        family = families.get(name) or families.get(head.strip())
        if family is None:
            raise InputError(unknown("hypothesis or family", head.strip(), families))
        given = dict(re.findall(r"(\w+)\s*=\s*(-?\d+)", arguments))
        if set(given) != set(family.parameters):
            example = family.at((0,) * len(family.parameters)).name
            raise InputError(f"name a member of {family.name} like this: {example}")
        values = tuple(int(given[p]) for p in family.parameters)
        if not singleton(values).is_subset(family.allowed):
            raise InputError(f"{name} is not a member: its parameters are out of range")
        return family.at(values)

    def cardinality(self) -> Cardinality:
        space = self.universe.points
        if all(presburger.is_finite(family.representatives(space)) for family in self.families):
            return sum(1 for _ in self)
        return Infinite.COUNTABLE

    def is_empty(self) -> bool:
        return all(family.allowed.is_empty() for family in self.families)

    def __iter__(self) -> Iterator[Hypothesis]:
        def numbered(family: Family) -> Iterator[tuple[int, Hypothesis]]:
            return enumerate(map(family.at, vectors(family.representatives(self.universe.points))))

        in_turn = merge(*map(numbered, self.families), key=lambda pair: pair[0])
        return distinct(hypothesis for _, hypothesis in in_turn)
