"""Removing the quantifiers of a formula, with a Lean proof that its meaning stays the same."""

from collections.abc import Sequence

from limitcheck.checkers.proofs.certificates.existential_instances import Choice, covering
from limitcheck.checkers.proofs.certificates.printing import (
    argument,
    binders,
    bullet,
    lean_formula,
    theorem,
)
from limitcheck.spec.logic.conditions import formula_of
from limitcheck.spec.logic.rewriting import nodes, variables_of
from limitcheck.spec.logic.solving import solutions
from limitcheck.spec.logic.terms import And, Exists, Formula, Not, Or, Term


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
                return Not(
                    plain
                ), f"((forall_congr' fun {variable} : Int => {same}).trans {negated})"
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
