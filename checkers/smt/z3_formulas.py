"""Formulas of linear integer arithmetic as Z3 terms."""

from collections.abc import Mapping

from limitcheck.checkers.smt.gateway import Problem, Symbolic
from limitcheck.spec.logic import terms
from limitcheck.spec.logic.terms import Formula, Term


def encode(problem: Problem, formula: Formula, values: Mapping[str, Symbolic]) -> Symbolic:
    """The formula, with these terms for its free variables."""
    match formula:
        case bool():
            return problem.lift(formula)
        case terms.Comparison(left, relation, right):
            return terms.RELATIONS[relation](
                _term(problem, left, values), _term(problem, right, values)
            )
        case terms.Not(inner):
            return problem.negation(encode(problem, inner, values))
        case terms.And(parts):
            return problem.all(encode(problem, part, values) for part in parts)
        case terms.Or(parts):
            return problem.any(encode(problem, part, values) for part in parts)
        case terms.Exists(variable, inner):
            # No other variable has such a name, so none in `values` is captured.
            bound = problem.integer(f"{variable}!bound")
            return problem.exists([bound], encode(problem, inner, {**values, variable: bound}))


def _term(problem: Problem, term: Term, values: Mapping[str, Symbolic]) -> Symbolic:
    """Z3 rounds a quotient as Python does only when the divisor is positive, which it is."""
    match term:
        case int():
            return problem.lift(term)
        case str():
            return problem.lift(values[term])
        case terms.Sum(parts):
            return problem.sum(_term(problem, part, values) for part in parts)
        case terms.Scaled(factor, inner):
            return factor * _term(problem, inner, values)
        case terms.Quotient(inner, divisor):
            return _term(problem, inner, values) / divisor
        case terms.Remainder(inner, divisor):
            return _term(problem, inner, values) % divisor
