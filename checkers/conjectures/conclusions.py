"""What a search for a counterexample, or for an example, ends with. All of it is plain data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from limitcheck.checkers.conjectures.language import Conjecture
from limitcheck.spec import Step


@dataclass(frozen=True)
class Example:
    """Values for the variables, once confirmed. Each class is data in the shape of a class file."""

    integers: Mapping[str, int]
    classes: Mapping[str, Mapping[str, Any]]
    values: Mapping[str, str]
    """The value of each term and property, as text."""
    brief: tuple[Step, ...]
    steps: tuple[Step, ...]
    """The same account as `brief`, with the reason for each property."""
    assumes: tuple[str, ...]
    undefined: str
    """In a case that is left out, what it needs."""
    witnesses: Mapping[str, Sequence[Mapping[str, Any]]] = field(default_factory=dict)
    """The certificates for each class of families, under a label such as "H" or "H | G"."""
    built: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """For each class that was built from lines, its `Blueprint`."""


@dataclass(frozen=True)
class Coverage:
    """One scope, and the verdict within it."""

    verdict: str
    text: str


@dataclass(frozen=True)
class Conclusion:
    """The verdict means nothing without its scopes.

    For a conjecture it is "refuted", "proved", "tested" or "unknown". For a condition it is
    "found", "none" or "unknown".
    """

    conjecture: Conjecture = field(repr=False, compare=False)
    verdict: str
    scopes: tuple[Coverage, ...]
    assumes: tuple[str, ...] = ()
    example: Example | None = field(default=None, repr=False)
    """The counterexample to a conjecture, or the example of a condition."""
    minimal: bool = False
    """Whether all smaller cases were exhausted: fewer hypotheses, then smaller integers, then fewer
    infinite regions, then fewer points in finite ones."""
    all_classes: bool = False
    """Whether the verdict is "proved" or "none" for every class, with no class left out."""
    theorems: tuple[str, ...] = field(default=(), repr=False)
    """The theorems from which a verdict without a search follows."""
    not_searched: str | None = None
    """The classes of which a search that found nothing says nothing."""
    left_out: str | None = None
    """A case in which the statement is undefined, unless it is known that there is none."""
