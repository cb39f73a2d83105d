"""Where an adversary finds its material: members and points of a class, near the origin or far."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, tee
from random import Random
from typing import Any, Literal

import islpy as isl

from limitcheck.spec import InputError
from limitcheck.spec.generation import Hypothesis, HypothesisClass, Language, Point, Unsettled
from limitcheck.spec.kinds import families_inside
from limitcheck.spec.kinds.unions.class_unions import sides_of
from limitcheck.spec.logic import solving
from limitcheck.spec.sets.presburger import PresburgerSet, as_point
from limitcheck.spec.sets.region_sets import RegionSet

SCALES = (3, 10, 40, *(10**k for k in range(2, 8)), 2**31, 2**32, 10**12, 2**53, 2**63, 10**30)
"""The sizes of points. They pass the ends of the usual integer types, and of exact floats."""
LONGEST_STRING = 1200
SHORT_STRING = 12
"""The set arithmetic of an infinite class of strings is exponential, so it gets none longer."""
_EARLY = 260
"""A member that is drawn by its position is among so many first ones."""
_SCANNED = 3000
"""So many numbers past an anchor are tested, in a set that cannot be searched."""
_KEPT_LISTINGS = 2000

Region = Literal["shared", "own", "theirs"]


@dataclass(frozen=True)
class Reach:
    """How far an adversary goes."""

    far: int = 10**30
    """The size of the points and parameters that it looks for."""
    largest: int = 10**90
    """It never shows a point of more than this `size`."""
    longest: int = 1500
    """The most rounds in a game."""
    numbers: tuple[int, ...] = ()
    """Numbers at which the generator may change its ways, such as those in its code."""

    def scale(self, random: Random) -> int:
        """The size of one game's points. Most games stay near the origin."""
        return min(random.choice(random.choice([SCALES[:3], SCALES[:5], SCALES])), self.far)


class Exactly(int):
    """A scale that asks for this very number, and not only for numbers of its size."""

    others: tuple[int, ...] = ()
    """Numbers that may go with it, as another coordinate or as a remainder."""


def size(point: Point) -> int:
    """The length of a string, or else the largest absolute value of a coordinate."""
    if isinstance(point, str):
        return len(point)
    return abs(point) if isinstance(point, int) else max(map(abs, point))


def _number(random: Random, scale: int) -> int:
    """A natural number that is small, or anywhere up to the scale, or just at or past it."""
    if isinstance(scale, Exactly) and random.randint(0, 3):
        other, times = random.choice([0, *scale.others]), random.randint(2, 5)
        return int(random.choice([scale, scale, scale, other or scale, times * scale + other]))
    spans = [(0, 3), (0, min(scale, 40)), (0, scale), (scale, scale), (scale - 2, scale + 2)]
    return random.randint(*random.choice([*spans, (scale, 2 * scale)]))


def _anchor(random: Random, scale: int, space: Language) -> Any:
    """A point of the shape of those in `space`. It is negative only if the space allows that."""
    model = space.example
    if isinstance(model, str):
        letters = [str(x) for x in space.first(30) if size(x) == 1] or [model]
        length = _number(random, scale if scale <= LONGEST_STRING else scale.bit_length())
        used = random.sample(letters, random.randint(1, len(letters)))
        return "".join(Random(random.randint(0, 999)).choices(used, k=min(length, LONGEST_STRING)))
    vector = [_number(random, scale) for _ in (model if isinstance(model, tuple) else [model])]
    signed = [x * random.choice([1, -1]) for x in vector]
    mixed, plain = (v[0] if len(v) == 1 else tuple(v) for v in (signed, vector))
    return mixed if mixed in space else plain


def around(language: Language, anchor: Point) -> Iterator[Point]:
    """Points of a set that lie near the anchor. If none is found, its points in natural order."""
    if isinstance(anchor, str):
        pumped = (
            word[:cut] + anchor + word[cut:]
            for word in map(str, islice(language, 100))
            for cut in (0, len(word), len(word) // 2)
        )
        yield from (word for word in pumped if word in language)
    elif isinstance(language, PresburgerSet) and not isinstance(language, RegionSet):
        centre = anchor if isinstance(anchor, tuple) else (anchor,)
        shift = isl.MultiAff.identity_on_domain_space(language.points.get_space())
        for axis, at in enumerate(centre):
            shift = shift.set_at(axis, shift.get_at(axis).set_constant_val(solving.value(at)))
        for offset in solving.vectors(language.points.preimage_multi_aff(shift)):
            yield as_point(tuple(map(int.__add__, centre, offset)))
        return
    elif isinstance(anchor, int):
        yield from (x for x in range(anchor, anchor + _SCANNED) if x in language)
    yield from listing(language)


def listing(language: Language) -> Iterator[Point]:
    """The points of a set in natural order, for as long as the next one can be found."""
    with suppress(Unsettled):
        yield from language


def _continued(language: Language) -> Iterator[Point]:
    """Where the points have become too sparse to find, they may be growing by a constant factor."""
    before: Any = None
    last: Any = None
    for point in listing(language):
        before, last = last, point
        yield point
    while isinstance(before, int) and 0 < before < last < 10**30 and last**2 // before in language:
        before, last = last, last**2 // before
        yield last


def strides(language: Language, points: Iterator[Point], stride: int) -> Iterator[Point]:
    """The points, but after every two of them, those on their line for as long as it is in the set.

    A test of membership is far cheaper than a search for the next point.
    """
    for one in points:
        other: Any = next(points, one)
        if isinstance(one, str) or one == other:
            yield from (one, other)
            continue
        point, end = sorted(([x] if isinstance(x, int) else x for x in (one, other)), key=_norm)
        step = [stride * (b - a) for a, b in zip(point, end, strict=True)]
        while (on_line := as_point(tuple(point))) in language:
            yield on_line
            point = tuple(map(int.__add__, point, step))
        yield from (one, other)


def _norm(vector: Iterable[int]) -> int:
    return sum(map(abs, vector))


class Board:
    """One class, as adversaries use it. It remembers what it has computed from game to game."""

    def __init__(self, hypotheses: HypothesisClass) -> None:
        self.hypotheses = hypotheses
        self._listings: dict[tuple[int, Point | None], tuple[Language, Iterator[Point]]] = {}
        self._regions: dict[tuple[str, str, Region], Language] = {}

    def anchor(self, random: Random, scale: int) -> Point:
        """A place to look for points, of about this size."""
        return _anchor(random, scale, self.hypotheses.universe)  # type: ignore[no-any-return]

    def in_order(self, language: Language, anchor: Point | None = None) -> Iterator[Point]:
        """The points `around` an anchor, or else from the first on. Each is computed once."""
        if (key := (id(language), anchor)) not in self._listings:
            if len(self._listings) >= _KEPT_LISTINGS:
                self._listings.clear()
            points = _continued(language) if anchor is None else around(language, anchor)
            self._listings[key] = language, tee(points, 1)[0]
        return copy(self._listings[key][1])

    def region(self, target: Hypothesis, rival: Hypothesis | None, which: Region) -> Language:
        """What both members hold, or only one. No rival stands for the whole example space."""
        key = target.name, rival.name if rival else "", which
        if key not in self._regions:
            a, b = target.support, rival.support if rival else self.hypotheses.universe
            self._regions[key] = a & b if which == "shared" else a - b if which == "own" else b - a
        return self._regions[key]

    def early(self, count: int) -> list[Hypothesis]:
        """The first members of the class."""
        return list(islice(copy(self._members), count))

    @cached_property
    def _members(self) -> Iterator[Hypothesis]:
        return tee(self.hypotheses, 1)[0]

    def member(self, random: Random, scale: int) -> Hypothesis:
        """A member whose parameters, position or points are of about this size."""
        if (listed := self.hypotheses.listed()) is not None:
            return random.choice(listed.members)
        if len(self._sides) > 1:  # Were a union asked whole, its first side could hide the others.
            with suppress(InputError):
                return self.hypotheses.member(random.choice(self._sides).member(random, scale).name)
        usual = self._by_parameters if self._families else self._by_position
        second = usual if self._families else self._by_points
        found = None
        with suppress(InputError, Unsettled):
            found = random.choice([usual, second, usual, self._by_points])(random, scale)
        return found or usual(random, min(scale, 40)) or self.early(1)[0]

    def holding(self, points: Iterable[Point], noise: int, lacked: Point) -> Hypothesis | None:
        """A member that misses at most `noise` of the points and lacks another, if one is found."""
        sample = list(points)
        if isinstance(lacked, str):  # One long string costs little, but two would cost much.
            short = [x for x in sample if size(x) <= SHORT_STRING]
            sample = short[-noise - 2 :] or [str(x)[:100] for x in sample[:1]]
        with suppress(InputError, Unsettled):
            return self.hypotheses.consistent(sample, noise).lacking(lacked)
        return None

    def _by_position(self, random: Random, scale: int) -> Hypothesis:
        position = _number(random, scale)
        return self.early(1 + (position if position <= _EARLY else random.randint(0, _EARLY)))[-1]

    def _by_points(self, random: Random, scale: int) -> Hypothesis | None:
        universe, first = self.hypotheses.universe, self.anchor(random, scale)
        near = list(islice(self.in_order(universe, first), random.choice([3, 3, 12])))
        points = [near[0], random.choice([near[0], near[-1], self.anchor(random, scale)])]
        lacked = random.choice([*near[1:3], self.anchor(random, scale)])
        return self.holding((x for x in points if x in universe), 0, lacked)

    @cached_property
    def _sides(self) -> list["Board"]:
        return list(map(Board, sides_of(self.hypotheses)))

    @cached_property
    def _families(self) -> list[Any]:
        inside = families_inside(self.hypotheses)
        return [f for f in inside.families if not f.allowed.is_empty()] if inside else []

    def _by_parameters(self, random: Random, scale: int) -> Hypothesis | None:
        family, values = random.choice(self._families), ()
        if family.parameters:
            allowed = PresburgerSet(family.allowed)
            found: Any = _anchor(random, scale, allowed)
            found = found if found in allowed else next(around(allowed, found))
            values = found if isinstance(found, tuple) else (found,)
        chosen: list[Point] = []
        if family.has_options:
            least, most = family.extremes(values)
            options = around(most - least, self.anchor(random, random.choice([3, scale])))
            chosen += islice(options, random.choice([0, 1, 2, 6]))
        all_but = family.has_options and random.choice([False, True])
        with suppress(InputError):
            return family.member(family.named(values, chosen, all_but=all_but))  # type: ignore[no-any-return]
        return None
