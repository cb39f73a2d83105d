"""Class files that make a class from others: unions, intersections and finite changes."""

from functools import reduce
from typing import Annotated, Any, ClassVar, get_args

from pydantic import BeforeValidator, Field, field_validator

from limitcheck.spec import limits
from limitcheck.spec.errors import InputError, located
from limitcheck.spec.formats.class_files import CHANGES, class_file, parse_class
from limitcheck.spec.formats.descriptions import describe_class
from limitcheck.spec.formats.kinds import ClassFile
from limitcheck.spec.generation.classes import HypothesisClass
from limitcheck.spec.judgements import Step
from limitcheck.spec.kinds import Witness
from limitcheck.spec.kinds.changed.changed_classes import AnySample
from limitcheck.spec.kinds.families.family_witnesses import FamilyWitness
from limitcheck.spec.kinds.operations import intersection, union_of

NESTED_CLASSES = limits.NESTING // 4


class _FileOfParts(ClassFile):
    parts: Annotated[list[dict[str, Any]], Field(min_length=2)]

    _opening: ClassVar[str]

    @field_validator("parts")
    @classmethod
    def _not_too_deep(cls, parts: list[dict[str, Any]]) -> list[dict[str, Any]]:
        level, depth = parts, 0
        while level := [part for part in level if isinstance(part, dict)]:
            limits.at_most(NESTED_CLASSES, depth := depth + 1, "levels of unions and intersections")
            inner = (v for part in level for k, v in part.items() if k.strip().lower() == "parts")
            level = [part for parts in inner if isinstance(parts, list) for part in parts]
        return parts

    def _classes(self) -> list[HypothesisClass]:
        classes = []
        for number, part in enumerate(self.parts, start=1):
            with located(f"part {number}"):
                classes.append(parse_class(part))
        return classes

    def describe(self) -> tuple[Step, ...]:
        steps: list[Step] = [self._opening.format(len(self.parts))]
        for number, part in enumerate(self._classes(), start=1):
            steps += (f"Class {number}:", *describe_class(part))
        if self.members is not None:
            steps.append(f"Of these, it keeps only {', '.join(self.members) or 'none'}.")
        return tuple(steps)

    def data(self) -> dict[str, Any]:
        return super().data() | {"parts": [class_file(part).data() for part in self.parts]}

    def certificates(self) -> tuple[type[Witness], ...]:
        own = (type_ for part in self.parts for type_ in class_file(part).certificates())
        return tuple(dict.fromkeys([*own, *get_args(FamilyWitness)]))


class UnionFile(_FileOfParts):
    _opening: ClassVar[str] = (
        "The class is the union of {} classes. Where two hypotheses or families have one name, "
        "the later is told apart, as in f_2."
    )

    def build(self) -> HypothesisClass:
        with located("parts"):
            return union_of(self._classes())


class IntersectionFile(_FileOfParts):
    _opening: ClassVar[str] = "The class has the members that {} classes have in common."

    def build(self) -> HypothesisClass:
        with located("parts"):
            return reduce(intersection, self._classes())


def _read_switch(raw: object) -> bool:
    if (text := str(raw).strip().lower()) not in ("true", "false"):
        raise InputError("at the top of a file this is true or false; a family takes a formula")
    return text == "true"


class ChangedFile(ClassFile):
    """A file of any kind with `add_finite` or `remove_finite` at its top. `of` is the rest."""

    of: dict[str, Any]
    add_finite: Annotated[bool, BeforeValidator(_read_switch)] = False
    remove_finite: Annotated[bool, BeforeValidator(_read_switch)] = False

    def build(self) -> HypothesisClass:
        hypotheses = parse_class(self.of)
        hypotheses = hypotheses.add_finite() if self.add_finite else hypotheses
        return hypotheses.remove_finite() if self.remove_finite else hypotheses

    def describe(self) -> tuple[Step, ...]:
        verbs = " and ".join(["gain"] * self.add_finite + ["lose"] * self.remove_finite)
        change = f"Each of these members may then {verbs} any finitely many points."
        return *describe_class(parse_class(self.of)), *([change] if verbs else [])

    def certificates(self) -> tuple[type[Witness], ...]:
        return *class_file(self.of).certificates(), *get_args(FamilyWitness), AnySample

    def data(self) -> dict[str, Any]:
        return {key: True for key in CHANGES if getattr(self, key)} | class_file(self.of).data()
