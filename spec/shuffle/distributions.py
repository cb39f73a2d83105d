"""The paper's three kinds of distribution over strings, in exact rationals."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from math import lcm
from random import Random
from typing import Any, TypeAlias, TypeVar

from limitcheck.spec.errors import InputError

T = TypeVar("T")

Law: TypeAlias = Mapping[str, Fraction]
"""The probability of each letter of the alphabet."""


def uniform(alphabet: str) -> Law:
    """The law that makes all letters equally likely."""
    return {letter: Fraction(1, len(alphabet)) for letter in alphabet}


_SURE = Fraction(1)


def check_exact(value: object, what: str) -> None:
    """Refuse a float: tolerances go below 10⁻¹⁶, where its rounding would outweigh them."""
    if not isinstance(value, int | Fraction):
        raise InputError(f"{what} must be a Fraction, not {value!r}")


def check_law(law: Mapping[Any, Fraction]) -> None:
    """Refuse probabilities that are inexact or negative, or do not add up to 1."""
    for outcome, probability in law.items():
        check_exact(probability, f"the probability of {outcome!r}")
        if probability < 0:
            raise InputError(f"the probability of {outcome!r} is negative")
    if sum(law.values()) != 1:
        raise InputError(f"the probabilities add up to {sum(law.values())}, not 1")


def _check_letter_laws(laws: Sequence[Law]) -> None:
    for law in laws:
        if not all(isinstance(letter, str) and len(letter) == 1 for letter in law):
            raise InputError("each letter must be one character")
        if law.keys() != laws[0].keys():
            raise InputError("every law must list the same letters")
        check_law(law)


def _draw(law: Mapping[T, Fraction], random: Random) -> T:
    scale = lcm(*(probability.denominator for probability in law.values()))
    point = Fraction(random.randrange(scale), scale)
    return next(x for x, edge in zip(law, accumulate(law.values()), strict=True) if point < edge)


class Distribution(ABC):
    """A length is drawn, and then, independently of it, one letter after another."""

    @abstractmethod
    def length_law(self) -> Mapping[int, Fraction]:
        """The probability of each length."""

    @abstractmethod
    def letter_law(self, position: int, previous: str) -> Law:
        """The law of the letter at a position (from 1), given the letter before it, if any."""

    @property
    def alphabet(self) -> str:
        return "".join(sorted(self.letter_law(1, "")))

    @property
    def n(self) -> int:
        """The greatest length."""
        return max(self.length_law())

    def support(self) -> Iterator[tuple[str, Fraction]]:
        """Every string that can occur, with its probability."""
        lengths, layer = self.length_law(), {"": Fraction(1)}
        for length in range(self.n + 1):
            if length:
                layer = {
                    string + letter: mass * probability
                    for string, mass in layer.items()
                    for letter, probability in self.letter_law(length, string[-1:]).items()
                    if probability
                }
            if lengths.get(length):
                yield from ((string, mass * lengths[length]) for string, mass in layer.items())

    def draw(self, random: Random) -> str:
        """One string."""
        string = ""
        for position in range(1, _draw(self.length_law(), random) + 1):
            string += _draw(self.letter_law(position, string[-1:]), random)
        return string


@dataclass(frozen=True)
class IID(Distribution):
    """Strings of one length, whose letters are independent and have the same law."""

    letters: Law
    length: int

    def __post_init__(self) -> None:
        _check_letter_laws([self.letters])
        if self.length < 1:
            raise InputError("the length must be at least 1")

    def length_law(self) -> Mapping[int, Fraction]:
        return {self.length: _SURE}

    def letter_law(self, position: int, previous: str) -> Law:
        return self.letters


@dataclass(frozen=True)
class Product(Distribution):
    """Strings of one length, whose letters are independent and have a law for each position."""

    positions: Sequence[Law]

    def __post_init__(self) -> None:
        if not self.positions:
            raise InputError("give a law for at least one position")
        _check_letter_laws(self.positions)

    def length_law(self) -> Mapping[int, Fraction]:
        return {len(self.positions): _SURE}

    def letter_law(self, position: int, previous: str) -> Law:
        return self.positions[position - 1]

    @property
    def letter_floor(self) -> Fraction:
        """t: the least probability of a letter at a position."""
        return min(min(law.values()) for law in self.positions)


@dataclass(frozen=True)
class Markov(Distribution):
    """A chain with start law π_0 and matrix M, cut at a length that is independent of it."""

    start: Law
    transitions: Mapping[str, Law]
    lengths: Mapping[int, Fraction]

    def __post_init__(self) -> None:
        _check_letter_laws([self.start, *self.transitions.values()])
        if self.transitions.keys() != self.start.keys():
            raise InputError("give one row of transitions for each letter")
        check_law(self.lengths)
        if min(self.lengths) < 0 or self.n < 1:
            raise InputError("lengths are natural numbers, and the greatest is at least 1")

    def length_law(self) -> Mapping[int, Fraction]:
        return self.lengths

    def letter_law(self, position: int, previous: str) -> Law:
        return self.transitions[previous] if previous else self.start

    @property
    def letter_floor(self) -> Fraction:
        """c: the least entry of π_0 and M."""
        return min(min(law.values()) for law in (self.start, *self.transitions.values()))

    @property
    def length_floor(self) -> Fraction:
        """t: the least probability of a length from 1 to n."""
        return min(self.lengths.get(k, Fraction(0)) for k in range(1, self.n + 1))
