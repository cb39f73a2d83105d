"""The largest intercept of each slope, approached from both sides.

Merging two subfamilies of a line lowers its slope and keeps its intercept, so the largest intercept
falls as the slope rises. Only the corners of that staircase need an upper bound.
"""

from collections import defaultdict
from collections.abc import Collection
from functools import reduce
from itertools import islice
from operator import and_

from limitcheck.checkers.kinds.families.ascents import Ascent
from limitcheck.checkers.kinds.families.line_queries import ClassFormulas
from limitcheck.checkers.kinds.families.rays import Compass
from limitcheck.checkers.runner.deadlines import Deadline
from limitcheck.checkers.smt.gateway import Unsat
from limitcheck.spec import INF, Size
from limitcheck.spec.errors import InternalError
from limitcheck.spec.kinds.families.family_classes import FamilyClass
from limitcheck.spec.kinds.families.family_witnesses import Blocks
from limitcheck.spec.kinds.witnesses import Line
from limitcheck.spec.logic.solving import Vector, vectors
from limitcheck.spec.sets.presburger import PresburgerSet

Step = tuple[Line, Blocks | Unsat | None]
"""A corner, and the answer to one question about it."""

_HINT_SIZES = range(4, 10**4)
_HINT_POINTS = 24
_STEEP = 4
"""From this slope on, a query is too costly to learn again what the one before it has."""


class Staircase:
    """Lines that the spec has certified, and lines that Z3 has ruled out."""

    def __init__(self, hypotheses: FamilyClass) -> None:
        """The core of the class must be finite. It is a line, and part of every other."""
        self.hypotheses, self.compass = hypotheses, Compass(hypotheses)
        whole = Blocks((), ((),))
        self._least = whole.line(hypotheses).intercept
        self.lines = {Line(1, self._least): whole}
        self.ruled_out: list[Line] = []
        """No line has both a slope and an intercept that reach those of one of these."""
        self.hints: list[list[Vector]] = []
        """Points that new lines share beyond the core, for the search for schemes to take."""
        self._formulas = ClassFormulas(hypotheses, self.compass.stride, self.compass.factors)
        self._ascents: dict[int, Ascent] = {}
        self._spent = defaultdict[int, float](float)

    def open_corners(self) -> list[Line]:
        """The least lines that would be new and are not ruled out. With none, all are known."""
        corners: list[Line] = []
        for slope in range(1, max(line.slope for line in self.lines) + 2):
            above = (line.intercept + 1 for line in self.lines if line.slope >= slope)
            intercept = max(above, default=self._least)
            if not corners or intercept < corners[-1].intercept:
                corners.append(Line(slope, intercept))
        return [corner for corner in corners if not self._is_ruled_out(corner)]

    @property
    def too_steep(self) -> int | None:
        """The least slope that no line has, if one is known."""
        slopes = (line.slope for line in self.ruled_out if line.intercept <= self._least)
        return min(slopes, default=None)

    def upper(self, noise: int) -> Size:
        """The most that any line which is not ruled out can give at this level."""
        if noise > 0 and not self.too_steep:
            return INF
        bounds: list[Size] = []
        for slope in range(1, self.too_steep or 2):
            ceilings = [line.intercept - 1 for line in self.ruled_out if line.slope <= slope]
            bounds.append(min(ceilings) + slope * noise if ceilings else INF)
        return max(bounds)

    def advance(self, corners: Collection[Line], deadline: Deadline, seed: int = 0) -> Step:
        """Put one question, about the corner that has had the least time."""
        corner = min(corners, key=lambda corner: self._spent[corner.slope])
        if corner.slope not in self._ascents:
            flatter = self._ascents.get(corner.slope - 1) if corner.slope >= _STEEP else None
            ascent = Ascent(self.hypotheses, self._formulas, self.compass, flatter)
            self._ascents[corner.slope] = ascent
        ascent, start = self._ascents[corner.slope], deadline.elapsed()
        answer = ascent.ask(corner.slope, corner.intercept - self._least, deadline, seed)
        self.learn(corner, answer)
        self._spent[corner.slope] += deadline.elapsed() - start
        return corner, answer

    def learn(self, corner: Line, answer: Blocks | Unsat | None) -> None:
        """Take in the answer about a corner, which may come from another process."""
        if isinstance(answer, Unsat):
            self.ruled_out.append(corner)
        elif answer is not None:
            line = answer.line(self.hypotheses)
            if line.intercept > max(x.intercept for x in self.lines):
                self._add_hint(answer, line.intercept - self._least)
            self.lines.setdefault(line, answer)
        for line in filter(self._is_ruled_out, self.lines):
            raise InternalError(f"Z3 ruled out the line {line}, but {self.lines[line]!r} shows it")

    def _add_hint(self, witness: Blocks, beyond_core: int) -> None:
        if beyond_core in _HINT_SIZES:
            shared = reduce(and_, witness.cores(self.hypotheses)) - self.hypotheses.core()
            assert isinstance(shared, PresburgerSet)
            self.hints.append(list(islice(vectors(shared.points), _HINT_POINTS)))

    def _is_ruled_out(self, line: Line) -> bool:
        return any(line.slope >= x.slope and line.intercept >= x.intercept for x in self.ruled_out)
