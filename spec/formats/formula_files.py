"""Class files that define hypotheses and families by formulas over integers."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import Annotated, get_args

import islpy as isl
from pydantic import BeforeValidator

from limitcheck.spec import limits
from limitcheck.spec.errors import InputError, located
from limitcheck.spec.formats.documents import Document
from limitcheck.spec.formats.formulas import parse_formula, parse_variables
from limitcheck.spec.formats.kinds import ClassFile
from limitcheck.spec.formats.names import Name
from limitcheck.spec.generation.classes import FiniteClass, HypothesisClass
from limitcheck.spec.judgements import Step, Table
from limitcheck.spec.kinds import Witness
from limitcheck.spec.kinds.families.classes import FamilyClass
from limitcheck.spec.kinds.families.member_names import starts_with_family
from limitcheck.spec.kinds.families.parametric import Family
from limitcheck.spec.kinds.families.witnesses import FamilyWitness
from limitcheck.spec.sets.presburger import (
    PresburgerSet,
    solutions,
    vectors,
    with_infinite_image,
)

FormulaText = Annotated[str, BeforeValidator(lambda raw: str(raw) if type(raw) is bool else raw)]
VariableList = Annotated[
    str, BeforeValidator(lambda raw: ", ".join(map(str, raw)) if isinstance(raw, list) else raw)
]


def _distinct_keys(raw: object) -> object:
    if isinstance(raw, dict):
        for name, times in Counter(str(key).strip() for key in raw).items():
            if times > 1:
                raise InputError(f"the name {name!r} is given twice")
    return raw


def _solutions(text: str, variables: Sequence[str], place: str) -> isl.Set:
    with located(place):
        return solutions(parse_formula(text, variables), variables).coalesce()


def _range_text(given: str | None, variables: str) -> str:
    """The condition on some variables, which by default keeps them non-negative."""
    default = " and ".join(f"{name} >= 0" for name in parse_variables(variables)) or "True"
    return default if given is None else given


def _shown(condition: str) -> str:
    return "any integers" if condition.strip().lower() == "true" else condition


class FamilyEntry(Document):
    parameters: VariableList = ""
    where: FormulaText | None = None
    support: FormulaText
    optional: FormulaText | None = None

    def build(self, name: str, point: Sequence[str], space: isl.Set) -> Family:
        place = f"families.{name}"
        with located(f"{place}.parameters"):
            parameters = parse_variables(self.parameters)
            if clash := set(parameters) & set(point):
                raise InputError(f"{min(clash)!r} is already a coordinate of the point")
        allowed = _solutions(_range_text(self.where, self.parameters), parameters, f"{place}.where")
        if allowed.is_empty():
            raise InputError(f"{place}.where: this never holds, so the family has no member")

        def relation(text: str, key: str) -> isl.Map:
            pairs = isl.Map.from_range(_solutions(text, [*parameters, *point], f"{place}.{key}"))
            pairs = pairs.move_dims(isl.dim_type.in_, 0, isl.dim_type.out, 0, len(parameters))
            return pairs.intersect_range(space).intersect_domain(allowed).coalesce()

        required = possible = relation(self.support, "support")
        if self.optional is not None:
            optional = relation(self.optional, "optional")
            if not optional.is_subset(required):
                possible = required.union(optional).coalesce()
        family = Family(name, parameters, space, allowed, required, possible, required)
        for values in vectors(allowed.subtract(with_infinite_image(required))):
            raise InputError(
                f"{place}: {family.named(values)} has the finite support "
                f"{family.extremes(values)[0]}, but every support must be infinite (Assumption 2.1)"
            )
        return family

    def row(self, name: str) -> tuple[str, str, str, str]:
        parameters = ", ".join(parse_variables(self.parameters))
        label = f"{name}({parameters})" if parameters else name
        ranges = _shown(_range_text(self.where, parameters)) if parameters else ""
        return label, self.support, self.optional or "", ranges


class FormulaFile(ClassFile):
    point: VariableList = "x"
    domain: FormulaText | None = None
    hypotheses: Annotated[dict[Name, FormulaText], BeforeValidator(_distinct_keys)] = {}
    families: Annotated[dict[Name, FamilyEntry], BeforeValidator(_distinct_keys)] = {}

    def build(self) -> HypothesisClass:
        limits.at_most(limits.HYPOTHESES, len(self.hypotheses) + len(self.families), "hypotheses")
        self._check_names()
        with located("point"):
            point = parse_variables(self.point)
            if not point:
                raise InputError('name at least one coordinate, as in "x" or "a, b"')
        space = _solutions(_range_text(self.domain, self.point), point, "domain")
        universe = PresburgerSet(space)
        if universe.is_finite():
            raise InputError(
                f"domain: it holds just the points {universe}, "
                "but every support must be infinite (Assumption 2.1)"
            )
        supports = {
            name: PresburgerSet(_solutions(text, point, f"hypotheses.{name}")) & universe
            for name, text in self.hypotheses.items()
        }
        singles = FiniteClass.of(universe, supports)
        if not self.families:
            return singles
        families = []
        for name, support in supports.items():
            only = isl.Map.from_range(support.points)
            families.append(Family(name, (), space, only.domain(), only, only, only))
        families += (entry.build(name, point, space) for name, entry in self.families.items())
        return FamilyClass(universe, families)

    def certificates(self) -> tuple[type[Witness], ...]:
        return *super().certificates(), *get_args(FamilyWitness)

    def _check_names(self) -> None:
        """Refuse names that would leave it open which member is meant."""
        for family in self.families:
            if family in self.hypotheses:
                raise InputError(f"{family!r} names both a hypothesis and a family; rename one")
            for other in chain(self.hypotheses, self.families):
                if (
                    other != family
                    and other.startswith(family)
                    and starts_with_family(other, family)
                ):
                    raise InputError(f"{other!r} reads as a member of {family!r}; rename one")

    def describe(self) -> tuple[Step, ...]:
        """The definition, with every range that it uses spelt out."""
        rows = [
            (name, text, "", "")
            for name, text in self.hypotheses.items()
            if self.members is None or name in self.members
        ]
        rows += (family.row(name) for name, family in self.families.items())
        heads = ("hypothesis", "support", "with any subset of", "for")
        used = [column for column in range(len(heads)) if any(row[column] for row in rows)]
        columns, *cells = (tuple(row[column] for column in used) for row in (heads, *rows))
        point = ", ".join(parse_variables(self.point))
        domain = _shown(_range_text(self.domain, self.point))
        return f"Points are ({point}) with {domain}. The class is:", Table(columns, tuple(cells))
