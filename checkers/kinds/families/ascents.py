"""Looking for higher lines of one slope.

Z3 proposes points, and isl works out what the members that hold them share. If that is infinite,
a ray inside it is excluded from the next query. If the blocks were too short, they are lengthened.
"""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import reduce
from itertools import islice
from math import prod
from typing import TypeAlias

import islpy as isl

from limitcheck.checkers.kinds.families.class_formulas import ClassFormulas, Membership
from limitcheck.checkers.kinds.families.extents import (
    STEPS_PER_SECOND,
    OutOfSteps,
    limited,
    radius,
)
from limitcheck.checkers.kinds.families.line_queries import LineQuery, Shape
from limitcheck.checkers.kinds.families.rays import Compass, Ray
from limitcheck.checkers.runner.deadlines import Deadline
from limitcheck.checkers.smt.gateway import Sat, Unknown, Unsat
from limitcheck.spec.errors import InternalError
from limitcheck.spec.kinds.families.family_classes import FamilyClass
from limitcheck.spec.kinds.families.family_witnesses import Blocks
from limitcheck.spec.kinds.witnesses import InvalidWitness, Line, line_of, line_parts
from limitcheck.spec.logic import solving
from limitcheck.spec.logic.solving import Vector
from limitcheck.spec.sets.presburger import PresburgerSet, as_point

_KEPT_CORES = 8
_LONGEST = 3600
"""The most seconds that one question gets."""
_PLAIN_SHARE = 20
"""Queries without the quantifier settle far more, so they get this many times the time."""
_ENDLESS_RAYS = 16
"""With more rays than this for each block, they may never end, and that share is lost."""
_STALLS = 8
"""After so many questions without an answer, Z3 starts afresh in another way."""
_QUANTIFIED_RAYS = 12
"""The quantifier implies all the rays. A few help Z3, and many hold it up."""
_SHORT_PERIOD, _QUICK_SECONDS = 4, 0.15
"""With so short a period, Z3's own remainders are quicker than Booleans, but they stall more.
So they are used until a slope has taken this long."""
_OFFERED_RAYS = 200
_FAR = 10**30

Found: TypeAlias = tuple[Line, Blocks]
"""A line as the spec has computed it, and its witness."""

Failures: TypeAlias = deque[tuple[PresburgerSet, dict[str, Vector]]]
"""The latest candidates, of any slope, that shared an infinite set: that set, and the anchors."""


@dataclass
class _Budget:
    seconds: float
    spent: float = 0.0
    stalls: int = 0
    """Questions that had no answer."""


class Ascent:
    """What has been learnt about the lines of one slope."""

    def __init__(
        self,
        hypotheses: FamilyClass,
        formulas: ClassFormulas,
        compass: Compass,
        failures: Failures,
    ) -> None:
        self._hypotheses, self._formulas, self._compass = hypotheses, formulas, compass
        self._core = hypotheses.core()
        self._counted, self._block, self._gap = 6, 2, 4
        self._rays: list[Ray] = []
        self._failures = failures
        self._inherited: list[Ray] = []
        self._cores: list[tuple[int, Membership]] = []
        """What earlier lines share beyond the core of the class, and how many points that is."""
        self._query: LineQuery | None = None
        self._plain, self._quantified = _Budget(0.3), _Budget(0.25, spent=0.02)
        self._out_of_rays = False
        self._steps = STEPS_PER_SECOND // 2

    def rays(self, anchors: str) -> list[Ray]:
        """The rays so far that have no anchor, or one whose name starts with a given letter."""
        return [ray for ray in (*self._rays, *self._inherited) if ray.anchor[:1] in anchors]

    def inherit(self, rays: Iterable[Ray]) -> None:
        """Take on rays that were met elsewhere. Any ray may be excluded from any query."""
        self._inherited += (ray for ray in rays if ray not in self._inherited)

    def ask(self, slope: int, wanted: int, deadline: Deadline, seed: int) -> Found | Unsat | None:
        """Is there a line that shares `wanted` points beyond the core of the class?

        The answer is a line, which may fall short of that, or a no, or nothing yet.
        """
        start = deadline.elapsed()
        share = _PLAIN_SHARE if len(self._rays) < _ENDLESS_RAYS * (slope + 1) else 2
        quantified = self._out_of_rays or share * self._quantified.spent < self._plain.spent
        budget = self._quantified if quantified else self._plain
        self._out_of_rays = False
        query = self._prepared(slope, wanted)
        if quantified and len(query.rays) > _QUANTIFIED_RAYS:
            query = LineQuery(self._formulas, query.shape)
            for ray in self._rays[:_QUANTIFIED_RAYS]:
                query.block(ray)
        if quantified:
            limit = deadline.within(budget.seconds).remaining()
            answer = query.problem.solve(query.bounded(), *query.bits.links(), seconds=limit)
        else:
            answer = query.bits.solve(deadline, budget.seconds, seed + budget.stalls // _STALLS)
        try:
            match answer:
                case Unsat() as no:
                    return no
                case Unknown():
                    budget.stalls += 1
                    budget.seconds = min(budget.seconds * (2 if quantified else 1.2), _LONGEST)
                case Sat() as model:
                    return limited(self._steps, lambda: self._judged(query, model, wanted))
        except OutOfSteps:
            self._steps *= 2
        finally:
            budget.spent += deadline.elapsed() - start
        return None

    def _prepared(self, slope: int, wanted: int) -> LineQuery:
        # Many points are not counted out. They just cannot all lie in a set that is too small.
        small = [core for size, core in self._cores if self._counted <= size < wanted]
        counted = min(wanted, self._counted)
        moduli = self._formulas.moduli
        if prod(moduli) <= _SHORT_PERIOD and self._plain.spent < _QUICK_SECONDS:
            moduli = ()
        shape = Shape(slope, counted, tuple(small[-_KEPT_CORES:]), self._block, self._gap, moduli)
        if self._query is None or self._query.shape != shape:
            self._query = LineQuery(self._formulas, shape)
        while self._inherited:
            self._add(self._query, self._inherited.pop(0))
        for ray in self._rays[len(self._query.rays) :]:
            self._query.block(ray)
        return self._query

    def _add(self, query: LineQuery, ray: Ray) -> None:
        self._rays += (each for each in query.alike(ray) if each not in self._rays)

    def _judged(self, query: LineQuery, model: Sat, wanted: int) -> Found | None:
        """The candidate if it is a line. Otherwise the reason why not is kept."""
        candidate = query.candidate(model)
        try:
            cores = candidate.cores(self._hypotheses)
        except InvalidWitness as reason:
            raise InternalError(f"Z3 proposed {candidate!r}, but {reason}") from None
        shared, lacked = line_parts(self._hypotheses.universe, cores)
        assert isinstance(shared, PresburgerSet)
        short = []
        if shared.is_finite():
            short = [p for p in lacked if isinstance(p, PresburgerSet) and p.is_finite()]
            shared = _shared_in_the_end(self._hypotheses, candidate) if short else shared
        if not shared.is_finite():
            self._exclude(shared, query, model)
            return None
        if short:
            # Blocks of more than NC_0 points cannot fail so, and wider ones seldom do.
            self._block += 1
            self._gap = max(self._gap + 1, *(radius(part.points) for part in short))
            return None
        size = solving.count((shared - self._core).points)
        self._cores.append((size, Membership(shared.points, self._formulas.stride, outside=True)))
        if size < wanted:
            self._counted += 1
        return line_of(self._hypotheses.universe, cores), candidate

    def _exclude(self, shared: PresburgerSet, query: LineQuery, model: Sat) -> None:
        """Add the ray inside this infinite set that would have excluded most earlier candidates.

        A model has small numbers, so many rays fit it by accident. Those seldom fit others.
        """

        def recurrences(ray: Ray) -> int:
            alike = query.alike(ray)
            return sum(
                any(r.anchor in at and as_point(r.far_point(at, _FAR)) in points for r in alike)
                for points, at in self._failures
            )

        anchors, offsets = query.anchors(model), query.offsets(model)
        offered = islice(self._compass.rays_within(shared, anchors, offsets), _OFFERED_RAYS)
        fresh = (ray for ray in offered if ray not in self._rays)
        if ray := max(fresh if self._failures else islice(fresh, 1), key=recurrences, default=None):
            self._add(query, ray)
        else:
            self._out_of_rays = True
        self._failures.append((shared, {"": (0,) * shared.dimensions, **anchors, **offsets}))


def _shared_in_the_end(hypotheses: FamilyClass, candidate: Blocks) -> PresburgerSet:
    """What the subfamilies share if, as in the query, they hold the far ends of the blocks too."""
    rays = []
    for first, second, *_ in candidate.blocks:
        point = ", ".join(f"{x} {y - x:+d}*t" for x, y in zip(first, second, strict=True))
        rays.append(isl.Map(f"{{ [t] -> [{point}] : t >= 0 }}").range())
    leaving = [
        [solving.with_infinite_image(f.absent(f.possible).intersect_range(ray)) for ray in rays]
        for f in hypotheses.families
    ]
    families = []
    for index, held in enumerate(candidate.held()):
        for family, left in zip(hypotheses.consistent(held, 0).families, leaving, strict=True):
            allowed = reduce(isl.Set.subtract, left[:index] + left[index + 1 :], family.allowed)
            families.append(replace(family, allowed=allowed))
    return FamilyClass(hypotheses.universe, families).core()
