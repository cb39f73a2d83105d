"""Small families of hypotheses, enumerated from a grammar.

A support is one condition on a coordinate, or two joined by `and` or `or`. A condition is a sign, a
parity, or a comparison with the parameter p. Any other point may be optional, or none.
"""

from collections.abc import Iterator, Mapping
from itertools import product
from typing import Any, TypeAlias

from limitcheck.spec.logic.reading import parse_variables

ClassData: TypeAlias = Mapping[str, Any]

INTEGERS: ClassData = {"domain": "True"}
"""The keys of a class file that make its points all the integers."""

_FIXED = {
    "even": "{x} % 2 == 0",
    "odd": "{x} % 2 == 1",
    "natural": "{x} >= 0",
    "negative": "{x} < 0",
}
_MOVING = {"above": "{x} >= {p}", "below": "{x} <= {p}", "without": "{x} != {p}"}
_FINITE = ("natural_and_below", "negative_and_above")


def simple(space: ClassData = INTEGERS, coordinate: str = "x") -> list[ClassData]:
    """The classes whose support is one condition, with those without optional points first."""
    return list(_classes(space, coordinate, _FIXED | _MOVING))


def compound() -> list[ClassData]:
    """The classes on the integers whose support joins a fixed condition and a moving one."""
    joined = {
        f"{a}_{word}_{b}": f"{_FIXED[a]} {word} {_MOVING[b]}"
        for a, word, b in product(_FIXED, ("or", "and"), _MOVING)
        if f"{a}_{word}_{b}" not in _FINITE
    }
    joined |= {f"{name}_or_point": text + " or {x} == {p}" for name, text in _FIXED.items()}
    return list(_classes(INTEGERS, "x", joined))


def _classes(space: ClassData, coordinate: str, supports: dict[str, str]) -> Iterator[ClassData]:
    parameter = next(name for name in "pqrstuvwz" if name not in coordinates(space))
    for optional, name in product(({}, {"optional": "True"}), supports):
        support = supports[name].format(x=coordinate, p=parameter)
        moving = {"parameters": parameter, "where": "True"} if "{p}" in supports[name] else {}
        if moving or optional:
            entry = {**moving, "support": support, **optional}
            yield {**space, "families": {name + "_and_more" * bool(optional): entry}}
        else:
            yield {**space, "hypotheses": {name: support}}


def coordinates(space: ClassData) -> tuple[str, ...]:
    """The names of the coordinates of a class file's points."""
    return parse_variables(space.get("point", "x"))
