"""Guessing the ways in which a class's sets run off to infinity. No verdict rests on a guess."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, combinations, islice
from math import gcd, lcm
from typing import NamedTuple

import islpy as isl

from limitcheck.spec.kinds.families.classes import FamilyClass
from limitcheck.spec.sets.presburger import (
    PresburgerSet,
    Vector,
    everything,
    integer,
    singleton,
    value,
    vectors,
)


class Ray(NamedTuple):
    """The points anchor + shift + t·direction. The anchor names a point of a query, or is blank."""

    anchor: str
    shift: Vector
    direction: Vector


class Compass:
    """The directions and the step that the formulas of a class suggest."""

    def __init__(self, hypotheses: FamilyClass) -> None:
        size = hypotheses.universe.dimensions
        relations = (r for f in hypotheses.families for r in (f.certain, f.possible))
        pieces = [p for r in relations for p in r.wrap().compute_divs().get_basic_sets()]
        normals = (_factors(c)[-size:] for piece in pieces for c in piece.get_constraints())
        edges = [edge for normal in normals for edge in _along(normal)]
        self.stride = _stride(pieces)
        """A step that changes no remainder."""
        short = [v for v in islice(vectors(everything(size)), 60) if gcd(*v) == 1]
        short = [tuple(-step for step in vector) for vector in short]
        self.directions = list(dict.fromkeys(chain(short[: 2 * size], sorted(edges), short)))
        """The axes, the edges of the supports, then other short vectors."""

    def ray_within(self, points: PresburgerSet, anchors: Mapping[str, Vector]) -> Ray | None:
        """A ray whose far end lies in an infinite set. A small shift is likely to recur."""
        starts = {"": (0,) * points.dimensions, **anchors}
        # An intersection can have remainders that no formula mentions, as that of all x ≠ 2p.
        stride = lcm(self.stride, _stride(points.points.compute_divs().get_basic_sets()))
        near = 10**4 * (stride + max(sum(map(abs, start)) for start in starts.values()))
        found: list[Ray] = []
        for primitive in self.directions[: 4 * points.dimensions**2]:
            direction = tuple(stride * step for step in primitive)
            ahead = _seen_from(tuple(100 * near * step for step in direction), points.points)
            close = _within(near, ahead)
            if not close.is_empty():
                for name, start in starts.items():
                    found.append(Ray(name, next(vectors(_seen_from(start, close))), direction))
        return min(found, key=lambda ray: (sum(map(abs, ray.shift)), ray.anchor), default=None)


def _stride(pieces: Iterable[isl.BasicSet]) -> int:
    divisors: list[int] = []
    for piece in pieces:
        quotients = map(piece.get_div, range(piece.dim(isl.dim_type.div)))
        divisors += (integer(quotient.get_denominator_val()) for quotient in quotients)
        equations = (c for c in piece.get_constraints() if c.is_equality())
        divisors += (factor for equation in equations for factor in _factors(equation) if factor)
    return lcm(*divisors)


def _factors(constraint: isl.Constraint) -> list[int]:
    axes = range(constraint.get_space().dim(isl.dim_type.set))
    return [integer(constraint.get_coefficient_val(isl.dim_type.set, axis)) for axis in axes]


def _along(normal: list[int]) -> Iterator[Vector]:
    """Directions that lie in a hyperplane and move just two coordinates."""
    for i, j in combinations(range(len(normal)), 2):
        if normal[i] and normal[j]:
            for unit in (gcd(normal[i], normal[j]), -gcd(normal[i], normal[j])):
                steps = {i: normal[j] // unit, j: -normal[i] // unit}
                yield tuple(steps.get(axis, 0) for axis in range(len(normal)))


def _within(bound: int, points: isl.Set) -> isl.Set:
    for axis in range(points.dim(isl.dim_type.set)):
        points = points.lower_bound_val(isl.dim_type.set, axis, value(-bound))
        points = points.upper_bound_val(isl.dim_type.set, axis, value(bound))
    return points.coalesce()


def _seen_from(origin: Vector, points: isl.Set) -> isl.Set:
    return points.sum(singleton(tuple(-x for x in origin)))
