"""Sets of integer points defined by formulas. The set arithmetic is isl's, and is trusted."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cache, reduce
from heapq import merge
from itertools import groupby, islice
from string import ascii_lowercase
from typing import TypeAlias

import islpy as isl

from limitcheck.spec.logic import terms
from limitcheck.spec.logic.terms import Formula, Term
from limitcheck.spec.sets.languages import Language, Point, plain_point
from limitcheck.spec.sizes import INF, Size

Vector: TypeAlias = tuple[int, ...]

_SET = isl.dim_type.set
_LINE_STARTS = 3
_FEW_PIECES = 64
_RELATIONS = {
    "==": "eq_set",
    "!=": "ne_set",
    "<": "lt_set",
    "<=": "le_set",
    ">": "gt_set",
    ">=": "ge_set",
}


def value(number: int) -> isl.Val:
    """An integer of any size, for isl."""
    return isl.Val.read_from_str(isl.DEFAULT_CONTEXT, str(number))


def integer(number: isl.Val) -> int:
    """An integer of any size, from isl."""
    return int(str(number))


def everything(dimensions: int) -> isl.Set:
    """All of ℤ^k."""
    return isl.Set.universe(isl.Space.set_alloc(isl.DEFAULT_CONTEXT, 0, dimensions))


def solutions(formula: Formula, variables: Sequence[str]) -> isl.Set:
    """The integer values of the variables, in this order, that satisfy the formula."""
    space = everything(len(variables))
    match formula:
        case bool():
            return space if formula else space.complement()
        case terms.Comparison(terms.Remainder(term, divisor), "!=", int(residue)) if (
            0 <= residue < divisor
        ):
            # One convex piece in place of two, so that 30 of these do not meet in 2^30 pieces.
            shifted = terms.Remainder(terms.Sum((term, -residue)), divisor)
            return solutions(terms.Comparison(shifted, ">", 0), variables)
        case terms.Comparison(left, relation, right):
            compare = getattr(_affine(left, variables), _RELATIONS[relation])
            return compare(_affine(right, variables))
        case terms.Not(inner):
            return solutions(inner, variables).complement()
        case terms.And(parts):
            return reduce(lambda s, part: s.intersect(solutions(part, variables)), parts, space)
        case terms.Or(parts):
            empty = space.complement()
            return reduce(lambda s, part: s.union(solutions(part, variables)), parts, empty)
        case terms.Exists(variable, inner):
            lifted = solutions(inner, [*variables, variable])
            return lifted.project_out(_SET, len(variables), 1).compute_divs()


def _affine(term: Term, variables: Sequence[str]) -> isl.Aff:
    space = isl.LocalSpace.from_space(everything(len(variables)).get_space())
    match term:
        case int():
            return isl.Aff.val_on_domain(space, value(term))
        case str():
            return isl.Aff.var_on_domain(space, _SET, variables.index(term))
        case terms.Sum(parts):
            return reduce(isl.Aff.add, (_affine(part, variables) for part in parts))
        case terms.Scaled(factor, inner):
            return _affine(inner, variables).scale_val(value(factor))
        case terms.Quotient(inner, divisor):
            return _affine(inner, variables).scale_down_val(value(divisor)).floor()
        case terms.Remainder(inner, divisor):
            return _affine(inner, variables).mod_val(value(divisor))


def singleton(vector: Vector) -> isl.Set:
    """The set of this one vector."""
    points = everything(len(vector))
    for axis, coordinate in enumerate(vector):
        points = points.fix_val(_SET, axis, value(coordinate))
    return points


def is_finite(points: isl.Set) -> bool:
    """A convex piece with an integer point has infinitely many exactly when it is unbounded."""
    pieces = points.compute_divs().get_basic_sets()
    return all(piece.is_bounded() or piece.is_empty() for piece in pieces)


def with_infinite_image(relation: isl.Map) -> isl.Set:
    """The values that are related to infinitely many points.

    Whether a convex piece is bounded does not depend on constants, so the values become constants.
    """
    inputs = relation.dim(isl.dim_type.in_)
    found = everything(inputs).complement()
    for piece in relation.compute_divs().get_basic_maps():
        if (
            not piece.move_dims(isl.dim_type.param, 0, isl.dim_type.in_, 0, inputs)
            .range()
            .is_bounded()
        ):
            found = found.union(piece.domain())
    return found


def simplified(relation: isl.Map) -> isl.Map:
    """The same relation in fewer pieces. isl can crash if it merges pieces that are redundant."""
    return relation.remove_redundancies().coalesce()


def without(points: isl.Set, removed: isl.Set) -> isl.Set:
    """The difference. isl is slow to remove many scattered pieces, so they are taken by halves."""
    if removed.n_basic_set() > _FEW_PIECES:
        parts = pieces(removed)
        for axis in range(points.dim(_SET)):
            places = (part.sample_point().get_coordinate_val(_SET, axis) for part in parts)
            middle = sorted([0, *map(integer, places)])[len(parts) // 2]
            low = everything(points.dim(_SET)).upper_bound_val(_SET, axis, value(middle))
            halves = [
                (points.intersect(half), removed.intersect(half))
                for half in (low, low.complement())
            ]
            if all(len(pieces(there)) < 3 * len(parts) // 4 for _, there in halves):
                return without(*halves[0]).union(without(*halves[1]))
    return points.subtract(removed)


def count(points: isl.Set) -> int:
    """The size of a finite set. isl counts line by line, so products are split up first."""
    return sum(map(_count_piece, points.compute_divs().make_disjoint().get_basic_sets()))


def _count_piece(piece: isl.BasicSet) -> int:
    points, dimensions = isl.Set.from_basic_set(piece), piece.dim(_SET)
    for axis in range(dimensions if dimensions > 1 else 0):
        by_axis = isl.Map.from_range(points).move_dims(
            isl.dim_type.in_, 0, isl.dim_type.out, axis, 1
        )
        side, rest = by_axis.domain(), by_axis.range()
        if isl.Map.from_domain_and_range(side, rest).is_subset(by_axis):
            return count(side) * count(rest)
    return integer(points.count_val())


@cache
def ranking(dimensions: int) -> isl.Map:
    """Sends x to (Σ|x_i|, x). The lexicographic order of the images is the natural order."""
    names = [f"x{axis}" for axis in range(dimensions)]
    norm = " + ".join(f"max({x}, -{x})" for x in names) or "0"
    return isl.Map(f"{{ [{', '.join(names)}] -> [{', '.join([norm, *names])}] }}")


def pieces(points: isl.Set) -> list[isl.Set]:
    """The convex pieces that hold a point. With an empty one, isl's optimum can be NaN."""
    return [isl.Set.from_basic_set(p) for p in points.get_basic_sets() if not p.is_empty()]


def least(piece: isl.Set) -> Vector:
    """The first point in lexicographic order. isl's `lexmin` fails on some sets with remainders."""
    found = []
    for axis in range(piece.dim(_SET)):
        found.append(piece.dim_min_val(axis))
        piece = piece.fix_val(_SET, axis, found[-1])
    return tuple(map(integer, found))


def vectors(points: isl.Set) -> Iterator[Vector]:
    """All the points in natural order: by Σ|x_i|, then lexicographically."""
    ranks = merge(*map(_ascending, pieces(points.apply(ranking(points.dim(_SET))))))
    return (rank[1:] for rank, _ in groupby(ranks))  # Pieces may overlap.


def _ascending(piece: isl.Set) -> Iterator[Vector]:
    """The points of a convex piece in lexicographic order."""
    rest = [piece]
    while rest:
        yield (point := min(map(least, rest)))
        rest = pieces(piece.lex_gt_set(singleton(point)).domain())


def hull(points: isl.Set) -> isl.Set:
    """One convex piece that holds the set."""
    return isl.Set.from_basic_set(points.remove_divs().unshifted_simple_hull())


def axis_lines(points: isl.Set) -> Iterator[isl.Set]:
    """The parts of the set in which one coordinate varies, through each of its first few points."""
    for start in islice(vectors(points), _LINE_STARTS):
        for axis in range(len(start)):
            line = singleton(start).eliminate(_SET, axis, 1)
            yield points.intersect(line)


def as_vector(point: object, dimensions: int) -> Vector:
    """The coordinates of a point of ℤ^k. Raises `InputError` if it is no such point."""
    return (plain_point(point, 0),) if dimensions == 1 else plain_point(point, (0,) * dimensions)


def as_point(vector: Vector) -> Point:
    """The point with these coordinates."""
    return vector[0] if len(vector) == 1 else vector


def listed(points: Iterable[object], dimensions: int) -> isl.Set:
    """The set of these points of ℤ^k."""
    found = (as_vector(point, dimensions) for point in points)
    return reduce(isl.Set.union, map(singleton, found), everything(dimensions).complement())


class PresburgerSet(Language):
    """A subset of ℤ^k. Its points are integers if k = 1, and tuples otherwise.

    The names of its coordinates serve only to show it. They are x, or a, b, c, … by default.
    """

    def __init__(self, points: isl.Set, coordinates: Sequence[str] = ()) -> None:
        self.points = points
        self.dimensions: int = points.dim(_SET)
        default = "x" if self.dimensions == 1 else ascii_lowercase[: self.dimensions]
        self.coordinates = tuple(coordinates or default)

    def like(self, points: isl.Set) -> "PresburgerSet":
        """Another set in the same space."""
        return PresburgerSet(points, self.coordinates)

    def of(self, points: Iterable[Point]) -> "PresburgerSet":
        """The set of these points, in the same space."""
        return self.like(listed(points, self.dimensions))

    def __contains__(self, point: object) -> bool:
        vector = as_vector(point, self.dimensions)
        return not self.points.intersect(singleton(vector)).is_empty()

    def __iter__(self) -> Iterator[Point]:
        return map(as_point, vectors(self.points))

    def __and__(self, other: "PresburgerSet") -> "PresburgerSet":
        return self.like(self.points.intersect(other.points))

    def __or__(self, other: "PresburgerSet") -> "PresburgerSet":
        return self.like(self.points.union(other.points))

    def __sub__(self, other: "PresburgerSet") -> "PresburgerSet":
        return self.like(self.points.subtract(other.points))

    def size(self) -> Size:
        return count(self.points) if self.is_finite() else INF

    def is_finite(self) -> bool:
        return is_finite(self.points)

    def is_empty(self) -> bool:
        return bool(self.points.is_empty())

    def encoding(self) -> Hashable:
        return PresburgerSet, self.dimensions

    def formula(self) -> str:
        from limitcheck.spec.logic.conditions import formula_text

        return formula_text(self.points, self.coordinates)

    def notation(self) -> str:
        point = ", ".join(self.coordinates)
        return f"{{{point if self.dimensions == 1 else f'({point})'} : {self.formula()}}}"
