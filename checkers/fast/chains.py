"""The chain of the first members of a class, as Appendix F and Algorithm 1 climb it."""

from collections import deque
from contextlib import suppress
from itertools import islice

from limitcheck.checkers.fast.cursors import Cursor
from limitcheck.spec import INF, InputError, Size
from limitcheck.spec.generation import (
    Bounds,
    Dimension,
    FiniteClass,
    Hypothesis,
    HypothesisClass,
    Point,
    settle,
)

_FEW = 12
"""Up to so many members, their dimension is found sooner than that of an infinite class."""


class FirstMembers:
    """H_1 ⊆ H_2 ⊆ …, where H_j is the first j members. Each member is built once."""

    def __init__(self, hypotheses: HypothesisClass, dimension: Dimension, seen: set[Point]) -> None:
        self._hypotheses, self._dimension, self._seen = hypotheses, dimension, seen
        self._more = iter(hypotheses)
        self.members: list[Hypothesis] = []
        self._classes: dict[int, FiniteClass] = {}
        self._values: dict[tuple[int, int], int] = {}
        self._cursors = {0: Cursor(hypotheses.universe, seen)}
        self._ceilings: dict[int, Size] = {}
        self._unsettled = False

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
