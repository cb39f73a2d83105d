"""What becomes of a set of integer points as some of its coordinates run off along a ray.

Along a + k·v, each comparison in a formula without quantifiers changes at a constant rate, if v is
a multiple of the formula's period. The signs of these rates decide the formula for all large k.
"""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import reduce
from math import gcd, lcm
from typing import NamedTuple

import islpy as isl

from limitcheck.spec.logic.rewriting import combine, every, names
from limitcheck.spec.logic.solving import Vector, everything, solutions
from limitcheck.spec.logic.terms import Comparison, Formula, Relation, Term

_SET = isl.dim_type.set


def moved(start: Sequence[Term], step: Vector, times: Term) -> list[Term]:
    """The point start + times·step."""
    return [combine((1, a), (v, times)) for a, v in zip(start, step, strict=True)]


def image_of(
    inputs: Sequence[str], outputs: Sequence[Term], where: Formula = True, *others: str
) -> isl.Map:
    """Relates the inputs to the outputs, for all values of the `others` at which `where` holds."""
    image = names("image", len(outputs))
    equations = (Comparison(y, "==", term) for y, term in zip(image, outputs, strict=True))
    graph = solutions(every(where, *equations), [*others, *inputs, *image])
    relation = isl.Map.from_range(graph.project_out(_SET, 0, len(others)))
    return relation.move_dims(isl.dim_type.in_, 0, isl.dim_type.out, 0, len(inputs))


class Piece(NamedTuple):
    """A convex part of a set, and how its constraints change with the last few coordinates."""

    points: isl.BasicSet
    constraints: tuple[tuple[isl.Constraint, Vector], ...]
    """Each with its rate: along the direction v it changes at a positive multiple of rate·v."""
    period: int

    def directions(self, among: isl.Set) -> isl.Set:
        """Those of the directions in which a ray from any point of the piece stays inside it."""
        signs = (_signed(r, "==" if c.is_equality() else ">=") for c, r in self.constraints)
        return reduce(isl.Set.intersect, signs, among)

    def eventually(self, direction: Vector) -> isl.Set:
        """The points from which the ray in this direction ends up inside the piece."""
        kept = isl.Set.universe(self.points.get_space())
        for constraint, rate in self.constraints:
            change = sum(r * v for r, v in zip(rate, direction, strict=True))
            if change == 0:
                kept = kept.intersect(
                    isl.Set.from_basic_set(isl.BasicSet.from_constraint(constraint))
                )
            elif change < 0 or constraint.is_equality():
                return isl.Set.empty(kept.get_space())
        return kept


def pieces_of(points: isl.Set, moving: int) -> list[Piece]:
    """The non-empty convex parts of a set whose last `moving` coordinates are to run off."""
    found = []
    for part in points.compute_divs().get_basic_sets():
        if not part.is_empty():
            axes = range(part.dim(_SET) - moving, part.dim(_SET))
            rated = [(c, *_rate(c.get_aff(), axes)) for c in part.get_constraints()]
            constraints = tuple((c, _primitive(rate)) for c, rate, _ in rated)
            found.append(Piece(part, constraints, lcm(*(period for *_, period in rated))))
    return found


def _rate(affine: isl.Aff, axes: Sequence[int]) -> tuple[list[Fraction], int]:
    """The growth of an expression along each axis, and a step after which its roundings repeat."""
    rate = [_fraction(affine.get_coefficient_val(isl.dim_type.in_, axis)) for axis in axes]
    period = 1
    for index in range(affine.dim(isl.dim_type.div)):
        if factor := _fraction(affine.get_coefficient_val(isl.dim_type.div, index)):
            inner, repeat = _rate(affine.get_div(index), axes)
            rate = [r + factor * i for r, i in zip(rate, inner, strict=True)]
            period = lcm(period, repeat, *(i.denominator for i in inner))
    return rate, period


def _fraction(number: isl.Val) -> Fraction:
    return Fraction(str(number))


def _primitive(rate: Sequence[Fraction]) -> Vector:
    """The shortest integer vector that points the same way."""
    scale = lcm(*(r.denominator for r in rate))
    whole = [int(r * scale) for r in rate]
    return tuple(r // (gcd(*whole) or 1) for r in whole)


def _signed(rate: Vector, relation: Relation) -> isl.Set:
    """The directions v for which rate·v has this relation to 0."""
    axes = names("v", len(rate))
    return solutions(Comparison(combine(*zip(rate, axes, strict=True)), relation, 0), axes)


def cones(pieces: Iterable[Piece], moving: int) -> Iterator[isl.Set]:
    """All directions, split into convex cones within which every rate keeps its sign."""
    rates = {max(r, tuple(-x for x in r)) for p in pieces for _, r in p.constraints if any(r)}

    def split(cone: isl.Set, rest: Sequence[Vector]) -> Iterator[isl.Set]:
        if cone.is_empty():
            return
        if not rest:
            yield cone
            return
        for relation in (">", "<", "=="):
            yield from split(cone.intersect(_signed(rest[0], relation)), rest[1:])

    return split(everything(moving), sorted(rates, reverse=True))
