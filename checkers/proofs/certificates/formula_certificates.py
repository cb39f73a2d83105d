"""Certificates for classes of formulas. The engine's witnesses are only hints for the proofs.

The first part shows that the class has its outline, a member, and only infinite supports.
"""

from collections.abc import Iterator
from functools import cached_property

import islpy as isl

from limitcheck.checkers.proofs.certificates.existential_instances import Choice, covering
from limitcheck.checkers.proofs.certificates.formula_outlines import KEYS, FamilyOutline, Outline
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
from limitcheck.checkers.proofs.certificates.printing import (
    arith,
    binders,
    contradiction,
    lean_formula,
    lean_point,
    theorem,
    tuple_type,
    tupled,
    unpacked,
)
from limitcheck.checkers.proofs.certificates.proof_cases import foreseen_cases
from limitcheck.checkers.proofs.certificates.rays_and_boxes import PointRay, ray_within
from limitcheck.checkers.proofs.certificates.upper_bounds import prove_upper_bound
from limitcheck.checkers.proofs.certificates.written import WrittenClass
from limitcheck.spec.generation import HypothesisClass
from limitcheck.spec.kinds import stand_in
from limitcheck.spec.kinds.families.family_witnesses import Escape, Progression
from limitcheck.spec.kinds.witnesses import Line, LineWitness, line_parts
from limitcheck.spec.logic.rewriting import every, names, some, substitute, within
from limitcheck.spec.logic.solving import solutions, vectors
from limitcheck.spec.logic.terms import Comparison, Formula, Not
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
                return _prove_basics(self._outline, part)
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


_ARITH = """\
/-- Unfold the domain and these definitions in these facts, and finish by arithmetic. -/
macro "arith" "[" extra:ident,* "]" facts:(ppSpace colGt ident)* : tactic => do
  let extra ← extra.getElems.mapM fun name => `(Lean.Parser.Tactic.simpLemma| $name:ident)
  let unfolding ← `(tactic| try simp only [in_domain,
    Within, Before, Every, and_true, true_and, or_false, false_or, not_false_eq_true, $extra,*])
  if facts.isEmpty then `(tactic| $unfolding:tactic <;> linear)
  else `(tactic| (revert $facts*; (repeat clear ‹(_ : Prop)›); $unfolding:tactic) <;> linear)"""


def _prove_basics(outline: Outline, part: Part) -> LeanProof:
    shapes, point, first = outline.shapes, outline.point, outline.shapes[0]

    def joined(stem: str, rule: str) -> str:
        return f".{rule} <| ".join(f"{stem}{shape.number}" for shape in shapes)

    # This may add to the lemmas on quantifiers, so it is done before they are written out.
    per_family = [text for shape in shapes for text in _infinite_members(outline, shape)]
    member = first.member(next(vectors(solutions(first.allowed, first.parameters))))
    origin = lean_point([0] * len(point))
    texts = [
        *outline.quantifiers.lemmas,
        *(text for shape in shapes for text in _described(shape)),
        f"def outline := {joined('outline', 'sum')}",
        *(
            "\n".join(
                f"theorem {key}{shape.number} (p) : outline.{key} {shape.among_all('p')} = "
                f"outline{shape.number}.{key} p := rfl"
                for key in KEYS
            )
            for shape in shapes
        ),
        f"theorem in_domain{binders(point)} : domain {tupled(point)} ↔ "
        f"{lean_formula(outline.domain)} :=\n  {outline.same_domain}",
        _ARITH,
        *per_family,
        f"theorem presents : Presents outline domain ({outline.written.members()}) :=\n"
        f"  have described : Describes outline _ := {joined('described', 'union')}\n"
        f"  ⟨described, described.nonempty {member} {origin} (by {arith(first.unfolds)}),\n"
        f"    {joined('supports', 'union')}⟩",
        f"theorem {part.name} : {part.proposition} := presents.basics",
    ]
    has_blocks = any(shape.family.block for shape in shapes)
    return LeanProof("\n\n".join(texts), ("Outlines", "BlockOutlines")[: 1 + has_blocks])


def _described(shape: FamilyOutline) -> Iterator[str]:
    name, point = f"outline{shape.number}", tupled(shape.point)
    kind = " × ".join(f"({tuple_type(len(group))})" for group in shape.groups)
    parameters = tupled(map(tupled, shape.groups))
    yield (
        f"def {name} : Outline ({kind}) Point where\n"
        f"  allowed := fun {parameters} => {lean_formula(shape.allowed)}\n"
        f"  certain := fun {parameters} {point} => {lean_formula(shape.certain)}\n"
        f"  possible := fun {parameters} {point} => {lean_formula(shape.possible)}"
    )
    family, groups = f"family{shape.number}", " ".join(map(unpacked, shape.groups))
    bound = groups, *[f"{groups} {unpacked(shape.point)}"] * 2
    proofs = (
        f"(by rintro {variables}; exact {proof})"
        for variables, proof in zip(bound, shape.equivalences, strict=True)
    )
    members = f"({family}.members domain)" if shape.family.block else f"{family}.members"
    yield "\n    ".join(
        [
            f"theorem described{shape.number} : Describes {name} {members} :=",
            f"{family}.described {name}",
            *proofs,
        ]
    )


def _infinite_members(outline: Outline, shape: FamilyOutline) -> Iterator[str]:
    """For each value of the parameters and each radius, a point of the support beyond it."""
    family, name, point = shape.family, f"family{shape.number}", outline.point
    own = shape.groups[0]
    plain: dict[str, Formula] = {}
    keys = {"allowed": (family.where, [own]), "support": (family.support, [own, point])}
    if family.block:
        keys["block"] = family.blocks, [own, ("c",), point]
    for key, (formula, groups) in keys.items():
        plain[key], same = outline.quantifiers.removed(outline.renamed(family, formula, point))
        yield (
            f"theorem {name}_{key}{binders([v for group in groups for v in group])} :\n"
            f"    {name}.{key} {' '.join(map(tupled, groups))} "
            f"↔ {lean_formula(plain[key])} := {same}"
        )
    given, held, allowed = [own], plain["support"], plain["allowed"]
    if family.block:
        inside = tuple(names("w", len(point)))
        given += ("c",), inside
        held = some(held, every(Comparison("c", ">=", 0), plain["block"]))
        moved = dict(zip(point, inside, strict=True))
        allowed = every(allowed, substitute(every(outline.domain, held), moved))
    far = every(outline.domain, held, Not(within("radius", point)))
    choice = Choice((*(v for group in given for v in group), "radius"), point, far)
    instances = covering(every(allowed, Comparison("radius", ">=", 0)), [choice])
    members = f"({name}.members domain)" if family.block else f"{name}.members"
    yield theorem(
        f"supports{shape.number} : UUS (restrict domain {members})",
        [
            f"refine {name}.infinite_members ?_",
            f"rintro {' '.join(map(unpacked, given))} radius allowed natural all",
            *contradiction(
                [f"all {lean_point(terms)}" for _, terms in instances],
                (f"{name}_{key}" for key in keys),
                "allowed",
                "natural",
            ),
        ],
    )
