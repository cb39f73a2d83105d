"""The truth of a statement as a formula for Z3. It is tested against `concrete`, by operator."""

from dataclasses import dataclass
from functools import partial, reduce
from itertools import count
from typing import Protocol

from limitcheck.checkers.conjectures.language import (
    Arithmetic,
    ClassTerm,
    Comparison,
    Connective,
    Inclusion,
    Measure,
    Property,
    Statement,
    Term,
)
from limitcheck.checkers.runner.deadlines import current_deadline
from limitcheck.checkers.smt.gateway import Problem, Sat, Symbolic
from limitcheck.spec import INF


def allowed(seconds: float | None) -> float | None:
    """The seconds for one query: so many, unless the deadline comes first."""
    return current_deadline().within(seconds).remaining()


@dataclass(frozen=True)
class Value:
    """An integer or ±∞, if it is `defined`. `finite` counts only if it is neither infinity."""

    finite: Symbolic
    plus: Symbolic = False
    minus: Symbolic = False
    defined: Symbolic = True


class SymbolicClasses(Protocol):
    """The class variables, as far as a statement can see them."""

    def measure(self, name: str, of: ClassTerm, noise: Symbolic) -> Value:
        """NC, size, core or slope. It must not restrict `noise`, which may even be negative."""

    def has(self, name: str, of: ClassTerm) -> Symbolic:
        """Whether the class has a `Property`."""

    def within(self, small: ClassTerm, large: ClassTerm) -> Symbolic:
        """Whether every member of one class is a member of the other."""


class Translation:
    """Statements over some class variables and over integer variables that range over ℕ."""

    def __init__(self, problem: Problem, classes: SymbolicClasses, names: tuple[str, ...]) -> None:
        self.problem, self.classes = problem, classes
        self.integers = {name: problem.natural(f"integer_{i}") for i, name in enumerate(names)}
        self._measures: dict[tuple[str, ClassTerm, Term], Value] = {}
        self._roots = count()

    def values(self, model: Sat) -> dict[str, int]:
        """The integer variables, as a model has them."""
        return {name: model.integer(variable) for name, variable in self.integers.items()}

    def truth(self, statement: Statement) -> tuple[Symbolic, Symbolic]:
        """When the statement is true, and when it is false. A case that is left out is neither."""
        problem = self.problem
        match statement:
            case bool():
                return problem.lift(statement), problem.lift(not statement)
            case Inclusion("<=", sides):
                return self._either(self.classes.within(*sides))
            case Inclusion():
                return self.truth(statement.in_subclasses())
            case Property(name, of):
                return self._either(self.classes.has(name, of))
            case Connective("not", (inner,)):
                return self.truth(inner)[::-1]
            case Connective(word, parts):
                # An "or" is an "and" with true and false exchanged.
                turn = 1 if word == "and" else -1
                true, false = self.truth(True)
                for part in parts:
                    also, fails = self.truth(part)[::turn]
                    false = problem.any([false, problem.all([true, fails])])
                    true = problem.all([true, also])
                return (true, false)[::turn]
        return self._compare(statement)

    def _either(self, fact: Symbolic) -> tuple[Symbolic, Symbolic]:
        return self.problem.lift(fact), self.problem.negation(fact)

    def _compare(self, comparison: Comparison) -> tuple[Symbolic, Symbolic]:
        problem, (left, right) = self.problem, map(self.value, comparison.operands)
        below, above = self._at_most(left, right), self._at_most(right, left)
        fact = {"<=": below, ">": below, ">=": above, "<": above}.get(comparison.relation)
        if fact is None:
            fact = problem.all([below, above])
        true, false = (
            problem.all([left.defined, right.defined, case])
            for case in (fact, problem.negation(fact))
        )
        return (true, false) if comparison.relation in ("<=", ">=", "==") else (false, true)

    def _at_most(self, left: Value, right: Value) -> Symbolic:
        problem = self.problem
        ordinary = problem.negation(problem.any([left.plus, right.minus]))
        by_size = problem.all([ordinary, left.finite <= right.finite])
        return problem.any([left.minus, right.plus, by_size])

    def value(self, term: Term) -> Value:
        match term:
            case str():
                return Value(self.integers[term])
            case Measure():
                return self._measure(term)
            case Arithmetic("negate", (inner,)):
                value = self.value(inner)
                return Value(-value.finite, value.minus, value.plus, value.defined)
            case Arithmetic("isqrt", (inner,)):
                return self._root(self.value(inner))
            case Arithmetic(name, operands):
                operation = {"+": self._sum, "*": self._product}.get(name)
                return reduce(operation or partial(self._extreme, name), map(self.value, operands))
        return Value(self.problem.lift(0 if term is INF else term), term is INF)

    def _measure(self, term: Measure) -> Value:
        problem, key = self.problem, (term.name, term.of, term.noise)
        if key not in self._measures:
            noise = self.value(term.noise)
            value = self.classes.measure(term.name, term.of, noise.finite)
            defined = problem.all([noise.defined, self._is_finite(noise), noise.finite >= 0])
            self._measures[key] = Value(problem.lift(value.finite), value.plus, False, defined)
        return self._measures[key]

    def _is_finite(self, value: Value) -> Symbolic:
        return self.problem.negation(self.problem.any([value.plus, value.minus]))

    def _signs(self, value: Value) -> tuple[Symbolic, Symbolic]:
        """Whether the value is positive, and whether it is negative."""
        problem, finite = self.problem, self._is_finite(value)
        return (
            problem.any([value.plus, problem.all([finite, value.finite > 0])]),
            problem.any([value.minus, problem.all([finite, value.finite < 0])]),
        )

    def _sum(self, a: Value, b: Value) -> Value:
        problem = self.problem
        plus, minus = problem.any([a.plus, b.plus]), problem.any([a.minus, b.minus])
        defined = [a.defined, b.defined, problem.negation(problem.all([plus, minus]))]
        return Value(a.finite + b.finite, plus, minus, problem.all(defined))

    def _product(self, a: Value, b: Value) -> Value:
        """A zero factor has no sign and a finite part of 0, so 0 · ∞ is 0."""
        problem, left, right = self.problem, self._signs(a), self._signs(b)
        infinite = problem.any([a.plus, a.minus, b.plus, b.minus])
        plus, minus = (
            problem.all([infinite, problem.any(map(problem.all, zip(left, other, strict=True)))])
            for other in (right, right[::-1])
        )
        return Value(a.finite * b.finite, plus, minus, problem.all([a.defined, b.defined]))

    def _extreme(self, name: str, a: Value, b: Value) -> Value:
        first = self._at_most(a, b) if name == "min" else self._at_most(b, a)
        pick = partial(self.problem.choose, first)
        defined = self.problem.all([a.defined, b.defined])
        return Value(
            pick(a.finite, b.finite), pick(a.plus, b.plus), pick(a.minus, b.minus), defined
        )

    def _root(self, value: Value) -> Value:
        problem = self.problem
        root = problem.natural(f"root_{next(self._roots)}")
        between = [root * root <= value.finite, value.finite <= root * root + 2 * root]
        problem.require(problem.implies(value.finite >= 0, problem.all(between)))
        defined = problem.all([value.defined, problem.negation(self._signs(value)[1])])
        return Value(root, value.plus, False, defined)
