"""Statements of real arithmetic, written once for Z3's terms and for a saved case's fractions.

Such a statement is a generator whose positional parameters are its variables. It yields its
premises, as comparisons, and after them its conclusions, as relations.
"""

from collections.abc import Callable, Iterator
from functools import partial
from inspect import Parameter, signature
from typing import Any, TypeAlias

from limitcheck.checkers import Budget, Obligation, Prove
from limitcheck.checkers.papers.shuffle.shared.relations import (
    Family,
    Relation,
    judge_relations,
    number,
)
from limitcheck.spec import InputError, Judgement, Step, Table, vacuous
from limitcheck.spec.formats import Case, StoredFraction
from limitcheck.spec.shuffle.tolerances import Real

Lines: TypeAlias = Iterator[Any]
Algebra: TypeAlias = Callable[..., Lines]


class Values(Case):
    """A value for each variable."""

    values: dict[str, StoredFraction]

    def introduction(self) -> tuple[Step, ...]:
        return (Table(tuple(self.values), (tuple(map(number, self.values.values())),)),)


def between(low: Real, value: Real, high: Real) -> tuple[Any, Any]:
    return low <= value, value <= high


def sizes(epsilon: Real, *counts: Real) -> tuple[Any, ...]:
    """0 < ε ≤ 1, and s, n ≥ 1. Counts range over the reals, which include the integers."""
    return epsilon > 0, epsilon <= 1, *(count >= 1 for count in counts)


def _variables(statement: Algebra) -> list[str]:
    parameters = signature(statement).parameters.values()
    return [p.name for p in parameters if p.kind is not Parameter.KEYWORD_ONLY]


def _check(statement: Algebra, case: Values) -> Judgement:
    if case.values.keys() != set(variables := _variables(statement)):
        raise InputError(f"values: give exactly {', '.join(variables)}")
    relations = []
    for line in statement(**case.values):
        if isinstance(line, Relation):
            relations.append(line)
        elif not line:
            return vacuous("These values do not meet the premises.")
    return judge_relations(relations)


def _obligations(statement: Algebra, budget: Budget) -> Iterator[Obligation[Values]]:
    """One obligation for each conclusion, which Z3 decides for all real values."""
    from limitcheck.checkers.smt.gateway import Problem, Sat

    name = (statement.func if isinstance(statement, partial) else statement).__name__.strip("_")
    problem = Problem(name)
    terms = {variable: problem.real(variable) for variable in _variables(statement)}

    def read(model: Sat) -> Values:
        return Values(values={variable: model.fraction(term) for variable, term in terms.items()})

    for line in statement(**terms):
        if isinstance(line, Relation):
            yield Obligation(problem, line.truth, read)
        else:
            problem.require(line)


def reals(scope: str) -> Family:
    """The family of all real values of a statement's variables, as `scope` describes them."""
    return Family(Values, Prove(_obligations, scope), _check)
