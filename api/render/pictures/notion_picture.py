"""The nine notions of generatability with their arrows, coloured for one class."""

from collections.abc import Mapping
from math import atan2, degrees
from statistics import fmean
from textwrap import wrap

import networkx as nx

from limitcheck.checkers.kinds.notion_laws import ARROWS
from limitcheck.render.pictures.canvas import INK, WIDTH, Canvas, Picture
from limitcheck.spec.generation import NOTIONS

_WIDE, _HIGH, _ACROSS, _DOWN = 160, 50, 168, 72
_LOOKS = {
    True: ("yes", "#2da44e"),
    False: ("no", "#e5534b"),
    None: ("unknown", "#8c959f"),
}


def draw_notions(holds: Mapping[str, bool | None]) -> Picture:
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
