"""Class files that name one of the classes which formulas cannot write."""

from typing import Annotated

from pydantic import PlainValidator, StrictBool

from limitcheck.spec import limits
from limitcheck.spec.errors import located
from limitcheck.spec.formats.kinds import ClassFile
from limitcheck.spec.formats.string_files import read_alphabet
from limitcheck.spec.generation.classes import HypothesisClass
from limitcheck.spec.judgements import Step
from limitcheck.spec.kinds import Witness
from limitcheck.spec.kinds.special.arithmetic import Multiples, Progressions
from limitcheck.spec.kinds.special.ideals import LETTERS, AllShuffleIdeals
from limitcheck.spec.kinds.special.special_witnesses import Holders


class _SpecialFile(ClassFile):
    def certificates(self) -> tuple[type[Witness], ...]:
        return *super().certificates(), Holders


class MultiplesFile(_SpecialFile):
    def build(self) -> HypothesisClass:
        return Multiples()

    def describe(self) -> tuple[Step, ...]:
        return (
            "Points are the natural numbers. For each p ≥ 1, the member multiples(p) holds "
            "p, 2p, 3p and so on. No member holds 0.",
        )


class ProgressionsFile(_SpecialFile):
    def build(self) -> HypothesisClass:
        return Progressions()

    def describe(self) -> tuple[Step, ...]:
        return (
            "Points are the natural numbers. For each a ≥ 0 and b ≥ 1, the member "
            "progression(a, b) holds a, a + b, a + 2b and so on.",
        )


class ShuffleIdealsFile(_SpecialFile):
    alphabet: Annotated[str | list[str], PlainValidator(read_alphabet)] = "abc"
    principal: StrictBool = False

    def build(self) -> HypothesisClass:
        with located("alphabet"):
            limits.at_most(LETTERS, len(self.alphabet), "letters")
        return AllShuffleIdeals("".join(self.alphabet), self.principal)

    def describe(self) -> tuple[Step, ...]:
        pattern = "string u" if self.principal else "sequence u of non-empty sets of letters"
        return (
            f'Points are the strings over the letters "{"".join(self.alphabet)}". For each '
            f"{pattern}, the member shuffle(u) holds the strings that have u as a subsequence.",
        )
