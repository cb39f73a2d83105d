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
from limitcheck.spec.formats.formula_files import FormulaFile
from limitcheck.spec.logic.reading import parse_variables
from limitcheck.spec.logic.rewriting import nodes
from limitcheck.spec.logic.terms import And, Comparison, Formula

MOST_FAMILIES = 64
MOST_COMPARISONS = 1_000

_KEYS = {
    "parameters",
    "where",
    "support",
    "optional",
    "add_finite",
    "remove_finite",
    "block",
    "blocks",
}
"""A family with any other key is refused, since leaving the key out would state another class."""


@dataclass(frozen=True)
class WrittenFamily:
    """One family, or a single hypothesis. A key that the file leaves out is False here."""

    name: str
    support: Formula
    parameters: tuple[str, ...] = ()
    where: Formula = True
    optional: Formula = False
    add_finite: Formula = False
    remove_finite: Formula = False
    block: str | None = None
    """The variable that numbers the blocks, if the family has any."""
    blocks: Formula = False
    fixed: Mapping[str, int] = field(default_factory=dict)
    """A family with a parameter as a modulus or a factor is written out once for each value."""

    @property
    def formulas(self) -> tuple[Formula, ...]:
        changes = self.optional, self.add_finite, self.remove_finite
        return self.where, self.support, *changes, self.blocks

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
        point = file.coordinates()
        families = [
            WrittenFamily(name, formula) for name, formula in file.hypothesis_formulas().items()
        ]
        for name, entry in file.families.items():
            if keys := entry.model_fields_set - _KEYS:
                raise CannotCertify(f"certificates do not cover the key {min(keys)!r}")
            block = next(iter(parse_variables(entry.block or "")), None)
            for case in entry.cases(name, point):
                formulas = {"support": False, **case.formulas}
                families.append(
                    WrittenFamily(
                        name, parameters=case.parameters, block=block, fixed=case.fixed, **formulas
                    )
                )
        if len(families) > MOST_FAMILIES:
            raise CannotCertify(
                f"the class has {len(families):,} hypotheses and families, and a certificate of "
                f"formulas holds at most {MOST_FAMILIES}"
            )
        domain = file.domain_formula()
        whole = And((domain, *(formula for family in families for formula in family.formulas)))
        if (size := sum(isinstance(node, Comparison) for node in nodes(whole))) > MOST_COMPARISONS:
            raise CannotCertify(
                f"its formulas make {size:,} comparisons, and a certificate holds at most "
                f"{MOST_COMPARISONS:,}"
            )
        return cls(point, domain, tuple(families))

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
                f"-- The class.\ndef H := restrict domain ({self.members()})",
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
    values_type = tuple_type(len(family.parameters))
    values_type = f"({values_type})" if len(family.parameters) > 1 else values_type
    yield f"def {name} : {kind} {values_type} Point where"
    parameters = tupled(map(lean_name, family.parameters))
    yield f"  allowed := fun {parameters} => {lean_formula(family.where)}"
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
