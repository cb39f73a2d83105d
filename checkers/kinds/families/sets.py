"""What the searches need from isl beyond the spec: a limit on work, and the extent of a set."""

from collections.abc import Callable
from typing import TypeVar

import islpy as isl

from limitcheck.checkers.runner.deadlines import Deadline
from limitcheck.spec.sets.presburger import integer, pieces, ranking

T = TypeVar("T")

STEPS_PER_SECOND = 4_000_000
"""Roughly how fast isl counts its steps."""

_LONGEST = 10**9
"""Seconds. The count of steps must fit a machine word."""


class OutOfSteps(Exception):
    """isl used up the steps that it was allowed."""


def steps_in(seconds: float) -> int:
    """About as many steps as take so long. There is at least one, since 0 would set no limit."""
    return max(1, round(min(seconds, _LONGEST) * STEPS_PER_SECOND))


def steps_left(deadline: Deadline) -> int:
    """About as many steps as fit before the deadline, with a second to spare."""
    left = deadline.remaining()
    return steps_in(_LONGEST if left is None else 1 + left)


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


def radius(points: isl.Set) -> int:
    """The largest norm in a finite set."""
    ranked = points.apply(ranking(points.dim(isl.dim_type.set)))
    return max((integer(piece.dim_max_val(0)) for piece in pieces(ranked)), default=0)
