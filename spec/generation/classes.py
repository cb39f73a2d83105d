"""Hypothesis classes (Section 2). A class need not be finite or countable, so it is no list."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import reduce
from itertools import filterfalse, islice
from operator import and_
from pkgutil import resolve_name
from typing import Any, Literal, NamedTuple, Self, TypeAlias, cast

from limitcheck.spec import limits
from limitcheck.spec.counts import natural
from limitcheck.spec.errors import InputError, Unsettled, unknown
from limitcheck.spec.sets.languages import Language, Point, distinct_points, show_points

Demand: TypeAlias = tuple[tuple[Point, ...], int]
"""A sample of distinct points, and how many of them a member of a version space may miss."""

MUST_BE_INFINITE = (
    "but every support must be infinite (Assumption 2.1). To study finite languages, give every "
    "member the negative numbers too, which keeps all inclusions."
)


@dataclass(frozen=True)
class Hypothesis:
    """A hypothesis is its support. Its name is the key by which its class finds it again."""

    name: str
    support: Language

    def misses(self, examples: Iterable[Point]) -> int:
        """How many of the examples lie outside the support, each occurrence counted."""
        return sum(example not in self.support for example in examples)

    def meets(self, demands: Iterable[Demand]) -> bool:
        return all(self._misses_at_most(sample, noise) for sample, noise in demands)

    def _misses_at_most(self, sample: Iterable[Point], noise: int) -> bool:
        for _ in filterfalse(self.support.__contains__, sample):
            if (noise := noise - 1) < 0:
                break
        return noise >= 0

    def meeting(self, demands: Iterable[Demand]) -> Self:
        """The hypothesis, refused as no member of a version space unless it meets the demands."""
        if not self.meets(demands):
            raise InputError(f"{self.name} is not a member: it misses too many examples")
        return self


def show_demands(demands: Iterable[Demand]) -> str:
    """The demands, as clauses to follow the definition of a class."""
    return "".join(f", missing at most {n} of {show_points(sample)}" for sample, n in demands)


class Infinite(StrEnum):
    """The two ways in which a class can be infinite."""

    COUNTABLE = "countable"
    UNCOUNTABLE = "uncountable"


Cardinality: TypeAlias = int | Infinite


class Origin(NamedTuple):
    """An operation and the classes that it was given. A "part" is the family called `name`."""

    operation: Literal["union", "intersection", "add_finite", "remove_finite", "only", "part"]
    operands: tuple["HypothesisClass", ...]
    name: str = ""


def _across_kinds(function: str, *arguments: object) -> Any:
    """Call a function that knows every kind of class, and so cannot be imported here."""
    return resolve_name(f"limitcheck.spec.kinds.{function}")(*arguments)


class HypothesisClass(ABC):
    """A set of hypotheses with infinite supports (Assumption 2.1) in one example space."""

    universe: Language
    """The example space X. A subclass keeps its parent's."""

    origin: "Origin | None" = None
    """How the class was made from others, if it was. Its class file is written from this."""

    @abstractmethod
    def consistent(self, sample: Collection[Point], noise: int) -> "HypothesisClass":
        """The members that miss at most `noise` distinct points of the sample."""

    @abstractmethod
    def core(self) -> Language:
        """The points that every member contains: all of X if there is no member."""

    @abstractmethod
    def lacking(self, point: Point) -> Hypothesis | None:
        """A member that does not contain the point, if there is one."""

    @abstractmethod
    def member(self, name: str) -> Hypothesis:
        """The member with this name. Raises `InputError` if there is none."""

    @abstractmethod
    def cardinality(self) -> Cardinality:
        """How many distinct supports there are."""

    @abstractmethod
    def __iter__(self) -> Iterator[Hypothesis]:
        """Members with distinct supports. Every one is reached if the class is countable."""

    def is_empty(self) -> bool:
        return next(iter(self), None) is None

    def infinity(self) -> Infinite | None:
        """The way in which the class is infinite, or None if it is finite."""
        cardinality = self.cardinality()
        return cardinality if isinstance(cardinality, Infinite) else None

    def is_countable(self) -> bool:
        """Whether the class is finite or countably infinite, so that iteration covers it."""
        return self.infinity() is not Infinite.UNCOUNTABLE

    def listed(self) -> "FiniteClass | None":
        """The class itself if it is given as a list of members. A finite family is not."""
        return None

    def first(self, count: int) -> "FiniteClass":
        """The subclass of the first `count` members: H_i in Corollary 3.7."""
        count = natural(count, "a number of members")
        return FiniteClass(self.universe, limits.prefix(self, count, "hypotheses"))

    def __or__(self, other: "HypothesisClass") -> "HypothesisClass":
        """The union of two classes on one space. A name that is taken gains a number."""
        return cast(HypothesisClass, _across_kinds("operations:union", self, other))

    def __and__(self, other: "HypothesisClass") -> "HypothesisClass":
        """The members of both, of which there may be none. Raises `InputError` for some kinds."""
        return cast(HypothesisClass, _across_kinds("operations:intersection", self, other))

    def add_finite(self) -> "HypothesisClass":
        """Each member with any finitely many more points of the space."""
        return cast(HypothesisClass, _across_kinds("operations:changed", self, "add_finite"))

    def remove_finite(self) -> "HypothesisClass":
        """Each member less any finitely many of its points."""
        return cast(HypothesisClass, _across_kinds("operations:changed", self, "remove_finite"))

    def split(self) -> list["HypothesisClass"]:
        """Classes whose union is this one: each family, listed member and side of a union."""
        return list(_across_kinds("operations:split", self))

    def __contains__(self, member: "Hypothesis | Language") -> bool:
        """Whether a member has this support. Like all comparisons, it is exact or `Unsettled`."""
        return bool(_across_kinds("comparisons:has_member", self, member))

    def __le__(self, other: "HypothesisClass") -> bool:
        return bool(_across_kinds("comparisons:is_subclass", self, other))

    def __lt__(self, other: "HypothesisClass") -> bool:
        return self <= other and not other <= self

    def isdisjoint(self, other: "HypothesisClass") -> bool:
        """Whether the two classes have no member in common."""
        return bool(_across_kinds("operations:are_disjoint", self, other))

    def __eq__(self, other: object) -> bool:
        """Whether the two have the same space and supports, whatever their names and kinds."""
        if not isinstance(other, HypothesisClass):
            return NotImplemented
        return self is other or bool(_across_kinds("comparisons:are_equal", self, other))

    def __hash__(self) -> int:
        """Equal classes have equal cores. A cache should still go by identity, as names differ."""
        try:
            return hash(self.core())
        except Unsettled:
            return hash(self.universe)

    def __repr__(self) -> str:
        names = [h.name for h in islice(self, 5)]
        return f"{type(self).__name__}({', '.join(names[:4] + ['…'] * len(names[4:]))})"


class FiniteClass(HypothesisClass):
    """Finitely many named hypotheses. Two names may stand for one support."""

    def __init__(self, universe: Language, members: Iterable[Hypothesis]) -> None:
        self.universe = universe
        self.members = tuple(members)
        self._by_name = {h.name: h for h in self.members}

    @classmethod
    def of(cls, universe: Language, supports: Mapping[str, Language]) -> Self:
        """The class of these supports, refused unless all are infinite (Assumption 2.1)."""
        for name, support in supports.items():
            if support.is_finite():
                raise InputError(
                    f"hypothesis {name!r} has the finite support {support}, {MUST_BE_INFINITE}"
                )
        return cls(universe, (Hypothesis(name, support) for name, support in supports.items()))

    def only(self, names: Iterable[str]) -> "FiniteClass":
        """The subclass of the named members."""
        subclass = FiniteClass(self.universe, map(self.member, dict.fromkeys(names)))
        again = self.origin and self.origin.operation == "only"
        subclass.origin = self.origin if again else Origin("only", (self,))
        return subclass

    def listed(self) -> Self:
        return self

    def infinity(self) -> None:
        return None

    def first(self, count: int) -> "FiniteClass":
        count = natural(count, "a number of members")
        return self.only(h.name for h in islice(self, min(count, len(self.members))))

    def consistent(self, sample: Collection[Point], noise: int) -> "FiniteClass":
        points = distinct_points(sample, self.universe.example)
        kept = [h for h in self.members if h._misses_at_most(points, noise)]
        return FiniteClass(self.universe, kept)

    def core(self) -> Language:
        return reduce(and_, (h.support for h in self.members), self.universe)

    def lacking(self, point: Point) -> Hypothesis | None:
        return next((h for h in self.members if point not in h.support), None)

    def member(self, name: str) -> Hypothesis:
        if name not in self._by_name:
            raise InputError(unknown("hypothesis", name, self._by_name))
        return self._by_name[name]

    def cardinality(self) -> int:
        return sum(1 for _ in self)

    def is_empty(self) -> bool:
        return not self.members

    def __iter__(self) -> Iterator[Hypothesis]:
        return distinct(self.members)

    def __repr__(self) -> str:
        shown = [f"{h.name}: {h.support}" for h in self.members[:12]]
        rest = [f"… ({len(self.members):,} in all)"] * (len(self.members) > 12)
        return "{" + ", ".join(shown + rest) + "}"


class Supports:
    """A growing collection of different sets, sorted by points that tell them apart.

    So a new set is compared with one old set at most, however many start as it does.
    """

    def __init__(self, supports: Iterable[Language] = ()) -> None:
        self._sets: dict[tuple[object, ...], Language] = {}
        self._questions: dict[tuple[object, ...], Point] = {}
        for support in supports:
            self.add(support)

    def add(self, support: Language) -> bool:
        """Keep the set, and say whether it is new."""
        # A place is the first points of a set, and then its answers so far, as binary digits.
        start, answers = tuple(support.first(2)), 1
        while (point := self._questions.get((start, answers))) is not None:
            answers = 2 * answers + (point in support)
        if (other := self._sets.get((start, answers))) is None:
            self._sets[start, answers] = support
            return True
        for holder, lacker in ((support, other), (other, support)):
            for point in holder - lacker:
                self._questions[start, answers] = point
                self._sets[start, 2 * answers], self._sets[start, 2 * answers + 1] = lacker, holder
                return True
        return False


def distinct(hypotheses: Iterable[Hypothesis]) -> Iterator[Hypothesis]:
    """The hypotheses, without those whose support has already come."""
    seen = Supports()
    return (hypothesis for hypothesis in hypotheses if seen.add(hypothesis.support))
