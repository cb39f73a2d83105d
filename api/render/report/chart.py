"""The plot of NC_n against n. Values may be far beyond the range of a float."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any
from xml.etree.ElementTree import SubElement

from limitcheck.render.pictures.canvas import BLUE, FAINT, ORANGE, WIDTH, Canvas, Picture
from limitcheck.spec import INF, Size

_LEFT, _RIGHT, _BOTTOM, _TOP, _INFINITY = 64, WIDTH - 12, 190, 38, 8


def _ticks(largest: int) -> range:
    """At most seven round numbers from 0, the last of them at least `largest`."""
    unit = 10 ** max(0, Decimal(largest).adjusted() - 1)
    step = next(unit * k for k in (1, 2, 5, 10, 20) if 6 * unit * k >= largest)
    return range(0, max(largest, 1) + step, step)


def _label(size: Size) -> str:
    return str(size) if size is INF or size < 10**5 else f"{Decimal(size):.1e}".replace("+", "")


def chart(levels: Sequence[Any]) -> Picture:
    """A dot for each level. One whose value is unknown is drawn from bound to bound."""
    finite = [v for level in levels for v in (level.lower, level.upper) if v is not INF]
    across, up = _ticks(max(level.noise for level in levels)), _ticks(max(finite, default=0))
    canvas, caption, trend = Canvas(), "The dimension against the noise level n.", ""

    def x(noise: int) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * (noise / across[-1]), 1)

    def y(size: Size) -> float:
        return _INFINITY if size is INF else round(_BOTTOM - (_BOTTOM - _TOP) * (size / up[-1]), 1)

    sizes: list[Size] = [*up, *{level.upper for level in levels if level.upper is INF}]
    for size in sizes:
        canvas.add("path", d=f"M{_LEFT - 8} {y(size)}H{WIDTH}", stroke=FAINT, opacity=0.4)
        canvas.text(_LEFT - 14, y(size), _label(size), "end")
    for noise in across:
        canvas.text(x(noise), _BOTTOM + 14, _label(noise), "middle")
    for level in sorted(levels, key=lambda level: level.noise):
        dot, look = f"{x(level.noise)} {y(level.lower)}", {"fill": BLUE}
        if level.value is None:
            look = {"fill": "none", "stroke": ORANGE}
            canvas.add("path", d=f"M{dot}V{y(level.upper)}", stroke_dasharray=3, **look)
        elif trend and level.value is not INF:
            canvas.add("path", d=f"M{trend}L{dot}", stroke=BLUE, stroke_width=1.5)
        trend = dot if isinstance(level.value, int) else ""
        circle = canvas.add("circle", cx=x(level.noise), cy=y(level.lower), r=4, **look)
        SubElement(circle, "title").text = f"NC_{level.noise}: {level.text}"
    if any(level.value is None for level in levels):
        caption += " An open dot is a lower bound, and its dashes reach the upper bound."
    return canvas.finish("levels", caption, _BOTTOM + 22)
