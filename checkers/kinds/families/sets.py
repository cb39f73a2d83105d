"""What the searches need from isl beyond the spec: formulas read off sets, and a limit on work."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import TypeVar

import islpy as isl

from limitcheck.spec.sets import terms
from limitcheck.spec.sets.presburger import integer, pieces, ranking
from limitcheck.spec.sets.terms import Formula, Term

T = TypeVar("T")

STEPS_PER_SECOND = 4_000_000
"""Roughly how fast isl counts its steps."""


class OutOfSteps(Exception):
    """isl used up the steps that it was allowed."""


def limited(steps: int, work: Callable[[], T]) -> T:
    """The result of some set arithmetic, which has no other way of being stopped in process."""
    context = isl.DEFAULT_CONTEXT
    context.reset_operations()
    context.set_max_operations(steps)
    try:
        return work()
    except (isl.Error, TypeError):  # A failed implicit conversion is a TypeError.
        # The first failure inside isl sets off others, so the message does not tell the cause.
        try:
            isl.Val.zero(context)
        except isl.Error:
            raise OutOfSteps from None
        raise
    finally:
        context.set_max_operations(0)


def formula_of(points: isl.Set, variables: Sequence[str]) -> Formula:
    """A formula without quantifiers whose solutions are the set."""
    return terms.Or(
        tuple(
            terms.And(tuple(_comparison(c, variables) for c in _constraints(piece)))
            for piece in points.compute_divs().get_basic_sets()
        )
    )


def _constraints(piece: isl.BasicSet) -> list[isl.Constraint]:
    """Those that say more than what a quotient is."""
    return [c for c in piece.get_constraints() if c.is_equality() or not c.is_div_constraint()]


def _comparison(constraint: isl.Constraint, variables: Sequence[str]) -> Formula:
    parts = _parts(constraint.get_aff(), variables)
    return terms.Comparison(_sum(parts), "==" if constraint.is_equality() else ">=", 0)


def _parts(affine: isl.Aff, variables: Sequence[str]) -> Counter[Term]:
    """The factor of each term in an integer expression. Z3 does better with t % d than t // d."""
    parts: Counter[Term] = Counter({1: integer(affine.get_constant_val())})
    for axis, variable in enumerate(variables):
        parts[variable] = integer(affine.get_coefficient_val(isl.dim_type.in_, axis))
    for index in range(affine.dim(isl.dim_type.div)):
        if factor := integer(affine.get_coefficient_val(isl.dim_type.div, index)):
            fraction = affine.get_div(index)
            denominator = fraction.get_denominator_val()
            inner, divisor = (
                _parts(fraction.scale_val(denominator), variables),
                integer(denominator),
            )
            if factor % divisor:
                parts[terms.Quotient(_sum(inner), divisor)] += factor
            else:
                parts.update({term: factor // divisor * k for term, k in inner.items()})
                parts[terms.Remainder(_sum(inner), divisor)] -= factor // divisor
    return parts


def _sum(parts: Counter[Term]) -> Term:
    return terms.Sum(tuple(t if k == 1 else terms.Scaled(k, t) for t, k in parts.items() if k))


def radius(points: isl.Set) -> int:
    """The largest norm in a finite set."""
    ranked = points.apply(ranking(points.dim(isl.dim_type.set)))
    return max((integer(piece.dim_max_val(0)) for piece in pieces(ranked)), default=0)
