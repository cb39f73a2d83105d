"""What these classes have, or lack, whatever their NC_n is."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from limitcheck.checkers.kinds import Analysis, Fact, notion_facts
from limitcheck.checkers.kinds.decisions import (
    from_core,
    from_finite_subclass,
    from_size,
)
from limitcheck.checkers.kinds.notion_laws import COUNTABLE
from limitcheck.checkers.kinds.special.special_dimension import PARITIES
from limitcheck.spec import InputError
from limitcheck.spec.generation import HypothesisClass
from limitcheck.spec.kinds.special.arithmetic import ArithmeticClass, Progressions
from limitcheck.spec.kinds.special.ideals import AllShuffleIdeals


@notion_facts.register(ArithmeticClass)
@notion_facts.register(AllShuffleIdeals)
def _countable(hypotheses: HypothesisClass, _: Analysis, known: Sequence[Fact]) -> Iterator[Fact]:
    yield from_size(COUNTABLE)
    yield from_core(infinite=not hypotheses.core().is_finite())


@notion_facts.register(Progressions)
def _with_parities(
    hypotheses: Progressions, analysis: Analysis, known: Sequence[Fact]
) -> Iterator[Fact]:
    yield from _countable(hypotheses, analysis, known)
    with suppress(InputError):  # A version space may have lost one of the two.
        PARITIES.line(hypotheses)
        yield from_finite_subclass(f"The members {' and '.join(PARITIES.members)}")
