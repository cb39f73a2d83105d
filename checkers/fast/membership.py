"""The generator that asks only about membership, keeping its work from round to round."""

from collections import defaultdict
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
        self._seen: set[Point] = set()
        self._rounds = 0
        self._live: list[tuple[int, int]] = []
        self._missed: dict[int, set[Point]] = {}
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
        self._seen.add(example)
        missing = {i for i in self._missed if not self._holds(i, example)}
        for i in missing:
            self._missed[i].add(example)
        self._live = [(i, c) for i, c in self._live if i not in missing or self._excuses(i, c)]
        i, c = next(self._more_pairs)
        if i not in self._missed:
            self._missed[i] = {x for x in self._seen if not self._holds(i, x)}
        if self._excuses(i, c):
            self._live.append((i, c))
        return tuple(dict.fromkeys(i for i, _ in self._live))

    def _excuses(self, i: int, c: int) -> bool:
        missed = self._missed[i]
        return len(missed) <= c and missed <= set(map(self._point, range(c)))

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
            self._points += islice(self._more_points, place + 1 - len(self._points))
        return self._points[place]
