"""The documents behind a report: those that were saved, and those that are made for it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

from limitcheck.checkers.dimension.summaries import nothing_known, summaries
from limitcheck.checkers.documents.analyses import AnalysisDocument
from limitcheck.checkers.documents.games import PlayedGame
from limitcheck.checkers.documents.verification import Verification
from limitcheck.checkers.games.playing import Record, against_adversary
from limitcheck.checkers.runner.deadlines import Deadline, Stopped
from limitcheck.checkers.runner.processes import call, follow
from limitcheck.cli.options import DEFAULT_TIMEOUT
from limitcheck.cli.pictures import Picture, pictures
from limitcheck.cli.progress import Progress
from limitcheck.spec import InputError, Step
from limitcheck.spec.errors import located
from limitcheck.spec.formats import describe_class, load_class, parse_class
from limitcheck.spec.formats.documents import FORMAT, parse_json, read_text, validate

Results: TypeAlias = Verification | AnalysisDocument | PlayedGame

_DRAWING_SECONDS = 15
_ENGINE = "closed-form"
_GENERATOR = "appendix-e"
_MODELS: dict[str, type[Results]] = {
    "verify": Verification,
    "show": Verification,
    "analyze": AnalysisDocument,
    "play": PlayedGame,
}


@dataclass(frozen=True)
class Run:
    """A command's document. `saved_in` is the name of its file, unless it is fresh."""

    document: Results
    saved_in: str | None = None


def read_run(data: object, saved_in: str) -> Run:
    """A command's JSON, checked for its shape and not for its truth."""
    kind = data.get("kind") if isinstance(data, dict) else None
    if not isinstance(data, dict) or not isinstance(kind, str) or kind not in _MODELS:
        raise InputError("expected what verify, show, analyze or play prints with --json")
    if data.get("format") != FORMAT:
        raise InputError(f"this is format {data.get('format')!r}, and we read format {FORMAT}")
    if "versions" not in data:  # or the page would give ours as those of the run
        raise InputError("versions: this key is missing")
    return Run(validate(_MODELS[kind], data), saved_in)


def load_run(path: Path) -> Run:
    with located(path):
        return read_run(parse_json(read_text(path)), path.name)


def holds_results(path: Path) -> bool:
    """Whether a file is a command's output, which no class file can be taken for."""
    try:
        data = parse_json(read_text(path))
    except InputError:
        return False
    return isinstance(data, dict) and "format" in data


def _bounded(deadline: Deadline) -> Deadline:
    """The search on an infinite class need not end, so a class always has a time limit."""
    return deadline.within(DEFAULT_TIMEOUT) if deadline.seconds is None else deadline


def _description(data: Mapping[str, Any]) -> tuple[Step, ...]:
    return describe_class(parse_class(data))


def description(data: Mapping[str, Any]) -> tuple[Step, ...]:
    """The class of a saved document in words."""
    try:
        return call(Deadline(DEFAULT_TIMEOUT), _description, data)
    except (InputError, Stopped) as reason:
        return (f"The definition of this class could not be read: {reason}.",)


def _pictures(analysis: AnalysisDocument) -> Iterator[Picture]:
    hypotheses = None
    with suppress(InputError):
        hypotheses = parse_class(analysis.hypotheses)
    return pictures(hypotheses, analysis)


def drawings(analysis: AnalysisDocument) -> list[Picture]:
    """The pictures of an analysed class that can be drawn in a few seconds."""
    drawn: list[Picture] = []
    with suppress(InputError, Stopped):
        drawn.extend(follow(Deadline(_DRAWING_SECONDS), _pictures, analysis))
    return drawn


def _game(name: str, noise: int) -> Record:
    return against_adversary(load_class(name), _GENERATOR, noise)


def class_runs(name: str, levels: Sequence[int], progress: Progress) -> list[Run]:
    """The analysis as far as it gets, and a game at the first noisy level if one can be played."""
    progress.text = f"analyzing {name}"
    summary, deadline = nothing_known(levels), _bounded(progress.deadline)
    with suppress(Stopped):
        for latest in follow(deadline, summaries, name, levels, _ENGINE):
            summary = latest
    budgets = {"engine": _ENGINE, "timeout": deadline.seconds}
    analysis = AnalysisDocument.of(summary, levels, Path(name).name, budgets=budgets)

    progress.text = f"playing on {name}"
    noise = min(filter(None, levels), default=0)
    try:
        if summary.analysis.levels[noise].value is None:
            raise Stopped(f"NC_{noise} is unknown")
        record = call(_bounded(progress.deadline), _game, name, noise)
    except (InputError, Stopped) as reason:
        explanation = (*analysis.explanation, f"No game was played at noise {noise}: {reason}.")
        return [Run(analysis.model_copy(update={"explanation": explanation}))]
    return [Run(analysis), Run(PlayedGame.of(record, deadline.seconds))]
