"""Drawings of a class: its notions, a few members beside a witness, and its Venn regions."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from itertools import islice, product
from math import atan2, degrees
from statistics import fmean
from textwrap import wrap
from typing import NamedTuple

import networkx as nx

from limitcheck.checkers.kinds.notion_laws import ARROWS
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
from limitcheck.spec import INF, InputError
from limitcheck.spec.generation import (
    NOTIONS,
    FiniteClass,
    Hypothesis,
    HypothesisClass,
    Point,
    version_space,
)
from limitcheck.spec.kinds.finite.regions import Region, venn_regions


def pictures(
    holds: Mapping[str, bool | None],
    witnesses: Mapping[int, Sequence[Point]],
    load: Callable[[], HypothesisClass],
) -> Iterator[Picture]:
    """Each drawing that suits the class, the quickest first. Only the first needs no class."""
    yield _draw_notions(holds)
    try:
        hypotheses = load()
    except InputError:
        return
    if picture := _draw_members(hypotheses, witnesses):
        yield picture
    if (finite := hypotheses.listed()) is not None:
        yield _draw_regions(finite)


_WIDE, _HIGH, _ACROSS, _DOWN = 160, 50, 168, 72
_LOOKS = {
    True: ("yes", "#2da44e"),
    False: ("no", "#e5534b"),
    None: ("unknown", "#8c959f"),
}


def _draw_notions(holds: Mapping[str, bool | None]) -> Picture:
    """Stronger notions stand above weaker ones. An arrow that others imply is left out."""
    every: nx.DiGraph[str] = nx.DiGraph((arrow.premises[0], arrow.conclusion) for arrow in ARROWS)
    arrows: nx.DiGraph[str] = nx.transitive_reduction(every)
    rows = list(nx.topological_generations(arrows))
    tops: dict[str, tuple[float, float]] = {}
    for depth, row in enumerate(rows):
        row.sort(key=lambda n: (fmean([tops[above][0] for above in arrows.pred[n]] or [0]), n))
        for place, notion in enumerate(row):
            tops[notion] = (WIDTH / 2 + (place - (len(row) - 1) / 2) * _ACROSS, depth * _DOWN)

    canvas = Canvas()
    for stronger, weaker in sorted(arrows.edges):
        (x1, y1), (x2, y2) = tops[stronger], tops[weaker]
        x1, x2, y1 = (2 * x1 + x2) / 3, (x1 + 2 * x2) / 3, y1 + _HIGH
        canvas.add("line", x1=f"{x1:.0f}", y1=y1, x2=f"{x2:.0f}", y2=y2, stroke=INK)
        turn = f"translate({x2:.0f} {y2}) rotate({degrees(atan2(y2 - y1, x2 - x1)):.0f})"
        canvas.add("polygon", points="0,0 -8,3.5 -8,-3.5", transform=turn)
    for notion, (x, y) in tops.items():
        answer, colour = _LOOKS[holds.get(notion)]
        look = {"rx": 6, "fill": colour, "fill_opacity": 0.16, "stroke": colour}
        canvas.add("rect", x=x - _WIDE / 2, y=y, width=_WIDE, height=_HIGH, **look)
        name = wrap(notion, 22)
        for line, part in enumerate(name):
            canvas.text(x, y + 24 - 7 * len(name) + 14 * line, part, "middle")
        label = f"Definition {NOTIONS[notion].definition}: {answer}"
        canvas.text(x, y + 25 + 7 * len(name), label, "middle", font_weight="bold")
    caption = "Which notions of generatability the class has. Each implies those that it points to."
    return canvas.finish("notions", caption, (len(rows) - 1) * _DOWN + _HIGH + 6)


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


def _draw_members(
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


_MOST_MEMBERS, _MOST_REGIONS, _ROW = 12, 32, 20


def _leading(hypotheses: FiniteClass) -> tuple[list[str], list[Region]]:
    """As many of the first members as can be drawn with all their regions."""
    names: list[str] = []
    regions: list[Region] = []
    for hypothesis in hypotheses.members[:_MOST_MEMBERS]:
        more = venn_regions(hypotheses.only([*names, hypothesis.name]))
        if len(more) > _MOST_REGIONS:
            break
        names, regions = [*names, hypothesis.name], more
    return names, [region for region in regions if region.inside]


def _draw_regions(hypotheses: FiniteClass) -> Picture:
    """A row for each hypothesis, and a column for each region that is not empty."""
    names, regions = _leading(hypotheses)
    labels = [*(shortened(name, 20) for name in names), "points"]
    left, band = LETTER * max(map(len, labels)) + 4, len(labels) * _ROW + 12
    canvas, x, top = Canvas(), WIDTH, -band
    for region in sorted(regions, key=lambda region: not region.points.is_finite()):
        size = region.points.size()
        text = str(size) if size is INF or size < 10**5 else f"≥1e{len(str(size)) - 1}"
        half = max(9, LETTER * len(text) // 2 + 4)
        if x + 2 * half > WIDTH:  # The columns go on in a new band below.
            x, top = left + 6, top + band
            for row, label in enumerate(labels):
                canvas.text(left, top + row * _ROW + 10, label, "end")
        for row, name in enumerate(names):
            colour = BLUE if size is INF else ORANGE
            canvas.dot(x + half, top + row * _ROW + 10, colour if name in region.inside else None)
        canvas.text(x + half, top + len(names) * _ROW + 10, text, "middle")
        x += 2 * half
    caption = (
        "Each column is a Venn region: the points that lie in exactly the hypotheses with a large "
        "dot. Its size is below it."
    )
    if len(names) < len(hypotheses.members):
        caption += f" Only the first {len(names)} of {len(hypotheses.members):,} are drawn."
    return canvas.finish("regions", caption, top + band - 8)
