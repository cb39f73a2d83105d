"""The outline of a class of formulas, in which all its bounds are proved.

For each value of some parameters, an outline has the points that a member must hold (`certain`)
and those that it may hold (`possible`), as formulas without quantifiers. Lean checks that it has
the closures of the class as written. Parameters are called p0, p1, …, and a point is y0, y1, ….
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import islpy as isl

from limitcheck.checkers.proofs.certificates.existential_instances import Choice, covering
from limitcheck.checkers.proofs.certificates.printing import (
    argument,
    binders,
    bullet,
    lean_formula,
    lean_point,
    theorem,
    tupled,
    unpacked,
)
from limitcheck.checkers.proofs.certificates.written import WrittenClass, WrittenFamily
from limitcheck.spec.logic.conditions import formula_of
from limitcheck.spec.logic.rewriting import (
    every,
    largest_constant,
    names,
    nodes,
    period_of,
    some,
    substitute,
    variables_of,
)
from limitcheck.spec.logic.solving import solutions
from limitcheck.spec.logic.terms import And, Comparison, Exists, Formula, Not, Or, Term

KEYS = "allowed", "certain", "possible"
"""The fields of an outline in Lean."""


@dataclass(frozen=True, eq=False)
class FamilyOutline:
    """The outline of one family."""

    family: WrittenFamily
    number: int
    is_last: bool
    groups: tuple[tuple[str, ...], ...]
    """The parameters, in the tuples in which Lean has them."""
    point: tuple[str, ...]
    allowed: Formula
    certain: Formula
    possible: Formula
    equivalences: tuple[str, ...]
    """Lean's proofs that these three formulas say what the family's own keys say."""

    @property
    def parameters(self) -> tuple[str, ...]:
        return tuple(name for group in self.groups for name in group)

    @property
    def unfolds(self) -> tuple[str, ...]:
        """What turns Lean's facts about a member into arithmetic. Each name slows a step down."""
        return tuple(f"{stem}{self.number}" for stem in (*KEYS, "outline"))

    def at(self, formula: Formula, values: Sequence[Term], point: Sequence[Term] = ()) -> Formula:
        """One of the three formulas, at these values of the parameters and of the point."""
        pairs = zip(self.parameters + self.point, (*values, *point), strict=False)
        return substitute(formula, dict(pairs))

    def points(self, formula: Formula) -> isl.Set:
        return solutions(formula, self.parameters + self.point)

    @cached_property
    def certain_points(self) -> isl.Set:
        return self.points(self.certain).coalesce()

    @cached_property
    def possible_points(self) -> isl.Set:
        return self.points(self.possible).coalesce()

    def member(self, values: Sequence[Term]) -> str:
        """The member at these values, among those of all families."""
        return self.among_all(tupled(map(lean_point, self._grouped(values))))

    def among_all(self, text: str) -> str:
        text = text if self.is_last else f"(.inl {text})"
        return "(.inr " * (self.number - 1) + text + ")" * (self.number - 1)

    def pattern(self, variables: Sequence[str]) -> str:
        return unpacked([unpacked(list(map(str, group))) for group in self._grouped(variables)])

    def _grouped(self, values: Iterable[Term]) -> list[tuple[Term, ...]]:
        rest = iter(values)
        return [tuple(islice(rest, len(group))) for group in self.groups]


class Outline:
    """The shapes of all the families of a class, and its domain."""

    def __init__(self, written: WrittenClass) -> None:
        self.written, self.quantifiers = written, Quantifiers()
        self.point = tuple(names("y", len(written.point)))
        self.domain, self.same_domain = self.quantifiers.removed(self._domain_at(self.point))
        self.space = solutions(self.domain, self.point).coalesce()
        self.shapes = [self._shape(*entry) for entry in enumerate(written.families, 1)]
        formulas = [f for s in self.shapes for f in (self.domain, s.allowed, s.certain, s.possible)]
        self.period, self.largest = period_of(*formulas), largest_constant(*formulas)

    def in_domain(self, point: Sequence[Term]) -> Formula:
        return substitute(self.domain, dict(zip(self.point, point, strict=True)))

    def renamed(self, family: WrittenFamily, formula: Formula, point: Sequence[str]) -> Formula:
        """One of a family's own formulas, in our names. The number of a block is c."""
        theirs = (*family.parameters, *self.written.point)
        variables = dict(zip(theirs, (*names("p", len(family.parameters)), *point), strict=True))
        return substitute(formula, variables | ({family.block: "c"} if family.block else {}))

    def _domain_at(self, point: Sequence[str]) -> Formula:
        return substitute(self.written.domain, dict(zip(self.written.point, point, strict=True)))

    def _shape(self, number: int, family: WrittenFamily) -> FamilyOutline:
        """The formulas are built exactly as Outlines.lean and BlockOutlines.lean have them."""

        def own(formula: Formula, point: Sequence[str] = self.point) -> Formula:
            return self.renamed(family, formula, point)

        count, size = len(family.parameters), len(self.point)
        ours = tuple(names("p", count + 1 + 2 * size))
        groups: tuple[tuple[str, ...], ...] = (ours[:count],)
        allowed = own(family.where)
        if family.block is None:
            certain = every(own(family.support), Not(own(family.remove_finite)))
            possible = some(own(family.support), own(family.optional), own(family.add_finite))
        else:
            flag, avoided, held = ours[count], ours[count + 1 : -size], ours[-size:]
            groups += (flag,), avoided, held

            def largest(point: Sequence[str]) -> Formula:
                kept = some(Comparison(flag, "==", 1), Not(own(family.blocks, avoided)))
                in_block = every(Comparison("c", ">=", 0), own(family.blocks, point), kept)
                return some(own(family.support, point), Exists("c", in_block))

            allowed = every(allowed, self._domain_at(held), largest(held))
            certain = possible = largest(self.point)
        plain, proofs = zip(
            *map(self.quantifiers.removed, (allowed, certain, possible)), strict=True
        )
        allowed, certain, possible = plain
        is_last = number == len(self.written.families)
        return FamilyOutline(
            family, number, is_last, groups, self.point, allowed, certain, possible, proofs
        )


class Quantifiers:
    """isl proposes each formula, and Lean checks it. `lemmas` gathers what the proofs cite."""

    def __init__(self) -> None:
        self.lemmas: list[str] = []
        self._known: dict[Exists, tuple[Formula, str]] = {}

    def removed(self, formula: Formula) -> tuple[Formula, str]:
        """An equivalent formula without quantifiers, and a term that proves the equivalence."""
        if not any(isinstance(node, Exists) for node in nodes(formula)):
            return formula, "Iff.rfl"
        match formula:
            case Not(Exists(variable, Not(inner))):
                body, same = self.removed(inner)
                plain, lemma = self._innermost(Exists(variable, Not(body)))
                negated = f"(Classical.not_exists_not.symm.trans (not_congr {lemma}))"
                congruence = f"(forall_congr' fun {variable} : Int => {same})"
                return Not(plain), f"({congruence}.trans {negated})"
            case Exists(variable, inner):
                body, same = self.removed(inner)
                plain, lemma = self._innermost(Exists(variable, body))
                return plain, f"((exists_congr fun {variable} : Int => {same}).trans {lemma})"
            case Not(inner):
                body, same = self.removed(inner)
                return Not(body), f"(not_congr {same})"
            case And(parts) | Or(parts):
                bodies, proofs = zip(*map(self.removed, parts), strict=True)
                rule, proof = "and_congr" if isinstance(formula, And) else "or_congr", proofs[-1]
                for earlier in reversed(proofs[:-1]):
                    proof = f"({rule} {earlier} {proof})"
                return type(formula)(bodies), proof
        raise TypeError(f"{formula!r} holds no quantifier")

    def _innermost(self, formula: Exists) -> tuple[Formula, str]:
        if formula not in self._known:
            free = tuple(sorted(variables_of(formula) - {formula.variable}))
            solved = formula_of(solutions(formula, free).coalesce(), free)
            choice = Choice(free, (formula.variable,), formula.formula)
            values = [terms[0] for _, terms in covering(solved, [choice])]
            # The instances together say the same as isl's formula, and are often shorter.
            instances = Or(tuple(choice.at([value]) for value in values))
            plain = min(solved, instances, key=lambda formula: len(list(nodes(formula))))
            name = f"quantifier{len(self.lemmas) + 1}"
            self.lemmas.append(_equivalence(name, free, formula, plain, values))
            self._known[formula] = plain, f"({' '.join([name, *free])})"
        return self._known[formula]


def _equivalence(
    name: str, free: Sequence[str], formula: Exists, plain: Formula, values: Sequence[Term]
) -> str:
    tried = [f"have := none {argument(value)}" for value in values]
    backwards = [
        "refine fun _ => exists_by_contradiction fun none => ?_",
        *tried,
        "clear none",
        "linear",
    ]
    return theorem(
        f"{name}{binders(free)} : ({lean_formula(formula)}) ↔ {lean_formula(plain)}",
        ["constructor", *bullet([f"rintro ⟨{formula.variable}, _⟩", "linear"]), *bullet(backwards)],
    )
