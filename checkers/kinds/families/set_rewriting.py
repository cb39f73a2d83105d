"""Rewritings of the formula of a set, a union of conjunctions of comparisons with 0."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise, product
from math import prod
from operator import mul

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
_TIED = 3


def small_factors(number: int) -> list[int]:
    """The prime powers in a number that are small enough to go through their remainders."""
    powers = (max(p**k for k in range(5) if number % p**k == 0) for p in (2, 3, 5, 7))
    return [power for power in powers if 1 < power <= _LARGEST_FACTOR]


def by_remainders(formula: Formula, stride: int) -> Formula:
    """The same condition, with remainders of sums spelt out in those of single variables.

    A solver then meets one unknown remainder for each variable, where it met one for each pair of
    a member and a point. Only moduli that divide `stride` are spelt out.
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
        return _leaves(summands(term.term), value, small_factors(term.divisor))

    return _each_atom(formula, spelt_out)


def ties(formula: Formula, moduli: Sequence[int]) -> Formula:
    """Truths about the comparisons in a formula: a sum that they pin down has known remainders."""
    bounds = defaultdict[tuple[tuple[Term, int], ...], set[int]](set)
    for atom in atoms(formula):
        if isinstance(atom.left, Sum):
            parts = summands(atom.left)
            least = -parts.pop(1, 0)
            if 0 < len(parts) <= _TIED and all(isinstance(part, str) for part in parts):
                starts = {least, least + 1} if atom.relation == "==" else {least}
                if parts[min(parts, key=str)] < 0:
                    parts, starts = {x: -k for x, k in parts.items()}, {1 - c for c in starts}
                bounds[tuple(sorted(parts.items()))] |= starts | ({0} if len(parts) == 1 else set())
    truths = []
    for pairs, starts in bounds.items():
        total = Sum(tuple(Scaled(k, x) for x, k in pairs))
        for low, high in pairwise(sorted(starts)):
            if high - low < prod(moduli):
                cases = (_leaves(dict(pairs), value, moduli) for value in range(low, high))
                outside = Comparison(total, "<", low), Comparison(total, ">=", high)
                truths.append(Or((*outside, *cases)))
    return And(tuple(truths))


def atoms(formula: Formula) -> Iterator[Comparison]:
    """The comparisons that stand under no negation or quantifier."""
    match formula:
        case And(parts) | Or(parts):
            for part in parts:
                yield from atoms(part)
        case Comparison():
            yield formula


def _leaves(parts: Mapping[Term, int], value: int, moduli: Sequence[int]) -> Formula:
    """That a sum is congruent to a value, in terms of the remainders of its variables."""

    def solutions(q: int) -> Iterator[Formula]:
        factors = {x: k for x, k in parts.items() if x != 1 and k % q}
        for values in product(range(q), repeat=len(factors)):
            if (sum(map(mul, factors.values(), values)) + parts.get(1, 0) - value) % q == 0:
                pairs = zip(factors, values, strict=True)
                yield And(tuple(Comparison(Remainder(x, q), "==", v) for x, v in pairs))

    return And(tuple(Or(tuple(solutions(q))) for q in moduli))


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
