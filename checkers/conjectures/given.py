"""The measures and properties of particular classes on one space, as far as they are known."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache, reduce
from itertools import permutations
from typing import Any

from limitcheck.checkers.assumptions import assume
from limitcheck.checkers.class_grammar import ClassData
from limitcheck.checkers.conjectures.language import FIRST_FAILING, Changed, ClassTerm, Conjecture
from limitcheck.checkers.conjectures.numbers import Interval
from limitcheck.checkers.kinds.analysis import Analysis
from limitcheck.checkers.kinds.caching import class_cache
from limitcheck.checkers.kinds.deciding import all_notions, growing_facts
from limitcheck.checkers.kinds.decisions import Decision, Fact
from limitcheck.checkers.kinds.engines import analyze
from limitcheck.checkers.kinds.implications import known_noise
from limitcheck.checkers.kinds.notion_laws import COUNTABLE, CRITERIA, FINITE, Condition
from limitcheck.spec import INF, InputError, Math, Sentence, Step
from limitcheck.spec.formats import class_data, describe_class, parse_class
from limitcheck.spec.generation import Bounds, HypothesisClass, Unsettled
from limitcheck.spec.kinds import MinimalSubfamily
from limitcheck.spec.wording import and_list

_BY_DIMENSION = {c.notion for c in CRITERIA if c.condition is not Condition.INFINITE_CORE}

# What is found out about a class is kept on it. So the same file, or the same operation on the same
# classes, gives the very same object again.
_from_text = lru_cache(2048)(lambda text: parse_class(json.loads(text)))


def from_file(data: ClassData) -> HypothesisClass:
    return _from_text(json.dumps(data))


@class_cache(8192)
def operate(hypotheses: HypothesisClass, method: str, *others: HypothesisClass) -> Any:
    """What a method of classes gives. Raises `Unsettled` if this kind of class cannot tell."""
    try:
        return getattr(hypotheses, method)(*others)
    except InputError as reason:
        raise Unsettled(str(reason)) from None


@class_cache(8192)
def union(*classes: HypothesisClass) -> HypothesisClass:
    """One object for each set of parts, however they were grouped and ordered."""
    parts = {json.dumps(class_data(part)): part for whole in classes for part in _parts(whole)}
    return reduce(lambda a, b: operate(a, "__or__", b), (parts[text] for text in sorted(parts)))


def _parts(hypotheses: HypothesisClass) -> tuple[HypothesisClass, ...]:
    origin = hypotheses.origin
    return origin.operands if origin and origin.operation == "union" else (hypotheses,)


def _is_included(small: HypothesisClass, large: HypothesisClass) -> bool | None:
    try:
        return small is large or bool(operate(small, "__le__", large))
    except Unsettled:
        return None


@dataclass
class GivenClasses:
    """A class for each variable. Each class term is analysed when it is first needed."""

    explains = True
    """Whether the answer on a definition comes with its proof."""

    classes: Mapping[str, HypothesisClass]
    conjecture: Conjecture
    analyses: dict[tuple[str, int], Analysis] = field(default_factory=dict, init=False)

    def analyse(self, label: str, hypotheses: HypothesisClass, noise: int) -> Analysis:
        """What is known of NC_n, at this level too, of a class with a label such as "H | G"."""
        return analyze(hypotheses).with_levels([noise])

    def _resolve(self, of: ClassTerm) -> tuple[list[str], HypothesisClass]:
        """The class of a term, after the labels of the classes whose union it comes down to."""
        if isinstance(of, str):
            return [of], self.classes[of]
        if isinstance(of, Changed):
            labels, inner = self._resolve(of.of)
            return [f"{of.operation}({' | '.join(labels)})"], operate(inner, of.operation)
        (lefts, left), (rights, right) = sides = list(map(self._resolve, of.operands))
        for small, large in permutations(sides):
            if _is_included(small[1], large[1]):
                return large if of.operator == "|" else small
        if of.operator == "&":
            return [f"({' | '.join(lefts)}) & ({' | '.join(rights)})"], operate(
                left, "__and__", right
            )
        order = [*self.classes, *lefts, *rights]
        return sorted({*lefts, *rights}, key=order.index), union(left, right)

    def whole(self, of: ClassTerm) -> HypothesisClass:
        return self._resolve(of)[1]

    def analysis(self, of: ClassTerm, noise: int = 1) -> Analysis:
        labels, whole = self._resolve(of)
        if (key := (" | ".join(labels), noise)) not in self.analyses:
            self.analyses[key] = self.analyse(key[0], whole, noise)
        return self.analyses[key]

    def within(self, small: ClassTerm, large: ClassTerm) -> bool | None:
        """Whether every member of one class is a member of the other, if that is known."""
        return _is_included(self.whole(small), self.whole(large))

    def has(self, name: str, of: ClassTerm) -> Decision:
        """Whether the class has a `Property`, if that is known, and why."""
        whole = self.whole(of)
        if name in self.conjecture.definitions:
            from limitcheck.checkers.definitions.decided import decided

            return decided(whole, self.conjecture.definitions[name], explain=self.explains)
        if name in (FINITE, COUNTABLE):
            infinity = whole.infinity()
            extent = {None: "finite", "countable": "countably infinite"}.get(infinity, infinity)
            holds = infinity is None if name == FINITE else whole.is_countable()
            return Decision(holds, (f"The class is {extent}.",))
        for facts in self._facts(of, needs_dimension=name in _BY_DIMENSION):
            if (decision := all_notions(facts)[name]).holds is not None:
                break
        return decision

    def _facts(self, of: ClassTerm, *, needs_dimension: bool = False) -> Iterator[list[Fact]]:
        """Ever more facts. The rules about a class's form come first, as NC_n is slower to find."""
        if not needs_dimension:
            yield from growing_facts(self.whole(of), Analysis.unknown(()))
        yield from growing_facts(self.whole(of), self.analysis(of))

    def measure(self, name: str, of: ClassTerm, noise: int) -> tuple[Interval, str]:
        """A `Measure` or `FIRST_FAILING`, and the reason in a phrase."""
        whole = self.whole(of)
        if name == FIRST_FAILING:
            return self._first_failing(of)
        if name == "size":
            return _size(whole), _braced(whole)
        core = whole.core()
        if name == "core":
            return Interval.of(core.size()), f"the common points are {core}"
        if not core.is_finite():
            return Interval.of(0), "every closure holds the infinite core"
        return self._dimension(of, None if name == "slope" else noise)

    def _first_failing(self, of: ClassTerm) -> tuple[Interval, str]:
        for facts in self._facts(of):
            if (known := known_noise(facts)).first_failing is not None:
                assume(known.assumes)
                return Interval.of(known.first_failing), " ".join(known.because)
        return Interval.of(0, INF), " ".join(known.because)

    def _dimension(self, of: ClassTerm, noise: int | None) -> tuple[Interval, str]:
        """NC at a noise level, or without one the slope."""
        level = 1 if noise is None else noise
        analysis = self.analysis(of, level)
        bounds = analysis.at(level)
        if bounds.lower is INF:
            return Interval.of(INF), str(bounds.witness)
        best = max(
            analysis.lines, key=lambda ln: ln.slope if noise is None else ln.at(noise), default=None
        )
        if noise is None:
            lower = best.slope if best else 0
            bounds = Bounds(lower, lower if analysis.complete else INF, None, analysis.assumes)
        if bounds.upper is not INF:
            assume(bounds.assumes)
        why = "no sample of one point has a finite closure" if bounds.upper == 0 else ""
        if best and isinstance(witness := analysis.lines[best], MinimalSubfamily):
            why = (
                f"V = {{{', '.join(witness.members)}}} is minimal with |∩V| = {best.intercept} < ∞"
            )
            if noise is not None:
                why += f", which gives {best.intercept} + {best.slope}·{noise}"
        elif best and bounds.lower:
            why = Sentence(Math(f"NC_n ≥ {best}"), f". {witness}")
        return Interval.of(bounds.lower, bounds.upper), why

    def describe(self) -> tuple[Step, ...]:
        """The classes, for a reader."""
        if len(self.classes) < 2:
            return tuple(step for only in self.classes.values() for step in describe_class(only))
        first, *_ = files = list(map(class_data, self.classes.values()))
        if all(
            "members" in data and data | {"members": 0} == first | {"members": 0} for data in files
        ):
            everyone = first | {"members": sorted({h for data in files for h in data["members"]})}
            parts = and_list([f"{name} = {_braced(part)}" for name, part in self.classes.items()])
            return (*describe_class(from_file(everyone)), f"Within it, {parts}.")
        steps: list[Step] = []
        for (name, part), data in zip(self.classes.items(), files, strict=True):
            if (same := list(self.classes)[files.index(data)]) == name:
                steps += [Sentence("For ", Math(name), ":"), *describe_class(part)]
            else:
                steps.append(Sentence("Take ", Math(f"{name} = {same}"), "."))
        return tuple(steps)


def _braced(hypotheses: HypothesisClass) -> str:
    """The names of the members, if the class lists them."""
    listed = hypotheses.listed()
    return "" if listed is None else "{" + ", ".join(sorted(h.name for h in listed.members)) + "}"


def _size(hypotheses: HypothesisClass) -> Interval:
    try:
        size = INF if hypotheses.infinity() else hypotheses.cardinality()
    except InputError as reason:
        raise Unsettled(str(reason)) from None
    return Interval.of(size if isinstance(size, int) else INF)
