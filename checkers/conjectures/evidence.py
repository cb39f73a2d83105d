"""What a saved case shows of NC_n without a solver: by its witnesses, or by how it was built."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

import islpy as isl

from limitcheck.checkers.conjectures.blueprints import Blueprint
from limitcheck.checkers.conjectures.given import GivenClasses
from limitcheck.checkers.kinds.analysis import Analysis
from limitcheck.checkers.kinds.engines import analyze
from limitcheck.checkers.kinds.envelopes import envelope
from limitcheck.spec import INF
from limitcheck.spec.errors import InternalError
from limitcheck.spec.formats import class_data
from limitcheck.spec.formats.codecs import read_witness
from limitcheck.spec.generation import Bounds, FiniteClass, HypothesisClass
from limitcheck.spec.kinds import families_of, stand_in
from limitcheck.spec.kinds.families.ceilings import is_ceiling
from limitcheck.spec.kinds.families.family_witnesses import Progression
from limitcheck.spec.kinds.witnesses import InvalidWitness, Line, LineWitness, Witness
from limitcheck.spec.logic import solving
from limitcheck.spec.sets.languages import Language
from limitcheck.spec.sets.presburger import PresburgerSet

NO_OTHER_LINE = "our theorem on lines, and our argument that a class built so has no higher line"

_RECHECKED = 24
"""A built class of at most so many members is also left to the engine for finite classes."""

_LISTED = 200
"""A finite class of at most so many members is analysed again from its members."""

_ONE_INTERCEPT = "our theorem on lines, by which NC_1 decides every level when C is the core's size"


@dataclass
class Evidence(GivenClasses):
    """Classes with the blueprints and certificates of a case, by the label of what they are for.

    Without any `witnesses`, a class that was not built is left to the usual engine. With
    `ceilings`, small upper bounds are computed too, which can be slow. Asking about the classes may
    raise `InvalidWitness`.
    """

    built: Mapping[str, Blueprint]
    witnesses: Mapping[str, Sequence[Any]] | None = None
    ceilings: bool = False

    def analyse(self, label: str, hypotheses: HypothesisClass, noise: int) -> Analysis:
        if (plan := self.built.get(label)) and plan.class_file() == class_data(hypotheses):
            return built_analysis(plan, hypotheses)
        if listed := _listed_analysis(hypotheses, _LISTED):
            return listed
        if self.witnesses is None or stand_in(hypotheses) is None:  # Only families need the solver.
            return super().analyse(label, hypotheses, noise)
        if not hypotheses.core().is_finite():
            return Analysis.of_lines({}, (), assumes=())
        saved = [read_witness(raw, hypotheses) for raw in self.witnesses.get(label, ())]
        analysis = _from_witnesses(hypotheses, saved).with_levels([noise])
        return _with_ceilings(hypotheses, analysis) if self.ceilings else analysis


def _from_witnesses(hypotheses: HypothesisClass, witnesses: Sequence[Witness]) -> Analysis:
    """The lower bounds. A witness that shows nothing at level 0 must do so at level 1."""
    lines: dict[Line, Witness] = {}
    levels = {0: Bounds(), 1: Bounds()}
    for witness in witnesses:
        if hasattr(witness, "line"):
            lines[witness.line(hypotheses)] = witness
        for noise in levels:
            try:
                lower = witness.certify(hypotheses, noise)
            except InvalidWitness:
                if noise:
                    raise
                continue
            if lower > levels[noise].lower:
                levels[noise] = Bounds(lower, INF, witness)
    return Analysis(levels, {line: lines[line] for line in envelope(lines)})


def _with_ceilings(hypotheses: HypothesisClass, analysis: Analysis) -> Analysis:
    levels = dict(analysis.levels)
    for noise, bounds in analysis.levels.items():
        if bounds.lower is not INF and is_ceiling(hypotheses, noise, bounds.lower):
            levels[noise] = replace(bounds, upper=bounds.lower)
    quiet, noisy = levels[0].upper, levels[1].upper
    attained = any(line.at(1) == noisy for line in analysis.lines)
    if attained and quiet == hypotheses.core().size():
        return Analysis(levels, analysis.lines, True, (_ONE_INTERCEPT,))
    return replace(analysis, levels=levels)


@dataclass(frozen=True)
class WholeFamily(LineWitness):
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

    def cores(self, hypotheses: HypothesisClass) -> list[Language]:
        lacked = self._lacked(hypotheses)
        parts = map(solving.singleton, solving.vectors(lacked.domain()))
        return [hypotheses.universe - PresburgerSet(part.apply(lacked)) for part in parts]

    def __str__(self) -> str:
        more = "n from each of their rows" if self.split else "any n others"
        return f"Take the points that all members of {self.name} share, and {more}."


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
    if isinstance(plan.size, int) and (again := _listed_analysis(hypotheses, _RECHECKED)):
        if list(again.lines) != list(lines):
            raise InternalError(f"{plan} was built, but its lines are {list(again.lines)}")
        return Analysis.of_lines(lines, (), assumes=again.assumes)
    return analysis


def _listed_analysis(hypotheses: HypothesisClass, most: int) -> Analysis | None:
    """NC_n without a solver, if the class is a list or has at most so many members."""
    finite = hypotheses.listed()
    if finite is None:
        members = [] if hypotheses.infinity() else list(islice(hypotheses, most + 1))
        if not 0 < len(members) <= most:
            return None
        finite = FiniteClass(hypotheses.universe, members)
    return analyze(finite)
