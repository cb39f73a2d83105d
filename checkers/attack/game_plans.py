"""The schedule of an attack: what each game is about, by its number.

Most games are short and drawn at random. Costly games have fixed places, so that an attack plays
each of them once, and plays the cheap games first.
"""

from dataclasses import dataclass
from random import Random
from typing import Literal

from limitcheck.strategies.moves_board import Exactly, Reach

GAMES = 400
"""The length of the schedule. A longer attack goes through it again."""

_BEYOND = (0, 0, 0, 0, 1, 2, 4, 12, 12, 35)
"""How many examples an ordinary game may have past the threshold."""
_LONG_GAMES = {21: 110, 42: 270, 63: 110, 81: 140, 101: 270, 122: 110, 143: 1050, 161: 520}
"""The games that go on for longer, each with that number of examples."""
_OWN_LENGTHS = range(171, 250, 4)
"""These games go on just past a number in the generator's code, which may be a limit of its own."""
_BURIALS = range(250, GAMES, 4)
"""These end with more repeats of one example than such a number, and then with `_DEEP_BURIALS`."""
_DEEP_BURIALS = (520, 520, 1030)
_CLIMB = range(1, 100, 2)
"""These take the largest points that are within reach, until the reach has stopped growing."""
_EXACT = {*range(0, GAMES, 4), *range(201, GAMES, 4)}
"""These are about one number: from the generator's code, or else from `_PLAIN_NUMBERS`."""
_PLAIN_NUMBERS = (*range(5, 65), 99, 100, 101, 127, 128, 255, 256, 999, 1000, 1024)
_ON_A_WITNESS, _ON_AN_EARLIER_GAME = range(3, GAMES, 7), range(6, GAMES, 7)
_PLAYED_TWICE = range(5, GAMES, 16)


@dataclass(frozen=True)
class GamePlan:
    scale: int
    """The size of the game's points and parameters."""
    beyond: int
    """How many distinct examples it has past the threshold."""
    burial: int
    """How often the last positive example of its opening is repeated."""
    opening: Literal["witness", "earlier game"] | None
    twice: bool
    """Whether it is played again, to see if the generator is deterministic."""


def game_plan(number: int, random: Random, reach: Reach, *, climbing: bool) -> GamePlan:
    """The plan of one game. While it is `climbing`, the attack has larger points yet to try."""
    number %= GAMES
    scale, beyond = reach.scale(random), random.choice(_BEYOND)
    limits = [n + 9 for n in reach.numbers if 30 < n <= 2600][:6]
    cheap = [n for n in limits if n < 600]
    lengths = _LONG_GAMES | dict(zip(_OWN_LENGTHS, limits + 2 * cheap, strict=False))
    burial = dict(zip(_BURIALS, [*limits * 5, *_DEEP_BURIALS], strict=False)).get(number, 0)
    if number in lengths:
        beyond = lengths[number]
        if beyond > 200:  # Large points would make so long a game slow.
            scale = min(scale, 40)
    elif climbing and number in _CLIMB:
        scale = reach.far
    elif number in _EXACT and (exact := _exact_number(number, random, reach)) <= reach.far:
        scale, beyond = Exactly(exact), min(beyond, 2)
        scale.others = tuple(n for n in reach.numbers if n <= reach.far)
    opening: Literal["witness", "earlier game"] | None = None
    if burial or (number in _ON_AN_EARLIER_GAME and beyond < max(_BEYOND)):
        opening = "earlier game"
    elif number in _ON_A_WITNESS:
        opening = "witness"
    return GamePlan(scale, beyond, burial, opening, number in _PLAYED_TWICE)


def _exact_number(number: int, random: Random, reach: Reach) -> int:
    """The two lists alternate. The first half of the schedule goes through them in order."""
    turn, is_own = divmod(number, 8)
    numbers = reach.numbers if reach.numbers and is_own else _PLAIN_NUMBERS
    return numbers[turn % len(numbers)] if number < GAMES // 2 else random.choice(numbers)
