"""Judging a class that was built from lines. Set arithmetic checks each line, however steep."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import islice

import islpy as isl

from limitcheck.checkers.conjectures.blueprints import Blueprint
from limitcheck.checkers.conjectures.given import GivenClasses
from limitcheck.checkers.kinds.analysis import Analysis
from limitcheck.checkers.kinds.engines import analyze
from limitcheck.checkers.kinds.envelopes import envelope
from limitcheck.spec import INF, Size, limits
from limitcheck.spec.errors import InternalError
from limitcheck.spec.formats import class_data
from limitcheck.spec.generation import Bounds, FiniteClass, HypothesisClass, Point
from limitcheck.spec.kinds import families_of
from limitcheck.spec.kinds.families.family_witnesses import Progression
from limitcheck.spec.kinds.witnesses import InvalidWitness, Line, Witness, line_points
from limitcheck.spec.logic import solving
from limitcheck.spec.sets.presburger import PresburgerSet

NO_OTHER_LINE = "our theorem on lines, and our argument that a class built so has no higher line"

_RECHECKED = 24
"""A built class of at most so many members is also left to the engine for finite classes."""


@dataclass(frozen=True)
class WholeFamily:
    """The line of one family, with a subfamily for each value of its first parameter or just one.

    It is `line_of` for all the subfamilies at once, so its cost does not grow with the slope.
    """

    name: str
    split: bool

    def _lacked(self, hypotheses: HypothesisClass) -> isl.Map:
        """Relates each subfamily to the points that some member of it lacks."""
        families = families_of(hypotheses)
        assert families is not None
        family = next(family for family in families.families if family.name == self.name)
        dropped = len(family.parameters) - self.split
        return family.absent(family.required).project_out(isl.dim_type.in_, self.split, dropped)

    def line(self, hypotheses: HypothesisClass) -> Line:
        lacked = self._lacked(hypotheses)
        intercept = (hypotheses.universe - PresburgerSet(lacked.range())).size()
        parts = lacked.domain()
        others = isl.Map.from_domain_and_range(parts, parts).subtract(parts.identity())
        alone = lacked.subtract(others.apply_range(lacked))
        if intercept is INF or not parts.is_subset(solving.with_infinite_image(alone)):
            raise InvalidWitness(f"the members of {self.name} give no line")
        return Line(solving.count(parts) if self.split else 1, intercept)

    def certify(self, hypotheses: HypothesisClass, noise: int) -> Size:
        return self.line(hypotheses).at(noise)

    def sample(self, hypotheses: HypothesisClass, noise: int, size: int) -> list[Point]:
        lacked, universe = self._lacked(hypotheses), hypotheses.universe
        parts = map(solving.singleton, solving.vectors(lacked.domain()))
        cores = [universe - PresburgerSet(part.apply(lacked)) for part in parts]
        return limits.prefix(line_points(universe, cores, noise), size, "points")

    def __str__(self) -> str:
        more = "n from each of their rows" if self.split else "any n others"
        return f"Take the points that all members of {self.name} share, and {more}."


@dataclass
class Planned(GivenClasses):
    """Classes of which some were built from a blueprint, which then gives their NC_n."""

    built: Mapping[str, Blueprint]

    def analyse(self, label: str, hypotheses: HypothesisClass, noise: int) -> Analysis:
        if (plan := self.built.get(label)) and plan.class_file() == class_data(hypotheses):
            return built_analysis(plan, hypotheses)
        return self.analyse_other(label, hypotheses, noise)

    def analyse_other(self, label: str, hypotheses: HypothesisClass, noise: int) -> Analysis:
        return super().analyse(label, hypotheses, noise)


def built_analysis(plan: Blueprint, hypotheses: HypothesisClass) -> Analysis:
    """NC_n of the blueprint's class. Lower bounds are checked, and upper ones rest on the plan."""
    lines: dict[Line, Witness] = {}
    schemes: dict[int, Bounds] = {}
    for layer in plan.layers():
        if layer.intercept is not INF:
            witness = WholeFamily(layer.name, layer.slope not in (1, INF))
            lines[witness.line(hypotheses)] = witness
        if INF in (layer.intercept, layer.slope):
            level = int(layer.slope is INF)
            row = Progression((1,) if plan.is_flat() else (1 - level, level), level)
            bounds = Bounds(row.certify(hypotheses, level), INF, row)
            schemes = dict.fromkeys(range(level, 2), bounds)
    lines = {line: lines[line] for line in envelope(lines)}
    analysis = Analysis.of_lines(lines, (), assumes=(NO_OTHER_LINE,) if lines else ())
    if schemes:
        return Analysis({**analysis.levels, **schemes}, {})
    if isinstance(plan.size, int) and (again := listed_analysis(hypotheses, _RECHECKED)):
        if list(again.lines) != list(lines):
            raise InternalError(f"{plan} was built, but its lines are {list(again.lines)}")
        return Analysis.of_lines(lines, (), assumes=again.assumes)
    return analysis


def listed_analysis(hypotheses: HypothesisClass, most: int) -> Analysis | None:
    """NC_n without a solver, if the class is a list or has at most so many members."""
    finite = hypotheses.listed()
    if finite is None:
        members = [] if hypotheses.infinity() else list(islice(hypotheses, most + 1))
        if not 0 < len(members) <= most:
            return None
        finite = FiniteClass(hypotheses.universe, members)
    return analyze(finite)
