"""The finite classes of the suites for generation: named ones first, and then generated ones.

Each builder of a generated class aims at one way in which a class is easily misread.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, pairwise
from math import gcd, lcm
from random import Random
from typing import NamedTuple, TypeAlias

from limitcheck.checkers.conformance.messages import (
    INTEGERS_BELOW,
    MOST_PERIOD,
    MOST_THRESHOLD,
    AboutClass,
)
from limitcheck.checkers.conformance.sessions import excerpt
from limitcheck.checkers.conformance.suites.suite import magnitude
from limitcheck.checkers.kinds.engines import fast_dimension, nc
from limitcheck.spec import INF, Size, Step, Table
from limitcheck.spec.errors import InternalError
from limitcheck.spec.generation import FiniteClass, Point, closed_form, settle
from limitcheck.spec.sets.periodic import PeriodicSet

Supports: TypeAlias = Sequence[PeriodicSet]


def modulo(modulus: int, *residues: int, start: int = 0, below: Iterable[int] = ()) -> PeriodicSet:
    """The points of `below`, and these residues from `start` on."""
    return PeriodicSet(start, frozenset(below), modulus, frozenset(residues))


def from_regions(
    members: Iterable[int], infinite: Sequence[int], points: Sequence[int]
) -> Supports:
    """The class with these infinite regions and single points, each a bit mask of its holders."""
    start, modulus = len(points), len(infinite)
    return [
        modulo(
            modulus,
            *(x % modulus for x, mask in enumerate(infinite, start) if mask >> i & 1),
            start=start,
            below=(x for x, mask in enumerate(points) if mask >> i & 1),
        )
        for i in members
    ]


def venn(**regions: Size) -> Supports:
    """A class by its Venn regions: `ab=3` puts three points in exactly the hypotheses a and b."""
    sizes = {sum(1 << ord(name) for name in names): size for names, size in regions.items()}
    infinite = [mask for mask, size in sizes.items() if size is INF]
    points = [mask for mask, size in sizes.items() if size is not INF for _ in range(size)]
    return from_regions(map(ord, dict.fromkeys("".join(regions))), infinite, points)


def sharing(count: int) -> Supports:
    """The evens and the odds, which both hold the first `count` numbers too."""
    return [modulo(2, residue, start=count, below=range(count)) for residue in (0, 1)]


def all_but_one(count: int, *, shared: int = 0) -> Supports:
    """Each hypothesis lacks one residue, so it takes them all to make an intersection finite."""
    return [
        modulo(count, *(r for r in range(count) if r != i), start=shared, below=range(shared))
        for i in range(count)
    ]


EVENS, ODDS = modulo(2, 0), modulo(2, 1)
EVENS_ODDS = [EVENS, ODDS]
TWINS = [EVENS, modulo(4, 0, 2, start=3, below=[0, 2]), ODDS]
DISJOINT_THREE = [modulo(3, 0), modulo(3, 1), modulo(3, 2)]
MIXED_MODULI = [modulo(4, 0, 1), modulo(6, 0, 3), modulo(3, 0, 1, 2), modulo(4, 2, 3)]
MIXED_THRESHOLDS = [modulo(2, 0, start=3, below=[1]), modulo(2, 1, start=8, below=[1, 2, 4, 6])]
LATE_OVERLAP = [modulo(97, 96), modulo(101, 100)]
TWO_LINES = venn(ab=INF, ac=INF, bc=INF, d=INF, ad=5)
"""NC_n = max(2n + 5, 3n): a pair decides at low noise, and a triple at high noise."""
THREE_LINES = venn(
    **dict.fromkeys(["a", "b", "cd", "ce", "de", "fgh", "fgi", "fhi", "ghi"], INF),
    ab=10,
    cde=8,
    fghi=3,
)
"""NC_n = max(2n + 10, 3n + 8, 4n + 3), where the middle line alone is highest at 3 and 4."""


def noisy_dimension(hypotheses: FiniteClass, noise: int) -> int:
    """NC_n, which is finite for a finite class (Corollary 3.4)."""
    value = nc(hypotheses, noise)
    assert value is not INF
    return value


def witness(hypotheses: FiniteClass, noise: int) -> list[Point]:
    """A largest sample whose closure is finite."""
    found = settle(fast_dimension, hypotheses, noise).witness
    return found.sample(hypotheses, noise, noisy_dimension(hypotheses, noise)) if found else []


def confirmed_dimension(hypotheses: FiniteClass, noise: int) -> int:
    """NC_n as the spec computes it. No program is blamed on the word of the fast engine alone."""
    value = noisy_dimension(hypotheses, noise)
    if settle(closed_form, hypotheses, noise).lower != value:
        raise InternalError(f"the engine and the spec differ on NC_{noise} of {hypotheses}")
    return value


def describe(case: AboutClass) -> tuple[Step, ...]:
    """The class as it was sent, with the first points of each hypothesis."""
    rows = (
        (h.name, s.threshold, listed(s.below), s.modulus, listed(s.residues), h.support)
        for h, s in zip(case.hypotheses.members, case.sets, strict=True)
    )
    columns = ("", "threshold", "below", "modulus", "residues", "points")
    return (Table(columns, tuple(tuple(map(str, row)) for row in rows)),)


def listed(points: Iterable[Point], most: int = 60) -> str:
    return f"[{excerpt(', '.join(map(str, points)), most)}]"


class Drawn(NamedTuple):
    """A class, and a noise level at which it shows what it was built for."""

    sets: Supports
    noise: int


ClassBuilder: TypeAlias = Callable[[Random], Drawn]

# Residues modulo coprime numbers always meet, so finite intersections need common factors.
_MODULI = [(2, 4), (3, 6), (4, 6), (4, 6), (2, 4, 8), (4, 6, 12), (6, 10, 15), (1, 2, 3, 5, 6)]
_SLOPES = [(2, 3), (2, 4), (2, 3, 4), (2, 3, 4), (2, 3, 5), (2, 4, 5)]


def _noise(random: Random) -> int:
    return random.choice([0, 0, 1, 1, 1, 2, 2, 3, 4, random.randint(5, 12)])


def _shuffled(random: Random, count: int, infinite: list[int], points: list[int]) -> Supports:
    """The class with these regions in any order. A hypothesis with no infinite one gets its own."""
    infinite = infinite + [1 << i for i in range(count) if not any(m >> i & 1 for m in infinite)]
    random.shuffle(infinite)
    random.shuffle(points)
    return from_regions(random.sample(range(count), count), infinite, points)


def _minimal(members: range) -> tuple[int, list[int]]:
    """The mask of some members, and infinite regions that make them a minimal subfamily."""
    mask = sum(1 << i for i in members)
    return mask, [mask ^ 1 << i for i in members]


def periodic(random: Random) -> Drawn:
    """Thresholds and moduli differ, and a set may occur twice, written in two ways."""
    moduli, sets = random.choice(_MODULI), []
    for _ in range(random.choice([1, 2, 2, 2, 3, 3, 3, 4, 4, 5])):
        start, modulus = random.randint(0, 9), random.choice(moduli)
        residues = random.sample(range(modulus), random.randint(1, modulus // 2 or 1))
        below = [x for x in range(start) if random.random() < 0.7]
        sets.append(modulo(modulus, *residues, start=start, below=below))
    if random.random() < 0.25:
        twin = random.choice(sets)
        twin = twin.rewritten(twin.threshold + random.randint(0, 3), twin.modulus * 2)
        sets.insert(random.randint(0, len(sets)), twin)
    return Drawn(sets, _noise(random))


def overlapping(random: Random) -> Drawn:
    """Any Venn diagram. At times all the hypotheses share infinitely many points."""
    count = random.randint(2, 6)
    infinite = [random.randrange(2**count) for _ in range(random.randint(1, 6))]
    infinite += [2**count - 1] * (random.random() < 0.2)
    regions = [random.randrange(2**count) | random.randrange(2**count) for _ in range(4)]
    points = [mask for mask in regions for _ in range(random.randint(0, 5))]
    return Drawn(_shuffled(random, count, infinite, points), _noise(random))


def subfamily(random: Random, least: int = 2, most: int = 5) -> Drawn:
    """One minimal subfamily, beside bystanders that hold some of its shared points."""
    slope = random.randint(least, most)
    count = min(slope + random.randint(0, 2), 12)
    mask, infinite = _minimal(range(slope))
    extra = [random.randrange(2 ** (count - slope)) << slope for _ in range(slope + 8)]
    infinite = [region | extra.pop() for region in infinite]
    points = [mask | extra.pop() for _ in range(random.randint(0, 8))]
    return Drawn(_shuffled(random, count, infinite, points), random.randint(0, 3))


def wide(random: Random) -> Drawn:
    """It takes up to all twelve hypotheses to make an intersection finite."""
    return subfamily(random, *random.choice([(6, 9), (9, 12), (12, 12)]))


def envelope(random: Random) -> Drawn:
    """Minimal subfamilies whose lines each lead for a few levels, and a level for a middle one."""
    slopes = random.choice(_SLOPES)
    crossings = list(accumulate(random.randint(2, 3) for _ in slopes[1:]))
    intercepts = [random.randint(0, 3)]
    for (low, high), level in reversed(list(zip(pairwise(slopes), crossings, strict=True))):
        intercepts.insert(0, intercepts[0] + (high - low) * level)
    infinite, points = [], []
    for ends, shared in zip(pairwise([0, *accumulate(slopes)]), intercepts, strict=True):
        mask, regions = _minimal(range(*ends))
        infinite += regions
        points += [mask] * shared
    noise = random.choice([crossings[0] + 1, random.randint(0, crossings[-1] + 2)])
    return Drawn(_shuffled(random, sum(slopes), infinite, points), noise)


def many_shared(random: Random, least: int = 1000, most: int = MOST_THRESHOLD) -> Drawn:
    """A finite intersection so large that it looks infinite."""
    slope = random.randint(2, 3)
    mask, infinite = _minimal(range(slope))
    points = [mask] * magnitude(random, least, most)
    return Drawn(_shuffled(random, slope, infinite, points), random.randint(0, 2))


def late_overlap(random: Random) -> Drawn:
    """Two hypotheses that first meet near the end of a long period, so that they look disjoint."""
    first = random.randint(75, 100)
    second = next(m for m in range(MOST_PERIOD // first, 1, -1) if gcd(first, m) == 1)
    meeting = first * second - random.randint(1, 200)
    return Drawn([modulo(m, meeting % m) for m in (first, second)], random.randint(0, 2))


def far_copies(random: Random, sets: Supports, points: Iterable[Point]) -> list[Point]:
    """The points, with most of the periodic ones moved far out to where the same sets hold them.

    Equal points stay equal and distinct ones distinct. Points of one residue agree in their low
    32 bits, and some lie just below the protocol's limit.
    """
    threshold, period = max(s.threshold for s in sets), lcm(*(s.modulus for s in sets))
    stride, points = period * 2**32, list(points)
    late = sorted({x for x in points if isinstance(x, int) and x >= threshold})
    room = INTEGERS_BELOW // stride - 1
    if len(late) >= room:
        return points
    steps: Sequence[int] = random.choice([range(1, room), range(room, 1, -1)])
    moved: dict[Point, Point] = {
        x: threshold + (x - threshold) % period + step * stride
        for x, step in zip(late, steps, strict=False)
        if random.random() < 0.8
    }
    return [moved.get(x, x) for x in points]


SMALL: Sequence[ClassBuilder] = (periodic, overlapping, periodic, subfamily, envelope, periodic)
"""The shapes that are cheap for any program, in the proportions in which they are drawn."""

ALL: Sequence[ClassBuilder] = (*SMALL, wide, *SMALL, many_shared, *SMALL, late_overlap)
