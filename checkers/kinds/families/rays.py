"""Guessing the ways in which a class's sets run off to infinity. No verdict rests on a guess."""

from collections.abc import Iterable, Iterator, Mapping
from functools import reduce
from itertools import chain, combinations, count, islice
from math import gcd, lcm
from typing import NamedTuple

import islpy as isl

from limitcheck.spec.kinds.families.family_classes import FamilyClass
from limitcheck.spec.logic.solving import Vector, integer, singleton, value
from limitcheck.spec.sets.presburger import PresburgerSet

_DIRECTIONS = 60
_MOST_FACTORS = 3
_SHIFTS = 4
"""The most shifts that are offered for one anchor, direction and bound."""
_SMALL = 3
"""Every bound on the shift up to this is tried. A larger one is tried only if no ray is found."""


class Ray(NamedTuple):
    """The points anchor + shift + t·direction. The anchor names a point of a query, or is blank."""

    anchor: str
    shift: Vector
    direction: Vector

    @property
    def is_axial(self) -> bool:
        return sum(map(bool, self.direction)) == 1

    def far_point(self, anchors: Mapping[str, Vector], far: int) -> Vector:
        """The point at t = `far`, given where the anchors are."""
        steps = zip(anchors[self.anchor], self.shift, self.direction, strict=True)
        return tuple(x * self.follows(i) + s + far * d for i, (x, s, d) in enumerate(steps))

    def follows(self, axis: int) -> bool:
        """Along an axis only the remainder matters, so there the shift is from 0."""
        return not self.direction[axis] or not self.is_axial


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
        equations = [
            _factors(c)
            for p in pieces
            for c in p.get_constraints()
            if c.is_equality() and not c.involves_dims(isl.dim_type.div, 0, p.dim(isl.dim_type.div))
        ]
        found = {k for factors in equations for k in _multiples(factors[:-size], factors[-size:])}
        self.factors = sorted(found, key=lambda k: (abs(k), k))[:_MOST_FACTORS]
        """The k for which a support says that a coordinate is k times a parameter, or nearly."""
        self._size, self._edges = size, sorted(edges)
        self.directions = self.first(_DIRECTIONS)

    def first(self, wanted: int) -> list[Vector]:
        """So many directions: the axes, the edges of the supports, then all others by length."""
        short = [tuple(-x for x in v) for v in islice(_primitive_vectors(self._size), wanted)]
        return list(dict.fromkeys(chain(short[: 2 * self._size], self._edges, short)))[:wanted]

    def rays_within(
        self,
        points: PresburgerSet,
        anchors: Mapping[str, Vector],
        offsets: Mapping[str, Vector] | None = None,
    ) -> Iterator[Ray]:
        """Rays whose far ends lie in an infinite set, with the smallest shifts first.

        The `offsets` are further anchors, for rays along an axis only.
        """
        starts = {"": (0,) * points.dimensions, **anchors}
        endless = [p for p in points.points.compute_divs().get_basic_sets() if not p.is_bounded()]
        # An intersection can have remainders that no formula mentions, as that of all x ≠ 2p.
        stride = lcm(self.stride, _stride(endless))
        near = 10**4 * (stride + max(sum(map(abs, start)) for start in starts.values()))
        whole = reduce(isl.Set.union, map(isl.Set.from_basic_set, endless))
        shifts: list[tuple[Ray, isl.Set]] = []
        for primitive in self.first(4 * points.dimensions**2):
            direction = tuple(stride * step for step in primitive)
            close = _within(
                [near] * len(direction), _seen_from(tuple(100 * near * x for x in direction), whole)
            )
            more = offsets if offsets and Ray("", (), direction).is_axial else {}
            for name, start in () if close.is_empty() else (*starts.items(), *more.items()):
                ray = Ray(name, (), direction)
                origin = tuple(x * ray.follows(axis) for axis, x in enumerate(start))
                shifts.append((ray, _seen_from(origin, close)))
        shifts.sort(key=lambda pair: pair[0].anchor not in starts)
        found: set[Ray] = set()
        for bound in (*range(_SMALL + 1), stride, 4 * stride, 100 * stride, 2 * near):
            if found and bound > _SMALL:
                return
            for ray, possible in shifts:
                # A remainder costs nothing, so only the shift across the ray is kept small.
                tied = (
                    ray.follows(i) and bool(ray.anchor or not x)
                    for i, x in enumerate(ray.direction)
                )
                bounds = [bound if is_tied else bound + stride for is_tied in tied]
                if not (small := _within(bounds, possible)).is_empty():
                    for shift in islice(PresburgerSet(small).vectors(), _SHIFTS):
                        if (shifted := ray._replace(shift=shift)) not in found:
                            found.add(shifted)
                            yield shifted


def _primitive_vectors(size: int) -> Iterator[Vector]:
    """The vectors with no common factor, by the sum of their absolute values."""

    def of_norm(norm: int, length: int) -> Iterator[Vector]:
        if length == 1:
            yield from dict.fromkeys([(-norm,), (norm,)])
            return
        for first in range(-norm, norm + 1):
            yield from ((first, *rest) for rest in of_norm(norm - abs(first), length - 1))

    for norm in count(1) if size > 1 else [1]:
        yield from (vector for vector in of_norm(norm, size) if gcd(*vector) == 1)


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


def _multiples(parameters: list[int], coordinates: list[int]) -> list[int]:
    """The factors of the parameters in an equation, once it is solved for its one coordinate."""
    sign = sum(coordinates)
    return [-k * sign for k in parameters if k] if sum(map(abs, coordinates)) == 1 else []


def _along(normal: list[int]) -> Iterator[Vector]:
    """Directions that lie in a hyperplane and move just two coordinates."""
    for i, j in combinations(range(len(normal)), 2):
        if normal[i] and normal[j]:
            for unit in (gcd(normal[i], normal[j]), -gcd(normal[i], normal[j])):
                steps = {i: normal[j] // unit, j: -normal[i] // unit}
                yield tuple(steps.get(axis, 0) for axis in range(len(normal)))


def _within(bounds: Iterable[int], points: isl.Set) -> isl.Set:
    for axis, bound in enumerate(bounds):
        points = points.lower_bound_val(isl.dim_type.set, axis, value(-bound))
        points = points.upper_bound_val(isl.dim_type.set, axis, value(bound))
    return points


def _seen_from(origin: Vector, points: isl.Set) -> isl.Set:
    return points.sum(singleton(tuple(-x for x in origin)))
