"""Handing out the tasks of a search, and gathering answers in an order that never varies.

Cases come from three sources: small finite classes, a built class, and a list of candidates.
"""

from collections.abc import Callable, Generator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from limitcheck.checkers.class_grammar import ClassData
from limitcheck.checkers.conjectures import candidates
from limitcheck.checkers.conjectures.conclusions import Example
from limitcheck.checkers.conjectures.language import Conjecture, Statement
from limitcheck.checkers.conjectures.slices import Searched, Slices, batches, least, search_slices
from limitcheck.checkers.conjectures.symbolic import Inquiry
from limitcheck.checkers.conjectures.theory import is_impossible
from limitcheck.checkers.conjectures.trials import Tried, try_candidate
from limitcheck.checkers.runner.deadlines import Stopped, current_deadline
from limitcheck.checkers.runner.pools import Pool

T = TypeVar("T")


@dataclass
class FiniteSurvey:
    """What is known of each size, up to that of the example if there is one."""

    example: Example | None = None
    size: int = 0
    least: bool = False
    """Whether the example was shown to be the least of its size."""
    open: dict[int, str] = field(default_factory=dict)
    """The sizes that were not exhausted, each with the reason."""


@dataclass(frozen=True)
class Surveyor:
    """Runs the searches for one conjecture: on a pool, or without one in this process."""

    conjecture: Conjecture
    sizes: range
    pool: Pool | None = None
    progress: Callable[[str], None] = lambda text: None
    given: Mapping[str, ClassData] = field(default_factory=dict)
    """The user's classes, by name."""
    seed: int = 0
    smt2: Path | None = None

    def _answers(
        self, work: Callable[[Any], T], tasks: Sequence[Any]
    ) -> Generator[T | Stopped, None, None]:
        """The answers in the order of the tasks, however they finish."""
        if self.pool is None:
            yield from (_here(work, task) for task in tasks)
            return
        early: dict[int, T | Stopped] = {}
        with closing(self.pool.run(work, tasks)) as stream:
            for index in range(len(tasks)):
                while index not in early:
                    early.update([next(stream)])
                yield early.pop(index)

    def _inquiry(self, goal: Statement) -> Inquiry:
        """Work that may never end gets a tenth of the time limit, and at least 3 s."""
        limit = (self.pool.deadline.seconds or 600) if self.pool else 60
        return Inquiry(self.conjecture, goal, max(limit / 10, 3.0), self.smt2)

    def ask(self, work: Callable[[Inquiry], T], goal: Statement) -> T | None:
        """The answer to one task about a goal, or None if the task was stopped."""
        (answer,) = self._answers(work, [self._inquiry(goal)])
        return None if isinstance(answer, Stopped) else answer

    def _slices(self, count: int, *, shrink: bool = False) -> list[Slices]:
        return [Slices(count, batch, shrink) for batch in batches(self.conjecture, count)]

    def finite(self, goal: Statement) -> FiniteSurvey:
        """Search by growing size, until there is an example."""
        survey = FiniteSurvey()
        tasks = [task for count in self.sizes for task in self._slices(count)]
        with closing(self._answers(partial(search_slices, self._inquiry(goal)), tasks)) as answers:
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
        tasks = self._slices(survey.size, shrink=True)
        answers = self._answers(partial(search_slices, self._inquiry(goal)), tasks)
        best = least([Searched(gave_up=True) if isinstance(a, Stopped) else a for a in answers])
        shown = best.example is not None and not best.gave_up
        return replace(survey, example=best.example or survey.example, least=shown)

    def built(self, goal: Statement) -> Example | None:
        """A case whose classes are built from lines, of whatever size that takes."""
        from limitcheck.checkers.conjectures.planning import build  # needs isl

        self.progress("building a class from its lines")
        return self.ask(build, goal) if self.conjecture.classes else None

    def listed(
        self, goal: Statement, needs: Sequence[Statement] = (), *, only_given: bool = False
    ) -> Tried:
        """Try the user's candidates and then ours, up to an example."""
        survey, variables = Tried(), len(self.conjecture.classes)
        tasks = list(candidates.given(self.given, variables))
        if variables and not only_given:
            tasks += candidates.ours(self.conjecture, self.seed)
        work = partial(try_candidate, self._inquiry(goal), needs)
        with closing(self._answers(work, tasks)) as answers:
            for number in range(1, len(tasks) + 1):
                self.progress(f"trying candidate {number} of {len(tasks)}")
                if isinstance(answer := next(answers), Stopped):
                    survey.stopped = survey.stopped or str(answer)
                elif answer.example:
                    return answer
                else:
                    survey.met |= answer.met
                    survey.endings += answer.endings
        return survey

    def any_case(self, goal: Statement) -> Example | None:
        """Some case that meets the goal, from whichever source is likely to be quickest."""
        if example := replace(self, sizes=self.sizes[:2]).finite(goal).example:
            return example
        if self.ask(is_impossible, goal):
            return None
        return self.built(goal) or self.finite(goal).example or self.listed(goal).example


def _here(work: Callable[[Any], T], task: Any) -> T | Stopped:
    """The answer to a task in this process, or `Stopped` if the time is up before it comes."""
    try:
        current_deadline().check()
        return work(task)
    except Stopped as reason:
        return reason
