"""`lc.analyze`: the dimension of a class, its witnesses, its notions and its pictures."""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from limitcheck import DEFAULT_TIMEOUT
from limitcheck.building import ClassOrName, as_class
from limitcheck.checkers.kinds.analysis import Analysis
from limitcheck.checkers.kinds.summaries import Summary
from limitcheck.checkers.runner.deadlines import Deadline, Stopped
from limitcheck.checkers.runner.processes import call
from limitcheck.questions.analysing import summarise
from limitcheck.questions.class_analysis import AnalysisDocument
from limitcheck.questions.saved_witnesses import SavedWitnesses
from limitcheck.render.analysis_view import analysis_steps
from limitcheck.render.html import steps_html
from limitcheck.render.latex import escape
from limitcheck.render.pictures import Picture, drawings
from limitcheck.spec import INF, InputError, Size
from limitcheck.spec.counts import natural
from limitcheck.spec.formats.files import write_file
from limitcheck.spec.generation import Bounds, HypothesisClass, Point, Unsettled
from limitcheck.wrapped import Wrapped, deadline_of, notebook_html


class _Formula(str):
    """A string that a notebook sets as mathematics."""

    latex: str

    def _repr_latex_(self) -> str:
        return self.latex


def _formula_assumes(analysis: Analysis) -> tuple[str, ...]:
    """Short of all the lines, a formula's only upper bound is on NC_0, beside an infinite NC_1."""
    if analysis.complete:
        return analysis.assumes
    quiet, noisy = (analysis.levels.get(noise, Bounds()) for noise in (0, 1))
    return quiet.assumes if noisy.lower is INF and quiet.upper is not INF else ()


class ClassAnalysis(Wrapped):
    """What is known of a class. Its other attributes are the fields of `analyze --json`.

    `notions` maps each notion's id to its answer, with `holds` (None if unknown), `because` and
    `assumes`. If `settled` is false, NC_n is only bounded, and `stopped` says why.
    """

    def __init__(
        self, source: ClassOrName, summary: Summary, levels: list[int], stopped: Stopped | None
    ) -> None:
        name = "The class" if not isinstance(source, str) else source
        self._source, self._analysis = source, summary.analysis
        self._document = document = AnalysisDocument.of(summary, levels, name)
        self.settled, self.stopped = summary.settled, stopped
        headline = summary.formula or "NC_n is not known for all n"
        if summary.formula and (assumed := _formula_assumes(summary.analysis)):
            headline += f", assuming {' and '.join(assumed)}"
        ending = [f"The search was stopped: {stopped}."] if stopped else []
        saved = SavedWitnesses.of(summary, levels).data() if summary.data else None
        super().__init__(headline, [*analysis_steps(document), *ending], document, saved=saved)

    @property
    def formula(self) -> str | None:
        """NC_n for all n in one line, or a lower bound for all n, if either is known."""
        if self._document.formula is None:
            return None
        formula = _Formula(self._document.formula)
        formula.latex = escape(self._document.formula)
        return formula

    def bounds(self, noise: int) -> Bounds:
        """What is known of NC_n at any level, with the witness and the assumptions."""
        noise, known = natural(noise, "a noise level"), self._analysis.levels
        if noise in known:
            return known[noise]
        infinite = (b for level, b in known.items() if level < noise and b.lower is INF)
        return next(infinite, self._analysis.from_lines(noise))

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
        return call(
            deadline_of(timeout), lambda: found.sample(as_class(self._source), noise, count)
        )

    def certify(
        self, path: str | os.PathLike[str], *, timeout: float | None = DEFAULT_TIMEOUT
    ) -> Wrapped:
        """Write a Lean proof of the formula, and have it checked if `lean` is on the path.

        The answer has the fields of `certificate` in `analyze --json`.
        """
        from limitcheck.checkers.proofs.certificates import certify

        if self._document.hypotheses is None:
            raise InputError("a certificate states a class file, and none describes this class")
        found = certify(self._document.hypotheses, self._analysis, deadline_of(timeout))
        if found.text is not None:
            write_file(Path(path), found.text)
        sentences = list(found.sentences(Path(path)))
        return Wrapped(" ".join(sentences), sentences, found.report)

    @cached_property
    def pictures(self) -> Mapping[str, Picture]:
        """The drawings "notions", "members" and "regions", as far as they suit the class."""
        given = self._source if isinstance(self._source, HypothesisClass) else None
        drawn: list[Picture] = []
        with suppress(Stopped):
            drawn += drawings(self._document, Deadline(), given)
        return {picture.name: picture for picture in drawn}

    def data(self) -> dict[str, Any]:
        """What `analyze --json` prints."""
        return self._document.data()

    def _repr_html_(self) -> str:
        drawings = "".join(picture.svg for picture in self.pictures.values())
        return notebook_html(steps_html(self.steps) + drawings)


def analyze(
    hypotheses: ClassOrName,
    levels: Iterable[int] = range(4),
    *,
    engine: str = "closed-form",
    jobs: int | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> ClassAnalysis:
    """NC_n of a class for all n, with witnesses at the given levels, and the nine notions.

    If time runs out or the worker crashes, the answer holds what was found until then.
    """
    listed = list(dict.fromkeys(natural(level, "a noise level") for level in levels)) or [0]
    summary, stopped = summarise(
        lambda: as_class(hypotheses), listed, deadline_of(timeout), engine, jobs
    )
    return ClassAnalysis(hypotheses, summary, listed, stopped)
