"""A few members of a class in one or two coordinates, beside a witness and its closure."""

from collections.abc import Container, Iterable, Mapping, Sequence
from itertools import islice, product
from typing import NamedTuple

from limitcheck.render.pictures.canvas import (
    BLUE,
    INK,
    LETTER,
    ORANGE,
    WIDTH,
    Canvas,
    Picture,
    shortened,
)
from limitcheck.spec.generation import Hypothesis, HypothesisClass, Point, version_space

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


def _telling_members(
    members: HypothesisClass, common: Container[Point], points: Iterable[Point]
) -> list[Hypothesis]:
    """A few members. First come those that show why these points are not in the closure."""
    chosen: list[Hypothesis] = []
    for point in points:
        unexplained = point not in common and all(point in h.support for h in chosen)
        if unexplained and len(chosen) < _MEMBERS and (lacking := members.lacking(point)):
            chosen.append(lacking)
    others = (h for h in islice(members, _MEMBERS) if all(h.support != c.support for c in chosen))
    return [*chosen, *others][:_MEMBERS]


def draw_members(
    hypotheses: HypothesisClass, witnesses: Mapping[int, Sequence[Point]]
) -> Picture | None:
    """None unless points have one or two coordinates. A witness with noise is preferred."""
    first = hypotheses.universe.first(15)
    if len(_vector(first[0])) not in _SIDES:
        return None
    short = [noise for noise, points in witnesses.items() if 0 < len(points) <= _LONGEST_WITNESS]
    noise = min(short, key=lambda noise: (noise == 0, noise), default=0)
    sample = witnesses[noise] if short else ()
    members = version_space(hypotheses, sample, noise)
    common = members.core()
    chosen = _telling_members(members, common, [*sample, *first])
    layers = [_Layer(h.name, h.support, BLUE) for h in chosen]
    start = list(map(_vector, first))
    axes = [
        _axis([v[i] for v in start], [_vector(x)[i] for x in sample], *_SIDES[len(start[0])])
        for i in range(len(start[0]))
    ]
    caption = "Some members of the class."
    if sample:
        layers += [_Layer("witness", set(sample), ORANGE), _Layer("its closure", common, INK)]
        caption = (
            f"A witness at noise {noise}, and some of the members that miss at most {noise} of "
            f"its points. The closure is what all such members share, and its size is "
            f"{common.size()}."
        )
    caption += " Large dots are the points of a set, and only the range shown is drawn."
    if hidden := len(set(map(_vector, sample)) - set(product(*axes))):
        caption += f" Of the witness's {len(sample)} points, it leaves out {hidden}."
    canvas = Canvas()
    height = _lines(canvas, layers, *axes) if len(axes) == 1 else _grids(canvas, layers, *axes)
    return canvas.finish("members", caption, height)


def _lines(canvas: Canvas, layers: Sequence[_Layer], xs: range) -> int:
    """A row of dots below each label. Returns the height."""
    step, bottom = (WIDTH - 16) // len(xs), 34 * len(layers)
    for row, (label, points, colour) in enumerate(layers):
        canvas.text(0, 34 * row + 8, shortened(label, WIDTH // LETTER), font_weight="bold")
        for column, x in enumerate(xs):
            canvas.dot(10 + step * column, 34 * row + 24, colour if x in points else None, step)
    room = LETTER * max(len(str(x)) for x in (xs[0], xs[-1]))
    every = 5 * (1 + room // (5 * step))
    for x in (x for x in xs if x % every == 0):
        middle = min(max(10 + step * (x - xs[0]), room // 2), WIDTH - room // 2)
        canvas.text(middle, bottom + 6, str(x), "middle")
    return bottom + 18


def _grids(canvas: Canvas, layers: Sequence[_Layer], xs: range, ys: range) -> int:
    """Two grids to a row. The first coordinate runs across, and the second upwards."""
    gutter, wide = LETTER * max(len(str(y)) for y in (ys[0], ys[-1])) + 12, WIDTH // 2
    step = max(4, min(_STEP, (wide - gutter - 6) // len(xs)))
    high = step * len(ys) + 52
    for index, (label, points, colour) in enumerate(layers):
        left, top = index % 2 * wide + gutter, index // 2 * high
        bottom = top + 16 + step * len(ys)
        canvas.text(left - gutter, top + 8, shortened(label, wide // LETTER), font_weight="bold")
        for x, y in product(xs, ys):
            place = left + step * (x - xs[0]), bottom - step * (y - ys[0])
            canvas.dot(*place, colour if (x, y) in points else None, step)
        for x in (xs[0], xs[-1]):
            canvas.text(left + step * (x - xs[0]), bottom + 16, str(x), "middle")
        for y in (ys[0], ys[-1]):
            canvas.text(left - 9, bottom - step * (y - ys[0]), str(y), "end")
    return -(-len(layers) // 2) * high
