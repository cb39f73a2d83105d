"""Exact probabilities of events, in integers over one common denominator.

Each fact is a small automaton. Where the strings are few, it is run on all of them at once, as the
bits of an integer. Otherwise the mass of each tuple of states is carried along the string.
"""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import compress
from math import lcm
from typing import NamedTuple, Self, TypeAlias

from limitcheck.checkers.fast.event_sweeps import EventSweep, Weights
from limitcheck.checkers.fast.fact_automata import mask_of
from limitcheck.spec.shuffle.distributions import IID, Distribution, Product
from limitcheck.spec.shuffle.instances import Instance
from limitcheck.spec.shuffle.queries import Contains, Event, Fact, Length, Positive

_FEW_STRINGS = 1024
_SHARED = 2**14
"""A table that holds so many probabilities is not passed on to another target."""
_BITS = bytes.maketrans(b"01", b"\0\1")

_Strings: TypeAlias = int | frozenset[Fact]
"""A set of strings: one bit for each if they are few, and otherwise the facts that they meet."""


class _Laws(NamedTuple):
    """A copy of the probabilities of a distribution, whose owner might change them."""

    lengths: dict[int, Fraction]
    letters: list[dict[str, dict[str, Fraction]]]
    """The law at each position, by the previous letter if that matters."""

    @classmethod
    def of(cls, distribution: Distribution) -> Self:
        lasts = [""] if isinstance(distribution, IID | Product) else ["", *distribution.alphabet]
        letters = [
            {last: dict(distribution.letter_law(position, last)) for last in lasts}
            for position in range(1, distribution.n + 1)
        ]
        return cls(dict(distribution.length_law()), letters)


class _Table:
    """The probabilities of sets of strings under one distribution, whatever the target is."""

    def __init__(self, laws: _Laws) -> None:
        alphabet, lengths = "".join(sorted(laws.letters[0][""])), tuple(sorted(laws.lengths))
        self.laws, self._shape = laws, (alphabet, lengths)
        self.known: dict[tuple[_Strings, _Strings], Fraction] = {}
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
            strings &= mask_of(label if type(fact) is Positive else fact, alphabet, lengths)
        return strings

    def share(self, part: _Strings, whole: _Strings) -> Fraction | None:
        """The probability of a part within a whole, or None if the whole is impossible."""
        if (known := self.known.get((part, whole))) is None:
            if (condition := self._conditions.get(whole)) is None:
                condition = self._conditions[whole] = self._weight(whole)
            if condition:
                known = self.known[part, whole] = Fraction(self._weight(part), condition)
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
    def _positions(self) -> tuple[list[Weights], dict[int, int], int]:
        """The weights at each position, the weight of each length, and their one denominator."""
        alphabet, lengths = self._shape
        positions, scales = [], [1]
        for laws in self.laws.letters:
            scale = lcm(*[p.denominator for law in laws.values() for p in law.values()])
            positions.append(
                {last: {a: _times(law[a], scale) for a in alphabet} for last, law in laws.items()}
            )
            scales.append(scales[-1] * scale)
        law = self.laws.lengths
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
        sweep = lru_cache(maxsize=16)(lambda facts: EventSweep(list(facts), positions))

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
        laws = _Laws.of(self.distribution)
        same = [table for table in _latest if table.laws == laws and len(table.known) < _SHARED]
        _latest[:] = same = same or [_Table(laws)]
        return same[0]
