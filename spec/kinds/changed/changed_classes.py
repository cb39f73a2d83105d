"""A class whose members may gain or lose finitely many points, known through the class alone.

This serves every kind. A class of families has a better form, in `families/finite_changes.py`.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial, reduce
from itertools import chain, combinations, islice
from typing import Literal

from limitcheck.spec import limits
from limitcheck.spec.errors import InputError, Unsettled
from limitcheck.spec.generation.classes import (
    Cardinality,
    Demand,
    Hypothesis,
    HypothesisClass,
    Infinite,
    distinct,
    show_demands,
)
from limitcheck.spec.kinds.enumeration import dovetail, finite_subsets
from limitcheck.spec.kinds.families.family_classes import COUNTED_SUPPORTS, FamilyClass
from limitcheck.spec.kinds.families.finite_changes import freely_changed
from limitcheck.spec.kinds.families.member_names import split_off
from limitcheck.spec.kinds.intervals import families_around, families_inside, stand_in
from limitcheck.spec.kinds.witnesses import InvalidWitness
from limitcheck.spec.sets.languages import (
    Language,
    Point,
    distinct_points,
    plain_point,
    show_points,
)
from limitcheck.spec.sizes import INF, Size


@dataclass(eq=False, repr=False)
class ChangedClass(HypothesisClass):
    """The members of `base`, each with any finitely many points added, or removed, or both.

    A member is named as in `progression(a=1, b=2) with {0} without {3}`.
    """

    base: HypothesisClass
    adds: bool
    removes: bool
    demands: tuple[Demand, ...] = ()

    def __post_init__(self) -> None:
        self.universe = self.base.universe
        self.universe.of([])  # A kind of set that cannot do this refuses here.

    def consistent(self, sample: Collection[Point], noise: int) -> "ChangedClass":
        points = distinct_points(sample, self.universe.example)
        inside = tuple(x for x in points if x in self.universe)
        demand = inside, noise - (len(points) - len(inside))
        return self if noise >= len(points) else replace(self, demands=(*self.demands, demand))

    def _origins(self, spared: Collection[int] = ()) -> HypothesisClass:
        """The members of `base` from which a member here can be made.

        With `spared`, it must also be free to lose one more point of the demands at those places.
        """
        origins = self.base
        for index, (sample, noise) in enumerate(self.demands):
            if (left := noise - (index in spared)) < 0:
                return self.base.first(0)
            if not self.adds:
                origins = origins.consistent(sample, left)
        return origins

    @cached_property
    def _sampled(self) -> dict[Point, list[int]]:
        """For each point of a sample, the places of the demands that have it."""
        places = defaultdict(list)
        for index, (sample, _) in enumerate(self.demands):
            for point in sample:
                places[point].append(index)
        return dict(places)

    def core(self) -> Language:
        origins = self._origins()
        if origins.is_empty():
            return self.universe
        shared = origins.core()
        patterns = set(map(tuple, self._sampled.values()))
        tight = {places for places in patterns if self._origins(places).is_empty()}
        needed = [x for x, places in self._sampled.items() if tuple(places) in tight]
        kept = self.universe.of(x for x in needed if self.adds or x in shared)
        return kept if self.removes else shared | kept

    def is_empty(self) -> bool:
        return self._origins().is_empty()

    def lacking(self, point: Point) -> Hypothesis | None:
        point = plain_point(point, self.universe.example)
        spare = self._origins(self._sampled.get(point, ()))
        origin = next(iter(spare), None) if self.removes else None
        origin = origin or (spare if self.adds else self._origins()).lacking(point)
        return origin and self._changed(origin, self._sampled if self.adds else (), [point])

    def _changed(
        self, origin: Hypothesis, held: Collection[Point], lacked: Collection[Point]
    ) -> Hypothesis:
        """The origin, made to hold some points, and then to lack some."""
        gained = [x for x in held if x not in origin.support and x not in lacked]
        lost = [x for x in lacked if x in origin.support]
        name, support = origin.name, origin.support
        if gained:
            name, support = f"{name} with {show_points(gained)}", support | self.universe.of(gained)
        if lost:
            name, support = f"{name} without {show_points(lost)}", support - self.universe.of(lost)
        return Hypothesis(name, support)

    def member(self, name: str) -> Hypothesis:
        head, lost = (self.removes and split_off(name.strip(), "without")) or (name.strip(), ())
        head, gained = (self.adds and split_off(head, "with")) or (head, ())
        try:
            origin = self.base.member(head)
        except InputError:
            with suppress(InputError):
                if inside := families_inside(self):
                    return inside.member(name)
            raise
        refused = [x for x in gained if x in origin.support or x not in self.universe]
        for point in refused + [x for x in lost if x not in origin.support]:
            raise InputError(f"{name} is not a member: {point!r} cannot change")
        return self._changed(origin, distinct_points(gained), distinct_points(lost)).meeting(
            self.demands
        )

    def infinity(self) -> Infinite | None:
        origins = self._origins()
        if (infinity := origins.infinity()) or origins.is_empty():
            return infinity
        endless = self.removes or not (self.universe - origins.core()).is_finite()
        return Infinite.COUNTABLE if endless else None

    def cardinality(self) -> Cardinality:
        size = self.infinity() or sum(1 for _ in islice(self, COUNTED_SUPPORTS + 1))
        if size == COUNTED_SUPPORTS + 1:
            raise Unsettled("the class is finite, but has too many members to count them")
        return size

    def __iter__(self) -> Iterator[Hypothesis]:
        return distinct(dovetail(map(self._members_from, self._origins())))

    def _members_from(self, origin: Hypothesis) -> Iterator[Hypothesis]:
        """For each way to miss points of the samples, every finite change to the other points."""
        held = list(self._sampled) if self.adds else []
        free = self.universe if self.removes else self.universe - origin.support
        free = free if self.adds else origin.support
        optional = [x for x in self._sampled if x in free]
        misses = range(min(len(optional), sum(noise for _, noise in self.demands)) + 1)

        def without(dropped: tuple[Point, ...]) -> Iterator[Hypothesis]:
            for others in finite_subsets(x for x in free if x not in self._sampled):
                lost = [*dropped, *(x for x in others if x in origin.support)]
                member = self._changed(origin, [*held, *others], lost)
                if not (others or member.meets(self.demands)):
                    return
                yield member

        if not self.adds and len(self.demands) == 1:
            misses = misses[: self.demands[0][1] - origin.misses(self._sampled) + 1]
        ways = chain.from_iterable(combinations(optional, count) for count in misses)
        return dovetail(map(without, ways))

    def __repr__(self) -> str:
        changes = ".add_finite()" * self.adds + ".remove_finite()" * self.removes
        return f"{self.base!r}{changes}{show_demands(self.demands)}"


@dataclass(frozen=True)
class AnySample:
    """NC_n = ∞ at every level, for a class with finite changes whose core is finite."""

    kind: Literal["any-sample"] = "any-sample"

    def certify(self, hypotheses: HypothesisClass, noise: int) -> Size:
        if not isinstance(hypotheses, ChangedClass) or hypotheses.demands:
            raise InvalidWitness("the class is not one with finite changes")
        if not hypotheses.core().is_finite():
            raise InvalidWitness("the members share infinitely many points")
        return INF

    def sample(self, hypotheses: HypothesisClass, noise: int, size: int) -> list[Point]:
        return limits.prefix(next(iter(hypotheses)).support, size, "points")

    def __str__(self) -> str:
        return (
            "Take any m points of a member. A further point outside the finite core is lacked by "
            "some member, and after finite changes by one that holds those m points. So samples "
            "of every size have a finite closure."
        )


def _changed_view(
    view: Callable[[HypothesisClass], FamilyClass | None], hypotheses: ChangedClass
) -> FamilyClass | None:
    seen = view(hypotheses.base)
    changed = seen and freely_changed(seen, adds=hypotheses.adds, removes=hypotheses.removes)
    return changed and reduce(lambda h, demand: h.consistent(*demand), hypotheses.demands, changed)


for _view in (stand_in, families_inside, families_around):
    _view.register(ChangedClass, partial(_changed_view, _view))
