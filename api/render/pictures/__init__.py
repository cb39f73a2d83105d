"""Drawings of a class and its notions, as SVG. The notebook, the report and files share them."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from limitcheck.render.pictures.canvas import Picture
from limitcheck.render.pictures.members import draw_members
from limitcheck.render.pictures.notion_picture import draw_notions
from limitcheck.render.pictures.region_picture import draw_regions
from limitcheck.spec import InputError
from limitcheck.spec.generation import HypothesisClass, Point

__all__ = ["Picture", "pictures"]


def pictures(
    holds: Mapping[str, bool | None],
    witnesses: Mapping[int, Sequence[Point]],
    load: Callable[[], HypothesisClass],
) -> Iterator[Picture]:
    """Each drawing that suits the class, the quickest first. Only the first needs no class."""
    yield draw_notions(holds)
    try:
        hypotheses = load()
    except InputError:
        return
    if picture := draw_members(hypotheses, witnesses):
        yield picture
    if (finite := hypotheses.listed()) is not None:
        yield draw_regions(finite)
