"""The generator that asks only about membership, keeping its work from round to round."""

from collections import defaultdict, deque
from collections.abc import Callable
from functools import cache, partial
from itertools import count, islice

from limitcheck.spec.generation import Point
from limitcheck.spec.membership import Oracle, Pairs, Points, noisy_pairs


class MembershipGenerator:
    """One game of `membership_generator`. It never asks the oracle the same thing twice.

    A dead pair stays dead. A hypothesis's first unseen point only moves forward, and so does its
    first unseen point outside the earlier live ones, for as long as those stay the same.
    """

    def __init__(
        self, holds: Oracle, points: Points = count, *, pairs: Pairs = noisy_pairs
    ) -> None:
        self._holds = cache(holds)
        self._more_points, self._more_pairs = iter(points()), iter(pairs())
        self._points: list[Point] = []
        self._place_of: dict[Point, int] = {}
        self._seen: dict[Point, None] = {}
        self._rounds = 0
        self._missed: dict[int, list[Point]] = {}
        self._pairs: defaultdict[int, deque[tuple[int, int]]] = defaultdict(deque)
        """For each hypothesis, the round and the c of its pairs, from its first live one on."""
        self._places: defaultdict[object, int] = defaultdict(int)

    def observe(self, example: Point) -> Point:
        self._rounds += 1
        live, holds = self._update(example), self._holds
        m = self._rounds
        for rank, i in reversed(list(enumerate(live))):
            first = self._first_unseen(i, partial(holds, i))
            m = max(m, first + 1)
            if self._is_critical(i, live[:rank], m):
                return self._points[first]
        return self._points[self._first_unseen(None, lambda _: True)]

    def _update(self, example: Point) -> tuple[int, ...]:
        """Take the example and the next pair, and return the live hypotheses in order."""
        if example not in self._seen:
            self._seen[example] = None
            for i, missed in self._missed.items():
                if not self._holds(i, example):
                    missed.append(example)
                    self._drop_dead_pairs(i)
        i, c = next(self._more_pairs)
        if i not in self._missed:
            self._missed[i] = [x for x in self._seen if not self._holds(i, x)]
        self._pairs[i].append((self._rounds, c))
        if len(self._pairs[i]) == 1:
            self._drop_dead_pairs(i)
        firsts = sorted((pairs[0], i) for i, pairs in self._pairs.items() if pairs)
        return tuple(i for _, i in firsts)

    def _drop_dead_pairs(self, i: int) -> None:
        pairs = self._pairs[i]
        while pairs and not self._excuses(pairs[0][1], self._missed[i]):
            pairs.popleft()

    def _excuses(self, c: int, missed: list[Point]) -> bool:
        """Whether these are among the first c points of X. The latest is tried first."""
        if not 0 < len(missed) <= c:
            return not missed
        self._point(c - 1)
        return all(self._place_of.get(x, c) < c for x in reversed(missed))

    def _is_critical(self, i: int, earlier: tuple[int, ...], m: int) -> bool:
        def sticks_out(x: Point) -> bool:
            return self._holds(i, x) and not all(self._holds(j, x) for j in earlier)

        return not earlier or self._first_unseen((i, earlier), sticks_out, m) >= m

    def _first_unseen(
        self, key: object, fits: Callable[[Point], bool], end: int | None = None
    ) -> int:
        """The place in X of the first unseen point that fits, or a place from `end` on."""
        place = self._places[key]
        while end is None or place < end:
            if (point := self._point(place)) not in self._seen and fits(point):
                break
            place += 1
        self._places[key] = place
        return place

    def _point(self, place: int) -> Point:
        if place >= len(self._points):
            for point in islice(self._more_points, place + 1 - len(self._points)):
                self._place_of[point] = len(self._points)
                self._points.append(point)
        return self._points[place]
