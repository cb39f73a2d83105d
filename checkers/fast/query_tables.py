"""Exact probabilities of events, in integers over one common denominator.

Each fact is a small automaton. Where the strings are few, it is run on all of them at once, as the
bits of an integer. Otherwise the mass of each tuple of states is carried along the string.
"""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, lru_cache, reduce
from itertools import compress, product
from math import lcm
from operator import and_
from typing import NamedTuple, TypeAlias, assert_never

from limitcheck.spec.shuffle.distributions import Markov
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
"""The last letter if it matters, and the state of each automaton."""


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
        # Positions that no fact names, and that have the same weights, move alike.
        named = {position for fact in facts for position in _named(fact)}
        self._alike = [-i if i in named else weights.index(w) for i, w in enumerate(weights, 1)]
        self._known: dict[tuple[_State, int], list[tuple[str, _State, int]]] = {}
        start = tuple(automaton.start for automaton in self._automata)
        self._before: list[dict[_State, int]] = [{} if _DEAD in start else {("", start): 1}]
        for position in range(1, len(weights) + 1):
            self._before.append(self._advanced(self._before[-1], position, ()))

    def _moves(self, state: _State, position: int) -> list[tuple[str, _State, int]]:
        """Each letter that some string survives, with the state that it leads to and its weight."""
        if (key := (state, self._alike[position - 1])) not in self._known:
            weights, moves = self._weights[position - 1], []
            for letter, weight in weights[state[0]].items():
                steps = zip(self._automata, state[1], strict=True)
                after = tuple([automaton.step(q, position, letter) for automaton, q in steps])
                if _DEAD not in after:
                    moves.append((letter, (letter if letter in weights else "", after), weight))
            self._known[key] = moves
        return self._known[key]

    def _advanced(self, layer: dict[_State, int], position: int, pins: Event) -> dict[_State, int]:
        letters = {p.letter for p in pins if isinstance(p, LetterAt) and p.position == position}
        ends = [
            (self.facts.index(Contains(pin.pattern)), len(pin.pattern))
            for pin in pins
            if isinstance(pin, Contains) and pin.at == position
        ]
        following: dict[_State, int] = defaultdict(int)
        for state, mass in layer.items():
            for letter, after, weight in self._moves(state, position):
                if letters and letters != {letter}:
                    continue
                if not ends or all(state[1][k] < end <= after[1][k] for k, end in ends):
                    following[after] += mass * weight
        return following

    def _accepts(self, state: _State) -> bool:
        return all(q >= a.accepting for q, a in zip(state[1], self._automata, strict=True))

    @cached_property
    def _after(self) -> list[dict[_State, int]]:
        """The weight of the endings that each state accepts, in strings of the greatest length."""
        after = [{state: int(self._accepts(state)) for state in self._before[-1]}]
        for position in reversed(range(len(self._weights))):
            moves = {state: self._moves(state, position + 1) for state in self._before[position]}
            after.append({s: sum(w * after[-1][to] for _, to, w in moves[s]) for s in moves})
        return after[::-1]

    def masses(self, pins: dict[Fact, int], lengths: tuple[int, ...]) -> dict[int, int]:
        """By length, the weight of the accepted strings that meet each pin at its position."""
        first, last = min(pins.values(), default=1), max(pins.values(), default=0)
        if not pins:
            layers = ((k, self._before[k].items()) for k in lengths)
            return {k: sum(m for state, m in layer if self._accepts(state)) for k, layer in layers}
        layer, masses = self._before[first - 1], {}
        for position in range(first - 1, lengths[-1] + 1):
            if position >= first:
                layer = self._advanced(layer, position, tuple(pins))
            if position == last and not lengths[1:]:
                return {lengths[0]: sum(m * self._after[last][s] for s, m in layer.items())}
            if position >= last:
                masses[position] = sum(m for state, m in layer.items() if self._accepts(state))
        return masses


@dataclass(frozen=True)
class TabulatedInstance(Instance):
    """An `Instance` with the same probabilities, found in time polynomial in n and remembered."""

    _known: dict[tuple[Event, Event], Fraction] = field(
        default_factory=dict, init=False, repr=False, compare=False
    )
    _conditions: dict[Event, int] = field(
        default_factory=dict, init=False, repr=False, compare=False
    )

    def probability(self, event: Event) -> Fraction:
        return self.conditional(event, ())

    def conditional(self, event: Event, given: Event) -> Fraction:
        if (known := self._known.get((event, given))) is None:
            if (condition := self._conditions.get(given)) is None:
                condition = self._conditions[given] = self._weight(given)
            if not condition:  # The spec says what is wrong.
                return super().conditional(event, given)
            known = self._known[event, given] = Fraction(self._weight(event + given), condition)
        return known

    def _weight(self, event: Event) -> int:
        """The event's probability times a denominator that all events share."""
        if not event:
            return self._positions[2]
        facts = [self._label if isinstance(fact, Positive) else fact for fact in event]
        if self._few:
            mask = reduce(and_, [_mask(fact, *self._shape) for fact in facts])
            return sum(compress(self._strings, f"{mask:b}".encode()[::-1].translate(_BITS)))
        wanted, lengths = {f.length for f in facts if isinstance(f, Length)}, self._positions[1]
        masses = self._masses(frozenset(fact for fact in facts if not isinstance(fact, Length)))
        return sum(m * lengths.get(k, 0) for k, m in masses.items() if wanted <= {k})

    @cached_property
    def _label(self) -> Fact:
        return Contains(self.target)

    @cached_property
    def _few(self) -> bool:
        alphabet, lengths = self._shape
        return bool(len(alphabet) ** lengths[-1] <= _FEW_STRINGS)

    @cached_property
    def _shape(self) -> tuple[str, tuple[int, ...]]:
        return self.distribution.alphabet, tuple(sorted(self.distribution.length_law()))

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
