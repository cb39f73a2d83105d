"""Classes that are known only through a membership function, such as the powers of each number.

Nothing about infinitely many points or members can be computed from membership. So each member is
taken to be infinite on the user's word, and every such question raises `Unsettled`.
"""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field, replace
from itertools import count, islice
from typing import ClassVar, NoReturn

from limitcheck.spec.errors import InputError
from limitcheck.spec.generation.classes import Cardinality, Hypothesis, HypothesisClass
from limitcheck.spec.generation.dimension import Unsettled
from limitcheck.spec.kinds.families.member_names import read_member_name
from limitcheck.spec.sets.languages import Language, Point, plain_point

GAP = 20_000
"""After so many numbers in a row outside a member, the search for its next point gives up."""
SEARCHED = 200
"""How many members are tried in a search for one."""


def _cannot(what: str) -> NoReturn:
    raise Unsettled(f"{what} cannot be computed from a membership function")


class DecidedSet(Language):
    """The natural numbers that pass a test."""

    def __init__(self, test: Callable[[int], bool], text: str, gap: int = GAP // 20) -> None:
        self._test, self._text, self._gap = test, text, gap
        self._found: list[int] = []
        self._stuck = False

    def __contains__(self, point: object) -> bool:
        number = point if type(point) is int else plain_point(point, 0)
        return number >= 0 and self._test(number)

    def __iter__(self) -> Iterator[Point]:
        for position in count():
            if position == len(self._found):
                start = self._found[-1] + 1 if position else 0
                if not self._stuck:
                    self._found += islice(filter(self._test, range(start, start + self._gap)), 1)
                if position == len(self._found):
                    self._stuck = True
                    raise Unsettled(
                        f"{self} has no point among the {self._gap:,} numbers from {start:,}; "
                        "give lc.indexed a larger gap"
                    )
            yield self._found[position]

    def __and__(self, other: Language) -> "DecidedSet":
        return DecidedSet(lambda x: x in self and x in other, f"{self._text} and x in {other}")

    def __or__(self, other: Language) -> "DecidedSet":
        return DecidedSet(lambda x: x in self or x in other, f"({self._text}) or x in {other}")

    def __sub__(self, other: Language) -> "DecidedSet":
        text = f"{self._text} and x not in {other}"
        return DecidedSet(lambda x: x in self and x not in other, text)

    def size(self) -> NoReturn:
        _cannot("the size of a set")

    def __hash__(self) -> int:
        return id(self)

    def __str__(self) -> str:
        return f"{{x : {self._text}}}"


class _Support(DecidedSet):
    """A set that is taken to be infinite."""

    def is_finite(self) -> bool:
        return False


@dataclass(frozen=True)
class IndexedMember(Hypothesis):
    index: int


@dataclass(eq=False, repr=False)
class IndexedClass(HypothesisClass):
    """The sets {x : holds(i, x)} for i = 0, 1, …, named as in `L(i=3)`. Two may be equal."""

    holds: Callable[[int, int], object]
    gap: int = GAP
    demands: tuple[tuple[frozenset[Point], int], ...] = ()
    _members: dict[int, IndexedMember] = field(default_factory=dict)

    universe: ClassVar[Language] = _Support(lambda _: True, "x >= 0")  # type: ignore[misc]

    def at(self, index: int) -> IndexedMember:
        """The set with this number, whether or not a sample has ruled it out."""

        def test(number: int) -> bool:
            try:
                answer = self.holds(index, number)
            except InputError:
                raise
            except Exception as error:
                raise InputError(f"holds({index}, {number}) raised {error!r:.200}") from None
            if answer not in (True, False):
                raise InputError(f"holds({index}, {number}) is {answer!r:.60}, not True or False")
            return bool(answer)

        if index not in self._members:
            support = _Support(test, f"holds({index}, x)", self.gap)
            self._members[index] = IndexedMember(f"L(i={index})", support, index)
        return self._members[index]

    def _fits(self, member: Hypothesis) -> bool:
        return all(member.misses(sample) <= noise for sample, noise in self.demands)

    def consistent(self, sample: Collection[Point], noise: int) -> "IndexedClass":
        return replace(self, demands=(*self.demands, (frozenset(sample), noise)))

    def core(self) -> NoReturn:
        _cannot("a closure")

    def lacking(self, point: Point) -> Hypothesis:
        early = map(self.at, range(SEARCHED))
        found = next((h for h in early if point not in h.support and self._fits(h)), None)
        return found or _cannot(f"whether every member holds {point}")

    def member(self, name: str) -> IndexedMember:
        given = read_member_name(name.strip(), "L", ("i",))
        if given.points or given.all_but or given.values[0] < 0:
            raise InputError(f"{name!r:.80} is no member; name one like this: L(i=0)")
        if not self._fits(member := self.at(given.values[0])):
            raise InputError(f"{name} is not a member: it misses too many examples")
        return member

    def cardinality(self) -> Cardinality:
        _cannot("the number of different members")

    def is_countable(self) -> bool:
        return True

    def __iter__(self) -> Iterator[Hypothesis]:
        yield from filter(self._fits, map(self.at, range(SEARCHED) if self.demands else count()))
        _cannot("a version space")
