"""NC_n and the notions of all multiples, all progressions and all shuffle ideals.

The spec certifies each line. That none is higher is a short argument, which is assumed.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from limitcheck.checkers.kinds import Analysis, Fact, dimension_search, notion_facts
from limitcheck.checkers.kinds.decisions import from_core_and_size, from_finite_subclass
from limitcheck.checkers.kinds.explanations import Subfamily, explain, line_proof
from limitcheck.spec import InputError, Math, Sentence
from limitcheck.spec.generation import HypothesisClass
from limitcheck.spec.kinds.special.arithmetic import ArithmeticClass, Multiples, Progressions
from limitcheck.spec.kinds.special.ideals import AllShuffleIdeals
from limitcheck.spec.kinds.witnesses import Holders, LineWitness, MinimalSubfamily
from limitcheck.spec.sets.languages import show_points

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


@dimension_search.register(ArithmeticClass)
@dimension_search.register(AllShuffleIdeals)
def _dimension(hypotheses: HypothesisClass, levels: Sequence[int], /) -> Iterator[Analysis]:
    """Each argument is about a whole class, so a version space gets no answer from it."""
    witnesses: list[LineWitness] = [Holders(())]
    match hypotheses:
        case Multiples(hulls=None):
            argument = _MULTIPLES
        case Progressions(hulls=None):
            argument, witnesses = _PROGRESSIONS, [Holders((0,)), PARITIES]
        case AllShuffleIdeals(demands=()):
            argument = _IDEALS
        case _:  # NC_n is 0 if the core is infinite.
            complete = not hypotheses.core().is_finite()
            return iter([Analysis.of_lines({}, levels, assumes=(), complete=complete)])
    lines = {witness.line(hypotheses): witness for witness in witnesses}
    return iter([Analysis.of_lines(lines, levels, assumes=(argument,))])


@notion_facts.register(ArithmeticClass)
@notion_facts.register(AllShuffleIdeals)
def _notions(hypotheses: HypothesisClass, _: Analysis, known: Sequence[Fact]) -> Iterator[Fact]:
    yield from from_core_and_size(hypotheses)
    if isinstance(hypotheses, Progressions):
        with suppress(InputError):  # A version space may have lost one of the two.
            PARITIES.line(hypotheses)
            yield from_finite_subclass(f"The members {' and '.join(PARITIES.members)}")


_WHY_NO_OTHER: dict[tuple[type, Holders], str] = {
    (Multiples, Holders(())): Sentence(
        "A number ", Math("x"), " is no positive multiple of ", Math("x + 1"), "."
    ),
    (Progressions, Holders((0,))): Sentence(
        "Any other ",
        Math("x"),
        " is outside the one with the start 0 and the step ",
        Math("x + 1"),
        ".",
    ),
    (AllShuffleIdeals, Holders(())): "No string has a longer pattern as a subsequence.",
}


@explain.register(Holders)
def _holders(witness: Holders, hypotheses: HypothesisClass, /) -> tuple[str, ...]:
    members = f"that hold {show_points(witness.points)}" if witness.points else "of the class"
    shared = witness.shared(hypotheses)
    first, *rest = line_proof(shared, [Subfamily(members, hypotheses.universe - shared)])
    why = _WHY_NO_OTHER.get((type(hypotheses), witness))
    return first, *filter(None, [why]), *rest
