"""Statistical queries as plain data.

Every query in the paper asks how likely one event is, perhaps given another. An event is a tuple
of facts about a labelled string, all of which must hold; the empty tuple always does.
"""

from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias, assert_never

from limitcheck.spec.errors import InputError
from limitcheck.spec.shuffle.distributions import check_exact
from limitcheck.spec.shuffle.patterns import Pattern, match_index, matches, show_letters


@dataclass(frozen=True)
class Skip:
    """A move for strings whose cursor is at `start`: it goes on to `end` without reading."""

    start: int
    end: int


Route: TypeAlias = tuple[frozenset[str] | Skip, ...]
"""A pattern that may also skip intervals: a path in the tree of the product learner."""


def cursor(route: Route, string: str) -> int | None:
    """How much of the string the route uses up, or None if the string leaves it. I_V for V."""
    position = 0
    for move in route:
        if isinstance(move, Skip):
            if not position == move.start <= move.end <= len(string):
                return None
            position = move.end
        elif (distance := match_index((move,), string[position:])) is None:
            return None
        else:
            position += distance
    return position


@dataclass(frozen=True)
class Positive:
    """y = +1."""


@dataclass(frozen=True)
class Contains:
    """V ⊑ x, and I_V = `at` if that is given."""

    pattern: Route
    at: int | None = None


@dataclass(frozen=True)
class Follows:
    """V is matched before the last letter, and x_{I_V+1} is this letter."""

    pattern: Pattern
    letter: str


@dataclass(frozen=True)
class Theta:
    """θ_{V,a}(x) = a: as `Follows`, but also true if V is not matched before the last letter."""

    pattern: Pattern
    letter: str


@dataclass(frozen=True)
class LetterAt:
    """x_i is this letter. Positions start at 1."""

    position: int
    letter: str


@dataclass(frozen=True)
class Only:
    """Every letter of x is one of these."""

    letters: frozenset[str]


@dataclass(frozen=True)
class Length:
    """|x| = k."""

    length: int


Fact: TypeAlias = Positive | Contains | Follows | Theta | LetterAt | Only | Length
Event: TypeAlias = tuple[Fact, ...]

POSITIVE: Event = (Positive(),)


def next_letter(learned: Route, h: int, letter: str) -> Event:
    """I_V = h and x_{h+1} = a: the condition of P(+|a,h)."""
    return (Contains(learned, h), LetterAt(h + 1, letter))


@dataclass(frozen=True)
class Query:
    """Asks for Pr[event | given] to within `tolerance`. It is plain if nothing is given."""

    event: Event
    tolerance: Fraction
    given: Event = ()

    def __post_init__(self) -> None:
        check_exact(self.tolerance, "a tolerance")
        if self.tolerance.numerator < 0:
            raise InputError(f"the tolerance {self.tolerance} is negative")

    def __str__(self) -> str:
        return show_probability(self.event, self.given)


def happens(event: Event, string: str, positive: bool) -> bool:
    """Whether a string with this label is in the event."""
    return all(_is_true(fact, string, positive) for fact in event)


def _is_true(fact: Fact, string: str, positive: bool) -> bool:
    match fact:
        case Positive():
            return positive
        case Contains(pattern, at):
            index = cursor(pattern, string)
            return index is not None and at in (None, index)
        case Follows(pattern, letter):
            index = match_index(pattern, string)
            return index is not None and index < len(string) and string[index] == letter
        case Theta(pattern, letter):
            early = bool(string) and matches(pattern, string[:-1])
            return not early or _is_true(Follows(pattern, letter), string, positive)
        case LetterAt(position, letter):
            return 1 <= position <= len(string) and string[position - 1] == letter
        case Only(letters):
            return letters.issuperset(string)
        case Length(length):
            return len(string) == length
    assert_never(fact)


def show_route(route: Route) -> str:
    """A route for a reader: `a⟨1→3⟩b` matches a at 1, skips x_2 and x_3, and then looks for b."""
    moves = (f"⟨{m.start}→{m.end}⟩" if isinstance(m, Skip) else show_letters(m) for m in route)
    return "".join(moves) or "λ"


def show_index(route: Route) -> str:
    """I_V, with braces round a subscript of several symbols."""
    text = show_route(route)
    return f"I_{{{text}}}" if text[1:] else f"I_{text}"


def show_event(event: Event) -> str:
    return ", ".join(map(_show_fact, event)) or "true"


def show_probability(event: Event, given: Event = ()) -> str:
    """Pr[event | given], in the paper's notation."""
    condition = f" | {show_event(given)}" if given else ""
    return f"Pr[{show_event(event)}{condition}]"


def _show_fact(fact: Fact) -> str:
    match fact:
        case Positive():
            return "+"
        case Contains(pattern, None):
            return f"{show_route(pattern)} ⊑ x"
        case Contains(pattern, at):
            return f"{show_index(pattern)} = {at}"
        case Follows(pattern, letter):
            return f"{letter} follows {show_route(pattern)}"
        case Theta(pattern, letter):
            return f"θ_{{{show_route(pattern)},{letter}}} = {letter}"
        case LetterAt(position, letter):
            return f"x_{position} = {letter}"
        case Only(letters):
            return f"x ∈ {show_letters(letters)}*"
        case Length(length):
            return f"|x| = {length}"
    assert_never(fact)
