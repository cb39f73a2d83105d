"""What a statement says about one case, with the argument as data for any renderer."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Self, TypeAlias


@dataclass(frozen=True)
class Math:
    """A formula inside a sentence, as plain text and as LaTeX for math mode.

    The LaTeX is printed as it is, so it must never hold a user's text unescaped. Without it, a
    renderer sets the plain text as a formula, symbol by symbol.
    """

    text: str
    latex: str | None = None

    def __str__(self) -> str:
        return self.text


class Sentence(str):
    """Text that knows which of its parts are mathematics. As a string it is the plain text.

    >>> Sentence("The members share ", Math("2n + 3"), " points.")
    'The members share 2n + 3 points.'
    """

    parts: tuple[str | Math, ...]

    def __new__(cls, *parts: str | Math) -> Self:
        self = super().__new__(cls, "".join(map(str, parts)))
        self.parts = tuple(
            piece for part in parts for piece in (part.parts if isinstance(part, cls) else (part,))
        )
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self.parts


@dataclass(frozen=True)
class Table:
    """A step of an argument that reads best as rows."""

    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


Step: TypeAlias = str | Table
"""One step of an argument. Renderers escape its text. A step or a cell may be a `Sentence`."""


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
