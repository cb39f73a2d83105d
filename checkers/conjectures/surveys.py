"""Handing out the tasks of a search, and gathering answers in an order that never varies."""

from collections import Counter
from collections.abc import Callable, Generator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from limitcheck.checkers.conjectures.examples import Example
from limitcheck.checkers.conjectures.language import Conjecture, Statement
from limitcheck.checkers.conjectures.slices import (
    Searched,
    Slices,
    batches,
    least,
    search_slices,
)
from limitcheck.checkers.conjectures.theory import Question, Ruling, build, rule_on
from limitcheck.checkers.runner.deadlines import Deadline, Stopped, current_deadline
from limitcheck.checkers.runner.pools import Pool

PATIENCE = 6.0
"""Seconds for a query that may never end, and for a built-in infinite class."""

_SHARE_THE_TIME = ("generated", "mixed")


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
class ClassSurvey:
    """The particular classes that were tried, before the example if there is one."""

    example: Example | None = None
    source: str = ""
    """Where the classes of the example come from."""
    passed: Counter[str] = field(default_factory=Counter)
    """How many candidates held, by their origin."""
    idle: int = 0
    """How many met no demand, and so show nothing."""
    unsettled: Counter[str] = field(default_factory=Counter)
    cut_short: bool = False
    """Whether some generated classes were not reached in the time that they had."""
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
    given: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """The user's classes, by name."""
    seed: int = 0

    def _deadline(self) -> Deadline:
        return self.pool.deadline if self.pool else current_deadline()

    def _answers(
        self, work: Callable[[Any], Any], tasks: Sequence[Any], deadline: Deadline | None = None
    ) -> Generator[Any, None, None]:
        """The answers in the order of the tasks, however they finish."""
        deadline = deadline or self._deadline()
        if self.pool is None:
            yield from (_here(work, task, deadline) for task in tasks)
            return
        early: dict[int, Any] = {}
        with closing(replace(self.pool, deadline=deadline).run(work, tasks)) as stream:
            for index in range(len(tasks)):
                while index not in early:
                    early.update([next(stream)])
                yield early.pop(index)

    def _question(self, goal: Statement, smt2: Path | None = None) -> Question:
        return Question(self.conjecture, goal, self.patience or 10 * PATIENCE, self.sizes[-1], smt2)

    def ruling(self, goal: Statement, smt2: Path | None = None) -> Ruling:
        """What the facts about all classes say of the goal."""
        self.progress("trying a proof for every class")
        (answer,) = self._answers(rule_on, [self._question(goal, smt2)])
        return Ruling() if isinstance(answer, Stopped) else answer

    def built(self, goal: Statement) -> Example | None:
        """A case whose classes are built from lines, of whatever size that takes."""
        self.progress("building a class from its lines")
        (answer,) = self._answers(build, [self._question(goal)])
        return None if isinstance(answer, Stopped) else answer

    def _tasks(self, goal: Statement, count: int, smt2: Path | None = None) -> list[Slices]:
        task = partial(Slices, self.conjecture, goal, count, patience=self.patience, smt2=smt2)
        return list(map(task, batches(self.conjecture.classes, count)))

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

    def classes(
        self, goal: Statement, demands: Sequence[Statement] = (), *, only_given: bool = False
    ) -> ClassSurvey:
        """Try the user's classes, the built-in ones, generated ones and mixtures, up to an example.

        The last two each get half of the time that is left, and those not reached are unsettled.
        """
        survey, variables = ClassSurvey(), len(self.conjecture.classes)
        if only_given and not self.given:
            return survey
        from limitcheck.checkers.conjectures import trials  # needs isl

        patience, deadline = self.patience or PATIENCE, self._deadline()
        sources: dict[str, tuple[float, Callable[[], list[trials.Candidate]]]] = {
            "given": (3 * patience, lambda: trials.given(self.given, variables)),
            "built-in": (patience, trials.builtin),
            "generated": (patience / 3, lambda: trials.generated(variables, self.seed)),
            "mixed": (patience / 3, lambda: trials.mixed(variables)),
        }
        for origin in ("given",) if only_given else sources:
            seconds, candidates = sources[origin]
            self.progress(f"trying the {origin} classes")
            own = deadline.share(1 / 2) if origin in _SHARE_THE_TIME else deadline
            trial = partial(trials.Trial, self.conjecture, goal, tuple(demands), seconds=seconds)
            tasks = list(map(trial, candidates()))
            with closing(self._answers(trials.try_candidate, tasks, own)) as answers:
                for task, answer in zip(tasks, answers, strict=True):
                    if isinstance(answer, Stopped) and (own is deadline or not own.passed):
                        survey.stopped = survey.stopped or str(answer)
                    elif isinstance(answer, Stopped) or (answer and not answer.settled):
                        survey.unsettled[origin] += 1
                        survey.cut_short |= isinstance(answer, Stopped) and origin == "generated"
                    elif answer and answer.example:
                        return replace(survey, example=answer.example, source=task.candidate.source)
                    elif answer and demands and not answer.met:
                        survey.idle += 1
                    elif answer:
                        survey.passed[origin] += 1
                        survey.met |= answer.met
                        survey.assumes |= dict.fromkeys(answer.assumes)
        return survey


def _here(work: Callable[[Any], Any], task: Any, deadline: Deadline) -> Any:
    """The answer to a task in this process, or `Stopped` if the time is up before it comes."""
    try:
        deadline.check()
        with deadline.applied():
            return work(task)
    except Stopped as reason:
        return reason
