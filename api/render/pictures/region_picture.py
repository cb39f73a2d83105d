"""Which Venn regions of a finite class lie in which hypotheses."""

from limitcheck.render.pictures.canvas import (
    BLUE,
    LETTER,
    ORANGE,
    WIDTH,
    Canvas,
    Picture,
    shortened,
)
from limitcheck.spec import INF
from limitcheck.spec.generation import FiniteClass
from limitcheck.spec.kinds.finite.regions import Region, venn_regions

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


def draw_regions(hypotheses: FiniteClass) -> Picture:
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
