"""`report`: claims, findings and classes as one HTML page that stands alone."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from limitcheck import DEFAULT_TIMEOUT
from limitcheck.answers import Answer, FilePath
from limitcheck.building import ClassOrName, as_class
from limitcheck.checkers.attack.offered_generators import promise_of, promising
from limitcheck.checkers.claims.searches import Budget
from limitcheck.checkers.claims.tasks import Request, plan
from limitcheck.checkers.extras import require_extra
from limitcheck.checkers.runner.deadlines import Deadline, Stopped
from limitcheck.checkers.runner.pools import Pool
from limitcheck.checkers.runner.processes import call
from limitcheck.questions.analysis_result import ClassAnalysis
from limitcheck.questions.attack_result import attack
from limitcheck.questions.class_analysis import analyze
from limitcheck.questions.compared_definitions import compare
from limitcheck.questions.decided_definition import decide
from limitcheck.questions.played_game import play
from limitcheck.questions.report_contents import Contents, Run, load_run, refuse_repeats
from limitcheck.questions.verification import carried_out, planned
from limitcheck.render.progress import Progress
from limitcheck.spec import INF, InputError
from limitcheck.spec.formats.files import refuse_input, write_file
from limitcheck.spec.generation import HypothesisClass, Unsettled, closure_generator

_GAMES = 60
_ATTACKED = (0, 1, 2)
"""The noise levels at which generators are attacked."""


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


def _seconds(deadline: Deadline) -> float:
    """The search on an infinite class need not end, so each question has a time limit."""
    left = deadline.remaining()
    return DEFAULT_TIMEOUT if left is None else max(left, 0.001)


def _game(hypotheses: HypothesisClass, analysis: ClassAnalysis, seconds: float) -> Run:
    """The trap if there is one, and else a generator with a guarantee at the lowest noise."""
    if analysis.trap:
        return Run(play(hypotheses, timeout=seconds))
    noise = min((level.noise for level in analysis.levels if level.noise), default=0)
    offered = call(Deadline(seconds), promising, hypotheses, noise)
    return Run(play(hypotheses, noise=noise, generator=next(iter(offered), None), timeout=seconds))


def _questions(
    hypotheses: HypothesisClass, analysis: ClassAnalysis, seed: int
) -> Iterator[tuple[str, Callable[[float], Run]]]:
    """What else is asked about a class. Each question takes its time limit."""
    yield "game", partial(_game, hypotheses, analysis)
    finite = [n for n in _ATTACKED if analysis.bounds(n).value not in (None, INF)]

    def appendix_e() -> object:
        return promise_of("appendix-e").generator(hypotheses)

    def noise_blind() -> object:
        return closure_generator(hypotheses)

    def attacked(generator: object, levels: list[int], remark: str, seconds: float) -> Run:
        found = attack(
            hypotheses, generator, levels=levels, games=_GAMES, seed=seed, timeout=seconds
        )
        return Run(found, remark=remark, promised=generator is appendix_e)

    if noisy := [n for n in finite if n]:
        remark = (
            "appendix_e is the generator of Theorem 3.3, which is right from NC_n + 1 examples."
        )
        yield "attack", partial(attacked, appendix_e, noisy, remark)
    if finite:
        remark = "noise_blind is the generator of Theorem B.2, which trusts every example."
        yield "attack", partial(attacked, noise_blind, finite, remark)
    yield "decision on other definitions", lambda seconds: Run(decide(hypotheses, timeout=seconds))


def _studied(
    given: ClassOrName, name: str, levels: Sequence[int], seed: int, pool: Pool
) -> tuple[list[Run], list[str]]:
    """The answers about one class, and a sentence for each question that could not be answered."""
    analysis = analyze(given, levels, jobs=pool.jobs, timeout=_seconds(pool.deadline))
    runs, left_out = [Run(analysis, about=name)], []
    if analysis.hypotheses is None and analysis.stopped:
        return runs, ["The class could not be read in time."]
    for what, ask in _questions(as_class(given), analysis, seed):
        try:
            runs.append(replace(ask(_seconds(pool.deadline)), about=name))
        except (InputError, Stopped, Unsettled) as reason:
            left_out.append(f"There is no {what} here: {reason}.")
    return runs, left_out


def _listed(given: FilePath | Iterable[FilePath]) -> list[str]:
    """One name or several, each once."""
    several = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    return list(dict.fromkeys(map(str, several)))


def report(
    page: FilePath,
    *classes: ClassOrName,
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
    levels = sorted(set(noise) or range(6))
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
        left_out = {}
        for number, given in enumerate(classes, start=1):
            name = f"class {number}" if isinstance(given, HypothesisClass) else str(given)
            if name not in left_out:
                progress.update(f"studying {name}")
                found, left_out[name] = _studied(given, name, levels, seed, pool)
                runs += found
        if classes:
            runs.append(
                Run(compare(jobs=jobs, scheduler=scheduler, timeout=_seconds(pool.deadline)))
            )
        if chosen:
            runs.insert(0, Run(carried_out(chosen, pool, progress)))
    contents = Contents(runs, left_out)
    write_file(path, render(contents, title))
    return WrittenReport(path, contents)
