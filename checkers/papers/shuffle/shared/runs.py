"""Statements about a whole run of a learner against the oracle of a case."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

from limitcheck.checkers.papers.shuffle.shared.cases import ExactRun, Run
from limitcheck.checkers.papers.shuffle.shared.relations import Relation, number
from limitcheck.spec import Step, Table
from limitcheck.spec.shuffle import Instance, Oracle, Pattern, Setting, shifting
from limitcheck.spec.shuffle.exact import ExactLearner, ExactSetting
from limitcheck.spec.shuffle.learning import Learner
from limitcheck.spec.shuffle.oracles import Ask
from limitcheck.spec.shuffle.patterns import show_pattern
from limitcheck.spec.shuffle.queries import POSITIVE

Statement: TypeAlias = Callable[[Any, Instance], Iterator[Relation]]

_ROWS = 16


class Count(NamedTuple):
    """A bound on the number of queries, from s and n."""

    formula: str
    value: Callable[[int, int], int]


def oracle_of(case: Run[Any] | ExactRun[Any], instance: Instance) -> Oracle:
    return Oracle(instance, shifting(case.noise))


def transcript(oracle: Oracle) -> tuple[Step, ...]:
    """The first queries of a run, with their answers."""
    shown = oracle.history[:_ROWS]
    part = "" if oracle.count <= _ROWS else f" (the first {_ROWS} of {oracle.count} queries)"
    if all(value == answer for _, value, answer in oracle.history):
        rows = tuple((str(query), number(value)) for query, value, _ in shown)
        return f"The oracle answers exactly{part}:", Table(("query", "answer"), rows)
    moved = tuple((str(q), number(value), number(answer - value)) for q, value, answer in shown)
    table = Table(("query", "true value", "moved by"), moved)
    return f"The oracle answers within each tolerance{part}:", table


def _story(oracle: Oracle, output: Pattern | None) -> tuple[Step, ...]:
    name = "“always negative”" if output is None else show_pattern(output)
    return *transcript(oracle), f"The learner outputs {name}."


def unless_trivial(error: Relation, positive: Fraction, negative: Fraction) -> Iterator[Relation]:
    """A failure always counts. A success counts only where both constant hypotheses would fail."""
    if not error.truth or min(positive, negative) > error.bound:
        yield error


def within_epsilon(learner: Learner) -> Statement:
    """The learner's error is at most ε."""

    def statement(case: Run[Any], instance: Instance) -> Iterator[Relation]:
        oracle = oracle_of(case, instance)
        output = learner(oracle, case.setting)
        error, positive = instance.error(output), instance.probability(POSITIVE)
        relation = Relation(
            "the error", error, "≤", "ε", case.epsilon, working=lambda: _story(oracle, output)
        )
        return unless_trivial(relation, positive, 1 - positive)

    return statement


def few_queries(
    learner: Callable[[Ask, Setting], object], plain: Callable[[Ask, Setting], object], count: Count
) -> Statement:
    """The learner keeps to `count`, and its plain version to twice that."""

    def statement(case: Run[Any], instance: Instance) -> Iterator[Relation]:
        formula, most = count.formula, count.value(case.setting.s, case.setting.n)
        for kind, run, name, limit in [
            ("conditional", learner, formula, most),
            ("plain", plain, f"twice {formula}", 2 * most),
        ]:
            oracle = oracle_of(case, instance)
            run(oracle, case.setting)
            yield Relation(f"the number of {kind} queries", oracle.count, "≤", name, limit)

    return statement


def identifies(
    learner: ExactLearner,
    tolerance: Callable[[Pattern, Any], Fraction],
    count: Count | None = None,
) -> Statement:
    """At a positive τ′, the learner makes no error, and keeps to `count` if that is given."""

    def statement(case: ExactRun[Any], instance: Instance) -> Iterator[Relation]:
        alphabet, n = case.distribution.alphabet, case.distribution.n
        tau = tolerance(case.target, case.distribution)
        if tau == 0 or frozenset(alphabet) in case.target:
            return
        oracle = oracle_of(case, instance)
        output = learner(oracle, ExactSetting(alphabet, n, tau, len(case.target)))

        def working() -> tuple[Step, ...]:
            return f"The tolerance is {number(tau)}.", *_story(oracle, output)

        yield Relation("the error", instance.error(output), "=", "0", 0, working=working)
        if count:
            most = count.value(len(alphabet), n)
            yield Relation("the number of queries", oracle.count, "≤", count.formula, most)

    return statement
