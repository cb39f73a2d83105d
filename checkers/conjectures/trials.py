"""Trying a statement on particular classes: each is analysed, and Z3 covers the integers."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cache, lru_cache, reduce
from itertools import combinations, permutations, product
from operator import or_
from random import Random
from typing import Any

from limitcheck.checkers import class_grammar as grammar
from limitcheck.checkers.assumptions import assume, gathering
from limitcheck.checkers.class_grammar import ClassData
from limitcheck.checkers.conjectures.evaluation import Evaluation
from limitcheck.checkers.conjectures.examples import Example, confirmed
from limitcheck.checkers.conjectures.given import GivenClasses
from limitcheck.checkers.conjectures.language import ClassTerm, Conjecture, Statement, takes_unions
from limitcheck.checkers.conjectures.numbers import LeftOut
from limitcheck.checkers.conjectures.scopes import BUILT_IN
from limitcheck.checkers.conjectures.symbolic import Translation, Value, allowed
from limitcheck.checkers.kinds.analysis import Analysis
from limitcheck.checkers.kinds.engines import analyze
from limitcheck.checkers.runner.deadlines import Stopped, current_deadline
from limitcheck.checkers.smt.gateway import Problem, Sat, Symbolic, Unknown
from limitcheck.spec import INF, InputError
from limitcheck.spec.formats import class_data, load_class, parse_class
from limitcheck.spec.formats.class_files import builtin_classes
from limitcheck.spec.generation import HypothesisClass, Unsettled

DRAWN = 20
"""How many cases the seed draws from the larger classes of the grammar."""


@dataclass(frozen=True)
class Candidate:
    """One class or several, from which each class variable gets one, or else the union."""

    pieces: tuple[ClassData, ...]
    source: str
    """Where they come from, as a scope says it."""


@cache
def builtin() -> list[Candidate]:
    """The infinite classes among the built-in ones, with the shortest description first."""
    loaded = {name: load_class(name) for name in builtin_classes()}
    files = {name: class_data(h) for name, h in loaded.items() if h.infinity()}
    names = sorted(files, key=lambda name: len(json.dumps(files[name])))
    return [Candidate((files[name],), BUILT_IN.format(name)) for name in names]


def generated(variables: int, seed: int) -> list[Candidate]:
    """Every pair of the simplest classes if there are several variables, and some drawn cases."""
    simple, larger, random = grammar.simple(), grammar.compound(), Random(seed)
    pairs = list(combinations(simple, 2)) if variables > 1 else []
    pairs.sort(key=lambda pair: sum(map(simple.index, pair)))
    drawn = random.sample(list(product(larger, simple + larger)), DRAWN)
    triples = random.sample(list(combinations(simple, 3)), DRAWN) if variables > 2 else []
    source = "generated classes" if variables > 1 else "a generated class"
    return [Candidate(pieces, source) for pieces in (*pairs, *drawn, *triples)]


def given(classes: Mapping[str, ClassData], variables: int) -> list[Candidate]:
    """The user's classes: alone, with each other, and beside simple classes on their space."""
    found = [
        Candidate(tuple(classes[n] for n in names), f"{' and '.join(names)}, which you gave")
        for count in range(1, variables + 1)
        for names in combinations(classes, count)
    ]
    for name, data in classes.items() if variables > 1 else ():
        source = f"{name}, which you gave, and a generated class"
        found += [Candidate((data, other), source) for other in _on_the_space_of(data)]
    return found


def mixed(variables: int) -> list[Candidate]:
    """Each built-in class beside a single hypothesis, for a statement about two classes."""
    return [
        Candidate((data, other), f"{candidate.source}, and a single hypothesis")
        for candidate in (builtin() if variables == 2 else ())
        for data in candidate.pieces
        for other in _on_the_space_of(data)[:1]
    ]


def _on_the_space_of(data: ClassData) -> list[ClassData]:
    """The simple classes on the same points, if those are integers. The first has one member."""
    if "families" not in data and ("hypotheses" not in data or "alphabet" in data):
        return []
    space = {key: data[key] for key in ("point", "domain") if key in data}
    return [other for axis in grammar.coordinates(space) for other in grammar.simple(space, axis)]


@dataclass(frozen=True)
class Trial:
    """A task: look for integers that make `goal` true of a candidate, and those for each demand."""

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
    """The demands that this candidate satisfies."""
    assumes: tuple[str, ...] = ()


def try_candidate(task: Trial) -> Tried | None:
    """None if the candidate's pieces are no classes on one space."""
    try:
        cases = list(_cases(task))
    except InputError:
        return None
    settled, met = True, set[int]()
    with gathering(()) as assumes, current_deadline().within(task.seconds).applied():
        for classes in cases:
            try:
                integers, demands = _integers(task, GivenClasses(classes, _searched))
                if integers is not None:
                    return Tried(True, _example(task.goal, classes, integers))
                met |= demands
            except (Unsettled, Stopped):
                settled = False
    return Tried(settled, None, frozenset(met), tuple(assumes))


def _cases(task: Trial) -> Iterator[dict[str, HypothesisClass]]:
    """The ways to give the pieces, and their union if that can matter, to the class variables."""
    variables = task.conjecture.classes
    pieces = [_parsed(json.dumps(data)) for data in task.candidate.pieces]
    whole = reduce(or_, pieces)
    if len(variables) == 1 or len(pieces) == 1:
        yield dict.fromkeys(variables, whole)
        return
    ways: list[Sequence[HypothesisClass]] = list(permutations(pieces, len(variables)))
    if len(pieces) == 2 and takes_unions(task.conjecture):
        ways = list(product([*pieces, whole], repeat=len(variables)))
        ways.sort(key=lambda way: sum(part is whole for part in way))
    yield from (dict(zip(variables, way, strict=True)) for way in ways)


@lru_cache(maxsize=256)
def _parsed(text: str) -> HypothesisClass:
    return parse_class(json.loads(text))


_settled: dict[str, Analysis] = {}
"""What is known for good of the classes that this process has met, by their files."""


def _searched(label: str, hypotheses: HypothesisClass) -> Analysis:
    key = json.dumps(class_data(hypotheses))
    if key in _settled:
        return _settled[key]
    analysis = analyze(hypotheses)
    if _is_settled(analysis):
        _settled[key] = analysis
    return analysis


def _is_settled(analysis: Analysis) -> bool:
    low, high = analysis.levels[0], analysis.levels[1]
    return analysis.complete or (low.value is not None and high.lower is INF)


def _integers(task: Trial, classes: GivenClasses) -> tuple[dict[str, int] | None, set[int]]:
    """The least integers that meet the goal, or else the demands that some integers meet."""
    if not task.conjecture.integers:
        goal, *demands = (_is_true(part, classes, {}) for part in (task.goal, *task.demands))
        return {} if goal else None, {index for index, met in enumerate(demands) if met}
    problem = Problem("a given class")
    translation = Translation(problem, _Profile(problem, classes), task.conjecture.integers)
    goal, *demands = (translation.truth(part)[0] for part in (task.goal, *task.demands))
    model = problem.solve(goal, seconds=task.seconds)
    if isinstance(model, Unknown):
        raise Unsettled("Z3 gave up")
    if not isinstance(model, Sat):
        # Z3 is free to choose what is undecided, so the spec judges its models of the demands too.
        answers = [problem.solve(demand, seconds=task.seconds) for demand in demands]
        return None, {
            index
            for index, answer in enumerate(answers)
            if isinstance(answer, Sat)
            and _is_true(task.demands[index], classes, translation.values(answer))
        }
    problem.require(goal)
    variables = translation.integers.values()
    smaller = [problem.sum(variables), *variables]
    model, _ = problem.minimise(model, smaller, seconds=allowed(task.seconds / 10))
    return translation.values(model), set()


def _is_true(statement: Statement, classes: GivenClasses, integers: Mapping[str, int]) -> bool:
    try:
        return Evaluation(classes, integers).truth(statement)
    except LeftOut:
        return False


@dataclass(frozen=True)
class _Profile:
    """The measures of given classes as terms in the noise level. What is not known is left free."""

    problem: Problem
    classes: GivenClasses

    def has(self, name: str, of: ClassTerm) -> Symbolic:
        decision = self.classes.has(name, of)
        assume(decision.assumes)
        return self.problem.boolean(f"{name} {of}") if decision.holds is None else decision.holds

    def within(self, small: ClassTerm, large: ClassTerm) -> Symbolic:
        known = self.classes.within(small, large)
        return self.problem.boolean(f"{small} in {large}") if known is None else known

    def measure(self, name: str, of: ClassTerm, noise: Symbolic) -> Value:
        if name != "NC":
            number = self.classes.measure(name, of, 0)[0].exact()
            return Value(0, True) if number is INF else Value(number)
        problem, analysis = self.problem, self.classes.analysis(of)
        if not _is_settled(analysis):
            raise Unsettled("NC_n is not settled")
        quiet = analysis.levels[0]
        assume(analysis.assumes + quiet.assumes)
        if quiet.lower is INF:
            return Value(0, True)
        if not analysis.complete:
            return Value(quiet.lower, noise >= 1)
        best = problem.lift(0)
        for line in analysis.lines:
            best = problem.choose(line.at(noise) > best, line.at(noise), best)
        return Value(best)


def _example(
    goal: Statement, classes: Mapping[str, HypothesisClass], integers: Mapping[str, int]
) -> Example:
    """The case as the spec confirms it, with the solver's upper bounds only if it needs them."""
    files = {name: class_data(part) for name, part in classes.items()}
    try:
        judge = GivenClasses(classes, lambda *whole: _doubted(_searched(*whole)))
        example = confirmed(goal, judge, integers, files)
    except Unsettled:
        judge = GivenClasses(classes, _searched)
        example = confirmed(goal, judge, integers, files)
    found = {label: _witnesses(analysis) for label, analysis in judge.analyses.items()}
    if len(classes) == 1:
        return replace(example, witnesses=sum(found.values(), ()))
    return replace(example, witnesses_of={label: each for label, each in found.items() if each})


def _doubted(analysis: Analysis) -> Analysis:
    """The analysis without any upper bound that takes something on trust."""
    levels = {n: replace(b, upper=INF) if b.assumes else b for n, b in analysis.levels.items()}
    return replace(analysis, levels=levels, complete=analysis.complete and not analysis.assumes)


def _witnesses(analysis: Analysis) -> tuple[dict[str, Any], ...]:
    proposed: list[Any] = [*analysis.lines.values(), *(analysis.levels[n].witness for n in (0, 1))]
    return tuple(asdict(witness) for witness in dict.fromkeys(proposed) if witness is not None)
