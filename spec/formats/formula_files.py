"""Class files that define hypotheses and families by formulas over integers."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Any, get_args

from pydantic import BeforeValidator

from limitcheck.spec import limits
from limitcheck.spec.errors import InputError, located
from limitcheck.spec.formats.family_entries import (
    HEADINGS,
    FamilyEntry,
    FormulaText,
    VariableList,
    in_words,
    range_text,
)
from limitcheck.spec.formats.kinds import ClassFile, Name
from limitcheck.spec.generation.classes import FiniteClass, HypothesisClass
from limitcheck.spec.judgements import Step, Table
from limitcheck.spec.kinds import Witness
from limitcheck.spec.logic.reading import parse_formula, parse_variables
from limitcheck.spec.logic.solving import solutions
from limitcheck.spec.logic.terms import And, Comparison, Formula
from limitcheck.spec.sets.periodic import PeriodicSet
from limitcheck.spec.sets.presburger import PresburgerSet


def _distinct_keys(raw: object) -> object:
    if isinstance(raw, dict):
        for name, times in Counter(str(key).strip() for key in raw).items():
            if times > 1:
                raise InputError(f"the name {name!r} is given twice")
    return raw


def _is_natural(domain: Formula, point: Sequence[str]) -> bool:
    return bool(solutions(And((domain, Comparison(point[0], "<", 0))), point).is_empty())


class FormulaFile(ClassFile):
    point: VariableList = "x"
    domain: FormulaText | None = None
    hypotheses: Annotated[dict[Name, FormulaText], BeforeValidator(_distinct_keys)] = {}
    families: Annotated[dict[Name, FamilyEntry], BeforeValidator(_distinct_keys)] = {}

    def build(self) -> HypothesisClass:
        limits.at_most(limits.HYPOTHESES, len(self.hypotheses) + len(self.families), "hypotheses")
        domain, point = self.domain_formula(), self.coordinates()
        formulas = self.hypothesis_formulas()
        sets: Sequence[PresburgerSet] | None = None
        if (
            len(point) == 1
            and not self.families
            and (self.domain is None or _is_natural(domain, point))
        ):
            conditions = (And((domain, formula)) for formula in [True, *formulas.values()])
            sets = PeriodicSet.solving(conditions, *point)
        if sets is None:
            space = PresburgerSet(solutions(domain, point).coalesce(), point)
            solved = (solutions(formula, point).coalesce() for formula in formulas.values())
            sets = [space, *(space & space.like(points) for points in solved)]
        universe, supports = sets[0], dict(zip(formulas, sets[1:], strict=True))
        if universe.is_finite():
            raise InputError(
                f"domain: it holds just the points {universe}, "
                "but every support must be infinite (Assumption 2.1)"
            )
        singles = FiniteClass.of(universe, supports)
        if not self.families:
            return singles
        from limitcheck.spec.formats.family_building import with_families

        return with_families(universe, supports, self.families)

    def part(self, name: str) -> ClassFile:
        tables: dict[str, dict[str, Any]] = {
            "hypotheses": self.hypotheses,
            "families": self.families,
        }
        kept = {key: {name: table[name]} if name in table else {} for key, table in tables.items()}
        return self.model_copy(update={**kept, "name": None})

    def coordinates(self) -> tuple[str, ...]:
        with located("point"):
            if not (names := parse_variables(self.point)):
                raise InputError('name at least one coordinate, as in "x" or "a, b"')
        return names

    def domain_formula(self) -> Formula:
        point = self.coordinates()
        with located("domain"):
            return parse_formula(range_text(self.domain, self.point), point)

    def hypothesis_formulas(self) -> dict[str, Formula]:
        point, formulas = self.coordinates(), {}
        for name, text in self.hypotheses.items():
            with located(f"hypotheses.{name}"):
                formulas[name] = parse_formula(text, point)
        return formulas

    def certificates(self) -> tuple[type[Witness], ...]:
        from limitcheck.spec.kinds.families.family_witnesses import FamilyWitness

        return *super().certificates(), *get_args(FamilyWitness)

    def describe(self) -> tuple[Step, ...]:
        """The definition, with every range that it uses spelt out."""
        rows = [
            {"hypothesis": name, "support": text}
            for name, text in self.hypotheses.items()
            if self.members is None or name in self.members
        ]
        rows += (family.row(name) for name, family in self.families.items())
        columns = tuple(head for head in HEADINGS if any(row.get(head) for row in rows))
        cells = tuple(tuple(row.get(head, "") for head in columns) for row in rows)
        point = ", ".join(self.coordinates())
        points = f"the tuples of integers ({point})" if "," in point else f"the integers {point}"
        if domain := in_words(range_text(self.domain, self.point), ""):
            points += f" with {domain}"
        return f"Points are {points}. The class is:", Table(columns, cells)
