"""A sample with its version space and closure: what `closure` prints and saves."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field

from limitcheck.checkers.documents.base import Saved
from limitcheck.spec import INF, Judgement, holds, limits, violated
from limitcheck.spec.formats import StoredClass, StoredPoint
from limitcheck.spec.formats.class_files import defines
from limitcheck.spec.formats.documents import Document, Natural, StoredSize, portable
from limitcheck.spec.generation import (
    HypothesisClass,
    Infinite,
    Language,
    Point,
    Unsettled,
    version_space,
)
from limitcheck.spec.generation import closure as closure_of
from limitcheck.spec.generation.classes import Cardinality
from limitcheck.spec.sets.languages import show_points

_NAMED = 8
_ALL_NAMED = 100


class VersionSpace(Document):
    """`members` names all of a listed class or of one with up to 100, and otherwise a few."""

    cardinality: Infinite | Natural | None
    """None where the class cannot tell its size."""
    members: tuple[str, ...]

    @classmethod
    def of(cls, consistent: HypothesisClass) -> Self:
        cardinality: Cardinality | None = None
        with suppress(Unsettled):
            cardinality = consistent.cardinality()
        many = not isinstance(cardinality, int) or cardinality > _ALL_NAMED
        # Where the size is unknown, the search for a second member might never end.
        wanted = 1 if cardinality is None else _NAMED if many else _ALL_NAMED
        names: tuple[str, ...] = ()
        with suppress(Unsettled):
            named = consistent.listed() or consistent.first(wanted)
            names = tuple(h.name for h in named.members)
        return cls(cardinality=cardinality, members=names)


class ClosureDocument(Saved):
    """The closure of one sample."""

    kind: Literal["closure"] = "closure"
    hypotheses: Annotated[StoredClass, Field(alias="class")]
    sample: tuple[StoredPoint, ...]
    noise: Natural
    size: StoredSize | None
    """None for ⊥."""
    closure: Any
    """The points if there are at most 10,000, and otherwise "bottom", "inf" or None."""
    formula: str | None = None
    """The closure as a hypothesis of a class file. None for ⊥, and where no formula can say it."""
    notation: str | None = None
    """The closure for a reader."""
    version_space: VersionSpace | None = None

    @classmethod
    def of(
        cls, hypotheses: HypothesisClass, sample: Sequence[Point], noise: int, **stamp: Any
    ) -> Self:
        consistent = version_space(hypotheses, sample, noise)
        found: dict[str, Any] = {"size": None, "closure": "bottom", "notation": "⊥"}
        if not consistent.is_empty():
            found = _described(consistent.core())
        given: dict[str, Any] = {"class": hypotheses, "sample": sample, "noise": noise}
        return cls(**stamp, **given, **found, version_space=VersionSpace.of(consistent))

    def replay(self, claims: Path | None = None) -> Iterator[tuple[str, Judgement]]:
        yield "the closure", self._judge()

    def _judge(self) -> Judgement:
        found = self.of(self.hypotheses, self.sample, self.noise)
        space = found.version_space
        if space is not None and self.version_space not in (None, space):
            return violated(f"The version space is {', '.join(space.members) or 'empty'}.")
        step = f"At noise {self.noise} the closure is {found.notation}."
        if (self.size, self.closure) != (found.size, found.closure):
            return violated(step)
        if self.formula not in (None, found.formula):
            # Another version of isl may write the same set in another way.
            common = closure_of(self.hypotheses, self.sample, self.noise)
            if common is None or not defines(self.formula, common):
                return violated(step, f"The saved formula, {self.formula}, defines another set.")
        return holds(step)


def _described(common: Language) -> dict[str, Any]:
    size = common.size()
    listed: Any = "inf" if size is INF else None
    if size <= limits.LISTED_POINTS:
        points: list[Any] = list(common)  # strings come in order; integers by absolute value
        listed = points if points and isinstance(points[0], str) else sorted(points)
    notation = show_points(listed) if isinstance(listed, list) else str(common)
    return {
        "size": size,
        "closure": portable(listed),
        "formula": common.formula(),
        "notation": notation,
    }
