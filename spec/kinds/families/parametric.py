"""One family: a support for each value of some parameters, and points that members may add."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, reduce
from itertools import chain, combinations
from typing import ClassVar

from limitcheck.spec.errors import InputError
from limitcheck.spec.generation.classes import Demand, Hypothesis, show_demands
from limitcheck.spec.kinds.enumeration import finite_subsets
from limitcheck.spec.kinds.families.member_names import MemberName, read_member_name
from limitcheck.spec.logic import solving
from limitcheck.spec.logic.conditions import formula_text
from limitcheck.spec.logic.isl_loading import isl
from limitcheck.spec.logic.solving import Vector, singleton, vectors
from limitcheck.spec.sets import presburger
from limitcheck.spec.sets.languages import Point, plain_point
from limitcheck.spec.sets.presburger import PresburgerSet


@dataclass(frozen=True, eq=False)
class Family:
    """The sets between `required` and `possible` at an allowed value that meet every demand.

    Each map relates parameter values to points. Without optional points the three are one.
    """

    name: str
    parameters: tuple[str, ...]
    space: isl.Set
    allowed: isl.Set
    required: isl.Map
    possible: isl.Map
    certain: isl.Map
    """The required points, and the optional ones without which a demand fails."""
    demands: tuple[Demand, ...] = ()
    coordinates: tuple[str, ...] = ()
    cases: tuple[isl.Set, ...] = ()
    """The values for each modulus, if a parameter is one."""

    most_together: ClassVar[int] = 6
    radii: ClassVar[int] = 0
    """Finite changes add a last parameter, which bounds them and which the user never wrote."""

    @cached_property
    def by_case(self) -> list[Family]:
        """The family, cut into one part for each of its cases."""

        def part(case: isl.Set) -> Family:
            least, most, certain = (
                relation.intersect_domain(case)
                for relation in (self.required, self.possible, self.certain)
            )
            cut = replace(self, allowed=self.allowed & case, cases=(), certain=certain)
            return replace(cut, required=least, possible=most if self.has_options else least)

        return list(map(part, self.cases)) or [self]

    @property
    def slices(self) -> list[Family]:
        """The parts to work on: one for each case if isl is slow to take them together."""
        return self.by_case if len(self.cases) > self.most_together else [self]

    @property
    def has_options(self) -> bool:
        return self.possible is not self.required

    def named(
        self, values: Vector, points: Iterable[Point] = (), *, all_but: bool = False
    ) -> MemberName:
        arguments = tuple(zip(self.parameters, values, strict=True))
        return MemberName(self.name, arguments, tuple(points), all_but)

    def find(self, text: str) -> Hypothesis:
        """The member whose name is written like this."""
        return _found(self, text)

    def member(self, name: MemberName) -> Hypothesis:
        """The member with this name. Raises `InputError` if there is none."""
        if not singleton(name.values).is_subset(self.allowed):
            raise InputError(f"{name} is not a member: its parameters are out of range")
        least, most = self.extremes(name.values)
        for point in name.points:
            if point in least or point not in most:
                raise InputError(f"{name} is not a member: {point} is not an optional point of it")
        listed = least.of(name.points)
        return Hypothesis(str(name), most - listed if name.all_but else least | listed).meeting(
            self.demands
        )

    def extremes(self, values: Vector) -> tuple[PresburgerSet, PresburgerSet]:
        """The support at these values with no optional point, and with all."""
        at = singleton(values)
        least = PresburgerSet(at.apply(self.required), self.coordinates)
        return least, least.like(at.apply(self.possible))

    def lacking(self, point: Point) -> Hypothesis | None:
        """The fullest member without the point, at the first value that has one."""
        for values in vectors(self.allowed.subtract(_holding(self.certain, point))):
            left_out = [plain_point(point)] if point in self.extremes(values)[1] else []
            return self.member(self.named(values, left_out, all_but=self.has_options))
        return None

    def consistent(self, sample: tuple[Point, ...], noise: int) -> Family:
        """The members that miss at most `noise` of these distinct points."""
        if noise >= len(sample):
            return self
        allowed = self._within(sample, noise)
        if not self.has_options:
            return replace(self, allowed=allowed)
        # Where even the fullest member uses up the noise, it can spare no point of the sample.
        tight = solving.without(allowed, self._within(sample, noise - 1)) if noise else allowed
        forced = self.possible.intersect_range(PresburgerSet(self.space).of(sample).points)
        certain = solving.coalesced(
            self.certain.union(forced.intersect_domain(tight)).wrap()
        ).unwrap()
        demands = (*self.demands, (sample, noise))
        return replace(self, allowed=allowed, certain=certain, demands=demands)

    def meeting(self, demands: Iterable[Demand]) -> Family:
        """The members that meet each of these demands."""
        return reduce(lambda family, demand: family.consistent(*demand), demands, self)

    def between(self, least: isl.Map, most: isl.Map) -> Family:
        """The sets between two others at the allowed values, which meet the same demands."""
        plain = Family(self.name, self.parameters, self.space, self.allowed, least, most, least)
        return replace(plain, coordinates=self.coordinates).meeting(self.demands)

    def _within(self, sample: tuple[Point, ...], noise: int) -> isl.Set:
        """The allowed values whose fullest member misses at most `noise` points of the sample.

        A point that just one value misses, or just one holds, is counted for that value alone, and
        cuts no set apart. Most values miss `usual` such points, and a few miss `more` besides.
        """
        if len(self.slices) > 1:
            return solving.united(
                (s._within(sample, noise) for s in self.slices), len(self.parameters)
            )
        holdings, usual, more = [], 0, Counter[Vector]()
        for holding, sole_miss, sole_hit in map(self._holders, sample):
            if sole_miss is not None:
                more[sole_miss] += 1
            elif sole_hit is not None:
                usual += 1
                more[sole_hit] -= 1
            else:
                holdings.append(holding)
        found = within = self._missing_at_most(holdings, noise - usual)
        for misses in sorted(set(more.values())):
            theirs = self._missing_at_most(holdings, noise - usual - misses)
            if not within.is_equal(theirs):
                values = solving.united(
                    (singleton(v) for v in more if more[v] == misses), len(self.parameters)
                )
                if misses > 0:
                    found = solving.coalesced(solving.without(found, values.subtract(theirs)))
                else:
                    found = solving.coalesced(found.union(values.intersect(theirs)))
        return found

    def _holders(self, point: Point) -> tuple[isl.Set, Vector | None, Vector | None]:
        """The values that may hold a point, the only one that cannot, and the only one that can."""
        if point not in self._known_holders:
            holding = _holding(self.possible, point)
            miss, hit = self.allowed.subtract(holding), self.allowed.intersect(holding)
            self._known_holders[point] = holding, self._only(miss), self._only(hit)
        return self._known_holders[point]

    @cached_property
    def _known_holders(self) -> dict[Point, tuple[isl.Set, Vector | None, Vector | None]]:
        """A game asks about the same examples in every round."""
        return {}

    def _only(self, values: isl.Set) -> Vector | None:
        """The one value in the set, if it has exactly one."""
        single = self.parameters and not values.is_empty() and values.is_singleton()
        return solving.least(solving.pieces(values)[0]) if single else None

    def _missing_at_most(self, holdings: list[isl.Set], noise: int) -> isl.Set:
        """The allowed values that lie outside at most `noise` of these sets.

        within[j] holds those with at most j misses so far. It is kept only while it can still
        matter, and equal sets are taken together.
        """
        texts = list(map(solving.text_of, holdings))
        by_text = dict(zip(texts, holdings, strict=True))
        nothing = self.allowed.subtract(self.allowed)
        within: dict[int, isl.Set] = {}
        seen = 0

        def so_far(misses: int) -> isl.Set:
            return nothing if misses < 0 else self.allowed if misses >= seen else within[misses]

        for text, weight in Counter(texts).items():
            to_come = len(holdings) - seen - weight
            within = {
                j: so_far(j).intersect(by_text[text]).union(so_far(j - weight)).coalesce()
                for j in range(max(0, noise - to_come), min(noise + 1, seen + weight))
            }
            seen += weight
        return so_far(noise)

    def absent(self, held: isl.Map) -> isl.Map:
        """Relates each allowed value to the points of the space that `held` does not give it."""
        if len(self.slices) > 1:
            return reduce(
                isl.Map.union, (s.absent(held.intersect_domain(s.allowed)) for s in self.slices)
            )
        pairs = isl.Map.from_domain_and_range(self.allowed, self.space)
        return solving.without(pairs.wrap(), held.wrap()).unwrap()

    def stand_in(self) -> isl.Map:
        """A family without optional points that gives every sample the same closure.

        Only the fullest members matter, and those that drop one point z, so z joins the parameters.
        """
        if not self.has_options:
            return self.required.intersect_domain(self.allowed)
        anywhere = solving.everything(self.space.dim(isl.dim_type.set))
        others = anywhere.identity().complement()
        certain = self.certain.flat_domain_product(
            isl.Map.from_domain_and_range(anywhere, anywhere)
        )
        punctured = certain.union(self.possible.flat_domain_product(others))
        return punctured.intersect_domain(self.allowed.flat_product(anywhere)).coalesce()

    def _alike(self, other: Family) -> isl.Map:
        """Relates values here to allowed values there with the same required and optional points.

        A sample can cut `allowed` into thousands of pieces, whose pairs are too many to compare.
        So the comparison runs over one convex set around each side.
        """
        here, there = (replace(f, allowed=solving.hull(f.allowed)) for f in (self, other))
        pairs = isl.Map.from_domain_and_range(here.allowed, there.allowed)
        compared = [(self.required, other.required)]
        if self.has_options or other.has_options:
            compared.append((self.possible, other.possible))
        for ours, theirs in compared:
            pairs = pairs.subtract(ours.apply_range(there.absent(theirs).reverse()))
            pairs = pairs.subtract(here.absent(ours).apply_range(theirs.reverse()))
        return pairs

    def repeats(self, other: Family) -> isl.Set:
        """Values that give the same members as some allowed value of the other family does."""
        return self._alike(other).intersect_range(other.allowed).domain()

    def within(self, other: Family) -> isl.Set:
        """The allowed values whose interval lies in that of some value of the other family."""
        pairs = isl.Map.from_domain_and_range(self.allowed, other.allowed)
        lacks = self.absent(self.required).apply_range(other.required.reverse())
        exceeds = self.possible.apply_range(other.absent(other.possible).reverse())
        return pairs.subtract(lacks).subtract(exceeds).domain()

    def representatives(self) -> isl.Set:
        """The allowed values that are the first, in natural order, to give their members."""
        if not self.parameters:
            return self.allowed
        rank = solving.ranking(len(self.parameters))
        to_earlier = self._alike(self).intersect(rank.lex_gt_map(rank))
        repeated = to_earlier.intersect_range(self.allowed).domain()
        return self.allowed.subtract(solving.simplified(repeated))

    def has_endless_variety(self) -> bool:
        """Whether infinitely many allowed values differ in their required or optional points.

        With several parameters and moduli, `representatives` can take minutes. Varying just one
        parameter is far less work, and nearly always shows the variety if there is any.
        """
        lines = solving.axis_lines(self.allowed) if len(self.parameters) > 1 else ()
        parts = (replace(self, allowed=values) for values in (*lines, self.allowed))
        return not all(solving.is_finite(part.representatives()) for part in parts)

    def spans(self, values: Vector) -> Iterator[tuple[list[Point], PresburgerSet]]:
        """The members at these values, as pairs: optional points they have, and may freely add."""
        least, most = self.extremes(values)
        sampled = list((most - least) & least.of(x for sample, _ in self.demands for x in sample))
        free = most - least - least.of(sampled)
        for count in range(min(len(sampled), sum(noise for _, noise in self.demands)) + 1):
            for dropped in combinations(sampled, count):
                if Hypothesis(self.name, most - least.of(dropped)).meets(self.demands):
                    yield [x for x in sampled if x not in dropped], free

    def members_at(self, values: Vector) -> Iterator[Hypothesis]:
        """The members at these values: all of them, if there are finitely many."""
        for kept, free in self.spans(values):
            for added in finite_subsets(free):
                yield self.member(self.named(values, chain(kept, added)))

    def same_as(self, other: Family) -> bool:
        """Whether two families with as many parameters have the same sets at the same values."""
        compared = ((self.required, other.required), (self.possible, other.possible))
        return self.allowed.is_equal(other.allowed) and all(
            ours.intersect_domain(self.allowed).is_equal(theirs.intersect_domain(self.allowed))
            for ours, theirs in compared
        )

    def __str__(self) -> str:
        """The definition, with formulas that are read off the sets."""
        point = PresburgerSet(self.space, self.coordinates).coordinates
        context = isl.Map.from_domain_and_range(self.space, self.allowed).wrap().flatten()

        def text(relation: isl.Map) -> str:
            pairs = relation.reverse().wrap().flatten().gist(context)
            return formula_text(pairs, (*point, *self.parameters))

        shown = text(self.required)
        if self.has_options:
            shown += f", with any subset of {text(self.possible.subtract(self.required))}"
        if self.parameters:
            shown += f", for {formula_text(self.allowed, self.parameters)}"
        parameters = f"({', '.join(self.parameters)})" if self.parameters else ""
        return f"{self.name}{parameters}: {shown}{show_demands(self.demands)}"


@lru_cache(maxsize=256)
def _found(family: Family, text: str) -> Hypothesis:
    """A game looks its target up again and again."""
    return family.member(read_member_name(text, family.name, family.parameters))


def _holding(relation: isl.Map, point: Point) -> isl.Set:
    """The parameter values that the relation gives this point."""
    return relation.intersect_range(
        presburger.listed([point], relation.dim(isl.dim_type.out))
    ).domain()


def lone_family(name: str, support: PresburgerSet, universe: PresburgerSet) -> Family:
    """A single hypothesis, as a family with no parameters."""
    only = isl.Map.from_range(support.points)
    return Family(
        name, (), universe.points, only.domain(), only, only, only, (), universe.coordinates
    )
