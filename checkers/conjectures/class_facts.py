"""What is true of every class, finite or not, as facts for Z3. docs/theory.md has the proofs.

No model means no class. The converse holds for one class variable without `size`, as far as NC_n
goes: then each model describes a class, which `blueprints` builds.

The class variables and the changed classes cut all hypotheses into cells, as in a Venn diagram, and
a class term is a bit mask of cells. Each term NC(H, t) gets a line c + r·n of its own, which is the
highest at t.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations, permutations
from typing import TypeAlias

from limitcheck.checkers.conjectures.language import (
    FIRST_FAILING,
    Changed,
    ClassTerm,
    Conjecture,
    KnownLevel,
    Membership,
    Property,
    members,
    walk,
)
from limitcheck.checkers.conjectures.symbolic import Extended
from limitcheck.checkers.kinds import notion_laws as laws
from limitcheck.checkers.kinds.notion_laws import COUNTABLE, FINITE, Condition
from limitcheck.checkers.smt.gateway import Problem, Symbolic
from limitcheck.spec import Math, Sentence
from limitcheck.spec.generation import NOTIONS

Facts: TypeAlias = Iterator[tuple[str, Symbolic]]
"""Theorems in words, each with something that it says of the terms at hand."""

LINES = Sentence(
    *("If the core is infinite, then ", Math("NC_n = 0"), ". Otherwise ", Math("NC_n")),
    *(" is the supremum of the class's lines ", Math("c + r·n"), ", in which ", Math("c")),
    *(" is at least the size of the core and ", Math("r ≥ 1")),
    " (our theorem on lines; in Lean, noisy/lines/lean and noisy/lines/core/lean).",
)
_FINITE_BOUND = Sentence("A finite class has ", Math("NC_n < ∞"), " (Corollary 3.4).")
_FINITE_LINES = Sentence(
    "The lines of a finite class can be taken with ",
    Math("2 ≤ r ≤ |H|"),
    " (our closed form; in Lean, noisy/definition-3.2/lean).",
)
_SUBCLASS_LINES = (
    "Each line of a subclass is a line of the class, whose core is no larger "
    "(in Lean, noisy/lines/subclasses/lean)."
)
_LEVELS = (
    "The known noise level 0 is in-the-limit, and a noisy-in-the-limit class has every level. "
    "Success passes to lower levels and to subclasses (by definition)."
)
_LEVELS_OF_UNIONS = "Finitely many more members keep each known noise level (our argument)."
_CHANGED_CORE = {
    "add_finite": "add_finite(H) has the core of H, and if that is finite then so is every closure",
    "remove_finite": "Unless H is empty, each sample is its own closure in remove_finite(H)",
}

ASSUMED = {
    LINES: "our theorem on lines, which Lean proves as noisy/lines/lean and this run did not check",
    _LEVELS_OF_UNIONS: "our argument that more members keep a level, which Lean does not check",
    **{
        str(law): f"our argument that {law.operation} keeps {law.after}, which Lean does not check"
        for law in laws.TRANSFERS
        if law.unchecked
    },
}
"""What a proof takes on trust if it uses one of these theorems."""


@dataclass(frozen=True)
class SymbolicLine:
    """A line of a class: the highest at the noise level `at`, or without one the steepest."""

    intercept: Symbolic
    slope: Symbolic
    at: Symbolic | None


@dataclass
class Profile:
    """All that a statement can see of one class."""

    size: Extended
    core: Extended
    first_failing: Extended
    closure_infinite: Symbolic
    """Whether C is ∞."""
    noisy_infinite: Symbolic
    """Whether NC_1 is ∞, and so every later level."""
    has: dict[str, Symbolic]
    """Being finite or countable, and the notions and definitions if the statement needs them."""
    lines: list[SymbolicLine] = field(default_factory=list)
    """The steepest line, the highest at level 0, and then one for each further term."""


class AllClasses:
    """The class variables of a conjecture, ranging over all non-empty classes.

    With `alike`, they are all one class. `tag` tells two sets of classes in one problem apart.
    """

    def __init__(
        self, problem: Problem, conjecture: Conjecture, *, alike: bool = False, tag: str = ""
    ) -> None:
        self.problem, self._tag, variables = problem, tag, conjecture.classes
        self._changes = [
            *dict.fromkeys(n for n in walk(conjecture.statement) if isinstance(n, Changed))
        ]
        self.membership, self._sizes = self._cells(variables, alike=alike)
        self._uncountable = {c: problem.boolean(f"{tag}uncountable_{c}") for c in self._sizes}
        self._with_levels = conjecture.uses(KnownLevel)
        with_notions = conjecture.uses(Property, KnownLevel)
        self._definitions = conjecture.definitions
        self._named = [*NOTIONS, *self._definitions] if with_notions else []
        self.profiles: dict[int, Profile] = {}
        for cell, size in self._sizes.items():
            problem.require(problem.implies(self._uncountable[cell], size.plus))
        for name in variables:
            problem.require(problem.negation(self.is_empty(self.membership[name])))
        for term in (*self._changes, *(change.of for change in self._changes)):
            self.profile(term)

    def _cells(
        self, variables: Sequence[str], *, alike: bool
    ) -> tuple[Membership, dict[int, Extended]]:
        """The cells of each variable and of each changed class, and the size of each cell."""
        circles: list[str | Changed] = [*(variables[:1] if alike else variables), *self._changes]
        cells = range(1, 2 ** len(circles))
        masks = {
            circle: sum(1 << c for c in cells if c >> i & 1) for i, circle in enumerate(circles)
        }
        sizes = {cell: self._number(f"size_{cell}") for cell in cells}
        return {name: masks[circles[0]] for name in variables if alike} | masks, sizes

    def height(self, line: SymbolicLine, noise: Symbolic) -> Symbolic:
        """The value of a line at a noise level."""
        return line.intercept if _is_zero(noise) else line.intercept + line.slope * noise

    def _number(self, name: str) -> Extended:
        """An unknown natural number or ∞."""
        name = self._tag + name
        return Extended(self.problem.natural(name), self.problem.boolean(f"{name}_infinite"))

    def size(self, mask: int) -> Extended:
        """The number of hypotheses in these cells. The mask -1 has all of them."""
        sizes = [size for cell, size in self._sizes.items() if mask >> cell & 1]
        problem = self.problem
        return Extended(problem.sum(s.finite for s in sizes), problem.any(s.plus for s in sizes))

    def is_empty(self, mask: int) -> Symbolic:
        size = self.size(mask)
        return self.problem.all([size.finite == 0, self.problem.negation(size.plus)])

    def profile(self, of: ClassTerm) -> Profile:
        problem, mask = self.problem, members(of, self.membership)
        if mask not in self.profiles:
            size, place = self.size(mask), f"{self._tag}class_{len(self.profiles)}"
            huge = problem.any(fact for cell, fact in self._uncountable.items() if mask >> cell & 1)
            profile = self.profiles[mask] = Profile(
                size,
                self._number(f"{place}_core"),
                self._number(f"{place}_first_failing"),
                problem.boolean(f"{place}_NC_0_infinite"),
                problem.boolean(f"{place}_NC_1_infinite"),
                {FINITE: problem.negation(size.plus), COUNTABLE: problem.negation(huge)}
                | {name: problem.boolean(f"{place}_is_{name}") for name in self._named},
            )
            self._add_line(profile, None)
            self._add_line(profile, 0)
        return self.profiles[mask]

    def _add_line(self, profile: Profile, at: Symbolic | None) -> SymbolicLine:
        number = sum(len(known.lines) for known in self.profiles.values())
        intercept, slope = (self.problem.natural(f"{self._tag}{part}_{number}") for part in "cr")
        profile.lines.append(SymbolicLine(intercept, slope, at))
        return profile.lines[-1]

    def measure(self, name: str, of: ClassTerm, noise: Symbolic) -> Extended:
        problem, profile = self.problem, self.profile(of)
        direct = {"size": profile.size, "core": profile.core, FIRST_FAILING: profile.first_failing}
        if name in direct:
            return direct[name]
        if name == "slope":
            value, infinite = profile.lines[0].slope, profile.noisy_infinite
        else:
            line = profile.lines[1] if noise.eq(problem.lift(0)) else self._add_line(profile, noise)
            value, infinite = self.height(line, noise), self._is_infinite(profile, noise)
        return Extended(problem.choose(profile.core.plus, 0, value), infinite)

    def _is_infinite(self, profile: Profile, noise: Symbolic) -> Symbolic:
        if _is_zero(noise):
            return profile.closure_infinite
        return self.problem.choose(noise == 0, profile.closure_infinite, profile.noisy_infinite)

    def has(self, name: str, of: ClassTerm) -> Symbolic:
        return self.profile(of).has[name]

    def within(self, small: ClassTerm, large: ClassTerm) -> Symbolic:
        return self.is_empty(members(small, self.membership) & ~members(large, self.membership))

    def theorems(self) -> dict[str, Symbolic]:
        """Each theorem in words, with what it says of the terms that have been asked for."""
        found: defaultdict[str, list[Symbolic]] = defaultdict(list)
        parts = [*map(self._of_lines, self.profiles.values()), *map(self._of_change, self._changes)]
        parts += [self._of_subclass(*masks) for masks in permutations(self.profiles, 2)]
        if self._named:
            parts += [*map(self._of_notions, self.profiles.values())]
            parts += [self._of_unions(mask) for mask in self.profiles if len(self.profiles) > 1]
        for part in parts:
            for words, fact in part:
                found[words].append(fact)
        return {words: self.problem.all(facts) for words, facts in found.items()}

    def _leads(self, judge: Profile, rivals: Profile) -> Symbolic:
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
                value = self.height(best, best.at)
                leads = [value >= self.height(line, best.at) for line in others]
            facts.append(problem.implies(finite, problem.all(leads)))
        return problem.all(facts)

    def _of_lines(self, profile: Profile) -> Facts:
        # With an infinite core the lines mean nothing, and they are then free to be any.
        problem, size, core = self.problem, profile.size, profile.core
        implies, finite = problem.implies, profile.has[FINITE]
        alone = problem.all([finite, size.finite <= 1])
        yield "Every support is infinite (Assumption 2.1).", implies(alone, core.plus)
        yield LINES, implies(profile.closure_infinite, profile.noisy_infinite)
        yield LINES, implies(core.plus, problem.negation(profile.noisy_infinite))
        yield LINES, self._leads(profile, profile)
        yield _FINITE_BOUND, implies(finite, problem.negation(profile.noisy_infinite))
        listed = problem.all([finite, problem.negation(core.plus)])
        for line in profile.lines:
            yield LINES, problem.all([line.intercept >= core.finite, line.slope >= 1])
            between = problem.all([line.slope >= 2, line.slope <= size.finite])
            yield _FINITE_LINES, implies(listed, between)

    def _of_subclass(self, inner: int, outer: int) -> Facts:
        problem, small, large = self.problem, self.profiles[inner], self.profiles[outer]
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
        for name in NOTIONS if self._named else ():
            yield (
                laws.SUBCLASS_LAW,
                implies(problem.all([included, large.has[name]]), small.has[name]),
            )
        inhabited = problem.all([included, problem.negation(self.is_empty(inner))])
        for name, definition in self._definitions.items():
            for passes, source, target, which in (
                (definition.passes_to_subclasses, large, small, "subclasses"),
                (definition.passes_to_superclasses, small, large, "larger classes"),
            ):
                if passes:
                    fact = implies(problem.all([inhabited, source.has[name]]), target.has[name])
                    yield f"By its form, {name} passes to {which}.", fact
        if self._with_levels:
            keeps = large.first_failing.at_most(small.first_failing, problem)
            yield _LEVELS, implies(included, keeps)
            few = problem.negation(self.size(inner & ~outer).plus)
            yield _LEVELS_OF_UNIONS, implies(few, keeps)

    def _of_notions(self, profile: Profile) -> Facts:
        problem, has, failing = self.problem, profile.has, profile.first_failing
        bounded = problem.negation(profile.noisy_infinite)
        gentle = problem.any([profile.core.plus, profile.lines[0].slope <= 1])
        conditions = {
            Condition.INFINITE_CORE: profile.core.plus,
            Condition.FINITE_WITHOUT_NOISE: problem.negation(profile.closure_infinite),
            Condition.FINITE_WITH_NOISE: bounded,
            Condition.SLOPE_AT_MOST_ONE: problem.all([bounded, gentle]),
        }
        for criterion in laws.CRITERIA:
            yield str(criterion), has[criterion.notion] == conditions[criterion.condition]
        for law in (*laws.SIZE_LAWS, *laws.ARROWS):
            premise = problem.all(has[name] for name in law.premises)
            yield _in_words(law), problem.implies(premise, has[law.conclusion])
        if self._with_levels:
            yield _LEVELS, has["in-the-limit"] == problem.any([failing.plus, failing.finite > 0])
            yield _LEVELS, problem.implies(has["noisy-in-the-limit"], failing.plus)

    def _of_unions(self, whole: int) -> Facts:
        """A union law applies if its parts cover each cell of the whole, even with more besides."""
        problem, profiles = self.problem, self.profiles
        for law in (law for law in laws.UNION_LAWS if law.conclusion in NOTIONS):
            covered = {
                cell: problem.any(
                    [
                        problem.negation(size.plus)
                        if law.each == FINITE
                        else self.is_empty(1 << cell)
                    ]
                    + [part.has[law.each] for mask, part in profiles.items() if mask >> cell & 1]
                )
                for cell, size in self._sizes.items()
                if whole >> cell & 1
            }
            exempt = {mask: part.has[law.one] for mask, part in profiles.items() if law.one}
            for mask, fits in (exempt or {0: True}).items():
                rest = problem.all([fits, *(covered[c] for c in covered if not mask >> c & 1)])
                yield str(law), problem.implies(rest, profiles[whole].has[law.conclusion])

    def _of_change(self, change: Changed) -> Facts:
        problem, name, implies = self.problem, change.operation, self.problem.implies
        before, after = self.profile(change.of), self.profile(change)
        inner, outer = (members(term, self.membership) for term in (change.of, change))
        words = f"{name}(H) holds H, is made member by member, and adds nothing a second time."
        yield words, self.is_empty(inner & ~outer)
        closed = [self.membership[other] for other in self._changes if other.operation == name]
        for masks in (some for count in range(len(closed)) for some in combinations(closed, count)):
            outside = -1
            for mask in masks:
                outside &= ~mask
            yield words, implies(self.is_empty(inner & outside), self.is_empty(outer & outside))

        words = f"{_CHANGED_CORE[name]} (by definition)."
        if name == "add_finite":
            yield words, after.core.plus == before.core.plus
            yield words, problem.any([after.core.plus, after.core.finite == before.core.finite])
            yield words, problem.any([after.core.plus, after.closure_infinite])
        else:
            bare = problem.all([after.closure_infinite, after.core.finite == 0])
            yield words, problem.any([self.is_empty(inner), bare])
        for law in laws.TRANSFERS:
            if law.operation == name and law.before in before.has:
                yield str(law), before.has[law.before] == after.has[law.after]


def _is_zero(noise: Symbolic) -> bool:
    """Whether the level is the plain number 0, for which no term need be built."""
    return isinstance(noise, int) and noise == 0


def _in_words(law: laws.Law) -> str:
    if law not in laws.ARROWS:
        return f"Being {law}"
    names = (*law.premises, law.conclusion)
    first, second = (f"Definition {NOTIONS[name].definition} ({name})" for name in names)
    return f"{first} implies {second}: {law.reason} (in Lean, {laws.ARROWS_IN_LEAN})."
