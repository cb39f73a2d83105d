"""NC_n of a class that has a stand-in, which gives every sample the same closure."""

from collections.abc import Iterator, Sequence

from limitcheck.checkers.kinds import Analysis, dimension_search
from limitcheck.spec.generation import HypothesisClass
from limitcheck.spec.kinds import stand_in
from limitcheck.spec.kinds.unions.blocks import BlockClass
from limitcheck.spec.kinds.unions.class_unions import UnionClass


@dimension_search.register(BlockClass)
@dimension_search.register(UnionClass)
def by_stand_in(hypotheses: HypothesisClass, levels: Sequence[int], /) -> Iterator[Analysis]:
    """The stand-in's members are the class's own, so its witnesses serve as they are."""
    if (families := stand_in(hypotheses)) is None:
        return iter([Analysis.unknown(levels)])
    return dimension_search(families, levels)
