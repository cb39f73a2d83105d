"""Drawings of a class and its notions, as SVG. The notebook, the report and files share them."""

from collections.abc import Iterator

from limitcheck.checkers.documents.analyses import AnalysisDocument
from limitcheck.cli.pictures.canvas import Picture
from limitcheck.cli.pictures.members import draw_members
from limitcheck.cli.pictures.notions import draw_notions
from limitcheck.cli.pictures.regions import draw_regions
from limitcheck.spec.generation import HypothesisClass

__all__ = ["Picture", "pictures"]


def pictures(hypotheses: HypothesisClass | None, document: AnalysisDocument) -> Iterator[Picture]:
    """Each drawing that suits the class, the quickest first.

    All but the first do set arithmetic, so call this in a worker and keep what it yields in time.
    """
    yield draw_notions({notion: entry.holds for notion, entry in document.notions.items()})
    if hypotheses is None:
        return
    if picture := draw_members(hypotheses, document.levels):
        yield picture
    if (finite := hypotheses.listed()) is not None:
        yield draw_regions(finite)
