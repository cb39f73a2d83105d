"""The classes that the suites for generation share, and how one is shown."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from limitcheck.checkers.conformance.messages import AboutClass
from limitcheck.checkers.conformance.sessions import excerpt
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
