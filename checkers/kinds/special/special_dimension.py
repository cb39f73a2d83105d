"""The spec certifies each line. That none is higher is a short argument, which is assumed."""

from collections.abc import Iterator, Sequence

from limitcheck.checkers.kinds import Analysis, dimension_search
from limitcheck.spec.generation import HypothesisClass
from limitcheck.spec.kinds.special.arithmetic import Multiples, Progressions
from limitcheck.spec.kinds.special.ideals import AllShuffleIdeals
from limitcheck.spec.kinds.special.special_witnesses import Holders
from limitcheck.spec.kinds.witnesses import LineWitness, MinimalSubfamily

PARITIES = MinimalSubfamily(("progression(a=0, b=2)", "progression(a=1, b=2)"))

_MULTIPLES = (
    "this argument for the upper bound: given more than n points, a consistent p divides one of "
    "them, so there are finitely many such p, and all hold the multiples of their product"
)
_PROGRESSIONS = (
    "this argument for the upper bound: if two consistent progressions are disjoint, each misses "
    "at most n points, so there are at most 2n; otherwise any finitely many share a progression "
    "(Chinese remainder theorem), and more than n + 1 points leave only finitely many"
)
_IDEALS = (
    "this argument for the upper bound: given more than n strings, a consistent member holds one "
    "of them, and so holds every string that has their concatenation as a subsequence"
)


def _answer(
    hypotheses: HypothesisClass,
    whole: bool,
    levels: Sequence[int],
    argument: str,
    *witnesses: LineWitness,
) -> Iterator[Analysis]:
    """The argument is about the whole class, so a version space gets no answer from it."""
    if whole:
        lines = {witness.line(hypotheses): witness for witness in witnesses}
        yield Analysis.of_lines(lines, levels, assumes=(argument,))
    else:
        yield Analysis.unknown(levels)


@dimension_search.register(Multiples)
def _multiples(hypotheses: Multiples, levels: Sequence[int], /) -> Iterator[Analysis]:
    return _answer(hypotheses, hypotheses.hulls is None, levels, _MULTIPLES, Holders(()))


@dimension_search.register(Progressions)
def _progressions(hypotheses: Progressions, levels: Sequence[int], /) -> Iterator[Analysis]:
    whole = hypotheses.hulls is None
    return _answer(hypotheses, whole, levels, _PROGRESSIONS, Holders((0,)), PARITIES)


@dimension_search.register(AllShuffleIdeals)
def _ideals(hypotheses: AllShuffleIdeals, levels: Sequence[int], /) -> Iterator[Analysis]:
    return _answer(hypotheses, not hypotheses.demands, levels, _IDEALS, Holders(()))
