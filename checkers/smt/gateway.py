"""The only module that imports Z3.

Its three answers are distinct types without a truth value, because Z3's `unknown` and `unsat` are
both truthy. Unrelated problems have separate contexts, so no answer depends on an earlier one.
"""

import gc
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager
from contextvars import ContextVar
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NoReturn, TypeAlias
from weakref import WeakSet

import z3

from limitcheck.checkers.assumptions import note_solver
from limitcheck.checkers.contexts import holding

Symbolic: TypeAlias = Any
"""A Z3 term. Use arithmetic and comparison operators on it, and `Problem` for the connectives."""

z3.ArithRef.__abs__ = z3.Abs  # Z3 4.15.4, the last with wheels for older Linux on Arm, lacks this.


class _Answer:
    def __bool__(self) -> NoReturn:
        raise TypeError("a solver has three answers: match on the type")


@dataclass(frozen=True)
class Sat(_Answer):
    """A model. It is only a proposal until the spec has replayed it."""

    model: Any

    def integer(self, term: Symbolic) -> int:
        return int(self.model.eval(term, model_completion=True).as_long())

    def truth(self, term: Symbolic) -> bool:
        return bool(z3.is_true(self.model.eval(term, model_completion=True)))

    def fraction(self, term: Symbolic) -> Fraction:
        """A real value; an irrational one is approximated to 30 digits."""
        value = self.model.eval(term, model_completion=True)
        return Fraction((value.approx(30) if z3.is_algebraic_value(value) else value).as_string())


@dataclass(frozen=True)
class Unsat(_Answer):
    """There is no model."""

    blamed: frozenset[int] = frozenset()
    """The positions of the assumptions that are enough to rule one out."""


@dataclass(frozen=True)
class Unknown(_Answer):
    """The solver gave up."""

    reason: str


Answer: TypeAlias = Sat | Unsat | Unknown

_recorder: ContextVar[Callable[[str, str], None] | None] = ContextVar("recorder", default=None)


def recording(record: Callable[[str, str], None]) -> AbstractContextManager[object]:
    """Pass the name and the SMT-LIB text of each query found unsatisfiable inside to `record`."""
    return holding(_recorder, record)


def is_recording() -> bool:
    return _recorder.get() is not None


def contradiction(
    name: str, script: str, switches: Sequence[str], *, guessing: bool, effort: int
) -> list[str] | None:
    """Boolean constants, among `switches`, that an SMT-LIB script cannot have all true.

    None means only that no proof was found. This is for uninterpreted sorts, where Z3 instantiates
    quantifiers by their patterns and, if it may be `guessing`, from candidate models too. `effort`
    counts Z3's own steps, so the answer does not depend on the machine's speed.
    """
    note_solver()
    context = z3.Context()
    solver = z3.SimpleSolver(ctx=context)
    solver.set(auto_config=False, mbqi=guessing, rlimit=effort)
    solver.from_string(script)
    if solver.check(*(z3.Bool(switch, context) for switch in switches)) != z3.unsat:
        if "keyboard" in solver.reason_unknown():
            raise KeyboardInterrupt
        return None
    core = {str(switch) for switch in solver.unsat_core()}
    needed = [switch for switch in switches if switch in core]
    if record := _recorder.get():
        record(name, "\n".join([script, *(f"(assert {s})" for s in needed), "(check-sat)\n"]))
    return needed


def _array(terms: Sequence[Symbolic]) -> Any:
    return (z3.Ast * len(terms))(*[term.ast for term in terms])


_NO_LIMIT = 2**32 - 1

_contexts: WeakSet[Any] = WeakSet()


class Problem:
    """Variables and facts about them, to which questions can be put."""

    def __init__(self, name: str, *, beside: "Problem | None" = None) -> None:
        """A problem `beside` another can use its terms, but has none of its facts."""
        self.name = name
        # Each context holds 17 MB, and one in a cycle would wait for the collector.
        if beside is None and len(_contexts) > 4:
            gc.collect()
        self._context: Any = z3.Context() if beside is None else beside._context
        _contexts.add(self._context)
        self._facts: list[Symbolic] = []
        self._kept: tuple[int | None, Any, int] | None = None
        """The latest attempt (None for direct questions), its solver, and its count of facts."""

    def integer(self, name: str) -> Symbolic:
        return z3.Int(name, self._context)

    def natural(self, name: str) -> Symbolic:
        variable = self.integer(name)
        self.require(variable >= 0)
        return variable

    def real(self, name: str) -> Symbolic:
        return z3.Real(name, self._context)

    def boolean(self, name: str) -> Symbolic:
        return z3.Bool(name, self._context)

    def lift(self, value: Symbolic) -> Symbolic:
        """A Python Boolean, integer or fraction as a term. A float is refused, not rounded."""
        match value:
            case z3.ExprRef():
                return value
            case bool():
                return z3.BoolVal(value, self._context)
            case int():
                return z3.IntVal(value, self._context)
            case Fraction():
                return z3.RealVal(str(value), self._context)
        raise TypeError(f"{value!r} is not an exact value")

    def all(self, facts: Iterable[Symbolic]) -> Symbolic:
        return self._fold(z3.Z3_mk_and, z3.BoolRef, facts, True)

    def any(self, facts: Iterable[Symbolic]) -> Symbolic:
        return self._fold(z3.Z3_mk_or, z3.BoolRef, facts, False)

    def sum(self, terms: Iterable[Symbolic]) -> Symbolic:
        return self._fold(z3.Z3_mk_add, z3.ArithRef, terms, 0)

    def _fold(self, make: Any, kind: Any, terms: Iterable[Symbolic], unit: int) -> Symbolic:
        """Z3's own `And`, `Or` and `Sum` coerce each argument in Python, which is far slower."""
        lifted = [self.lift(term) for term in terms] or [self.lift(unit)]
        if len(lifted) == 1:  # SMT-LIB wants two arguments, and other solvers insist on it.
            return lifted[0]
        return kind(make(self._context.ref(), len(lifted), _array(lifted)), self._context)

    def negation(self, fact: Symbolic) -> Symbolic:
        return self._applied(z3.Z3_mk_not, fact)

    def implies(self, premise: Symbolic, conclusion: Symbolic) -> Symbolic:
        return self._applied(z3.Z3_mk_implies, premise, conclusion)

    def _applied(self, make: Any, *terms: Symbolic) -> Symbolic:
        """A fact about terms of the right sorts. As in `_fold`, nothing is coerced."""
        lifted = list(map(self.lift, terms))
        return z3.BoolRef(make(self._context.ref(), *(x.as_ast() for x in lifted)), self._context)

    def choose(self, condition: Symbolic, then: Symbolic, otherwise: Symbolic) -> Symbolic:
        return z3.If(self.lift(condition), self.lift(then), self.lift(otherwise))

    def precedes(self, first: Sequence[Symbolic], second: Sequence[Symbolic]) -> Symbolic:
        """The dictionary order on lists of numbers and Booleans, in which false comes first."""
        fact = self.lift(False)
        for ours, theirs in zip(reversed(first), reversed(second), strict=True):
            less = self.all([z3.Not(ours), theirs]) if z3.is_bool(ours) else ours < theirs
            fact = self.any([less, self.all([ours == theirs, fact])])
        return fact

    def forall(self, variables: Sequence[Symbolic], fact: Symbolic) -> Symbolic:
        return z3.ForAll(list(variables), self.lift(fact)) if variables else self.lift(fact)

    def exists(self, variables: Sequence[Symbolic], fact: Symbolic) -> Symbolic:
        return z3.Exists(list(variables), self.lift(fact)) if variables else self.lift(fact)

    def substitute(self, fact: Symbolic, pairs: Sequence[tuple[Symbolic, Symbolic]]) -> Symbolic:
        """The fact with the second of each pair in place of the first, all at once."""
        olds, news = [old for old, _ in pairs], [self.lift(new) for _, new in pairs]
        made = z3.Z3_substitute(
            self._context.ref(), fact.as_ast(), len(olds), *map(_array, (olds, news))
        )
        return z3.BoolRef(made, self._context)

    def require(self, *facts: Symbolic) -> None:
        self._facts += map(self.lift, facts)

    def branch(self, name: str) -> "Problem":
        """A problem with the same terms and facts so far, which goes on by itself."""
        other = Problem(name, beside=self)
        other.require(*self._facts)
        return other

    def narrowed(self, pairs: Sequence[tuple[Symbolic, Symbolic]]) -> "Problem":
        """A special case, in which each of some variables equals a term.

        It has no name, and is never recorded: that it has no model proves nothing.
        """
        special = Problem("", beside=self)
        facts = self.substitute(self.all(self._facts), pairs)
        special.require(z3.simplify(facts, som=True, gcd_rounding=True, arith_lhs=True))
        special.require(*(self._applied(z3.Z3_mk_eq, old, new) for old, new in pairs))
        return special

    def solve(self, *extra: Symbolic, seconds: float | None = None, direct: bool = False) -> Answer:
        """Look for a model of the facts and `extra`. The time limit is cooperative.

        A `direct` question goes to Z3's core and its plain simplex, with no tactics before them.
        Such questions share a solver, since making one takes longer than most of them.
        """
        if not direct:
            solver = z3.Solver(ctx=self._context)
            self._tell(solver, [*self._facts, *extra])
            return self._check(solver, (), seconds)
        solver, untold = self._solver(None, {"arith.solver": 2})
        self._tell(solver, untold)
        with solver:  # forgets `extra` again
            self._tell(solver, extra)
            return self._check(solver, (), seconds)

    def resume(self, *assumed: Symbolic, seconds: float | None = None, attempt: int = 0) -> Answer:
        """`solve` for integers, under Boolean variables that are `assumed` to be true.

        Z3 keeps what it has learnt for as long as the `attempt` stays the same. Each has a seed of
        its own. The odd ones use Z3's other simplex, as the two stall on different questions.
        """
        # Z3 stalls less with fewer cuts, and with pairs of inequalities in place of equations.
        simplex, branches = (6, 2) if attempt % 2 else (2, 8)
        options = {"arith.solver": simplex, "arith.branch_cut_ratio": branches}
        solver, untold = self._solver(attempt, options | {"random_seed": attempt, "relevancy": 0})
        self._tell(solver, [z3.simplify(self.all(untold), eq2ineq=True)])
        return self._check(solver, assumed, seconds)

    def _solver(self, attempt: int | None, options: dict[str, int]) -> tuple[Any, list[Symbolic]]:
        """The solver of an attempt, and the facts that the caller has yet to tell it."""
        if self._kept is None or self._kept[0] != attempt:
            self._kept = attempt, z3.SimpleSolver(ctx=self._context), 0
            self._kept[1].set(**options)
        _, solver, told = self._kept
        self._kept = attempt, solver, len(self._facts)
        return solver, self._facts[told:]

    def _tell(self, solver: Any, facts: Iterable[Symbolic]) -> None:
        for fact in map(self.lift, facts):
            z3.Z3_solver_assert(self._context.ref(), solver.solver, fact.as_ast())

    def _check(self, solver: Any, assumed: Sequence[Symbolic], seconds: float | None) -> Answer:
        note_solver()
        solver.set(timeout=_NO_LIMIT if seconds is None else max(1, round(1000 * seconds)))
        record = _recorder.get() if self.name and not assumed else None
        text = solver.to_smt2() if record else ""
        answer = solver.check(*assumed)
        if answer == z3.sat:
            return Sat(solver.model())
        if answer == z3.unsat:
            if record:
                record(self.name, text)
            core = {fact.get_id() for fact in solver.unsat_core()} if assumed else ()
            return Unsat(frozenset(i for i, fact in enumerate(assumed) if fact.get_id() in core))
        reason = solver.reason_unknown()
        if "keyboard" in reason or (reason == "canceled" and seconds is None):
            raise KeyboardInterrupt
        return Unknown(reason)

    def conflict(self, facts: Sequence[Symbolic]) -> list[int]:
        """The positions of some of these facts that contradict each other and the required ones.

        All of them together must have no model. Later facts are left out first, until none can be.
        """
        note_solver()
        solver = z3.SimpleSolver(ctx=self._context)
        solver.add(*self._facts)
        labels = [z3.Bool(f"fact!{index}", self._context) for index in range(len(facts))]
        solver.add(*map(self.implies, labels, facts))
        kept = list(range(len(facts)))
        for left_out in [None, *reversed(kept)]:
            if left_out is None or left_out in kept:
                rest = [index for index in kept if index != left_out]
                if solver.check(*(labels[index] for index in rest)) == z3.unsat:
                    core = {label.get_id() for label in solver.unsat_core()}
                    kept = [index for index in rest if labels[index].get_id() in core]
        return kept

    def minimise(
        self, model: Sat, goals: Iterable[Symbolic], *, seconds: float | None = None
    ) -> tuple[Sat, bool]:
        """Improve a model on each non-negative integer goal in turn, and fix the values reached.

        Also says whether every one was shown least. Z3's optimiser is not used: it is unreliable
        with quantifiers and near a timeout.
        """
        least = True
        for goal in goals:
            low = 0
            while low < (high := model.integer(goal)):
                middle = min((low + high) // 2, 2 * low + 1)
                answer = self.solve(goal <= middle, seconds=seconds)
                if isinstance(answer, Sat):
                    model = answer
                else:
                    low, least = middle + 1, least and isinstance(answer, Unsat)
            self.require(goal == high)
        return model, least
