"""The search in which Z3 takes every class of a few hypotheses at once, one size after another."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from limitcheck.checkers import Budget, Obligation, Prove
from limitcheck.spec.formats import Case

C = TypeVar("C", bound=Case)


def on_every_class(
    obligations: Callable[[Any, int], Iterable[Obligation[C]]],
    largest: tuple[int, int] = (6, 8),
    *,
    smallest: int = 1,
    rest: str = "and every n; no larger or infinite class",
) -> Prove[C]:
    """`obligations` takes the subject and a number of hypotheses, and `rest` ends the scope.

    `largest` is the greatest such number, usually and when thorough.
    """

    def all_sizes(subject: Any, budget: Budget) -> Iterator[Obligation[C]]:
        for count in range(smallest, budget.pick(*largest) + 1):
            yield from obligations(subject, count)

    return Prove(
        all_sizes,
        lambda budget: (
            f"every class of at most {budget.pick(*largest)} hypotheses, with intersections of any "
            f"size, {rest}"
        ),
    )
