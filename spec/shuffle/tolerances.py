"""The tolerances of Theorems 1, 2 and 4.

They use only the four operations, so the learners evaluate the very formulas that are proved
about: a `Real` is a fraction here, and a solver's term there.
"""

from fractions import Fraction
from math import isqrt
from typing import Any, TypeAlias

Real: TypeAlias = Any


def iid_tolerance(s: Real, n: Real, epsilon: Real) -> Real:
    """τ of Theorem 1."""
    return epsilon * epsilon / (40 * s * n * n + 4 * epsilon)


def iid_condition_floor(s: Real, n: Real, epsilon: Real) -> Real:
    """Inequality 3: how unlikely the condition of a next-letter query can be."""
    return (1 - epsilon / (20 * s * n * n + 2 * epsilon)) * epsilon * epsilon / (4 * s * n)


def iid_plain_tolerance(s: Real, n: Real, epsilon: Real) -> Real:
    """τ̄ of Theorem 1."""
    factor, square = 1 - epsilon / (20 * s * n * n + 2 * epsilon), epsilon * epsilon
    return factor * square * square / (16 * s * n * (10 * s * n * n + epsilon))


def markov_tolerance(n: Real, epsilon: Real) -> Real:
    """τ of Theorem 2."""
    return epsilon / (3 * n * n + 2 * n + 2)


def markov_plain_tolerance(n: Real, epsilon: Real, c: Real, t: Real) -> Real:
    """τ̄ of Theorem 2."""
    divisor = 3 * n * n + 2 * n + 2
    return 3 * c * t * n * epsilon * epsilon / (divisor * divisor)


def case_error(n: int, epsilon: Fraction, budget: int) -> Fraction:
    """ε′ of Theorem 4, for a budget of C skips."""
    return epsilon / Fraction(2 * n**budget)


def skip_errors(n: int, epsilon: Fraction, budget: int) -> list[Fraction]:
    """ε̄_1 … ε̄_{C+1}. Each is 8√(3·the last), rounded down by at most one part in a million."""
    errors = [(case_error(n, epsilon, budget) / 3 ** (budget + 2)) ** 2**budget]
    for _ in range(budget):
        square = 3 * errors[-1]
        scale = square.denominator * 10**6
        errors.append(8 * Fraction(isqrt(int(square * scale**2)), scale))
    return errors


def cluster_tolerance(skip_error: Real) -> Real:
    """τ_1 of Figure 2."""
    return skip_error * skip_error / 384


def letter_tolerance(s: Real, n: Real, skip_error: Real) -> Real:
    """τ_2 of Figure 2."""
    return skip_error / (8 * s * n)


def product_tolerance(s: int, n: int, epsilon: Fraction, budget: int) -> Fraction:
    """τ of Theorem 4."""
    first = skip_errors(n, epsilon, budget)[0]
    return Fraction(min(cluster_tolerance(first), letter_tolerance(s, n, first)))


def product_plain_tolerance(
    s: int, n: int, epsilon: Fraction, budget: int, t: Fraction
) -> Fraction:
    """τ̄ of Theorem 4."""
    first = skip_errors(n, epsilon, budget)[0]
    heavy = case_error(n, epsilon, budget) - 2 * product_tolerance(s, n, epsilon, budget)
    return Fraction(heavy * min(t * cluster_tolerance(first), letter_tolerance(s, n, first)))
