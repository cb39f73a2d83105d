"""What the claims quantify over. Reading a case checks the premises that all claims share."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import cache, cached_property
from itertools import groupby
from typing import Annotated, Any, Generic, Self, TypeVar

from pydantic import AfterValidator, Field, PlainSerializer, PlainValidator, model_validator

from limitcheck.checkers.assumptions import assume
from limitcheck.checkers.fast.query_tables import TabulatedInstance
from limitcheck.checkers.papers.shuffle.shared.relations import Relation, judge_relations, number
from limitcheck.spec import InputError, Judgement, Outcome, Step, Table, limits
from limitcheck.spec.errors import InternalError
from limitcheck.spec.formats import Case, StoredFraction
from limitcheck.spec.formats.documents import Document, Natural, validate
from limitcheck.spec.shuffle import IID, Instance, Markov, Pattern, Product, Setting, matches
from limitcheck.spec.shuffle.distributions import Distribution, Law
from limitcheck.spec.shuffle.patterns import show_pattern
from limitcheck.spec.shuffle.queries import Event, happens
from limitcheck.spec.shuffle.tolerances import case_error

STRINGS = 1024
"""The most strings in a case that is confirmed by summing over all. Only a tree's may have more."""
LETTERS = 8
LENGTH = 10
TREE_LENGTH = 256
SKIPS = 3
_ON_TABLES = (
    "that our dynamic programme gives each query its exact value, since the strings are too many "
    "to sum over (on shorter strings it is tested against that sum)"
)

D = TypeVar("D", bound=Distribution)


def _read_pattern(raw: object) -> Pattern:
    if not isinstance(raw, list | tuple) or not all(isinstance(e, str | frozenset) for e in raw):
        raise InputError('a pattern is a list of sets of letters, such as ["a", "bc"]')
    return tuple(map(frozenset, raw))


StoredPattern = Annotated[
    Pattern,
    PlainValidator(_read_pattern),
    PlainSerializer(lambda pattern: ["".join(sorted(element)) for element in pattern]),
]


def bounded(low: int, high: int, *, strictly: bool = False) -> AfterValidator:
    def check(value: Fraction) -> Fraction:
        if not low <= value <= high or (strictly and value in (low, high)):
            raise InputError(f"must lie {'strictly ' * strictly}between {low} and {high}")
        return value

    return AfterValidator(check)


Epsilon = Annotated[StoredFraction, bounded(0, 1, strictly=True)]
Noise = tuple[Annotated[StoredFraction, bounded(-1, 1)], ...]
"""How far the oracle moves each answer in turn, in tolerances. The entries repeat."""


class _IID(Document):
    letters: dict[str, StoredFraction]
    length: Natural


class _Markov(Document):
    start: dict[str, StoredFraction]
    transitions: dict[str, dict[str, StoredFraction]]
    lengths: dict[Annotated[int, Field(ge=0)], StoredFraction]


class _Product(Document):
    positions: list[dict[str, StoredFraction]]


def _laws(distribution: Distribution) -> dict[str, Law]:
    if isinstance(distribution, Markov):
        rows = {f"after {a}": law for a, law in distribution.transitions.items()}
        return {"x_1": distribution.start, **rows}
    laws = {f"x_{i}": distribution.letter_law(i, "") for i in range(1, distribution.n + 1)}
    return {"each x_i": laws["x_1"]} if all(law == laws["x_1"] for law in laws.values()) else laws


def _reader(
    kind: type[D],
    fields: type[Document],
    premise: Callable[[D], None] = lambda _: None,
    *,
    long: bool = False,
) -> PlainValidator:
    def read(raw: object) -> D:
        distribution = raw if isinstance(raw, kind) else kind(**dict(validate(fields, raw)))
        limits.at_most(LETTERS, len(distribution.alphabet), "letters")
        limits.at_most(TREE_LENGTH if long else LENGTH, distribution.n, "positions")
        if not long:
            limits.at_most(STRINGS, len(distribution.alphabet) ** distribution.n, "strings")
        if not all(len(law) > 1 and all(law.values()) for law in _laws(distribution).values()):
            raise InputError("give two or more letters, each with a positive probability")
        premise(distribution)
        return distribution

    return PlainValidator(read)


def _writer(fields: type[Document]) -> PlainSerializer:
    return PlainSerializer(
        lambda distribution: fields(**vars(distribution)).model_dump(mode="json")
    )


def _every_length(chain: Markov) -> None:
    if chain.length_floor == 0 or 0 in chain.lengths:
        raise InputError("the lengths are 1 to n, each with a positive probability")


def _independent_letters(chain: Markov) -> None:
    if any(law != chain.start for law in chain.transitions.values()):
        raise InputError("every row of transitions must equal the start law")


StoredIID = Annotated[IID, _reader(IID, _IID), _writer(_IID)]
StoredMarkov = Annotated[Markov, _reader(Markov, _Markov, _every_length), _writer(_Markov)]
StoredProduct = Annotated[Product, _reader(Product, _Product), _writer(_Product)]
StoredMixture = Annotated[Markov, _reader(Markov, _Markov, _independent_letters), _writer(_Markov)]
"""I.i.d. letters, with any law of lengths from 0."""


def show_string(string: str) -> str:
    """A string for a reader. In a long one, a^8 stands for eight letters a."""
    if len(string) <= 2 * LENGTH:
        return string or "the empty string"
    runs = ((a, len(list(run))) for a, run in groupby(string))
    return " ".join(f"{a}^{count}" if count > 1 else a for a, count in runs)


def likeliest(law: Product) -> str:
    return "".join(max(letters, key=letters.__getitem__) for letters in law.positions)


def _letters_in_words(law: Distribution) -> Step:
    """A table, unless it would be long and every position is nearly fixed in the same way."""
    if isinstance(law, Product) and law.n > LENGTH:
        t, others = law.letter_floor, len(law.alphabet) - 1
        if all(max(letters.values()) == 1 - others * t for letters in law.positions):
            return (
                f"Each letter of x is that of {show_string(likeliest(law))}, except that any other "
                f"letter of {law.alphabet} takes its place with probability t = {number(t)}."
            )
    return _law_table("letter", _laws(law))


def _law_table(corner: str, laws: Mapping[str, Mapping[Any, Fraction]]) -> Table:
    outcomes = sorted(next(iter(laws.values())))
    rows = tuple((name, *(number(law[x]) for x in outcomes)) for name, law in laws.items())
    return Table((corner, *map(str, outcomes)), rows)


class Setup(Case, Generic[D]):
    """A target U and a distribution."""

    target: StoredPattern
    distribution: D

    @model_validator(mode="after")
    def _target_fits(self) -> Self:
        Instance(self.target, self.distribution)
        if not 1 <= len(self.target) <= self.distribution.n:
            raise InputError("the target must have from 1 to n elements")
        if isinstance(self.distribution, Markov) and max(map(len, self.target)) > 1:
            raise InputError("under a Markov chain, each element of the target is one letter")
        return self

    def prefixes(self) -> Iterable[tuple[int, Pattern]]:
        """ℓ and V = U[1,ℓ], for each ℓ < L."""
        return ((size, self.target[:size]) for size in range(len(self.target)))

    def introduction(self) -> tuple[Step, ...]:
        distribution = self.distribution
        steps: tuple[Step, ...] = (
            f"The target is U = {show_pattern(self.target)}, and n = {distribution.n}.",
            f"A string x has {'at most ' * isinstance(distribution, Markov)}n letters, drawn as "
            "below. It is positive (+) if it holds a letter of each element of U in order."
            + " An element such as [ab] is a choice of letters."
            * (max(map(len, self.target)) > 1),
            _letters_in_words(distribution),
        )
        if isinstance(distribution, Markov):
            return (*steps, _law_table("length", {"probability": distribution.lengths}))
        return steps


class ExactRun(Setup[D], Generic[D]):
    """A setup, and the oracle's answers to an exact learner."""

    noise: Noise = ()


class Goal(Setup[D], Generic[D]):
    """A setup, and the error that may be made."""

    epsilon: Epsilon

    @property
    def setting(self) -> Setting:
        distribution = self.distribution
        setting = Setting(distribution.alphabet, distribution.n, self.epsilon)
        if isinstance(distribution, Markov | Product):
            setting = replace(setting, letter_floor=distribution.letter_floor)
        if isinstance(distribution, Markov):
            setting = replace(setting, length_floor=distribution.length_floor)
        return setting

    def introduction(self) -> tuple[Step, ...]:
        return (*super().introduction(), f"The error allowed is ε = {number(self.epsilon)}.")


class LearnerRun(Goal[D], Generic[D]):
    """A goal, and the oracle's answers."""

    noise: Noise = ()


_LongProduct = Annotated[Product, _reader(Product, _Product, long=True), _writer(_Product)]


class TreeRun(LearnerRun[_LongProduct]):
    """A run with a budget C of skips."""

    budget: Annotated[Natural, Field(le=SKIPS)]

    def introduction(self) -> tuple[Step, ...]:
        light = number(case_error(self.distribution.n, self.epsilon, self.budget))
        return (
            *super().introduction(),
            f"The budget of skips is C = {self.budget}. A position is light if the pattern learnt "
            f"so far ends there with probability below about ε′ = ε/(2n^C), which is {light}.",
        )


class Summed(Instance):
    """The spec's sum over all strings, made once for each event."""

    @cached_property
    def _sum(self) -> Callable[[Event], Fraction]:
        strings = [(x, matches(self.target, x), mass) for x, mass in self.distribution.support()]
        return cache(
            lambda event: sum((m for x, y, m in strings if happens(event, x, y)), Fraction(0))
        )

    def probability(self, event: Event) -> Fraction:
        return self._sum(event)


_Statement = Callable[[Any, Instance], Iterable[Relation]]

_last_failure: list[tuple[_Statement, Setup[Any], Instance, Judgement]] = []
"""A counterexample is judged again once it is read back, and is then tried on its repair."""


def check_instance(statement: _Statement, case: Setup[Any]) -> Judgement:
    """Judge with the tables, but believe a failure only once the sum over all strings agrees."""
    tables: Instance = TabulatedInstance(case.target, case.distribution)
    judgement, summable = None, len(case.distribution.alphabet) ** case.distribution.n <= STRINGS
    for stated, judged, filled, failure in _last_failure:
        tables = filled if filled == tables else tables
        judgement = failure if stated is statement and judged == case else None
    if judgement is None:
        judgement = judge_relations(statement(case, tables))
        if judgement.outcome is not Outcome.VIOLATED:
            return judgement
        summed = statement(case, Summed(case.target, case.distribution)) if summable else None
        if summed is not None and judgement != judge_relations(summed):
            raise InternalError(f"the query tables and the spec disagree on {case.data()}")
        _last_failure[:] = [(statement, case, tables, judgement)]
    assume([] if summable else [_ON_TABLES])
    return judgement
