"""Lemmas 2, 3 and 11: identifying the target itself, at a tolerance τ′ that depends on it."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from limitcheck.spec.shuffle.learning import upper_cluster
from limitcheck.spec.shuffle.markov import chain_condition, psi
from limitcheck.spec.shuffle.oracles import Ask
from limitcheck.spec.shuffle.patterns import Pattern
from limitcheck.spec.shuffle.queries import POSITIVE, Contains, Follows, Query, next_letter


@dataclass(frozen=True)
class ExactSetting:
    """What an exact learner is told: Σ, n, τ′ and L. Only `at_given_size` reads L."""

    alphabet: str
    n: int
    tolerance: Fraction
    size: int


def _iid_element(ask: Ask, told: ExactSetting, learned: Pattern) -> frozenset[str]:
    tau = told.tolerance
    scores = {a: ask(Query(POSITIVE, tau, (Follows(learned, a),))) for a in told.alphabet}
    return upper_cluster(scores, 2 * tau) or frozenset(told.alphabet)


def _markov_element(ask: Ask, told: ExactSetting, learned: Pattern) -> frozenset[str]:
    """Takes h = ℓ, the one position that always leaves room for the rest of the target."""
    scores = {a: psi(ask, learned, len(learned), a, told.n, told.tolerance) for a in told.alphabet}
    return frozenset(max(scores, key=scores.__getitem__))


def _product_element(ask: Ask, told: ExactSetting, learned: Pattern) -> frozenset[str]:
    """Tries every h at which V can end, since the learner cannot know which is best."""
    tau, everything = told.tolerance, frozenset(told.alphabet)
    fixed = all(element == everything for element in learned)
    for h in [len(learned)] if fixed else range(len(learned), told.n):
        scores = {a: ask(Query(POSITIVE, tau, next_letter(learned, h, a))) for a in told.alphabet}
        if element := upper_cluster(scores, 2 * tau):
            return element
    return everything


def looks_certain(ask: Ask, told: ExactSetting, learned: Pattern) -> bool:
    """The paper's halting test: Pr[+ | V ⊑ x] could be 1. It can stop too early."""
    return ask(Query(POSITIVE, told.tolerance, (Contains(learned),))) >= 1 - told.tolerance


def at_given_size(ask: Ask, told: ExactSetting, learned: Pattern) -> bool:
    return len(learned) == told.size


def any_letter_will_do(ask: Ask, told: ExactSetting, learned: Pattern) -> bool:
    """Whether v followed by each letter is a positive string. Each true value is 0 or 1."""
    h = len(learned)
    conditions = (chain_condition(learned, h, a, h + 1) for a in told.alphabet)
    return all(2 * ask(Query(POSITIVE, told.tolerance, given)) > 1 for given in conditions)


@dataclass(frozen=True)
class ExactLearner:
    """Adds one element after another until its halting test passes."""

    next_element: Callable[[Ask, ExactSetting, Pattern], frozenset[str]]
    halts: Callable[[Ask, ExactSetting, Pattern], bool]

    def __call__(self, ask: Ask, told: ExactSetting) -> Pattern:
        learned: Pattern = ()
        while len(learned) < told.n and not self.halts(ask, told, learned):
            learned += (self.next_element(ask, told, learned),)
        return learned


exact_iid_learner = ExactLearner(_iid_element, at_given_size)
exact_markov_learner = ExactLearner(_markov_element, any_letter_will_do)
exact_product_learner = ExactLearner(_product_element, at_given_size)
