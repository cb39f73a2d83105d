"""Matches on a finite class that is split into parts, for Theorems 3.10 and B.4."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from hypothesis import strategies as st

from limitcheck.checkers.papers.noisy.common.matches import DRAWN_CLASSES
from limitcheck.spec.formats import Match
from limitcheck.spec.generation import FiniteClass, Hypothesis, Language, Stream
from limitcheck.strategies import scenarios

Time: TypeAlias = Callable[[Sequence[Language], Stream, Hypothesis], int | None]
"""The round from which a race between these cores is claimed to be right, if one is claimed."""


class UnionMatch(Match):
    """A match in a class that is the union of `parts`, each a list of names."""

    parts: tuple[tuple[str, ...], ...]

    def subclasses(self) -> list[FiniteClass] | None:
        """The parts, or None unless the target is in one and none is empty."""
        if not all(self.parts) or not any(self.target in names for names in self.parts):
            return None
        universe, member = self.hypotheses.universe, self.hypotheses.member
        return [FiniteClass(universe, map(member, names)) for names in self.parts]


@st.composite
def union_matches(draw: st.DrawFn, max_noise: int, infinite_cores: bool) -> UnionMatch:
    match = draw(scenarios(DRAWN_CLASSES, max_noise=max_noise))
    hypotheses = match.hypotheses.listed()
    assert hypotheses is not None
    parts: list[list[str]] = []
    for hypothesis in hypotheses.members:
        joins = draw(st.booleans())
        joined = [*parts[-1], hypothesis.name] if parts and joins else []
        if joined and not (infinite_cores and hypotheses.only(joined).core().is_finite()):
            parts[-1] = joined
        else:
            parts.append([hypothesis.name])
    return UnionMatch.of(match, parts=parts)
