"""The three ways to look for a counterexample. A search only proposes: the statement judges."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Protocol, TypeVar

from limitcheck.checkers.claims.claim_reports import Scope, Verdict
from limitcheck.spec import Judgement, Outcome, Step
from limitcheck.spec.formats import Case

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

    from limitcheck.checkers.smt.gateway import Problem, Sat, Symbolic

C = TypeVar("C", bound=Case)
T = TypeVar("T")


@dataclass(frozen=True)
class Budget:
    """How wide to search, and from which seed."""

    thorough: bool = False
    seed: int = 0
    expect_failure: bool = False
    """Set for controls and known slips, where a search may go on longer and stops when it wins."""

    def pick(self, usual: T, thorough: T) -> T:
        return thorough if self.thorough else usual


@dataclass(frozen=True)
class Proposal(Generic[C]):
    """How a search ended: with a case that it holds to be a counterexample, or with none."""

    scope: Scope
    case: C | None = None
    gave_up: str | None = None
    steps: tuple[Step, ...] = ()
    """What a reader should see with a pass, such as the statement that was proved."""
    disproof: tuple[Step, ...] = ()
    """Given only if a proof assistant accepted a proof of the negation, which needs no case."""


class Search(Protocol[C]):
    """A way to look for counterexamples. `success` is the verdict that finding none earns.

    A search with `needs_lean = True` is run only under `--lean`. One that needs a program may have
    a method `missing()`, which says what is not installed and otherwise returns None.
    """

    success: ClassVar[Verdict]
    method: ClassVar[str]

    def run(self, subject: Any, judge: Callable[[C], Judgement], budget: Budget) -> Proposal[C]: ...


def _text(scope: str | Callable[[Budget], str], budget: Budget) -> str:
    return scope if isinstance(scope, str) else scope(budget)


@dataclass(frozen=True)
class Exhaust(Generic[C]):
    """Try every case of a finite scope. List small cases first: the first failure is reported."""

    cases: Callable[[Budget], Iterable[C]]
    scope: str | Callable[[Budget], str]
    success: ClassVar[Verdict] = Verdict.CHECKED
    method: ClassVar[str] = "every case of a finite scope is run through the spec"

    def run(self, subject: Any, judge: Callable[[C], Judgement], budget: Budget) -> Proposal[C]:
        text, held = _text(self.scope, budget), 0
        for case in self.cases(budget):
            outcome = judge(case).outcome
            if outcome is Outcome.VIOLATED:
                return Proposal(Scope(f"first counterexample among {text}"), case)
            held += outcome is Outcome.HOLDS
        return Proposal(Scope(text, held))


@dataclass(frozen=True)
class Draw(Generic[C]):
    """Let Hypothesis draw cases, and shrink one that fails. Repeats of a case count once."""

    cases: "SearchStrategy[C]"
    scope: str = "values drawn from the claim's strategy"
    examples: int = 100
    thorough_examples: int | None = None
    """Ten times `examples` unless given."""
    success: ClassVar[Verdict] = Verdict.TESTED
    method: ClassVar[str] = "Hypothesis draws cases, and the spec judges them"

    def run(self, subject: Any, judge: Callable[[C], Judgement], budget: Budget) -> Proposal[C]:
        from limitcheck.checkers.claims.drawing import find_failure

        held: set[int] = set()

        def fails(case: C) -> bool:
            outcome = judge(case).outcome
            if outcome is Outcome.HOLDS:
                held.add(hash(json.dumps(case.data())))
            return outcome is Outcome.VIOLATED

        examples = budget.pick(self.examples, self.thorough_examples or 10 * self.examples)
        if budget.expect_failure:
            examples = max(examples, 20 * self.examples)
        case = find_failure(self.cases, fails, examples=examples, seed=budget.seed)
        if case is None:
            return Proposal(Scope(self.scope, len(held)))
        return Proposal(Scope(f"shrunk counterexample among {self.scope}"), case)


@dataclass(frozen=True)
class Obligation(Generic[C]):
    """The facts of `problem` imply `conclusion`. A model against it is read back by `case`."""

    problem: "Problem"
    conclusion: "Symbolic"
    case: Callable[["Sat"], C]
    smaller: Sequence["Symbolic"] = ()
    """Non-negative integer terms that a counterexample should keep small, in order."""


@dataclass(frozen=True)
class Prove(Generic[C]):
    """Ask Z3 for a proof of each obligation, and for a model of its premises."""

    obligations: Callable[[Any, Budget], Iterable[Obligation[C]]]
    scope: str | Callable[[Budget], str]
    direct: bool = False
    """Ask Z3's core with no tactics before it, which is quicker on some linear problems."""
    success: ClassVar[Verdict] = Verdict.PROVED
    method: ClassVar[str] = "Z3 searches an infinite scope; the spec replays any model"

    def run(self, subject: Any, judge: Callable[[C], Judgement], budget: Budget) -> Proposal[C]:
        from limitcheck.checkers.smt.gateway import Sat, Unknown

        text = _text(self.scope, budget)
        proposal: Proposal[C] = Proposal(Scope(text))
        asked = 0
        for obligation in self.obligations(subject, budget):
            asked += 1
            problem = obligation.problem
            denial = problem.negation(obligation.conclusion)
            answer = problem.solve(denial, direct=self.direct)
            if isinstance(answer, Sat):
                problem.require(denial)
                model, _ = problem.minimise(answer, obligation.smaller, seconds=5)
                return Proposal(Scope(f"counterexample among {text}"), obligation.case(model))
            if isinstance(answer, Unknown):
                proposal = replace(proposal, gave_up=f"Z3 gave up on {problem.name}")
            elif not isinstance(problem.solve(direct=self.direct), Sat):
                why = f"no case was found to meet the premises of {problem.name}"
                proposal = replace(proposal, gave_up=why)
        return proposal if asked else replace(proposal, gave_up="there was nothing to prove")
