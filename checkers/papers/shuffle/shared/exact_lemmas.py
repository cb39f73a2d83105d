"""What Lemmas 2, 3 and 11 share: an exact learner at its tolerance τ′, and when it may halt."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from limitcheck.checkers import Control, Finding
from limitcheck.checkers.claims.claim import AnyClaim
from limitcheck.checkers.papers.shuffle.shared.cases import ExactRun
from limitcheck.checkers.papers.shuffle.shared.relations import Family, Relation, number
from limitcheck.checkers.papers.shuffle.shared.runs import Count, LearnerPromise
from limitcheck.checkers.papers.shuffle.shared.stories import pattern_story, prose
from limitcheck.spec import Step
from limitcheck.spec.shuffle import Instance, Oracle, Pattern, exact
from limitcheck.spec.shuffle.oracles import Ask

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

    def too_tolerant(self) -> Control:
        return Control("the tolerance is 3τ′", subject=replace(self.loosened(3), count=None))

    def halting(self, lemma: int, runs: Family, settles: bool | None, repair: str) -> AnyClaim:
        """The claim that the halting test of the approximate learners serves this one too."""
        return runs.claim(
            f"shuffle/lemma-{lemma}/halting",
            f"At τ′, the learner of Lemma {lemma} is exact if it halts once Pr[+ | V ⊑ x] is "
            "answered within τ′ of 1, which is the strictest test that is sure to pass at V = U.",
            replace(self, learner=replace(self.learner, halts=exact.looks_certain), count=None),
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
