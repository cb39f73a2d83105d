"""Exact probabilities of events by dynamic programming, without listing the strings.

Each fact is a small automaton. The mass of every reachable tuple of states is carried along the
string in integers, over one common denominator.
"""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from math import lcm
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


def _automaton(fact: Fact, target: Pattern) -> _Automaton:
    match fact:
        case Positive():
            return _along(target)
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
        case Length():
            raise ValueError("a length selects entries of the table, and needs no automaton")
    assert_never(fact)


@dataclass(frozen=True)
class TabulatedInstance(Instance):
    """An `Instance` with the same probabilities, found in time polynomial in n and remembered."""

    _tables: dict[frozenset[Fact], dict[int, Fraction]] = field(
        default_factory=dict, init=False, repr=False, compare=False
    )

    def probability(self, event: Event) -> Fraction:
        facts = frozenset(fact for fact in event if not isinstance(fact, Length))
        if facts not in self._tables:
            self._tables[facts] = self._by_length([_automaton(f, self.target) for f in facts])
        wanted = {fact.length for fact in event if isinstance(fact, Length)}
        masses = [mass for length, mass in self._tables[facts].items() if wanted <= {length}]
        return sum(masses[1:], masses[0]) if masses else Fraction(0)

    @cached_property
    def _positions(self) -> list[tuple[_Weights, int]]:
        """The weights at each position, with their denominator."""
        distribution, positions = self.distribution, []
        contexts = ["", *distribution.alphabet] if isinstance(distribution, Markov) else [""]
        for position in range(1, distribution.n + 1):
            laws = {last: distribution.letter_law(position, last) for last in contexts}
            scale = lcm(*(p.denominator for law in laws.values() for p in law.values()))
            weights = {
                last: {letter: p.numerator * scale // p.denominator for letter, p in law.items()}
                for last, law in laws.items()
            }
            positions.append((weights, scale))
        return positions

    def _by_length(self, automata: list[_Automaton]) -> dict[int, Fraction]:
        """Pr[every automaton accepts, and |x| = k] for each length k."""
        start = tuple(automaton.start for automaton in automata)
        layer = {} if _DEAD in start else {start: {"": 1}}
        lengths, denominator, table = self.distribution.length_law(), 1, {}
        for position in range(len(self._positions) + 1):
            if position:
                weights, scale = self._positions[position - 1]
                layer = _advance(layer, automata, position, weights)
                denominator *= scale
            if position in lengths:
                accepted = sum(
                    sum(masses.values())
                    for states, masses in layer.items()
                    if all(q >= a.accepting for q, a in zip(states, automata, strict=True))
                )
                table[position] = Fraction(accepted, denominator) * lengths[position]
        return table


_Layer: TypeAlias = dict[tuple[int, ...], dict[str, int]]


def _advance(layer: _Layer, automata: list[_Automaton], position: int, weights: _Weights) -> _Layer:
    """The mass of each tuple of states, by last letter, after one more letter."""
    following: _Layer = defaultdict(lambda: defaultdict(int))
    for states, masses in layer.items():
        steps = list(zip(automata, states, strict=True))
        for letter in weights[""]:
            after = tuple([automaton.step(q, position, letter) for automaton, q in steps])
            if _DEAD not in after:
                mass = sum([m * weights[last][letter] for last, m in masses.items()])
                following[after][letter if letter in weights else ""] += mass
    return following
