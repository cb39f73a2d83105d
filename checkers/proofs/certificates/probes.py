"""Where to probe: points outside the box, as terms, that all the members met so far hold.

Whichever member of the version space lacks such a point is a new one. A probe is better the more
such a member must lose inside the box. All this is guesswork, on which no proof rests.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain, islice
from typing import NamedTuple

import islpy as isl

from limitcheck.checkers.kinds.families.asymptotics import image_of, moved
from limitcheck.checkers.proofs.certificates.existential_instances import (
    fixed,
    shifted,
    terms_within,
)
from limitcheck.checkers.proofs.certificates.formula_outlines import FamilyOutline, Outline
from limitcheck.spec.logic.conditions import formula_of
from limitcheck.spec.logic.rewriting import (
    boundaries,
    combine,
    every,
    exists,
    is_true,
    names,
    substitute,
    term_value,
    term_with,
    within,
)
from limitcheck.spec.logic.solving import (
    Vector,
    everything,
    is_finite,
    singleton,
    solutions,
    united,
    vectors,
)
from limitcheck.spec.logic.terms import Formula, Not, Term

Point = tuple[Term, ...]

_NAMED = 6
"""So many of the latest shared points are used."""


@dataclass(frozen=True)
class Member:
    """A member of the version space, of which only the shape is known."""

    name: str
    shape: FamilyOutline
    parameters: tuple[str, ...]

    def values(self, model: Mapping[str, int]) -> Vector:
        return tuple(model[name] for name in self.parameters)

    def holds(self, point: Sequence[Term]) -> Formula:
        return self.shape.at(self.shape.certain, self.parameters, point)

    def may_hold(self, point: Sequence[Term]) -> Formula:
        return self.shape.at(self.shape.possible, self.parameters, point)

    def lean(self) -> str:
        return self.shape.member(self.parameters)


class Probe(NamedTuple):
    point: Point
    merits: tuple[Formula, ...]
    """Conditions under which the point is as good a probe as it is in the model."""


class _Closures:
    """What the members of one shape share, if they hold certain points."""

    def __init__(self, outline: Outline, shape: FamilyOutline) -> None:
        self._outline, self.shape = outline, shape
        self._allowed = solutions(shape.allowed, shape.parameters)
        self._lacking = self._relation(every(shape.allowed, Not(shape.certain)))
        self.core = self._shared_by(self._allowed)
        self._implied: dict[int, Formula] = {}

    def holding_all(self, points: isl.Set) -> isl.Set:
        return self._shared_by(self._allowed.subtract(points.apply(self._barring)))

    def holding_any(self, points: isl.Set) -> isl.Set:
        return self._shared_by(points.apply(self._admitting))

    def implied(self, held: Sequence[Point], point: Point) -> Formula:
        """The condition that each member which may hold the `held` points holds the `point`."""
        shape = self.shape
        blanks = [names(f"z{index}_", len(point)) for index in range(len(held))]
        variables = (*chain(*blanks), *shape.point)
        if len(held) not in self._implied:
            holding = (shape.at(shape.possible, shape.parameters, x) for x in blanks)
            other = exists(shape.parameters, every(shape.allowed, *holding, Not(shape.certain)))
            self._implied[len(held)] = Not(
                formula_of(solutions(other, variables).coalesce(), variables)
            )
        values = dict(zip(variables, (*chain(*held), *point), strict=True))
        return substitute(self._implied[len(held)], values)

    @cached_property
    def _admitting(self) -> isl.Map:
        return self._relation(self.shape.possible).reverse()

    @cached_property
    def _barring(self) -> isl.Map:
        return self._relation(Not(self.shape.possible)).reverse()

    def _shared_by(self, values: isl.Set) -> isl.Set:
        return self._outline.space.subtract(values.apply(self._lacking)).coalesce()

    def _relation(self, formula: Formula) -> isl.Map:
        pairs = isl.Map.from_range(self.shape.points(formula))
        count = len(self.shape.parameters)
        return pairs.move_dims(isl.dim_type.in_, 0, isl.dim_type.out, 0, count).coalesce()


class Probes:
    """In a term, `radius` is the box's, and `far` is a much larger multiple of every modulus."""

    def __init__(self, outline: Outline, *, noiseless: bool) -> None:
        self._outline, self._noiseless = outline, noiseless
        self.closures = [_Closures(outline, shape) for shape in outline.shapes]
        short = islice(vectors(everything(len(outline.point))), 1, 25)
        self._directions = [tuple(-x for x in v) for v in short if 1 in map(abs, v)]

    def candidates(
        self,
        members: Sequence[Member],
        shared: Sequence[Point],
        model: Mapping[str, int],
        far: Term,
    ) -> Iterator[Probe]:
        """Different points that serve in this model, the most promising first."""
        outline, shared = self._outline, shared[:_NAMED]
        held = outline.space
        for member in members:
            certain = fixed(member.shape.certain_points, member.values(model))
            held = held.intersect(certain).coalesce()
        box = solutions(within(model["radius"], outline.point), outline.point)
        named = [singleton(_place(point, model)) for point in shared]
        stages = self._narrowings(held, held.intersect(box), named)
        sources = [
            self._terms(points.subtract(box), members, shared, model, far) for points in stages
        ]
        seen: set[Vector] = set()
        for point in chain(*(islice(source, 1) for source in sources), *sources):
            if (place := _place(point, model)) not in seen:
                seen.add(place)
                yield Probe(point, tuple(self._merits(point, shared, model)))

    def _narrowings(
        self, held: isl.Set, common: isl.Set, named: Sequence[isl.Set]
    ) -> list[isl.Set]:
        """Infinite parts of `held`. The earlier one is, the more a member loses by lacking it."""
        losses: list[Callable[[_Closures], isl.Set]] = []
        if any(shape.parameters for shape in self._outline.shapes):
            together = united(named, len(self._outline.point))
            for points in [together, *named] if self._noiseless else [common, *named[:2]]:
                losses.append(partial(_Closures.holding_all, points=points))
            if not self._noiseless:
                losses.append(partial(_Closures.holding_any, points=common))
        losses.append(lambda closures: closures.core)
        stages = [held]
        for loss in losses:
            narrow = stages[0]
            for closures in self.closures:
                smaller = narrow.intersect(loss(closures)).coalesce()
                if not is_finite(smaller) and not narrow.is_subset(smaller):
                    narrow = smaller
            if narrow is not stages[0]:
                stages.insert(0, narrow)
        return stages

    def _merits(
        self, point: Point, shared: Sequence[Point], model: Mapping[str, int]
    ) -> Iterator[Formula]:
        """For each shape, that a member without the point lacks one of a few shared points."""
        groups: list[Sequence[Point]] = [(), *([x] for x in shared)]
        groups += [shared] * (self._noiseless and len(shared) > 1)
        for closures in self.closures:
            if closures.shape.parameters or self._noiseless:
                conditions = (closures.implied(group, point) for group in groups)
                yield from islice((merit for merit in conditions if is_true(merit, model)), 1)

    def _terms(
        self,
        points: isl.Set,
        members: Sequence[Member],
        shared: Sequence[Point],
        model: Mapping[str, int],
        far: Term,
    ) -> Iterator[Point]:
        """Terms for points of the set: straight out from a shared point, or else axis by axis."""
        variables, period = self._outline.point, self._outline.period
        for step in self._directions:
            for start in shared:
                point = tuple(moved(start, step, far))
                if singleton(_place(point, model)).is_subset(points):
                    yield point
        fixed_parts = (closures.implied((), variables) for closures in self.closures)
        formula = every(
            self._outline.domain, *(m.holds(variables) for m in members[::-1]), *fixed_parts
        )

        def offers(order: Sequence[int], chosen: Sequence[Term]) -> Iterator[Term]:
            axis, later = order[len(chosen)], [variables[i] for i in order[len(chosen) + 1 :]]
            earlier = {variables[i]: term for i, term in zip(order, chosen, strict=False)}
            edges = [
                term_with(edge, earlier) for edge in boundaries(formula, variables[axis], later)
            ]
            starts = [0, *(start[axis] for start in shared)]
            distant = [combine((k, far), (1, x)) for k in (1, -1, 3, -3, 8, -8) for x in starts]
            yield from shifted([*distant[: 2 * len(starts)], *edges, *starts, *distant], period)
            yield from shifted([combine((k, far), (1, x)) for k in (1, -1) for x in edges], period)

        axes = list(range(len(variables)))
        for width in (1, 3):
            for first in axes:
                order = axes[first:] + axes[:first]
                turned = points.apply(image_of(variables, [variables[axis] for axis in order]))
                for terms in terms_within(turned, model, partial(offers, order), width):
                    yield tuple(terms[order.index(axis)] for axis in axes)


def _place(point: Point, model: Mapping[str, int]) -> Vector:
    return tuple(term_value(coordinate, model) for coordinate in point)
