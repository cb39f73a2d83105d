"""The version space and closure of a sample that a user typed, as plain data."""

from dataclasses import dataclass
from typing import Literal

from limitcheck.spec import INF, InputError, Size, limits
from limitcheck.spec.errors import located
from limitcheck.spec.formats.codecs import read_point
from limitcheck.spec.formats.documents import parse_json
from limitcheck.spec.generation import (
    HypothesisClass,
    Infinite,
    Point,
    closure,
    version_space,
)
from limitcheck.spec.generation.classes import Cardinality

_NAMED_MEMBERS = 8


def parse_points(text: str, hypotheses: HypothesisClass, place: str) -> tuple[Point, ...]:
    """A JSON list of points of the class. Tuples, set braces and a bare list are read too."""
    with located(place):
        typed = text.strip()
        if '"' not in typed:
            typed = typed.translate(str.maketrans("(){}", "[][]"))
        (model,) = hypotheses.universe.first(1)
        try:
            raw = parse_json(f"[{typed}]")
        except InputError:
            example = [list(model) if isinstance(model, tuple) else model]
            shown = str(example).replace("'", '"')
            raise InputError(f"write a JSON list of points, such as '{shown}'") from None
        if len(raw) == 1 and isinstance(raw[0], list):
            lone_tuple = isinstance(model, tuple) and text.strip().startswith("(")
            raw = raw if lone_tuple and raw[0] and not isinstance(raw[0][0], list) else raw[0]
        return tuple(read_point(point, hypotheses.universe) for point in raw)


@dataclass(frozen=True)
class ClosureOfSample:
    """`size` is None for ⊥. `members` names the version space, or its first few members."""

    sample: tuple[Point, ...]
    size: Size | None
    closure: Literal["bottom", "inf"] | tuple[Point, ...] | None
    preview: str
    cardinality: Cardinality
    members: tuple[str, ...]


def close(hypotheses: HypothesisClass, sample: tuple[Point, ...], noise: int) -> ClosureOfSample:
    """The closure, listed if it has at most 10,000 points."""
    common = closure(hypotheses, sample, noise)
    if common is None:
        return ClosureOfSample(sample, None, "bottom", "⊥", 0, ())
    size = common.size()
    listed: Literal["inf"] | tuple[Point, ...] | None = "inf" if size is INF else None
    if size <= limits.LISTED_POINTS:
        points = list(common)  # strings come in order; integers come by absolute value
        listed = tuple(points if points and isinstance(points[0], str) else sorted(points))
    consistent = version_space(hypotheses, sample, noise)
    cardinality = consistent.cardinality()
    if (named := consistent.listed()) is None:
        many = isinstance(cardinality, Infinite) or cardinality > 100
        named = consistent.first(_NAMED_MEMBERS if many else 100)
    names = tuple(h.name for h in named.members)
    return ClosureOfSample(sample, size, listed, str(common), cardinality, names)
