"""The hypothesis of Theorem 4: a tree whose paths match elements and skip intervals."""

from dataclasses import dataclass
from fractions import Fraction

from limitcheck.spec.shuffle.instances import Population
from limitcheck.spec.shuffle.queries import POSITIVE, Contains, happens


@dataclass(frozen=True)
class Leaf:
    """The strings that end here, their label, and how many skips they count as having made."""

    strings: Contains
    positive: bool
    skips: int


@dataclass(frozen=True)
class Tree:
    """Disjoint leaves. A string in none of them has missed an element, and is negative."""

    leaves: tuple[Leaf, ...]

    def accepts(self, string: str) -> bool:
        return any(leaf.positive and happens((leaf.strings,), string, True) for leaf in self.leaves)

    def error(self, population: Population, *, budget: int | None = None) -> Fraction:
        """Pr[wrong], or Pr[wrong and at most `budget` skips], which is what Theorem 4 bounds."""
        error = population.disagreement((leaf.strings,) for leaf in self.leaves if leaf.positive)
        for leaf in self.leaves:
            if budget is not None and leaf.skips > budget:
                positives = population.probability((*POSITIVE, leaf.strings))
                negatives = population.probability((leaf.strings,)) - positives
                error -= negatives if leaf.positive else positives
        return error
