"""Theorem 1: learning a pattern one element at a time, when letters are i.i.d."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from limitcheck.spec.shuffle.learning import Access, Setting, upper_cluster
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

RATIO_CUT = 10
"""A ratio at τ̄ can be off by 4.5τ, so it takes a step of this many τ to part two clusters."""


class IIDCuts(NamedTuple):
    """The tolerances τ and τ̄, and the values with which the learner compares its answers."""

    tau: Fraction
    plain: Fraction
    rare: Fraction
    """A letter whose probability is answered at most this is set aside."""
    negative: Fraction
    """If Pr[+] is answered at most this, the output is "always negative"."""
    positive: Fraction
    """If Pr[+ | V ⊑ x] is answered at least this, the output is V."""
    gap: Fraction
    """A step of more than this between two scores parts two clusters."""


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
    access: Access = Access.CONDITIONAL
    tolerance: Callable[[int, int, Fraction], Fraction] = iid_tolerance
    slack: Fraction = Fraction(1)
    """Multiplies τ and τ̄, to ask how much room the theorem's tolerances leave."""
    label_share: Fraction = Fraction(1, 2)
    """The part of ε that stopping may cost."""
    letter_share: Callable[[int], Fraction] = lambda s: Fraction(1, 2 * s)
    """The part of ε that each of the s letters may cost by being set aside."""

    def cuts(self, setting: Setting) -> IIDCuts:
        s, n, epsilon = setting.s, setting.n, setting.epsilon
        tau, doubt = self.slack * self.tolerance(s, n, epsilon), self.label_share * epsilon
        plain = self.slack * iid_plain_tolerance(s, n, epsilon)
        rare = self.letter_share(s) * epsilon / n
        gap = {
            Access.CONDITIONAL: 2 * tau,
            Access.RATIOS: RATIO_CUT * tau,
            Access.RAW_VALUES: 2 * plain,
        }[self.access]
        return IIDCuts(tau, plain, rare - tau, doubt - tau, 1 - doubt + tau, gap)

    def __call__(self, ask: Ask, setting: Setting) -> Pattern | None:
        cuts = self.cuts(setting)
        tau, letters = cuts.tau, setting.alphabet
        estimate, score = self.access.readers(ask, lambda: cuts.plain)

        common = [a for a in letters if estimate(Query((LetterAt(1, a),), tau)) > cuts.rare]
        kept = self.restriction(frozenset(common))

        def positive_given(*facts: Fact) -> Query:
            return Query(POSITIVE, tau, given=facts + kept)

        if estimate(positive_given()) <= cuts.negative:
            return None
        learned: Pattern = ()
        while len(learned) < setting.n:
            if estimate(positive_given(Contains(learned))) >= cuts.positive:
                break
            scores = {a: score(positive_given(self.condition(learned, a))) for a in common}
            learned += (upper_cluster(scores, cuts.gap) or frozenset(common),)
        return learned


iid_learner = IIDLearner()
"""The repaired learner: its queries leave out strings that miss V or hold a rare letter."""

printed_iid_learner = replace(iid_learner, condition=Theta, restriction=every_string)
"""The learner with the condition θ_{V,a}(x) = a, as printed. Its error can exceed ε."""

plain_iid_learner = replace(iid_learner, access=Access.RATIOS)
"""The repaired learner with plain queries at τ̄, each conditional probability being a ratio."""

printed_plain_iid_learner = replace(printed_iid_learner, access=Access.RAW_VALUES)
"""The learner that compares the raw values of Equation 8. Its error can exceed ε."""
