"""A function cannot be saved, so a saved game keeps the membership answers that it used."""

from collections.abc import Iterable

from limitcheck.spec.errors import InputError
from limitcheck.spec.formats.class_files import parse_class
from limitcheck.spec.formats.documents import Natural
from limitcheck.spec.formats.kinds import ClassFile
from limitcheck.spec.generation.classes import Hypothesis, HypothesisClass
from limitcheck.spec.judgements import Step
from limitcheck.spec.kinds.indexed import IndexedClass, IndexedMember
from limitcheck.spec.sets.languages import Point


class IndexedFile(ClassFile):
    """The numbers that the member with this `index` was found to hold, and to lack."""

    index: Natural
    inside: list[Natural]
    outside: list[Natural]

    def build(self) -> HypothesisClass:
        answers = dict.fromkeys(self.inside, True) | dict.fromkeys(self.outside, False)
        if len(answers) < len({*self.inside}) + len({*self.outside}):
            raise InputError("a number cannot be both inside and outside")

        def holds(index: int, number: int) -> bool:
            if index != self.index or number not in answers:
                raise InputError(f"the file does not record whether L(i={index}) holds {number}")
            return answers[number]

        return IndexedClass(holds)

    def describe(self) -> tuple[Step, ...]:
        return ("The class was a membership function, whose recorded answers are taken on trust.",)


def as_recorded(
    hypotheses: HypothesisClass, target: Hypothesis, points: Iterable[Point | None]
) -> HypothesisClass:
    """The class to save with a game that has these examples and outputs. Most stay as they are."""
    if not isinstance(target, IndexedMember):
        return hypotheses
    numbers = sorted({x for x in points if isinstance(x, int) and x >= 0})
    inside = [x for x in numbers if x in target.support]
    outside = sorted({*numbers} - {*inside})
    return parse_class(
        {"kind": "indexed", "index": target.index, "inside": inside, "outside": outside}
    )
