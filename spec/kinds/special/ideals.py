"""All shuffle ideals over an alphabet, as a class to generate from. It joins the two papers.

A pattern is matched greedily, so what it has done to the strings of the samples is a *state*. The
strings are laid end to end, with a bit for each letter and one more after each string. A state has
one bit set for each string that still matches, at the first place that is not used up.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from typing import TypeAlias

from limitcheck.spec import limits
from limitcheck.spec.errors import InputError
from limitcheck.spec.generation.classes import (
    Cardinality,
    Demand,
    Hypothesis,
    HypothesisClass,
    Infinite,
)
from limitcheck.spec.sets.languages import Point, distinct_points
from limitcheck.spec.sets.regular import Pattern, RegularLanguage, ShuffleIdeals, pattern_text

_State: TypeAlias = int

LETTERS = 8
STATES = 20_000
STRONGEST = 500
"""The most patterns, none implied by another, that a closure may need."""


@dataclass(eq=False, repr=False)
class AllShuffleIdeals(HypothesisClass):
    """For each pattern, the strings that have it as a subsequence. A member is `shuffle(a[bc])`.

    With `principal`, every element of a pattern is a single letter.
    """

    alphabet: str
    principal: bool = False
    demands: tuple[Demand, ...] = ()

    def __post_init__(self) -> None:
        self.universe: RegularLanguage = ShuffleIdeals(self.alphabet)
        sizes = range(1, 2 if self.principal else len(self.alphabet) + 1)
        self._elements = [frozenset(e) for k in sizes for e in combinations(self.alphabet, k)]
        sampled = dict.fromkeys(x for sample, _ in self.demands for x in sample)
        self._start, self._places, self._spans = 0, list[str](), dict[Point, int]()
        for x in filter(self.universe.__contains__, sampled):
            self._start |= 1 << len(self._places)
            self._spans[x] = ((2 << len(str(x))) - 1) << len(self._places)
            self._places += [*str(x), ""]
        self._quotas = [
            (sum(self._spans.get(x, 0) for x in sample), len(sample) - noise)
            for sample, noise in self.demands
        ]

    def consistent(self, sample: Collection[Point], noise: int) -> "AllShuffleIdeals":
        points = distinct_points(sample, "")
        if noise >= len(points):
            return self
        return replace(self, demands=(*self.demands, (points, noise)))

    def _fits(self, state: _State) -> bool:
        return all((state & strings).bit_count() >= least for strings, least in self._quotas)

    @cached_property
    def _letters(self) -> dict[frozenset[str], tuple[int, int]]:
        """For each element, the places of the letters that it matches, and of those it skips."""
        at = {a: sum(1 << i for i, b in enumerate(self._places) if a == b) for a in self.alphabet}
        matched = {element: sum(at[a] for a in element) for element in self._elements}
        return {element: (mask, sum(at.values()) - mask) for element, mask in matched.items()}

    def _moves(self, state: _State) -> Iterator[tuple[frozenset[str], _State]]:
        """The elements that a pattern in this state can go on with, and where each leads.

        The addition carries each bit past the skipped letters, to a match or to its string's end.
        """
        for element, (matched, skipped) in self._letters.items():
            if self._fits(after := ((state + skipped) & matched) << 1):
                yield element, after

    @cached_property
    def _graph(self) -> dict[_State, list[tuple[frozenset[str], _State]]]:
        """The states that members reach, each after those that it leads to."""
        graph, waiting = {}, [self._start] if self._fits(self._start) else []
        while waiting:
            if (state := waiting.pop()) not in graph:
                graph[state] = list(self._moves(state))
                waiting += (after for _, after in graph[state])
                limits.at_most(STATES, len(graph), "ways to match the strings of the sample")
        # A move either loses a string or advances them all.
        return {state: graph[state] for state in sorted(graph, key=lambda s: (s.bit_count(), -s))}

    @cached_property
    def _strongest(self) -> list[Pattern]:
        """The members that include no other member. The rest add nothing to the core."""
        onward: dict[_State, list[Pattern]] = {}
        for state, moves in self._graph.items():
            longer = [(element, *rest) for element, after in moves for rest in onward[after]]
            kept = onward.setdefault(state, [])
            for pattern in sorted(longer, key=lambda p: (-len(p), sum(map(len, p)))) or [()]:
                if not any(_implies(stronger, pattern) for stronger in kept):
                    kept.append(pattern)
                    limits.at_most(STRONGEST, len(kept), "patterns to define one closure")
        return onward.get(self._start, [])

    def core(self) -> RegularLanguage:
        if not self.demands:
            return self.universe - self.universe
        return ShuffleIdeals(self.alphabet, self._strongest)

    def is_empty(self) -> bool:
        return not self._fits(self._start)

    def lacking(self, point: Point) -> Hypothesis | None:
        too_long = (frozenset(self.alphabet[0]),) * (len(str(point)) + 1)
        members = map(self._hypothesis, self._strongest if self.demands else [too_long])
        return next((h for h in members if point not in h.support), None)

    def member(self, name: str) -> Hypothesis:
        found = re.fullmatch(r"shuffle\((.*)\)", name.strip())
        parts = re.findall(r"\[(?:\\.|[^]\\])+\]|\\.|.", found[1]) if found else []
        letters = (re.findall(r"\\?(.)", p[1:-1] if p[0] == "[" else p) for p in parts)
        pattern = tuple(map(frozenset, letters))
        if found is None or not all(element in self._elements for element in pattern):
            example = self._hypothesis((self._elements[0], self._elements[-1])).name
            raise InputError(f"{name!r:.80} is no member; name one like this: {example}")
        hypothesis = self._hypothesis(pattern)
        if not hypothesis.meets(self.demands):
            raise InputError(f"{name} is not a member: it misses too many examples")
        return hypothesis

    def _hypothesis(self, pattern: Pattern) -> Hypothesis:
        name = f"shuffle({pattern_text(pattern, self.alphabet)})"
        return Hypothesis(name, ShuffleIdeals(self.alphabet, [pattern]))

    def infinity(self) -> Infinite | None:
        return None if self.demands else Infinite.COUNTABLE

    def cardinality(self) -> Cardinality:
        """The shortest strings of an ideal give its pattern back, so patterns are counted."""
        if not self.demands:
            return Infinite.COUNTABLE
        counts: dict[_State, int] = {}
        for state, moves in self._graph.items():
            counts[state] = 1 + sum(counts[after] for _, after in moves)
        return counts.get(self._start, 0)

    def __iter__(self) -> Iterator[Hypothesis]:
        queue: list[tuple[Pattern, _State]] = [] if self.is_empty() else [((), self._start)]
        for pattern, state in queue:
            yield self._hypothesis(pattern)
            queue += (((*pattern, element), after) for element, after in self._moves(state))


def _implies(stronger: Pattern, weaker: Pattern) -> bool:
    """Whether the weaker pattern's elements, in order, include some of the stronger one's."""
    elements = iter(stronger)
    return all(any(element <= wanted for element in elements) for wanted in weaker)
