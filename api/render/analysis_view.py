"""The analysis of a class, for the terminal and as the steps of a paragraph."""

import sys
from collections.abc import Iterator, Sequence

from limitcheck.questions.class_analysis import AnalysisDocument, LevelEntry, NotionEntry
from limitcheck.render.terminal import heading, printable, say, show_steps, show_table
from limitcheck.spec import INF, Step, Table
from limitcheck.spec.generation import NOTIONS, Infinite, Point
from limitcheck.spec.judgements import Sentence
from limitcheck.spec.sets.languages import show_points

_COLOURS = {"yes": "green", "no": "red", "unknown": "yellow"}
_KNOWN_NOISE = "Generatable in the limit if the noise level is known"
_SHOWN_POINTS = 16
_LONG_ARGUMENT = 3
"""An argument of so many sentences is not repeated for each notion that follows from it."""


def _size(document: AnalysisDocument) -> list[str]:
    if document.cardinality is None:
        return []
    if isinstance(document.cardinality, Infinite):
        return [f"It is infinite and {document.cardinality}."]
    noun = "hypothesis" if document.cardinality == 1 else "hypotheses"
    return [f"It has {document.cardinality:,} distinct {noun}."]


def _points(points: Sequence[Point]) -> str:
    """A long witness starts with shared points and ends with noisy ones, so both ends are shown."""
    if len(points) <= _SHOWN_POINTS:
        return show_points(points)
    start, end = (
        show_points(points[: _SHOWN_POINTS // 2]),
        show_points(points[-_SHOWN_POINTS // 2 :]),
    )
    return f"{start[:-1]}, … {len(points) - _SHOWN_POINTS:,} more …, {end[1:]}"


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


def _levels(document: AnalysisDocument) -> Table:
    first = document.levels[0]
    rows = tuple(
        (str(level.noise), level.text, _witness(level, first)) for level in document.levels
    )
    return Table(("n", "NC_n", "witness"), rows)


def _joined(sentences: Sequence[str]) -> str:
    """One paragraph, which keeps the mathematics of any sentence that knows its own."""
    if not any(isinstance(sentence, Sentence) for sentence in sentences):
        return " ".join(sentences)
    return Sentence(*[part for sentence in sentences for part in (" ", sentence)][1:])


def _notions(document: AnalysisDocument) -> Table:
    """Where several chains start with one long argument, it is given once, by its own notion."""
    starts = {entry.because: key for key, entry in document.notions.items() if entry.because}

    def reasons(entry: NotionEntry) -> list[str]:
        for length in range(_LONG_ARGUMENT, len(entry.because)):
            if source := starts.get(entry.because[:length]):
                verb = "holds" if entry.holds else "fails"
                see = f"Definition {NOTIONS[source].definition} {verb}, as its own entry shows."
                return [see, *entry.reasons[length:]]
        return entry.reasons

    rows = tuple(
        (f"{key} ({NOTIONS[key].definition})", entry.answer, _joined(reasons(entry)))
        for key, entry in document.notions.items()
    )
    return Table(("generatable", "holds", "because"), rows)


def show_analysis(document: AnalysisDocument) -> None:
    """Print the class, its dimension, and each notion with its reasons and assumptions."""
    say(document.name, style="bold")
    show_steps([*document.description, *_size(document)])
    heading(document.formula or "NC_n, level by level")
    show_steps(document.explanation)
    say()
    show_table(_levels(document), indent=2)
    heading("Generatable?")
    for notion, answer, because in _notions(document).rows:
        say(f"{answer:<8}{notion}", style=_COLOURS[answer], indent=2)
        say(because, style="dim", indent=10)
    if known := document.known_noise:
        heading(f"{_KNOWN_NOISE}: {known.answer}")
        say(_joined(known.reasons), style="dim", indent=2)


def show_certificate(sentences: Sequence[str], *, aside: bool) -> None:
    """Print what `--lean` did. `aside` sends it to standard error, clear of JSON or LaTeX."""
    if aside:
        print(printable("\n".join(sentences)), file=sys.stderr)
    else:
        heading("Certificate")
        show_steps(sentences)


def analysis_steps(document: AnalysisDocument) -> Iterator[Step]:
    """The same content, to be read as one paragraph."""
    yield from (*document.description, *_size(document))
    if document.formula:
        yield Sentence("Its Noisy Closure dimension satisfies ", document.formula, ".")
    yield from document.explanation
    yield from (_levels(document), _notions(document))
    if known := document.known_noise:
        yield from (f"{_KNOWN_NOISE}: {known.answer}.", *known.reasons)
