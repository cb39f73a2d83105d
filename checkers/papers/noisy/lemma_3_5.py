"""Lemma 3.5: a class that needs no example without noise, and has no threshold with any."""

from collections.abc import Callable
from functools import cache
from itertools import count, islice, product
from math import isqrt
from typing import Annotated

import islpy as isl
from pydantic import Field

from limitcheck.checkers import Claim, Control, Exhaust
from limitcheck.checkers.papers.noisy.common.finite_spaces import on_any_countable_space, subsets
from limitcheck.checkers.papers.noisy.common.infinite_classes import named
from limitcheck.spec import Judgement, holds, violated
from limitcheck.spec.formats import Case
from limitcheck.spec.formats.documents import Natural
from limitcheck.spec.generation import FiniteClass, is_witness
from limitcheck.spec.kinds import families_of
from limitcheck.spec.kinds.families.family_witnesses import Progression
from limitcheck.spec.kinds.witnesses import InvalidWitness
from limitcheck.spec.logic.solving import with_infinite_image
from limitcheck.spec.sets.presburger import PresburgerSet

_Small = Annotated[Natural, Field(le=200)]


class Primes(Case):
    """The first `count` primes, which on the grid are (0, 0), (1, 0), …."""

    count: Annotated[_Small, Field(ge=1)]


@cache
def _flaw(name: str) -> str | None:
    """Why the class lacks C = 0 or NC_1 = ∞, decided for all points and all lengths at once."""
    hypotheses = families_of(named(name))
    assert hypotheses is not None
    space = hypotheses.universe.points
    held, closures = space.subtract(space), isl.Map.from_domain_and_range(space, space)
    for family in hypotheses.families:
        holders = family.required.intersect_domain(family.allowed).reverse()
        held = held.union(holders.domain())
        closures = closures.subtract(holders.apply_range(family.absent(family.required)))
    # Part of a witness is a witness, so C = 0 if no single point is one.
    for point in PresburgerSet(held.subtract(with_infinite_image(closures))):
        return f"The closure of {point} is finite, so C ≥ 1."
    try:
        Progression((1, 0), 1).certify(hypotheses, 1)
    except InvalidWitness as reason:
        return f"At noise 1, {reason}."
    return None


def _separates(name: str, primes: Primes) -> Judgement:
    if not is_witness(named(name), [(index, 0) for index in range(primes.count)], 1):
        return violated(f"In {name}, the first {primes.count} primes are no witness at noise 1.")
    return violated(flaw) if (flaw := _flaw(name)) else holds()


one_noisy_example_makes_the_dimension_infinite = Claim(
    "noisy/lemma-3.5",
    "The class of Lemma 3.5, with its points renamed to lie on the grid, has C = 0 and NC_1 = ∞: "
    "no point has a finite closure, and at noise 1 the first d primes do, for every d.",
    subject="lemma-3.5",
    check=_separates,
    case=Primes,
    search=Exhaust(
        lambda b: (Primes(count=d) for d in range(1, b.pick(20, 100) + 1)),
        lambda b: (
            "the lemma's class; the closure of the first d primes is computed for d ≤ "
            f"{b.pick(20, 100)}, and set arithmetic in isl decides it for every d, and for every "
            "single point"
        ),
    ),
    controls=[
        Control("each hypothesis is one column", subject="columns"),
        Control("the hypotheses are the rows and the columns", subject="rows-and-columns"),
    ],
    rests_on=["noisy/lemma-3.5/recoding", "noisy/definition-3.2/subsets"],
)


class Entry(Case):
    """Whether the hypothesis of one prime, counted from 0, holds the point (a, b) of the grid."""

    prime: _Small
    a: _Small
    b: _Small


def _least_factor(number: int) -> int:
    return next((k for k in range(2, isqrt(number) + 1) if number % k == 0), number)


def _prime(index: int) -> int:
    return next(islice((k for k in count(2) if _least_factor(k) == k), index, None))


def _number(a: int, b: int) -> int:
    """Column a is the a-th prime p, and then −p, −p², …."""
    return -int(_prime(a) ** b) if b else _prime(a)


def _as_printed(number: int) -> tuple[int, int] | None:
    """(p, 0) for a prime p, (p, n) for −pⁿ with n ≥ 1, and None for any other number."""
    if abs(number) < 2:
        return None
    prime = _least_factor(abs(number))
    if number > 0:
        return (prime, 0) if number == prime else None
    power = next(n for n in count(1) if prime**n >= -number)
    return (prime, power) if prime**power == -number else None


def _recodes(number_at: Callable[[int, int], int], entry: Entry) -> Judgement:
    number, prime, point = number_at(entry.a, entry.b), _prime(entry.prime), (entry.a, entry.b)
    printed = _as_printed(number)
    if printed is None:
        return violated(f"{point} stands for {number}, which is not in the lemma's X.")
    on_grid = point in named("lemma-3.5").member(f"without(p={entry.prime})").support
    if on_grid != (printed[0] != prime):
        return violated(f"{point} stands for {number}, where the two forms of h_{prime} differ.")
    if printed != (_prime(entry.a), entry.b):
        return violated(f"{point} stands for {number}, which belongs to another point.")
    return holds()


the_grid_is_the_printed_class = Claim(
    "noisy/lemma-3.5/recoding",
    "Let (a, 0) stand for the a-th prime p, and (a, b) for −p^b. Then the built-in class lemma-3.5 "
    "is Lemma 3.5's, in which h_p lacks just p and the numbers −pⁿ with n ≥ 1.",
    subject=_number,
    check=_recodes,
    case=Entry,
    search=Exhaust(
        lambda budget: (
            Entry(prime=prime, a=a, b=b)
            for prime, a, b in product(range(budget.pick(8, 20)), repeat=3)
        ),
        lambda b: (
            f"the first {b.pick(8, 20)} primes and their powers with exponents below "
            f"{b.pick(8, 20)}; no later point was compared"
        ),
    ),
    controls=[Control("rows and columns change places", subject=lambda a, b: _number(b, a))],
)


def _no_witness(largest: FiniteClass) -> str | None:
    if any(is_witness(largest, sample, 1) for sample in subsets(largest.universe)):
        return None
    return "So only the empty class is left. Each of its closures is ⊥, and NC_1 = 0."


a_finite_space_has_no_such_class = on_any_countable_space(
    "lemma-3.5", "has C = 0 and NC_1 = ∞", _no_witness
)
