"""Branch and bound over the minimal subfamilies with a finite intersection.

Call the members outside a maximal subfamily with an infinite intersection an *edge*. The minimal
subfamilies are the minimal sets that meet every edge. They are enumerated as in Murakami and Uno's
MMCS, without the branches whose best possible line would not lead at any n.
"""

from collections.abc import Collection, Iterator
from functools import reduce
from operator import and_

from limitcheck.checkers.dimension.envelopes import entry_intercepts
from limitcheck.checkers.dimension.outlines import Outline, bits, transpose
from limitcheck.spec.generation.witnesses import Line


class Transversals:
    """An iterable of minimal subfamilies, which skips those that cannot beat the lines it knows."""

    def __init__(self, outline: Outline) -> None:
        members = outline.members
        self.everyone = (1 << members) - 1
        self.edges = sorted((self.everyone ^ f for f in outline.infinite), key=int.bit_count)
        self.missed = transpose([self.everyone ^ edge for edge in self.edges], members)
        self.held = transpose([family for family, _ in outline.cells], members)
        sizes = [size for _, size in outline.cells]
        self.planes = transpose(sizes, max(sizes, default=0).bit_length())
        self.cells = (1 << len(sizes)) - 1
        # Without any one of its members, a minimal subfamily lies outside an edge of its own.
        self.steepest = min(len(self.edges), members, members + 1 - self.edges[0].bit_count())
        self.entry = [0] * (self.steepest + 1)

    def ceiling(self) -> Line:
        """A line that no minimal subfamily exceeds."""
        edges = (1 << len(self.edges)) - 1
        return Line(self.steepest, self._lasting(self.cells, edges, self.everyone))

    def beat(self, lines: Collection[Line]) -> None:
        """From now on, skip what would not lead these lines."""
        self.entry[:] = entry_intercepts(lines, self.steepest)

    def __iter__(self) -> Iterator[int]:
        edges, missed, held, entry = self.edges, self.missed, self.held, self.entry
        stack: list[tuple[int, list[int], int, int, int]]
        stack = [(0, [], (1 << len(edges)) - 1, self.everyone, self.cells)]
        while stack:
            chosen, private, unmet, free, cells = stack.pop()
            slope = min(len(private) + min(unmet.bit_count(), free.bit_count()), self.steepest)
            if entry[slope] and self._lasting(cells, unmet, free) < entry[slope]:
                continue
            if not unmet:
                yield chosen
                continue
            branches = min((edges[edge] & free for edge in bits(unmet)), key=int.bit_count)
            for member in reversed(list(bits(branches))):
                others = free & ~(branches & ((2 << member) - 1))
                own = [mask & missed[member] for mask in private]
                if all(own):
                    own.append(unmet & ~missed[member])
                    left = unmet & missed[member]
                    stack.append((chosen | 1 << member, own, left, others, cells & held[member]))

    def _weight(self, cells: int) -> int:
        return sum((cells & plane).bit_count() << bit for bit, plane in enumerate(self.planes))

    def _lasting(self, cells: int, unmet: int, free: int) -> int:
        """At most how many points of the cells are left once free members meet the unmet edges.

        Each edge is charged for the cells that one of its members lacks, and no cell twice. Of
        those, no more stay than the best of its members holds.
        """
        total = 0
        for edge in bits(unmet):
            if not cells:
                break
            options = [cells & self.held[member] for member in bits(self.edges[edge] & free)]
            if not options:
                return 0
            cells = reduce(and_, options)
            total += max(self._weight(option ^ cells) for option in options)
        return total + self._weight(cells)
