"""The truth of a statement in one case. It uses no solver, and judges what Z3 proposes."""

import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial, reduce
from typing import Any

from limitcheck.checkers.assumptions import assume, gathering
from limitcheck.checkers.conjectures.conclusions import Example
from limitcheck.checkers.conjectures.given import GivenClasses
from limitcheck.checkers.conjectures.language import (
    FIRST_FAILING,
    Arithmetic,
    Compared,
    Connective,
    Inclusion,
    KnownLevel,
    Measure,
    Property,
    Statement,
    Term,
)
from limitcheck.checkers.conjectures.numbers import Interval, LeftOut, add, apply, as_level, root
from limitcheck.checkers.conjectures.typesetting import formula
from limitcheck.checkers.kinds.decisions import Decision
from limitcheck.spec import Math, Sentence, Step, Table
from limitcheck.spec.formats import class_data
from limitcheck.spec.generation import Unsettled

_OPERATIONS: dict[str, Callable[..., Any]] = {
    "+": add,
    "negate": operator.neg,
    "*": operator.mul,
    "min": min,
    "max": max,
    "isqrt": root,
}


class _Undecided(Unsettled):
    """A statement is true or false in this case, and it is not known which."""


@dataclass
class Evaluation:
    """One case. It remembers the value of each term that it needed, with the reason."""

    classes: GivenClasses
    integers: Mapping[str, int]
    values: dict[str, tuple[Interval, str]] = field(default_factory=dict)
    properties: dict[str, Decision] = field(default_factory=dict)
    undefined: str = ""
    """The last undefined thing that was needed."""

    def meets(self, goal: Statement) -> bool:
        """Whether the goal is defined and true."""
        return self._attempt(goal) is True

    def _attempt(self, statement: Statement) -> bool | None:
        try:
            return self.truth(statement)
        except LeftOut as reason:
            self.undefined = str(reason)
            return None

    def example(self, goal: Statement) -> Example | None:
        """The case, with all that shows the goal to be true in it, or None if it is not."""
        with gathering(()) as assumes:
            if not self.meets(goal):
                return None
        accounts = self.steps(explain=False), self.steps(explain=True)
        files = {name: class_data(part) for name, part in self.classes.classes.items()}
        case = self.integers, files, self.shown()
        return Example(*case, *accounts, tuple(assumes), self.undefined)

    def truth(self, statement: Statement) -> bool:
        """Raises `LeftOut` if the case is undefined, and `Unsettled` if bounds do not decide it."""
        match statement:
            case bool():
                return statement
            case Inclusion("<=", sides):
                return _decided(self.classes.within(*sides), "an inclusion of classes")
            case Inclusion():
                return self.truth(statement.in_subclasses())
            case Property(name, of):
                return self._noted(statement, self.classes.has(name, of))
            case KnownLevel(of, noise):
                level = Interval.of(as_level(self.value(noise).exact()))
                failing, why = self.classes.measure(FIRST_FAILING, of, 0)
                fails = failing.at_most(level)
                return self._noted(
                    statement, Decision(None if fails is None else not fails, (why,))
                )
            case Connective("not", (inner,)):
                return not self.truth(inner)
            case Connective("defined", (inner,)):
                return self._attempt(inner) is not None
            case Connective("iff", (first, second)):
                try:
                    return self.truth(first) == self.truth(second)
                except _Undecided:
                    self.truth(second)  # If this is undefined, then so is the whole.
                    raise
            case Connective(word, parts):
                return self._first(word == "or", parts)
        return self._compare(statement)

    def _noted(self, statement: Property | KnownLevel, decision: Decision) -> bool:
        self.properties[Sentence(formula(statement, statement.text))] = decision
        assume(decision.assumes)
        return _decided(decision.holds, statement.text)

    def _first(self, decisive: bool, parts: tuple[Statement, ...]) -> bool:
        """`decisive` if some part has that value, whatever the undecided ones before it are."""
        undecided = None
        for part in parts:
            try:
                if self.truth(part) == decisive:
                    return decisive
            except _Undecided as reason:
                undecided = reason
            except LeftOut:
                if undecided:
                    raise Unsettled(str(undecided)) from None
                raise
        if undecided:
            raise undecided
        return not decisive

    def _compare(self, comparison: Compared) -> bool:
        left, right = map(self.value, comparison.operands)
        for term, text, value in zip(
            comparison.operands, comparison.texts, (left, right), strict=True
        ):
            if isinstance(term, Arithmetic):
                self.values[Sentence(formula(term, text))] = value, ""
        below, above = left.at_most(right), right.at_most(left)
        equal = False if False in (below, above) else below and above
        # Each relation is one of these three, or its negation.
        known, wanted = {
            "<=": (below, True),
            ">": (below, False),
            ">=": (above, True),
            "<": (above, False),
            "==": (equal, True),
            "!=": (equal, False),
        }[comparison.relation]
        return _decided(known, f" {comparison.relation} ".join(comparison.texts)) == wanted

    def value(self, term: Term) -> Interval:
        match term:
            case str():
                return Interval.of(self.integers[term])
            case Measure(name, of, noise, text):
                if text not in self.values:
                    level = as_level(self.value(noise).exact())
                    measured = self.classes.measure(name, of, level)
                    self.values[Sentence(formula(term, text))] = measured
                return self.values[text][0]
            case Arithmetic(name, (only,)):
                return apply(_OPERATIONS[name], self.value(only))
            case Arithmetic(name, operands):
                return reduce(partial(apply, _OPERATIONS[name]), map(self.value, operands))
        return Interval.of(term)

    def shown(self) -> dict[str, str]:
        """The value of each term and property that was needed, as text."""
        answers = {True: "true", False: "false", None: "unknown"}
        return {str(text): str(value) for text, (value, _) in self.values.items()} | {
            str(text): answers[decision.holds] for text, decision in self.properties.items()
        }

    def steps(self, *, explain: bool) -> tuple[Step, ...]:
        """The case, and the values of its terms and properties. `explain` adds the reasons."""
        steps, shown = list(self.classes.describe()), self.shown()
        if self.integers:
            parts: list[str | Math] = []
            for name, value in self.integers.items():
                equation = Compared("==", (name, value), (name, str(value)))
                parts += [", ", formula(equation, f"{name} = {value}")]
            steps.append(Sentence("Take ", *parts[1:], "."))
        if rows := tuple((text, shown[text], why) for text, (_, why) in self.values.items()):
            steps.append(Table(("term", "value", "why"), rows))
        for text, decision in self.properties.items():
            reasons = (part for reason in decision.because for part in (" ", reason))
            steps.append(Sentence(text, f" is {shown[text]}.", *(reasons if explain else ())))
        return tuple(steps)


def _decided(truth: bool | None, text: str) -> bool:
    if truth is None:
        raise _Undecided(f"{text} is not decided")
    return truth
