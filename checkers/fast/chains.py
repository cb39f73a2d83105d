"""The chain of the first members of a class, as Appendix F and Algorithm 1 climb it."""

from collections import deque
from functools import cached_property
from itertools import islice

from limitcheck.checkers.fast.cursors import Cursor
from limitcheck.spec import INF, Size
from limitcheck.spec.generation import (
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
        self._cursors: dict[tuple[int, ...], Cursor] = {}

    def size(self, index: int) -> int:
        """How many members H_index has, which is fewer than `index` once the class has run out."""
        self.members += islice(self._more, max(index - len(self.members), 0))
        return min(index, len(self.members))

    def is_below(self, index: int, level: int, distinct: int) -> bool:
        """Whether NC_level(H_index) < distinct."""
        size = self.size(index)
        # No subclass has a higher dimension than the class.
        if size > _FEW and level == 0 and self._closure_dimension < distinct:
            return True
        if (size, level) not in self._values:
            if size not in self._classes:
                self._classes[size] = FiniteClass(self._hypotheses.universe, self.members[:size])
            value = settle(self._dimension, self._classes[size], level).lower
            assert value is not INF
            self._values[size, level] = value
        return self._values[size, level] < distinct

    @cached_property
    def _closure_dimension(self) -> Size:
        return deque(self._dimension(self._hypotheses, 0), maxlen=1).pop().upper

    def shared_by(self, positions: tuple[int, ...]) -> Cursor:
        """A cursor on what the members at these positions share, which is X if there are none."""
        if positions not in self._cursors:
            members = (self.members[position] for position in positions)
            core = FiniteClass(self._hypotheses.universe, members).core()
            self._cursors[positions] = Cursor(core, self._seen)
        return self._cursors[positions]
