"""The meaning of a statement, as a game in which each quantifier is a move.

A position gives values to the variables in scope, in many cases at once. Where a class cannot be
followed exactly, a variable has a lower and an upper bound. So each question comes in two forms:
where a statement is `sure` to hold, and where it may hold. Without such bounds the two agree.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Self

from limitcheck.spec.definitions.statements import Denied, Every, Has, Some, Statement, Worded


class Position(ABC):
    @abstractmethod
    def is_empty(self) -> bool:
        """Whether no case is left."""

    @abstractmethod
    def having(self, has: Has, *, sure: bool) -> Self:
        """The cases in which the set surely has, or may have, so many points."""

    @abstractmethod
    def moves(self, some: Some, *, sure: bool, small: bool = False) -> Iterator[Self]:
        """Positions with one more variable. If `sure`, its values are real ones. Otherwise they
        stand for every value that could meet the conditions. With `small`, sets of a point or
        two come before the larger ones that make them needless, since they read better."""

    @abstractmethod
    def reaching(self, later: list[Self]) -> Self:
        """The cases here from which a move leads to one of the later positions."""

    @abstractmethod
    def without(self, other: Self) -> Self:
        """The cases here that the other position, which has no further variables, lacks."""

    def where(self, statement: Statement, *, sure: bool) -> Self:
        """The cases in which the statement surely holds, or else those in which it may hold."""
        if self.is_empty():
            return self
        match statement:
            case Has():
                return self.having(statement, sure=sure)
            case Worded(inner):
                return self.where(inner, sure=sure)
            case Denied(inner):
                return self.without(self.where(inner, sure=not sure))
            case Every(parts):
                left = self
                for part in parts:
                    left = left.where(part, sure=sure)
                return left
        return self.winning(statement, sure=sure)

    def winning(self, some: Some, *, sure: bool) -> Self:
        """The cases in which some move meets the conditions."""
        won = []
        for move in self.moves(some, sure=sure):
            if not (later := move.where(some.body, sure=sure)).is_empty():
                won.append(self.reaching([later]))
                if self.without(won[-1]).is_empty():
                    return self
        return self.reaching(won)

    # A position also supplies the words for its part of a proof.

    @abstractmethod
    def choices(self, some: Some, earlier: Self) -> list[tuple[Self, str]]:
        """The simplest last move in each case, as a function of the earlier position. Each piece
        of that function is a position, with the words for the move."""

    @abstractmethod
    def last_move(self, some: Some) -> str:
        """The value of the variable of the last move."""

    @abstractmethod
    def condition(self, wider: Self) -> str:
        """What sets these cases apart from the others of the wider position, if anything."""

    @abstractmethod
    def evidence(self, has: Has, *, holds: bool) -> str:
        """The value of the set, as far as it shows that it has, or has not, so many points."""
