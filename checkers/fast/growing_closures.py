"""The closure of a growing sample at a level that never falls, kept from round to round."""

from typing import Protocol

from limitcheck.checkers.fast.cursors import Cursor
from limitcheck.spec import INF, Size
from limitcheck.spec.generation import FiniteClass, HypothesisClass, Language, Point
from limitcheck.spec.kinds import stand_in


class RunningClosure(Protocol):
    """It shares the set of examples seen with its owner, who adds each one before `add`."""

    def add(self, example: Point) -> None:
        """Take note of an example that had not been seen."""

    def unseen(self, level: int) -> Point:
        """The first unseen point of the closure, or of X if the closure is ⊥."""


class CountedClosure:
    """For a finite class: count each member's misses, and keep a cursor for each version space."""

    def __init__(self, hypotheses: FiniteClass, seen: set[Point]) -> None:
        self._hypotheses, self._seen = hypotheses, seen
        self._misses = dict.fromkeys(hypotheses.members, 0)
        self._cursors: dict[tuple[str, ...], Cursor] = {}

    def add(self, example: Point) -> None:
        for hypothesis in self._misses:
            self._misses[hypothesis] += example not in hypothesis.support

    def unseen(self, level: int) -> Point:
        consistent = tuple(h.name for h, misses in self._misses.items() if misses <= level)
        if consistent not in self._cursors:
            core = self._hypotheses.only(consistent).core()
            self._cursors[consistent] = Cursor(core, self._seen)
        return self._cursors[consistent].unseen()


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
        for example in self._sample[self._in_floor :]:
            shared = self._hypotheses.consistent([example], 0).core()
            if shared.is_subset(self._floor):
                self._floor = shared
            elif not self._floor.is_subset(shared):
                return False
        self._in_floor = len(self._sample)
        return self._cursor.unseen() in self._floor

    def _compute(self, level: int) -> None:
        closure, size = self._closure(level), len(self._sample)
        if not closure.equals(self._cursor.language):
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
