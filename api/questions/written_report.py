"""`report`: claims, findings and classes as one HTML page that stands alone."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from limitcheck import DEFAULT_TIMEOUT
from limitcheck.answers import Answer, FilePath
from limitcheck.checkers.attack.playing import against_adversary
from limitcheck.checkers.claims.searches import Budget
from limitcheck.checkers.claims.tasks import Request, plan
from limitcheck.checkers.extras import require_extra
from limitcheck.checkers.runner.deadlines import Deadline
from limitcheck.checkers.runner.pools import Pool
from limitcheck.checkers.runner.processes import call
from limitcheck.questions.class_analysis import analyze
from limitcheck.questions.played_game import PlayedGame
from limitcheck.questions.report_contents import Contents, Run, load_run, refuse_repeats
from limitcheck.questions.verification import carried_out, planned
from limitcheck.render.progress import Progress
from limitcheck.spec import InputError
from limitcheck.spec.formats import load_class
from limitcheck.spec.formats.files import refuse_input, write_file


class WrittenReport(Answer):
    """A page that was written to `path`. `answers` are those that it shows."""

    def __init__(self, path: Path, contents: Contents) -> None:
        self.path, self._success = path, contents.success
        self.answers: list[Answer] = [run.answer for run in contents.runs]

    @property
    def success(self) -> bool | None:
        return self._success

    @property
    def headline(self) -> str:
        ending = {False: " Some results are NOT as expected.", None: " Some results are unknown."}
        return f"Wrote {self.path}.{ending.get(self.success, '')}"

    def steps(self, *, explain: bool = False) -> list[str]:
        return [self.headline]

    def data(self) -> dict[str, object]:
        return {"page": str(self.path), "success": self.success}


def _class_runs(
    name: str, levels: Sequence[int], jobs: int | None, deadline: Deadline
) -> Iterator[Run]:
    analysis = analyze(name, levels, jobs=jobs, timeout=deadline.remaining() or 0.001)
    yield Run(analysis)
    noise = min(filter(None, levels), default=0)
    record = call(deadline, lambda: against_adversary(load_class(name), noise=noise))
    yield Run(PlayedGame.of(record, deadline.seconds))


def _listed(given: FilePath | Iterable[FilePath]) -> list[str]:
    """One name or several, each once."""
    several = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    return list(dict.fromkeys(map(str, several)))


def report(
    page: FilePath,
    *classes: str,
    claims: FilePath | Iterable[FilePath] = (),
    no_claims: bool = False,
    saved: FilePath | Iterable[FilePath] = (),
    noise: Iterable[int] = (),
    title: str = "limitcheck report",
    lean: bool = False,
    thorough: bool = False,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: str | None = None,
    timeout: float | None = None,
) -> WrittenReport:
    """Write a page with the claims that `verify` would select, and a study of each class.

    `saved` names files that commands printed with `--json`, which are shown and not checked again.
    Claims then run only if `claims` names them. `noise` gives the levels to plot.
    """
    path, selection, files = Path(page), _listed(claims), _listed(saved)
    if path.suffix.lower() not in (".html", ".htm"):  # or a class file could be overwritten
        raise InputError("name the page first, with a name that ends in .html")
    if no_claims and (selection or not (classes or files)):
        raise InputError(
            "a report with no claims needs a class or saved results, and names no claims"
        )
    require_extra("report", "jinja2")
    from limitcheck.render.report.page import render

    with Progress("finding the claims", timeout, *classes, *files) as progress:
        refuse_input(path)
        pool, chosen = Pool(progress.deadline, jobs, scheduler), None
        runs = [load_run(Path(name)) for name in files]
        if selection or not (files or no_claims):
            chosen = planned(progress, plan, selection, Request(Budget(thorough, seed), lean))
        refuse_repeats(runs, chosen.asked if chosen else ())
        for name in dict.fromkeys(classes):
            runs += _class_runs(
                name,
                sorted(set(noise) or range(6)),
                jobs,
                progress.deadline.within(DEFAULT_TIMEOUT),
            )
        if chosen:
            runs.insert(0, Run(carried_out(chosen, pool, progress)))
    contents = Contents(runs)
    write_file(path, render(contents, title))
    return WrittenReport(path, contents)
