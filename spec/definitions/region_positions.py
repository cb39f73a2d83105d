"""Positions on a finite class of any kind, through its Venn regions. They are always exact.

The points of one region are alike, so a move only has to say how many it takes from each. It cuts
every cell in two, the part that it leaves and the part that it takes. A set is a bit for each cell.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import count, product
from operator import and_
from typing import Self

from limitcheck.spec.definitions.positions import Position
from limitcheck.spec.definitions.statements import (
    NOTHING,
    SPACE,
    ClosureOf,
    Combined,
    Has,
    SetTerm,
    Some,
    Sort,
    Statement,
    inside,
    written,
)
from limitcheck.spec.generation import FiniteClass, Unsettled
from limitcheck.spec.kinds.finite.regions import Region, venn_regions
from limitcheck.spec.sets.languages import show_points
from limitcheck.spec.sizes import INF, Size

_SHOWN = 8


@dataclass(frozen=True)
class RegionPosition(Position):
    regions: Sequence[Region]
    members: Mapping[str, int]
    """The regions of each member."""
    cells: Mapping[int, tuple[int, Size]]
    """For each cell with a point, its first place in the order of its region, and its size."""
    values: Mapping[str, int]
    allowance: Iterator[int]
    """Each point or finite set that is tried uses up one item. All positions share it."""
    copies: int = 1
    """Multiplying a set of regions by this gives all of their cells."""
    chosen: Mapping[str, str] = field(default_factory=dict)
    """The name of the member that each variable over H stands for."""
    alive: bool = True
    known: dict[tuple[object, ...], tuple[bool, Some]] = field(default_factory=dict)
    """The truth of quantified statements whose free variables are all members. All positions share
    it. A statement is looked up by its identity, and kept so that no other can take that over."""

    @classmethod
    def start(cls, hypotheses: FiniteClass, tries: Size = INF, most: Size = INF) -> Self:
        """Raises `Unsettled` if there are more than `most` regions, or after so many `tries`."""
        regions = venn_regions(hypotheses, most)
        members = {
            h.name: sum(1 << i for i, region in enumerate(regions) if h.name in region.inside)
            for h in hypotheses.members
        }
        cells = {i: (0, region.points.size()) for i, region in enumerate(regions)}
        values = {SPACE: (1 << len(regions)) - 1, NOTHING: 0}
        return cls(regions, members, cells, values, count() if tries is INF else iter(range(tries)))

    def is_empty(self) -> bool:
        return not self.alive

    def _only(self, alive: bool) -> Self:
        return self if alive == self.alive else replace(self, alive=alive)

    def without(self, other: Self) -> Self:
        return self._only(self.alive and not other.alive)

    def reaching(self, later: list[Self]) -> Self:
        return self._only(any(position.alive for position in later))

    def having(self, has: Has, *, sure: bool) -> Self:
        return self._only(self._has(self._points(has.points), has.least))

    def _has(self, points: int, least: Size) -> bool:
        if least == 1:
            return points != 0
        return sum((self.cells[cell][1] for cell in _bits(points)), start=0) >= least

    def _support(self, regions: int) -> int:
        return regions * self.copies & self.values[SPACE]

    def _points(self, term: SetTerm) -> int:
        match term:
            case Combined(left, sign, right):
                a, b = self._points(left), self._points(right)
                return a & b if sign == "∩" else a | b if sign == "∪" else a & ~b
            case ClosureOf(sample, noise):
                given, supports = self._points(sample), map(self._support, self.members.values())
                consistent = (s for s in supports if not self._has(given & ~s, noise + 1))
                return reduce(and_, consistent, self.values[SPACE])
        return self.values[term]

    def winning(self, some: Some, *, sure: bool) -> Self:
        if not all(name in self.chosen for name in some.free):
            return super().winning(some, sure=sure)
        key = (id(some), *(self.chosen[name] for name in some.free))
        if key not in self.known:
            self.known[key] = super().winning(some, sure=sure).alive, some
        return self._only(self.known[key][0])

    def moves(self, some: Some, *, sure: bool, small: bool = False) -> Iterator[Self]:
        if some.sort is Sort.MEMBER:
            for label, regions in self.members.items():
                values = {**self.values, some.name: self._support(regions)}
                yield replace(self, values=values, chosen={**self.chosen, some.name: label})
        else:
            for counts in self._counts(some, _bits(self._points(some.within)), small=small):
                if next(self.allowance, None) is None:
                    raise Unsettled("the work allowed for it ran out")
                yield self._taking(some, counts)

    def _counts(self, some: Some, cells: list[int], *, small: bool) -> Iterator[dict[int, int]]:
        """How many points of each cell the variable takes, in all the ways that can matter."""
        is_set = some.sort is Sort.FINITE_SET
        if is_set and (True not in some.trend or small):
            yield {}
        if not is_set or small:
            yield from ({cell: 1} for cell in cells)
        if not is_set or True not in some.trend:
            return
        many, sizes = _many(some.body), [self.cells[cell][1] for cell in cells]
        if False not in some.trend:
            yield {c: many if s is INF else int(s) for c, s in zip(cells, sizes, strict=True)}
            return
        ways = [sorted(n for n in _shares(size, many) if n <= some.most) for size in sizes]
        for counts in _within(ways, some.most):
            yield {cell: number for cell, number in zip(cells, counts, strict=True) if number}

    def _taking(self, some: Some, counts: Mapping[int, int]) -> Self:
        width = self.copies.bit_length() - 1 + len(self.regions)
        cells, taken, emptied = dict(self.cells), 0, 0
        for cell, number in counts.items():
            first, size = cells.pop(cell)
            cells[cell + width], taken = (first, number), taken | 1 << (cell + width)
            if size == number:
                emptied |= 1 << cell
            else:
                cells[cell] = first + number, size if size is INF else int(size) - number
        values = {key: s & ~emptied | s << width & taken for key, s in self.values.items()}
        values[some.name] = taken
        chosen = {name: label for name, label in self.chosen.items() if name != some.name}
        copies = self.copies * (1 + (1 << width))
        return replace(self, cells=cells, values=values, copies=copies, chosen=chosen)

    def choices(self, some: Some, earlier: Self) -> list[tuple[Self, str]]:
        return [(self, self.last_move(some))]

    def last_move(self, some: Some) -> str:
        value = self.chosen.get(some.name) or self._set(self.values[some.name])
        return f"{some.name} = {value[1:-1] if some.sort is Sort.POINT else value}"

    def condition(self, wider: Self) -> str:
        return ""

    def evidence(self, has: Has, *, holds: bool) -> str:
        return f"{written(has.points)} = {self._set(self._points(has.points))}"

    def _set(self, points: int) -> str:
        listed = []
        for cell in _bits(points)[:_SHOWN]:
            (first, size), region = self.cells[cell], self.regions[cell % len(self.regions)]
            listed += region.points.first(first + int(min(size, _SHOWN)))[first:]
        listed.sort(key=lambda point: (len(str(point)), point))
        text = show_points(listed[:_SHOWN])
        return f"{text[:-1]}, …}}" if self._has(points, _SHOWN + 1) else text if listed else NOTHING


def _bits(points: int) -> list[int]:
    return [cell for cell, bit in enumerate(reversed(bin(points))) if bit == "1"]


def _many(node: Statement | SetTerm) -> int:
    """A finite size from which on the node cannot tell how large a cell is."""
    deeper = max(map(_many, inside(node)), default=1)
    match node:
        case Has(_, int(least)):
            return max(deeper, least)
        case ClosureOf(_, noise):
            return max(deeper, noise + 1)
        case Some(sort=Sort.POINT):
            return deeper + 1
        case Some(sort=Sort.FINITE_SET):
            return 2 * deeper
    return deeper


def _shares(size: Size, many: int) -> set[int]:
    """The counts that take or leave at most `many` points. The others are like one of these."""
    few = range(int(min(size, many)) + 1)
    return {*few} if size is INF else {*few, *(int(size) - number for number in few)}


def _within(ways: Sequence[Sequence[int]], most: Size) -> Iterator[tuple[int, ...]]:
    """One count from each list, in all the ways with a total of at most `most`."""
    if most is INF:
        yield from product(*ways)
        return
    yield (0,) * len(ways)
    for place, counts in enumerate(ways):
        for number in (number for number in counts if 0 < number <= most):
            for rest in _within(ways[place + 1 :], int(most) - number):
                yield (*[0] * place, number, *rest)
