"""Handing out the tasks of a search, and gathering answers in an order that never varies."""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from limitcheck.checkers.conjectures.examples import Example
from limitcheck.checkers.conjectures.language import Conjecture, Statement
from limitcheck.checkers.conjectures.slices import (
    Searched,
    Slices,
    batches,
    least,
    search_slices,
)
from limitcheck.checkers.runner.deadlines import Stopped
from limitcheck.checkers.runner.pools import Overdue, Pool

if TYPE_CHECKING:
    from limitcheck.checkers.conjectures.infinite import Candidate, Tried

PATIENCE = 6.0
"""Seconds for a query that may never end, and for a built-in infinite class."""


@dataclass
class FiniteSurvey:
    """What is known of each size, up to that of the example if there is one."""

    example: Example | None = None
    size: int = 0
    least: bool = False
    """Whether the example was shown to be the least of its size."""
    open: dict[int, str] = field(default_factory=dict)
    """The sizes that were not exhausted, each with the reason."""


@dataclass
class InfiniteSurvey:
    """The classes that were tried, before the example if there is one."""

    example: Example | None = None
    name: str | None = None
    passed: list[str | None] = field(default_factory=list)
    """The name of each class that held, or None for a generated one."""
    idle: int = 0
    """How many met no demand, and so show nothing."""
    unsettled: int = 0
    met: set[int] = field(default_factory=set)
    assumes: dict[str, None] = field(default_factory=dict)
    stopped: str | None = None


@dataclass(frozen=True)
class Surveyor:
    """Runs the searches for one conjecture: on a pool, or without one in this process."""

    conjecture: Conjecture
    sizes: range
    pool: Pool | None = None
    patience: float | None = PATIENCE
    progress: Callable[[str], None] = lambda text: None

    def _answers(
        self, work: Callable[[Any], Any], tasks: Sequence[Any], each: float | None = None
    ) -> Generator[Any, None, None]:
        """The answers in the order of the tasks, however they finish."""
        if self.pool is None:
            yield from map(work, tasks)
            return
        early: dict[int, Any] = {}
        with closing(self.pool.run(work, tasks, each=each)) as stream:
            for index in range(len(tasks)):
                while index not in early:
                    early.update([next(stream)])
                yield early.pop(index)

    def _tasks(self, goal: Statement, count: int, smt2: Path | None = None) -> list[Slices]:
        task = Slices(self.conjecture, goal, count, 0, self.patience, smt2=smt2)
        return [replace(task, batch=batch) for batch in batches(self.conjecture, count)]

    def finite(self, goal: Statement, smt2: Path | None = None) -> FiniteSurvey:
        """Search by growing size, until there is an example."""
        survey = FiniteSurvey()
        tasks = [task for count in self.sizes for task in self._tasks(goal, count, smt2)]
        with closing(self._answers(search_slices, tasks)) as answers:
            for task in tasks:
                self.progress(f"searching classes of size {task.count}")
                answer = next(answers)
                if isinstance(answer, Stopped):
                    survey.open.setdefault(task.count, str(answer))
                elif answer.example:
                    survey.open.pop(task.count, None)
                    return replace(survey, example=answer.example, size=task.count)
                elif answer.gave_up:
                    survey.open.setdefault(task.count, "Z3 gave up")
        return survey

    def shrunk(self, goal: Statement, survey: FiniteSurvey) -> FiniteSurvey:
        """The survey with the least example of the same size, as far as that can be found."""
        self.progress(f"shrinking an example of size {survey.size}")
        tasks = [replace(task, shrink=True) for task in self._tasks(goal, survey.size)]
        answers = self._answers(search_slices, tasks)
        best = least([Searched(gave_up=True) if isinstance(a, Stopped) else a for a in answers])
        shown = best.example is not None and not best.gave_up
        return replace(survey, example=best.example or survey.example, least=shown)

    def infinite(self, goal: Statement, demands: Sequence[Statement], seed: int) -> InfiniteSurvey:
        """Try one infinite class after another, until there is an example."""
        try:
            if self.pool:
                self.pool.deadline.check()
        except Stopped as late:
            return InfiniteSurvey(stopped=str(late))
        survey = InfiniteSurvey()
        with closing(self._trials(goal, tuple(demands), seed)) as trials:
            for name, answer in trials:
                if isinstance(answer, Stopped) and not isinstance(answer, Overdue):
                    survey.stopped = survey.stopped or str(answer)
                elif isinstance(answer, Stopped) or not answer.settled:
                    survey.unsettled += 1
                elif answer.example:
                    return replace(survey, example=answer.example, name=name)
                elif demands and not answer.met:
                    survey.idle += 1
                else:
                    survey.passed.append(name)
                    survey.met |= answer.met
                    survey.assumes |= dict.fromkeys(answer.assumes)
        return survey

    def _trials(
        self, goal: Statement, demands: tuple[Statement, ...], seed: int
    ) -> Generator[tuple[str | None, "Tried | Stopped"], None, None]:
        """Built-in classes are known to settle. Some generated ones never do, and get less time."""
        from limitcheck.checkers.conjectures.infinite import Trial, builtin, generated, try_class

        def tried(classes: Sequence["Candidate"], seconds: float) -> Iterator[tuple[Any, Any]]:
            tasks = [Trial(self.conjecture, goal, demands, each, seconds) for each in classes]
            with closing(self._answers(try_class, tasks, each=seconds + 1)) as answers:
                yield from zip((candidate.name for candidate in classes), answers, strict=True)

        patience = self.patience or PATIENCE
        self.progress("trying the built-in infinite classes")
        yield from tried(builtin(), patience)
        self.progress("trying generated infinite classes")
        (drawn,) = self._answers(generated, [seed])
        yield from [(None, drawn)] if isinstance(drawn, Stopped) else tried(drawn, patience / 6)
