"""A class of formulas as its file has it, and the same as Lean definitions for a reader.

These are the file's own formulas. Nothing that isl makes of them reaches the statement.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from limitcheck.checkers.proofs.certificates.parts import CannotCertify
from limitcheck.checkers.proofs.certificates.printing import (
    comment,
    lean_formula,
    lean_name,
    tuple_type,
    tupled,
)
from limitcheck.spec.formats.formula_files import FormulaFile, _range_text
from limitcheck.spec.formats.formulas import parse_formula, parse_variables
from limitcheck.spec.sets.terms import Formula

MOST_FAMILIES = 64


@dataclass(frozen=True)
class WrittenFamily:
    """One family, or a single hypothesis. A key that the file leaves out is False here."""

    name: str
    support: Formula
    parameters: tuple[str, ...] = ()
    allowed: Formula = True
    optional: Formula = False
    add_finite: Formula = False
    remove_finite: Formula = False
    block: str | None = None
    """The variable that numbers the blocks, if the family has any."""
    blocks: Formula = False
    fixed: Mapping[str, int] = field(default_factory=dict)
    """A family with a parameter as a modulus or a factor is written out once for each value."""

    @property
    def is_single(self) -> bool:
        return self == WrittenFamily(self.name, self.support)


@dataclass(frozen=True)
class WrittenClass:
    point: tuple[str, ...]
    domain: Formula
    families: tuple[WrittenFamily, ...]

    @classmethod
    def of(cls, file: FormulaFile) -> "WrittenClass":
        point = parse_variables(file.point)
        families = [
            WrittenFamily(name, parse_formula(text, point))
            for name, text in file.hypotheses.items()
            if file.members is None or name in file.members
        ]
        for name, entry in file.families.items():
            if keys := entry.model_fields_set - {"parameters", "where", "support", "optional"}:
                raise CannotCertify(f"certificates do not cover the key {min(keys)!r}")
            parameters = parse_variables(entry.parameters)
            families.append(
                WrittenFamily(
                    name,
                    parse_formula(entry.support, parameters + point),
                    parameters,
                    parse_formula(_range_text(entry.where, entry.parameters), parameters),
                    parse_formula(entry.optional or "False", parameters + point),
                )
            )
        if len(families) > MOST_FAMILIES:
            raise CannotCertify(
                f"the class has {len(families):,} hypotheses and families, and a certificate of "
                f"formulas holds at most {MOST_FAMILIES}"
            )
        return cls(
            point, parse_formula(_range_text(file.domain, file.point), point), tuple(families)
        )

    def lean(self) -> str:
        """The definitions of `Point`, `domain`, `family1`, `family2`, … and `H`."""
        point = tupled(map(lean_name, self.point))
        return "\n\n".join(
            [
                f"abbrev Point := {tuple_type(len(self.point))}",
                "-- The example space.\n"
                f"def domain : Point → Prop := fun {point} => {lean_formula(self.domain)}",
                *(
                    "\n".join(_family(family, f"family{number}", point))
                    for number, family in enumerate(self.families, 1)
                ),
                f"def H := restrict domain ({self.members()})",
            ]
        )

    def members(self) -> str:
        return " ⊔ ".join(
            f"family{number}.members{' domain' if family.block else ''}"
            for number, family in enumerate(self.families, 1)
        )


def _family(family: WrittenFamily, name: str, point: str) -> Iterator[str]:
    if family.is_single:
        yield comment(f"The hypothesis {family.name!r}.")
        support = lean_formula(family.support)
        yield f"def {name} : Family Unit Point := single fun {point} => {support}"
        return
    values = "".join(f", at {key} = {number}" for key, number in family.fixed.items())
    yield comment(f"The family {family.name!r}{values}.")
    kind = "BlockFamily" if family.block else "Family"
    yield f"def {name} : {kind} ({tuple_type(len(family.parameters))}) Point where"
    parameters = tupled(map(lean_name, family.parameters))
    yield f"  allowed := fun {parameters} => {lean_formula(family.allowed)}"
    yield f"  support := fun {parameters} {point} => {lean_formula(family.support)}"
    keys = {
        "optional": family.optional,
        "addFinite": family.add_finite,
        "removeFinite": family.remove_finite,
    }
    for key, formula in keys.items():
        if formula is not False:
            yield f"  {key} := fun {parameters} {point} => {lean_formula(formula)}"
    if family.block:
        number = lean_name(family.block)
        yield f"  block := fun {parameters} {number} {point} => {lean_formula(family.blocks)}"
