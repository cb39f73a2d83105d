"""Trying a statement on infinite classes: NC_n of each is computed, and Z3 covers the integers."""

import json
from collections import deque
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any

from limitcheck.checkers.conjectures.examples import Example, confirmed
from limitcheck.checkers.conjectures.language import Conjecture, Statement, needs_dimension
from limitcheck.checkers.conjectures.measures import FamilyMeasures
from limitcheck.checkers.conjectures.symbolic import Translation, Value
from limitcheck.checkers.kinds.families.engine import UPPER_BOUND, family_engine
from limitcheck.checkers.smt.gateway import Problem, Sat, Symbolic, Unknown
from limitcheck.spec import INF, Size
from limitcheck.spec.errors import InternalError
from limitcheck.spec.formats import class_data, load_class, parse_class
from limitcheck.spec.formats.class_files import builtin_classes
from limitcheck.spec.generation import HypothesisClass, Unsettled
from limitcheck.spec.kinds.families.classes import FamilyClass
from limitcheck.spec.kinds.families.witnesses import FamilyWitness

GENERATED = 20
_DRAWS = 80


@dataclass(frozen=True)
class Candidate:
    """An infinite class as a class file, with its name if it is built in."""

    data: Mapping[str, Any]
    name: str | None = None


def _infinite(named: Iterable[tuple[str | None, HypothesisClass]]) -> list[Candidate]:
    """The infinite ones, each once, with the shortest description first."""
    found = {
        json.dumps(class_data(hypotheses)): Candidate(class_data(hypotheses), name)
        for name, hypotheses in named
        if isinstance(hypotheses, FamilyClass) and hypotheses.infinity()
    }
    return [found[text] for text in sorted(found, key=len)]


def builtin() -> list[Candidate]:
    return _infinite((name, load_class(path)) for name, path in builtin_classes().items())


def generated(seed: int) -> list[Candidate]:
    from limitcheck.checkers.claims.drawing import find_failure
    from limitcheck.strategies.families import family_classes

    drawn: list[HypothesisClass] = []

    def keep(hypotheses: HypothesisClass) -> bool:
        drawn.append(hypotheses)
        return False

    find_failure(family_classes(), keep, examples=_DRAWS, seed=seed)
    found = _infinite((None, hypotheses) for hypotheses in drawn)
    # Hypothesis draws near-copies in runs, and those sort together, so the choice is spread out.
    return found[:: max(1, len(found) // GENERATED)][:GENERATED]


@dataclass(frozen=True)
class Trial:
    """A task: look for integers that make `goal` true of one class, and those for each demand."""

    conjecture: Conjecture
    goal: Statement
    demands: tuple[Statement, ...]
    candidate: Candidate
    seconds: float


@dataclass(frozen=True)
class Tried:
    """How a trial ended. One that is not `settled` is evidence of nothing."""

    settled: bool
    example: Example | None = None
    met: frozenset[int] = frozenset()
    """The demands that this class satisfies."""
    assumes: tuple[str, ...] = ()


@dataclass
class _Profile:
    """The measures of one class as terms in the noise level."""

    problem: Problem
    known: FamilyMeasures
    core: Size

    def __post_init__(self) -> None:
        self.membership = self.known.membership

    def measure(self, name: str, hypotheses: int, noise: Symbolic) -> Value:
        start, lines = self.known.infinite_from, self.known.lines
        if name in ("size", "core"):
            size = self.known.size() if name == "size" else self.core
            return Value(0 if size is INF else size, size is INF)
        if name == "slope":
            return Value(max((line.slope for line in lines), default=0), start is not None)
        best = self.problem.lift(0)
        for line in lines:
            best = self.problem.choose(line.at(noise) > best, line.at(noise), best)
        return Value(best, False if start is None else noise >= start)


def _best_witnesses(
    hypotheses: FamilyClass, seconds: float
) -> tuple[list[FamilyWitness], tuple[str, ...]]:
    """Witnesses that attain NC_n for every n, and what that assumes. Raises `Unsettled`."""
    analysis = deque(family_engine(hypotheses, (), seconds=seconds), maxlen=1).pop()
    low, high = analysis.levels[0], analysis.levels[1]
    if not analysis.complete and (low.value is None or high.lower is not INF):
        raise Unsettled
    proposed = dict.fromkeys([*analysis.lines.values(), low.witness, high.witness])
    witnesses = [witness for witness in proposed if isinstance(witness, FamilyWitness)]
    if len(witnesses) != len(proposed.keys() - {None}):
        raise InternalError(f"a witness among {list(proposed)} is not one for families")
    return witnesses, (*analysis.assumes, *low.assumes)


def try_class(task: Trial) -> Tried:
    hypotheses = parse_class(task.candidate.data)
    assert isinstance(hypotheses, FamilyClass)
    try:
        needed = needs_dimension(task.goal)
        witnesses, assumes = _best_witnesses(hypotheses, task.seconds) if needed else ([], ())
    except Unsettled:
        return Tried(settled=False)
    (variable,) = task.conjecture.classes
    trusting = FamilyMeasures(variable, hypotheses, witnesses, lambda *bound: True)

    problem = Problem("an infinite class")
    profile = _Profile(problem, trusting, hypotheses.core().size())
    translation = Translation(problem, profile, task.conjecture.integers)
    goal, *demands = (translation.truth(part)[0] for part in (task.goal, *task.demands))
    model = problem.solve(goal, seconds=task.seconds)
    if not isinstance(model, Sat):
        answers = [problem.solve(demand, seconds=task.seconds) for demand in demands]
        met = frozenset(index for index, answer in enumerate(answers) if isinstance(answer, Sat))
        return Tried(not isinstance(model, Unknown), None, met, assumes)

    problem.require(goal)
    variables = translation.integers
    smaller = [problem.sum(variables.values()), *variables.values()]
    model, _ = problem.minimise(model, smaller, seconds=task.seconds / 10)
    integers = {name: model.integer(term) for name, term in variables.items()}
    classes = {variable: task.candidate.data}
    try:
        doubting = FamilyMeasures(variable, hypotheses, witnesses, lambda *bound: False)
        example = confirmed(task.goal, doubting, integers, classes)
    except Unsettled:
        example = replace(confirmed(task.goal, trusting, integers, classes), assumes=(UPPER_BOUND,))
    return Tried(True, replace(example, witnesses=tuple(map(asdict, witnesses))))
