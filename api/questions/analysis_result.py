"""What `analyze` answers about a class, and how that answer is shown, drawn and saved."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import Field

from limitcheck import DEFAULT_TIMEOUT
from limitcheck.answers import Answer, FilePath, notebook_html
from limitcheck.checkers.kinds.analysis import Analysis
from limitcheck.checkers.kinds.explanations import proof_steps
from limitcheck.checkers.runner.deadlines import Deadline, Stopped
from limitcheck.checkers.runner.processes import call, follow
from limitcheck.questions.analysis_entries import (
    NOT_REACHED,
    UNNAMED,
    USUAL_LEVELS,
    KnownNoiseEntry,
    LevelEntry,
    NotionEntry,
    level_table,
    notion_table,
)
from limitcheck.render.assumed import assumes_sentences, assumptions_in
from limitcheck.render.progress import Progress
from limitcheck.spec import INF, InputError, Sentence, Size, Step, Table
from limitcheck.spec.counts import natural
from limitcheck.spec.formats import parse_class
from limitcheck.spec.formats.documents import Natural
from limitcheck.spec.formats.files import refuse_input, write_file
from limitcheck.spec.generation import Bounds, HypothesisClass, Infinite, Point, Unsettled
from limitcheck.spec.kinds.witnesses import Line, Witness
from limitcheck.spec.wording import and_list, counted
from limitcheck.stamps import Stamped
from limitcheck.stored_steps import StoredStep, StoredText

if TYPE_CHECKING:
    from limitcheck.checkers.proofs.certificates.certifying import Certificate
    from limitcheck.render.pictures.canvas import Picture
    from limitcheck.spec.kinds.families.traps import Trap

_COLOURS = {"yes": "green", "no": "red", "unknown": "yellow"}
_KNOWN_NOISE = "Generatable in the limit if the noise level is known"
_WIDTH = 100
_BRIEF_PROOF = 2
"""So many sentences of each proof are shown unless every reason is asked for."""
_DRAWING_SECONDS = 15


class _Formula(Sentence):
    """A sentence that a notebook sets as mathematics."""

    def _repr_latex_(self) -> str:
        from limitcheck.render.latex import escape

        return escape(self)


class WrittenCertificate(Answer):
    """A Lean file that was written. It has the fields of `certificate` in `analyze --json`."""

    def __init__(self, certificate: "Certificate", path: Path) -> None:
        self._report, self._sentences = certificate.data(), certificate.sentences(path)
        self.shortfall = certificate.shortfall
        vars(self).update(self._report)

    @property
    def headline(self) -> str:
        return " ".join(self._sentences)

    @property
    def success(self) -> bool | None:
        return None if self.shortfall else True

    def steps(self, *, explain: bool = False) -> Sequence[str]:
        return self._sentences

    def data(self) -> dict[str, Any]:
        return self._report


class ClassAnalysis(Answer, Stamped):
    """What is known of a class. The fields are those of `analyze --json`.

    `notions` maps each notion's id to its answer, with `holds` (None if unknown), `because` and
    `assumes`. If `settled` is false, NC_n is only bounded, and `shortfall` says why.
    """

    kind: Literal["analyze"] = "analyze"
    name: str
    hypotheses: Annotated[dict[str, Any] | None, Field(alias="class")]
    cardinality: Infinite | Natural | None = None
    formula: StoredText | None
    """NC_n for all n in one line, or a lower bound for all n, if either is known."""
    levels: Annotated[tuple[LevelEntry, ...], Field(min_length=1)]
    lines: tuple[Line, ...] | None = None
    """The lines whose maximum is NC_n, if they are all known."""
    explanation: tuple[StoredText, ...]
    """The reasons for the formula and the levels, with what those alone assume."""
    assumes: tuple[StoredText, ...] = ()
    """Everything that any statement in the document assumes."""
    notions: dict[str, NotionEntry]
    known_noise: KnownNoiseEntry = KnownNoiseEntry.model_construct(
        first_failing=None, because=NOT_REACHED
    )
    certificate: dict[str, Any] | None = None
    """What `--lean` wrote and whether Lean checked it: `whole`, `proves`, `missing`, `lean`."""
    description: Annotated[tuple[StoredStep, ...], Field(exclude=True)] = ()
    """The class in words. The JSON has its data in place of this."""

    # The JSON holds none of what follows, so an answer that is read back from it has the defaults.
    _analysis: Analysis | None = None
    _proofs: Mapping[Witness, tuple[str, ...]] = {}
    _listed: bool = False
    _trap: "tuple[Trap, Size] | None" = None
    """The trap that needs least noise, with that noise, if any trap was found."""
    _unfiled: HypothesisClass | None = None
    """The class itself, if no class file describes it."""
    _stopped: Stopped | None = None
    _written: WrittenCertificate | None = None
    _unwritten: str | None = None
    """What is missing from the certificate or the pictures that were asked for."""
    _pictures: "Mapping[str, Picture] | None" = None

    @property
    def analysis(self) -> Analysis:
        """The bounds and the lines, with their certificates."""
        read = {e.noise: Bounds(e.lower, e.upper, None, e.assumes) for e in self.levels}
        return self._analysis or Analysis(read, {})

    @property
    def settled(self) -> bool:
        """Whether every level has its value, and no search for further lines is open."""
        return self.analysis.settled

    @property
    def stopped(self) -> Stopped | None:
        """Why the work was cut short, if it was."""
        return self._stopped

    @property
    def trap(self) -> "Trap | None":
        """The certificate that generation in the limit fails, if one was found."""
        return self._trap and self._trap[0]

    @property
    def shortfall(self) -> str | None:
        """Why the command exits with the status for "unknown", if it does."""
        if not self.settled:
            return str(self._stopped or "no search closed the gap between the bounds")
        return self._unwritten

    @property
    def success(self) -> bool | None:
        return None if self.shortfall else True

    def bounds(self, noise: int) -> Bounds:
        """What is known of NC_n at any level, with the witness and the assumptions."""
        return self.analysis.at(natural(noise, "a noise level"))

    def nc(self, noise: int) -> Size:
        """NC_n, as an integer or `INF`. Raises `Unsettled` if it is only bounded."""
        if (bounds := self.bounds(noise)).value is None:
            raise Unsettled(f"NC_{noise} is {bounds}")
        return bounds.lower

    def witness(
        self, noise: int, size: int | None = None, *, timeout: float | None = DEFAULT_TIMEOUT
    ) -> list[Point]:
        """A sample with a finite closure: the largest known, or else one of the given size."""
        bounds = self.bounds(noise)
        wanted = bounds.lower if size is None else natural(size, "the size of a witness")
        if wanted is INF:
            raise InputError(f"NC_{noise} is infinite, so say how many points the witness needs")
        if wanted > bounds.lower:
            raise InputError(f"no witness of {wanted} points is known: NC_{noise} is {bounds}")
        if (found := bounds.witness) is None or wanted == 0:
            return []
        count: int = wanted
        with Progress("listing the witness", timeout) as progress:
            return call(progress.deadline, lambda: found.sample(self._class(), noise, count))

    def certify(
        self, path: FilePath, *, timeout: float | None = DEFAULT_TIMEOUT
    ) -> WrittenCertificate:
        """Write a Lean proof of the formula, and have it checked if `lean` is on the path."""
        with Progress("writing the certificate", timeout) as progress:
            return self._certified(Path(path), progress.deadline)

    def _certified(self, path: Path, deadline: Deadline) -> WrittenCertificate:
        from limitcheck.checkers.proofs.certificates.certifying import certify

        if self.hypotheses is None:
            raise InputError("a certificate states a class file, and none describes this class")
        refuse_input(path)
        found = certify(self.hypotheses, self.analysis, deadline)
        if found.file:
            write_file(path, found.file.text())
        return WrittenCertificate(found, path)

    @property
    def pictures(self) -> "Mapping[str, Picture]":
        """Those of the drawings "notions", "members" and "regions" that suit the class."""
        if self._pictures is None:
            self._pictures = drawn = dict[str, "Picture"]()
            with suppress(InputError, Stopped):  # one that takes long is left out
                drawn.update((picture.name, picture) for picture in self._drawings())
        return self._pictures

    def _drawings(self) -> Iterator["Picture"]:
        from limitcheck.render.pictures.class_pictures import pictures

        holds = {notion: entry.holds for notion, entry in self.notions.items()}
        samples = {level.noise: level.witness or level.sample or () for level in self.levels}
        return follow(Deadline(_DRAWING_SECONDS), pictures, holds, samples, self._class)

    def _class(self) -> HypothesisClass:
        return parse_class(self.hypotheses) if self._unfiled is None else self._unfiled

    def evidence(self) -> dict[str, Any] | None:
        from limitcheck.questions.saved_witnesses import SavedWitnesses

        if self.hypotheses is None or self._analysis is None:
            return None
        bounds = {level.noise: self._analysis.at(level.noise) for level in self.levels}
        return SavedWitnesses.of(
            self.hypotheses, bounds, self._trap, listed=self._listed, budgets=self.budgets
        ).data()

    @property
    def headline(self) -> str:
        answers = [entry.holds for entry in self.notions.values()]
        text = f"{self.formula or 'NC_n is not known for all n'}; "
        text += f"{answers.count(True)} of {len(answers)} notions hold"
        if unknown := answers.count(None):
            text += f", {unknown} unknown"
        if self.assumes:
            text += f" (with {counted(len(self.assumes), 'assumption')})"
        return text

    def steps(self, *, explain: bool = False) -> Iterator[Step]:
        if self.formula:
            yield Sentence("Its Noisy Closure dimension satisfies ", self.formula, ".")
        yield from (*self._about(explain), *self._reasons(explain), self._level_table(explain))
        yield notion_table(self.notions, explain=explain)
        yield f"{_KNOWN_NOISE}: {self.known_noise.answer}."
        yield from (*self._noise_reasons(explain), *self._caveats())

    def certificate_steps(self) -> Sequence[str]:
        """What became of the Lean file, if one was asked for."""
        return () if self._written is None else self._written.steps()

    def show(self, *, explain: bool = False) -> None:
        from limitcheck.render.terminal import say, show_table

        def lines(steps: Iterable[Step], style: str = "", indent: int = 2) -> None:
            for step in steps:
                if isinstance(step, str):
                    say(step, style=style, indent=indent, width=_WIDTH)
                else:
                    show_table(step, indent=indent, width=_WIDTH, rule=explain)

        lines([f"Result: {self.headline}"], "bold", 0)
        lines([f"Class: {self.name}"] * (self.name != UNNAMED), indent=0)
        lines(self._about(explain), indent=0)
        lines(["", self.formula or "NC_n, level by level"], "bold", 0)
        lines([*self._reasons(explain), "", self._level_table(explain)])
        lines(["", "Generatable?"], "bold", 0)
        for notion, answer, because in notion_table(self.notions, explain=explain).rows:
            lines([f"{answer:<8}{notion}"], _COLOURS[answer])
            lines(filter(None, [because]), "dim", 6)
        lines([f"{_KNOWN_NOISE}: {self.known_noise.answer}"], "bold", 0)
        lines(self._noise_reasons(explain), "dim")
        lines(["", *self._caveats()], indent=0)
        lines([] if explain else ["--explain gives proofs."], "dim", 0)
        if written := self.certificate_steps():
            lines(["", "Certificate"], "bold", 0)
            lines(written)

    def _about(self, explain: bool) -> Iterator[Step]:
        yield from self.description if explain else ()
        if isinstance(size := self.cardinality, Infinite):
            yield f"It is infinite and {size}."
        elif size is not None:
            yield f"It has {counted(size, 'distinct hypothesis', 'distinct hypotheses')}."

    def _reasons(self, explain: bool) -> list[str]:
        if self._analysis and not explain:
            return list(proof_steps(self._analysis, self._proofs, _BRIEF_PROOF))
        assumed = assumptions_in(self.explanation)
        return [step for step in self.explanation if step not in assumed]

    def _level_table(self, explain: bool) -> Table:
        """In brief, the usual levels are cut to the first two if the formula gives the rest."""
        usual = [level.noise for level in self.levels] == list(USUAL_LEVELS)
        short = usual and self.settled and self.formula and not explain
        return level_table(self.levels[:2] if short else self.levels)

    def _noise_reasons(self, explain: bool) -> Sequence[str]:
        """In brief, only the last sentence of an unknown answer, which names the open levels."""
        known = self.known_noise
        return known.because if explain else known.because[-1:] * (known.first_failing is None)

    def _caveats(self) -> Iterator[str]:
        """Each assumption once, with the answers that rest on it, and then why the work ended."""
        for phrase, sentence in zip(self.assumes, assumes_sentences(self.assumes), strict=False):
            resting = ["the upper bounds on NC_n"] if sentence in self.explanation else []
            resting += (notion for notion, e in self.notions.items() if phrase in e.assumes)
            resting += ["the known noise levels"] * (phrase in self.known_noise.assumes)
            yield Sentence(sentence, " This bears on ", and_list(resting), ".")
        if self._stopped:
            yield f"The search was stopped: {self._stopped}."

    def _repr_html_(self) -> str:
        from limitcheck.render.html import steps_html

        drawings = "".join(picture.svg for picture in self.pictures.values())
        return notebook_html(steps_html(self.steps(explain=True)) + drawings)

    def _with(self, **changes: Any) -> "ClassAnalysis":
        """A copy with these fields and private attributes, and with all that follows from them."""
        hidden = {key: changes.pop(key) for key in list(changes) if key.startswith("_")}
        copy = self.model_copy(update=changes)
        for key, value in hidden.items():
            setattr(copy, key, value)
        analysis = copy.analysis
        shown = [*(level.assumes for level in copy.levels), LevelEntry.of(0, analysis).assumes]
        assumed = [phrase for each in shown for phrase in each]
        assumed += analysis.assumes if analysis.complete else ()
        others = (
            phrase for e in (*copy.notions.values(), copy.known_noise) for phrase in e.assumes
        )
        derived = {
            "formula": analysis.formula and _Formula(*analysis.formula.parts),
            "lines": tuple(analysis.lines) if analysis.complete else None,
            "explanation": (*proof_steps(analysis, copy._proofs), *assumes_sentences(assumed)),
            "assumes": tuple(dict.fromkeys([*assumed, *others])),
        }
        return copy.model_copy(update=derived)
