"""Generators that keep their work from round to round. Each plays exactly what the spec's does.

On a fixed finite class they take amortised constant time per round: the first unseen point of a
set only ever moves forward, so no point of it is passed twice.
"""

from collections import Counter, deque
from collections.abc import Sequence
from functools import partial

from limitcheck.checkers.fast.growing_closures import BracketedClosure, Cursor, FirstMembers
from limitcheck.spec import Size
from limitcheck.spec.generation import Dimension, HypothesisClass, Language, Point, settle


class RaceGenerator:
    """One game of `race_generator` (Appendix G). On one core, it is `core_generator`."""

    def __init__(self, cores: Sequence[Language]) -> None:
        self._seen: set[Point] = set()
        self._cursors = [Cursor(core, self._seen) for core in cores]

    def observe(self, example: Point) -> Point:
        self._seen.add(example)
        return max(self._cursors, key=Cursor.progress).unseen()


class UniformGenerator:
    """One game of `uniform_generator` (Appendix E).

    The level never falls, so `dimension` is asked once for each.
    """

    def __init__(self, hypotheses: HypothesisClass, dimension: Dimension) -> None:
        self._hypotheses, self._dimension = hypotheses, dimension
        self._seen: set[Point] = set()
        self._anything = Cursor(hypotheses.universe, self._seen)
        self._closure: BracketedClosure | FirstMembers
        if (finite := hypotheses.listed()) is None:
            self._closure = BracketedClosure(hypotheses, self._seen)
            self._unseen = self._closure.unseen
        else:
            self._closure = FirstMembers(finite, dimension, self._seen)
            self._unseen = partial(self._closure.unseen, index=len(finite.members))
        self._rounds = 0
        self._level = -1
        self._to_pass = self._next_dimension()

    def _next_dimension(self) -> Size:
        return settle(self._dimension, self._hypotheses, self._level + 1).lower

    def observe(self, example: Point) -> Point:
        self._rounds += 1
        if example not in self._seen:
            self._seen.add(example)
            self._closure.add(example)
        while self._level < self._rounds and self._to_pass < len(self._seen):
            self._level += 1
            self._to_pass = self._next_dimension()
        return self._unseen(self._level) if self._level >= 0 else self._anything.unseen()


class NonUniformGenerator:
    """One game of `non_uniform_generator` (Appendix F), on the chain of the first members."""

    def __init__(self, hypotheses: HypothesisClass, dimension: Dimension) -> None:
        self._seen: set[Point] = set()
        self._chain = FirstMembers(hypotheses, dimension, self._seen)
        self._rounds = self._rung = 0

    def observe(self, example: Point) -> Point:
        chain, seen = self._chain, self._seen
        self._rounds += 1
        if example not in seen:
            seen.add(example)
            chain.add(example)
        while self._rung < self._rounds and chain.is_below(
            self._rung + 1, self._rung + 1, len(seen)
        ):
            self._rung += 1
        return chain.unseen(self._rung, self._rung)


class WindowGenerator:
    """One game of `window_generator` (Algorithm 1) around `noiseless_non_uniform_generator`.

    Each answer that is fed back is a new point of the closure that it came from. So the closure
    changes only when a consistent member joins, and until then one walk gives all the answers.
    """

    def __init__(self, hypotheses: HypothesisClass, dimension: Dimension) -> None:
        self._seen: set[Point] = set()
        self._chain = FirstMembers(hypotheses, dimension, self._seen)
        self._window: deque[Point] = deque()
        self._in_window: Counter[Point] = Counter()
        self._held: list[set[Point]] = []
        self._lacked: list[set[Point]] = []
        """For each member, the points that it has been found to hold, and to lack."""

    def observe(self, example: Point) -> Point:
        self._slide(example)
        chain, shown, length = self._chain, set(self._in_window), len(self._window)
        rung = consistent = 0
        answers = chain.shared_by(consistent).up_to_unseen()
        while True:
            before = consistent
            while (
                rung < length
                and chain.size(rung + 1) > rung
                and chain.is_below(rung + 1, 0, len(shown))
            ):
                consistent |= self._holds_all(rung, shown) << rung
                rung += 1
            if chain.size(rung + 1) == rung:
                return chain.shared_by(consistent).unseen()
            if consistent != before:
                answers = chain.shared_by(consistent).up_to_unseen()
            answer = next(point for point in answers if point not in shown)
            if answer not in self._seen:
                return answer
            shown.add(answer)
            length += 1

    def _slide(self, example: Point) -> None:
        """Make the window the shortest suffix with half of the distinct examples."""
        window, counts = self._window, self._in_window
        self._seen.add(example)
        window.append(example)
        counts[example] += 1
        while window and len(counts) - (counts[window[0]] == 1) >= len(self._seen) // 2:
            oldest = window.popleft()
            counts[oldest] -= 1
            if not counts[oldest]:
                del counts[oldest]

    def _holds_all(self, position: int, points: set[Point]) -> bool:
        if position == len(self._held):
            self._held.append(set())
            self._lacked.append(set())
        held, lacked = self._held[position], self._lacked[position]
        if not lacked.isdisjoint(points):
            return False
        support = self._chain.members[position].support
        for point in points - held:
            if point not in support:
                lacked.add(point)
                return False
            held.add(point)
        return True
