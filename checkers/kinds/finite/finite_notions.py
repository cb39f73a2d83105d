"""The notions of a finite class."""

from collections.abc import Iterable, Sequence

from limitcheck.checkers.kinds import Analysis, Fact, notion_facts
from limitcheck.checkers.kinds.decisions import from_finite_class
from limitcheck.checkers.kinds.implications import consequences
from limitcheck.spec.generation import FiniteClass


@notion_facts.register(FiniteClass)
def from_listed(hypotheses: FiniteClass, _: Analysis, known: Sequence[Fact]) -> Iterable[Fact]:
    """The size of the core, which is among the known facts, decides all nine."""
    core = consequences(known).get("uniform-noise-independent")
    return from_finite_class(finite_core=core is not None and not core.holds)
