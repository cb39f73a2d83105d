"""The entries of an analysis for one noise level and for one notion, and their tables."""

from collections.abc import Mapping, Sequence
from typing import Self

from pydantic import StrictBool, model_validator

from limitcheck.checkers.kinds.analysis import Analysis
from limitcheck.spec import INF, InputError, Sentence, Table
from limitcheck.spec.formats.documents import Document, Natural, StoredSize
from limitcheck.spec.generation import NOTIONS, Bounds, Point
from limitcheck.spec.sets.languages import show_points
from limitcheck.stored_steps import StoredText

NOT_REACHED = ("The search was stopped before this was looked at.",)
UNNAMED = "The class"
USUAL_LEVELS = range(4)

_SHOWN_POINTS = 16


class LevelEntry(Document):
    """NC_n at one noise level. `witness` lists a sample of the size `lower`, if it is short."""

    noise: Natural
    value: StoredSize | None
    lower: StoredSize
    upper: StoredSize
    witness: tuple[Point, ...] | None
    assumes: tuple[StoredText, ...] = ()
    sample: tuple[Point, ...] | None = None
    """Where NC_n is infinite, one short witness."""

    @model_validator(mode="after")
    def _within_bounds(self) -> Self:
        if self.lower > self.upper or self.value != Bounds(self.lower, self.upper).value:
            raise InputError("the value does not agree with its lower and upper bounds")
        return self

    @classmethod
    def of(cls, noise: int, analysis: Analysis, witness: tuple[Point, ...] | None = None) -> Self:
        """Only an upper bound is ever taken on trust."""
        bounds = analysis.at(noise)
        return cls.model_construct(
            noise=noise,
            value=bounds.value,
            lower=bounds.lower,
            upper=bounds.upper,
            witness=witness,
            assumes=() if bounds.upper is INF else bounds.assumes,
        )

    @property
    def text(self) -> str:
        """The value, or the bounds on it."""
        return str(Bounds(self.lower, self.upper))


class _Reasoned(Document):
    because: tuple[StoredText, ...]
    assumes: tuple[StoredText, ...] = ()


class NotionEntry(_Reasoned):
    """Whether the class has one notion of generatability. None means that no theorem decides."""

    holds: StrictBool | None

    @property
    def answer(self) -> str:
        return {True: "yes", False: "no", None: "unknown"}[self.holds]


class KnownNoiseEntry(_Reasoned):
    """The least noise level at which generation in the limit fails although it is known."""

    first_failing: StoredSize | None

    @property
    def answer(self) -> str:
        """The levels at which a generator that is told the level can succeed."""
        match self.first_failing:
            case None:
                return "unknown"
            case 0:
                return "at no level"
            case 1:
                return "at level 0 only"
            case int(level):
                return f"up to level {level - 1}, and not from {level} on"
        return "at every level"


def level_table(levels: Sequence[LevelEntry]) -> Table:
    """Each level with its value and its witness."""
    rows = tuple((str(level.noise), level.text, _witness(level, levels[0])) for level in levels)
    return Table(("n", "NC_n", "witness"), rows)


def _witness(level: LevelEntry, earlier: LevelEntry) -> str:
    """A long witness that extends the first level's is shown by the points that it adds."""
    if level.sample:
        return f"of any size, such as {show_points(level.sample)}"
    if level.witness is None and level.lower != 0:
        return "of any size" if level.lower is INF else f"{level.lower} points, not listed"
    if not level.witness:
        return "none"
    before = set(earlier.witness or ())
    if len(level.witness) > _SHOWN_POINTS and before and before < set(level.witness):
        added = [point for point in level.witness if point not in before]
        return f"that for n = {earlier.noise}, with {_points(added)}"
    return _points(level.witness)


def _points(points: Sequence[Point]) -> str:
    """A long witness starts with shared points and ends with noisy ones, so both ends are shown."""
    if len(points) <= _SHOWN_POINTS:
        return show_points(points)
    half = _SHOWN_POINTS // 2
    start, end = show_points(points[:half]), show_points(points[-half:])
    return f"{start[:-1]}, … {len(points) - _SHOWN_POINTS:,} more …, {end[1:]}"


def notion_table(notions: Mapping[str, NotionEntry], *, explain: bool) -> Table:
    """Each notion with its answer. No reason is given twice.

    Where a notion's chain of reasons extends another's, the notion follows from that other one. In
    brief it then gets no reason, and the other gets the first sentence of its own. The same goes
    for notions that are unknown for one reason.
    """

    def reasons(notion: str, entry: NotionEntry) -> Sequence[str]:
        alike = [key for key, other in notions.items() if other.because[:1] == entry.because[:1]]
        source = min(alike, key=lambda key: len(notions[key].because))
        if source == notion or (explain and entry.holds is None):
            return entry.because[: None if explain else 1]
        start = notions[source].because
        if explain and entry.because[: len(start)] == start:
            see = f"The answer for {source} is {entry.answer}, as its own entry shows."
            return [see, *entry.because[len(start) :]]
        return entry.because if explain else ()

    def title(notion: str) -> str:
        return f"{notion} ({NOTIONS[notion].definition})" if notion in NOTIONS else notion

    rows = tuple((title(n), e.answer, _paragraph(reasons(n, e))) for n, e in notions.items())
    return Table(("generatable", "holds", "because"), rows)


def _paragraph(sentences: Sequence[str]) -> str:
    """The sentences joined, with the mathematics of any that knows its own."""
    if not any(isinstance(sentence, Sentence) for sentence in sentences):
        return " ".join(sentences)
    return Sentence(*[part for sentence in sentences for part in (" ", sentence)][1:])
