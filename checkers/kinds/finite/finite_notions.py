"""The notions of a finite class."""

from collections.abc import Iterable, Sequence

from limitcheck.checkers.kinds import Analysis, Fact, notion_facts
from limitcheck.checkers.kinds.decisions import from_core_and_size, from_finite_class
from limitcheck.checkers.kinds.implications import consequences
from limitcheck.spec.generation import FiniteClass


@notion_facts.register(FiniteClass)
def from_listed(hypotheses: FiniteClass, _: Analysis, known: Sequence[Fact]) -> Iterable[Fact]:
    """The size of the core decides all nine. It is worked out only if NC_n has not shown it."""
    if core := consequences(known).get("uniform-noise-independent"):
        return from_finite_class(finite_core=not core.holds)
    return from_core_and_size(hypotheses)
