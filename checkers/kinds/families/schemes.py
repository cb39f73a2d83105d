"""The search for a scheme that shows NC_0 or NC_1 infinite. A guess is checked by the spec."""

from collections.abc import Iterator
from functools import partial
from heapq import heappop, heappush
from itertools import count
from math import lcm
from random import Random
from typing import NamedTuple

from limitcheck.checkers.kinds.families.rays import Compass
from limitcheck.checkers.kinds.families.sets import (
    STEPS_PER_SECOND,
    OutOfSteps,
    limited,
    steps_left,
)
from limitcheck.checkers.runner.deadlines import Deadline
from limitcheck.spec.generation.witnesses import InvalidWitness
from limitcheck.spec.kinds.families.classes import FamilyClass
from limitcheck.spec.kinds.families.witnesses import Escape, Progression, escape_offsets
from limitcheck.spec.sets.presburger import Vector, vectors

Scheme = Progression | Escape

_RESIDUES = 12
_PATIENCE = 4
_FIRST_STEPS = STEPS_PER_SECOND // 8


class _Guess(NamedTuple):
    direction: Vector
    ratio: int
    """That of an escape, or 0 for a progression."""
    residue: Vector = ()
    period: int = 1


def scheme_search(
    hypotheses: FamilyClass, compass: Compass, level: int, deadline: Deadline
) -> Iterator[Scheme | None]:
    """None after each attempt that fails, and a certified scheme if one is found. It never ends.

    A guess that runs out of steps comes back with more, the later the further down it stands.
    Those with a residue are mostly quick, so they share the place of the guess before them.
    """
    retries: list[tuple[int, int, int, _Guess]] = []

    def attempts() -> Iterator[tuple[int, int, _Guess]]:
        rank, seen = 0, set()
        for guess in _guesses(compass, hypotheses.universe.dimensions, level):
            if guess not in seen:
                seen.add(guess)
                rank += not guess.residue
                while retries and retries[0][0] <= rank * _FIRST_STEPS:
                    yield heappop(retries)[1:]
                yield rank, _FIRST_STEPS, guess

    for rank, steps, guess in attempts():
        try:
            scheme = limited(
                min(steps, steps_left(deadline)), partial(_attempt, hypotheses, level, guess)
            )
        except OutOfSteps:
            scheme = None
            heappush(retries, ((rank + _PATIENCE) * 4 * steps, rank, 4 * steps, guess))
        if scheme is not None:
            scheme.certify(hypotheses, level)  # once more, with nothing that could cut isl short
        yield scheme


def _guesses(compass: Compass, size: int, level: int) -> Iterator[_Guess]:
    """Each round has more directions, a longer step along them, and a larger ratio.

    isl can drown in the remainders of an unknown start, so progressions are also tried with those
    fixed, at values drawn with a constant seed.
    """
    origin, stride, draw = (0,) * size, compass.stride, Random(0).randrange
    for round_ in count(1):
        ratios = (0, 2, 8**round_) if level else (0,)
        for primitive in compass.first(2 * size * round_):
            for multiple in (1, stride * lcm(*range(1, round_ + 1))):
                direction = tuple(multiple * step for step in primitive)
                # A progression read backwards is one too.
                yield from (_Guess(direction, r) for r in ratios if r or direction > origin)
            if level == 0 and stride > 1 and primitive > origin:
                direction = tuple(stride * step for step in primitive)
                for _ in range(_RESIDUES):
                    yield _Guess(direction, 0, tuple(draw(stride) for _ in origin), stride)


def _attempt(hypotheses: FamilyClass, level: int, guess: _Guess) -> Scheme | None:
    if guess.ratio:
        offset = next(vectors(escape_offsets(hypotheses, guess.direction, guess.ratio)), None)
        return None if offset is None else Escape(offset, guess.direction, guess.ratio)
    progression = Progression(guess.direction, level, guess.residue, guess.period)
    try:
        progression.certify(hypotheses, level)
    except InvalidWitness:
        return None
    return progression
