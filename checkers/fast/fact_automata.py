"""Each fact about a string as a small automaton, which can run on all short strings at once."""

from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache
from itertools import product
from typing import NamedTuple, assert_never

from limitcheck.spec.shuffle.patterns import Pattern
from limitcheck.spec.shuffle.queries import (
    Contains,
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

DEAD = -1


class Automaton(NamedTuple):
    """`step` takes a state, a position and the letter there. States from `accepting` up accept."""

    start: int
    step: Callable[[int, int, str], int]
    accepting: int


def _along(route: Route) -> Automaton:
    """The state is the number of moves made."""

    def arrive(made: int, position: int) -> int:
        while made < len(route) and isinstance(skip := route[made], Skip):
            if not position == skip.start <= skip.end:
                return DEAD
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

    return Automaton(arrive(0, 0), step, len(route))


def _followed(pattern: Pattern, wanted: str, accepting: int) -> Automaton:
    """The state counts the elements matched, and then the wanted letter right after them."""

    def step(matched: int, position: int, letter: str) -> int:
        if matched < len(pattern):
            return matched + (letter in pattern[matched])
        return len(pattern) + 1 if matched > len(pattern) or letter == wanted else DEAD

    return Automaton(0, step, accepting)


def automaton_of(fact: Fact) -> Automaton:
    match fact:
        case Contains(route, at):
            return _along(route if at is None else (*route, Skip(at, at)))
        case Follows(pattern, wanted):
            return _followed(pattern, wanted, len(pattern) + 1)
        case Theta(pattern, wanted):
            return _followed(pattern, wanted, 0)
        case LetterAt(at, wanted):
            return Automaton(0, lambda q, i, a: q if i != at else 1 if a == wanted else DEAD, 1)
        case Only(letters):
            return Automaton(0, lambda q, i, a: q if a in letters else DEAD, 0)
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
def mask_of(fact: Fact, alphabet: str, lengths: tuple[int, ...]) -> int:
    """The strings of which a fact is true."""
    masks = _letter_masks(alphabet, lengths)
    if isinstance(fact, Length):
        return masks.get((fact.length, ""), 0)
    start, step, accepting = automaton_of(fact)
    layer, accepted = {start: -1}, 0
    for position in range(lengths[-1] + 1):
        following: dict[int, int] = defaultdict(int)
        for state, strings in layer.items():
            if state >= accepting:
                accepted |= strings & masks[position, ""]
            for a in alphabet if state != DEAD else ():
                following[step(state, position + 1, a)] |= strings & masks[position + 1, a]
        layer = following
    return accepted
