"""Two rewritings of the formula of a set, a union of conjunctions of comparisons with 0."""

from collections.abc import Callable, Iterator, Mapping
from itertools import product
from math import prod

from limitcheck.spec.logic.terms import (
    And,
    Comparison,
    Formula,
    Or,
    Quotient,
    Remainder,
    Scaled,
    Sum,
    Term,
    summands,
)

_MOST_CASES = 64
_LARGEST_FACTOR = 9


def small_factors(number: int) -> list[int]:
    """The prime powers in a number that are small enough to go through their remainders."""
    powers = (max(p**k for k in range(5) if number % p**k == 0) for p in (2, 3, 5, 7))
    return [power for power in powers if 1 < power <= _LARGEST_FACTOR]


def by_remainders(formula: Formula, stride: int, congruent: Mapping[str, str]) -> Formula:
    """The same condition, with remainders of sums spelt out in those of single variables.

    A solver then meets one unknown remainder for each variable, where it met one for each pair of
    a member and a point. Each variable gives way there to its `congruent` one, which must equal
    it modulo `stride`.
    """

    def spelt_out(atom: Comparison) -> Formula:
        parts = summands(atom.left)
        constant = parts.pop(1, 0)
        small = [term for term in parts if isinstance(term, Remainder) and fits(term)]
        moduli = [term.divisor for term in small]
        if not small or prod(moduli) > _MOST_CASES:
            return atom
        rest = [Scaled(k, term) for term, k in parts.items() if term not in small]
        cases = []
        for values in product(*map(range, moduli)):
            total = constant + sum(parts[r] * v for r, v in zip(small, values, strict=True))
            left = tuple(map(leaves, small, values))
            if rest:  # isl merges pieces into such comparisons, on which Z3 stalls
                cases.append(And((*left, Comparison(Sum((*rest, total)), atom.relation, 0))))
            elif total == 0 or (total > 0 and atom.relation == ">="):
                cases.append(And(left))
        return Or(tuple(cases))

    def fits(term: Remainder) -> bool:
        inner, factors = summands(term.term), small_factors(term.divisor)
        return (
            stride % term.divisor == 0
            and prod(factors) == term.divisor
            and all(isinstance(part, int | str) for part in inner)
            and max(factors, default=1) ** (len(inner.keys() - {1}) - 1) <= _MOST_CASES
        )

    def leaves(term: Remainder, value: int) -> Formula:
        return And(
            tuple(modulo(summands(term.term), value, q) for q in small_factors(term.divisor))
        )

    def modulo(parts: dict[Term, int], value: int, q: int) -> Formula:
        value -= parts.pop(1, 0)
        factors = {congruent[str(name)]: k for name, k in parts.items() if k % q}
        return Or(tuple(_solutions(factors, value, q)))

    return _each_atom(formula, spelt_out)


def remainders(formula: Formula) -> Iterator[tuple[Term, int]]:
    """Each term whose remainder the formula compares with a number, and the modulus."""
    match formula:
        case And(parts) | Or(parts):
            for part in parts:
                yield from remainders(part)
        case Comparison(Remainder(term, modulus)):
            yield term, modulus


def _solutions(factors: dict[str, int], value: int, modulus: int) -> Iterator[Formula]:
    for values in product(range(modulus), repeat=len(factors)):
        if (
            sum(k * v for k, v in zip(factors.values(), values, strict=True)) - value
        ) % modulus == 0:
            pairs = zip(factors, values, strict=True)
            yield And(tuple(Comparison(Remainder(x, modulus), "==", v) for x, v in pairs))


def eventually(formula: Formula, steps: Mapping[Term, str]) -> Formula:
    """What the formula implies of the first point and first step of a regular sequence within it.

    A sequence is regular if each remainder in the formula is constant along it, and each sum of its
    coordinates is constant or strictly monotone. Then a sum that falls ends below any bound. So if
    the formula holds of infinitely many points, so does one of its conjunctions, and there no sum
    falls, none in an equation moves, and a sum that does not move has its value at the first point.
    `steps` names the step of each coordinate. Nothing is concluded from a quotient.
    """

    def in_the_end(atom: Comparison) -> Formula:
        parts = summands(atom.left)
        if any(isinstance(term, Quotient) for term in parts):
            return True
        moving = tuple(Scaled(k, steps[t]) for t, k in parts.items() if t in steps)
        if not moving:
            return atom
        steady = And((Comparison(Sum(moving), "==", 0), atom))
        return steady if atom.relation == "==" else Or((Comparison(Sum(moving), ">", 0), steady))

    return _each_atom(formula, in_the_end)


def _each_atom(formula: Formula, rewrite: Callable[[Comparison], Formula]) -> Formula:
    """Only comparisons under no negation are rewritten, since `eventually` weakens them."""
    match formula:
        case And(parts) | Or(parts):
            return type(formula)(tuple(_each_atom(part, rewrite) for part in parts))
        case Comparison(_, "==" | ">=", 0):
            return rewrite(formula)
    return formula
