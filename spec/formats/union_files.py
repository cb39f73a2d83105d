"""Class files that join other classes, as `H | G` does."""

from functools import reduce
from operator import or_
from typing import Annotated, Any

from pydantic import Field

from limitcheck.spec import limits
from limitcheck.spec.errors import located
from limitcheck.spec.formats.class_files import class_file, parse_class
from limitcheck.spec.formats.descriptions import describe_class
from limitcheck.spec.formats.kinds import ClassFile
from limitcheck.spec.generation.classes import HypothesisClass
from limitcheck.spec.judgements import Step
from limitcheck.spec.kinds import Witness


class UnionFile(ClassFile):
    parts: Annotated[list[dict[str, Any]], Field(min_length=2)]

    def build(self) -> HypothesisClass:
        with located("parts"):
            return reduce(or_, self._classes())

    def _classes(self) -> list[HypothesisClass]:
        level, depth = self.parts, 0
        while level := [part for part in level if isinstance(part, dict)]:
            limits.at_most(limits.NESTING // 4, depth := depth + 1, "levels of unions")
            inner = (v for part in level for k, v in part.items() if k.strip().lower() == "parts")
            level = [part for parts in inner if isinstance(parts, list) for part in parts]
        classes = []
        for number, part in enumerate(self.parts, start=1):
            with located(f"part {number}"):
                classes.append(parse_class(part))
        return classes

    def describe(self) -> tuple[Step, ...]:
        steps: list[Step] = [
            f"The class is the union of {len(self.parts)} classes. Where two hypotheses or "
            "families have one name, the later is told apart, as in f_2."
        ]
        for number, part in enumerate(self._classes(), start=1):
            steps += (f"Class {number}:", *describe_class(part))
        if self.members is not None:
            steps.append(f"Of these, it keeps only {', '.join(self.members)}.")
        return tuple(steps)

    def certificates(self) -> tuple[type[Witness], ...]:
        return tuple({type_: 0 for part in self.parts for type_ in class_file(part).certificates()})
