"""Fresh results for the report, as the documents that `verify`, `analyze` and `play` print."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from limitcheck.checkers.claims.searches import Budget
from limitcheck.checkers.claims.tasks import Task, verify_all
from limitcheck.checkers.dimension.summaries import nothing_known, summaries
from limitcheck.checkers.games.playing import PLAYERS, Record, against_adversary
from limitcheck.checkers.runner.deadlines import Deadline, Stopped
from limitcheck.checkers.runner.pools import Pool
from limitcheck.checkers.runner.processes import call, follow
from limitcheck.cli import outputs
from limitcheck.cli.options import DEFAULT_TIMEOUT
from limitcheck.cli.progress import Progress
from limitcheck.cli.report.documents import Run, read_run
from limitcheck.cli.views.analysis import analysis_json
from limitcheck.cli.views.claims import report_json
from limitcheck.cli.views.games import game_json
from limitcheck.spec import InputError
from limitcheck.spec.formats import load_class

_ENGINE = "closed-form"
_GENERATOR = "appendix-e"


def _run(kind: str, content: Mapping[str, Any], **header: Any) -> Run:
    return read_run(outputs.json_text(outputs.document(kind, content, **header)))


def _bounded(deadline: Deadline) -> Deadline:
    """The search on an infinite class need not end, so a class always has a time limit."""
    return Deadline(DEFAULT_TIMEOUT, deadline.waiting) if deadline.seconds is None else deadline


def claims_run(tasks: Sequence[Task], budget: Budget, progress: Progress, jobs: int | None) -> Run:
    def advance(done: int) -> None:
        progress.text = f"{done} of {len(tasks)} claims done"

    advance(0)
    reports = verify_all(tasks, Pool(progress.deadline, jobs), advance)
    budgets = {"thorough": budget.thorough, "timeout": progress.deadline.seconds}
    return _run("verify", {"claims": list(map(report_json, reports))}, seed=budget.seed, **budgets)


def _game(name: str, noise: int) -> Record:
    return against_adversary(load_class(name), PLAYERS[_GENERATOR], noise, None)


def class_runs(name: str, levels: Sequence[int], progress: Progress) -> list[Run]:
    """The analysis as far as it gets, and a game at the first noisy level if one can be played."""
    progress.text = f"analyzing {name}"
    summary, deadline = nothing_known(levels), _bounded(progress.deadline)
    with suppress(Stopped):
        for latest in follow(deadline, summaries, name, levels, _ENGINE):
            summary = latest
    content = analysis_json((summary.data or {}).get("name") or Path(name).name, summary, levels)

    progress.text = f"playing on {name}"
    noise, games = min(filter(None, levels), default=0), []
    try:
        if summary.analysis.levels[noise].value is None:
            raise Stopped(f"NC_{noise} is unknown")
        record = call(_bounded(progress.deadline), _game, name, noise)
        game = {"class": summary.data, **game_json(record, _GENERATOR)}
        games.append(_run("play", game, timeout=deadline.seconds))
    except (InputError, Stopped) as reason:
        content["explanation"].append(f"No game was played at noise {noise}: {reason}.")
    return [_run("analyze", content, engine=_ENGINE, timeout=deadline.seconds), *games]
