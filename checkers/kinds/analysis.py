"""What an engine has found out about NC_n, for all n and at chosen noise levels."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

from limitcheck.checkers.kinds.envelopes import show_largest
from limitcheck.spec import INF, Math, Sentence
from limitcheck.spec.generation import Bounds
from limitcheck.spec.kinds.witnesses import Line, Witness

PROVED_UP_TO = 6
"""The most hypotheses for which `verify` proves the closed form equal to the definition."""


@dataclass(frozen=True)
class Analysis:
    """A snapshot of a search. It is plain data, and true whether or not the search goes on."""

    levels: Mapping[int, Bounds]
    """Bounds at every level that was asked for, and at 0 and 1, which decide infiniteness."""

    lines: Mapping[Line, Witness]
    """Certified lower bounds c + r·n for all n, by increasing slope r. None is redundant."""

    complete: bool = False
    """Whether NC_n is, for every n, the largest of the lines, or 0 if there is none."""

    assumes: tuple[str, ...] = ()
    """What `complete` takes on trust. Each is a phrase that can follow the word "assumes"."""

    @classmethod
    def of_lines(
        cls,
        lines: Mapping[Line, Witness],
        levels: Sequence[int],
        *,
        assumes: tuple[str, ...],
        complete: bool = True,
    ) -> Self:
        """What these lines say. If they are `complete`, NC_n is their largest, given `assumes`."""
        return cls({}, lines, complete, assumes).with_levels(levels)

    @classmethod
    def unknown(cls, levels: Sequence[int]) -> Self:
        """The snapshot before any search."""
        return cls.of_lines({}, levels, assumes=(), complete=False)

    def at(self, noise: int) -> Bounds:
        """What is known of NC_n at any level, whether or not that level was asked for."""
        if noise in self.levels:
            return self.levels[noise]
        for level, bounds in self.levels.items():
            if level < noise and bounds.lower is INF:
                return bounds
        best = max(self.lines, key=lambda line: line.at(noise), default=None)
        lower = 0 if best is None else best.at(noise)
        witness = self.lines[best] if best is not None and lower else None
        return Bounds(lower, lower if self.complete else INF, witness, self.assumes)

    def with_levels(self, levels: Sequence[int]) -> Self:
        """The same knowledge, with bounds at just these levels and at 0 and 1."""
        return replace(self, levels={n: self.at(n) for n in sorted({0, 1, *levels})})

    @property
    def settled(self) -> bool:
        """Whether every level has its value, and no search for further lines is open."""
        values = [bounds.value for bounds in self.levels.values()]
        return None not in values and (self.complete or not self.lines or INF in values)

    @property
    def formula(self) -> Sentence | None:
        """NC_n for all n in one line, or a lower bound for all n, if either is known."""
        largest, quiet = show_largest(self.lines), self.at(0)
        if self.complete:
            return Sentence(Math(f"NC_n = {largest}"))
        if quiet.lower is INF:
            return Sentence(Math("NC_n = ∞"))
        if self.at(1).lower is INF:
            return Sentence(
                Math("NC_n = ∞"), " for ", Math("n ≥ 1"), ", and ", Math("NC_0"), f" is {quiet}"
            )
        if not self.lines:
            return None
        return Sentence(Math(f"NC_n ≥ {largest}"), "; whether that is all is unknown")

    @property
    def grounds(self) -> dict[Witness, Line | None]:
        """The witnesses that the formula needs, each with its line, or None if it shows NC_n = ∞.

        Where NC_1 is infinite, the only line that adds anything is one that gives NC_0.
        """
        lines = list(self.lines)
        if self.at(1).lower is INF:
            lines = [line for line in lines if 0 < line.intercept == self.at(0).lower][:1]
        endless = (b.witness for b in self.levels.values() if b.lower is INF and b.witness)
        return {**{self.lines[line]: line for line in lines}, **dict.fromkeys(endless)}
