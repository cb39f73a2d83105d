"""Hypothesis classes (Section 2). A class need not be finite or countable, so it is no list."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import reduce
from itertools import islice
from operator import and_
from typing import Self, TypeAlias

from limitcheck.spec import limits
from limitcheck.spec.counts import natural
from limitcheck.spec.errors import InputError, unknown
from limitcheck.spec.sets.languages import Language, Point, distinct_points


@dataclass(frozen=True)
class Hypothesis:
    """A hypothesis is its support. Its name is the key by which its class finds it again."""

    name: str
    support: Language

    def misses(self, examples: Iterable[Point]) -> int:
        """How many of the examples lie outside the support, each occurrence counted."""
        return sum(example not in self.support for example in examples)


class Infinite(StrEnum):
    """The two ways in which a class can be infinite."""

    COUNTABLE = "countable"
    UNCOUNTABLE = "uncountable"


Cardinality: TypeAlias = int | Infinite


class HypothesisClass(ABC):
    """A set of hypotheses with infinite supports (Assumption 2.1) in one example space."""

    universe: Language
    """The example space X. A subclass keeps its parent's."""

    parts: tuple["HypothesisClass", ...] = ()
    """The classes that `|` joined to give this one, if it did."""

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
        from limitcheck.spec.kinds.unions.joining import union

        return union(self, other)

    def __repr__(self) -> str:
        names = [h.name for h in islice(self, 5)]
        return f"{type(self).__name__}({', '.join(names[:4] + ['…'] * len(names[4:]))})"


class FiniteClass(HypothesisClass):
    """Finitely many named hypotheses. Two names may stand for one support."""

    parent: "FiniteClass | None" = None
    """The class from which `only` chose these members, if it did."""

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
                    f"hypothesis {name!r} has the finite support {support}, "
                    "but every support must be infinite (Assumption 2.1)"
                )
        return cls(universe, (Hypothesis(name, support) for name, support in supports.items()))

    def only(self, names: Iterable[str]) -> "FiniteClass":
        """The subclass of the named members."""
        subclass = FiniteClass(self.universe, map(self.member, dict.fromkeys(names)))
        subclass.parent = self.parent or self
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
        return FiniteClass(self.universe, (h for h in self.members if h.misses(points) <= noise))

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

    def __eq__(self, other: object) -> bool:
        """Whether the two have the same supports, whatever their names and their order."""
        from limitcheck.spec.kinds.equality import same_members

        return same_members(self, other) if isinstance(other, HypothesisClass) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.core())

    def __repr__(self) -> str:
        shown = [f"{h.name}: {h.support}" for h in self.members[:12]]
        rest = [f"… ({len(self.members):,} in all)"] * (len(self.members) > 12)
        return "{" + ", ".join(shown + rest) + "}"


def distinct(hypotheses: Iterable[Hypothesis]) -> Iterator[Hypothesis]:
    """The hypotheses, without those whose support has already come."""
    # Equal sets start alike, so only supports with the same first points need comparing.
    seen: defaultdict[tuple[Point, ...], list[Language]] = defaultdict(list)
    for hypothesis in hypotheses:
        alike = seen[tuple(hypothesis.support.first(2))]
        if not any(hypothesis.support.equals(other) for other in alike):
            alike.append(hypothesis.support)
            yield hypothesis
