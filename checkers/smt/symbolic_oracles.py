"""Every way in which a learner's run can go, whatever an oracle answers within its tolerances.

The learner is run as it is, on answers that stand for a whole range of values. Where a comparison
could go either way, the run goes on one way and is later repeated the other way. Exact interval
arithmetic settles most comparisons, and Z3 those that depend on earlier ones. If those involve a
ratio or a product, on which Z3 is slow, both ways are followed, and Z3 is asked about a run only if
it ends badly.
"""

import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, partial
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar, cast

from limitcheck.checkers.runner.deadlines import current_deadline
from limitcheck.checkers.smt.gateway import Answer, Problem, Sat, Symbolic, Unsat
from limitcheck.spec.shuffle.instances import ImpossibleCondition, Population
from limitcheck.spec.shuffle.oracles import Ask
from limitcheck.spec.shuffle.queries import Query

T = TypeVar("T")

_SECONDS = 5
"""For one question to Z3. Linear ones take milliseconds, but ratios and products are not linear."""

_Value: TypeAlias = "_Range | Fraction | int"


class _Abandoned(Exception):
    """This run cannot be followed any further, so the exploration is not complete."""


@dataclass(slots=True, eq=False)
class _Range:
    """A number that depends on how the oracle shifts its answers. It lies in [low, high]."""

    run: "_Run"
    low: Fraction
    high: Fraction
    shifts: frozenset[int]
    """The numbers of the queries on whose answers it depends."""
    tight: bool
    """Each of those answers is used once, so some oracle attains each end."""
    linear: bool
    term: Callable[[Problem], Symbolic]

    def _combine(self, operation: Any, other: _Value, *, swap: bool = False) -> "_Range":
        a, b = (self.run.range(other), self) if swap else (self, self.run.range(other))
        if operation is operator.add:
            low, high = a.low + b.low, a.high + b.high
        elif operation is operator.sub:
            low, high = a.low - b.high, a.high - b.low
        elif operation is operator.truediv and b.low <= 0 <= b.high:
            raise _Abandoned
        else:
            corners = [operation(x, y) for x in (a.low, a.high) for y in (b.low, b.high)]
            low, high = min(corners), max(corners)
        tight = a.tight and b.tight and a.shifts.isdisjoint(b.shifts)
        scaled = not b.shifts or (not a.shifts and operation is operator.mul)
        linear = a.linear and b.linear and (scaled or operation in (operator.add, operator.sub))

        def term(problem: Problem) -> Symbolic:
            return operation(a.term(problem), b.term(problem))

        return _Range(self.run, low, high, a.shifts | b.shifts, tight, linear, term)

    def __add__(self, other: _Value) -> "_Range":
        return self._combine(operator.add, other)

    def __sub__(self, other: _Value) -> "_Range":
        return self._combine(operator.sub, other)

    def __rsub__(self, other: _Value) -> "_Range":
        return self._combine(operator.sub, other, swap=True)

    def __mul__(self, other: _Value) -> "_Range":
        return self._combine(operator.mul, other)

    def __truediv__(self, other: _Value) -> "_Range":
        return self._combine(operator.truediv, other)

    __radd__, __rmul__ = __add__, __mul__

    def __abs__(self) -> "_Range":
        low, high = max(self.low, -self.high, Fraction(0)), max(self.high, -self.low)
        return replace(self, low=low, high=high, term=lambda problem: abs(self.term(problem)))

    def __gt__(self, other: _Value) -> bool:
        return self.run.exceeds(self, self.run.range(other))

    def __lt__(self, other: _Value) -> bool:
        return self.run.exceeds(self.run.range(other), self)

    def __le__(self, other: _Value) -> bool:
        return not self > other

    def __ge__(self, other: _Value) -> bool:
        return not self < other

    def __eq__(self, other: Any) -> bool:
        return bool(self <= other and self >= other)

    def __bool__(self) -> bool:
        return self > 0 or self < 0


class _Decision(NamedTuple):
    """On this run, whether `left` exceeds `right`."""

    left: _Range
    right: _Range
    exceeds: bool

    @property
    def shifts(self) -> frozenset[int]:
        return self.left.shifts | self.right.shifts

    def term(self, problem: Problem) -> Symbolic:
        left, right = self.left.term(problem), self.right.term(problem)
        return left > right if self.exceeds else left <= right


def _shift(problem: Problem, index: int) -> Symbolic:
    return problem.real(f"shift_{index}")


class _Run:
    """One run, whose first open comparisons go as `script` says."""

    def __init__(self, exploration: "EveryOracle[Any]", script: Sequence[bool]) -> None:
        self._exploration, self._script = exploration, script
        self._decisions: list[_Decision] = []
        self._bound: set[int] = set()
        self.queries = 0
        self.certain = True

    def range(self, value: _Value) -> _Range:
        if isinstance(value, _Range):
            return value
        if not isinstance(value, int | Fraction):
            raise TypeError(f"{value!r} is not an exact value")
        exact = value if isinstance(value, Fraction) else Fraction(value)
        return _Range(self, exact, exact, frozenset(), True, True, lambda p: p.lift(exact))

    def ask(self, query: Query) -> _Range:
        value = self._exploration.population.conditional(query.event, query.given)
        index, tolerance = self.queries, query.tolerance
        self.queries += 1

        def term(problem: Problem) -> Symbolic:
            return problem.lift(value) + _shift(problem, index) * problem.lift(tolerance)

        low, high = value - tolerance, value + tolerance
        return _Range(self, low, high, frozenset([index]), True, True, term)

    def exceeds(self, left: _Range, right: _Range) -> bool:
        if left.low > right.high:
            return True
        if left.high <= right.low:
            return False
        made, difference = [decision.exceeds for decision in self._decisions], left - right
        free = difference.tight and self._bound.isdisjoint(difference.shifts)
        related = [] if free else self._related(difference.shifts)
        sides = [left, right, *(side for d in related for side in (d.left, d.right))]
        self.certain &= free or all(side.linear for side in sides)
        if len(made) < len(self._script):
            outcome = self._script[len(made)]
        else:
            both = free or not self.certain
            outcome, *others = [True, False] if both else self._possible(left, right, related)
            self._exploration.scripts += [[*made, other] for other in others]
        self._decisions.append(_Decision(left, right, outcome))
        self._bound |= left.shifts | right.shifts
        larger, smaller = (left, right) if outcome else (right, left)
        larger.low, smaller.high = max(larger.low, smaller.low), min(smaller.high, larger.high)
        return outcome

    def _related(self, shifts: frozenset[int]) -> list[_Decision]:
        """The earlier decisions that share an answer with these, directly or through others."""
        related = [decision for decision in self._decisions if decision.shifts & shifts]
        wider = shifts.union(*(decision.shifts for decision in related))
        return related if wider == shifts else self._related(wider)

    def _possible(self, left: _Range, right: _Range, related: list[_Decision]) -> list[bool]:
        """The ways in which an open comparison can go, given the earlier ones."""
        problem, possible = self._exploration.problem, []
        facts = self._facts(related, left.shifts | right.shifts)
        for outcome in (True, False):
            asked = _Decision(left, right, outcome).term(problem)
            answer = _solve(problem, *facts, asked, linear=True)
            if isinstance(answer, Sat):
                possible.append(outcome)
            elif not isinstance(answer, Unsat):
                self._exploration.complete = False
            elif outcome:
                return [False]
        if not possible:
            raise _Abandoned
        return possible

    def _facts(self, decisions: list[_Decision], more: frozenset[int]) -> list[Symbolic]:
        problem, indices = self._exploration.problem, more.union(*(d.shifts for d in decisions))
        shifts = [_shift(problem, index) for index in sorted(indices)]
        limits = [limit for shift in shifts for limit in (shift >= -1, shift <= 1)]
        return [*limits, *(decision.term(problem) for decision in decisions)]

    def noise(self) -> tuple[Fraction, ...] | None:
        """Shifts that lead to this run: each in turn is 0, 1 or −1 if it can be."""
        if not self._decisions:
            return ()
        problem, facts = self._exploration.problem, self._facts(self._decisions, frozenset())
        model = _solve(problem, *facts)
        if not isinstance(model, Sat):
            self._exploration.complete &= isinstance(model, Unsat)
            return None
        for shift in map(partial(_shift, problem), sorted(self._bound)):
            for value in (0, 1, -1):
                known = model.fraction(shift) == value
                answer = model if known else _solve(problem, *facts, shift == value)
                if isinstance(answer, Sat):
                    model = answer
                    facts.append(shift == value)
                    break
        noise = tuple(model.fraction(_shift(problem, index)) for index in range(self.queries))
        return noise if any(noise) else ()


def _solve(problem: Problem, *facts: Symbolic, linear: bool = False) -> Answer:
    seconds = current_deadline().within(_SECONDS).remaining()
    return problem.solve(*facts, seconds=seconds, direct=linear)


class Ending(NamedTuple, Generic[T]):
    """How a run ended, and after how many answers."""

    output: T | ImpossibleCondition
    queries: int
    certain: bool
    """Some oracle is known to lead here."""
    noise: Callable[[], tuple[Fraction, ...] | None]
    """Finds entries for `shifting` that give this run, or None if Z3 finds none."""


class EveryOracle(Generic[T]):
    """The endings of a deterministic learner. Iterate once, and then read `complete`.

    If `complete` is true, then every oracle that keeps to the tolerances leads to one of the
    endings, even one that adapts to the queries or answers a repeated query differently. It is
    false if there are more than `limit` runs, or if Z3 gave up on one.
    """

    def __init__(self, learn: Callable[[Ask], T], population: Population, limit: int = 64) -> None:
        self._learn, self._limit, self.population = learn, limit, population
        self.scripts: list[list[bool]] = [[]]
        self.complete = True

    @cached_property
    def problem(self) -> Problem:
        return Problem("oracle")

    def __iter__(self) -> Iterator[Ending[T]]:
        try:
            yield from self._endings()
        finally:  # The runs refer to us in cycles, and would keep Z3's memory until a collection.
            vars(self).pop("problem", None)

    def _endings(self) -> Iterator[Ending[T]]:
        for _ in range(self._limit):
            if not self.scripts:
                return
            run = _Run(self, self.scripts.pop())
            output: T | ImpossibleCondition
            try:
                output = self._learn(cast(Ask, run.ask))
            except ImpossibleCondition as undefined:
                output = undefined
            except _Abandoned:
                self.complete = False
                continue
            yield Ending(output, run.queries, run.certain, run.noise)
        self.complete &= not self.scripts
