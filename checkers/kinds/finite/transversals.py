"""Branch and bound over the minimal subfamilies with a finite intersection.

Call the members outside a maximal subfamily with an infinite intersection an *edge*. The minimal
subfamilies are the minimal sets that meet every edge. They are enumerated as in Murakami and Uno's
MMCS, without the branches whose best possible line would not lead at any n.
"""

from collections import deque
from collections.abc import Callable, Iterator
from functools import reduce
from itertools import groupby
from operator import and_
from typing import TypeAlias

from limitcheck.checkers.kinds.envelopes import entry_intercepts
from limitcheck.checkers.kinds.finite.venn_outlines import VennOutline, bits, transpose
from limitcheck.checkers.runner.deadlines import Stopped, current_deadline
from limitcheck.checkers.runner.pools import Pool, allowed_jobs
from limitcheck.spec.kinds.witnesses import Line

Branch: TypeAlias = tuple[int, list[int], int, int, int]
"""The members chosen; for each, its private edges, which no other meets; the edges still unmet;
the members that are free to be added; and the cells that all the chosen hold."""

MEMO_BITS = 2**26
"""About how much memory the table of remembered weights may take."""

FEW_POINTS = 2048
"""Up to so many points of finite regions, a set of points is quicker than a set of regions."""

PAUSE = 100_000
"""The work before each report, counted in edges looked at: a twentieth of a second."""

DEEP = 8
"""With this many edges unmet, a branch is large enough to repay the sharper bound."""

NARROW = 16
"""A smaller branch takes its first unmet edge, if that has at most so many members to try.

To look for the best edge costs more than it saves there, unless the search proves long.
"""

ALONE = 12_000
"""After this many branches, a search in which the sharper bound seldom cuts is swept.

By then it has taken about as long as importing NumPy does.
"""

SIBLINGS = 8
"""So many branches start a sweep together. The first batches below a single one are too small."""

SHARED_AFTER = 30
"""A sweep that takes more batches than this is worth starting other processes for."""

SWEPT_WIDTH = 1024
"""The most members, edges or cells for which a sweep is the faster way."""


class _Memo(dict[int, int]):
    """A function of a bitset as a table of bounded size. A lookup is cheaper than a call."""

    def __init__(self, function: Callable[[int], int], width: int) -> None:
        self.function = function
        self.capacity = MEMO_BITS // (width + 1000)

    def __missing__(self, mask: int) -> int:
        if len(self) > self.capacity:
            self.clear()
        value = self[mask] = self.function(mask)
        return value


def _siblings(branches: list[Branch]) -> Iterator[list[Branch]]:
    """The branches in order, a few of one depth at a time."""
    for _, group in groupby(branches, key=lambda branch: len(branch[1])):
        level = list(group)
        yield from (level[start : start + SIBLINGS] for start in range(0, len(level), SIBLINGS))


class Transversals:
    """A search for the minimal subfamilies whose lines lead.

    Where the cells of the outline only bound the intercepts, `line_of` must give the true lines.
    """

    def __init__(self, outline: VennOutline, line_of: Callable[[int], Line] | None = None) -> None:
        self.line_of = line_of
        self.best: dict[Line, int] = {}
        members = outline.members
        self.everyone = (1 << members) - 1
        self.edges = sorted((self.everyone ^ f for f in outline.infinite), key=int.bit_count)
        # For each member, the edges that it does not meet and the cells that it holds.
        self.missed = transpose([self.everyone ^ edge for edge in self.edges], members)
        self.outline, self.widths = outline, (members, len(self.edges), len(outline.cells))
        # Where the points are few, each is a cell of its own, and to weigh cells is to count them.
        few = sum(size for _, size in outline.cells) <= FEW_POINTS
        cells = [(f, 1) for f, size in outline.cells for _ in range(size)] if few else outline.cells
        self.held = transpose([family for family, _ in cells], members)
        sizes = [size for _, size in cells]
        # For each binary digit of a size, the highest first, the cells in which it is one.
        self.planes = transpose(sizes, max(sizes, default=0).bit_length())[::-1]
        self.cells = (1 << len(sizes)) - 1
        # Without any one of its members, a minimal subfamily lies outside an edge of its own.
        self.steepest = min(len(self.edges), members, members + 1 - self.edges[0].bit_count())
        # By slope, the least intercept that is still of interest. It never rises with the slope.
        self.entry = [0] * (members + len(self.edges) + 1)
        self.weight = int.bit_count if few else _Memo(self._weight, len(sizes)).__getitem__

    def ceiling(self) -> Line:
        """A line that no minimal subfamily exceeds."""
        edges = (1 << len(self.edges)) - 1
        return Line(self.steepest, self._lasting(self.cells, edges, self.everyone))

    def record(self, family: int, line: Line) -> None:
        """Keep a subfamily, and from now on skip what would not lead its line."""
        self.best.setdefault(line, family)
        least = entry_intercepts(self.best, self.steepest)
        self.entry[:] = least + least[-1:] * (len(self.entry) - len(least))

    def reach(self, family: int, weight: int) -> None:
        """Record a minimal subfamily that the search has reached, whose cells have this weight."""
        self.record(
            family, self.line_of(family) if self.line_of else Line(family.bit_count(), weight)
        )

    def run(self) -> Iterator[None]:
        """Improve `best` until it is complete, pausing now and then if there is news."""
        stack: list[Branch] = [(0, [], (1 << len(self.edges)) - 1, self.everyone, self.cells)]
        yield from self._one_by_one(stack)
        if stack:
            yield from self._sweep(stack[::-1])

    def _sweep(self, branches: list[Branch]) -> Iterator[None]:
        """Finish the branches in batches: here at first, and then shared among the workers."""
        from limitcheck.checkers.kinds.finite.sweeps import Sweep

        sweep, known, batches = Sweep(self), 0, 0
        tasks = list(_siblings(branches))
        while tasks and (allowed_jobs.get() == 1 or batches < SHARED_AFTER):
            for _ in sweep.run(tasks.pop(0)):
                batches += 1
                if len(self.best) > known:
                    known = len(self.best)
                    yield

        def finish(task: list[Branch]) -> dict[Line, int]:
            deque(sweep.run(task), maxlen=0)
            return self.best

        for _, found in Pool(current_deadline(), allowed_jobs.get()).run(finish, tasks):
            if isinstance(found, Stopped):
                raise found
            if news := [line for line in found if line not in self.best]:
                for line in news:
                    self.record(found[line], line)
                yield

    def _one_by_one(self, stack: list[Branch]) -> Iterator[None]:
        """Work through the stack, but leave the rest of it if a sweep would be faster."""
        edges, missed, held, entry = self.edges, self.missed, self.held, self.entry
        weight = self.weight
        sweepable = max(self.widths) <= SWEPT_WIDTH and self.weight(self.cells) < 2**62
        work, news, taken, bounded, cut = 0, bool(self.best), 0, 0, 0
        while stack and not (sweepable and taken >= ALONE and 10 * cut <= bounded):
            if news and work >= PAUSE:
                yield
                work, news = 0, False
            chosen, private, unmet, free, cells = stack.pop()
            size, taken = len(private), taken + 1
            # Each further member needs a private edge among the unmet ones.
            if (needed := entry[size + unmet.bit_count()]) and weight(cells) < needed:
                continue
            if not unmet:
                self.reach(chosen, weight(cells))
                work, news = work + (PAUSE // 10 if self.line_of else 0), True
                continue
            branches = edges[(unmet & -unmet).bit_length() - 1] & free
            work += size + 1
            if unmet.bit_count() >= DEEP or branches.bit_count() > NARROW or taken > ALONE:
                free = self._addable(private, free)
                options = {edges[edge] & free for edge in bits(unmet)}
                work += len(options)
                needed = entry[size + min(len(options), free.bit_count())]
                if needed and weight(cells) < needed:
                    continue
                if len(options) >= DEEP:
                    bounded += 1
                    if needed and self._lasting(cells, unmet, free) < needed:
                        cut += 1
                        continue
                branches = min(options, key=int.bit_count)
            free &= ~branches
            while branches:
                member = branches.bit_length() - 1
                bit, spared = 1 << member, missed[member]
                left, kept = unmet & spared, cells & held[member]
                needed = entry[size + 1 + left.bit_count()]
                may_lead = not needed or weight(kept) >= needed
                if may_lead and all(owned := [own & spared for own in private]):
                    owned.append(unmet ^ left)
                    stack.append((chosen | bit, owned, left, free, kept))
                    free |= bit  # A member that cannot lead here cannot beside a sibling either.
                branches ^= bit

    def _addable(self, private: list[int], free: int) -> int:
        """No member may be added that meets all of another's private edges."""
        for own in private:
            meeting_all = free
            while own and meeting_all:  # `bits` is written out in the loops where it costs most
                edge = own.bit_length() - 1
                meeting_all &= self.edges[edge]
                own ^= 1 << edge
            free ^= meeting_all
        return free

    def _weight(self, cells: int) -> int:
        total = 0
        for plane in self.planes:
            total += total + (cells & plane).bit_count()
        return total

    def _lasting(self, cells: int, unmet: int, free: int) -> int:
        """At most how many points of the cells are left once free members meet the unmet edges.

        Each edge is charged for the cells that one of its members lacks, and no cell twice. Of
        those, no more stay than the best of its members holds.
        """
        safe = reduce(and_, map(self.held.__getitem__, bits(free)), cells)
        total, cells = self.weight(safe), cells ^ safe
        for edge in bits(unmet):
            if not cells:
                break
            options = [cells & self.held[member] for member in bits(self.edges[edge] & free)]
            if not options:
                return 0
            cells = reduce(and_, options)
            total += max(self.weight(option ^ cells) for option in options)
        return total + self.weight(cells)
