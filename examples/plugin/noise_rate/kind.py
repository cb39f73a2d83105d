"""A kind of class of our own: its mathematics, its file, and its dimension."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from pydantic import Field

from limitcheck.checkers.kinds import Analysis, dimension_search
from limitcheck.spec import InputError, Step
from limitcheck.spec.formats import ClassFile
from limitcheck.spec.generation import Hypothesis, HypothesisClass, Point
from limitcheck.spec.kinds import NATURALS, MinimalSubfamily, PeriodicSet


class OneResidueShort(HypothesisClass):
    """For each of some residues, the numbers below `shared` and all others without that residue."""

    universe = NATURALS

    def __init__(self, modulus: int, shared: int, residues: Iterable[int]) -> None:
        self.modulus, self.shared, self.residues = modulus, shared, tuple(residues)

    def _without(self, residues: Iterable[int]) -> PeriodicSet:
        kept = frozenset(range(self.modulus)).difference(residues)
        return PeriodicSet(self.shared, frozenset(range(self.shared)), self.modulus, kept)

    def __iter__(self) -> Iterator[Hypothesis]:
        return (Hypothesis(f"not{r}", self._without([r])) for r in self.residues)

    def consistent(self, sample: Collection[Point], noise: int) -> "OneResidueShort":
        pairs = zip(self.residues, self, strict=True)
        kept = (residue for residue, h in pairs if h.misses(set(sample)) <= noise)
        return OneResidueShort(self.modulus, self.shared, kept)

    def core(self) -> PeriodicSet:
        return self._without(self.residues)

    def lacking(self, point: Point) -> Hypothesis | None:
        return next((h for h in self if point not in h.support), None)

    def member(self, name: str) -> Hypothesis:
        for hypothesis in self:
            if hypothesis.name == name:
                return hypothesis
        raise InputError(f"the members are called not0, not1 and so on, and none is {name!r}")

    def cardinality(self) -> int:
        return len(self.residues)


class OneResidueShortFile(ClassFile):
    """A class file with `kind = "one-residue-short"`."""

    modulus: int = Field(ge=2, le=1000)
    shared: int = Field(0, ge=0, le=1000)

    def build(self) -> HypothesisClass:
        return OneResidueShort(self.modulus, self.shared, range(self.modulus))

    def describe(self) -> tuple[Step, ...]:
        return (
            f"For each r < {self.modulus}, the member notr holds the natural numbers below "
            f"{self.shared}, and all others that are not r modulo {self.modulus}.",
        )


@dimension_search.register(OneResidueShort)
def _dimension(hypotheses: OneResidueShort, levels: Sequence[int], /) -> Iterator[Analysis]:
    """The spec computes the line from the witness. Only the upper bound is our own word."""
    lines = {}
    if hypotheses.core().is_finite():
        everyone = MinimalSubfamily(tuple(h.name for h in hypotheses))
        lines[everyone.line(hypotheses)] = everyone
    why = "that a closure is finite only if every member is consistent, as each lacks one residue"
    yield Analysis.of_lines(lines, levels, assumes=(why,))
