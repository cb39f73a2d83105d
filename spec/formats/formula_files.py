"""Class files that define hypotheses and families by formulas over integers."""

from collections.abc import Sequence
from typing import Annotated

import islpy as isl
from pydantic import BeforeValidator

from limitcheck.spec import limits
from limitcheck.spec.errors import InputError, located
from limitcheck.spec.formats.documents import Document
from limitcheck.spec.formats.formulas import parse_formula, parse_variables
from limitcheck.spec.generation.classes import FiniteClass, HypothesisClass
from limitcheck.spec.generation.families import Family, FamilyClass
from limitcheck.spec.generation.presburger import PresburgerSet, solutions
from limitcheck.spec.judgements import Step, Table

FormulaText = Annotated[str, BeforeValidator(lambda raw: str(raw) if type(raw) is bool else raw)]
VariableList = Annotated[
    str, BeforeValidator(lambda raw: ", ".join(map(str, raw)) if isinstance(raw, list) else raw)
]


def _solutions(text: str, variables: Sequence[str], place: str) -> isl.Set:
    with located(place):
        return solutions(parse_formula(text, variables), variables).coalesce()


def _non_negative(variables: Sequence[str]) -> str:
    return " and ".join(f"{name} >= 0" for name in variables) or "True"


class FamilyEntry(Document):
    parameters: VariableList = ""
    where: FormulaText | None = None
    support: FormulaText

    def range_text(self) -> str:
        """The condition on the parameters, which by default keeps them non-negative."""
        return self.where or _non_negative(parse_variables(self.parameters))

    def build(self, name: str, place: str, point: Sequence[str], universe: isl.Set) -> Family:
        with located(f"{place}.parameters"):
            parameters = parse_variables(self.parameters)
            if clash := set(parameters) & set(point):
                raise InputError(f"{min(clash)!r} is already a coordinate of the point")
        allowed = _solutions(self.range_text(), parameters, f"{place}.where")
        pairs = _solutions(self.support, [*parameters, *point], f"{place}.support")
        relation = isl.Map.from_range(pairs).move_dims(
            isl.dim_type.in_, 0, isl.dim_type.out, 0, len(parameters)
        )
        return Family(name, parameters, allowed, relation.intersect_range(universe))


class FormulaFile(Document):
    name: str | None = None
    members: list[str] | None = None
    point: VariableList = "x"
    domain: FormulaText | None = None
    hypotheses: dict[str, FormulaText] = {}
    families: dict[str, FamilyEntry] = {}

    def domain_text(self) -> str:
        """The condition on points, which by default keeps every coordinate non-negative."""
        return self.domain or _non_negative(parse_variables(self.point))

    def build(self) -> HypothesisClass:
        limits.at_most(limits.HYPOTHESES, len(self.hypotheses) + len(self.families), "hypotheses")
        with located("point"):
            point = parse_variables(self.point)
            if not point:
                raise InputError('name at least one coordinate, as in "x" or "a, b"')
        space = _solutions(self.domain_text(), point, "domain")
        universe = PresburgerSet(space)
        singles = FiniteClass.of(
            universe,
            {
                name: PresburgerSet(_solutions(text, point, f"hypotheses.{name}")) & universe
                for name, text in self.hypotheses.items()
            },
        )
        if not self.families:
            return singles
        entries = {name: FamilyEntry(support=text) for name, text in self.hypotheses.items()}
        families = (
            entry.build(name, f"families.{name}", point, space)
            for name, entry in {**entries, **self.families}.items()
        )
        return FamilyClass(universe, families)

    def describe(self) -> tuple[Step, ...]:
        """The definition, with every range that it uses spelt out."""
        rows: list[tuple[str, ...]] = [
            (name, text, "")
            for name, text in self.hypotheses.items()
            if self.members is None or name in self.members
        ]
        for name, family in self.families.items():
            label = f"{name}({family.parameters})" if family.parameters else name
            rows.append((label, family.support, family.range_text() if family.parameters else ""))
        width = 3 if self.families else 2
        domain = "any integers" if self.domain_text() == "True" else self.domain_text()
        return (
            f"Points are ({self.point}) with {domain}. The class is:",
            Table(("hypothesis", "support", "for")[:width], tuple(row[:width] for row in rows)),
        )
