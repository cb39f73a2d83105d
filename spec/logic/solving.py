"""Deciding formulas with isl: their solutions, and the size, order and points of such sets.

The set arithmetic is isl's, and is trusted. The functions here keep clear of its slow cases.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache, reduce
from heapq import merge
from itertools import groupby, islice, zip_longest
from math import inf, prod
from typing import NamedTuple, TypeAlias

from limitcheck.spec.logic import terms
from limitcheck.spec.logic.isl_loading import isl
from limitcheck.spec.logic.polytopes import sum_of_slices
from limitcheck.spec.logic.terms import Formula, Term

Vector: TypeAlias = tuple[int, ...]
Test: TypeAlias = Callable[..., bool]

_LINE_STARTS = 3
_FEW_PIECES = 48
_SEARCHED = 6
_BATCH = 500
_COUNTED_BY_ISL = 10**9
_RELATIONS = {
    "==": "eq_set",
    "!=": "ne_set",
    "<": "lt_set",
    "<=": "le_set",
    ">": "gt_set",
    ">=": "ge_set",
}


@lru_cache(maxsize=1024)
def value(number: int) -> isl.Val:
    """An integer of any size, for isl."""
    return isl.Val.read_from_str(isl.DEFAULT_CONTEXT, str(number))


def integer(number: isl.Val) -> int:
    """An integer of any size, from isl."""
    return int(number.to_str())


def check_steps() -> None:
    """Raise isl's error if it has used up the steps allowed. Not all of its functions say so."""
    isl.Val.zero(isl.DEFAULT_CONTEXT)


def text_of(points: isl.Set) -> str:
    """A text that only an equal set can have. Out of steps, isl would write any set as `{ }`."""
    text = str(points)
    check_steps()
    return text


@cache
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
            return united((solutions(part, variables) for part in parts), len(variables))
        case terms.Exists(variable, inner):
            lifted = solutions(inner, [*variables, variable])
            return lifted.project_out(isl.dim_type.set, len(variables), 1).compute_divs()


def _affine(term: Term, variables: Sequence[str]) -> isl.Aff:
    space = isl.LocalSpace.from_space(everything(len(variables)).get_space())
    match term:
        case int():
            return isl.Aff.val_on_domain(space, value(term))
        case str():
            return isl.Aff.var_on_domain(space, isl.dim_type.set, variables.index(term))
        case terms.Sum(parts):
            return reduce(isl.Aff.add, (_affine(part, variables) for part in parts or (0,)))
        case terms.Scaled(factor, inner):
            return _affine(inner, variables).scale_val(value(factor))
        case terms.Quotient(inner, divisor):
            return _affine(inner, variables).scale_down_val(value(divisor)).floor()
        case terms.Remainder(inner, divisor):
            return _affine(inner, variables).mod_val(value(divisor))


@lru_cache(maxsize=1024)
def singleton(vector: Vector) -> isl.Set:
    """The set of this one vector."""
    points = everything(len(vector))
    for axis, coordinate in enumerate(vector):
        points = points.fix_val(isl.dim_type.set, axis, value(coordinate))
    return points


def united(parts: Iterable[isl.Set], dimensions: int = 0) -> isl.Set:
    """The union. isl copies both sides of each one, so the parts are joined in pairs."""
    sets = list(parts) or [everything(dimensions).complement()]
    while len(sets) > 1:
        sets = [reduce(isl.Set.union, sets[at : at + 2]) for at in range(0, len(sets), 2)]
    return sets[0]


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


def with_several_images(relation: isl.Map) -> isl.Set:
    """The values that are related to more than one point."""
    space = everything(relation.dim(isl.dim_type.out))
    return relation.intersect(relation.apply_range(space.lex_lt_set(space))).domain()


def as_relation(points: isl.Set, inputs: int) -> isl.Map:
    """Relates the first `inputs` coordinates of each point to its other coordinates."""
    return isl.Map.from_range(points).move_dims(isl.dim_type.in_, 0, isl.dim_type.out, 0, inputs)


def simplified(relation: isl.Map) -> isl.Map:
    """The same relation in fewer pieces. isl can crash if it merges pieces that are redundant."""
    return relation.remove_redundancies().coalesce()


class _Slabs(NamedTuple):
    """Sets cut across an axis. Slab i ends at `ends[i]`, and has a part of each set."""

    axis: int
    ends: list[int]
    parts: list[list[isl.Set]]


def _slabs(*sets: isl.Set) -> _Slabs | None:
    """Slabs with a few pieces each, if the sets have many that lie apart on some axis.

    Most of isl's operations compare every two pieces, so scattered sets are taken slab by slab.
    """
    if max(points.n_basic_set() for points in sets) <= _FEW_PIECES:
        return None
    space = isl.Set.universe(sets[0].get_space())
    numbered = [(index, piece) for index, points in enumerate(sets) for piece in pieces(points)]
    for axis in range(space.dim(isl.dim_type.set)):
        spans = [(_bound(p.dim_min_val(axis)), _bound(p.dim_max_val(axis))) for _, p in numbered]
        ends = sorted(
            {*sorted(x for span in spans for x in span if isinstance(x, int))[::_FEW_PIECES]}
        )
        met = [range(bisect_left(ends, low), bisect_left(ends, high) + 1) for low, high in spans]
        if sum(map(len, met)) > 3 * len(met):
            continue
        held: list[list[list[isl.Set]]] = [[[] for _ in sets] for _ in range(len(ends) + 1)]
        for (index, piece), places in zip(numbered, met, strict=True):
            for place in places:
                held[place][index].append(piece)
        if all(4 * sum(map(len, slab)) < 3 * len(met) for slab in held):
            parts, rest = [], space
            for slab, end in zip_longest(held, ends):
                here, rest = (rest, rest) if end is None else _halves(rest, axis, end)
                parts.append([here & reduce(isl.Set.union, each, here - here) for each in slab])
            return _Slabs(axis, ends, parts)
    return None


def _bound(number: isl.Val) -> int | float:
    return integer(number) if number.is_int() else number.sgn() * inf


def _halves(points: isl.Set, axis: int, middle: int) -> tuple[isl.Set, isl.Set]:
    """The set up to the middle of an axis, and beyond it."""
    return (
        points.upper_bound_val(isl.dim_type.set, axis, value(middle)),
        points.lower_bound_val(isl.dim_type.set, axis, value(middle + 1)).remove_redundancies(),
    )


def _coordinates(point: isl.Point) -> Vector:
    axes = range(point.get_space().dim(kind := isl.dim_type.set))
    return tuple(int(point.get_coordinate_val(kind, axis).to_str()) for axis in axes)


def without(points: isl.Set, removed: isl.Set) -> isl.Set:
    """The difference."""
    if (slabs := _slabs(points, removed)) is None:
        return points.subtract(removed)
    return united([without(*parts) for parts in slabs.parts])


def coalesced(points: isl.Set, context: isl.Set | None = None) -> isl.Set:
    """The same set in fewer pieces. With a context, it need be the same only within that."""
    if (slabs := _slabs(points)) is None:
        return points.coalesce() if context is None else points.coalesce().gist(context)
    merged = united([coalesced(part, context) for (part,) in slabs.parts])
    return coalesced(merged) if 2 * merged.n_basic_set() < points.n_basic_set() else merged


def membership(points: isl.Set, test_of: Callable[[isl.Set], Test]) -> Test:
    """A test of coordinates for the set, made of such tests for parts with few pieces."""
    if (slabs := _slabs(points)) is None:
        return test_of(points)
    axis, ends, tests = (
        slabs.axis,
        slabs.ends,
        [membership(part, test_of) for (part,) in slabs.parts],
    )
    return lambda *vector: tests[bisect_left(ends, vector[axis])](*vector)


def count(points: isl.Set) -> int:
    """The size of a finite set. isl counts line by line, so it is left only the narrow pieces."""
    if slabs := _slabs(points):
        return sum(count(part) for (part,) in slabs.parts)
    return sum(map(_count_piece, pieces(points.compute_divs().make_disjoint())))


def _count_piece(piece: isl.Set) -> int:
    axes = range(piece.dim(kind := isl.dim_type.set))
    if len(axes) < 2:
        return integer(piece.count_val())
    for axis in axes:
        by_axis = isl.Map.from_range(piece).move_dims(
            isl.dim_type.in_, 0, isl.dim_type.out, axis, 1
        )
        side, rest = by_axis.domain(), by_axis.range()
        if isl.Map.from_domain_and_range(side, rest).is_subset(by_axis):
            return count(side) * count(rest)

    def slice_size(first: int) -> int:
        return count(piece.fix_val(kind, 0, value(first)).project_out(kind, 0, 1))

    spans = [range(integer(piece.dim_min_val(a)), integer(piece.dim_max_val(a)) + 1) for a in axes]
    if prod(span.stop - span.start for span in spans) > _COUNTED_BY_ISL:
        (lifted,) = piece.lift().get_basic_sets()
        rows = [
            [integer(c.get_coefficient_val(kind, axis)) for axis in range(lifted.dim(kind))]
            + [integer(c.get_constant_val())]
            for c in lifted.get_constraints()
        ]
        if (total := sum_of_slices(rows, spans[0], slice_size)) is not None:
            return total
    return integer(piece.count_val())


@cache
def ranking(dimensions: int) -> isl.Map:
    """Sends x to (Σ|x_i|, x). The lexicographic order of the images is the natural order."""
    names = [f"x{axis}" for axis in range(dimensions)]
    norm = " + ".join(f"max({x}, -{x})" for x in names) or "0"
    return isl.Map(f"{{ [{', '.join(names)}] -> [{', '.join([norm, *names])}] }}")


def pieces(points: isl.Set) -> list[isl.Set]:
    """The convex pieces that hold a point. With an empty one, isl's optimum can be NaN."""
    return [isl.Set.from_basic_set(p) for p in points.get_basic_sets() if not p.is_empty()]


def least(piece: isl.Set, start: Vector = ()) -> Vector:
    """The first point in lexicographic order, where all are known to have this `start`.

    isl's `lexmin` fails on some sets with remainders.
    """
    found = []
    for axis in range(len(start), piece.dim(isl.dim_type.set)):
        found.append(piece.dim_min_val(axis))
        piece = piece.fix_val(isl.dim_type.set, axis, found[-1])
    return (*start, *map(integer, found))


def vectors(points: isl.Set, after: Vector | None = None) -> Iterator[Vector]:
    """All the points, or those `after` one, in natural order: by Σ|x_i|, then lexicographically."""
    ranked = points.apply(ranking(points.dim(isl.dim_type.set)))
    if after is not None:
        ranked = ranked.lex_gt_set(singleton((sum(map(abs, after)), *after))).domain()
    ranks = merge(*map(_ascending, pieces(ranked)))
    return (rank[1:] for rank, _ in groupby(ranks))  # Pieces may overlap.


def _ascending(piece: isl.Set) -> Iterator[Vector]:
    """The points of a convex piece in lexicographic order.

    A search for the next point is slow. So after the first few, all points whose first coordinate
    lies within some `width` of the last are listed at once, unless they are too many.
    """
    point: Vector | None = least(piece)
    given, width, retry = 0, 1, _SEARCHED
    while point is not None:
        yield point
        if (given := given + 1) >= retry:
            near, far = _halves(piece, 0, point[0] + width)
            later = near.lex_gt_set(singleton(point)).domain()
            if (found := _all_of(later, 8 * given + 64)) is not None:
                yield from sorted(found)
                width = 4 * width + 1 if len(found) < min(given, _BATCH) else width
                given, point = given + len(found), None if far.is_empty() else least(far)
                continue
            width, retry = width // 4, 0 if width else 2 * given
        point = _successor(piece, point)


def _successor(piece: isl.Set, point: Vector) -> Vector | None:
    """The next point of a convex piece: it agrees with this one on as many first axes as it can."""
    agreeing = [piece]
    for axis, x in enumerate(point[:-1]):
        agreeing.append(agreeing[-1].fix_val(isl.dim_type.set, axis, value(x)))
    for axis in reversed(range(len(point))):
        later = agreeing[axis].lower_bound_val(isl.dim_type.set, axis, value(point[axis] + 1))
        if not later.is_empty():
            return least(later, point[:axis])
    return None


def _all_of(points: isl.Set, most: int) -> list[Vector] | None:
    """The points of a finite set, or None if there are more than `most`."""
    found: list[isl.Point] = []

    def keep(point: isl.Point) -> isl.stat:
        found.append(point)
        return isl.stat.ok if len(found) <= most else isl.stat.error

    try:
        points.foreach_point(keep)
    except isl.Error:
        if len(found) <= most:
            raise
        return None
    return list(map(_coordinates, found))


def hull(points: isl.Set) -> isl.Set:
    """One convex piece that holds the set."""
    return isl.Set.from_basic_set(points.remove_divs().unshifted_simple_hull())


def axis_lines(points: isl.Set) -> Iterator[isl.Set]:
    """The parts of the set in which one coordinate varies, through each of its first few points."""
    for start in islice(vectors(points), _LINE_STARTS):
        for axis in range(len(start)):
            line = singleton(start).eliminate(isl.dim_type.set, axis, 1)
            yield points.intersect(line)
