"""Exact probabilities of events, in integers over one common denominator.

Each fact is a small automaton. Where the strings are few, it is run on all of them at once, as the
bits of an integer. Otherwise the mass of each tuple of states is carried along the string.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from copy import deepcopy
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import compress, product
from math import lcm
from operator import ge
from typing import NamedTuple, TypeAlias, assert_never

from limitcheck.spec.shuffle.distributions import Distribution, Markov
from limitcheck.spec.shuffle.instances import Instance
from limitcheck.spec.shuffle.patterns import Pattern
from limitcheck.spec.shuffle.queries import (
    Contains,
    Event,
    Fact,
    Follows,
    Length,
    LetterAt,
    Only,
    Positive,
    Route,
    Skip,
    Theta,
)

_DEAD = -1
_FEW_STRINGS = 1024
_BITS = bytes.maketrans(b"01", b"\0\1")

_Strings: TypeAlias = int | frozenset[Fact]
"""A set of strings: one bit for each if they are few, and otherwise the facts that they meet."""

_Weights: TypeAlias = dict[str, dict[str, int]]
"""The numerator of each letter's probability, by the previous letter if that matters."""


class _Automaton(NamedTuple):
    """`step` takes a state, a position and the letter there. States from `accepting` up accept."""

    start: int
    step: Callable[[int, int, str], int]
    accepting: int


def _along(route: Route) -> _Automaton:
    """The state is the number of moves made."""

    def arrive(made: int, position: int) -> int:
        while made < len(route) and isinstance(skip := route[made], Skip):
            if not position == skip.start <= skip.end:
                return _DEAD
            if skip.end > position:
                break
            made += 1
        return made

    def step(made: int, position: int, letter: str) -> int:
        if made == len(route):
            return made
        move = route[made]
        done = position == move.end if isinstance(move, Skip) else letter in move
        return arrive(made + 1, position) if done else made

    return _Automaton(arrive(0, 0), step, len(route))


def _followed(pattern: Pattern, wanted: str, accepting: int) -> _Automaton:
    """The state counts the elements matched, and then the wanted letter right after them."""

    def step(matched: int, position: int, letter: str) -> int:
        if matched < len(pattern):
            return matched + (letter in pattern[matched])
        return len(pattern) + 1 if matched > len(pattern) or letter == wanted else _DEAD

    return _Automaton(0, step, accepting)


def _automaton(fact: Fact) -> _Automaton:
    match fact:
        case Contains(route, at):
            return _along(route if at is None else (*route, Skip(at, at)))
        case Follows(pattern, wanted):
            return _followed(pattern, wanted, len(pattern) + 1)
        case Theta(pattern, wanted):
            return _followed(pattern, wanted, 0)
        case LetterAt(at, wanted):
            return _Automaton(0, lambda q, i, a: q if i != at else 1 if a == wanted else _DEAD, 1)
        case Only(letters):
            return _Automaton(0, lambda q, i, a: q if a in letters else _DEAD, 0)
        case Positive() | Length():
            raise ValueError("the label is a `Contains`, and a length needs no automaton")
    assert_never(fact)


@lru_cache(maxsize=64)
def _letter_masks(alphabet: str, lengths: tuple[int, ...]) -> dict[tuple[int, str], int]:
    """The strings with each letter at each position, and under "" those that end there.

    A string's bit is its place in the order of length and then of the alphabet.
    """
    masks: dict[tuple[int, str], int] = defaultdict(int)
    strings = (string for length in lengths for string in product(alphabet, repeat=length))
    for bit, string in enumerate(strings):
        for key in (*enumerate(string, start=1), (len(string), "")):
            masks[key] |= 1 << bit
    return masks


@lru_cache(maxsize=2**14)
def _mask(fact: Fact, alphabet: str, lengths: tuple[int, ...]) -> int:
    """The strings of which a fact is true."""
    masks = _letter_masks(alphabet, lengths)
    if isinstance(fact, Length):
        return masks.get((fact.length, ""), 0)
    start, step, accepting = _automaton(fact)
    layer, accepted = {start: -1}, 0
    for position in range(lengths[-1] + 1):
        following: dict[int, int] = defaultdict(int)
        for state, strings in layer.items():
            if state >= accepting:
                accepted |= strings & masks[position, ""]
            for a in alphabet if state != _DEAD else ():
                following[step(state, position + 1, a)] |= strings & masks[position + 1, a]
        layer = following
    return accepted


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


class _Sweep:
    """The mass of each state of some automata after each position, and from there to the end.

    Events that differ only in what they pin to a position, a letter or the end of a match, share
    one sweep, and need fresh work only between their pins.
    """

    def __init__(self, facts: list[Fact], weights: list[_Weights]) -> None:
        self.facts, self._weights = facts, weights
        self._automata = list(map(_automaton, facts))
        start = tuple(automaton.start for automaton in self._automata)
        self._states: list[_State] = [("", start)]
        self._numbers = {self._states[0]: 0}
        # Positions that no fact names, and that have the same weights, move alike.
        named = {position for fact in facts for position in _named(fact)}
        alike = [-i if i in named else weights.index(w) for i, w in enumerate(weights, 1)]
        tables: dict[int, _Moves] = defaultdict(dict)
        self._tables = [tables[kind] for kind in alike]
        self._before: list[_Layer] = [{} if _DEAD in start else {0: 1}]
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
            if _DEAD not in after:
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


class _Table:
    """The probabilities of sets of strings under one distribution, whatever the target is."""

    def __init__(self, distribution: Distribution) -> None:
        self.distribution = deepcopy(distribution)  # Its owner might change one of its laws.
        alphabet, lengths = distribution.alphabet, tuple(sorted(distribution.length_law()))
        self._shape = alphabet, lengths
        self._known: dict[tuple[_Strings, _Strings], Fraction] = {}
        self._conditions: dict[_Strings, int] = {}
        self.all: _Strings = frozenset()
        if len(alphabet) ** lengths[-1] <= _FEW_STRINGS:
            self.all = (1 << sum(len(alphabet) ** length for length in lengths)) - 1

    def narrowed(self, strings: _Strings, event: Event, label: Fact) -> _Strings:
        """Those of the strings that are in the event, if `label` makes a string positive."""
        if not isinstance(strings, int):
            return strings.union([label if type(fact) is Positive else fact for fact in event])
        alphabet, lengths = self._shape
        for fact in event:
            strings &= _mask(label if type(fact) is Positive else fact, alphabet, lengths)
        return strings

    def share(self, part: _Strings, whole: _Strings) -> Fraction | None:
        """The probability of a part within a whole, or None if the whole is impossible."""
        if (known := self._known.get((part, whole))) is None:
            if (condition := self._conditions.get(whole)) is None:
                condition = self._conditions[whole] = self._weight(whole)
            if condition:
                known = self._known[part, whole] = Fraction(self._weight(part), condition)
        return known

    def _weight(self, strings: _Strings) -> int:
        """The probability of the strings, times a denominator that all events share."""
        if strings == self.all:
            return self._positions[2]
        if isinstance(strings, int):
            return sum(compress(self._strings, f"{strings:b}".encode()[::-1].translate(_BITS)))
        named = {fact for fact in strings if isinstance(fact, Length)}
        wanted, lengths = {fact.length for fact in named}, self._positions[1]
        masses = self._masses(strings - named)
        return sum(m * lengths.get(k, 0) for k, m in masses.items() if wanted <= {k})

    @cached_property
    def _positions(self) -> tuple[list[_Weights], dict[int, int], int]:
        """The weights at each position, the weight of each length, and their one denominator."""
        distribution, (alphabet, lengths) = self.distribution, self._shape
        contexts = ["", *alphabet] if isinstance(distribution, Markov) else [""]
        positions, scales = [], [1]
        for position in range(1, lengths[-1] + 1):
            laws = {last: distribution.letter_law(position, last) for last in contexts}
            scale = lcm(*[p.denominator for law in laws.values() for p in law.values()])
            positions.append(
                {last: {a: _times(law[a], scale) for a in alphabet} for last, law in laws.items()}
            )
            scales.append(scales[-1] * scale)
        law = distribution.length_law()
        scale = lcm(*[p.denominator for p in law.values()]) * scales[-1]
        return positions, {k: _times(law[k], scale // scales[k]) for k in lengths}, scale

    @cached_property
    def _strings(self) -> list[int]:
        """The weight of each string, in the order of its bit."""
        positions, lengths, _ = self._positions
        layer, strings = [("", 1)], [lengths[0]] if 0 in lengths else []
        for length, weights in enumerate(positions, start=1):
            rows = (weights.get(last, weights[""]).items() for last, _ in layer)
            layer = [(a, m * w) for (_, m), row in zip(layer, rows, strict=True) for a, w in row]
            strings += [mass * lengths[length] for _, mass in layer] if length in lengths else []
        return strings

    @cached_property
    def _masses(self) -> Callable[[frozenset[Fact]], dict[int, int]]:
        """By length, the weight of the strings of which some facts are true."""
        positions, lengths = self._positions[0], self._shape[1]
        sweep = lru_cache(maxsize=16)(lambda facts: _Sweep(list(facts), positions))

        def masses(facts: frozenset[Fact]) -> dict[int, int]:
            places = {f: getattr(f, "at", None) or getattr(f, "position", 0) for f in facts}
            pins = {fact: at for fact, at in places.items() if 1 <= at <= lengths[-1]}
            freed = {Contains(pin.pattern) for pin in pins if isinstance(pin, Contains)}
            found: dict[int, int] = sweep(facts.difference(pins) | freed).masses(pins, lengths)
            return found

        return lru_cache(maxsize=64)(masses)


def _times(probability: Fraction, scale: int) -> int:
    return probability.numerator * scale // probability.denominator


_latest: list[_Table] = []
"""A search tries many targets in a row under one distribution, and they share its table."""


@dataclass(frozen=True)
class TabulatedInstance(Instance):
    """An `Instance` with the same probabilities, found in time polynomial in n and remembered."""

    def probability(self, event: Event) -> Fraction:
        return self.conditional(event, ())

    def conditional(self, event: Event, given: Event) -> Fraction:
        table, label = self._table, self._label
        whole = table.narrowed(table.all, given, label)
        share = table.share(table.narrowed(whole, event, label), whole)
        return super().conditional(event, given) if share is None else share  # The spec refuses.

    @cached_property
    def _label(self) -> Fact:
        return Contains(self.target)

    @cached_property
    def _table(self) -> _Table:
        same = [table for table in _latest if table.distribution == self.distribution]
        _latest[:] = same = same or [_Table(self.distribution)]
        return same[0]
