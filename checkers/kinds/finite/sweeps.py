"""The search of `transversals`, on thousands of branches at once, with NumPy.

An array of bitsets has one row for each 64-bit word, and one column for each branch.
"""

from collections.abc import Iterator, Sequence
from functools import reduce
from operator import and_
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from limitcheck.checkers.kinds.finite.venn_outlines import bits, transpose

if TYPE_CHECKING:
    from limitcheck.checkers.kinds.finite.transversals import Branch, Transversals

Array: TypeAlias = NDArray[Any]

BATCH = 4096
"""So many branches fit in the processor's cache, and repay the cost of a call to NumPy."""


class _Batch(NamedTuple):
    """Branches with equally many members chosen. The last axis of each array is the branch."""

    chosen: Array
    private: Array
    unmet: Array
    free: Array
    cells: Array
    weight: Array
    """The number of points in the cells."""

    def take(self, which: Array) -> "_Batch":
        return _Batch(*(part.take(which, axis=-1) for part in self))


def _packed(masks: Sequence[int], width: int) -> Array:
    words = max(1, -(-width // 64))
    data = b"".join(mask.to_bytes(8 * words, "little") for mask in masks)
    return np.frombuffer(data, "<u8").reshape(len(masks), words).T.copy()


def _count(sets: Array) -> Array:
    counts: Array = np.bitwise_count(sets).sum(axis=0, dtype=np.int64)
    return counts


def _pairs(sets: Array) -> tuple[Array, Array]:
    """Each branch with each position in its set, sorted by branch."""
    flags = np.unpackbits(np.ascontiguousarray(sets.T).view(np.uint8), bitorder="little")
    return np.divmod(np.flatnonzero(flags.view(bool)), 64 * len(sets))


class _Fold:
    """An operation over the values at the positions in a set, looked up a byte at a time."""

    def __init__(self, operation: Any, unit: Array, values: Array) -> None:
        self.operation, self.unit, self.tables = operation, unit, []
        for start in range(0, values.shape[-1], 8):
            table = unit
            for position in range(start, min(start + 8, values.shape[-1])):
                table = np.concatenate([table, operation(table, values[..., [position]])], -1)
            self.tables.append(table)

    def __call__(self, sets: Array) -> Array:
        """The result for each set, along any number of axes after that of the words."""
        digits = np.ascontiguousarray(sets).reshape(len(sets), -1).view(np.uint8)
        total = self.unit.repeat(sets[0].size, axis=-1)
        for index, table in enumerate(self.tables):
            self.operation(total, table.take(digits[index // 8, index % 8 :: 8], axis=-1), total)
        return total.reshape(*total.shape[:-1], *sets.shape[1:])


class Sweep:
    """Finishes branches of a search, and records in it the lines that they lead to."""

    def __init__(self, search: "Transversals") -> None:
        self.search = search
        self.widths = members, edges, cells = search.widths
        self.edges = _packed(search.edges, members)
        self.holding = transpose([family for family, _ in search.outline.cells], members)
        self.missed, self.held = _packed(search.missed, edges), _packed(self.holding, cells)
        self.single = _packed([1 << member for member in range(members)], members)
        self.before = _packed([(1 << member) - 1 for member in range(members)], members)
        self.meeting_all = _Fold(np.bitwise_and, _packed([search.everyone], members), self.edges)
        sizes = np.array([size for _, size in search.outline.cells], np.int64)
        self.weight = _Fold(np.add, np.zeros(1, np.int64), sizes)

    def run(self, siblings: Sequence["Branch"]) -> Iterator[None]:
        """Search all that lies below some branches of one depth, pausing after each batch."""
        chosen, private, unmet, free, _ = zip(*siblings, strict=True)
        members, edges, width = self.widths
        held = ([self.holding[member] for member in bits(family)] for family in chosen)
        cells = _packed([reduce(and_, each, (1 << width) - 1) for each in held], width)
        stack = [
            _Batch(
                _packed(chosen, members),
                np.stack([_packed(own, edges) for own in private], axis=-1),
                _packed(unmet, edges),
                _packed(free, members),
                cells,
                self.weight(cells),
            )
        ]
        while stack:
            children = self._children(self._unfinished(stack.pop()))
            for start in range(0, children.free.shape[1], BATCH):
                stack.append(_Batch(*(part[..., start : start + BATCH] for part in children)))
            yield

    def _may_lead(self, slopes: Array, weight: Array) -> Array:
        leading: Array = weight >= np.array(self.search.entry).take(slopes)
        return leading

    def _unfinished(self, batch: _Batch) -> _Batch:
        """Record the minimal subfamilies in a batch, and return its other branches."""
        size, unmet = batch.private.shape[1], batch.unmet.any(axis=0)
        done = np.flatnonzero(~unmet)
        weights = batch.weight.take(done)
        for index in np.argsort(-weights, kind="stable"):
            if weights[index] < self.search.entry[size]:
                break
            family = int.from_bytes(batch.chosen[:, done[index]].tobytes(), "little")
            self.search.reach(family, int(weights[index]))
        return batch.take(np.flatnonzero(unmet)) if len(done) else batch

    def _children(self, batch: _Batch) -> _Batch:
        """Branch on the unmet edge with the fewest free members, and keep what may lead."""
        size = batch.private.shape[1]
        free = batch.free & ~np.bitwise_or.reduce(self.meeting_all(batch.private), axis=1)
        alive = np.flatnonzero(self._may_lead(size + _count(free), batch.weight))
        batch = batch._replace(free=free).take(alive)
        if not len(alive):
            return batch
        branch, edge = _pairs(batch.unmet)
        options = _count(self.edges.take(edge, axis=1) & batch.free.take(branch, axis=1))
        starts = np.flatnonzero(np.diff(branch, prepend=-1))
        fewest = np.minimum.reduceat(options << 32 | edge, starts) & 0xFFFFFFFF
        branches = self.edges.take(fewest, axis=1) & batch.free

        parent, member = _pairs(branches)
        left = batch.unmet.take(parent, axis=1) & self.missed.take(member, axis=1)
        kept = batch.cells.take(parent, axis=1) & self.held.take(member, axis=1)
        weight = self.weight(kept)
        good = np.flatnonzero(self._may_lead(size + 1 + _count(left), weight))
        parent, member = parent[good], member[good]
        left, kept, old = left.take(good, axis=1), kept.take(good, axis=1), batch.take(parent)
        spared = old.private & self.missed.take(member, axis=1)[:, None]
        return _Batch(
            old.chosen | self.single.take(member, axis=1),
            np.concatenate([spared, (old.unmet ^ left)[:, None]], axis=1),
            left,
            # Of the members branched on, each leaves only the earlier ones free.
            old.free & ~(branches.take(parent, axis=1) & ~self.before.take(member, axis=1)),
            kept,
            weight[good],
        )
