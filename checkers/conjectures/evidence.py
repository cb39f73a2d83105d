"""What a saved case shows of NC_n without a solver: by its witnesses, or by how it was built."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from limitcheck.checkers.conjectures.built import Planned, listed_analysis
from limitcheck.checkers.kinds.analysis import Analysis
from limitcheck.checkers.kinds.engines import analyze
from limitcheck.checkers.kinds.envelopes import envelope
from limitcheck.spec import INF
from limitcheck.spec.formats.codecs import read_witness
from limitcheck.spec.generation import Bounds, HypothesisClass
from limitcheck.spec.kinds import stand_in
from limitcheck.spec.kinds.families.ceilings import is_ceiling
from limitcheck.spec.kinds.witnesses import InvalidWitness, Line, Witness

_LISTED = 200
"""A finite class of at most so many members is analysed again from its members."""

_ONE_INTERCEPT = "our theorem on lines, by which NC_1 decides every level when C is the core's size"


@dataclass
class Evidence(Planned):
    """Classes with the blueprints and certificates of a case, by the label of what they are for.

    With `ceilings`, small upper bounds are computed too, which can be slow. Asking about the
    classes may raise `InvalidWitness`.
    """

    witnesses: Mapping[str, Sequence[Any]]
    ceilings: bool

    def analyse_other(self, label: str, hypotheses: HypothesisClass, noise: int) -> Analysis:
        if listed := listed_analysis(hypotheses, _LISTED):
            return listed
        if stand_in(hypotheses) is None:  # Only families need the solver.
            return analyze(hypotheses)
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
