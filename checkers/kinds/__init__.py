"""What is computed for each kind of class: NC_n, and the notions of generatability.

Both are single-dispatch functions whose default is "unknown". A kind registers its own:

    @dimension_search.register(MyClass)
    def search(hypotheses, levels):
        yield Analysis.of_lines({line: witness}, levels, assumes=("the argument that ...",))
"""

from collections.abc import Iterable, Iterator, Sequence

from limitcheck.checkers.kinds.analysis import Analysis
from limitcheck.checkers.kinds.decisions import Decision, Fact
from limitcheck.checkers.kinds.dispatch import by_kind
from limitcheck.spec.generation import HypothesisClass

__all__ = ["Analysis", "Decision", "Fact", "by_kind", "dimension_search", "notion_facts"]


@by_kind("dimension")
def dimension_search(hypotheses: HypothesisClass, levels: Sequence[int], /) -> Iterator[Analysis]:
    """Improving snapshots of NC_n, at these levels and at 0 and 1. The spec checks each witness."""
    yield Analysis.unknown(levels)


@by_kind("notions")
def notion_facts(
    hypotheses: HypothesisClass, analysis: Analysis, known: Sequence[Fact], /
) -> Iterable[Fact]:
    """What theorems about this kind add to the `known` facts, which follow from NC_n alone."""
    return ()
