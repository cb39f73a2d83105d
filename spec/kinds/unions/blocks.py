"""Classes whose members are a support with any union of some blocks.

A point is outside a closure exactly when a consistent member lacks it, and a superset of a
consistent member is consistent. So two families stand in for the class: the members with every
block, and for each point, those with every block that lacks it.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, islice
from sys import maxsize
from typing import cast

import islpy as isl

from limitcheck.spec.errors import InputError, Unsettled
from limitcheck.spec.generation.classes import (
    Cardinality,
    Demand,
    Hypothesis,
    HypothesisClass,
    Infinite,
    Supports,
    distinct,
    show_demands,
)
from limitcheck.spec.kinds.enumeration import dovetail
from limitcheck.spec.kinds.families.family_classes import COUNTED_OPTIONS, FamilyClass
from limitcheck.spec.kinds.families.member_names import (
    fresh,
    read_member_name,
    split_off,
    starts_with_family,
)
from limitcheck.spec.kinds.families.parametric import Family, lone_family
from limitcheck.spec.kinds.intervals import families_around, families_inside, stand_in
from limitcheck.spec.logic.conditions import formula_of, formula_text
from limitcheck.spec.logic.rewriting import every, exists, forall, implies, names, some
from limitcheck.spec.logic.solving import (
    Vector,
    as_relation,
    count,
    everything,
    singleton,
    solutions,
    value,
    vectors,
    with_infinite_image,
    with_several_images,
)
from limitcheck.spec.logic.terms import Formula
from limitcheck.spec.sets.languages import Point, distinct_points, show_points
from limitcheck.spec.sets.presburger import PresburgerSet, listed

COUNTED_UNIONS = 300

_IN, _OUT = isl.dim_type.in_, isl.dim_type.out


@dataclass(eq=False, repr=False)
class BlockClass(HypothesisClass):
    """For each value of the parameters of `base`, its support with any union of blocks.

    `blocks` relates the parameters and a block's number to its points. If the support is empty, a
    member has at least one block. Members are named as in `f(p=1) with blocks {0, 2}`.
    """

    universe: PresburgerSet
    base: Family
    number: str
    blocks: isl.Map
    demands: tuple[Demand, ...] = ()

    @cached_property
    def bare(self) -> bool:
        """Whether there is no support, so that members are made of blocks alone."""
        return bool(self.base.required.is_empty())

    @cached_property
    def _count(self) -> int:
        return len(self.base.parameters)

    @cached_property
    def _everything(self) -> isl.Map:
        return self.base.required.union(self.blocks.project_out(_IN, self._count, 1)).coalesce()

    @cached_property
    def _beyond(self) -> isl.Map:
        """The blocks without the points of the support. Of equal ones, only the first is kept."""
        beyond = self.blocks.subtract(self.base.required.insert_dims(_IN, self._count, 1))
        lacked = isl.Map.from_domain_and_range(beyond.domain(), self.universe.points) - beyond
        differ = beyond.apply_range(lacked.reverse())
        alike = self._pairs("d < c").intersect_range(beyond.domain()) - differ - differ.reverse()
        return beyond.subtract_domain(alike.domain()).coalesce()

    def _pairs(self, condition: str) -> isl.Map:
        """Relates a block c to the blocks d, at the same values, that meet the condition."""
        values = "".join(f"p{i}, " for i in range(self._count))
        return isl.Map(f"{{ [{values}c] -> [{values}d] : {condition} }}")

    @cached_property
    def _shared(self) -> isl.Map:
        """The points of each block, beyond the support, that another block has too."""
        return self._beyond.intersect(self._pairs("c < d or c > d").apply_range(self._beyond))

    def _for_each_block(self, points: isl.Map) -> isl.Map:
        """Relates each block to the points that its parameters have."""
        return points.insert_dims(_IN, self._count, 1).intersect_domain(self.blocks.domain())

    def _with_endless(self, blocks: isl.Map) -> isl.Set:
        """The values still possible at which infinitely many of these blocks have a point."""
        numbers = as_relation(blocks.domain(), self._count)
        return with_infinite_image(numbers).intersect(self.stand_in.families[0].allowed)

    def has_endless_disjoint_blocks(self) -> bool:
        """Whether, at some value, the members are all unions of infinitely many disjoint blocks."""
        overlapping = self._shared.domain().project_out(isl.dim_type.set, self._count, 1)
        endless = self._with_endless(self._beyond).subtract(overlapping)
        return self.bare and not self.demands and not endless.is_empty()

    def _family(
        self, suffix: str, more: tuple[str, ...], least: isl.Map, most: isl.Map | None = None
    ) -> Family:
        parameters = self.base.parameters
        for name in more:
            parameters += (fresh(name, parameters),)
        least = least.coalesce()
        possible = least if most is None or most.is_subset(least) else most.coalesce()
        family = replace(
            self.base,
            name=f"{self.base.name}_{suffix}",
            parameters=parameters,
            allowed=least.domain().coalesce(),
            required=least,
            possible=possible,
            certain=least,
        )
        return family.meeting(self.demands)

    @cached_property
    def stand_in(self) -> FamilyClass:
        """The members with every block, and those with every block that avoids a given point."""
        space = self.universe.points
        lacked = isl.Map.from_domain_and_range(self.blocks.domain(), space).subtract(self.blocks)
        avoiding = (
            lacked.flat_range_product(self.blocks)
            .project_out(_IN, self._count, 1)
            .move_dims(_IN, self._count, _OUT, 0, self.universe.dimensions)
        )
        anywhere = isl.Map.from_domain_and_range(space, space)
        kept = self.base.required.flat_domain_product(anywhere).union(avoiding)
        outside = self.base.absent(self.base.required).wrap().flatten()
        point = tuple(f"{x}0" for x in self.universe.coordinates)
        families = (
            self._family("all", (), self._everything),
            self._family("avoiding", point, kept.intersect_domain(outside).compute_divs()),
        )
        return FamilyClass(self.universe, families)

    def with_one_block(self) -> Family:
        one_block = self.blocks.union(self._for_each_block(self.base.required))
        return self._family("one", (self.number,), one_block)

    def members_among(self, family: Family) -> isl.Set:
        """The values at which the one support of a family without optional points is a member."""
        theirs, ours = names("v", len(family.parameters)), names("p", self._count)
        x, y = (names(letter, self.universe.dimensions) for letter in "xy")

        def wanted(point: list[str]) -> Formula:
            return formula_of(family.required, [*theirs, *point])

        def block(point: list[str]) -> Formula:
            return formula_of(self.blocks, [*ours, "c", *point])

        support = formula_of(self.base.required, [*ours, *x])
        covered = exists("c", every(block(x), forall(y, implies(block(y), wanted(y)))))
        same = every(implies(support, wanted(x)), implies(wanted(x), some(support, covered)))
        is_member = exists(ours, every(formula_of(self.base.allowed, ours), forall(x, same)))
        return family.meeting(self.demands).allowed.intersect(solutions(is_member, theirs))

    @cached_property
    def inside(self) -> FamilyClass:
        """The stand-in, the members with one block, and the unions of blocks that add one point."""
        families = [*self.stand_in.families, self.with_one_block()]
        if not self.bare:
            several = with_several_images(self._beyond)
            points = self._beyond.subtract_domain(several).project_out(_IN, self._count, 1)
            support = self.base.required
            families.append(self._family("support", (), support, support.union(points)))
        return FamilyClass(self.universe, (f for f in families if not f.allowed.is_empty()))

    @cached_property
    def around(self) -> FamilyClass:
        """Every set between the support, or one block if there is none, and all the blocks."""
        if not self.bare:
            family = self._family("and_subsets", (), self.base.required, self._everything)
        else:
            most = self._for_each_block(self._everything)
            family = self._family("and_subsets", (self.number,), self.blocks, most)
        return FamilyClass(self.universe, [family])

    def consistent(self, sample: Collection[Point], noise: int) -> "BlockClass":
        points = distinct_points(sample, self.universe.example)
        return replace(self, demands=(*self.demands, (points, noise)))

    def core(self) -> PresburgerSet:
        return self.stand_in.core()

    def is_empty(self) -> bool:
        return self.stand_in.is_empty()

    def lacking(self, point: Point) -> Hypothesis | None:
        return self.stand_in.lacking(point)

    def member(self, name: str) -> Hypothesis:
        name = name.strip()
        if any(starts_with_family(name, family.name) for family in self.inside.families):
            return self.inside.member(name)
        all_but = split_off(name, r"with\s+all\s+blocks\s+but")
        if whole := re.search(r"\s+with\s+all\s+blocks$", name, re.IGNORECASE):
            all_but = name[: whole.start()], ()
        head, numbers = all_but or split_off(name, r"with\s+blocks") or (name, ())
        example = f"{self.base.named((0,) * self._count)} with blocks {{0, 2}}"
        malformed = InputError(f"{name!r:.80} is no member; name one like this: {example}")
        if not starts_with_family(head, self.base.name):
            raise malformed
        given = read_member_name(head, self.base.name, self.base.parameters)
        if given.points or given.all_but or not all(isinstance(c, int) for c in numbers):
            raise malformed
        values = given.values
        if not singleton(values).is_subset(self.base.allowed):
            raise InputError(f"{name} is not a member: its parameters are out of range")
        for number in numbers:
            if number not in self._numbers(values, self.blocks):
                raise InputError(f"{name} is not a member: there is no block {number}")
        hypothesis = self._union(values, numbers, all_but=all_but is not None)
        if hypothesis.support.is_empty():
            raise InputError(f"{name} is not a member: it has no block")
        return hypothesis.meeting(self.demands)

    def _at(self, values: Vector, blocks: isl.Map) -> isl.Map:
        here = blocks.intersect_domain(singleton(values).flat_product(everything(1)))
        return here.project_out(_IN, 0, self._count)

    def _numbers(self, values: Vector, blocks: isl.Map) -> PresburgerSet:
        return PresburgerSet(self._at(values, blocks).domain())

    def _union(
        self, values: Vector, numbers: Collection[Point], *, all_but: bool = False
    ) -> Hypothesis:
        chosen = listed(numbers, 1).complement() if all_but else listed(numbers, 1)
        added = self.universe.like(chosen.apply(self._at(values, self.blocks)).coalesce())
        name, ordered = str(self.base.named(values)), show_points(sorted(set(numbers)))
        if all_but:
            name += f" with all blocks but {ordered}" if numbers else " with all blocks"
        elif numbers:
            name += f" with blocks {ordered}"
        return Hypothesis(name, self.base.extremes(values)[0] | added)

    @cached_property
    def _representatives(self) -> isl.Set:
        """The values still possible that are the first to give their support and their blocks."""
        support = self.base.required.insert_dims(_OUT, 0, 1).fix_val(_OUT, 0, value(-1))
        numbered = self.blocks.move_dims(_OUT, 0, _IN, self._count, 1).union(support)
        as_one_set = replace(
            self.stand_in.families[0],
            space=everything(1 + self.universe.dimensions),
            required=numbered,
            possible=numbered,
        )
        return as_one_set.representatives()

    def infinity(self) -> Infinite | None:
        """Raises `Unsettled` if infinitely many blocks overlap and few have their own point."""
        if not self._with_endless(self._beyond.subtract(self._shared)).is_empty():
            return Infinite.UNCOUNTABLE
        # A member is the intersection of its supersets in the stand-in, which is a subclass.
        infinity = self.stand_in.infinity()
        if infinity and not self._with_endless(self._beyond).is_empty():
            raise Unsettled("a class of overlapping blocks is infinite, and may be uncountable")
        return infinity

    def cardinality(self) -> Cardinality:
        if infinity := self.infinity():
            return infinity
        if self._size is None:
            raise Unsettled("the class is finite, but has too many unions of blocks to count them")
        return self._size

    @cached_property
    def _size(self) -> int | None:
        """The number of members, if it is finite and can be counted."""
        if self.stand_in.infinity():
            return None
        values = list(islice(vectors(self._representatives), 2))
        if len(values) == 1 and not self.demands and self._shared.is_empty():
            blocks = count(self._numbers(values[0], self._beyond).points)
            return int(2**blocks) - self.bare if blocks <= COUNTED_OPTIONS else None
        largest = list(islice(self.stand_in, COUNTED_UNIONS + 1))
        found = list(largest)
        smaller = (Hypothesis("", f.support & g.support) for f in found for g in largest)
        fitting = (h for h in smaller if not h.support.is_finite() and h.meets(self.demands))
        for h in islice(distinct(chain(largest, fitting)), len(largest), COUNTED_UNIONS + 1):
            found.append(h)
        if len(found) > COUNTED_UNIONS:
            return None
        lone = (lone_family("", cast(PresburgerSet, h.support), self.universe) for h in found)
        return sum(not self.members_among(family).is_empty() for family in lone)

    def __iter__(self) -> Iterator[Hypothesis]:
        unions = dovetail(chain.from_iterable(map(self._unions_at, vectors(self._representatives))))
        members = distinct(h for h in unions if not h.support.is_empty() and h.meets(self.demands))
        # Endlessly many blocks or values may give the same few members, so the end must be known.
        return islice(members, 0 if self.is_empty() else self._size and min(self._size, maxsize))

    def _unions_at(self, values: Vector) -> Iterator[Iterator[Hypothesis]]:
        """The finite unions that hold all that they can of the samples, and all finite unions."""
        beyond = self._at(values, self._beyond)

        def unions(start: frozenset[Point]) -> Iterator[Hypothesis]:
            yield (first := self._union(values, start))
            found, seen = [start], Supports([first.support])
            for number in PresburgerSet(beyond.domain()):
                for numbers in found.copy():
                    yield (larger := self._union(values, numbers | {number}))
                    if seen.add(larger.support):
                        found.append(numbers | {number})

        sampled = (self.universe.of([x]).points for sample, _ in self.demands for x in sample)
        holders = (PresburgerSet(beyond.intersect_range(x).domain()).first(1) for x in sampled)
        holding = frozenset(number for holder in holders for number in holder)
        return map(unions, dict.fromkeys([holding, frozenset[Point]()]))

    def __repr__(self) -> str:
        variables = (*self.universe.coordinates, *self.base.parameters, self.number)
        blocks = formula_text(self.blocks.reverse().wrap().flatten(), variables)
        start = f"{self.base.name}: " if self.bare else f"{self.base}, with "
        misses = show_demands(self.demands)
        return f"{{{start}any union over {self.number} of the blocks {blocks}{misses}}}"


stand_in.register(BlockClass, lambda hypotheses: hypotheses.stand_in)
families_inside.register(BlockClass, lambda hypotheses: hypotheses.inside)
families_around.register(BlockClass, lambda hypotheses: hypotheses.around)
