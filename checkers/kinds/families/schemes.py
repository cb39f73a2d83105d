"""The search for a scheme that shows NC_0 or NC_1 infinite. A guess is checked by the spec."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from heapq import heappop, heappush
from itertools import combinations, count, islice
from math import lcm
from random import Random
from sys import maxsize
from typing import NamedTuple

from limitcheck.checkers.kinds.families.extents import (
    STEPS_PER_SECOND,
    OutOfSteps,
    limited,
    steps_left,
)
from limitcheck.checkers.kinds.families.rays import Compass
from limitcheck.checkers.runner.deadlines import Deadline
from limitcheck.spec.kinds.families.family_classes import FamilyClass
from limitcheck.spec.kinds.families.family_witnesses import Escape, Progression, escape_offsets
from limitcheck.spec.kinds.witnesses import InvalidWitness
from limitcheck.spec.logic.solving import Vector, vectors

Scheme = Progression | Escape

_RESIDUES = 12
_HINTED = 10
_PATIENCE = 4
_FIRST_STEPS = STEPS_PER_SECOND // 8


class _Guess(NamedTuple):
    direction: Vector
    ratio: int
    """That of an escape, or 0 for a progression."""
    residue: Vector = ()
    period: int = 1
    """The start of a progression equals `residue` modulo this, or exactly if this is 0."""


def scheme_search(
    hypotheses: FamilyClass,
    compass: Compass,
    level: int,
    deadline: Deadline,
    hints: list[list[Vector]] | None = None,
) -> Iterator[Scheme | None]:
    """None after each attempt that fails, and a certified scheme if one is found. It never ends.

    A guess that runs out of steps comes back with more, the later the further down it stands.
    Those with a residue are mostly quick, so they share the place of the guess before them.
    The caller may add witnesses to `hints` at any time. What they suggest is tried next.
    """
    retries: list[tuple[int, int, int, _Guess]] = []
    seen: set[_Guess] = set()

    def unseen(guesses: Iterable[_Guess]) -> Iterator[_Guess]:
        for guess in guesses:
            if guess not in seen:
                seen.add(guess)
                yield guess

    def attempts() -> Iterator[tuple[int, int, _Guess]]:
        rank = 0
        for guess in unseen(_guesses(compass, hypotheses.universe.dimensions, level)):
            rank += not guess.residue
            while hints:
                hinted = islice(unseen(_suggested(compass, hints.pop())), _HINTED)
                for likely in sorted(hinted, key=lambda guess: guess.period):
                    yield 0, _FIRST_STEPS, likely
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
            if not any(step % compass.stride for step in guess.direction):
                heappush(retries, ((rank + _PATIENCE) * 4 * steps, rank, 4 * steps, guess))
        if scheme is not None:
            scheme.certify(hypotheses, level)  # once more, with nothing that could cut isl short
        yield scheme


def _guesses(compass: Compass, size: int, level: int) -> Iterator[_Guess]:
    """Each round has more directions, a longer step along them, and a larger ratio.

    A multiple of a step that works also works. So a step that changes remainders, which is costly,
    is tried only at first, for the sake of a simpler answer. isl can also drown in the remainders
    of an unknown start, so progressions are tried with those fixed, at values drawn with a constant
    seed.
    """
    origin, stride, sample = (0,) * size, compass.stride, Random(0).sample
    residues = min(stride**size, maxsize)
    for round_ in count(1):
        ratios = (0, 2, 8**round_) if level else (0,)
        for primitive in compass.first(2 * size * round_):
            for multiple in (1 if round_ == 1 else stride, stride * lcm(*range(1, round_ + 1))):
                direction = tuple(multiple * step for step in primitive)
                # A progression read backwards is one too.
                tried = ratios if multiple >= stride else ratios[:2]
                yield from (_Guess(direction, r) for r in tried if r or direction > origin)
            if level == 0 and stride > 1 and primitive > origin:
                direction = tuple(stride * step for step in primitive)
                for code in sample(range(residues), min(residues, _RESIDUES * round_)):
                    residue = tuple(code // stride**axis % stride for axis in range(size))
                    yield _Guess(direction, 0, residue, stride)


def _suggested(compass: Compass, witness: Sequence[Vector]) -> Iterator[_Guess]:
    """The progressions on which a witness at noise 0 has most points.

    Each is tried from its first point, which is little work, and from any with those remainders.
    """
    stride, size = compass.stride, len(witness[0])
    rows = defaultdict[tuple[Vector, ...], list[Vector]](list)
    for direction in (d for d in compass.first(4 * size**2) if d > (0,) * size):
        for point in witness:
            pairs = combinations(zip(point, direction, strict=True), 2)
            rows[direction, tuple(x * w - y * v for (x, v), (y, w) in pairs)].append(point)
    for (direction, _), row in sorted(rows.items(), key=lambda item: -len(item[1])):
        step = tuple(stride * x for x in direction)
        starts = {tuple(x % stride for x in point): point for point in reversed(row)}
        residues = Counter(tuple(x % stride for x in point) for point in row)
        for residue, _ in residues.most_common() if len(row) > 1 else ():
            yield _Guess(step, 0, starts[residue], 0)
            yield _Guess(step, 0, residue, stride)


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
