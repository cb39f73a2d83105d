"""The only module that imports Z3.

Its three answers are distinct types without a truth value, because Z3's `unknown` and `unsat` are
both truthy. Each problem has a context of its own, so no answer depends on earlier problems.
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


_contexts: WeakSet[Any] = WeakSet()


class Problem:
    """Variables and facts about them, to which questions can be put."""

    def __init__(self, name: str) -> None:
        self.name = name
        if len(_contexts) > 4:  # each holds 17 MB, and one in a cycle would wait for the collector
            gc.collect()
        self._context = z3.Context()
        _contexts.add(self._context)
        self._facts: list[Symbolic] = []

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
            case bool():
                return z3.BoolVal(value, self._context)
            case int():
                return z3.IntVal(value, self._context)
            case Fraction():
                return z3.RealVal(str(value), self._context)
            case z3.ExprRef():
                return value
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
        parts = (z3.Ast * len(lifted))(*(term.as_ast() for term in lifted))
        return kind(make(self._context.ref(), len(lifted), parts), self._context)

    def negation(self, fact: Symbolic) -> Symbolic:
        return z3.Not(self.lift(fact))

    def implies(self, premise: Symbolic, conclusion: Symbolic) -> Symbolic:
        return z3.Implies(self.lift(premise), self.lift(conclusion))

    def choose(self, condition: Symbolic, then: Symbolic, otherwise: Symbolic) -> Symbolic:
        return z3.If(self.lift(condition), self.lift(then), self.lift(otherwise))

    def forall(self, variables: Sequence[Symbolic], fact: Symbolic) -> Symbolic:
        return z3.ForAll(list(variables), self.lift(fact)) if variables else self.lift(fact)

    def exists(self, variables: Sequence[Symbolic], fact: Symbolic) -> Symbolic:
        return z3.Exists(list(variables), self.lift(fact)) if variables else self.lift(fact)

    def substitute(self, term: Symbolic, pairs: Iterable[tuple[Symbolic, Symbolic]]) -> Symbolic:
        """The term with the second of each pair in place of the first, all at once."""
        return z3.substitute(term, *((old, self.lift(new)) for old, new in pairs))

    def require(self, *facts: Symbolic) -> None:
        self._facts += map(self.lift, facts)

    def solve(
        self, *extra: Symbolic, seconds: float | None = None, direct: bool = False, attempt: int = 0
    ) -> Answer:
        """Look for a model of the facts and `extra`. The time limit is cooperative.

        A `direct` question goes to Z3's core and its plain simplex, with no tactics before them.
        So do the `attempt`s 1, 2, …, which are tuned for integers and have seeds of their own. The
        even ones use Z3's other simplex, since the two stall on different questions.
        """
        note_solver()
        solver = (z3.SimpleSolver if direct or attempt else z3.Solver)(ctx=self._context)
        if direct:
            solver.set("arith.solver", 2)
        facts = [*self._facts, *map(self.lift, extra)]
        if attempt:
            # Z3 stalls less with fewer cuts, and with pairs of inequalities in place of equations.
            simplex, branches = (2, 8) if attempt % 2 else (6, 2)
            solver.set("arith.solver", simplex, "arith.branch_cut_ratio", branches)
            solver.set("random_seed", attempt)
            facts = [z3.simplify(self.all(facts), eq2ineq=True)]
        if seconds is not None:
            solver.set(timeout=max(1, round(1000 * seconds)))
        for fact in facts:
            z3.Z3_solver_assert(self._context.ref(), solver.solver, fact.as_ast())
        record = _recorder.get()
        text = solver.to_smt2() if record else ""
        answer = solver.check()
        if answer == z3.sat:
            return Sat(solver.model())
        if answer == z3.unsat:
            if record:
                record(self.name, text)
            return Unsat()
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
