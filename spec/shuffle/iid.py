"""Theorem 1: learning a pattern one element at a time, when letters are i.i.d."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from limitcheck.spec.shuffle.learning import Setting, by_ratios, by_raw_values, upper_cluster
from limitcheck.spec.shuffle.oracles import Ask
from limitcheck.spec.shuffle.patterns import Pattern
from limitcheck.spec.shuffle.queries import (
    POSITIVE,
    Contains,
    Event,
    Fact,
    Follows,
    LetterAt,
    Only,
    Query,
    Theta,
)
from limitcheck.spec.shuffle.tolerances import iid_plain_tolerance, iid_tolerance


class Access(NamedTuple):
    """How to answer the threshold tests, how to score letters, and what gap parts two clusters."""

    estimate: Ask
    score: Ask
    gap: Fraction


def _conditional(ask: Ask, setting: Setting, tau: Fraction) -> Access:
    return Access(ask, ask, 2 * tau)


def _ratios(ask: Ask, setting: Setting, tau: Fraction) -> Access:
    """A ratio at τ̄ can be off by several τ, so the cut is wider than for conditional queries."""
    ratios = by_ratios(ask, iid_plain_tolerance(setting.s, setting.n, setting.epsilon))
    return Access(ratios, ratios, 10 * tau)


def _raw_values(ask: Ask, setting: Setting, tau: Fraction) -> Access:
    plain = iid_plain_tolerance(setting.s, setting.n, setting.epsilon)
    return Access(by_ratios(ask, plain), by_raw_values(ask, plain), 2 * plain)


def _common_letters_only(common: frozenset[str]) -> Event:
    return (Only(common),)


def every_string(common: frozenset[str]) -> Event:
    """Rare letters are not asked about, but strings that hold them still count in each answer."""
    return ()


@dataclass(frozen=True)
class IIDLearner:
    """Grows V by the letters that make a positive label likeliest when they follow V."""

    condition: Callable[[Pattern, str], Fact] = Follows
    restriction: Callable[[frozenset[str]], Event] = _common_letters_only
    access: Callable[[Ask, Setting, Fraction], Access] = _conditional
    tolerance: Callable[[int, int, Fraction], Fraction] = iid_tolerance

    def __call__(self, ask: Ask, setting: Setting) -> Pattern | None:
        s, n, epsilon = setting.s, setting.n, setting.epsilon
        tau = self.tolerance(s, n, epsilon)
        estimate, score, gap = self.access(ask, setting, tau)

        rare = epsilon / (2 * s * n) - tau
        common = [a for a in setting.alphabet if estimate(Query((LetterAt(1, a),), tau)) > rare]
        kept = self.restriction(frozenset(common))

        def positive_given(*facts: Fact) -> Query:
            return Query(POSITIVE, tau, given=facts + kept)

        if estimate(positive_given()) <= epsilon / 2 - tau:
            return None
        learned: Pattern = ()
        while len(learned) < n:
            if estimate(positive_given(Contains(learned))) >= 1 - epsilon / 2 + tau:
                break
            scores = {a: score(positive_given(self.condition(learned, a))) for a in common}
            learned += (upper_cluster(scores, gap) or frozenset(common),)
        return learned


iid_learner = IIDLearner()
"""The repaired learner: its queries leave out strings that miss V or hold a rare letter."""

printed_iid_learner = replace(iid_learner, condition=Theta, restriction=every_string)
"""The learner with the condition θ_{V,a}(x) = a, as printed. Its error can exceed ε."""

plain_iid_learner = replace(iid_learner, access=_ratios)
"""The repaired learner with plain queries at τ̄, each conditional probability being a ratio."""

printed_plain_iid_learner = replace(printed_iid_learner, access=_raw_values)
"""The learner that compares the raw values of Equation 8. Its error can exceed ε."""
