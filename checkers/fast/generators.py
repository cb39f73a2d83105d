"""Generators that keep their work from round to round. Each plays exactly what the spec's does.

On a fixed finite class they take amortised constant time per round: the first unseen point of a
set only ever moves forward, so no point of it is passed twice.
"""

from collections.abc import Sequence

from limitcheck.spec import Size
from limitcheck.spec.generation import (
    Dimension,
    FiniteClass,
    HypothesisClass,
    Language,
    Point,
    settle,
)
from limitcheck.spec.generation.game import Undefined


class _Cursor:
    """The first point of a set that is not in `seen`, which its owner keeps adding to."""

    def __init__(self, language: Language, seen: set[Point]) -> None:
        self._points, self._seen = iter(language), seen
        self._head = next(self._points, None)
        self._passed = 0

    def progress(self) -> int:
        """How many of the first points, with no gap, have been seen."""
        while self._head in self._seen:
            self._head = next(self._points, None)
            self._passed += 1
        return self._passed

    def unseen(self) -> Point:
        self.progress()
        if self._head is None:
            raise Undefined("every point that it may play has been seen")
        return self._head


class RaceGenerator:
    """One game of `race_generator` (Appendix G)."""

    def __init__(self, cores: Sequence[Language]) -> None:
        self._seen: set[Point] = set()
        self._cursors = [_Cursor(core, self._seen) for core in cores]

    def observe(self, example: Point) -> Point:
        self._seen.add(example)
        return max(self._cursors, key=_Cursor.progress).unseen()


class CoreGenerator(RaceGenerator):
    """One game of `core_generator` (Theorem 3.1): a race with one runner."""

    def __init__(self, hypotheses: HypothesisClass) -> None:
        super().__init__([hypotheses.core()])


class UniformGenerator:
    """One game of `uniform_generator` (Appendix E) on a finite class.

    The level never falls, so `dimension` is asked once for each. A version space can come back when
    the level rises, so each keeps its cursor.
    """

    def __init__(self, hypotheses: FiniteClass, dimension: Dimension) -> None:
        self._hypotheses, self._dimension = hypotheses, dimension
        self._seen: set[Point] = set()
        self._misses = dict.fromkeys(hypotheses.members, 0)
        self._cursors: dict[tuple[str, ...], _Cursor] = {}
        self._rounds = 0
        self._level = -1  # no hypothesis is consistent here, so all of X is played from
        self._to_pass = self._next_dimension()

    def _next_dimension(self) -> Size:
        return settle(self._dimension, self._hypotheses, self._level + 1).lower

    def observe(self, example: Point) -> Point:
        self._rounds += 1
        if example not in self._seen:
            self._seen.add(example)
            for hypothesis in self._misses:
                self._misses[hypothesis] += example not in hypothesis.support
        while self._level < self._rounds and self._to_pass < len(self._seen):
            self._level += 1
            self._to_pass = self._next_dimension()
        consistent = tuple(h.name for h, misses in self._misses.items() if misses <= self._level)
        if consistent not in self._cursors:
            self._cursors[consistent] = _Cursor(
                self._hypotheses.only(consistent).core(), self._seen
            )
        return self._cursors[consistent].unseen()
