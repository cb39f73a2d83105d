"""What a statement says about one case, with the argument as data for any renderer."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias


@dataclass(frozen=True)
class Table:
    """A step of an argument that reads best as rows."""

    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


Step: TypeAlias = str | Table
"""One step of an argument. All its text is plain: renderers escape it."""


class Outcome(StrEnum):
    """Vacuous means that the premises were not met, so the case is evidence of nothing."""

    HOLDS = "holds"
    VIOLATED = "violated"
    VACUOUS = "vacuous"


@dataclass(frozen=True)
class Judgement:
    """An outcome, and the steps by which a reader can check it."""

    outcome: Outcome
    steps: tuple[Step, ...] = ()

    def __bool__(self) -> bool:
        raise TypeError("a judgement has three outcomes: compare its .outcome")

    def given(self, *steps: Step) -> "Judgement":
        """The same judgement, its argument opened by `steps`."""
        return Judgement(self.outcome, steps + self.steps)


def holds(*steps: Step) -> Judgement:
    """The case meets the premises and the conclusion."""
    return Judgement(Outcome.HOLDS, steps)


def violated(*steps: Step) -> Judgement:
    """The case meets the premises but not the conclusion, as `steps` show."""
    return Judgement(Outcome.VIOLATED, steps)


def vacuous(*steps: Step) -> Judgement:
    """The case does not meet the premises."""
    return Judgement(Outcome.VACUOUS, steps)
