"""Statements about a whole run of a learner against the oracle of a case."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, Generic, NamedTuple, Self, TypeAlias, TypeVar

from limitcheck.checkers.claims.claim_reports import TRACE
from limitcheck.checkers.papers.shuffle.shared.cases import ExactRun, LearnerRun
from limitcheck.checkers.papers.shuffle.shared.relations import Relation
from limitcheck.checkers.papers.shuffle.shared.stories import (
    pattern_story,
    prose,
    tolerance_in_words,
    transcript,
)
from limitcheck.spec import Step
from limitcheck.spec.shuffle import (
    ImpossibleCondition,
    Instance,
    Oracle,
    Pattern,
    Setting,
    shifting,
)
from limitcheck.spec.shuffle.iid import IIDLearner
from limitcheck.spec.shuffle.markov import MarkovLearner
from limitcheck.spec.shuffle.oracles import Ask
from limitcheck.spec.shuffle.queries import POSITIVE

T = TypeVar("T")
L = TypeVar("L", IIDLearner, MarkovLearner)

Statement: TypeAlias = Callable[[Any, Instance], Iterator[Relation]]


class Count(NamedTuple):
    """A bound on the number of queries, from s and n."""

    formula: str
    value: Callable[[int, int], int]


def oracle_of(case: LearnerRun[Any] | ExactRun[Any], instance: Instance) -> Oracle:
    return Oracle(instance, shifting(case.noise))


def unless_trivial(error: Relation, positive: Fraction, negative: Fraction) -> Iterator[Relation]:
    """A failure always counts. A success counts only where both constant hypotheses would fail."""
    if not error.truth or min(positive, negative) > error.bound:
        yield error


@dataclass(frozen=True, kw_only=True)
class LearnerPromise(ABC, Generic[T]):
    """What a learner promises of its output. Called, it is a statement about the run of a case."""

    slack: Fraction = Fraction(1)
    """Multiplies the learner's tolerances."""

    @abstractmethod
    def learner_for(self, case: Any) -> Callable[[Ask], T]:
        """The learner, told what it may know of the case."""

    @abstractmethod
    def error(self, case: Any, instance: Instance, output: T) -> Relation:
        """The comparison of the output's error with what is allowed."""

    @abstractmethod
    def story(self, case: Any, instance: Instance, oracle: Oracle, output: T) -> tuple[Step, ...]:
        """How the learner came to this output."""

    def relations(self, case: Any, instance: Instance, output: T, queries: int) -> list[Relation]:
        """All that is promised of a run, or nothing if keeping the promise is trivial."""
        positive = instance.probability(POSITIVE)
        return list(unless_trivial(self.error(case, instance, output), positive, 1 - positive))

    def loosened(self, slack: Fraction | int) -> Self:
        return replace(self, slack=Fraction(slack))

    def __call__(self, case: Any, instance: Instance) -> Iterator[Relation]:
        oracle = oracle_of(case, instance)
        try:
            output = self.learner_for(case)(oracle)
        except ImpossibleCondition as undefined:
            steps = (
                f"The learner asks a query that fails: {undefined}.",
                TRACE,
                *transcript(oracle.history),
            )
            yield Relation("the probability of its condition", 0, ">", "0", 0, "", lambda: steps)
            return
        for relation in self.relations(case, instance, output, oracle.count):
            yield relation._replace(working=lambda: self.story(case, instance, oracle, output))


@dataclass(frozen=True)
class WithinEpsilon(LearnerPromise[Pattern | None], Generic[L]):
    """The pattern that the learner outputs has error at most ε."""

    learner: L
    rules: Callable[[L, Setting], str]
    """Says, for `prose`, how the learner reads its answers, with the values of its thresholds."""
    stops_early: bool = False
    """For a control: the last element of the output is dropped."""

    def learner_for(self, case: LearnerRun[Any]) -> Callable[[Ask], Pattern | None]:
        learner, setting = replace(self.learner, slack=self.slack), case.setting
        if self.stops_early:
            return lambda ask: (learner(ask, setting) or ())[:-1]
        return lambda ask: learner(ask, setting)

    def error(self, case: LearnerRun[Any], instance: Instance, output: Pattern | None) -> Relation:
        return Relation("the error", instance.error(output), "≤", "ε", case.epsilon)

    def story(
        self, case: LearnerRun[Any], instance: Instance, oracle: Oracle, output: Pattern | None
    ) -> tuple[Step, ...]:
        learner = replace(self.learner, slack=self.slack)
        tolerance = tolerance_in_words(learner.access, oracle.history[0].query.tolerance)
        rules = prose(f"{tolerance} {self.rules(learner, case.setting)}")
        early: list[Step] = (
            ["This variant then drops its last element."] if self.stops_early else []
        )
        return rules, *early, *pattern_story(instance, oracle.history, output)


def few_queries(
    learner: Callable[[Ask, Setting], object], plain: Callable[[Ask, Setting], object], count: Count
) -> Statement:
    """The learner keeps to `count`, and its plain version to twice that."""

    def statement(case: LearnerRun[Any], instance: Instance) -> Iterator[Relation]:
        formula, most = count.formula, count.value(case.setting.s, case.setting.n)
        for kind, run, name, limit in [
            ("conditional", learner, formula, most),
            ("plain", plain, f"twice {formula}", 2 * most),
        ]:
            oracle = oracle_of(case, instance)
            run(oracle, case.setting)
            yield Relation(f"the number of {kind} queries", oracle.count, "≤", name, limit)

    return statement
