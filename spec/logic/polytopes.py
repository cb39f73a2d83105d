"""Counting the integer points of a wide polytope from a few of its slices (Ehrhart's theory).

As the first coordinate t moves between those of two vertices, the size of the slice at t is a
polynomial on each residue class of t, of a degree no higher than the slice's dimension. The period
divides the denominators of the slice's vertices, and so the minors of the other coordinates.
"""

from collections.abc import Callable, Sequence
from itertools import combinations, pairwise
from math import comb, lcm

_MINORS = 5_000
_SLICES = 20_000


def sum_of_slices(rows: list[list[int]], span: range, size: Callable[[int], int]) -> int | None:
    """The sum of `size` over the span of the first coordinate, or None if this is no short cut.

    Each row is one constraint of the polytope: a factor for each coordinate, and then a constant.
    """
    dimensions = len(rows[0]) - 1
    if max(comb(len(rows), dimensions), comb(len(rows), dimensions - 1)) > _MINORS:
        return None
    minors = (_determinant([r[1:-1] for r in some]) for some in combinations(rows, dimensions - 1))
    period, cuts = lcm(*filter(None, minors)), {span.start, span.stop}
    for some in combinations(rows, dimensions):
        if divisor := _determinant([row[:-1] for row in some]):
            vertex = _determinant([[-row[-1], *row[1:-1]] for row in some]) // divisor
            cuts.update(t for t in (vertex, vertex + 1) if t in span)
    if period * dimensions * len(cuts) > min(_SLICES, span.stop - span.start):
        return None
    total = 0
    for start, stop in pairwise(sorted(cuts)):
        for first in range(start, stop)[:period]:
            terms = (stop - first - 1) // period + 1
            differences = list(map(size, range(first, stop, period)[:dimensions]))
            for order in range(len(differences)):  # Newton's formula for the sum of a polynomial
                total += differences[0] * comb(terms, order + 1)
                differences = [b - a for a, b in pairwise(differences)]
    return total


def _determinant(rows: Sequence[list[int]], last_pivot: int = 1) -> int:
    """By Bareiss's elimination, whose divisions are all exact."""
    for index, (pivot, *top) in enumerate(rows):
        if pivot:
            rest = [
                [(pivot * x - head * y) // last_pivot for x, y in zip(row, top, strict=True)]
                for head, *row in [*rows[:index], *rows[index + 1 :]]
            ]
            return (-1 if index % 2 else 1) * (_determinant(rest, pivot) if rest else pivot)
    return 0
