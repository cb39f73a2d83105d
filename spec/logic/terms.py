"""Formulas of linear integer arithmetic, as plain trees that isl and Z3 both translate."""

import operator
from dataclasses import dataclass
from typing import Literal, TypeAlias

RELATIONS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
"""What each sign of a comparison means."""


@dataclass(frozen=True)
class Sum:
    terms: tuple["Term", ...]


@dataclass(frozen=True)
class Scaled:
    factor: int
    term: "Term"


@dataclass(frozen=True)
class Quotient:
    """Rounded down. The divisor is positive."""

    term: "Term"
    divisor: int


@dataclass(frozen=True)
class Remainder:
    """From 0 to divisor − 1. The divisor is positive."""

    term: "Term"
    divisor: int


Term: TypeAlias = int | str | Sum | Scaled | Quotient | Remainder
"""A string is a variable."""

Relation: TypeAlias = Literal["==", "!=", "<", "<=", ">", ">="]


@dataclass(frozen=True)
class Comparison:
    left: Term
    relation: Relation
    right: Term


@dataclass(frozen=True)
class Not:
    formula: "Formula"


@dataclass(frozen=True)
class And:
    formulas: tuple["Formula", ...]


@dataclass(frozen=True)
class Or:
    formulas: tuple["Formula", ...]


@dataclass(frozen=True)
class Exists:
    """The variable ranges over all integers, and its name is not in use further out."""

    variable: str
    formula: "Formula"


Formula: TypeAlias = bool | Comparison | Not | And | Or | Exists


def summands(term: Term) -> dict[Term, int]:
    """The factor of each part of a sum in which no part occurs twice."""
    assert isinstance(term, Sum)
    return dict((t.term, t.factor) if isinstance(t, Scaled) else (t, 1) for t in term.terms)
