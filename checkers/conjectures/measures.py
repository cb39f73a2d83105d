"""The measures and properties of a few listed hypotheses, from the spec alone."""

from collections.abc import Mapping
from functools import cache
from math import prod
from typing import NoReturn

from limitcheck.checkers.assumptions import assume
from limitcheck.checkers.conjectures.language import ClassTerm, members
from limitcheck.checkers.conjectures.numbers import Interval
from limitcheck.checkers.kinds.analysis import PROVED_UP_TO
from limitcheck.checkers.kinds.decisions import Decision, from_core_and_size
from limitcheck.checkers.kinds.finite.finite_dimension import CLOSED_FORM
from limitcheck.checkers.kinds.implications import consequences
from limitcheck.spec import INF, Step
from limitcheck.spec.errors import InternalError
from limitcheck.spec.formats import class_data
from limitcheck.spec.formats.descriptions import describe_class
from limitcheck.spec.generation import FiniteClass, HypothesisClass, brute_force, settle
from limitcheck.spec.generation.classes import distinct
from limitcheck.spec.kinds.finite.brute_dimension import minimal_subfamilies
from limitcheck.spec.kinds.finite.regions import venn_regions
from limitcheck.spec.kinds.witnesses import Line

MOST_HYPOTHESES = 12
_BRUTE_FORCE_STEPS = 20_000


def core_size(hypotheses: HypothesisClass) -> tuple[Interval, str]:
    """The number of common points, and which they are."""
    core = hypotheses.core()
    return Interval.of(core.size()), f"the common points are {core}"


def score(name: str, line: Line, noise: int) -> int:
    """What a line gives for the slope, or for NC at this noise level."""
    return line.slope if name == "slope" else line.at(noise)


class FiniteMeasures:
    """Finite classes over one space. Two names for one support are one hypothesis."""

    def __init__(self, classes: Mapping[str, HypothesisClass]) -> None:
        self._classes = {name: part.listed() or _unlisted(name) for name, part in classes.items()}
        listed = [h for hypotheses in self._classes.values() for h in hypotheses.members]
        self._everyone = list(distinct(listed))
        self.membership = {
            name: sum(
                1 << index
                for index, known in enumerate(self._everyone)
                if any(known.support.equals(h.support) for h in hypotheses.members)
            )
            for name, hypotheses in self._classes.items()
        }
        self._lines = cache(self._find_lines)

    def _only(self, mask: int) -> FiniteClass:
        universe = next(iter(self._classes.values())).universe
        return FiniteClass(universe, (h for i, h in enumerate(self._everyone) if mask >> i & 1))

    def _find_lines(self, mask: int) -> dict[str, Line]:
        hypotheses = self._only(mask)
        return {", ".join(v.members): v.line(hypotheses) for v in minimal_subfamilies(hypotheses)}

    def within(self, small: ClassTerm, large: ClassTerm) -> bool:
        return not members(small, self.membership) & ~members(large, self.membership)

    def has(self, name: str, of: ClassTerm) -> Decision:
        subclass = self._only(members(of, self.membership))
        if name in ("finite", "countable"):
            return Decision(True, (f"The class is {_braced(subclass)}.",))
        return consequences(from_core_and_size(subclass))[name]

    def measure(self, name: str, of: ClassTerm, noise: int) -> tuple[Interval, str]:
        hypotheses = members(of, self.membership)
        subclass = self._only(hypotheses)
        if name == "size":
            return Interval.of(len(subclass.members)), _braced(subclass)
        if name == "core":
            return core_size(subclass)
        lines = self._lines(hypotheses)
        scores = {names: score(name, line, noise) for names, line in lines.items()}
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


def _unlisted(name: str) -> NoReturn:
    raise InternalError(f"{name} does not list its members")


def are_few(classes: Mapping[str, HypothesisClass]) -> bool:
    """Whether `FiniteMeasures` can take these: short lists, over the same regions if several."""
    lists = [part.listed() for part in classes.values()]
    names = {h.name for listed in lists if listed for h in listed.members}
    if not all(lists) or len(names) > MOST_HYPOTHESES:
        return False
    tables = [class_data(part).get("regions") for part in classes.values()]
    return len(tables) < 2 or all(table and table == tables[0] for table in tables)
