"""The mass of each tuple of states of some automata, carried along the string."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from operator import ge
from typing import TypeAlias

from limitcheck.checkers.fast.fact_automata import DEAD, automaton_of
from limitcheck.spec.shuffle.queries import (
    Contains,
    Fact,
    LetterAt,
    Skip,
)

Weights: TypeAlias = dict[str, dict[str, int]]
"""The numerator of each letter's probability, by the previous letter if that matters."""


_State: TypeAlias = tuple[str, tuple[int, ...]]
"""The last letter if it matters, and the state of each automaton. A sweep numbers these."""

_Layer: TypeAlias = dict[int, int]
"""The mass of each state, by its number."""

_Moves: TypeAlias = dict[int, list[tuple[str, int, int]]]
"""For a state, each letter that some string survives, with the next state and the weight."""


def _named(fact: Fact) -> list[int]:
    """The positions at which the automaton of a fact may act otherwise than at the rest."""
    if isinstance(fact, Contains):
        skips = [move for move in fact.pattern if isinstance(move, Skip)]
        return [fact.at or 0, *(end for skip in skips for end in (skip.start, skip.end))]
    return [fact.position] if isinstance(fact, LetterAt) else []


class EventSweep:
    """The mass of each state of some automata after each position, and from there to the end.

    Events that differ only in what they pin to a position, a letter or the end of a match, share
    one sweep, and need fresh work only between their pins.
    """

    def __init__(self, facts: list[Fact], weights: list[Weights]) -> None:
        self.facts, self._weights = facts, weights
        self._automata = list(map(automaton_of, facts))
        start = tuple(automaton.start for automaton in self._automata)
        self._states: list[_State] = [("", start)]
        self._numbers = {self._states[0]: 0}
        # Positions that no fact names, and that have the same weights, move alike.
        named = {position for fact in facts for position in _named(fact)}
        alike = [-i if i in named else weights.index(w) for i, w in enumerate(weights, 1)]
        tables: dict[int, _Moves] = defaultdict(dict)
        self._tables = [tables[kind] for kind in alike]
        self._before: list[_Layer] = [{} if DEAD in start else {0: 1}]
        for position in range(1, len(weights) + 1):
            layer = self._before[-1]
            for state in layer.keys() - (table := self._tables[position - 1]).keys():
                table[state] = list(self._moves(state, position))
            self._before.append(_advanced(layer, table))

    def _moves(self, state: int, position: int) -> Iterator[tuple[str, int, int]]:
        (last, before), weights = self._states[state], self._weights[position - 1]
        for letter, weight in weights[last].items():
            steps = zip(self._automata, before, strict=True)
            after = tuple([automaton.step(q, position, letter) for automaton, q in steps])
            if DEAD not in after:
                if (reached := (letter if letter in weights else "", after)) not in self._numbers:
                    self._numbers[reached] = len(self._states)
                    self._states.append(reached)
                yield letter, self._numbers[reached], weight

    def _pinned(self, layer: _Layer, position: int, pins: list[Fact]) -> _Moves:
        """The moves from a layer that meet these pins, which are all at this position."""
        moves, states = self._tables[position - 1], self._states
        for pin in pins:
            if isinstance(pin, LetterAt):
                moves = {s: [move for move in moves[s] if move[0] == pin.letter] for s in layer}
            elif isinstance(pin, Contains):
                k, end = self.facts.index(Contains(pin.pattern)), len(pin.pattern)
                moves = {
                    s: [m for m in moves[s] if states[s][1][k] < end <= states[m[1]][1][k]]
                    for s in layer
                }
        return moves

    @cached_property
    def _accepting(self) -> list[int]:
        """For each state, 1 if every automaton accepts, and otherwise 0."""
        least = [automaton.accepting for automaton in self._automata]
        return [int(all(map(ge, each, least))) for _, each in self._states]

    def _accepted(self, layer: _Layer) -> int:
        return sum(mass for state, mass in layer.items() if self._accepting[state])

    @cached_property
    def _after(self) -> list[_Layer]:
        """The weight of the endings that each state accepts, in strings of the greatest length."""
        after = [{state: self._accepting[state] for state in self._before[-1]}]
        for layer, moves in reversed(list(zip(self._before, self._tables, strict=False))):
            later = after[-1]
            after.append({s: sum([w * later[to] for _, to, w in moves[s]]) for s in layer})
        return after[::-1]

    def masses(self, pins: dict[Fact, int], lengths: tuple[int, ...]) -> dict[int, int]:
        """By length, the weight of the accepted strings that meet each pin at its position."""
        if not pins:
            return {k: self._accepted(self._before[k]) for k in lengths}
        first, last = min(pins.values()), max(pins.values())
        layer, masses = self._before[first - 1], {}
        for position in range(first, lengths[-1] + 1):
            here = [pin for pin, at in pins.items() if at == position]
            layer = _advanced(layer, self._pinned(layer, position, here))
            if position == last and not lengths[1:]:
                return {lengths[0]: sum(m * self._after[last][s] for s, m in layer.items())}
            if position >= last:
                masses[position] = self._accepted(layer)
        return masses


def _advanced(layer: _Layer, moves: _Moves) -> _Layer:
    following: _Layer = defaultdict(int)
    for state, mass in layer.items():
        for _, after, weight in moves[state]:
            following[after] += mass * weight
    return following
