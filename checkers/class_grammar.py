"""The small classes that searches try, as data in the shape of class files.

Each class here is one hypothesis or one family. Its support is one condition on a coordinate, or
two joined by `and` or `or`. A condition is a sign, a parity, or a comparison with the parameter p.
The members may also gain any points, gain finitely many, or lose finitely many.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import Any, TypeAlias

from limitcheck.spec.logic.reading import parse_variables

ClassData: TypeAlias = Mapping[str, Any]

INTEGERS: ClassData = {"domain": "True"}
"""The keys of a class file that make its points all the integers."""

CHANGES = {"": "", "optional": "_and_more", "add_finite": "_plus", "remove_finite": "_minus"}
"""The key of a family that lets its members change, if any, and what that adds to its name."""

_FIXED = {
    "even": "{x} % 2 == 0",
    "odd": "{x} % 2 == 1",
    "natural": "{x} >= 0",
    "negative": "{x} < 0",
}
_MOVING = {"above": "{x} >= {p}", "below": "{x} <= {p}", "without": "{x} != {p}"}
_FINITE = ("natural_and_below", "negative_and_above")


def simple(
    space: ClassData = INTEGERS, coordinate: str = "x", changes: Sequence[str] = tuple(CHANGES)
) -> list[ClassData]:
    """The classes whose support is one condition, in the order of the changes.

    On another space than the integers some supports may be finite, so parsing may refuse them.
    """
    return list(_classes(space, coordinate, _FIXED | _MOVING, changes))


def compound() -> list[ClassData]:
    """The classes on the integers whose support joins a fixed condition and a moving one."""
    joined = {
        f"{a}_{word}_{b}": f"{_FIXED[a]} {word} {_MOVING[b]}"
        for a, word, b in product(_FIXED, ("or", "and"), _MOVING)
        if f"{a}_{word}_{b}" not in _FINITE
    }
    joined |= {f"{name}_or_point": text + " or {x} == {p}" for name, text in _FIXED.items()}
    return list(_classes(INTEGERS, "x", joined, tuple(CHANGES)))


def _classes(
    space: ClassData, coordinate: str, supports: dict[str, str], changes: Sequence[str]
) -> Iterator[ClassData]:
    parameter = next(name for name in "pqrstuvwz" if name not in coordinates(space))
    for change, name in product(changes, supports):
        support = supports[name].format(x=coordinate, p=parameter)
        moving = {"parameters": parameter, "where": "True"} if "{p}" in supports[name] else {}
        if moving or change:
            entry = {**moving, "support": support, **({change: "True"} if change else {})}
            yield {**space, "families": {name + CHANGES[change]: entry}}
        else:
            yield {**space, "hypotheses": {name: support}}


def coordinates(space: ClassData) -> tuple[str, ...]:
    """The names of the coordinates of a class file's points."""
    return parse_variables(space.get("point", "x"))
