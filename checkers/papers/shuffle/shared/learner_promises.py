"""What a learner promises of a whole run: an error of at most ε, or none, in few queries."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, Generic, NamedTuple, Self, TypeVar

from limitcheck.checkers import Finding
from limitcheck.checkers.claims.claim import AnyClaim
from limitcheck.checkers.claims.claim_reports import TRACE
from limitcheck.checkers.papers.shuffle.shared.cases import ExactRun, LearnerRun
from limitcheck.checkers.papers.shuffle.shared.relations import (
    CaseFamily,
    Relation,
    control,
    number,
    prose,
)
from limitcheck.checkers.papers.shuffle.shared.stories import (
    pattern_story,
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
    exact,
    shifting,
)
from limitcheck.spec.shuffle.iid import IIDLearner
from limitcheck.spec.shuffle.markov import MarkovLearner
from limitcheck.spec.shuffle.oracles import Ask
from limitcheck.spec.shuffle.queries import POSITIVE

T = TypeVar("T")
L = TypeVar("L", IIDLearner, MarkovLearner)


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

    def changed(self, **changes: Any) -> Self:
        """The promise with some of its own parts changed, and some of its `learner`'s."""
        own = {name: changes.pop(name) for name in vars(self) if name in changes}
        if changes:
            own["learner"] = replace(vars(self)["learner"], **changes)
        return replace(self, **own)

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
    case: LearnerRun[Any],
    instance: Instance,
    *,
    learners: Sequence[Callable[[Ask, Setting], object]],
    count: Count,
) -> Iterator[Relation]:
    """The first learner keeps to `count`, and the second, with plain queries, to twice that."""
    formula, most = count.formula, count.value(case.setting.s, case.setting.n)
    limits = [("conditional", formula, most), ("plain", f"twice {formula}", 2 * most)]
    for learner, (kind, name, limit) in zip(learners, limits, strict=True):
        oracle = oracle_of(case, instance)
        learner(oracle, case.setting)
        yield Relation(f"the number of {kind} queries", oracle.count, "≤", name, limit)


TOO_TOLERANT = control("the tolerance is 3τ′", slack=3, count=None)
TOLD = ["that the exact learner is told L, the number of elements of the target"]
CLUSTERS = (
    "It adds the letters above the highest step of more than $2τ′$ between their answers, or every "
    "letter if there is no such step."
)

_HALTS: dict[object, str] = {
    exact.at_given_size: "It stops when it has as many elements as $U$.",
    exact.looks_certain: "It stops when $Pr[+ | V ⊑ x]$ is answered at least $1 − τ′$.",
    exact.any_letter_will_do: "It stops when $V$ followed by any one letter is a positive string.",
}


@dataclass(frozen=True)
class Identifies(LearnerPromise[Pattern]):
    """At the tolerance τ′, the learner makes no error, and keeps to `count` if that is given."""

    learner: exact.ExactLearner
    tolerance: Callable[[Pattern, Any], Fraction]
    count: Count | None
    choice: str
    """Says how the learner chooses the next element."""

    def _told(self, case: ExactRun[Any]) -> exact.ExactSetting:
        law, tau = case.distribution, self.slack * self.tolerance(case.target, case.distribution)
        return exact.ExactSetting(law.alphabet, law.n, tau, len(case.target))

    def learner_for(self, case: ExactRun[Any]) -> Callable[[Ask], Pattern]:
        told = self._told(case)
        return lambda ask: self.learner(ask, told)

    def error(self, case: ExactRun[Any], instance: Instance, output: Pattern) -> Relation:
        return Relation("the error", instance.error(output), "=", "0", 0)

    def relations(
        self, case: ExactRun[Any], instance: Instance, output: Pattern, queries: int
    ) -> list[Relation]:
        relations = [self.error(case, instance, output)]
        if self.count:
            most = self.count.value(len(case.distribution.alphabet), case.distribution.n)
            name = "the number of queries"
            relations.append(Relation(name, queries, "≤", self.count.formula, most))
        return relations

    def story(
        self, case: ExactRun[Any], instance: Instance, oracle: Oracle, output: Pattern
    ) -> tuple[Step, ...]:
        rules = (
            f"The tolerance $τ′$, by which an answer may be off, is "
            f"{number(self._told(case).tolerance)}. The learner grows a pattern one element at a "
            f"time. {self.choice} {_HALTS[self.learner.halts]}"
        )
        return prose(rules), *pattern_story(instance, oracle.history, output)

    def halting(self, lemma: int, runs: CaseFamily, settles: bool | None, repair: str) -> AnyClaim:
        """The claim that the halting test of the approximate learners serves this one too."""
        return runs.claim(
            f"shuffle/lemma-{lemma}/halting",
            f"At τ′, the learner of Lemma {lemma} is exact if it halts once Pr[+ | V ⊑ x] is "
            "answered within τ′ of 1, which is the strictest test that is sure to pass at V = U.",
            self.changed(halts=exact.looks_certain, count=None),
            finding=Finding(
                f"The proof of Lemma {lemma} does not show when to halt. τ′ is fine enough to find "
                "each next element, but not to tell from Pr[+ | V ⊑ x] whether one is left. The "
                "approximate learners do not depend on this.",
                settles,
                repair,
                (f"shuffle/lemma-{lemma}",),
                kind="proof-step",
            ),
        )
