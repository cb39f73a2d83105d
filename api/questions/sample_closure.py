"""A sample with its version space and closure: what `closure` prints and saves."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field

from limitcheck.spec import INF, Judgement, holds, limits, violated
from limitcheck.spec.formats import StoredClass, StoredPoint
from limitcheck.spec.formats.class_files import defines
from limitcheck.spec.formats.documents import Document, Natural, StoredSize, portable
from limitcheck.spec.generation import (
    FiniteClass,
    HypothesisClass,
    Infinite,
    Point,
    Unsettled,
    version_space,
)
from limitcheck.spec.generation.classes import Cardinality
from limitcheck.spec.sets.languages import show_points
from limitcheck.stamps import Saved

_NAMED = 8
_ALL_NAMED = 100
_LONG_SAMPLE = 50


class VersionSpace(Document):
    """`members` names all of a listed class or of one with up to 100, and otherwise a few."""

    cardinality: Infinite | Natural | None
    """None where the class cannot tell its size."""
    members: tuple[str, ...]

    @classmethod
    def of(cls, consistent: HypothesisClass, examples: int) -> Self:
        cardinality: Cardinality | None = None
        with suppress(Unsettled):
            cardinality = consistent.cardinality()
        wanted = _ALL_NAMED if _is_few(cardinality) else _NAMED
        # A second member may not exist where the size is unknown, and a long sample can push it
        # far down an infinite list.
        if cardinality is None or (isinstance(cardinality, Infinite) and examples > _LONG_SAMPLE):
            wanted = 1
        names: tuple[str, ...] = ()
        with suppress(Unsettled):
            named = consistent.listed() or consistent.first(wanted)
            names = tuple(h.name for h in named.members)
        return cls(cardinality=cardinality, members=names)


def _is_few(cardinality: Cardinality | None) -> bool:
    return isinstance(cardinality, int) and cardinality <= _ALL_NAMED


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
        given: dict[str, Any] = {"class": hypotheses, "sample": sample, "noise": noise}
        space = VersionSpace.of(consistent, len(sample))
        return cls(**stamp, **given, **_described(consistent), version_space=space)

    def replay(self, claims: Path | None = None) -> Iterator[tuple[str, Judgement]]:
        yield "the closure", self._judge()

    def _judge(self) -> Judgement:
        consistent = version_space(self.hypotheses, self.sample, self.noise)
        if self.version_space and (fault := self._fault(self.version_space, consistent)):
            return violated(fault)
        found = _described(consistent)
        step = f"At noise {self.noise} the closure is {found['notation']}."
        if (self.size, self.closure) != (found["size"], found["closure"]):
            return violated(step)
        # Another version of isl may write the same set in another way.
        if self.formula not in (None, found["formula"]) and (
            consistent.is_empty() or not defines(self.formula, consistent.core())
        ):
            return violated(step, f"The saved formula, {self.formula}, defines another set.")
        return holds(step)

    def _fault(self, saved: VersionSpace, consistent: HypothesisClass) -> str | None:
        """What is untrue in the saved version space. Its members may come in any order."""
        if saved.cardinality is not None and saved.cardinality != consistent.cardinality():
            return f"The size of the version space is {consistent.cardinality()}."
        named = FiniteClass(consistent.universe, map(self.hypotheses.member, saved.members))
        examples = set(self.sample)
        for member in named.members:
            if member.misses(examples) > self.noise:
                return f"{member.name} misses too many examples to be in the version space."
        if (listed := consistent.listed()) is not None:
            complete = {h.name for h in listed.members} == set(saved.members)
        else:
            complete = not _is_few(saved.cardinality) or named.cardinality() == saved.cardinality
        return None if complete else "The version space has a member that the file does not name."


def _described(consistent: HypothesisClass) -> dict[str, Any]:
    """The fields that give the closure of a sample with this version space."""
    if consistent.is_empty():
        return {"size": None, "closure": "bottom", "formula": None, "notation": "⊥"}
    common = consistent.core()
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
