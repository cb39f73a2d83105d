"""A claim: a statement about a subject, a search for cases that break it, and its controls."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any, Generic, TypeAlias, TypeVar

from limitcheck.checkers.assumptions import gathering, measuring, record_largest, watching_solver
from limitcheck.checkers.claims.claim_reports import (
    Finding,
    Report,
    Result,
    Scope,
    Verdict,
    deciding_first,
    result_of,
)
from limitcheck.checkers.claims.searches import Budget, Search
from limitcheck.spec import InputError, Judgement, Outcome, holds, violated
from limitcheck.spec.errors import InternalError
from limitcheck.spec.formats import Case
from limitcheck.spec.formats.documents import validate
from limitcheck.spec.generation import Unsettled

S = TypeVar("S")
C = TypeVar("C", bound=Case)


@dataclass(frozen=True)
class Control:
    """A deliberately wrong variant of a claim, which the same code must refute.

    It swaps the subject, the check, the search, or several of them.
    """

    description: str
    _: KW_ONLY
    subject: Any = None
    check: Callable[[Any, Any], Judgement | bool] | None = None
    search: Search[Any] | None = None


@dataclass(frozen=True)
class Claim(Generic[S, C]):
    """For every case of type `case`, `check(subject, case)` is not violated.

    The subject is the algorithm or bound at stake. `check` is pure, so it can judge a saved case
    again. It returns a `Judgement`, or a Boolean if there are no premises. If it asks Z3, as `nc`
    does on a family, a refutation says so among its assumptions.
    """

    id: str
    statement: str
    _: KW_ONLY
    subject: S
    check: Callable[[S, C], Judgement | bool]
    case: type[C]
    search: Search[C]
    controls: Sequence[Control] = ()
    expected: Verdict | str | None = None
    """The verdict that a run should find. By default, what the search earns by finding nothing."""
    rests_on: Sequence[str] = ()
    assumes: Sequence[str] = ()
    finding: Finding | None = None
    to_repair: Callable[[C], Case] | None = None
    """Turns a counterexample into a case of a claim that repairs it, where their cases differ."""
    states_result: bool = False
    """The claim states its whole numbered result, as the claim with the result's own id does."""

    def __post_init__(self) -> None:
        if self.expected not in (None, Verdict.REFUTED, self.search.success):
            raise InputError(
                f"{self.id}: this search can end in '{self.search.success}' or 'refuted', "
                f"not {self.expected!r}"
            )
        if len({control.description for control in self.controls}) != len(self.controls):
            raise InputError(f"{self.id}: two controls have the same description")
        for name in ("rests_on", "assumes"):
            if isinstance(text := getattr(self, name), str) and text:
                raise InputError(f"{self.id}: {name} is a list: write [{text!r}]")

    @property
    def repaired_by(self) -> Sequence[str]:
        return self.finding.repaired_by if self.finding else ()

    @property
    def expected_verdict(self) -> Verdict:
        return Verdict(self.expected or self.search.success)

    @property
    def needs_lean(self) -> bool:
        """Whether the search runs Lean, so that the claim is checked only on request."""
        return getattr(self.search, "needs_lean", False)

    def variant(self, control: Control) -> "Claim[Any, C]":
        """The claim with a control's parts swapped in."""
        return replace(
            self,
            subject=self.subject if control.subject is None else control.subject,
            check=control.check or self.check,
            search=control.search or self.search,
            controls=(),
            expected=Verdict.REFUTED,
        )

    def judge(self, case: C) -> Judgement:
        """What the statement says about one case."""
        judgement = self.check(self.subject, case)
        if isinstance(judgement, bool) or str(getattr(judgement, "dtype", "")) == "bool":  # NumPy's
            return holds() if judgement else violated(f"The statement is false {_at(case)}.")
        if not isinstance(judgement, Judgement):
            raise InputError(f"{self.id}: check returned {judgement!r}, not a Judgement or a bool")
        return judgement

    def _judge_in_search(self, case: C) -> Judgement:
        """A pass says how far it looked, if its cases have an `extent`, as a `Match` has."""
        judgement = self.judge(case)
        if judgement.outcome is Outcome.HOLDS and callable(extent := getattr(case, "extent", None)):
            for name, value in extent().items():
                record_largest(name, value)
        return judgement

    def replay(self, data: Mapping[str, Any]) -> Judgement:
        """Judge a case that is given as JSON data, with the argument in full."""
        case = validate(self.case, data)
        judgement = self.judge(case)
        return Judgement(
            judgement.outcome, (*case.introduction(), *deciding_first(judgement.steps))
        )

    def decide(self, budget: Budget) -> Result:
        """Search. A counterexample counts only once it has been written out and replayed."""
        budget = replace(budget, expect_failure=self.expected == Verdict.REFUTED)
        try:
            with gathering(self.assumes) as assumes, measuring() as figures:
                proposal = self.search.run(self.subject, self._judge_in_search, budget)
        except Unsettled as reason:
            return Result(Verdict.UNKNOWN, Scope(str(reason)))
        if proposal.case is not None:
            return self._refutation(proposal.case.data(), proposal.scope)
        if proposal.disproof:
            return Result(Verdict.REFUTED, proposal.scope, tuple(assumes), proposal.disproof)
        if proposal.gave_up or proposal.scope.cases == 0:
            why = proposal.gave_up or "no case met the premises"
            return Result(Verdict.UNKNOWN, Scope(f"{why}; searched {proposal.scope.text}"))
        text = proposal.scope.text.strip() or "a scope that the claim does not describe"
        scope = replace(proposal.scope, text=text, figures={**proposal.scope.figures, **figures})
        return Result(self.search.success, scope, tuple(assumes), proposal.steps)

    def _refutation(self, data: Mapping[str, Any], scope: Scope) -> Result:
        with gathering(self.assumes) as assumes, watching_solver() as solver:
            judgement = self.replay(data)
        if judgement.outcome is not Outcome.VIOLATED:
            raise InternalError(f"{self.id}: the counterexample {data} does not replay")
        return Result(Verdict.REFUTED, scope, (*assumes, *solver), judgement.steps, data)

    def decide_controls(self, budget: Budget) -> dict[str, Result]:
        return {c.description: self.variant(c).decide(budget) for c in self.controls}

    def report(self, result: Result, controls: Mapping[str, Result]) -> Report:
        return Report(
            self.id,
            self.statement,
            self.expected_verdict,
            result,
            controls,
            tuple(self.rests_on),
            self.finding,
            states_result=self.states_result or self.id == result_of(self.id),
            needs_lean=self.needs_lean,
            method=self.search.method,
        )

    def covering(
        self, repairs: Iterable["AnyClaim"], counterexample: Mapping[str, Any]
    ) -> tuple[str, ...]:
        """The ids of the repairs that hold on a counterexample to this claim.

        A repair that adds a premise need only rule the case out. If any repair is false on the
        case, none of them covers it.
        """
        cases = [counterexample]
        if self.to_repair is not None:
            cases.insert(0, self.to_repair(validate(self.case, counterexample)).data())
        outcomes = {repair.id: repair._outcome_on(cases) for repair in repairs}
        if Outcome.VIOLATED in outcomes.values():
            return ()
        excluded = self.finding is not None and self.finding.adds_premise
        enough = (Outcome.HOLDS, Outcome.VACUOUS) if excluded else (Outcome.HOLDS,)
        return tuple(key for key, outcome in outcomes.items() if outcome in enough)

    def _outcome_on(self, cases: Iterable[Mapping[str, Any]]) -> Outcome | None:
        """The outcome on the first of these cases that has our type, or None if `check` raises.

        A case of a type that the claim never meets is outside its premises.
        """
        for data in cases:
            try:
                case = validate(self.case, data)
            except Exception:
                continue
            try:
                return self.judge(case).outcome
            except Exception:
                return None
        return Outcome.VACUOUS

    def verify(self, *, thorough: bool = False, seed: int = 0) -> Report:
        """Decide the claim and each of its controls, in this process."""
        budget = Budget(thorough, seed)
        return self.report(self.decide(budget), self.decide_controls(budget))


AnyClaim: TypeAlias = Claim[Any, Any]


def claims_in(value: object) -> list[AnyClaim]:
    """The claims that a top-level name holds: one, or a list or tuple of them."""
    items = value if isinstance(value, list | tuple) else [value]
    return [item for item in items if isinstance(item, Claim)]


def _at(case: Case) -> str:
    plain = [
        f"{key} = {value}" for key, value in case.data().items() if not isinstance(value, dict)
    ]
    return "at " + ", ".join(plain) if plain else "here"
