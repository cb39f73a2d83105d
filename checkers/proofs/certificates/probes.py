"""Where to probe: points outside the box, as terms, that all the members met so far hold.

Whichever member of the version space lacks such a point is a new one. The terms are guesses, and
no proof rests on their being good ones.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain, islice

import islpy as isl

from limitcheck.checkers.proofs.certificates.arithmetic import (
    boundaries,
    combine,
    every,
    term_value,
    term_with,
    within,
)
from limitcheck.checkers.proofs.certificates.instances import fixed, shifted, terms_within
from limitcheck.checkers.proofs.certificates.outlines import Outline, Shape
from limitcheck.spec.sets.presburger import (
    Vector,
    everything,
    is_finite,
    singleton,
    solutions,
    vectors,
)
from limitcheck.spec.sets.terms import Formula, Not, Term

Point = tuple[Term, ...]

_SET = isl.dim_type.set


@dataclass(frozen=True)
class Member:
    """A member of the version space, of which only the shape is known."""

    name: str
    shape: Shape
    parameters: tuple[str, ...]

    def values(self, model: Mapping[str, int]) -> Vector:
        return tuple(model[name] for name in self.parameters)

    def holds(self, point: Sequence[Term]) -> Formula:
        return self.shape.at(self.shape.certain, self.parameters, point)

    def may_hold(self, point: Sequence[Term]) -> Formula:
        return self.shape.at(self.shape.possible, self.parameters, point)

    def lean(self) -> str:
        return self.shape.member(self.parameters)


class Probes:
    """In a term, `radius` is the box's, and `far` is a much larger multiple of every modulus."""

    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        short = islice(vectors(everything(len(outline.point))), 1, 25)
        self._directions = [tuple(-x for x in v) for v in short if 1 in map(abs, v)]

    @cached_property
    def cores(self) -> list[isl.Set]:
        """For each shape, the points that all its members hold."""
        found = []
        for shape in self._outline.shapes:
            lacking = shape.points(every(shape.allowed, Not(shape.certain)))
            lacked = lacking.project_out(_SET, 0, len(shape.parameters))
            found.append(self._outline.space.subtract(lacked).coalesce())
        return found

    def candidates(
        self, members: Sequence[Member], shared: Sequence[Point], model: Mapping[str, int]
    ) -> Iterator[Point]:
        """Terms for different points that serve in this model, the most promising first."""
        outline = self._outline
        held = outline.space
        for member in members:
            held = held.intersect(
                fixed(member.shape.certain_points, member.values(model))
            ).coalesce()
        # A point that all members of a shape hold leaves that shape no case to answer.
        narrow = held
        for core in self.cores:
            if not is_finite(smaller := narrow.intersect(core)):
                narrow = smaller.coalesce()
        box = solutions(within(model["radius"], outline.point), outline.point)
        seen: set[Vector] = set()
        sources = [
            self._within(points.subtract(box), members, shared, model)
            for points in ([held] if narrow is held else [narrow, held])
        ]
        for point in chain(*(islice(source, 1) for source in sources), *sources):
            if (place := tuple(term_value(x, model) for x in point)) not in seen:
                seen.add(place)
                yield point

    def _within(
        self,
        points: isl.Set,
        members: Sequence[Member],
        shared: Sequence[Point],
        model: Mapping[str, int],
    ) -> Iterator[Point]:
        names, period = self._outline.point, self._outline.period
        for start in shared:
            for step in self._directions:
                point = tuple(combine((1, x), (v, "far")) for x, v in zip(start, step, strict=True))
                if singleton(tuple(term_value(x, model) for x in point)).is_subset(points):
                    yield point
        formula = every(
            self._outline.domain, *(member.holds(names) for member in reversed(members))
        )

        def offers(order: Sequence[int], chosen: Sequence[Term]) -> Iterator[Term]:
            axis, later = order[len(chosen)], [names[i] for i in order[len(chosen) + 1 :]]
            earlier = {names[i]: term for i, term in zip(order, chosen, strict=False)}
            edges = [term_with(edge, earlier) for edge in boundaries(formula, names[axis], later)]
            starts = [0, *(start[axis] for start in shared[:2])]
            multiples = (1, -1, 3, -3, 8, -8)
            distant = [combine((k, "far"), (1, start)) for k in multiples for start in starts]
            yield from shifted([*distant[: 2 * len(starts)], *edges, *starts, *distant], period)
            yield from shifted(
                [combine((k, "far"), (1, e)) for k in (1, -1) for e in edges], period
            )

        axes = list(range(len(names)))
        for width in (1, 3):
            for first in axes:
                order = axes[first:] + axes[:first]
                turned = _reordered(points, order)
                for terms in terms_within(turned, model, partial(offers, order), width):
                    yield tuple(terms[order.index(axis)] for axis in axes)


def _reordered(points: isl.Set, order: Sequence[int]) -> isl.Set:
    old, new = (", ".join(f"y{axis}" for axis in axes) for axes in (sorted(order), order))
    return points.apply(isl.Map(f"{{ [{old}] -> [{new}] }}"))
