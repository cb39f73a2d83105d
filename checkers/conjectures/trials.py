"""Trying a statement on particular classes: each is analysed, and Z3 covers the integers."""

from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from limitcheck.checkers.conjectures.candidates import Candidate, Case
from limitcheck.checkers.conjectures.conclusions import Example
from limitcheck.checkers.conjectures.evaluation import Evaluation
from limitcheck.checkers.conjectures.given import GivenClasses
from limitcheck.checkers.conjectures.language import ClassTerm, Statement
from limitcheck.checkers.conjectures.symbolic import Extended, Inquiry, Translation, allowed
from limitcheck.checkers.kinds.analysis import Analysis
from limitcheck.checkers.kinds.caching import class_cache
from limitcheck.checkers.kinds.decisions import Decision
from limitcheck.checkers.runner.deadlines import Stopped, current_deadline
from limitcheck.checkers.smt.gateway import Problem, Sat, Symbolic, Unknown
from limitcheck.spec import INF, InputError
from limitcheck.spec.errors import InternalError
from limitcheck.spec.generation import HypothesisClass, Unsettled

HELD, IDLE, UNDECIDED, LATE = "held", "idle", "undecided", "late"
"""How a case can end: it is no example, it meets no need, no theorem tells, or time ran out."""


@dataclass
class Tried:
    """How the cases of some candidates ended, up to the first example."""

    example: Example | None = None
    source: str = ""
    """Where the classes of the example come from."""
    endings: Counter[tuple[str, str]] = field(default_factory=Counter)
    """How many cases ended in each way, for each origin."""
    met: set[int] = field(default_factory=set)
    """The positions of the needs that some case satisfies."""
    stopped: str | None = None
    """Why some candidates were not tried at all."""

    def ended(self, way: str) -> Counter[str]:
        """How many cases ended in this way, by their origin."""
        return Counter({origin: n for (how, origin), n in self.endings.items() if how == way})


def try_candidate(inquiry: Inquiry, needs: Sequence[Statement], candidate: Candidate) -> Tried:
    """Look for a case that meets the goal, and note which of the `needs` are met on the way."""
    tried, conjecture = Tried(), inquiry.conjecture
    try:
        cases = list(candidate.cases(conjecture.classes))
    except InputError:  # On the space of a user's class, a generated support may be finite.
        return tried
    for source, case in cases:
        with current_deadline().within(inquiry.patience).applied() as deadline:
            try:
                classes = _Remembered(case, conjecture)
                if (integers := _integers(inquiry, classes, inquiry.goal)) is not None:
                    return Tried(_example(inquiry, case, integers), source)
                met = {i for i, need in enumerate(needs) if _meets(inquiry, classes, need)}
            except (Unsettled, Stopped):
                tried.endings[LATE if deadline.passed else UNDECIDED, candidate.origin] += 1
                if deadline.passed:
                    break
            else:
                tried.endings[HELD if met or not needs else IDLE, candidate.origin] += 1
                tried.met |= met
    return tried


@class_cache(4096)
def _decided(hypotheses: HypothesisClass) -> dict[object, Decision]:
    return {}


class _Remembered(GivenClasses):
    """Many cases share a class, so each keeps the properties that have been decided for it."""

    explains = False

    def has(self, name: str, of: ClassTerm) -> Decision:
        key = self.conjecture.definitions.get(name, name)
        known = _decided(self.whole(of))
        decision = known.get(key) or super().has(name, of)
        # A notion may be unknown for lack of time, but a definition always gets the same steps.
        if decision.holds is not None or name in self.conjecture.definitions:
            known[key] = decision
        return decision


def _meets(inquiry: Inquiry, classes: GivenClasses, need: Statement) -> bool:
    try:
        return _integers(inquiry, classes, need) is not None
    except Unsettled:
        return False


def _integers(inquiry: Inquiry, classes: GivenClasses, goal: Statement) -> dict[str, int] | None:
    """The least integers that meet the goal, or None if none do. Raises `Unsettled`."""
    integers: dict[str, int] = {}
    if names := inquiry.conjecture.integers:
        problem = Problem("a given class")
        translation = Translation(problem, _AsTerms(problem, classes), names)
        problem.require(translation.truth(goal)[0])
        model = problem.solve(seconds=allowed(inquiry.patience))
        if isinstance(model, Unknown):
            raise Unsettled("Z3 gave up")
        if not isinstance(model, Sat):
            return None
        if goal is inquiry.goal:
            smaller = [problem.sum(translation.integers.values()), *translation.integers.values()]
            model, _ = problem.minimise(model, smaller, seconds=allowed(inquiry.patience / 10))
        integers = translation.values(model)
    # Z3 is free to choose what is undecided, so its model is only a proposal.
    if Evaluation(classes, integers).meets(goal):
        return integers
    if names:
        raise InternalError(f"the model {integers}, {classes.classes} does not replay")
    return None


@dataclass(frozen=True)
class _AsTerms:
    """What is known of given classes, for Z3, with NC_n as a term in n. The rest is left free."""

    problem: Problem
    classes: GivenClasses

    def has(self, name: str, of: ClassTerm) -> Symbolic:
        holds = self.classes.has(name, of).holds
        return self.problem.boolean(f"{name} {of}") if holds is None else holds

    def within(self, small: ClassTerm, large: ClassTerm) -> Symbolic:
        known = self.classes.within(small, large)
        return self.problem.boolean(f"{small} in {large}") if known is None else known

    def measure(self, name: str, of: ClassTerm, noise: Symbolic) -> Extended:
        if name != "NC":
            number = self.classes.measure(name, of, 0)[0].exact()
            return Extended(0, True) if number is INF else Extended(number)
        problem, analysis = self.problem, self.classes.analysis(of)
        if not analysis.settled:
            raise Unsettled("NC_n is not settled")
        if (quiet := analysis.at(0).lower) is INF:
            return Extended(0, True)
        if analysis.at(1).lower is INF:
            return Extended(quiet, noise >= 1)
        best = problem.lift(0)
        for line in analysis.lines:
            best = problem.choose(line.at(noise) > best, line.at(noise), best)
        return Extended(best)


class _Doubting(GivenClasses):
    """The classes without any upper bound that takes something on trust."""

    def analyse(self, label: str, hypotheses: HypothesisClass, noise: int) -> Analysis:
        found = super().analyse(label, hypotheses, noise)
        levels = {n: replace(b, upper=INF) if b.assumes else b for n, b in found.levels.items()}
        return replace(found, levels=levels, complete=found.complete and not found.assumes)


def _example(inquiry: Inquiry, case: Case, integers: dict[str, int]) -> Example:
    """The case with its certificates, and with the solver's upper bounds only if it needs them."""
    judge: GivenClasses = _Doubting(case, inquiry.conjecture)
    try:
        example = Evaluation(judge, integers).example(inquiry.goal)
    except Unsettled:
        judge = GivenClasses(case, inquiry.conjecture)
        example = Evaluation(judge, integers).example(inquiry.goal)
    assert example is not None
    return replace(example, witnesses=witnesses_in(judge))


def witnesses_in(judge: GivenClasses, but: Container[str] = ()) -> dict[str, list[dict[str, Any]]]:
    """The certificates of each analysis that was needed, apart from those with some labels."""
    found: dict[str, list[dict[str, Any]]] = {}
    for (label, _), analysis in judge.analyses.items():
        proposed: list[Any] = [*analysis.lines.values(), *(analysis.at(n).witness for n in (0, 1))]
        if label not in but and any(proposed):
            found[label] = [asdict(witness) for witness in dict.fromkeys(proposed) if witness]
    return found
