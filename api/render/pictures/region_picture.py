"""Which Venn regions of a finite class lie in which hypotheses."""

from limitcheck.render.pictures.canvas import BLUE, LETTER, ORANGE, Canvas, Picture, shortened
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
    labels = [shortened(name, 24) for name in names]
    canvas, bottom = Canvas(), len(names) * _ROW + 10
    x = LETTER * max(map(len, [*labels, "points"])) + 4
    for row, label in enumerate([*labels, "points"]):
        canvas.text(x, row * _ROW + 10, label, "end")
    x += 6
    for region in sorted(regions, key=lambda region: not region.points.is_finite()):
        size = region.points.size()
        text = str(size) if size is INF or size < 10**5 else f"≥1e{len(str(size)) - 1}"
        half = max(11, LETTER * len(text) // 2 + 4)
        for row, name in enumerate(names):
            colour = BLUE if size is INF else ORANGE
            canvas.dot(x + half, row * _ROW + 10, colour if name in region.inside else None)
        canvas.text(x + half, bottom, text, "middle")
        x += 2 * half
    caption = (
        "Each column is a Venn region: the points that lie in exactly the hypotheses with a large "
        "dot. Its size is below it."
    )
    if len(names) < len(hypotheses.members):
        caption += f" Only the first {len(names)} of {len(hypotheses.members):,} are drawn."
    return canvas.finish("regions", caption, x, bottom + 10)
