"""Lemma 4: learning from strings of any length up to n, by learning each length alone."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction

from limitcheck.checkers import Control
from limitcheck.checkers.claims.claim_reports import TRACE
from limitcheck.checkers.papers.shuffle.shared.attacks import attacked
from limitcheck.checkers.papers.shuffle.shared.cases import LearnerRun, StoredMixture
from limitcheck.checkers.papers.shuffle.shared.learner_promises import LearnerPromise
from limitcheck.checkers.papers.shuffle.shared.relations import (
    Lines,
    Relation,
    control,
    reals,
    sizes,
)
from limitcheck.checkers.papers.shuffle.shared.stories import mislabelled, transcript
from limitcheck.spec import Step
from limitcheck.spec.shuffle import Instance, Markov, Oracle, Pattern, Setting, iid_learner, matches
from limitcheck.spec.shuffle.lengths import error_by_length, learn_by_length, length_test
from limitcheck.spec.shuffle.oracles import Ask
from limitcheck.spec.shuffle.patterns import show_pattern
from limitcheck.spec.shuffle.tolerances import Real
from limitcheck.strategies import shuffle_tasks


def _thresholds(n: Real, epsilon: Real, dropped: Real, kept: Real, *, share: int = 4) -> Lines:
    """`dropped` and `kept` are the probabilities of two lengths that can meet those fates."""
    yield from sizes(epsilon, n)
    tolerance, negligible = length_test(n, epsilon)
    yield from (dropped - tolerance <= negligible, kept + tolerance > negligible)
    yield Relation("the mass of n dropped lengths", n * dropped, "≤", "ε/2", epsilon / 2)
    yield Relation("the mass of a kept length", kept, "≥", f"ε/({share}n)", epsilon / (share * n))


@dataclass(frozen=True)
class _ByLength(LearnerPromise[dict[int, Pattern]]):
    """One pattern for each length has error at most ε. `share` gives the ε of each length."""

    share: Callable[[Fraction], Fraction] = lambda half: half

    def learner_for(self, case: LearnerRun[Markov]) -> Callable[[Ask], dict[int, Pattern]]:
        inner, setting = replace(iid_learner, slack=self.slack), case.setting

        def learner(ask: Ask, told: Setting) -> Pattern | None:
            return inner(ask, replace(told, epsilon=min(self.share(told.epsilon), Fraction(9, 10))))

        return lambda ask: learn_by_length(learner, ask, setting)

    def error(
        self, case: LearnerRun[Markov], instance: Instance, output: dict[int, Pattern]
    ) -> Relation:
        return Relation("the error", error_by_length(instance, output), "≤", "ε", case.epsilon)

    def story(
        self,
        case: LearnerRun[Markov],
        instance: Instance,
        oracle: Oracle,
        output: dict[int, Pattern],
    ) -> tuple[Step, ...]:
        listed = ", ".join(f"{show_pattern(v)} for length {k}" for k, v in output.items())
        return (
            "The learner drops the rare lengths, and runs Theorem 1's learner on each other one.",
            f"The patterns learnt are: {listed or 'none'}. Other lengths are called negative.",
            *mislabelled(instance, lambda x: len(x) in output and matches(output[len(x)], x)),
            TRACE,
            *transcript(oracle.history),
        )


claims = [
    attacked(LearnerRun[StoredMixture], shuffle_tasks.lengths_task, 50, letters=3, length=5).claim(
        "shuffle/lemma-4",
        "Dropping the rare lengths, and learning each other length with error ε/2, gives error at "
        "most ε on Σ^{≤n}. The letters here are i.i.d., and each length is learnt by the repaired "
        "learner of Theorem 1.",
        _ByLength(),
        Control(
            "each length is learnt with error 9/10", subject=_ByLength(lambda _: Fraction(9, 10))
        ),
        Control("each length is learnt with error 5ε", subject=_ByLength(lambda half: 10 * half)),
        rests_on=["shuffle/lemma-4/thresholds", "shuffle/theorem-1"],
    ),
    reals("all n ≥ 1 and 0 < ε ≤ 1").claim(
        "shuffle/lemma-4/thresholds",
        "Under any distribution, n dropped lengths weigh at most ε/2 together, and a kept length "
        "weighs at least ε/(4n).",
        _thresholds,
        control("a kept length weighs ε/(3n)", share=3),
    ),
]
