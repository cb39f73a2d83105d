"""Reading a sample that a user typed."""

from collections.abc import Iterable

from limitcheck.spec import InputError
from limitcheck.spec.errors import located
from limitcheck.spec.formats.codecs import read_point
from limitcheck.spec.formats.documents import parse_json
from limitcheck.spec.generation import HypothesisClass, Point


def parse_points(text: str, hypotheses: HypothesisClass, place: str) -> tuple[Point, ...]:
    """A JSON list of points of the class. Tuples, set braces and a bare list are read too."""
    with located(place):
        typed = text.strip()
        if '"' not in typed:
            typed = typed.translate(str.maketrans("(){}", "[][]"))
        model = hypotheses.universe.example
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


def given_points(
    given: Iterable[object] | str, hypotheses: HypothesisClass, place: str
) -> tuple[Point, ...]:
    """The points of a Python argument: a list of them, or the text that a command would take."""
    if isinstance(given, str):
        return parse_points(given, hypotheses, place)
    with located(place):
        if not isinstance(given, Iterable):
            raise InputError(f"expected a list of points, not {given!r:.60}")
        return tuple(read_point(point, hypotheses.universe) for point in given)
