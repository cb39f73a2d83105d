"""NC_n and the notions of a class whose members may gain or lose finitely many points."""

from collections.abc import Iterator, Sequence

from limitcheck.checkers.kinds import Analysis, Fact, dimension_search, notion_facts
from limitcheck.checkers.kinds.unions_rules import by_stand_in, from_other_classes
from limitcheck.spec.generation import Bounds
from limitcheck.spec.kinds.changed.changed_classes import AnySample, ChangedClass


@dimension_search.register(ChangedClass)
def _dimension(hypotheses: ChangedClass, levels: Sequence[int], /) -> Iterator[Analysis]:
    """NC_n is 0 if the core is infinite, and otherwise ∞."""
    if not hypotheses.core().is_finite():
        yield Analysis.of_lines({}, levels, assumes=())
    elif hypotheses.demands:  # In a version space, earlier examples limit the changes.
        yield from by_stand_in(hypotheses, levels)
    else:
        size = AnySample().certify(hypotheses, 0)
        yield Analysis({0: Bounds(size, size, AnySample())}, {}).with_levels(levels)


@notion_facts.register(ChangedClass)
def _notions(hypotheses: ChangedClass, _: Analysis, known: Sequence[Fact]) -> Iterator[Fact]:
    """The class includes the one before the changes."""
    return from_other_classes(hypotheses, known, [] if hypotheses.demands else [hypotheses.base])
