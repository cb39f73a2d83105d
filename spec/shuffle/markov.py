"""Theorem 2: learning a word one letter at a time, when strings come from a Markov chain."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from limitcheck.spec.shuffle.learning import Access, Setting, needed
from limitcheck.spec.shuffle.oracles import Ask
from limitcheck.spec.shuffle.patterns import Pattern
from limitcheck.spec.shuffle.queries import POSITIVE, Contains, Event, Length, Query, next_letter
from limitcheck.spec.shuffle.tolerances import markov_plain_tolerance, markov_tolerance


def chain_condition(learned: Pattern, h: int, letter: str, length: int) -> Event:
    """The condition of χ_{v,a,k}: I_v = h, x_{h+1} = a and |x| = k."""
    return (*next_letter(learned, h, letter), Length(length))


def psi(ask: Ask, learned: Pattern, h: int, letter: str, n: int, tolerance: Fraction) -> Fraction:
    """Ψ_{v,a}: the sum of the answers for χ_{v,a,k} over all lengths."""
    conditions = (chain_condition(learned, h, letter, k) for k in range(h + 1, n + 1))
    return sum((ask(Query(POSITIVE, tolerance, given)) for given in conditions), Fraction(0))


def match_positions(learned: Pattern, n: int) -> Sequence[int]:
    """The values of I_v that leave room for another letter."""
    return range(len(learned), n) if learned else [0]


class MarkovCuts(NamedTuple):
    """The tolerance τ, and the values with which the learner compares its answers."""

    tau: Fraction
    negative: Fraction
    """If Pr[+] is answered at most this, the output is "always negative"."""
    positive: Fraction
    """If Pr[+ | v ⊑ x] is answered at least this, the output is v."""
    likely: Fraction
    """A position h may be used if Pr[+, I_v = h] is answered at least this."""


@dataclass(frozen=True)
class MarkovLearner:
    """Finds a position h where v often ends in a positive string, and the best letter after it."""

    access: Access = Access.CONDITIONAL
    choose: Callable[[Sequence[int]], int] = min
    """Picks h among those that pass the test. The paper allows any."""
    tolerance: Callable[[int, Fraction], Fraction] = markov_tolerance
    slack: Fraction = Fraction(1)
    """Multiplies τ and τ̄, to ask how much room the theorem's tolerances leave."""

    def cuts(self, setting: Setting) -> MarkovCuts:
        n, epsilon = setting.n, setting.epsilon
        tau = self.slack * self.tolerance(n, epsilon)
        return MarkovCuts(tau, epsilon - tau, 1 - epsilon + 2 * tau, (3 * n + 1) * tau)

    def plain_tolerance(self, setting: Setting) -> Fraction:
        c = needed(setting.letter_floor, "letter_floor")
        t = needed(setting.length_floor, "length_floor")
        return self.slack * Fraction(markov_plain_tolerance(setting.n, setting.epsilon, c, t))

    def __call__(self, ask: Ask, setting: Setting) -> Pattern | None:
        cuts = self.cuts(setting)
        n, tau = setting.n, cuts.tau
        estimate, score = self.access.readers(ask, lambda: self.plain_tolerance(setting))

        if estimate(Query(POSITIVE, tau)) <= cuts.negative:
            return None
        learned: Pattern = ()
        while len(learned) < n:
            if estimate(Query(POSITIVE, tau, (Contains(learned),))) >= cuts.positive:
                break
            likely = [
                h
                for h in match_positions(learned, n)
                if estimate(Query((*POSITIVE, Contains(learned, h)), tau)) >= cuts.likely
            ]
            if not likely:  # Lemma 10 rules this out while v is a prefix of the target.
                break
            h = self.choose(likely)
            scores = {a: psi(score, learned, h, a, n, tau) for a in setting.alphabet}
            learned += (frozenset(max(scores, key=scores.__getitem__)),)
        return learned


markov_learner = MarkovLearner()
"""The learner as printed, which needs no repair."""

plain_markov_learner = replace(markov_learner, access=Access.RATIOS)
"""The learner with plain queries at τ̄, each conditional probability being a ratio."""

printed_plain_markov_learner = replace(markov_learner, access=Access.RAW_VALUES)
"""The learner that compares the raw sums Ψ̄ of Equation 13. Its error can exceed ε."""
