"""NC, size, core and slope of given classes, from the spec alone."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from math import prod

from limitcheck.checkers.assumptions import assume
from limitcheck.checkers.conjectures.numbers import Interval
from limitcheck.checkers.dimension.analysis import PROVED_UP_TO
from limitcheck.checkers.kinds.finite.engine import CLOSED_FORM
from limitcheck.spec import INF, InputError, Size, Step, limits
from limitcheck.spec.errors import InternalError
from limitcheck.spec.formats.descriptions import describe_class
from limitcheck.spec.generation import FiniteClass, HypothesisClass, brute_force, settle
from limitcheck.spec.generation.classes import distinct
from limitcheck.spec.generation.dimension import minimal_subfamilies
from limitcheck.spec.generation.regions import RegionSet, venn_regions
from limitcheck.spec.generation.witnesses import Line
from limitcheck.spec.kinds.families.classes import FamilyClass
from limitcheck.spec.kinds.families.witnesses import Blocks, FamilyWitness

MOST_HYPOTHESES = 12
_BRUTE_FORCE_STEPS = 20_000


def _core(hypotheses: HypothesisClass) -> tuple[Interval, str]:
    core = hypotheses.core()
    return Interval.of(core.size()), f"the common points are {core}"


def _score(name: str, line: Line, noise: int) -> int:
    return line.slope if name == "slope" else line.at(noise)


class FiniteMeasures:
    """Finite classes over one space. Two names for one support are one hypothesis."""

    def __init__(self, classes: Mapping[str, FiniteClass]) -> None:
        listed = [h for hypotheses in classes.values() for h in hypotheses.members]
        self._classes, self._everyone = classes, list(distinct(listed))
        limits.at_most(MOST_HYPOTHESES, len(self._everyone), "hypotheses")
        self.membership = {
            name: sum(
                1 << index
                for index, known in enumerate(self._everyone)
                if any(known.support.equals(h.support) for h in hypotheses.members)
            )
            for name, hypotheses in classes.items()
        }
        self._lines = cache(self._find_lines)

    def _only(self, mask: int) -> FiniteClass:
        universe = next(iter(self._classes.values())).universe
        return FiniteClass(universe, (h for i, h in enumerate(self._everyone) if mask >> i & 1))

    def _find_lines(self, mask: int) -> dict[str, Line]:
        hypotheses = self._only(mask)
        return {", ".join(v.members): v.line(hypotheses) for v in minimal_subfamilies(hypotheses)}

    def measure(self, name: str, hypotheses: int, noise: int) -> tuple[Interval, str]:
        subclass = self._only(hypotheses)
        if name == "size":
            return Interval.of(len(subclass.members)), _braced(subclass)
        if name == "core":
            return _core(subclass)
        lines = self._lines(hypotheses)
        scores = {names: _score(name, line, noise) for names, line in lines.items()}
        value = max(scores.values(), default=0)
        if name == "NC" and _is_small(subclass, noise):
            if (raw := settle(brute_force, subclass, noise).lower) != value:
                raise InternalError(f"NC_{noise} of {subclass} is {raw}, and not {value}")
        elif len(subclass.members) > PROVED_UP_TO:
            assume([CLOSED_FORM])
        if not lines:
            return Interval.of(0), f"no subfamily of {_braced(subclass)} has a finite intersection"
        names = max(scores, key=scores.__getitem__)
        line = lines[names]
        why = f"V = {{{names}}} is minimal with |∩V| = {line.intercept} < ∞"
        worth = f", which gives {line.intercept} + {line.slope}·{noise}" if name == "NC" else ""
        return Interval.of(value), why + worth

    def describe(self) -> tuple[Step, ...]:
        if len(self._classes) < 2:
            return tuple(step for only in self._classes.values() for step in describe_class(only))
        everyone = self._only(-1)
        everyone = FiniteClass(everyone.universe, sorted(everyone.members, key=lambda h: h.name))
        parts = " and ".join(f"{name} = {_braced(part)}" for name, part in self._classes.items())
        return (*describe_class(everyone), f"Within it, {parts}.")


def _braced(hypotheses: FiniteClass) -> str:
    return "{" + ", ".join(sorted(h.name for h in hypotheses.members)) + "}"


def _is_small(hypotheses: FiniteClass, noise: int) -> bool:
    """Whether every sample can be tried, so that the raw definition confirms the closed form."""
    sizes = (region.points.size() for region in venn_regions(hypotheses))
    choices = [1 + (noise if size is INF else size) for size in sizes]
    return prod(choices) * sum(choices) <= _BRUTE_FORCE_STEPS


def finite_measures(classes: Mapping[str, HypothesisClass]) -> FiniteMeasures:
    """Measures of classes that were read one by one, and must turn out to share their points."""
    finite = {name: part for name, part in classes.items() if isinstance(part, FiniteClass)}
    in_regions = all(isinstance(part.universe, RegionSet) for part in finite.values())
    tables = [(part.source or {}).get("regions") for part in classes.values()]
    if len(classes) > 1 and not (in_regions and all(t and t == tables[0] for t in tables)):
        raise InputError("several classes must all list the same regions")
    return FiniteMeasures(finite)


class FamilyMeasures:
    """One class of families. Witnesses bound NC and the slope from below.

    `is_tight(name, noise, lower)` says whether such a bound may count as the value.
    """

    def __init__(
        self,
        variable: str,
        hypotheses: FamilyClass,
        witnesses: Sequence[FamilyWitness],
        is_tight: Callable[[str, int, int], bool],
    ) -> None:
        """Raises `InvalidWitness` unless every witness holds."""
        self.membership = {variable: 1}
        self._hypotheses, self._is_tight = hypotheses, is_tight
        self.lines = {w.line(hypotheses): w for w in witnesses if isinstance(w, Blocks)}
        self._schemes = {getattr(w, "level", 1): w for w in witnesses if not isinstance(w, Blocks)}
        for witness in witnesses:
            if not isinstance(witness, Blocks):
                witness.certify(hypotheses, 1)
        self.infinite_from = min(self._schemes, default=None)
        """The noise level from which NC_n is shown to be infinite."""

    def size(self) -> Size:
        cardinality = self._hypotheses.cardinality()
        return cardinality if isinstance(cardinality, int) else INF

    def measure(self, name: str, hypotheses: int, noise: int) -> tuple[Interval, str]:
        if name == "size":
            return Interval.of(self.size()), ""
        if name == "core":
            return _core(self._hypotheses)
        if self.infinite_from is not None and (name == "slope" or noise >= self.infinite_from):
            return Interval.of(INF), str(self._schemes[self.infinite_from])
        if not self._hypotheses.core().is_finite():
            return Interval.of(0), "every closure holds the infinite core"
        scores = {line: _score(name, line, noise) for line in self.lines}
        lower = max(scores.values(), default=0)
        whys = (
            f"NC_n ≥ {line}. {self.lines[line]}" for line in scores if scores[line] == lower > 0
        )
        return Interval.of(lower, lower if self._is_tight(name, noise, lower) else INF), next(
            whys, ""
        )

    def describe(self) -> tuple[Step, ...]:
        return describe_class(self._hypotheses)
