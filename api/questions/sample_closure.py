"""`closure`: the version space of a sample, and what its members have in common."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field

from limitcheck import DEFAULT_TIMEOUT
from limitcheck.answers import Answer
from limitcheck.building import ClassOrName, as_class
from limitcheck.checkers.runner.processes import call
from limitcheck.render.progress import Progress
from limitcheck.spec import (
    INF,
    InputError,
    Judgement,
    Math,
    Sentence,
    Step,
    holds,
    limits,
    violated,
)
from limitcheck.spec.counts import natural
from limitcheck.spec.errors import located
from limitcheck.spec.formats.codecs import read_class, read_point, write_class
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
from limitcheck.spec.logic.reading import parse_formula
from limitcheck.spec.logic.solving import solutions
from limitcheck.spec.sets.languages import Language, show_points
from limitcheck.spec.sets.presburger import PresburgerSet
from limitcheck.stamps import Saved
from limitcheck.typed_points import given_points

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

    @property
    def text(self) -> str:
        names = ", ".join(self.members)
        if self.cardinality is None:
            return f"{names}, … (size unknown)" if names else "not empty (size unknown)"
        if isinstance(self.cardinality, Infinite):
            return f"{names}, … (infinite and {self.cardinality})"
        more = ", …" if self.cardinality > len(self.members) else ""
        return f"{names}{more} (size {self.cardinality})" if names else "empty"

    def fault(
        self, whole: HypothesisClass, consistent: HypothesisClass, sample: set[Point], noise: int
    ) -> str | None:
        """What is untrue in this account of `consistent`. Its members may come in any order."""
        if self.cardinality is not None and self.cardinality != consistent.cardinality():
            return f"The size of the version space is {consistent.cardinality()}."
        try:
            named = FiniteClass(consistent.universe, map(whole.member, self.members))
        except InputError as error:
            return f"The version space names no member of the class: {error}."
        for member in named.members:
            if member.misses(sample) > noise:
                return f"{member.name} misses too many examples to be in the version space."
        if (listed := consistent.listed()) is not None:
            complete = {h.name for h in listed.members} == set(self.members)
        else:
            complete = not _is_few(self.cardinality) or named.cardinality() == self.cardinality
        return None if complete else "The version space has a member that the file does not name."


def _is_few(cardinality: Cardinality | None) -> bool:
    return isinstance(cardinality, int) and cardinality <= _ALL_NAMED


class Closure(Answer, Saved):
    """The closure of one sample. The same document is printed, saved and replayed."""

    kind: Literal["closure"] = "closure"
    class_data: Annotated[dict[str, Any], Field(alias="class")]
    sample: tuple[Any, ...]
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
        given: dict[str, Any] = {"class": write_class(hypotheses), "sample": sample, "noise": noise}
        space = VersionSpace.of(consistent, len(sample))
        return cls(**stamp, **given, **_described(consistent), version_space=space)

    @property
    def headline(self) -> str:
        size = "" if self.size is None else f" (size {self.size})"
        return Sentence("Closure: ", Math(self.notation or str(self.closure)), size)

    def steps(self, *, explain: bool = False) -> Iterator[Step]:
        points = list(dict.fromkeys(self.sample))
        shown = Math(show_points(points))
        if len(points) > _LONG_SAMPLE and not explain:
            shown = Math(f"{len(points)} points")
        yield Sentence("Sample: ", shown, f", at noise {self.noise}")
        if self.version_space:
            yield f"Version space: {self.version_space.text}"
        yield self.headline

    def evidence(self) -> dict[str, Any]:
        return self.data()

    def replay(self, claims: Path | None = None) -> Iterator[tuple[str, Judgement]]:
        yield "the closure", self._judge()

    def _judge(self) -> Judgement:
        with located("class"):
            hypotheses = read_class(self.class_data)
        with located("sample"):
            sample = [read_point(point, hypotheses.universe) for point in self.sample]
        consistent = version_space(hypotheses, sample, self.noise)
        if self.version_space and (
            fault := self.version_space.fault(hypotheses, consistent, set(sample), self.noise)
        ):
            return violated(fault)
        found = _described(consistent)
        step = f"At noise {self.noise} the closure is {found['notation']}."
        if (self.size, self.closure) != (found["size"], found["closure"]):
            return violated(step)
        # Another version of isl may write the same set in another way.
        if self.formula not in (None, found["formula"]) and (
            consistent.is_empty() or not _defines(self.formula, consistent.core())
        ):
            return violated(step, f"The saved formula, {self.formula}, defines another set.")
        if self.notation not in (None, found["notation"]) and not self._restates_formula(found):
            return violated(step, f"The file shows it as {self.notation}.")
        return holds(step)

    def _restates_formula(self, found: dict[str, Any]) -> bool:
        """Whether the notation is today's with the saved formula, already checked, put in."""
        if not (self.formula and found["formula"]):
            return False
        return bool(self.notation == found["notation"].replace(found["formula"], self.formula))


def closure(
    hypotheses: ClassOrName,
    sample: Iterable[Point] | str,
    noise: int = 0,
    *,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Closure:
    """What the members that miss at most `noise` points of the sample have in common.

    The answer has `size` (None if there is no such member), `closure`, `formula` and
    `version_space`. The sample is a list of points, or such a list typed as JSON.
    """
    level = natural(noise, "a noise level")

    def closed() -> Closure:
        chosen = as_class(hypotheses)
        points = given_points(sample, chosen, "the sample")
        return Closure.of(chosen, points, level, budgets={"timeout": timeout})

    with Progress("computing the closure", timeout, hypotheses) as progress:
        return call(progress.deadline, closed)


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


def _defines(formula: str, points: Language) -> bool:
    """Whether a text of the form that `Language.formula` gives defines exactly these points."""
    if not isinstance(points, PresburgerSet):
        return formula == points.formula()
    condition = parse_formula(formula, points.coordinates)
    return points.equals(points.like(solutions(condition, points.coordinates)))
