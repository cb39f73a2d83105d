"""What is true of every class, finite or not, as facts for Z3. docs/conjectures.md has the proofs.

No model means no class. The converse holds for one class variable without `size`, as far as NC_n
goes: then each model describes a class, which `blueprints` builds.

Class variables cut the hypotheses into cells, as in a Venn diagram, and a class term is a bit mask
of cells. Each term NC(H, t) gets a line c + r·n of its own, which is the highest at t.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import permutations

from limitcheck.checkers.conjectures.language import (
    ClassTerm,
    Conjecture,
    Membership,
    members,
    mentioned,
)
from limitcheck.checkers.conjectures.symbolic import Value
from limitcheck.checkers.kinds.notion_laws import ARROWS
from limitcheck.checkers.smt.gateway import Problem, Symbolic
from limitcheck.spec.generation import NOTIONS
from limitcheck.spec.judgements import Math, Sentence

_LINE = Math("c + r·n")
LINES = Sentence(
    "If the core is infinite, then ",
    Math("NC_n = 0"),
    ". Otherwise ",
    Math("NC_n"),
    " is the supremum of the class's lines ",
    _LINE,
    ", in which ",
    Math("c"),
    " is at least the size of the core and ",
    Math("r ≥ 1"),
    " (our theorem on lines; in Lean, noisy/lines/lean and noisy/lines/core/lean).",
)
_FINITE_BOUND = Sentence("A finite class has ", Math("NC_n < ∞"), " (Corollary 3.4).")
_FINITE_LINES = Sentence(
    "The lines of a finite class can be taken with ",
    Math("2 ≤ r ≤ |H|"),
    " (our closed form; in Lean, noisy/definition-3.2/lean).",
)
_SUBCLASSES = "(in Lean, noisy/lines/subclasses/lean)"
_SUBCLASS_LINES = (
    f"Each line of a subclass is a line of the class, whose core is no larger {_SUBCLASSES}."
)
_SUBCLASS_NOTIONS = f"A generator for a class serves every subclass {_SUBCLASSES}."
_BY_LINES = "in Lean, noisy/lines/notions/lean"
_ID = {notion.definition: notion.id for notion in NOTIONS.values()}


@dataclass(frozen=True)
class SymbolicLine:
    """A line of a class: the highest at the noise level `at`, or without one the steepest."""

    intercept: Symbolic
    slope: Symbolic
    at: Symbolic | None


@dataclass
class SymbolicShape:
    """All that a statement can see of one class."""

    size: Value
    countable: Symbolic
    core: Value
    closure_infinite: Symbolic
    """Whether C is ∞."""
    noisy_infinite: Symbolic
    """Whether NC_1 is ∞, and so every later level."""
    notions: dict[str, Symbolic]
    lines: list[SymbolicLine] = field(default_factory=list)
    """The steepest line, the highest at level 0, and then one for each further term."""


class AllClasses:
    """The class variables of a conjecture, ranging over all non-empty classes.

    With `alike`, they are all one class.
    """

    def __init__(self, problem: Problem, conjecture: Conjecture, *, alike: bool = False) -> None:
        self.problem, variables = problem, conjecture.classes
        cells = range(1, 2 if alike else 2 ** len(variables))
        self.membership: Membership = {
            name: sum(1 << cell for cell in cells if alike or cell >> index & 1)
            for index, name in enumerate(variables)
        }
        self._sizes = {
            cell: Value(problem.natural(f"size_{cell}"), problem.boolean(f"infinite_{cell}"))
            for cell in cells
        }
        self._uncountable = {cell: problem.boolean(f"uncountable_{cell}") for cell in cells}
        self._with_notions = bool(mentioned(conjecture.statement) & NOTIONS.keys())
        self.shapes: dict[int, SymbolicShape] = {}
        for cell in cells:
            problem.require(problem.implies(self._uncountable[cell], self._sizes[cell].plus))
        for mask in self.membership.values():
            problem.require(problem.negation(self.is_empty(mask)))
        for name in variables:
            self.shape(name)

    def size(self, mask: int) -> Value:
        """The number of hypotheses in these cells. The mask -1 has all of them."""
        sizes = [size for cell, size in self._sizes.items() if mask >> cell & 1]
        problem = self.problem
        return Value(problem.sum(s.finite for s in sizes), problem.any(s.plus for s in sizes))

    def is_empty(self, mask: int) -> Symbolic:
        size = self.size(mask)
        return self.problem.all([size.finite == 0, self.problem.negation(size.plus)])

    def shape(self, of: ClassTerm) -> SymbolicShape:
        problem, mask = self.problem, members(of, self.membership)
        if mask not in self.shapes:
            huge = (fact for cell, fact in self._uncountable.items() if mask >> cell & 1)
            shape = self.shapes[mask] = SymbolicShape(
                self.size(mask),
                problem.negation(problem.any(huge)),
                Value(problem.natural(f"core_{mask}"), problem.boolean(f"core_infinite_{mask}")),
                problem.boolean(f"closure_infinite_{mask}"),
                problem.boolean(f"noisy_infinite_{mask}"),
                {name: problem.boolean(f"{name}_{mask}") for name in NOTIONS if self._with_notions},
            )
            self._add_line(shape, None)
            self._add_line(shape, 0)
        return self.shapes[mask]

    def _add_line(self, shape: SymbolicShape, at: Symbolic | None) -> SymbolicLine:
        number = sum(len(known.lines) for known in self.shapes.values())
        intercept, slope = (self.problem.natural(f"{part}_{number}") for part in "cr")
        shape.lines.append(SymbolicLine(intercept, slope, at))
        return shape.lines[-1]

    def measure(self, name: str, of: ClassTerm, noise: Symbolic) -> Value:
        problem, shape = self.problem, self.shape(of)
        if name in ("size", "core"):
            return shape.size if name == "size" else shape.core
        if name == "slope":
            value, infinite = shape.lines[0].slope, shape.noisy_infinite
        else:
            line = shape.lines[1] if noise.eq(problem.lift(0)) else self._add_line(shape, noise)
            value, infinite = line.intercept + line.slope * noise, self._is_infinite(shape, noise)
        return Value(problem.choose(shape.core.plus, 0, value), infinite)

    def _is_infinite(self, shape: SymbolicShape, noise: Symbolic) -> Symbolic:
        return self.problem.choose(noise == 0, shape.closure_infinite, shape.noisy_infinite)

    def has(self, name: str, of: ClassTerm) -> Symbolic:
        shape = self.shape(of)
        if name == "finite":
            return self.problem.negation(shape.size.plus)
        return shape.countable if name == "countable" else shape.notions[name]

    def within(self, small: ClassTerm, large: ClassTerm) -> Symbolic:
        return self.is_empty(members(small, self.membership) & ~members(large, self.membership))

    def theorems(self) -> dict[str, Symbolic]:
        """Each theorem in words, with what it says of the terms that have been asked for."""
        found: defaultdict[str, list[Symbolic]] = defaultdict(list)
        parts = [*map(self._of_lines, self.shapes.values())]
        parts += [self._of_subclass(*masks) for masks in permutations(self.shapes, 2)]
        if self._with_notions:
            parts += [*map(self._of_notions, self.shapes.values())]
            parts += [self._of_unions(mask) for mask in self.shapes if len(self.shapes) > 1]
        for part in parts:
            for words, fact in part:
                found[words].append(fact)
        return {words: self.problem.all(facts) for words, facts in found.items()}

    def _leads(self, judge: SymbolicShape, rivals: SymbolicShape) -> Symbolic:
        """No line among the rivals beats one of the judge's where that has a finite value."""
        problem, facts = self.problem, []
        for best in judge.lines:
            others = [line for line in rivals.lines if line is not best]
            if best.at is None:
                finite = problem.negation(judge.noisy_infinite)
                leads = [best.slope >= line.slope for line in others]
            else:
                infinite = self._is_infinite(judge, best.at)
                finite = problem.all([best.at >= 0, problem.negation(infinite)])
                value = best.intercept + best.slope * best.at
                leads = [value >= line.intercept + line.slope * best.at for line in others]
            facts.append(problem.implies(finite, problem.all(leads)))
        return problem.all(facts)

    def _of_lines(self, shape: SymbolicShape) -> Iterator[tuple[str, Symbolic]]:
        # With an infinite core the lines mean nothing, and they are then free to be any.
        problem, size, core = self.problem, shape.size, shape.core
        implies, finite = problem.implies, problem.negation(size.plus)
        alone = problem.all([finite, size.finite <= 1])
        yield "Every support is infinite (Assumption 2.1).", implies(alone, core.plus)
        yield LINES, implies(shape.closure_infinite, shape.noisy_infinite)
        yield LINES, implies(core.plus, problem.negation(shape.noisy_infinite))
        yield LINES, self._leads(shape, shape)
        yield _FINITE_BOUND, implies(finite, problem.negation(shape.noisy_infinite))
        listed = problem.all([finite, problem.negation(core.plus)])
        for line in shape.lines:
            yield LINES, problem.all([line.intercept >= core.finite, line.slope >= 1])
            between = problem.all([line.slope >= 2, line.slope <= size.finite])
            yield _FINITE_LINES, implies(listed, between)

    def _of_subclass(self, inner: int, outer: int) -> Iterator[tuple[str, Symbolic]]:
        problem, small, large = self.problem, self.shapes[inner], self.shapes[outer]
        implies, included = problem.implies, self.is_empty(inner & ~outer)
        passed_up = [
            problem.negation(large.core.plus),
            large.core.finite <= small.core.finite,
            implies(small.closure_infinite, large.closure_infinite),
            implies(small.noisy_infinite, large.noisy_infinite),
            self._leads(large, small),
        ]
        with_lines = problem.all([included, problem.negation(small.core.plus)])
        yield _SUBCLASS_LINES, implies(with_lines, problem.all(passed_up))
        for name, held in large.notions.items():
            yield _SUBCLASS_NOTIONS, implies(problem.all([included, held]), small.notions[name])

    def _of_notions(self, shape: SymbolicShape) -> Iterator[tuple[str, Symbolic]]:
        problem, has = self.problem, {label: shape.notions[name] for label, name in _ID.items()}
        implies, bounded = problem.implies, problem.negation(shape.noisy_infinite)
        gentle = problem.any([shape.core.plus, shape.lines[0].slope <= 1])
        for label, condition, fact, source in (
            ("2.4", ["the core is infinite"], shape.core.plus, "Theorem 3.1"),
            ("A.1", [Math("C < ∞")], problem.negation(shape.closure_infinite), "Theorem B.2"),
            ("2.5", [Math("NC_1 < ∞")], bounded, f"Theorem 3.3; Li and Zhang; {_BY_LINES}"),
            (
                "C.1",
                ["the slope is at most 1"],
                problem.all([bounded, gentle]),
                f"Theorem C.3; {_BY_LINES}",
            ),
        ):
            law = Sentence(_called(label), " holds exactly if ", *condition, f" ({source}).")
            yield law, has[label] == fact
        words = f"A countable class has {_called('2.6')} (Corollary 3.7)."
        yield words, implies(shape.countable, has["2.6"])
        words = f"A finite class has {_called('D.1')} only with an infinite core"
        finite = problem.all([problem.negation(shape.size.plus), has["D.1"]])
        yield f"{words} (our extension of Lemma D.2).", implies(finite, shape.core.plus)
        for (stronger,), weaker, reason in ARROWS:
            first, second = (_called(NOTIONS[name].definition) for name in (stronger, weaker))
            fact = implies(shape.notions[stronger], shape.notions[weaker])
            yield f"{first} implies {second}: {reason} (in Lean, noisy/implications/lean).", fact

    def _of_unions(self, whole: int) -> Iterator[tuple[str, Symbolic]]:
        problem = self.problem
        for each, union, source in (("2.4", "2.7", "3.10"), ("A.1", "A.3", "B.4")):
            covered = (
                problem.any(
                    [self.is_empty(1 << cell)]
                    + [s.notions[_ID[each]] for mask, s in self.shapes.items() if mask >> cell & 1]
                )
                for cell in self._sizes
                if whole >> cell & 1
            )
            words = f"A finite union of classes with {_called(each)} has {_called(union)}"
            fact = problem.implies(problem.all(covered), self.shapes[whole].notions[_ID[union]])
            yield f"{words} (Theorem {source}).", fact


def _called(definition: str) -> str:
    return f"Definition {definition} ({_ID[definition]})"
