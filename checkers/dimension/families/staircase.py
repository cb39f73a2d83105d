"""The largest intercept of each slope, approached from both sides.

Merging two subfamilies of a line lowers its slope and keeps its intercept, so the largest intercept
falls as the slope rises. Only the corners of that staircase need an upper bound.
"""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from time import process_time

import islpy as isl

from limitcheck.checkers.dimension.families.queries import (
    ClassFormulas,
    Condition,
    LineQuery,
    Shape,
)
from limitcheck.checkers.dimension.families.sets import OutOfSteps, limited
from limitcheck.checkers.smt.gateway import Sat, Unknown, Unsat
from limitcheck.spec import INF, Size
from limitcheck.spec.errors import InternalError
from limitcheck.spec.generation import presburger
from limitcheck.spec.generation.families import FamilyClass
from limitcheck.spec.generation.family_witnesses import Blocks
from limitcheck.spec.generation.presburger import PresburgerSet
from limitcheck.spec.generation.witnesses import InvalidWitness, Line, line_parts

STEPS_PER_SECOND = 2_000_000
"""Roughly how fast isl counts its steps."""


@dataclass
class _Effort:
    """How hard one slope is being tried. All of it only grows."""

    seconds: float = 0.25
    spent: float = 0.0
    shared: int = 6
    block: int = 2
    gap: int = 4
    cores: list[Condition] = field(default_factory=list)
    """Finite sets that are no larger than the best intercept of this slope."""


class Staircase:
    """Lines that the spec has certified, and lines that Z3 has ruled out."""

    def __init__(self, hypotheses: FamilyClass, core: PresburgerSet) -> None:
        """The core of the class must be finite. It is a line, and part of every other."""
        self.hypotheses = hypotheses
        self.formulas = ClassFormulas(hypotheses)
        self.core, self.core_size = Condition(core.points), presburger.count(core.points)
        whole = Blocks((), ((),))
        self.lines = {whole.line(hypotheses): whole}
        self.ruled_out: list[Line] = []
        """No line has both a slope and an intercept that reach those of one of these."""
        self.efforts: defaultdict[int, _Effort] = defaultdict(_Effort)

    def open_corners(self) -> list[Line]:
        """The least lines that would be new and are not ruled out. With none, all are known."""
        corners: list[Line] = []
        for slope in range(1, max(line.slope for line in self.lines) + 2):
            reached = (line.intercept + 1 for line in self.lines if line.slope >= slope)
            intercept = max(reached, default=self.core_size)
            if not corners or intercept < corners[-1].intercept:
                corners.append(Line(slope, intercept))
        return [corner for corner in corners if not _reaches(corner, self.ruled_out)]

    def upper(self, noise: int) -> Size:
        """The most that any line which is not ruled out can give at this level."""
        limit = min(
            (x.slope for x in self.ruled_out if x.intercept <= self.core_size), default=None
        )
        if limit is None and noise > 0:
            return INF
        bounds: list[Size] = []
        for slope in range(1, limit or 2):
            ceilings = (x.intercept - 1 for x in self.ruled_out if x.slope <= slope)
            bounds.append(min(ceilings, default=INF) + slope * noise)
        return max(bounds)

    def advance(self, corners: Collection[Line], seconds: float) -> None:
        """Put one question, about the corner that has had the least time, for at most so long."""
        corner = min(corners, key=lambda corner: self.efforts[corner.slope].spent)
        effort, start = self.efforts[corner.slope], process_time()
        self._ask(corner, effort, min(seconds, effort.seconds))
        effort.spent += process_time() - start

    def _ask(self, corner: Line, effort: _Effort, seconds: float) -> None:
        wanted = corner.intercept - self.core_size
        # A large intercept is not counted out. Its points just cannot lie within any known core.
        small = effort.cores if wanted > effort.shared else []
        shared = min(wanted, effort.shared)
        shape = Shape(corner.slope, shared, (self.core, *small), effort.block, effort.gap)
        query = LineQuery(self.formulas, shape)
        answer = query.problem.solve(seconds=seconds)
        if isinstance(answer, Sat):
            if self._judge(query.candidate(answer), corner, effort, learn=False):
                return
            answer = query.problem.solve(query.bounded(), seconds=seconds)
        match answer:
            case Sat():
                self._judge(query.candidate(answer), corner, effort, learn=True)
            case Unsat():
                self.ruled_out.append(corner)
            case Unknown():
                effort.seconds *= 1.5
                effort.gap += 1

    def _judge(self, candidate: Blocks, corner: Line, effort: _Effort, *, learn: bool) -> bool:
        """Whether the candidate reaches the corner. If not, the next query may be made tighter."""
        steps = round(STEPS_PER_SECOND * effort.seconds)
        try:
            shared, lacked = limited(steps, lambda: self._parts(candidate))
            if not shared.is_finite():
                effort.seconds *= 1.5 if learn else 1
                return False
            if short := [part for part in lacked if part.is_finite()]:
                if learn:
                    effort.block += 1
                    effort.gap = max(effort.gap + 1, *(_radius(part.points) for part in short))
                return False
            limited(steps, shared.size)
        except OutOfSteps:
            effort.seconds *= 1.5
            return False
        line = candidate.line(self.hypotheses)
        if _reaches(line, self.ruled_out):
            raise InternalError(f"Z3 ruled out the line {line}, but {candidate!r} shows it")
        self.lines.setdefault(line, candidate)
        if line.intercept < corner.intercept:
            effort.shared += 1
        if line.intercept >= self.core_size + effort.shared - 1:
            effort.cores = [*effort.cores[-7:], Condition(shared.points)]
        return line.intercept >= corner.intercept

    def _parts(self, candidate: Blocks) -> tuple[PresburgerSet, list[PresburgerSet]]:
        try:
            return line_parts(self.hypotheses.universe, candidate.cores(self.hypotheses))
        except InvalidWitness as reason:
            raise InternalError(f"Z3 proposed {candidate!r}, but {reason}") from None


def _reaches(line: Line, others: Collection[Line]) -> bool:
    return any(line.slope >= x.slope and line.intercept >= x.intercept for x in others)


def _radius(points: isl.Set) -> int:
    """The largest norm in a finite set."""
    if points.is_empty():
        return 0
    ranked = points.apply(presburger.ranking(points.dim(isl.dim_type.set)))
    return presburger.integer(ranked.dim_max_val(0))
