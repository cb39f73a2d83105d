"""What the searches need from isl beyond the spec: a limit on work, and the extent of a set."""

from collections.abc import Callable
from typing import TypeVar

import islpy as isl

from limitcheck.checkers.runner.deadlines import Deadline
from limitcheck.spec.logic.solving import check_steps, integer, pieces, ranking, value

T = TypeVar("T")

_SET = isl.dim_type.set

STEPS_PER_SECOND = 4_000_000
"""Roughly how fast isl counts its steps."""

_LONGEST = 10**9
"""Seconds. The count of steps must fit a machine word."""


class OutOfSteps(Exception):
    """isl used up the steps that it was allowed, or failed one of its own assertions."""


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
        result = work()
        check_steps()
        return result
    except (isl.Error, TypeError) as error:  # A failed implicit conversion is a TypeError.
        if 'Assertion "' in str(error):
            raise OutOfSteps from None
        # The first failure inside isl sets off others, so the message does not tell the cause.
        try:
            check_steps()
        except isl.Error:
            raise OutOfSteps from None
        raise
    finally:
        context.set_max_operations(0)


def radius(points: isl.Set) -> int:
    """The largest norm in a finite set."""
    ranked = points.apply(ranking(points.dim(_SET)))
    return max((integer(piece.dim_max_val(0)) for piece in pieces(ranked)), default=0)


def steps_within(piece: isl.Set) -> isl.Set:
    """The steps that lead from any point of a convex piece to another, however often taken."""
    # With its quotients as further coordinates, a piece is a polyhedron.
    lifted = piece.get_basic_sets()[0].lift().flatten()
    cone = isl.BasicSet.universe(lifted.get_space())
    for constraint in lifted.get_constraints():
        cone = cone.add_constraint(constraint.set_constant_val(value(0)))
    size = piece.dim(_SET)
    return isl.Set.from_basic_set(cone).project_out(_SET, size, lifted.dim(_SET) - size)
