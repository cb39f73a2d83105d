"""The truth of a statement in one case. It uses the spec alone, and judges what Z3 proposes."""

import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial, reduce
from typing import Protocol

from limitcheck.checkers.conjectures.language import (
    Arithmetic,
    Comparison,
    Connective,
    Inclusion,
    Measure,
    Membership,
    Statement,
    Term,
    members,
)
from limitcheck.checkers.conjectures.numbers import Interval, Number, apply
from limitcheck.spec import Step, Table
from limitcheck.spec.generation import Unsettled

_OPERATIONS: dict[str, Callable[..., Number]] = {
    "+": operator.add,
    "negate": operator.neg,
    "*": operator.mul,
    "min": min,
    "max": max,
    "isqrt": Number.isqrt,
}


class Classes(Protocol):
    """The values of the class variables."""

    @property
    def membership(self) -> Membership: ...

    def measure(self, name: str, hypotheses: int, noise: int) -> tuple[Interval, str]:
        """NC, size, core or slope of the hypotheses in a bit mask, and the reason in a phrase."""

    def describe(self) -> tuple[Step, ...]:
        """The classes, for a reader."""


@dataclass
class Evaluation:
    """One case. It remembers the value of each term that it needed, with the reason."""

    classes: Classes
    integers: Mapping[str, int]
    values: dict[str, tuple[Interval, str]] = field(default_factory=dict)

    def truth(self, statement: Statement) -> bool:
        """Raises `LeftOut` if the case is undefined, and `Unsettled` if bounds do not decide it."""
        match statement:
            case bool():
                return statement
            case Inclusion():
                return statement.holds(self.classes.membership)
            case Connective("not", (inner,)):
                return not self.truth(inner)
            case Connective(word, parts):
                return (all if word == "and" else any)(map(self.truth, parts))
        return self._compare(statement)

    def _compare(self, comparison: Comparison) -> bool:
        left, right = map(self.value, comparison.operands)
        for term, text, value in zip(
            comparison.operands, comparison.texts, (left, right), strict=True
        ):
            if isinstance(term, Arithmetic):
                self.values[text] = value, ""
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
        if known is None:
            raise Unsettled(f" {comparison.relation} ".join(comparison.texts) + " is not decided")
        return known == wanted

    def value(self, term: Term) -> Interval:
        match term:
            case str():
                return Interval.of(self.integers[term])
            case Measure(name, of, noise, text):
                if text not in self.values:
                    level = self.value(noise).exact().level()
                    hypotheses = members(of, self.classes.membership)
                    self.values[text] = self.classes.measure(name, hypotheses, level)
                return self.values[text][0]
            case Arithmetic(name, (only,)):
                return apply(_OPERATIONS[name], self.value(only))
            case Arithmetic(name, operands):
                return reduce(partial(apply, _OPERATIONS[name]), map(self.value, operands))
        return Interval.of(term)

    def steps(self) -> tuple[Step, ...]:
        """The case and the values of its terms, to be checked by hand."""
        integers = ", ".join(f"{name} = {value}" for name, value in self.integers.items())
        rows = tuple((text, str(value), why) for text, (value, why) in self.values.items())
        steps = self.classes.describe()
        if integers:
            steps += (f"Take {integers}.",)
        return (*steps, Table(("term", "value", "why"), rows)) if rows else steps
