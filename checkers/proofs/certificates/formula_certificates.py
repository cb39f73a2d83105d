"""Certificates for classes of formulas. The engine's witnesses are only hints for the proofs."""

from functools import cached_property

import islpy as isl

from limitcheck.checkers.proofs.certificates.basics import prove_basics
from limitcheck.checkers.proofs.certificates.formula_outlines import Outline
from limitcheck.checkers.proofs.certificates.lower_bounds import (
    prove_escape,
    prove_line,
    prove_progression,
)
from limitcheck.checkers.proofs.certificates.parts import (
    NO_PROOF,
    CannotCertify,
    Ceiling,
    LeanProof,
    Part,
)
from limitcheck.checkers.proofs.certificates.proof_cases import foreseen_cases
from limitcheck.checkers.proofs.certificates.rays_and_boxes import PointRay, ray_within
from limitcheck.checkers.proofs.certificates.upper_bounds import prove_upper_bound
from limitcheck.checkers.proofs.certificates.written import WrittenClass
from limitcheck.spec.generation import HypothesisClass
from limitcheck.spec.kinds import stand_in
from limitcheck.spec.kinds.families.family_witnesses import Escape, Progression
from limitcheck.spec.kinds.witnesses import Line, LineWitness, line_parts
from limitcheck.spec.sets.languages import Language
from limitcheck.spec.sets.presburger import PresburgerSet


class FormulaProver:
    """The statement is about the class as written. The witnesses name members of `hypotheses`."""

    def __init__(self, written: WrittenClass, hypotheses: HypothesisClass) -> None:
        self._written, self._hypotheses = written, hypotheses
        self._shared: list[isl.Set] = []

    @cached_property
    def _outline(self) -> Outline:
        return Outline(self._written)

    def definition(self) -> LeanProof:
        has_blocks = any(family.block for family in self._written.families)
        return LeanProof(self._written.lean(), ("Families", "Blocks")[: 1 + has_blocks])

    def prove(self, part: Part) -> LeanProof:
        match part.bound, part.witness:
            case None, _:
                return prove_basics(self._outline, part)
            case Line(), LineWitness() as witness:
                hypotheses = stand_in(self._hypotheses) or self._hypotheses
                shared, lacked = line_parts(hypotheses.universe, witness.cores(hypotheses))
                self._shared.append(_points(shared))
                return prove_line(self._outline, part, self._shared[-1], list(map(_points, lacked)))
            case Ceiling() as ceiling, _:
                if listed := self._hypotheses.listed():
                    foreseen_cases(listed)  # refuses at once what the search would be slow to
                return prove_upper_bound(self._outline, part, ceiling, self._shared)
            case int(level), Progression() as witness:
                starts = ray_within(witness.starts(self._hypotheses, 1), rising=True)
                return prove_progression(self._outline, part, level, starts, witness.direction)
            case int(), Escape(offset, direction, ratio):
                return prove_escape(self._outline, part, PointRay(offset, direction), ratio)
        raise CannotCertify(NO_PROOF)


def _points(points: Language) -> isl.Set:
    assert isinstance(points, PresburgerSet)
    return points.points
