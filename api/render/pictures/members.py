"""A few members of a class in one or two coordinates, beside a witness and its closure."""

from collections.abc import Container, Sequence
from itertools import islice, product
from typing import NamedTuple

from limitcheck.questions.class_analysis import LevelEntry
from limitcheck.render.pictures.canvas import BLUE, INK, LETTER, ORANGE, Canvas, Picture, shortened
from limitcheck.spec.generation import HypothesisClass, Point, closure, version_space

_MEMBERS, _STEP, _LONGEST_WITNESS = 4, 14, 60
_SIDES = {1: (20, 44), 2: (8, 16)}
"""By the number of coordinates, the fewest and the most values that an axis shows."""


class _Layer(NamedTuple):
    label: str
    points: Container[Point]
    colour: str


def _vector(point: Point) -> tuple[int, ...]:
    return () if isinstance(point, str) else point if isinstance(point, tuple) else (point,)


def _axis(values: Sequence[int], wanted: Sequence[int], least: int, most: int) -> range:
    """A range that starts with the space's first values, and holds the wanted ones if it can."""
    low, high = min([*values, *wanted]), max([*values, *wanted])
    if high - low >= most and wanted:
        low, high = min(wanted), max(wanted)
    return range(low, low + min(max(high - low + 2, least), most))


def _shown(level: LevelEntry) -> Sequence[Point]:
    return level.witness or level.sample or ()


def draw_members(hypotheses: HypothesisClass, levels: Sequence[LevelEntry]) -> Picture | None:
    """None unless points have one or two coordinates. A witness with noise is preferred."""
    start = list(map(_vector, hypotheses.universe.first(15)))
    if len(start[0]) not in _SIDES:
        return None
    short = [level for level in levels if 0 < len(_shown(level)) <= _LONGEST_WITNESS]
    level = min(short, key=lambda level: (level.noise == 0, level.noise), default=None)
    sample = _shown(level) if level else ()
    common = closure(hypotheses, sample, level.noise) if level else None
    members = version_space(hypotheses, sample, level.noise) if level else hypotheses
    layers = [_Layer(h.name, h.support, BLUE) for h in islice(members, _MEMBERS)]
    axes = [
        _axis([v[i] for v in start], [_vector(x)[i] for x in sample], *_SIDES[len(start[0])])
        for i in range(len(start[0]))
    ]
    caption = "Some members of the class."
    if level and common is not None:
        layers += [_Layer("witness", set(sample), ORANGE), _Layer("its closure", common, INK)]
        caption = (
            f"A witness at noise {level.noise}, and some of the members that miss at most "
            f"{level.noise} of its points. The closure is what all such members share, and its "
            f"size is {common.size()}."
        )
    caption += " Large dots are the points of a set, and only the range shown is drawn."
    if hidden := len(set(map(_vector, sample)) - set(product(*axes))):
        caption += f" Of the witness's {len(sample)} points, it leaves out {hidden}."
    canvas = Canvas()
    size = _lines(canvas, layers, *axes) if len(axes) == 1 else _grids(canvas, layers, *axes)
    return canvas.finish("members", caption, *size)


def _lines(canvas: Canvas, layers: Sequence[_Layer], xs: range) -> tuple[int, int]:
    left = LETTER * min(28, max(len(layer.label) for layer in layers)) + 16
    for row, (label, points, colour) in enumerate(layers):
        canvas.text(left - 14, 20 * row + 10, shortened(label, 28), "end")
        for column, x in enumerate(xs):
            canvas.dot(left + _STEP * column, 20 * row + 10, colour if x in points else None)
    every = 5 * (1 + len(str(xs[-1])) // 9)
    for x in (x for x in xs if x % every == 0):
        canvas.text(left + _STEP * (x - xs[0]), 20 * len(layers) + 8, str(x), "middle")
    return left + _STEP * len(xs), 20 * len(layers) + 18


def _grids(canvas: Canvas, layers: Sequence[_Layer], xs: range, ys: range) -> tuple[int, int]:
    """Three grids to a row. The first coordinate runs across, and the second upwards."""
    gutter = LETTER * max(len(str(y)) for y in (ys[0], ys[-1])) + 14
    wide, high = max(gutter + _STEP * len(xs) + 14, 170), _STEP * len(ys) + 48
    for index, (label, points, colour) in enumerate(layers):
        left, top = index % 3 * wide + gutter, index // 3 * high
        bottom = top + 12 + _STEP * len(ys)
        canvas.text(left - gutter, top + 8, shortened(label, wide // LETTER), font_weight="bold")
        for x, y in product(xs, ys):
            place = left + _STEP * (x - xs[0]), bottom - _STEP * (y - ys[0])
            canvas.dot(*place, colour if (x, y) in points else None)
        for x in (xs[0], xs[-1]):
            canvas.text(left + _STEP * (x - xs[0]), bottom + 16, str(x), "middle")
        for y in (ys[0], ys[-1]):
            canvas.text(left - 10, bottom - _STEP * (y - ys[0]), str(y), "end")
    return 3 * wide, -(-len(layers) // 3) * high
