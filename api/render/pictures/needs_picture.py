"""The plot of the examples that a generator needs at each noise level, beside NC_n + 1."""

from collections.abc import Mapping

from limitcheck.render.pictures.canvas import BLUE, FAINT, ORANGE, WIDTH, Canvas, Picture
from limitcheck.spec import INF, Size

_HEIGHT, _TOP = 150, 40


def draw_needs(needs: Mapping[int, Size], least: Mapping[int, Size | None]) -> Picture:
    """Two bars for each level, each under its value. A value that is not finite has no bar."""
    canvas, floor, bar = Canvas(), _TOP + _HEIGHT, WIDTH / (3 * max(len(needs), 4))
    most = max((v for v in (*needs.values(), *least.values()) if isinstance(v, int)), default=1)
    canvas.add("line", x1=0, x2=WIDTH, y1=floor, y2=floor, stroke=FAINT)
    canvas.text(0, 6, "examples needed", fill=ORANGE)
    canvas.text(120, 6, "NC_n + 1", fill=BLUE)
    for place, (noise, needed) in enumerate(needs.items()):
        middle = (3 * place + 1.5) * bar
        canvas.text(middle, floor + 12, f"n = {noise}" if len(needs) < 8 else str(noise), "middle")
        for x, value, colour in ((middle - bar, needed, ORANGE), (middle, least.get(noise), BLUE)):
            height = 0 if value is None or value is INF else round(_HEIGHT * value / most, 1)
            canvas.add(
                "rect",
                x=x + bar / 20,
                y=floor - height,
                width=0.9 * bar,
                height=height,
                fill=colour,
            )
            label = "?" if value is None else str(value)
            canvas.text(x + bar / 2, floor - height - 9, label, "middle", fill=colour)
    caption = (
        "The distinct examples that the generator needed at each noise level n, beside the least "
        "that any generator needs."
    )
    return canvas.finish("needs", caption, floor + 24)
