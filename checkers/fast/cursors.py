"""Finding the first unseen point of a set without walking past any point twice."""

from collections.abc import Iterator

from limitcheck.spec.generation import Language, Point, Undefined


class Cursor:
    """The first point of a set that is not in `seen`, which its owner keeps adding to."""

    def __init__(self, language: Language, seen: set[Point]) -> None:
        self.language = language
        self._points, self._seen = iter(language), seen
        self._passed: list[Point] = []
        self._head = next(self._points, None)

    def progress(self) -> int:
        """How many of the first points, with no gap, have been seen."""
        while self._head is not None and self._head in self._seen:
            self._passed.append(self._head)
            self._head = next(self._points, None)
        return len(self._passed)

    def unseen(self) -> Point:
        self.progress()
        if self._head is None:
            raise Undefined("every point that it may play has been seen")
        return self._head

    def up_to_unseen(self) -> Iterator[Point]:
        """The points of the set in order, up to and including the first unseen one."""
        self.progress()
        yield from self._passed
        yield self.unseen()
