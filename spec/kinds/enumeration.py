"""Ways to list everything in collections that may have no end."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")


def in_turn(sources: list[Iterator[T]]) -> Iterator[T]:
    """One item of each source, again and again."""
    while sources:
        yield from _one_of_each(sources)


def dovetail(sources: Iterable[Iterator[T]]) -> Iterator[T]:
    """Every item of every source, though there may be no end to either."""
    started: list[Iterator[T]] = []
    for source in sources:
        started.append(source)
        yield from _one_of_each(started)
    yield from in_turn(started)


def _one_of_each(sources: list[Iterator[T]]) -> Iterator[T]:
    """The next item of each source. Those that have run out are removed."""
    for source in sources.copy():
        try:
            yield next(source)
        except StopIteration:
            sources.remove(source)


def finite_subsets(points: Iterable[T]) -> Iterator[tuple[T, ...]]:
    """Every finite subset, with those of the first k points before any other."""
    subsets: list[tuple[T, ...]] = [()]
    yield ()
    for point in points:
        for subset in subsets.copy():
            subsets.append((*subset, point))
            yield subsets[-1]
