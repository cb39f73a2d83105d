"""The measures and properties of any classes on one space, as far as they are known."""

import json
from collections.abc import Callable, Mapping
from functools import cache, reduce
from itertools import islice, permutations
from operator import or_
from typing import TypeAlias

from limitcheck.checkers.assumptions import assume
from limitcheck.checkers.conjectures.language import ClassTerm
from limitcheck.checkers.conjectures.measures import core_size, score
from limitcheck.checkers.conjectures.numbers import Interval
from limitcheck.checkers.conjectures.overlaps import are_disjoint, is_subclass
from limitcheck.checkers.kinds.analysis import Analysis
from limitcheck.checkers.kinds.deciding import all_notions, growing_facts
from limitcheck.checkers.kinds.decisions import Decision
from limitcheck.checkers.kinds.engines import analyze
from limitcheck.spec import INF, InputError, Step
from limitcheck.spec.formats import class_data, describe_class
from limitcheck.spec.generation import Bounds, FiniteClass, HypothesisClass, Unsettled
from limitcheck.spec.judgements import Math, Sentence

Analyse: TypeAlias = Callable[[str, HypothesisClass], Analysis]
"""What is known of NC_n of a class, which has a label such as "H" or "H | G"."""

_BY_DIMENSION = ("uniform", "uniform-noise-dependent", "uniform-noise-independent-positives")


def listed_analysis(hypotheses: HypothesisClass, most: int) -> Analysis | None:
    """NC_n without a solver, if the class is a list or has at most so many members."""
    finite = hypotheses.listed()
    if finite is None:
        members = [] if hypotheses.infinity() else list(islice(hypotheses, most + 1))
        if not 0 < len(members) <= most:
            return None
        finite = FiniteClass(hypotheses.universe, members)
    return analyze(finite)


def bounds_at(analysis: Analysis, noise: int) -> Bounds:
    """What the analysis says of NC_n at any level."""
    if noise in analysis.levels:
        return analysis.levels[noise]
    return analysis.levels[1] if analysis.levels[1].lower is INF else analysis.at(noise)


class GivenClasses:
    """Each class term comes down to a union of variables, which is analysed when first needed.

    `is_ceiling(class, noise, lower)` may show that a lower bound on NC_n is its value. Raises
    `InputError` unless the classes have the same points.
    """

    def __init__(
        self,
        classes: Mapping[str, HypothesisClass],
        analyse: Analyse,
        is_ceiling: Callable[[HypothesisClass, int, int], bool] = lambda *bound: False,
    ) -> None:
        self._classes, self._analyse, self._is_ceiling = classes, analyse, is_ceiling
        self._files = {name: json.dumps(class_data(part)) for name, part in classes.items()}
        self._union, self._parts = cache(self._find_union), cache(self._find_parts)
        self._included = cache(self._is_included)
        self.analyses: dict[str, Analysis] = {}
        self._union(tuple(classes))

    def _find_union(self, names: tuple[str, ...]) -> HypothesisClass:
        if not names:
            return FiniteClass(next(iter(self._classes.values())).universe, ())
        # The order is that of the files, so that G | H is the same class to any cache as H | G.
        files = {self._files[name]: self._classes[name] for name in names}
        return reduce(or_, (files[text] for text in sorted(files)))

    def _is_included(self, small: tuple[str, ...], large: tuple[str, ...]) -> bool | None:
        outer = {self._files[name] for name in large}
        rest = [name for name in small if self._files[name] not in outer]
        if not rest or not large:
            return not rest
        return is_subclass(self._union(tuple(rest)), self._union(large))

    def _find_parts(self, of: ClassTerm) -> tuple[str, ...]:
        """The variables whose union is the class, without any that lies in another."""
        if isinstance(of, str):
            return (of,)
        left, right = map(self._parts, of.operands)
        for small, large in permutations((left, right)):
            if self._included(small, large):
                return large if of.operator == "|" else small
        if of.operator == "|":
            return tuple(name for name in self._classes if name in left + right)
        if are_disjoint(self._union(left), self._union(right)):
            return ()
        raise Unsettled("the intersection of two classes is not known")

    def whole(self, of: ClassTerm) -> HypothesisClass:
        return self._union(self._parts(of))

    def analysis(self, of: ClassTerm) -> Analysis:
        if not (label := " | ".join(self._parts(of))):
            return Analysis.of_lines({}, (), assumes=())
        if label not in self.analyses:
            self.analyses[label] = self._analyse(label, self.whole(of))
        return self.analyses[label]

    def within(self, small: ClassTerm, large: ClassTerm) -> bool | None:
        return self._included(self._parts(small), self._parts(large))

    def has(self, name: str, of: ClassTerm) -> Decision:
        whole = self.whole(of)
        if name in ("finite", "countable"):
            try:
                infinity = whole.infinity()
            except Unsettled as reason:
                return Decision(None, (f"The size is not known: {reason}.",))
            extent = {None: "finite", "countable": "countably infinite"}.get(infinity, infinity)
            holds = infinity is None if name == "finite" else whole.is_countable()
            return Decision(holds, (f"The class is {extent}.",))
        # The rules about a class's form are quicker than NC_n, but say little of three notions.
        for quick in (False,) if name in _BY_DIMENSION else (True, False):
            for facts in growing_facts(whole, Analysis.unknown(()) if quick else self.analysis(of)):
                if (decision := all_notions(facts)[name]).holds is not None:
                    return decision
        return decision

    def measure(self, name: str, of: ClassTerm, noise: int) -> tuple[Interval, str]:
        whole = self.whole(of)
        if name == "size":
            return _size(whole), ""
        if name == "core":
            return core_size(whole)
        if not whole.core().is_finite():
            return Interval.of(0), "every closure holds the infinite core"
        analysis = self.analysis(of)
        bounds = bounds_at(analysis, 1 if name == "slope" else noise)
        if (lower := bounds.lower) is INF:
            return Interval.of(INF), str(bounds.witness)
        best = max(analysis.lines, key=lambda line: score(name, line, noise), default=None)
        if name == "slope":
            lower = best.slope if best else 0
            bounds = Bounds(lower, lower if analysis.complete else INF, None, analysis.assumes)
        elif bounds.upper is INF and self._is_ceiling(whole, noise, lower):
            bounds = Bounds(lower, lower)
        if bounds.upper is not INF:
            assume(bounds.assumes)
        why = Sentence(Math(f"NC_n ≥ {best}"), f". {analysis.lines[best]}") if best else ""
        if bounds.lower == 0:
            why = "no sample of one point has a finite closure" if bounds.upper == 0 else ""
        return Interval.of(bounds.lower, bounds.upper), why

    def describe(self) -> tuple[Step, ...]:
        if len(self._classes) == 1:
            return describe_class(*self._classes.values())
        steps: list[Step] = []
        first: dict[str, str] = {}
        for name, part in self._classes.items():
            same = first.setdefault(self._files[name], name)
            if same == name:
                steps += [Sentence("For ", Math(name), ":"), *describe_class(part)]
            else:
                steps.append(Sentence("Take ", Math(f"{name} = {same}"), "."))
        return tuple(steps)


def _size(hypotheses: HypothesisClass) -> Interval:
    try:
        size = INF if hypotheses.infinity() else hypotheses.cardinality()
    except InputError as reason:
        raise Unsettled(str(reason)) from None
    return Interval.of(size if isinstance(size, int) else INF)
