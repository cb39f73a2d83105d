"""Lemma 4: learning from strings of any length up to n, by learning each length alone."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

from limitcheck.spec.shuffle.instances import Population
from limitcheck.spec.shuffle.learning import Learner, Setting
from limitcheck.spec.shuffle.oracles import Ask
from limitcheck.spec.shuffle.patterns import Pattern
from limitcheck.spec.shuffle.queries import POSITIVE, Contains, Length, Query
from limitcheck.spec.shuffle.tolerances import Real


def length_test(n: Real, epsilon: Real) -> tuple[Real, Real]:
    """The tolerance for Pr[|x| = k], and the answer up to which that length is dropped."""
    return epsilon / (8 * n), 3 * epsilon / (8 * n)


def learn_by_length(learner: Learner, ask: Ask, setting: Setting) -> dict[int, Pattern]:
    """A pattern for each length that has one. Strings of the other lengths are negative."""
    tolerance, negligible = length_test(setting.n, setting.epsilon)

    def learn(length: int) -> Pattern | None:
        def within(query: Query) -> Fraction:
            return ask(replace(query, given=(*query.given, Length(length))))

        if ask(Query((Length(length),), tolerance)) <= negligible:
            return None
        if length == 0:  # There is one such string, so the true value is 0 or 1.
            return () if 2 * within(Query(POSITIVE, tolerance)) > 1 else None
        return learner(within, replace(setting, n=length, epsilon=setting.epsilon / 2))

    return {k: pattern for k in range(setting.n + 1) if (pattern := learn(k)) is not None}


def error_by_length(population: Population, patterns: Mapping[int, Pattern]) -> Fraction:
    """The error of what `learn_by_length` returns."""
    return population.disagreement((Length(k), Contains(v)) for k, v in patterns.items())
