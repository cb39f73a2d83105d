"""The truth of a statement as a formula for Z3. It is tested against `evaluation`, by operator."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial, reduce
from pathlib import Path
from typing import Protocol

from limitcheck.checkers.conjectures.language import (
    FIRST_FAILING,
    Arithmetic,
    ClassTerm,
    Compared,
    Conjecture,
    Connective,
    Inclusion,
    KnownLevel,
    Measure,
    Property,
    Statement,
    Term,
)
from limitcheck.checkers.runner.deadlines import current_deadline
from limitcheck.checkers.smt.gateway import Problem, Sat, Symbolic
from limitcheck.spec import INF


@dataclass(frozen=True)
class Inquiry:
    """What every search asks: whether some case makes `goal` true."""

    conjecture: Conjecture
    goal: Statement
    patience: float
    """The seconds for one piece of work that may never end."""
    smt2: Path | None = None


def allowed(seconds: float | None) -> float | None:
    """The seconds for one query: so many, unless the deadline comes first."""
    return current_deadline().within(seconds).remaining()


@dataclass(frozen=True)
class Extended:
    """An integer or ±∞, if it is `defined`. `finite` counts only if it is neither infinity."""

    finite: Symbolic
    plus: Symbolic = False
    minus: Symbolic = False
    defined: Symbolic = True

    def at_most(self, other: "Extended", problem: Problem) -> Symbolic:
        ordinary = problem.negation(problem.any([self.plus, other.minus]))
        by_size = problem.all([ordinary, self.finite <= other.finite])
        return problem.any([self.minus, other.plus, by_size])


class SymbolicClasses(Protocol):
    """The class variables, as far as a statement can see them."""

    def measure(self, name: str, of: ClassTerm, noise: Symbolic) -> Extended:
        """A `Measure` or `FIRST_FAILING`. It must not restrict `noise`, which may be negative."""

    def has(self, name: str, of: ClassTerm) -> Symbolic:
        """Whether the class has a `Property`."""

    def within(self, small: ClassTerm, large: ClassTerm) -> Symbolic:
        """Whether every member of one class is a member of the other."""


class Translation:
    """Statements over some class variables and over integer variables that range over ℕ."""

    def __init__(self, problem: Problem, classes: SymbolicClasses, names: tuple[str, ...]) -> None:
        self.problem, self.classes = problem, classes
        self.integers = {name: problem.natural(f"integer_{i}") for i, name in enumerate(names)}
        self._measures: dict[tuple[str, ClassTerm, Term], Extended] = {}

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
            case KnownLevel(of, noise):
                level, failing = self._level(noise), self.classes.measure(FIRST_FAILING, of, 0)
                return self._either(problem.negation(failing.at_most(level, problem)), level)
            case Connective("not", (inner,)):
                return self.truth(inner)[::-1]
            case Connective("defined", (inner,)):
                return self._either(problem.any(self.truth(inner)))
            case Connective("iff", sides):
                first, second = map(self.truth, sides)
                return self._matching(first, second), self._matching(first, second[::-1])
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

    def _either(self, fact: Symbolic, *needed: Extended) -> tuple[Symbolic, Symbolic]:
        problem, known = self.problem, [value.defined for value in needed]
        return problem.all([*known, fact]), problem.all([*known, problem.negation(fact)])

    def _matching(self, first: Sequence[Symbolic], second: Sequence[Symbolic]) -> Symbolic:
        """Whether both hold at some position."""
        return self.problem.any(map(self.problem.all, zip(first, second, strict=True)))

    def _compare(self, comparison: Compared) -> tuple[Symbolic, Symbolic]:
        problem, (left, right) = self.problem, map(self.value, comparison.operands)
        below, above = left.at_most(right, problem), right.at_most(left, problem)
        fact = {"<=": below, ">": below, ">=": above, "<": above}.get(comparison.relation)
        if fact is None:
            fact = problem.all([below, above])
        true, false = self._either(fact, left, right)
        return (true, false) if comparison.relation in ("<=", ">=", "==") else (false, true)

    def value(self, term: Term) -> Extended:
        match term:
            case str():
                return Extended(self.integers[term])
            case Measure():
                return self._measure(term)
            case Arithmetic("negate", (inner,)):
                value = self.value(inner)
                return Extended(-value.finite, value.minus, value.plus, value.defined)
            case Arithmetic("isqrt", (inner,)):
                return self._root(self.value(inner))
            case Arithmetic(name, operands):
                operation = {"+": self._sum, "*": self._product}.get(name)
                return reduce(operation or partial(self._extreme, name), map(self.value, operands))
        return Extended(self.problem.lift(0 if term is INF else term), term is INF)

    def _measure(self, term: Measure) -> Extended:
        problem, key = self.problem, (term.name, term.of, term.noise)
        if key not in self._measures:
            level = self._level(term.noise)
            value = self.classes.measure(term.name, term.of, level.finite)
            self._measures[key] = Extended(
                problem.lift(value.finite), value.plus, False, level.defined
            )
        return self._measures[key]

    def _level(self, term: Term) -> Extended:
        """A noise level, which is defined only if it is a natural number."""
        noise = self.value(term)
        natural = [noise.defined, self._is_finite(noise), noise.finite >= 0]
        return Extended(noise.finite, defined=self.problem.all(natural))

    def _is_finite(self, value: Extended) -> Symbolic:
        return self.problem.negation(self.problem.any([value.plus, value.minus]))

    def _signs(self, value: Extended) -> tuple[Symbolic, Symbolic]:
        """Whether the value is positive, and whether it is negative."""
        problem, finite = self.problem, self._is_finite(value)
        return (
            problem.any([value.plus, problem.all([finite, value.finite > 0])]),
            problem.any([value.minus, problem.all([finite, value.finite < 0])]),
        )

    def _sum(self, a: Extended, b: Extended) -> Extended:
        problem = self.problem
        plus, minus = problem.any([a.plus, b.plus]), problem.any([a.minus, b.minus])
        defined = [a.defined, b.defined, problem.negation(problem.all([plus, minus]))]
        return Extended(a.finite + b.finite, plus, minus, problem.all(defined))

    def _product(self, a: Extended, b: Extended) -> Extended:
        """A zero factor has no sign and a finite part of 0, so 0 · ∞ is 0."""
        problem, left, right = self.problem, self._signs(a), self._signs(b)
        infinite = problem.any([a.plus, a.minus, b.plus, b.minus])
        plus, minus = (
            problem.all([infinite, self._matching(left, other)]) for other in (right, right[::-1])
        )
        return Extended(a.finite * b.finite, plus, minus, problem.all([a.defined, b.defined]))

    def _extreme(self, name: str, a: Extended, b: Extended) -> Extended:
        first = a.at_most(b, self.problem) if name == "min" else b.at_most(a, self.problem)
        pick = partial(self.problem.choose, first)
        defined = self.problem.all([a.defined, b.defined])
        return Extended(
            pick(a.finite, b.finite), pick(a.plus, b.plus), pick(a.minus, b.minus), defined
        )

    def _root(self, value: Extended) -> Extended:
        problem = self.problem
        root = problem.natural(f"root_{value.finite.get_id()}")
        between = [root * root <= value.finite, value.finite <= root * root + 2 * root]
        problem.require(problem.implies(value.finite >= 0, problem.all(between)))
        defined = problem.all([value.defined, problem.negation(self._signs(value)[1])])
        return Extended(root, value.plus, False, defined)
