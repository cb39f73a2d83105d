"""A class as a list of hypotheses behind a membership oracle."""

from collections.abc import Iterable, Iterator
from itertools import count, islice
from typing import Generic, TypeVar

from limitcheck.checkers.kinds.caching import class_cache
from limitcheck.spec import limits
from limitcheck.spec.formats import Match
from limitcheck.spec.generation import FiniteClass, Hypothesis, HypothesisClass, Point, Unsettled
from limitcheck.spec.generation.generators import Chain
from limitcheck.spec.generation.thresholds import position
from limitcheck.spec.membership import (
    Oracle,
    Pairs,
    Points,
    membership_ready,
    noisy_pairs,
)

T = TypeVar("T")


class _Remembered(Generic[T]):
    """The items of an iterable, each computed once. After the last item, it is repeated."""

    def __init__(self, items: Iterable[T]) -> None:
        self._more, self._items = iter(items), list[T]()

    def at(self, index: int) -> T:
        if index >= len(self._items):
            self._items += islice(self._more, index + 1 - len(self._items))
        return self._items[min(index, len(self._items) - 1)]

    def all(self) -> Iterator[T]:
        return map(self.at, count())


@class_cache(16)
def _listed(hypotheses: HypothesisClass) -> tuple[_Remembered[Hypothesis], _Remembered[Point]]:
    """The members of a class, and the points of its example space."""
    return _Remembered(hypotheses), _Remembered(hypotheses.universe)


def known_countable(hypotheses: HypothesisClass) -> bool:
    """Whether the list of the members is known to reach every one."""
    try:
        return hypotheses.is_countable()
    except Unsettled:
        return False


def chain_of(hypotheses: HypothesisClass) -> Chain:
    """H_1 ⊆ H_2 ⊆ … of Corollary 3.7. Each is remembered, so that its dimension is too."""
    finite = hypotheses.listed()
    return lambda count: _first(hypotheses, min(count, len(finite.members)) if finite else count)


@class_cache(1024)
def _first(hypotheses: HypothesisClass, count: int) -> FiniteClass:
    limits.at_most(limits.PREFIX, count, "hypotheses to list")
    members = {h.name: h for h in islice(_listed(hypotheses)[0].all(), count)}
    return FiniteClass(hypotheses.universe, members.values())


def position_of(match: Match) -> int:
    """The place of the target in the list of the members, counted from 1."""
    return position(_listed(match.hypotheses)[0].all(), match.hypothesis())


def oracle_of(hypotheses: HypothesisClass) -> tuple[Oracle, Points]:
    """All that a membership generator may know: who holds which point, and the points in order."""
    members, points = _listed(hypotheses)
    return (lambda index, point: point in members.at(index).support), points.all


def pairs_of(hypotheses: HypothesisClass) -> Pairs:
    """The guesses to try. A listed class needs none past its last member."""
    if (finite := hypotheses.listed()) is None:
        return noisy_pairs
    size = finite.cardinality()
    return lambda: (
        (total - c, c) for total in count() for c in range(max(total + 1 - size, 0), total + 1)
    )


def ready_by_membership(match: Match) -> int:
    """The round from which a generator on `oracle_of` the class is right."""
    hypotheses = match.hypotheses
    members, points = _listed(hypotheses)
    target = position_of(match) - 1
    return membership_ready(
        lambda index: members.at(index).support,
        target,
        match.stream(),
        points.all,
        pairs=pairs_of(hypotheses),
    )
