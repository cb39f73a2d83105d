"""Finite lists of masses: their shape, their convolution and the distance between two."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from math import prod
from typing import TypeAlias

Masses: TypeAlias = Sequence[Fraction | int]
"""H(0), H(1), …, and zero elsewhere. Shape does not depend on their sum being 1."""


def total_variation(first: Sequence[Fraction], second: Sequence[Fraction]) -> Fraction:
    """Half the sum of the differences between two laws."""
    return sum((abs(p - q) for p, q in zip(first, second, strict=True)), Fraction(0)) / 2


def combined_distance(distances: Sequence[Fraction]) -> Fraction:
    """1 − Π(1 − d_i): how Figure 2 scores an interval from the distance at each position."""
    return 1 - prod((1 - distance for distance in distances), start=Fraction(1))


def convolution(first: Masses, second: Masses) -> Masses:
    """The masses of a sum of two independent variables."""
    masses: list[Fraction | int] = [0] * (len(first) + len(second) - 1)
    for i, p in enumerate(first):
        for j, q in enumerate(second):
            masses[i + j] += p * q
    return masses


def is_unimodal(masses: Masses) -> bool:
    """Whether the masses never rise again once they have fallen."""
    rises = [after > before for before, after in pairwise(masses) if after != before]
    return rises == sorted(rises, reverse=True)


def is_log_concave(masses: Masses) -> bool:
    """Lemma 7's inequality: H(i)² ≥ H(i−1)·H(i+1) for all i."""
    return all(masses[i] ** 2 >= masses[i - 1] * masses[i + 1] for i in range(1, len(masses) - 1))


def is_strongly_unimodal(masses: Masses) -> bool:
    """Lemma 7's criterion in full: the inequality, and no zero between two positive masses."""
    return is_log_concave(masses) and is_unimodal([int(mass > 0) for mass in masses])


def mode(masses: Masses) -> int:
    """The largest index at which the mass is greatest."""
    return max(range(len(masses)), key=lambda index: (masses[index], index))
