"""STAT: the oracle that answers statistical queries."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import cycle
from typing import NamedTuple, TypeAlias

from limitcheck.spec.errors import InputError
from limitcheck.spec.shuffle.distributions import check_exact
from limitcheck.spec.shuffle.instances import Population
from limitcheck.spec.shuffle.queries import Query

Ask: TypeAlias = Callable[[Query], Fraction]
"""All that a learner sees of an oracle."""

Adversary: TypeAlias = Callable[[Query, Fraction], Fraction]
"""Chooses the answer to a query, knowing its true value."""


def truthful(query: Query, value: Fraction) -> Fraction:
    return value


def shifting(noise: Sequence[Fraction | int]) -> Adversary:
    """Moves each answer by the next entry of `noise`, in tolerances. The entries repeat."""
    shifts = cycle(noise or [0])
    return lambda query, value: (
        value + shift * query.tolerance if (shift := next(shifts)) else value
    )


class Exchange(NamedTuple):
    query: Query
    value: Fraction
    answer: Fraction


class Oracle:
    """Answers queries about a population, and records them.

    On an `Instance` it is exact, or as wrong as an adversary likes within each tolerance, even
    outside [0, 1]. On a `Sample` it gives estimates, which a small sample can put outside the
    tolerance. A condition of probability zero raises `ImpossibleCondition`.
    """

    def __init__(self, population: Population, adversary: Adversary = truthful) -> None:
        self._population = population
        self._adversary = adversary
        self.history: list[Exchange] = []

    @property
    def count(self) -> int:
        """How many queries have been answered."""
        return len(self.history)

    def __call__(self, query: Query) -> Fraction:
        value = self._population.conditional(query.event, query.given)
        answer = self._adversary(query, value)
        check_exact(answer, "an answer")
        if answer is not value and abs(answer - value) > query.tolerance:
            raise InputError(f"{answer} is not within {query.tolerance} of {query} = {value}")
        self.history.append(Exchange(query, value, answer))
        return answer
