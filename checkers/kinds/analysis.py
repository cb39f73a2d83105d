"""What an engine has found out about NC_n, for all n and at chosen noise levels."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

from limitcheck.spec import INF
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
    """Certified lower bounds for all n, by increasing slope. None of them is redundant."""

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
        bare = cls({}, lines, complete, assumes)
        return replace(bare, levels={n: bare.from_lines(n) for n in sorted({0, 1, *levels})})

    @classmethod
    def unknown(cls, levels: Sequence[int]) -> Self:
        """The snapshot before any search."""
        return cls.of_lines({}, levels, assumes=(), complete=False)

    def from_lines(self, noise: int) -> Bounds:
        """The bounds that the lines alone give at any level."""
        best = max(self.lines, key=lambda line: line.at(noise), default=None)
        lower = 0 if best is None else best.at(noise)
        witness = self.lines[best] if best is not None and lower else None
        return Bounds(lower, lower if self.complete else INF, witness, self.assumes)
