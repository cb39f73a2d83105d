"""The grids that are exhausted: every short target under a few fixed distributions."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import combinations, product
from typing import Any, TypeVar

from limitcheck.checkers import Budget, Exhaust
from limitcheck.checkers.papers.shuffle.shared.cases import (
    Goal,
    Setup,
    StoredIID,
    StoredMarkov,
    StoredProduct,
    check_instance,
)
from limitcheck.checkers.papers.shuffle.shared.relations import CaseFamily
from limitcheck.spec.shuffle import IID, Markov, Pattern, Product
from limitcheck.spec.shuffle.distributions import Distribution

T = TypeVar("T")


def weighted(outcomes: Sequence[T], *weights: int) -> dict[T, Fraction]:
    return {x: Fraction(weight, sum(weights)) for x, weight in zip(outcomes, weights, strict=True)}


def letters(*weights: int) -> dict[str, Fraction]:
    """A law on a, b, … in these proportions."""
    return weighted("abc"[: len(weights)], *weights)


def iid_grid(n: int) -> list[IID]:
    return [IID(letters(*weights), n) for weights in [(1, 1), (1, 2), (1, 9), (3, 2, 1)]]


def markov_grid(n: int) -> list[Markov]:
    def chain(lengths: Sequence[int], start: tuple[int, ...], *rows: tuple[int, ...]) -> Markov:
        transitions = {a: letters(*row) for a, row in zip(letters(*start), rows, strict=True)}
        return Markov(letters(*start), transitions, weighted(range(1, n + 1), *lengths))

    even, growing = [1] * n, range(1, n + 1)
    return [
        chain(even, (1, 1), (1, 1), (1, 1)),
        chain(even, (1, 9), (1, 1), (1, 1)),
        chain(even, (1, 3), (1, 9), (9, 1)),
        chain(growing, (3, 2, 1), (4, 1, 1), (1, 1, 2), (2, 3, 1)),
    ]


def product_grid(n: int) -> list[Product]:
    positions = range(1, n + 1)
    return [
        Product([letters(1, 1)] * n),
        Product([letters(1, i) for i in positions]),
        Product([letters(9, 1) if i % 2 else letters(1, 9) for i in positions]),
        Product([letters(1, i, 2) for i in positions]),
    ]


def all_patterns(alphabet: str, size: int, *, principal: bool = False) -> Iterator[Pattern]:
    """Every pattern of this many elements."""
    widths = [1] if principal else range(1, len(alphabet) + 1)
    elements = [frozenset(c) for width in widths for c in combinations(alphabet, width)]
    return product(elements, repeat=size)


def grid(
    case: type[Setup[Any]],
    distributions: Callable[[int], Sequence[Distribution]],
    name: str,
    longest: tuple[int, int] = (4, 6),
    *,
    size: int | None = None,
    principal: bool = False,
    **fields: Sequence[object],
) -> CaseFamily:
    """Every target under a few distributions of each length, with every mix of the other fields.

    `longest` is n, usually and when thorough. Unless `size` limits L, it is at most 3 on two
    letters and 2 on three.
    """

    def cases(budget: Budget) -> Iterator[Setup[Any]]:
        for n in range(1, budget.pick(*longest) + 1):
            for distribution in distributions(n):
                alphabet, words = distribution.alphabet, isinstance(distribution, Markov)
                for length in range(1, min(n, size or 5 - len(alphabet)) + 1):
                    targets = all_patterns(alphabet, length, principal=principal or words)
                    for target, values in product(targets, product(*fields.values())):
                        rest = dict(zip(fields, values, strict=True))
                        yield case(target=target, distribution=distribution, **rest)

    def scope(budget: Budget) -> str:
        kind = "word" if principal or isinstance(distributions(1)[0], Markov) else "pattern"
        most = size or "3 (on three letters, 2)"
        return f"every target {kind} of length ≤ {most}, n ≤ {budget.pick(*longest)}, under {name}"

    return CaseFamily(case, Exhaust(cases, scope), check_instance)


EPSILONS = (Fraction(1, 2), Fraction(1, 10))

IID_GRID = grid(Setup[StoredIID], iid_grid, "4 i.i.d. laws")
IID_GOALS = grid(Goal[StoredIID], iid_grid, "4 i.i.d. laws and 2 values of ε", epsilon=EPSILONS)
MARKOV_GRID = grid(Setup[StoredMarkov], markov_grid, "4 chains")
PRODUCT_GRID = grid(Setup[StoredProduct], product_grid, "4 product laws")
