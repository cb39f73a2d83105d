"""The documents behind a report: those that were saved, and those that are made for it."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

from limitcheck import DEFAULT_TIMEOUT
from limitcheck.checkers.attack.playing import against_adversary
from limitcheck.checkers.runner.deadlines import Deadline, Stopped
from limitcheck.checkers.runner.processes import call
from limitcheck.questions.class_analysis import ClassAnalysis, analyze
from limitcheck.questions.played_game import PlayedGame
from limitcheck.questions.verification import Verification
from limitcheck.render.progress import Progress
from limitcheck.spec import InputError
from limitcheck.spec.errors import located
from limitcheck.spec.formats import load_class
from limitcheck.spec.formats.documents import FORMAT, parse_json, read_text, validate

Results: TypeAlias = Verification | ClassAnalysis | PlayedGame

_MODELS: dict[str, type[Results]] = {
    "verify": Verification,
    "show": Verification,
    "analyze": ClassAnalysis,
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


def class_runs(name: str, levels: Sequence[int], jobs: int | None, progress: Progress) -> list[Run]:
    """The analysis as far as it gets, and a game at the first noisy level if one can be played."""
    progress.update(f"analyzing {name}")
    deadline = _bounded(progress.deadline)
    analysis = analyze(name, levels, jobs=jobs, timeout=deadline.remaining() or 0.001)
    if analysis.name == name:
        analysis = analysis.model_copy(update={"name": Path(name).name})

    progress.update(f"playing on {name}")
    noise = min(filter(None, levels), default=0)
    try:
        if analysis.bounds(noise).value is None:
            raise Stopped(f"NC_{noise} is unknown")
        record = call(
            _bounded(progress.deadline), lambda: against_adversary(load_class(name), noise=noise)
        )
    except (InputError, Stopped) as reason:
        explanation = (*analysis.explanation, f"No game was played at noise {noise}: {reason}.")
        return [Run(analysis.model_copy(update={"explanation": explanation}))]
    return [Run(analysis), Run(PlayedGame.of(record, deadline.seconds))]
