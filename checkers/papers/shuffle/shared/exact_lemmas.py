"""Lemmas 2, 3 and 11: the exact learners at their tolerances τ′, and when they may halt."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from typing import Any, NamedTuple

from limitcheck.checkers.claims.claim import Control
from limitcheck.checkers.papers.shuffle.shared.runs import Count, Statement, identifies
from limitcheck.spec.shuffle import Pattern, exact


class ExactLemma(NamedTuple):
    learner: exact.ExactLearner
    tolerance: Callable[[Pattern, Any], Fraction]
    queries: Count

    def repaired(self) -> Statement:
        return identifies(*self)

    def halting_as_printed(self) -> Statement:
        return identifies(replace(self.learner, halts=exact.looks_certain), self.tolerance)

    def too_tolerant(self) -> Control:
        loose = identifies(self.learner, lambda target, law: 3 * self.tolerance(target, law))
        return Control("the tolerance is 3τ′", subject=loose)


TOLD = ["that the exact learner is told L, and that no element of the target is all of Σ"]
HALTING = (
    "At τ′, the learner of Lemma {} is exact if it halts once Pr[+ | V ⊑ x] is answered within τ′ "
    "of 1, which is the strictest test that is sure to pass at V = U."
)
GAP = (
    "A gap in the proof of Lemma {}. τ′ is fine enough to find each next element, but not to tell "
    "from Pr[+ | V ⊑ x] whether one is left. The approximate learners are not affected."
)
