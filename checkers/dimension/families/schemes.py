"""The search for a scheme that shows NC_0 or NC_1 infinite. Only its direction is guessed."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, islice
from math import gcd, lcm

from limitcheck.checkers.dimension.families.sets import OutOfSteps, limited, period
from limitcheck.spec.generation import presburger
from limitcheck.spec.generation.families import FamilyClass
from limitcheck.spec.generation.family_witnesses import Escape, Progression, escape_offsets
from limitcheck.spec.generation.presburger import Vector
from limitcheck.spec.generation.witnesses import InvalidWitness

Scheme = Progression | Escape
FIRST_STEPS = 100_000


def scheme_search(hypotheses: FamilyClass, level: int) -> Iterator[Scheme | None]:
    """None after each attempt that fails, then a certified scheme if one is ever found.

    Each round adds directions, and gives twice the steps to the attempts that ran out of them.
    """
    dimensions = hypotheses.universe.dimensions
    sets = [hypotheses.universe.points, *(f.possible.wrap() for f in hypotheses.families)]
    sets += (family.required.wrap() for family in hypotheses.families)
    stride = lcm(*map(period, sets))
    tried: set[tuple[Vector, int]] = set()
    pending: list[Callable[[], Scheme | None]] = []
    for round_ in count():
        ratios = (0,) if level == 0 else (0, 2, 4 ** (round_ + 1))
        for multiple in dict.fromkeys([1, stride, stride * lcm(*range(1, round_ + 2))]):
            for primitive in islice(_directions(dimensions), 2 * dimensions**2 * (round_ + 1)):
                direction = tuple(multiple * step for step in primitive)
                for ratio in ratios:
                    # A progression read backwards is one too.
                    if (direction, ratio) not in tried and (ratio or direction > (0,) * dimensions):
                        tried.add((direction, ratio))
                        pending.append(partial(_attempt, hypotheses, level, direction, ratio))
        attempts, pending = pending, []
        for attempt in attempts:
            try:
                scheme = limited(FIRST_STEPS << min(round_, 8), attempt)
            except OutOfSteps:
                scheme = None
                pending.append(attempt)
            if scheme is not None:
                scheme.certify(
                    hypotheses, level
                )  # once more, with nothing that could cut isl short
            yield scheme


def _directions(dimensions: int) -> Iterator[Vector]:
    """The vectors whose entries have no common factor, shortest first."""
    if dimensions == 1:
        return iter([(1,), (-1,)])
    backwards = (v for v in presburger.vectors(presburger.everything(dimensions)) if gcd(*v) == 1)
    return (tuple(-step for step in vector) for vector in backwards)


def _attempt(hypotheses: FamilyClass, level: int, direction: Vector, ratio: int) -> Scheme | None:
    """An escape with this ratio, or a progression if that is 0."""
    if ratio:
        offset = next(presburger.vectors(escape_offsets(hypotheses, direction, ratio)), None)
        return None if offset is None else Escape(offset, direction, ratio)
    progression = Progression(direction, level)
    try:
        progression.certify(hypotheses, level)
    except InvalidWitness:
        return None
    return progression
