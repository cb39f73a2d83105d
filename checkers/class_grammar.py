"""The small classes that searches try, as data in the shape of class files.

A simple or compound class is one hypothesis or one family. Its support is one condition on a
coordinate, or two joined by `and` or `or`. A condition is a sign, a parity, or a comparison with
the parameter p. The members may also gain any points, gain finitely many, or lose finitely many.
"""

import json
import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, product
from typing import Any, TypeAlias

from limitcheck.spec.formats.class_files import builtin_classes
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

_ON_THE_LINE = {
    "everything": "True",
    **{name: _FIXED[name].format(x="x") for name in ("natural", "negative", "even")},
    "nonpositive": "x <= 0",
    **{name: text.format(x="x", p="p") for name, text in _MOVING.items()},
    "growing_tail": "x >= -p",
    "negative_or_above": "x < 0 or x >= p",
    "negative_or_below": "x < 0 or x <= p",
    "negative_or_point": "x < 0 or x == p",
    "even_or_above": "x % 2 == 0 or x >= p",
    "even_or_between": "x % 2 == 0 or -p <= x <= p",
    "without_two": "x < 0 or (x != p - 1 and x != q - 1)",
}
_ON_THE_GRID = {
    "everything": "True",
    "first_column": "a == 0",
    "column": "a == p",
    "row": "b == p",
    "without_column": "a != p",
    "right": "a >= p",
    "left": "a <= p",
    "two_columns": "a == 0 or a == p",
    "column_and_stub": "a == p or (a == 0 and b <= p)",
    "left_and_stub": "a <= p or (a == p + 1 and b < q)",
}
_SEGMENTS = "p == 0 or a < p or (a == p and (b < q or (b == q and c < r)))"
_SPACES = (
    (INTEGERS, _ON_THE_LINE),
    ({"point": "a, b"}, _ON_THE_GRID),
    ({"point": "a, b, c"}, {"initial_segment": _SEGMENTS}),
)


def builtin_files() -> dict[str, ClassData]:
    """The built-in classes, with the shortest description first."""
    files = {n: tomllib.loads(p.read_text(encoding="utf-8")) for n, p in builtin_classes().items()}
    return dict(sorted(files.items(), key=lambda item: len(json.dumps(item[1]))))


def countable_unions() -> list[ClassData]:
    """One or two families with natural parameters, on ℕ, ℤ, ℕ² or ℕ³, the shortest first."""
    found = [
        (len(chosen), sum(len(supports[name]) for name in chosen), _union(space, supports, chosen))
        for space, supports in _SPACES
        for chosen in (*combinations(supports, 1), *combinations(supports, 2))
    ]
    found.append((2, 0, {"families": {"cofinite": {"support": "True", "remove_finite": "True"}}}))
    return [data for *_, data in sorted(found, key=lambda entry: entry[:2])]


def _union(space: ClassData, supports: Mapping[str, str], chosen: Sequence[str]) -> ClassData:
    data: dict[str, Any] = dict(space)
    for name in chosen:
        if parameters := ", ".join(p for p in "pqr" if re.search(rf"\b{p}\b", supports[name])):
            entry = {"parameters": parameters, "support": supports[name]}
            data.setdefault("families", {})[name] = entry
        else:
            data.setdefault("hypotheses", {})[name] = supports[name]
    return data


def small_venn_diagrams() -> Iterator[ClassData]:
    """Two members whose regions have 0, 1, 2 or ∞ points, then three whose regions have 0 or ∞."""
    for names, sizes, outside in (("fg", (0, 1, 2, "inf"), [()]), ("fgh", (0, "inf"), [])):
        parts = [*outside, *(part for k in (1, 2, 3) for part in combinations(names, k))]
        for chosen in product(sizes, repeat=len(parts)):
            rows = [{"in": list(p), "size": n} for p, n in zip(parts, chosen, strict=True) if n]
            endless = [part for part, n in zip(parts, chosen, strict=True) if n == "inf"]
            if all(any(name in part for part in endless) for name in names):
                yield {"regions": rows}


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
