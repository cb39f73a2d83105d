"""Closures of a growing sample, kept from round to round.

Each object shares the set `seen` with the generator that owns it. The owner puts a new example into
that set, and then passes it to `add`. Where a closure is ⊥, all of X stands in for it.
"""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from functools import reduce
from itertools import islice
from operator import and_

from limitcheck.spec import INF, InputError, Size
from limitcheck.spec.generation import (
    Bounds,
    Dimension,
    FiniteClass,
    Hypothesis,
    HypothesisClass,
    Language,
    Point,
    Undefined,
    settle,
)
from limitcheck.spec.kinds import stand_in

_FEW = 12
"""Up to so many members, their dimension is found sooner than that of an infinite class."""


class Cursor:
    """The first unseen point of a set, found without walking past any point twice."""

    def __init__(self, language: Language, seen: set[Point]) -> None:
        self.language = language
        self._points, self._seen = iter(language), seen
        self._passed: list[Point] = []
        self._head = next(self._points, None)

    def progress(self) -> int:
        """How many of the first points, with no gap, have been seen."""
        while self._head is not None and self._head in self._seen:
            self._passed.append(self._head)
            self._head = next(self._points, None)
        return len(self._passed)

    def unseen(self) -> Point:
        self.progress()
        if self._head is None:
            raise Undefined("every point that it may play has been seen")
        return self._head

    def up_to_unseen(self) -> Iterator[Point]:
        """The points of the set in order, up to and including the first unseen one."""
        self.progress()
        yield from self._passed
        yield self.unseen()


class FirstMembers:
    """H_1 ⊆ H_2 ⊆ …, where H_j is the first j members, and the closures of the sample in them.

    Each member is built once, and asked once about each example.
    """

    def __init__(self, hypotheses: HypothesisClass, dimension: Dimension, seen: set[Point]) -> None:
        self._hypotheses, self._dimension, self._seen = hypotheses, dimension, seen
        self._more = iter(hypotheses)
        self.members: list[Hypothesis] = []
        self._classes: dict[int, FiniteClass] = {}
        self._values: dict[tuple[int, int], int] = {}
        self._cursors = {0: Cursor(hypotheses.universe, seen)}
        self._ceilings: dict[int, Size] = {}
        self._unsettled = False
        self._misses: list[int] = []
        self._uncounted: list[Point] = []

    def add(self, example: Point) -> None:
        self._uncounted.append(example)

    def unseen(self, level: int, index: int) -> Point:
        """The first unseen point of the closure in H_index. The index must never fall."""
        size, misses = self.size(index), self._misses
        if level >= len(self._seen):
            return self.shared_by((1 << size) - 1).unseen()
        for position in range(len(misses)):
            misses[position] += self.members[position].misses(self._uncounted)
        self._uncounted.clear()
        misses += (h.misses(self._seen) for h in self.members[len(misses) : size])
        return self.shared_by(sum(1 << i for i, n in enumerate(misses) if n <= level)).unseen()

    def size(self, index: int) -> int:
        """How many members H_index has, which is fewer than `index` once the class has run out."""
        self.members += islice(self._more, max(index - len(self.members), 0))
        return min(index, len(self.members))

    def is_below(self, index: int, level: int, distinct: int) -> bool:
        """Whether NC_level(H_index) < distinct.

        The dimension never falls as the class grows. So the whole class, the last rung that was
        searched, or the rung at the next power of two often gives the answer without a new search.
        """
        size = self.size(index)
        if size > _FEW and (size, level) not in self._values:
            if self._ceiling(level) < distinct:
                return True
            if self._value(max([_FEW, *(k for k in self._classes if k < size)]), level) >= distinct:
                return False
            if not self.shared_by((1 << size) - 1).language.is_finite():
                self._values[size, level] = 0
            elif self._value(self.size(1 << (size - 1).bit_length()), level) < distinct:
                return True
        return self._value(size, level) < distinct

    def _value(self, size: int, level: int) -> int:
        if (size, level) not in self._values:
            if size not in self._classes:
                self._classes[size] = FiniteClass(self._hypotheses.universe, self.members[:size])
            value = settle(self._dimension, self._classes[size], level).lower
            assert value is not INF
            self._values[size, level] = value
        return self._values[size, level]

    def _ceiling(self, level: int) -> Size:
        """A bound on NC_level of the whole class. A search that fails once is not run again."""
        if level not in self._ceilings and not self._unsettled:
            bounds = Bounds()
            with suppress(InputError):  # the way to compute it may be for finite classes only
                bounds = deque(self._dimension(self._hypotheses, level), maxlen=1).pop()
            self._ceilings[level], self._unsettled = bounds.upper, bounds.value is None
        return self._ceilings.get(level, INF)

    def shared_by(self, mask: int) -> Cursor:
        """A cursor on what the members in a bit mask share, which is X if there are none."""
        if mask not in self._cursors:
            last = mask.bit_length() - 1
            if earlier := self._cursors.get(mask - (1 << last)):
                core = earlier.language & self.members[last].support
            else:
                members = (h for i, h in enumerate(self.members) if mask >> i & 1)
                core = FiniteClass(self._hypotheses.universe, members).core()
            self._cursors[mask] = Cursor(core, self._seen)
        return self._cursors[mask]


class BracketedClosure:
    """For any class: compute the closure again only when it may have changed.

    Let C be the closure of an earlier sample at level n. It cannot have grown while n, plus the
    later examples outside C, is at most the level: every member that was consistent still is. It
    cannot have shrunk while the level is at most one at which an earlier closure held all of C.
    Once the stream has settled, both stay true for a fixed share of the rounds played so far.

    On a class such as the tails the closure shrinks in every round, as members become consistent.
    The first unseen point of C is then still the answer for as long as it `_survives`.
    """

    def __init__(self, hypotheses: HypothesisClass, seen: set[Point]) -> None:
        self._hypotheses, self._seen = stand_in(hypotheses) or hypotheses, seen
        self._sample: list[Point] = []
        self._cursor = Cursor(hypotheses.universe, seen)
        self._lowest, self._highest = 0, -1
        """The cursor's set is the closure at every level from the lowest to the highest."""
        self._next_try = 0
        """After a failed look ahead, the next waits for the sample to have this size."""
        self._needed: Size = INF
        """How many examples a member had to hold when the closure was last computed."""
        self._floor, self._in_floor = hypotheses.universe, 0
        """What all members share that hold one of the later examples, up to the given one."""
        self._noiseless, self._in_noiseless = self._hypotheses, 0
        """The members that hold all of so many first examples."""

    def add(self, example: Point) -> None:
        self._sample.append(example)
        self._lowest += example not in self._cursor.language

    def unseen(self, level: int) -> Point:
        if level < self._lowest or (level > self._highest and not self._survives(level)):
            self._compute(level)
        return self._cursor.unseen()

    def _survives(self, level: int) -> bool:
        """Whether the cursor's point is known to lie in each member that has become consistent.

        Unless a member needs fewer examples than before, each of those holds a later example.
        Sets that are not nested are given up on, since their intersection can grow without bound.
        """
        if len(self._sample) - level < self._needed:
            return False
        for shared in self._later_cores():
            if shared.is_subset(self._floor):
                self._floor = shared
            elif not self._floor.is_subset(shared):
                return False
        self._in_floor = len(self._sample)
        return self._cursor.unseen() in self._floor

    def _later_cores(self) -> Iterator[Language]:
        """For each example that the floor does not yet cover, what the members with it share."""
        return (self._hypotheses.consistent([x], 0).core() for x in self._sample[self._in_floor :])

    def _compute(self, level: int) -> None:
        old, size = self._cursor.language, len(self._sample)
        if size - level == self._needed == 1:  # The members that have joined hold a later example.
            shared = reduce(and_, self._later_cores(), self._floor)
            closure = old if (same := old.is_subset(shared)) else old & shared
        else:
            same = (closure := self._closure(level)).equals(old)
        if not same:
            self._cursor, self._highest = Cursor(closure, self._seen), -1
        self._lowest, self._needed = level, size - level
        self._floor, self._in_floor = self._hypotheses.universe, size
        if self._highest < level:
            self._highest = level
            if level > 0:
                self._look_ahead(level)

    def _closure(self, level: int) -> Language:
        if level > 0:
            return self._hypotheses.consistent(self._sample, level).core()
        # Where NC_1 = ∞ the level stays at 0, and there the version space only ever shrinks.
        self._noiseless = self._noiseless.consistent(self._sample[self._in_noiseless :], 0)
        self._in_noiseless = len(self._sample)
        return self._noiseless.core()

    def _look_ahead(self, level: int) -> None:
        """Raise the highest level, if the closure is the same a good way above this one."""
        size = len(self._sample)
        if size < self._next_try:
            return
        room = size - level
        for step in filter(None, (3 * room // 4, room // 4, room // 16)):
            if self._cursor.language.is_subset(self._closure(level + step)):
                self._highest = level + step
                return
        self._next_try = size + size // 4
