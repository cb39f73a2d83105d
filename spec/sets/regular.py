"""Regular sets of strings. Minimising their automata is automata-lib's work, and is trusted."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, reduce
from graphlib import CycleError, TopologicalSorter
from operator import and_, gt, or_
from typing import TYPE_CHECKING, Literal, TypeAlias, TypeVar, cast

from limitcheck.spec.errors import InputError
from limitcheck.spec.sets.languages import Language, Point, plain_point
from limitcheck.spec.sets.string_definitions import StringDefinition
from limitcheck.spec.sets.supersequences import Supersequences
from limitcheck.spec.sizes import INF, Size

if TYPE_CHECKING:
    from automata.fa.dfa import DFA

State = TypeVar("State", bound=Hashable)
Pattern: TypeAlias = tuple[frozenset[str], ...]
"""A non-empty set of letters for each element of a subsequence."""

TRANSITIONS = 200_000
"""The most states times letters that an automaton may have before it is minimised."""

COUNT_DIGITS = 3_000
"""The most digits in the size of a finite set: Python does not print far longer integers."""


class RegularLanguage(Language):
    """The strings that a minimal automaton accepts, by length and then in the alphabet's order."""

    def __init__(
        self, alphabet: str, automaton: "DFA", definition: StringDefinition | None = None
    ) -> None:
        self.alphabet = alphabet
        self.automaton = automaton
        self.definition = definition

    def __contains__(self, point: object) -> bool:
        return self.automaton.accepts_input(plain_point(point, ""))

    def __iter__(self) -> Iterator[str]:
        """One depth-first walk per length. A branch that needs a greater length proposes it."""
        start, distances = self.automaton.initial_state, self._distances
        length = distances.get(start)
        while length is not None:
            longer, word, stack = set(), list[str](), [(start, 0, "")]
            while stack:
                state, depth, letter = stack.pop()
                word[depth:] = [letter]
                if depth + distances[state] > length:
                    longer.add(depth + distances[state])
                    continue
                if depth == length:
                    yield "".join(word)
                stack += [(end, depth + 1, letter) for letter, end in self._moves(state)[::-1]]
            length = min(longer, default=None)

    def __and__(self, other: "RegularLanguage") -> "RegularLanguage":
        return self._product(other, and_, "all", self._beside(other).definition)

    def __or__(self, other: "RegularLanguage") -> "RegularLanguage":
        return self._product(other, or_, "any", self._beside(other).definition)

    def __sub__(self, other: "RegularLanguage") -> "RegularLanguage":
        outside = (definition := self._beside(other).definition) and definition.opposite()
        return self._product(other, gt, "all", outside)

    def size(self) -> Size:
        if self._acyclic_order is None:
            return INF
        counts: dict[int, int] = {}
        too_many = 10**COUNT_DIGITS
        for state in self._acyclic_order:
            onward = sum(counts[end] for _, end in self._moves(state))
            counts[state] = onward + (state in self.automaton.final_states)
            if counts[state] >= too_many:
                raise InputError(f"a finite set of strings is over the limit of 10^{COUNT_DIGITS}")
        return counts.get(self.automaton.initial_state, 0)

    def is_finite(self) -> bool:
        return self._acyclic_order is not None

    def is_empty(self) -> bool:
        return not self.automaton.final_states

    def encoding(self) -> Hashable:
        return RegularLanguage

    def __hash__(self) -> int:
        """Which strings come first depends on the order of the alphabet. Their lengths do not."""
        return hash(tuple(len(str(string)) for string in self._start))

    def of(self, points: Iterable[Point]) -> "RegularLanguage":
        strings = dict.fromkeys(plain_point(point, "") for point in points)
        starts = {string[:end] for string in strings for end in range(len(string) + 1)}
        found = accepted(
            self.alphabet,
            cast(str | None, ""),
            lambda read, a: read + a if read is not None and read + a in starts else None,
            strings.__contains__,
        )
        if strings:
            found.definition = StringDefinition("regex", "|".join(map(re.escape, strings)))
        return found

    def formula(self) -> str | None:
        if self.is_empty():
            return '{ not = { shuffle = "" } }'
        return None if self.definition is None else self.definition.table()

    def notation(self) -> str | None:
        if self.definition is None:
            return None
        return f'{{x over "{self.alphabet}" : {self.definition.condition()}}}'

    @cached_property
    def _distances(self) -> dict[int, int]:
        """For each state from which a string is accepted, the length of the shortest."""
        sources = defaultdict(list)
        for state, moves in self.automaton.transitions.items():
            for end in moves.values():
                sources[end].append(state)
        distances = dict.fromkeys(self.automaton.final_states, 0)
        queue = list(distances)
        for end in queue:
            for state in sources[end]:
                if state not in distances:
                    distances[state] = distances[end] + 1
                    queue.append(state)
        return distances

    @cached_property
    def _acyclic_order(self) -> list[int] | None:
        """The states that can accept, each after its successors; None if they form a cycle."""
        graph = {state: [end for _, end in self._moves(state)] for state in self._distances}
        with suppress(CycleError):
            return list(TopologicalSorter(graph).static_order())
        return None

    def _moves(self, state: int) -> list[tuple[str, int]]:
        """The moves after which a string can still be accepted, in the alphabet's order."""
        moves = self.automaton.transitions[state]  # type: ignore[index]
        return [(a, moves[a]) for a in self.alphabet if moves[a] in self._distances]

    def _product(
        self,
        other: "RegularLanguage",
        keep: Callable[[bool, bool], bool],
        key: Literal["all", "any"],
        part: StringDefinition | None,
    ) -> "RegularLanguage":
        left, right = self.automaton, other.automaton
        # A letter that one side does not have leaves it in the state None.
        ours, theirs = ({None: {}, **side.transitions} for side in (left, right))
        product = accepted(
            "".join(dict.fromkeys(self.alphabet + other.alphabet)),
            (left.initial_state, right.initial_state),
            lambda pair, a: (ours[pair[0]].get(a), theirs[pair[1]].get(a)),
            lambda pair: keep(pair[0] in left.final_states, pair[1] in right.final_states),
        )
        if set(self.alphabet) == set(other.alphabet):
            product.definition = self.definition and part and self.definition.joined(key, part)
        return product


def accepted(
    alphabet: str,
    start: State,
    move: Callable[[State, str], State],
    accepts: Callable[[State], bool],
) -> RegularLanguage:
    """The language of a deterministic machine, refused as soon as it passes `TRANSITIONS`.

    The library's own products and subset construction cannot be stopped at a limit.
    """
    from automata.fa.dfa import DFA  # It is slow to import, and only strings need it.

    states, numbers = [start], {start: 0}
    transitions: dict[int, dict[str, int]] = {}
    for number, state in enumerate(states):
        if len(states) * len(alphabet) > TRANSITIONS:
            raise InputError(
                f"an automaton is over the limit of {TRANSITIONS // len(alphabet):,} states "
                f"({TRANSITIONS:,} divided by the number of letters)"
            )
        transitions[number] = {}
        for letter in alphabet:
            end = move(state, letter)
            if end not in numbers:
                numbers[end] = len(states)
                states.append(end)
            transitions[number][letter] = numbers[end]
    automaton = DFA(
        states=set(transitions),
        input_symbols=set(alphabet),
        transitions=transitions,
        initial_state=0,
        final_states={number for state, number in numbers.items() if accepts(state)},
    )
    return RegularLanguage(alphabet, automaton.minify())


class ShuffleIdeals(RegularLanguage):
    """The strings that hold every one of some patterns as a subsequence: all of Σ* for none.

    Any string that spells the patterns one after another is in the set, which is therefore
    infinite. So the automaton, exponential in the number of patterns, is built only on demand.
    """

    def __init__(self, alphabet: str, patterns: Sequence[Pattern] = ()) -> None:
        self.alphabet = alphabet
        self.patterns = tuple(dict.fromkeys(patterns))

    @cached_property
    def definition(self) -> StringDefinition:  # type: ignore[override]
        texts = (pattern_text(pattern, self.alphabet) for pattern in self.patterns)
        parts = tuple(StringDefinition("shuffle", text) for text in texts)
        return parts[0] if len(parts) == 1 else StringDefinition("all", parts=parts)

    def __contains__(self, point: object) -> bool:
        string = plain_point(point, "")
        return set(string) <= set(self.alphabet) and all(_holds(string, p) for p in self.patterns)

    def __iter__(self) -> Iterator[str]:
        several = len(self.patterns) > 1  # The automaton of one pattern is small.
        return iter(Supersequences(self.alphabet, self.patterns)) if several else super().__iter__()

    def is_subset(self, other: RegularLanguage) -> bool:
        if isinstance(other, ShuffleIdeals) and set(self.alphabet) == set(other.alphabet):
            ours = Supersequences(self.alphabet, self.patterns)
            return not any(map(ours.can_avoid, set(other.patterns) - set(self.patterns)))
        return (self - other).is_empty()

    @cached_property
    def automaton(self) -> "DFA":  # type: ignore[override]
        return reduce(and_, map(self._ideal, self.patterns or [()])).automaton

    def __and__(self, other: RegularLanguage) -> RegularLanguage:  # type: ignore[override]
        if set(self.alphabet) == set(self._beside(other).alphabet):
            if isinstance(other, ShuffleIdeals):
                return ShuffleIdeals(self.alphabet, self.patterns + other.patterns)
            if not self.patterns:
                return other
        return super().__and__(other)

    def size(self) -> Size:
        return INF

    def is_finite(self) -> bool:
        return False

    def is_empty(self) -> bool:
        return False

    def _ideal(self, pattern: Pattern) -> RegularLanguage:
        """A state counts the elements matched so far."""
        return accepted(
            self.alphabet,
            0,
            lambda done, letter: done + (done < len(pattern) and letter in pattern[done]),
            lambda done: done == len(pattern),
        )


def _holds(string: str, pattern: Pattern) -> bool:
    letters = iter(string)
    return all(any(letter in element for letter in letters) for element in pattern)


def pattern_text(pattern: Pattern, alphabet: str) -> str:
    """A pattern as a class file has it: `a[bc]a`."""
    elements = (["\\" * (a in "[]\\") + a for a in alphabet if a in element] for element in pattern)
    return "".join(e[0] if len(e) == 1 else f"[{''.join(e)}]" for e in elements)
