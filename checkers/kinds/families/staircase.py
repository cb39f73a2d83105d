"""The largest intercept of each slope, approached from both sides.

Merging two subfamilies of a line lowers its slope and keeps its intercept, so the largest intercept
falls as the slope rises. Only the corners of that staircase need an upper bound.
"""

from collections import defaultdict, deque
from collections.abc import Collection, Iterable
from functools import cached_property, reduce
from itertools import islice
from operator import and_
from typing import TYPE_CHECKING, TypeAlias

from limitcheck.checkers.kinds.envelopes import entry_intercepts
from limitcheck.checkers.kinds.families.rays import Compass, Ray
from limitcheck.checkers.runner.deadlines import Deadline
from limitcheck.spec import INF, Size
from limitcheck.spec.errors import InternalError
from limitcheck.spec.kinds.families.family_classes import FamilyClass
from limitcheck.spec.kinds.families.family_witnesses import Blocks
from limitcheck.spec.kinds.witnesses import Line
from limitcheck.spec.logic.solving import Vector, vectors
from limitcheck.spec.sets.presburger import PresburgerSet

if TYPE_CHECKING:  # Z3 is loaded for the first question, and some classes need none.
    from limitcheck.checkers.kinds.families.ascents import Ascent, Failures, Found
    from limitcheck.checkers.kinds.families.class_formulas import ClassFormulas
    from limitcheck.checkers.smt.gateway import Unsat

Step: TypeAlias = "tuple[Line, Found | Unsat | None, list[Ray]]"
"""A corner, the answer to one question about it, and the rays that are known for its slope."""

_HINT_SIZES = range(4, 10**4)
_HINT_POINTS = 24
_KEPT_FAILURES = 16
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
        self._ascents: dict[int, Ascent] = {}
        self._failures: Failures = deque(maxlen=_KEPT_FAILURES)
        self._spent = defaultdict[int, float](float)

    @cached_property
    def formulas(self) -> "ClassFormulas":
        """The class as the questions state it."""
        from limitcheck.checkers.kinds.families.class_formulas import ClassFormulas

        return ClassFormulas(self.hypotheses, self.compass.stride, self.compass.factors)

    def open_corners(self) -> list[Line]:
        """The least lines, not ruled out, that would lead at some n. With none, NC_n is known."""
        corners: list[Line] = []
        leading = entry_intercepts(self.lines, self.steepest)[1:]
        for slope, intercept in enumerate([*leading, self._least], start=1):
            if not corners or intercept < corners[-1].intercept:
                corners.append(Line(slope, intercept))
        return [corner for corner in corners if not self._is_ruled_out(corner)]

    @property
    def steepest(self) -> int:
        """The largest slope of a line that has been found."""
        return max(line.slope for line in self.lines)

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
        ascent, start = self._ascent(corner.slope), deadline.elapsed()
        answer = ascent.ask(corner.slope, corner.intercept - self._least, deadline, seed)
        self.learn(corner, answer)
        self._spent[corner.slope] += deadline.elapsed() - start
        return corner, answer, ascent.rays("bpx")

    def _ascent(self, slope: int) -> "Ascent":
        from limitcheck.checkers.kinds.families.ascents import Ascent

        if slope not in self._ascents:
            ascent = Ascent(self.hypotheses, self.formulas, self.compass, self._failures)
            if slope >= _STEEP and (flatter := self._ascents.get(slope - 1)):
                ascent.inherit(flatter.rays("bp"))
            self._ascents[slope] = ascent
        return self._ascents[slope]

    def learn(self, corner: Line, answer: "Found | Unsat | None", rays: Iterable[Ray] = ()) -> None:
        """Take in the answer about a corner, which may come from another process."""
        from limitcheck.checkers.smt.gateway import Unsat

        self._ascent(corner.slope).inherit(rays)
        if isinstance(answer, Unsat):
            self.ruled_out.append(corner)
        elif answer is not None:
            line, witness = answer
            if line.intercept > max(x.intercept for x in self.lines):
                self._add_hint(witness, line.intercept - self._least)
            self.lines.setdefault(line, witness)
        for line in filter(self._is_ruled_out, self.lines):
            raise InternalError(f"Z3 ruled out the line {line}, but {self.lines[line]!r} shows it")

    def _add_hint(self, witness: Blocks, beyond_core: int) -> None:
        if beyond_core in _HINT_SIZES:
            shared = reduce(and_, witness.cores(self.hypotheses)) - self.hypotheses.core()
            assert isinstance(shared, PresburgerSet)
            self.hints.append(list(islice(vectors(shared.points), _HINT_POINTS)))

    def _is_ruled_out(self, line: Line) -> bool:
        return any(line.slope >= x.slope and line.intercept >= x.intercept for x in self.ruled_out)
