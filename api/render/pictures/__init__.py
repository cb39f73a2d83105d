"""Drawings of a class and its notions, as SVG. The notebook, the report and files share them."""

from collections.abc import Iterator

from limitcheck.checkers.runner.deadlines import Deadline
from limitcheck.checkers.runner.processes import follow
from limitcheck.questions.class_analysis import AnalysisDocument
from limitcheck.render.pictures.canvas import Picture
from limitcheck.render.pictures.members import draw_members
from limitcheck.render.pictures.notion_picture import draw_notions
from limitcheck.render.pictures.region_picture import draw_regions
from limitcheck.spec import InputError
from limitcheck.spec.formats import parse_class
from limitcheck.spec.generation import HypothesisClass

__all__ = ["Picture", "drawings", "pictures"]

_SECONDS = 15


def drawings(
    document: AnalysisDocument, deadline: Deadline, hypotheses: HypothesisClass | None = None
) -> Iterator[Picture]:
    """The pictures as a worker draws them. Raises `Stopped` if they take more than a few seconds.

    Unless the class is given, it is read from the document.
    """
    return follow(deadline.within(_SECONDS), pictures, hypotheses, document)


def pictures(hypotheses: HypothesisClass | None, document: AnalysisDocument) -> Iterator[Picture]:
    """Each drawing that suits the class, the quickest first. Only the first needs no class."""
    yield draw_notions({notion: entry.holds for notion, entry in document.notions.items()})
    if hypotheses is None:
        try:
            hypotheses = parse_class(document.hypotheses)
        except InputError:
            return
    if picture := draw_members(hypotheses, document.levels):
        yield picture
    if (finite := hypotheses.listed()) is not None:
        yield draw_regions(finite)
