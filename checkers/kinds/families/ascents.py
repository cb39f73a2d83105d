"""Looking for higher lines of one slope.

Z3 proposes points, and isl works out what the members that hold them share. If that is infinite,
a ray inside it is excluded from the next query. If the blocks were too short, they are lengthened.
"""

from dataclasses import dataclass, replace
from functools import reduce

import islpy as isl

from limitcheck.checkers.kinds.families.extents import (
    STEPS_PER_SECOND,
    OutOfSteps,
    limited,
    radius,
)
from limitcheck.checkers.kinds.families.line_queries import (
    ClassFormulas,
    LineQuery,
    Membership,
    Shape,
)
from limitcheck.checkers.kinds.families.rays import Compass, Ray
from limitcheck.checkers.runner.deadlines import Deadline
from limitcheck.checkers.smt.gateway import Sat, Unknown, Unsat
from limitcheck.spec.errors import InternalError
from limitcheck.spec.kinds.families.family_classes import FamilyClass
from limitcheck.spec.kinds.families.family_witnesses import Blocks
from limitcheck.spec.kinds.witnesses import InvalidWitness, line_parts
from limitcheck.spec.logic import solving
from limitcheck.spec.sets.presburger import PresburgerSet

_KEPT_CORES = 8
_LONGEST = 3600
"""The most seconds that one question gets."""
_PLAIN_SHARE = 6
"""Queries without the quantifier settle far more, so they get this many times the time."""


@dataclass
class _Budget:
    seconds: float
    spent: float = 0.0
    stalls: int = 0
    """Questions that had no answer. Each changes the way in which the next ones are put."""


class Ascent:
    """What has been learnt about the lines of one slope."""

    def __init__(
        self,
        hypotheses: FamilyClass,
        formulas: ClassFormulas,
        compass: Compass,
        flatter: "Ascent | None" = None,
    ) -> None:
        """The rays of a `flatter` ascent would be met again here, where each query costs more."""
        self._hypotheses, self._formulas, self._compass = hypotheses, formulas, compass
        self._core = hypotheses.core()
        self._counted, self._block, self._gap = 6, 2, 4
        self._rays: list[Ray] = []
        self._inherited = [r for r in flatter._rays if r.anchor[:1] in "bp"] if flatter else []
        self._cores: list[tuple[int, Membership]] = []
        """What earlier lines share beyond the core of the class, and how many points that is."""
        self._query: LineQuery | None = None
        self._plain, self._quantified = _Budget(0.3), _Budget(0.25, spent=0.1)
        self._out_of_rays = False
        self._steps = STEPS_PER_SECOND // 2

    def ask(self, slope: int, wanted: int, deadline: Deadline, seed: int) -> Blocks | Unsat | None:
        """Is there a line that shares `wanted` points beyond the core of the class?

        The answer is a line, which may fall short of that, or a no, or nothing yet.
        """
        start = deadline.elapsed()
        quantified = self._out_of_rays or _PLAIN_SHARE * self._quantified.spent < self._plain.spent
        budget = self._quantified if quantified else self._plain
        self._out_of_rays = False
        query = self._prepared(slope, wanted)
        problem, limit = query.problem, deadline.within(budget.seconds).remaining()
        if quantified:
            answer = problem.solve(query.bounded(), seconds=limit)
        else:
            answer = problem.solve(seconds=limit, attempt=1 + seed + budget.stalls)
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
        shape = Shape(slope, counted, tuple(small[-_KEPT_CORES:]), self._block, self._gap)
        if self._query is None or self._query.shape != shape:
            self._query = LineQuery(self._formulas, shape)
        while self._inherited:
            self._add(self._query, self._inherited.pop(0))
        for ray in self._rays[len(self._query.rays) :]:
            self._query.block(ray)
        return self._query

    def _add(self, query: LineQuery, ray: Ray) -> None:
        self._rays += (each for each in query.alike(ray) if each not in self._rays)

    def _judged(self, query: LineQuery, model: Sat, wanted: int) -> Blocks | None:
        """The candidate if it is a line. Otherwise the reason why not is kept."""
        candidate = query.candidate(model)
        try:
            shared, lacked = line_parts(
                self._hypotheses.universe, candidate.cores(self._hypotheses)
            )
        except InvalidWitness as reason:
            raise InternalError(f"Z3 proposed {candidate!r}, but {reason}") from None
        assert isinstance(shared, PresburgerSet)
        short = []
        if shared.is_finite():
            short = [p for p in lacked if isinstance(p, PresburgerSet) and p.is_finite()]
            shared = _shared_in_the_end(self._hypotheses, candidate) if short else shared
        if not shared.is_finite():
            ray = self._compass.ray_within(shared, query.anchors(model), query.offsets(model))
            if ray is None or ray in self._rays:
                self._out_of_rays = True
            else:
                self._add(query, ray)
            return None
        if short:
            # Blocks of more than NC_0 points cannot fail so, and wider ones seldom do.
            self._block += 1
            self._gap = max(self._gap + 1, *(radius(part.points) for part in short))
            return None
        size = solving.count((shared - self._core).points)
        self._cores.append((size, Membership(shared.points, self._formulas.stride)))
        if size < wanted:
            self._counted += 1
        return candidate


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
