"""Class files that name all sets of multiples or all progressions, which formulas cannot write."""

from limitcheck.spec.formats.kinds import ClassFile
from limitcheck.spec.generation.classes import HypothesisClass
from limitcheck.spec.judgements import Step
from limitcheck.spec.kinds import Witness
from limitcheck.spec.kinds.special.arithmetic import Multiples, Progressions
from limitcheck.spec.kinds.witnesses import Holders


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
