"""Shrinking a lost game: to the least noise, then the fewest rounds, then the smallest points."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeAlias

from limitcheck.spec.generation import Point
from limitcheck.strategies.moves_board import size

Examples: TypeAlias = tuple[Point, ...]

_BUDGET, _JUDGING = 60_000, 40
"""How many rounds may be played in all, and how many more it counts as to judge a game."""
_SHORT = 30
"""A game of so few examples is worth trying at a lower level, with some of them cut."""


def shrink(
    noise: int,
    examples: Examples,
    levels: Sequence[int],
    loses: Callable[[int, Examples], Examples | None],
) -> None:
    """Try ever simpler games. `loses` plays one, and gives it back up to its mistake if it has one.

    The caller keeps the last game that was lost, so it may stop the search by raising an error.
    """
    tried, budget, position, improved = set[tuple[int, Examples]](), _BUDGET, 0, False
    while budget > 0:
        for place, (level, candidate) in enumerate(_simpler(noise, examples, levels)):
            if place < position or not candidate or (level, candidate) in tried or budget <= 0:
                continue
            tried.add((level, candidate))
            budget -= _JUDGING + len(candidate) * (1 + len(candidate) // 150)
            if (lost := loses(level, candidate)) is not None:
                position = place if level == noise else 0
                noise, examples, improved = level, lost, True
                break
        else:
            if not improved:
                return
            position, improved = 0, False


def _simpler(
    noise: int, examples: Examples, levels: Sequence[int]
) -> Iterator[tuple[int, Examples]]:
    lower = [level for level in levels if level < noise]
    distinct = list(dict.fromkeys(examples))
    yield from ((level, examples) for level in lower)
    yield noise, tuple(distinct)
    if lower and len(distinct) <= _SHORT:
        yield from ((lower[-1], tuple(x for x in examples if x != gone)) for gone in distinct)
    width = len(examples) // 2
    while width:
        for start in range(0, len(examples), width):
            rest = examples[:start] + examples[start + width :]
            if lower and len(rest) <= _SHORT:
                yield lower[-1], rest
            yield noise, rest
        if len(examples) > max(16 * width, 2 * _SHORT):
            break  # Finer cuts of a long game would use up the budget.
        width //= 2
    yield from ((noise, smaller) for smaller in _with_smaller_points(examples, distinct))


def _with_smaller_points(examples: Examples, distinct: list[Any]) -> Iterator[Examples]:
    if isinstance(distinct[0], str):
        for word in sorted(distinct, key=len, reverse=True)[:12]:
            cuts = [len(word) // 2, len(word) // 8, 1]
            shorter = [part for k in cuts if k for part in (word[k:], word[:-k])]
            if len(word) < 20:
                shorter += [word[:i] + word[i + 1 :] for i in range(len(word))]
            yield from (tuple(new if x == word else x for x in examples) for new in shorter)
        return
    vectors = [x if isinstance(x, tuple) else (x,) for x in examples]

    def moved(axis: int, change: Callable[[Any], int]) -> Examples:
        points: list[Any] = [(*v[:axis], change(v[axis]), *v[axis + 1 :]) for v in vectors]
        return tuple(v[0] if len(v) == 1 else v for v in points)

    for axis in range(len(vectors[0])):
        values: list[Any] = sorted({v[axis] for v in vectors}, key=size, reverse=True)
        if len(values) > 1 and len({x < 0 for x in values}) == 1:
            for least in _smaller(values[-1]):  # Points that must stay in step move together.
                yield moved(axis, (least - values[-1]).__add__)
        for value in values[:12]:
            for new in _smaller(value):
                yield moved(axis, lambda x, old=value, new=new: new if x == old else x)  # type: ignore[misc]


def _smaller(number: int) -> list[int]:
    """Numbers nearer to 0, the nearest first. Neighbours come in pairs, so that parity can stay."""
    large, bits = abs(number), number.bit_length()
    steps = [large >> bits // 2, large >> bits // 8, large >> 1, large - (large >> 3)]
    near = {0, 1, 2, 3, large - 1, large - 2, large % 60, *steps, *(x + 1 for x in steps)}
    return [x if number > 0 else -x for x in sorted(near) if 0 <= x < large]
