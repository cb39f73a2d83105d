"""What `analyze --json` prints. The terminal, LaTeX and the report all show this one document."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Literal, Self

from pydantic import Field, StrictBool, model_validator

from limitcheck.checkers.kinds.summaries import Summary
from limitcheck.render.assumed import assumes_sentences
from limitcheck.spec import INF, InputError
from limitcheck.spec.formats.descriptions import show_names
from limitcheck.spec.formats.documents import Document, Integer, Natural, StoredSize
from limitcheck.spec.generation import Bounds, Infinite, Point
from limitcheck.spec.judgements import Math, Sentence
from limitcheck.spec.kinds.witnesses import Line, MinimalSubfamily, Witness
from limitcheck.stamps import Stamped
from limitcheck.stored_steps import StoredStep, StoredText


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

    @property
    def text(self) -> str:
        """The value, or the bounds on it."""
        return str(Bounds(self.lower, self.upper))


class LineEntry(Document):
    """The line slope·n + intercept."""

    slope: Integer
    intercept: Integer


class _Reasoned(Document):
    because: tuple[StoredText, ...]
    assumes: tuple[StoredText, ...] = ()

    @property
    def reasons(self) -> list[str]:
        """The chain of reasons, followed by what it takes on trust."""
        return [*self.because, *assumes_sentences(self.assumes)]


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


class AnalysisDocument(Stamped):
    """NC_n of a class and its notions, as far as they were found."""

    kind: Literal["analyze"] = "analyze"
    name: str
    hypotheses: Annotated[dict[str, Any] | None, Field(alias="class")]
    cardinality: Infinite | Natural | None = None
    formula: StoredText | None
    levels: Annotated[tuple[LevelEntry, ...], Field(min_length=1)]
    lines: tuple[LineEntry, ...] | None = None
    """The lines whose maximum is NC_n, if they are all known."""
    explanation: tuple[StoredText, ...]
    """The reasons for the formula and the levels, with what those alone assume."""
    assumes: tuple[StoredText, ...] = ()
    """Everything that any statement in the document assumes."""
    notions: dict[str, NotionEntry]
    known_noise: KnownNoiseEntry | None = None
    """Only a document of the first release lacks this."""
    certificate: dict[str, Any] | None = None
    """What `--lean` wrote and whether Lean checked it: the fields of a `CertificateReport`."""
    description: Annotated[tuple[StoredStep, ...], Field(exclude=True)] = ()
    """The class in words. The JSON has its data in place of this."""

    @classmethod
    def of(cls, summary: Summary, levels: Sequence[int], name: str, **more: Any) -> Self:
        """The document for a summary, and any `more` fields. `name` serves a class without one."""
        analysis, known = summary.analysis, summary.known_noise
        shown = [analysis.levels[n] for n in (*levels, 0) if n in analysis.levels]
        assumed = [text for bounds in shown for text in _assumes(bounds)]
        assumed += analysis.assumes if analysis.complete else ()
        elsewhere = [text for decision in summary.notions.values() for text in decision.assumes]
        lines = [LineEntry(slope=line.slope, intercept=line.intercept) for line in analysis.lines]
        content = {
            "name": (summary.data or {}).get("name") or name,
            "class": summary.data,
            "cardinality": summary.cardinality,
            "formula": summary.formula,
            "levels": [_level(summary, noise) for noise in levels],
            "lines": lines if analysis.complete else None,
            "explanation": [*_reasons(summary), *assumes_sentences(assumed)],
            "assumes": list(dict.fromkeys([*assumed, *elsewhere, *known.assumes])),
            "notions": {
                notion: NotionEntry(holds=d.holds, because=d.because, assumes=d.assumes)
                for notion, d in summary.notions.items()
            },
            "known_noise": vars(known),
            "description": summary.description,
        }
        return cls.model_validate(content | more)


def _assumes(bounds: Bounds) -> tuple[str, ...]:
    """Only an upper bound is ever taken on trust."""
    return () if bounds.upper is INF else bounds.assumes


def _level(summary: Summary, noise: int) -> LevelEntry:
    bounds = summary.analysis.levels[noise]
    return LevelEntry(
        noise=noise,
        value=bounds.value,
        lower=bounds.lower,
        upper=bounds.upper,
        witness=summary.samples.get(noise),
        assumes=_assumes(bounds),
        sample=summary.examples.get(noise),
    )


def _reasons(summary: Summary) -> Iterator[str]:
    """Each bound with its proof, or with what its witness says if time ran out before that."""
    analysis = summary.analysis
    for witness, line in summary.grounds.items():
        first, *steps = summary.proofs.get(witness) or (_why(line, witness),)
        yield from (Sentence(Math(str(line or INF)), ": ", first), *steps)
    if analysis.complete and not analysis.lines:
        yield "No sample has a finite closure other than ⊥."


def _why(line: Line | None, witness: Witness) -> str:
    if line is None or not isinstance(witness, MinimalSubfamily):
        return str(witness)
    shared = {0: "no point", 1: "1 point"}.get(line.intercept, f"{line.intercept} points")
    return (
        f"the hypotheses {show_names(witness.members)} share {shared}, and infinitely many when "
        "any one is left out."
    )
