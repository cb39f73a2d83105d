"""The searches for a run that breaks a learner, among tasks that lie on its thresholds."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from math import ceil
from random import Random
from typing import Any, ClassVar, NamedTuple

from limitcheck.checkers import Budget, Exhaust, Proposal, Scope, Verdict
from limitcheck.checkers.fast.query_tables import TabulatedInstance
from limitcheck.checkers.papers.shuffle.shared.cases import STRINGS, Setup, check_instance
from limitcheck.checkers.papers.shuffle.shared.learner_promises import LearnerPromise
from limitcheck.checkers.papers.shuffle.shared.relations import CaseFamily
from limitcheck.spec import Judgement
from limitcheck.spec.shuffle import ImpossibleCondition, Instance, Oracle, shifting
from limitcheck.strategies import shuffle_tasks
from limitcheck.strategies.shuffle_tasks import Builder, Task, neighbour

WORST_ERROR = "worst error/ε"
BREAKING_MULTIPLE = "least multiple of the tolerance found to break it"

_MULTIPLES = (
    *(Fraction(k, 10) for k in (11, 12, 13, 14, 15, 16, 18, 20, 25)),
    *map(Fraction, (3, 4, 5, 7, 10, 15, 20, 30, 40, 50, 70, 100, 150, 200, 300, 500)),
    *(Fraction(10**digits) for digits in range(3, 8)),
)
_SHIFTS = tuple(Fraction(k, 2) for k in (0, 2, -2, 2, -2, 2, -2, 1, -1))
_INSTANCES: dict[Builder, str] = {
    shuffle_tasks.iid_task: "i.i.d. instances",
    shuffle_tasks.markov_task: "Markov instances",
    shuffle_tasks.product_task: "product instances",
    shuffle_tasks.lengths_task: "i.i.d. instances of mixed lengths",
}


class Exposure(NamedTuple):
    """What the oracles can do to a learner on one task."""

    breaking_noise: tuple[Fraction, ...] | None = None
    counts: bool = False
    """The promise was not trivial to keep."""
    every_oracle: bool = False
    worst: Fraction = Fraction(0)
    """The largest error/ε, or 0 for an exact learner."""


def against_every_oracle(
    promise: LearnerPromise[Any], case: Any, instance: Instance, *, undefined_breaks: bool = True
) -> Exposure:
    """Follow each run that some oracle can bring about, until one breaks the promise."""
    from limitcheck.checkers.smt.symbolic_oracles import EveryOracle

    endings = EveryOracle(promise.learner_for(case), instance)
    counts, worst = False, Fraction(0)
    for output, queries, certain, find_noise in endings:
        broken = undefined_breaks
        if not isinstance(output, ImpossibleCondition):
            relations = promise.relations(case, instance, output, queries)
            error = promise.error(case, instance, output)
            if certain and error.bound:
                worst = max(worst, error.value / error.bound)
            broken = not all(relation.truth for relation in relations)
            counts |= bool(relations) and not broken
        if broken and (noise := find_noise()) is not None:
            return Exposure(noise)
    return Exposure(None, counts, endings.complete, worst)


def _breaks(promise: LearnerPromise[Any], case: Any, instance: Instance, random: Random) -> bool:
    """Whether one of two oracles, which shift every answer all the way, defeats the learner."""
    learn = promise.learner_for(case)
    for size in (2, 31):
        oracle = Oracle(instance, shifting([random.choice([1, -1]) for _ in range(size)]))
        try:
            if not promise.error(case, instance, learn(oracle)).truth:
                return True
        except ImpossibleCondition:
            return True
    return False


@dataclass(frozen=True)
class _TaskSearch:
    """A search among tasks that `build` draws from a seed."""

    case: type[Setup[Any]]
    build: Builder
    tasks: int
    letters: int
    length: int
    """The largest s and n. Only sizes whose strings a saved case may sum over are used."""
    success: ClassVar[Verdict] = Verdict.TESTED

    def _count(self, budget: Budget) -> int:
        return self.tasks * (20 if budget.expect_failure else budget.pick(1, 10))

    def _scope(self) -> str:
        sizes = f"s ≤ {self.letters}, n ≤ {self.length}"
        if self.letters**self.length > STRINGS:
            sizes += f", sⁿ ≤ {STRINGS:,}"
        sizes += ", C ≤ 2" * ("budget" in self.case.model_fields)
        return f"{_INSTANCES[self.build]} drawn on the learner's thresholds ({sizes})"

    def case_of(self, task: Task) -> Setup[Any]:
        parts = {"epsilon": task.epsilon, "budget": task.budget}
        fields: dict[str, Any] = {k: v for k, v in parts.items() if k in self.case.model_fields}
        instance = task.instance
        return self.case(target=instance.target, distribution=instance.distribution, **fields)

    def _drawn(self, random: Random, count: int, growth: int) -> Iterator[Task]:
        """The limit on the number of strings reaches its full value after `growth` tasks."""
        lengths = range(1, self.length + 1)
        sizes = [(s, n) for s in range(2, self.letters + 1) for n in lengths]
        for i in range(count):
            most = 4 * (STRINGS / 4) ** min(1, i / growth)
            s, n = random.choice([(s, n) for s, n in sizes if s**n <= most])
            yield self.build(random, s, n, TabulatedInstance)


class SomeOracle(_TaskSearch):
    """Draws one oracle for each task, most of whose answers are off by the whole tolerance."""

    method: ClassVar[str] = "tasks and oracles are drawn from a seed, and the spec judges them"

    def _cases(self, budget: Budget) -> Iterator[Setup[Any]]:
        random, seen = Random(budget.seed), set()
        for task in self._drawn(random, self._count(budget), 1):
            noise = tuple(random.choices(_SHIFTS, k=random.randint(1, 12)))
            case = self.case_of(task)
            if (key := case.model_dump_json()) not in seen:
                seen.add(key)
                yield case.model_copy(update={"noise": noise})

    def run(self, subject: Any, judge: Callable[[Any], Judgement], budget: Budget) -> Proposal[Any]:
        scope = f"one drawn oracle each, on {self._scope()}"
        return Exhaust(self._cases, scope).run(subject, judge, budget)


class AllOracles(_TaskSearch):
    """Builds tasks from small to large, and then varies the one with the worst error/ε.

    The subject is a `LearnerPromise`. A failure is proposed with the oracle's shifts as fractions.
    """

    method: ClassVar[str] = (
        "tasks are drawn on the learner's thresholds; intervals and Z3 follow every oracle on "
        "each; the spec replays any failure"
    )

    def run(self, subject: Any, judge: Callable[[Any], Judgement], budget: Budget) -> Proposal[Any]:
        random, count = Random(budget.seed), self._count(budget)
        outcomes: dict[str, Exposure] = {}
        hardest: list[tuple[Fraction, Task]] = []
        multiples, breaking, text = list(_MULTIPLES), None, self._scope()

        def tasks() -> Iterator[Task]:
            yield from self._drawn(random, count, count // 2)
            for _ in range(count // 4 if hardest else 0):
                yield neighbour(random, hardest[0][1])

        for task in tasks():
            case, instance = self.case_of(task), task.instance
            if (key := case.model_dump_json()) in outcomes:
                continue
            # A wrong variant is to be shown wrong by its error, not by an undefined query.
            outcome = outcomes[key] = against_every_oracle(
                subject, case, instance, undefined_breaks=not budget.expect_failure
            )
            if outcome.breaking_noise is not None:
                found = case.model_copy(update={"noise": outcome.breaking_noise})
                return Proposal(Scope(f"first counterexample among {text}"), found)
            if outcome.worst and (not hardest or outcome.worst >= hardest[0][0]):
                hardest[:] = [(outcome.worst, task)]
            while multiples and not budget.expect_failure:
                if not _breaks(subject.changed(slack=multiples[-1]), case, instance, random):
                    break
                breaking = multiples.pop()

        figures = {}
        if "epsilon" in self.case.model_fields:
            figures[WORST_ERROR] = ceil(1000 * max(o.worst for o in outcomes.values())) / 1000
        if breaking is not None:
            figures[BREAKING_MULTIPLE] = float(breaking)
        counted = [outcome for outcome in outcomes.values() if outcome.counts]
        partly = sum(not outcome.every_oracle for outcome in counted)
        oracles = "every oracle"
        if partly:
            oracles += f" for {len(counted) - partly} and some oracles for the other {partly}"
        return Proposal(Scope(f"{oracles}, on {text}", len(counted), figures))


def attacked(
    case: type[Setup[Any]],
    build: Builder,
    tasks: int,
    *,
    letters: int,
    length: int,
    by: type[AllOracles | SomeOracle] = AllOracles,
) -> CaseFamily:
    """The family of the claims about a learner's runs on drawn tasks."""
    return CaseFamily(case, by(case, build, tasks, letters, length), check_instance)
