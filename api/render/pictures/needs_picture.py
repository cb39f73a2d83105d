"""The plot of the examples that a generator needs at each noise level, beside NC_n + 1."""

from collections.abc import Mapping

from limitcheck.render.pictures.canvas import BLUE, FAINT, ORANGE, Canvas, Picture
from limitcheck.spec import INF, Size

_HEIGHT, _BAR, _TOP = 150, 22, 40


def draw_needs(needs: Mapping[int, Size], least: Mapping[int, Size | None]) -> Picture:
    """Two bars for each level, each under its value. A value that is not finite has no bar."""
    canvas, floor, width = Canvas(), _TOP + _HEIGHT, 3 * _BAR * len(needs)
    most = max((v for v in (*needs.values(), *least.values()) if isinstance(v, int)), default=1)
    canvas.add("line", x1=0, x2=width, y1=floor, y2=floor, stroke=FAINT)
    canvas.text(0, 6, "examples needed", fill=ORANGE)
    canvas.text(120, 6, "NC_n + 1", fill=BLUE)
    for place, (noise, needed) in enumerate(needs.items()):
        middle = (3 * place + 1.5) * _BAR
        canvas.text(middle, floor + 12, f"n = {noise}", "middle")
        for x, value, colour in ((middle - _BAR, needed, ORANGE), (middle, least.get(noise), BLUE)):
            height = 0 if value is None or value is INF else round(_HEIGHT * value / most, 1)
            canvas.add(
                "rect", x=x + 1, y=floor - height, width=_BAR - 2, height=height, fill=colour
            )
            label = "?" if value is None else str(value)
            canvas.text(x + _BAR / 2, floor - height - 9, label, "middle", fill=colour)
    caption = (
        "The distinct examples that the generator needed at each noise level n, beside the least "
        "that any generator needs."
    )
    return canvas.finish("needs", caption, width, floor + 24)
