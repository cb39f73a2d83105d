"""The strings that have all of some patterns as subsequences, found without their automaton."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, reduce
from itertools import accumulate, count
from operator import or_

_Pattern = Sequence[frozenset[str]]


class Supersequences:
    """A state has a place for each element and each end of a pattern, and one bit in each pattern.

    That bit is at the element to be matched next, so adding it to itself moves it on.
    """

    def __init__(self, alphabet: str, patterns: Sequence[_Pattern]) -> None:
        lengths = list(map(len, patterns))
        firsts = list(accumulate((length + 1 for length in lengths), initial=0))[:-1]
        self._spans = list(zip(firsts, lengths, strict=True))
        self._start = sum(1 << first for first in firsts)
        self._matching = dict.fromkeys(alphabet, 0)
        self._needing = defaultdict[tuple[str, int], int](int)
        """The places from which a pattern needs a certain letter at least so many times."""
        for first, pattern in zip(firsts, patterns, strict=True):
            times = Counter[str]()
            for place, element in reversed(list(enumerate(pattern, start=first))):
                for letter in element:
                    self._matching[letter] |= 1 << place
                    if len(element) == 1:
                        times[letter] += 1
                        self._needing[letter, times[letter]] |= (2 << place) - (1 << first)

    def _beyond(self, room: int) -> int:
        """The places from which a pattern needs more than so many letters."""
        return sum(((1 << (n - room)) - 1) << first for first, n in self._spans if n > room)

    def __iter__(self) -> Iterator[str]:
        """One depth-first search for each length, which remembers where it found nothing."""
        beyond, too_short, found = cache(self._beyond), dict[int, int](), 0
        moves = list(reversed(self._matching.items()))
        for length in count(max((n for _, n in self._spans), default=0)):
            stack: list[tuple[str, int, int | None]] = [("", self._start, None)]
            while stack:
                prefix, state, found_before = stack.pop()
                room = length - len(prefix)
                if found_before is not None:  # Every ending of this prefix has been tried.
                    if found == found_before:
                        too_short[state] = room
                elif room <= too_short.get(state, -1) or state & beyond(room):
                    continue
                elif sum(1 for places in self._needing.values() if state & places) > room:
                    too_short[state] = room
                elif room:
                    stack.append((prefix, state, found))
                    stack += ((prefix + a, state + (state & places), None) for a, places in moves)
                else:
                    found += 1
                    yield prefix

    def can_avoid(self, pattern: _Pattern) -> bool:
        """Whether one of the strings lacks this pattern.

        While such a string waits for an element, it may have any number of the other letters, and
        more never hurt. So the only choice is the letter with which it matches each element.
        """
        states, unfinished = {self._start}, self._beyond(0)
        for element in pattern:
            free = reduce(or_, (p for a, p in self._matching.items() if a not in element), 0)
            states = {(state + free) & ~free for state in states}  # Each bit is carried past these.
            if any(not state & unfinished for state in states):
                return True
            states = {state + (state & self._matching[a]) for state in states for a in element}
        return False
