"""What a definition says, as a tree. A variable stands for a set, and a point for its singleton."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Literal, TypeAlias

from limitcheck.spec.sizes import INF, Size

CLASS, SPACE, NOTHING = "H", "X", "∅"


@dataclass(frozen=True)
class Combined:
    left: "SetTerm"
    sign: Literal["∩", "∪", "−"]
    right: "SetTerm"


@dataclass(frozen=True)
class ClosureOf:
    """What the members that miss at most `noise` points of the sample share: X if none does."""

    sample: "SetTerm"
    noise: int = 0


SetTerm: TypeAlias = str | Combined | ClosureOf
"""A string is a variable, `SPACE` or `NOTHING`."""


@dataclass(frozen=True)
class Has:
    """The set has at least so many points. A ⊆ B says that A − B does not have one."""

    points: SetTerm
    least: Size


@dataclass(frozen=True)
class Worded:
    """A statement without quantifiers, with the words for it and for its negation."""

    statement: "Statement"
    affirmed: str
    denied: str


@dataclass(frozen=True)
class Denied:
    statement: "Statement"


@dataclass(frozen=True)
class Every:
    """All of these statements hold."""

    parts: tuple["Statement", ...]


class Sort(StrEnum):
    MEMBER = "member"
    POINT = "point"
    FINITE_SET = "finite set"


@dataclass(frozen=True)
class Some:
    """Some member, or some point or finite subset of `within`, meets all the conditions."""

    name: str
    sort: Sort
    within: SetTerm
    conditions: tuple["Statement", ...]

    @cached_property
    def body(self) -> "Statement":
        return every(*self.conditions)

    @cached_property
    def trend(self) -> frozenset[bool]:
        """How the conditions depend on the variable. See `trends`."""
        return frozenset(trends(self.body, self.name))

    @cached_property
    def free(self) -> tuple[str, ...]:
        """The variables that it takes from further out."""
        return tuple(sorted(_variables(self)))

    @cached_property
    def most(self) -> Size:
        """The most points that a condition such as size(T) <= 2 allows the variable."""
        bounds: list[Size] = [INF]
        for condition in self.conditions:
            match condition:
                case Worded(Denied(Has(self.name, int(least)))):
                    bounds.append(least - 1)
                case Worded(Every((_, Denied(Has(self.name, int(least)))))):
                    bounds.append(least - 1)
        return min(bounds)


Statement: TypeAlias = Has | Worded | Denied | Every | Some


def denied(statement: Statement) -> Statement:
    match statement:
        case Denied(inner):
            return inner
        case Worded(inner, affirmed, negative):
            return Worded(denied(inner), negative, affirmed)
    return Denied(statement)


def conjuncts(*statements: Statement) -> tuple[Statement, ...]:
    return tuple(p for s in statements for p in (s.parts if isinstance(s, Every) else (s,)))


def every(*statements: Statement) -> Statement:
    parts = conjuncts(*statements)
    return parts[0] if len(parts) == 1 else Every(parts)


def inside(node: Statement | SetTerm) -> tuple[Statement | SetTerm, ...]:
    """The statements and sets that lie one level deeper."""
    match node:
        case Combined(left, _, right):
            return left, right
        case ClosureOf(inner) | Has(inner) | Worded(inner) | Denied(inner):
            return (inner,)
        case Every(parts):
            return parts
        case Some(within=within, conditions=conditions):
            return within, *conditions
    return ()


def quantifiers(node: Statement | SetTerm) -> list[Some]:
    deeper = [found for part in inside(node) for found in quantifiers(part)]
    return [node, *deeper] if isinstance(node, Some) else deeper


def _variables(node: Statement | SetTerm) -> set[str]:
    if isinstance(node, str):
        return {node} - {CLASS, SPACE, NOTHING}
    found = {name for part in inside(node) for name in _variables(part)}
    return found - {node.name} if isinstance(node, Some) else found


def trends(node: Statement | SetTerm, name: str) -> set[bool]:
    """True for each place where more in `name` makes the node larger or truer, False for less.

    So without False the node is monotone in it. The name is that of a variable, or `CLASS`.
    """
    match node:
        case str():
            return {True} if node == name else set()
        case Denied(inner):
            return {not trend for trend in trends(inner, name)}
        case Combined(left, "−", right):
            return trends(left, name) | {not trend for trend in trends(right, name)}
        case ClosureOf(sample) if name == CLASS:
            return {False} | trends(sample, name)
        case Some(bound, _, within) if bound == name:
            return trends(within, name)
    return {trend for part in inside(node) for trend in trends(part, name)}


def written(term: SetTerm, *, bracketed: bool = False) -> str:
    match term:
        case Combined(left, sign, right):
            text = f"{written(left, bracketed=True)} {sign} {written(right, bracketed=True)}"
            return f"({text})" if bracketed else text
        case ClosureOf(sample, noise):
            return f"closure({written(sample)}{f', {noise}' if noise else ''})"
    return term
