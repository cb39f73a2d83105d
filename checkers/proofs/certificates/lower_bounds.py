"""Lower bounds for a class of formulas: a line, a progression or an escape.

Each names some members that are consistent with its samples. The work is to show that they share
finitely many points, by giving for each far point a member that lacks it.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import islpy as isl

from limitcheck.checkers.kinds.families.asymptotics import moved
from limitcheck.checkers.proofs.certificates.existential_instances import (
    Choice,
    Uncovered,
    covering,
)
from limitcheck.checkers.proofs.certificates.formula_outlines import FamilyOutline, Outline
from limitcheck.checkers.proofs.certificates.parts import LeanProof, Part
from limitcheck.checkers.proofs.certificates.printing import (
    argument,
    arith,
    binders,
    bullet,
    contradiction,
    lean_formula,
    lean_point,
    theorem,
    unpacked,
)
from limitcheck.checkers.proofs.certificates.rays_and_boxes import (
    PATCHES,
    Patch,
    PointRay,
    ray_within,
)
from limitcheck.spec.logic.conditions import formula_of
from limitcheck.spec.logic.rewriting import (
    combine,
    every,
    forall,
    implies,
    largest_constant,
    some,
    within,
)
from limitcheck.spec.logic.solving import Vector, pieces, solutions
from limitcheck.spec.logic.terms import Comparison, Formula, Not, Term

_RADII = 4
"""So many ever larger boxes are tried for the closure."""


@dataclass(frozen=True)
class _Group:
    """Members of one shape that are consistent with the samples wherever `condition` holds."""

    shape: FamilyOutline
    condition: Formula
    claim: str
    """What Lean is told of such a member. The member itself follows."""
    proof: Sequence[str]
    """The steps that prove the claim."""
    arguments: str
    """What the hypothesis `all` takes before the member."""


def _groups(
    shape: FamilyOutline,
    given: Sequence[str],
    consistent: Formula,
    claim: str,
    proof: Sequence[str],
    arguments: str = "",
) -> list[_Group]:
    """One group for each convex piece, so that Lean meets few disjunctions."""
    names = (*given, *shape.parameters)
    found = pieces(solutions(every(shape.allowed, consistent), names).compute_divs().coalesce())
    return [_Group(shape, formula_of(piece, names), claim, proof, arguments) for piece in found]


def _bounded(
    outline: Outline, name: str, groups: Sequence[_Group], least: int = 0, scaled: bool = False
) -> tuple[int, list[str], list[str]]:
    """A radius beyond which the groups share nothing, the lemmas on them, and the last steps.

    If the samples depend on k, the radius is `scaled` by k.
    """
    given, point = ("k",) * scaled, outline.point
    choices = [
        Choice((*given, *point), g.shape.parameters, every(g.condition, Not(g.shape.certain)))
        for g in groups
    ]
    size = 10 + 4 * max(least, outline.largest, largest_constant(*(g.condition for g in groups)))
    for attempt in range(_RADII):
        radius = combine((size, "k")) if scaled else size
        cases = every(
            *(Comparison(k, ">=", 1) for k in given), outline.domain, Not(within(radius, point))
        )
        try:
            instances = covering(cases, choices)
            break
        except Uncovered:
            if attempt == _RADII - 1:
                raise
            size *= 50
    lemmas = []
    for index in sorted({instance.choice for instance in instances}):
        group = groups[index]
        header = (
            f"{name}_group{index}{binders((*given, *group.shape.parameters))} "
            f"(given : {lean_formula(group.condition)}) :\n"
            f"    {group.claim} {group.shape.member(group.shape.parameters)}"
        )
        lemmas.append(theorem(header, group.proof))
    applied = [
        f"fun given => all {groups[index].arguments}_ "
        f"({' '.join([f'{name}_group{index}', *given, *map(argument, terms)])} given)"
        for index, terms in instances
    ]
    opening = f"rintro {' '.join([*given, unpacked(point)])} far all"
    unfolded = (name for index, _ in instances for name in groups[index].shape.unfolds)
    return size, lemmas, [opening, *contradiction(applied, unfolded, "far")]


def prove_line(
    outline: Outline, part: Part, shared: isl.Set, lacked: Sequence[isl.Set]
) -> LeanProof:
    """The line of some subfamilies, from what they share and what each of them alone lacks."""
    name, point = part.name, outline.point
    patch, rays = Patch.of(shared), [ray_within(points) for points in lacked]
    in_patch = f"{name}_shared", *PATCHES
    on_rays = f"{name}_rays", "List.eraseIdx"
    groups = []
    for shape in outline.shapes:
        wanted = [forall(point, implies(patch.holds(point), shape.possible))]
        for ray in rays:
            held = shape.at(shape.possible, shape.parameters, ray.at("t"))
            wanted.append(forall("t", implies(Comparison("t", ">=", 0), held)))
        holds = [formula_of(solutions(each, shape.parameters), shape.parameters) for each in wanted]
        spares = [
            "refine ⟨?_, ?_, fun t => ?_⟩",
            f"· {arith(shape.unfolds)}",
            f"· rintro {unpacked(point)}; {arith(shape.unfolds + in_patch)}",
            f"· {arith(shape.unfolds + on_rays)}",
        ]
        for j in range(len(rays)):
            claim = f"outline.Spares {name}_shared {name}_rays {j}"
            consistent = every(*holds[: j + 1], *holds[j + 2 :])
            groups += _groups(shape, (), consistent, claim, spares, f"{j} ")
    radius, lemmas, last = _bounded(outline, name, groups, patch.radius)
    listed = ", ".join(f"fun t => {lean_point(ray.at('t'))}" for ray in rays)
    proof = [
        "intro n",
        f"refine (presents.line {name}_shared_size {name}_rays {radius} ?_ ?_ ?_ n).cast ?_",
        f"· rintro {unpacked(point)}; {arith(in_patch)}",
        f"· intro t; {arith(on_rays[:1])}",
        *bullet(last),
        f"· simp [{name}_rays]",
    ]
    texts = [
        patch.lean(f"{name}_shared", point),
        f"def {name}_rays : List (Int → Point) := [{listed}]",
        *lemmas,
        part.proved_by(proof),
    ]
    return LeanProof("\n\n".join(texts), ("Patches", "Lines"))


def _holding_one(
    outline: Outline,
    given: Sequence[str],
    point_at: Callable[[Term], Sequence[Term]],
    paired: Formula,
    claim: str,
    unfolded: tuple[str, ...],
) -> list[_Group]:
    """The members that hold one of any two `paired` points. `claim` uses the `unfolded` names."""
    groups = []
    for shape in outline.shapes:
        either = some(*(shape.at(shape.possible, shape.parameters, point_at(i)) for i in "st"))
        consistent = every(
            *(Comparison(k, ">=", 1) for k in given), forall("st", implies(paired, either))
        )
        proof = [
            "refine ⟨?_, fun s t => ?_⟩",
            f"· {arith(shape.unfolds)}",
            f"· {arith(shape.unfolds + unfolded)}",
        ]
        groups += _groups(shape, given, consistent, claim, proof)
    return groups


_DISTINCT = "ne_eq", "Prod.mk.injEq"


def prove_progression(
    outline: Outline, part: Part, level: int, starts: PointRay, step: Vector
) -> LeanProof:
    """`starts` is a ray of pairs (m, a), such that m steps from the point a are a witness."""
    # The k-th sample has stretch·k points. It is part of a witness, so it is one.
    stretch, point_at = starts.step[0], partial(moved, starts.at("k")[1:], step)

    name, length = f"{part.name}_point", combine((stretch, "k"))
    paired = every(
        Comparison(0, "<=", "s"),
        Comparison("s", "<" if level else "==", "t"),
        Comparison("t", "<", length),
    )
    claim = f"outline.HoldsOne ({name} k) (among {level} ({stretch} * k))"
    unfolded = name, "among", "Nat.one_ne_zero", "if_true", "if_false"
    groups = _holding_one(outline, ["k"], point_at, paired, claim, unfolded)
    least = max(map(abs, (*starts.start, *starts.step))) * max(map(abs, step))
    scale, lemmas, last = _bounded(outline, part.name, groups, least, scaled=True)
    proof = [
        "intro n" + " noisy" * level,
        f"refine presents.progression {level} {name} {stretch} {scale} (by decide) ?_ ?_ ?_ n",
        "  (by omega)",
        f"· intro k s t; {arith([name, *_DISTINCT])}",
        f"· intro k t; {arith([name])}",
        *bullet(last),
    ]
    definition = f"def {name} (k t : Int) : Point := {lean_point(point_at('t'))}"
    texts = [definition, *lemmas, part.proved_by(proof)]
    return LeanProof("\n\n".join(texts), ("Schemes",))


def prove_escape(outline: Outline, part: Part, ray: PointRay, ratio: int) -> LeanProof:
    name = f"{part.name}_point"
    paired = every(Comparison(0, "<=", "s"), Comparison(combine((ratio, "s")), "<", "t"))
    claim = f"outline.HoldsOne {name} (distant {ratio})"
    groups = _holding_one(outline, (), ray.at, paired, claim, (name, "distant"))
    radius, lemmas, last = _bounded(outline, part.name, groups)
    proof = [
        f"refine presents.escape {name} {ratio} {radius} ?_ ?_ ?_",
        f"· intro s t; {arith([name, *_DISTINCT])}",
        f"· intro t; {arith([name])}",
        *bullet(last),
    ]
    definition = f"def {name} (t : Int) : Point := {lean_point(ray.at('t'))}"
    texts = [definition, *lemmas, part.proved_by(proof)]
    return LeanProof("\n\n".join(texts), ("Schemes",))
