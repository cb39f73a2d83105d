"""Putting a statement to the facts about all classes: for a proof, or for a class to build."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from limitcheck.checkers.conjectures.blueprints import RIVALS, Blueprint
from limitcheck.checkers.conjectures.class_facts import LINES, AllClasses, SymbolicShape
from limitcheck.checkers.conjectures.examples import Example
from limitcheck.checkers.conjectures.language import (
    Combined,
    Conjecture,
    Statement,
    members,
    mentioned,
    needs_dimension,
    relates_classes,
    takes_unions,
    walk,
)
from limitcheck.checkers.conjectures.symbolic import Translation, allowed
from limitcheck.checkers.kinds.envelopes import envelope
from limitcheck.checkers.smt.export import exporting
from limitcheck.checkers.smt.gateway import Answer, Problem, Sat, Symbolic, Unsat
from limitcheck.spec import INF, Size
from limitcheck.spec.kinds.witnesses import Line

_QUICK_SECONDS = 0.5
_SHARES_A_TAIL = "non-uniform-noise-independent-positives"


@dataclass(frozen=True)
class Question:
    """A task: whether any classes make `goal` true. One query may take `seconds`."""

    conjecture: Conjecture
    goal: Statement
    seconds: float
    most: int = 0
    """The most hypotheses that the search by size will try."""
    smt2: Path | None = None


@dataclass(frozen=True)
class Ruling:
    """What the facts about all classes say of a goal."""

    impossible: bool | None = None
    """None if Z3 gave up."""
    theorems: tuple[str, ...] = ()
    """The theorems that together rule the goal out."""
    finite_may: bool = True
    """Whether the facts leave room for the goal among as few hypotheses as will be searched."""
    small_may: bool = True
    """Whether they do among classes that are like the simplest generated pairs."""


class _Posed:
    """The goal, required of classes about which the theorems can be added."""

    def __init__(self, task: Question, *, alike: bool = False) -> None:
        self.task, self.problem = task, Problem("all classes")
        self.classes = AllClasses(self.problem, task.conjecture, alike=alike)
        self.translation = Translation(self.problem, self.classes, task.conjecture.integers)
        self.problem.require(self.translation.truth(task.goal)[0])
        self.theorems = self.classes.theorems()

    def solve(self, *extra: Symbolic, seconds: float | None = None) -> Answer:
        return self.problem.solve(*extra, seconds=allowed(seconds or self.task.seconds))


def rule_on(task: Question) -> Ruling:
    """A proof that no classes meet the goal, or else which searches have any chance."""
    posed = _Posed(task)
    with exporting(task.smt2, "proof"):
        answer = posed.solve(*posed.theorems.values())
    if isinstance(answer, Unsat):
        return Ruling(True, _needed(posed))
    problem, everyone = posed.problem, posed.classes.size(-1)
    problem.require(*posed.theorems.values())
    few = [problem.negation(everyone.plus), everyone.finite <= task.most]
    finite_may, small_may = (
        not isinstance(posed.solve(*facts, seconds=task.seconds / 4), Unsat)
        for facts in (few, _like_simple_pairs(posed))
    )
    return Ruling(False if isinstance(answer, Sat) else None, (), finite_may, small_may)


def _like_simple_pairs(posed: _Posed) -> Iterator[Symbolic]:
    """What is true of each pair of the grammar's simple classes on which a trial can be settled."""
    problem, classes, conjecture = posed.problem, posed.classes, posed.task.conjecture
    yield classes.size(-1).finite <= 2
    for shape in classes.shapes.values():
        yield from (problem.all([ln.intercept == 0, ln.slope <= 2]) for ln in shape.lines)
    for name in conjecture.classes:
        shape = classes.shape(name)
        simple = [
            shape.size.finite <= 1,
            shape.lines[0].slope <= 1,
            shape.closure_infinite == shape.noisy_infinite,
            shape.notions.get(_SHARES_A_TAIL, True),
        ]
        union = [takes_unions(conjecture), *(classes.within(v, name) for v in conjecture.classes)]
        yield problem.any([problem.all(simple), problem.all(union)])
    for node in walk(conjecture.statement):
        if isinstance(node, Combined) and node.operator == "&":
            # An intersection is known only if it is empty, or one of its sides.
            sides = [classes.within(side, node) for side in node.operands]
            yield problem.any([classes.is_empty(members(node, classes.membership)), *sides])


def _needed(posed: _Posed) -> tuple[str, ...]:
    """The theorems that are left when each that the proof can do without is dropped."""
    kept = dict(posed.theorems)
    for words in posed.theorems:
        if words == LINES and needs_dimension(posed.task.goal):
            continue  # The very form of the terms rests on it.
        others = [fact for other, fact in kept.items() if other != words]
        if isinstance(posed.solve(*others, seconds=_QUICK_SECONDS), Unsat):
            del kept[words]
    return tuple(kept)


def build(task: Question) -> Example | None:
    """Classes that are built from the lines of a model, if the spec finds that they meet the goal.

    Variables that the statement relates get one and the same class.
    """
    from limitcheck.checkers.conjectures.built import built_example  # needs isl

    names, variables = mentioned(task.goal), task.conjecture.classes
    posed = _Posed(task, alike=relates_classes(task.conjecture))
    problem, integers = posed.problem, posed.translation.integers
    shapes = list(posed.classes.shapes.values())
    problem.require(*posed.theorems.values())
    problem.require(*(fact for shape in shapes for fact in _buildable(problem, shape)))
    model = posed.solve()
    if not isinstance(model, Sat):
        return None
    for wish in _wishes(problem, shapes):
        if isinstance(better := posed.solve(wish, seconds=_QUICK_SECONDS), Sat):
            model = better
            problem.require(wish)
    lines = [line for shape in shapes for line in shape.lines]
    for cost in (
        problem.sum(integers.values()),
        problem.sum(line.slope for line in lines),
        problem.sum(line.intercept for line in lines),
        problem.sum(shape.core.finite + shape.size.finite for shape in shapes),
        *integers.values(),
    ):
        model, settled = problem.minimise(model, [cost], seconds=allowed(_QUICK_SECONDS))
        if not settled:
            break
    plans = {
        name: _blueprint(model, posed.classes.shape(name), names, plane=len(shapes) > 1)
        for name in variables
    }
    return built_example(task.goal, plans, posed.translation.values(model))


def _buildable(problem: Problem, shape: SymbolicShape) -> Iterator[Symbolic]:
    """A blueprint has one line of each slope, and needs hypotheses for it.

    It lacks Definition 2.6 only if it lacks A.2 too.
    """
    needed = [problem.choose(_reaches_core(problem, shape), 0, 1)]
    for index, line in enumerate(shape.lines):
        earlier = shape.lines[:index]
        for other in earlier:
            yield problem.implies(line.slope == other.slope, line.intercept == other.intercept)
        repeated = problem.any(line.slope == other.slope for other in earlier)
        needed.append(problem.choose(repeated, 0, line.slope))
    yield problem.any([shape.core.plus, shape.size.plus, problem.sum(needed) <= shape.size.finite])
    if notions := shape.notions:
        yield problem.implies(notions["non-uniform"], notions["non-uniform-noise-dependent"])


def _reaches_core(problem: Problem, shape: SymbolicShape) -> Symbolic:
    return shape.lines[0].intercept == shape.core.finite


def _wishes(problem: Problem, shapes: Sequence[SymbolicShape]) -> Iterator[Symbolic]:
    """What makes a class easier to read, with the most important first."""
    for shape in shapes:
        yield problem.negation(shape.size.plus)
        yield shape.countable
        yield shape.core.plus
        yield from (shape.notions[name] for name in RIVALS if shape.notions)
        yield problem.negation(shape.noisy_infinite)
        first, *others = shape.lines
        yield problem.all(
            problem.all([line.slope == first.slope, line.intercept == first.intercept])
            for line in others
        )
        yield _reaches_core(problem, shape)


def _blueprint(model: Sat, shape: SymbolicShape, names: set[str], *, plane: bool) -> Blueprint:
    finite = not model.truth(shape.size.plus)
    infinity = "countable" if model.truth(shape.countable) else "uncountable"
    size = model.integer(shape.size.finite) if finite else infinity
    core = model.integer(shape.core.finite)
    found = [Line(model.integer(ln.slope), model.integer(ln.intercept)) for ln in shape.lines]
    lines: list[tuple[Size, Size]] = [(line.intercept, line.slope) for line in envelope(found)]
    if model.truth(shape.closure_infinite):
        lines = [(INF, 1)]
    elif model.truth(shape.noisy_infinite):
        lines = [(found[1].intercept, INF)]
    shared = model.truth(shape.notions[_SHARES_A_TAIL]) if _SHARES_A_TAIL in names else None
    lacked = [name for name in RIVALS if shape.notions and not model.truth(shape.notions[name])]
    plan = {"core": core, "lines": lines, "lacks": lacked[-1] if lacked else None}
    plan = {"core": INF} if model.truth(shape.core.plus) else {**plan, "shared_tail": shared}
    return Blueprint.model_validate({**plan, "size": size, "plane": plane})
