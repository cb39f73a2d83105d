"""Class files of strings: listed regular sets, and the class of all shuffle ideals."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from functools import reduce
from operator import and_, or_
from typing import Annotated, Any, Self

from pydantic import Field, PlainValidator, StrictBool, WrapValidator, model_validator

from limitcheck.spec import limits
from limitcheck.spec.errors import InputError, located
from limitcheck.spec.formats.documents import Document
from limitcheck.spec.formats.kinds import ClassFile, Name
from limitcheck.spec.formats.pattern_notation import parse_pattern
from limitcheck.spec.formats.regexes import parse_regex
from limitcheck.spec.generation.classes import FiniteClass
from limitcheck.spec.judgements import Step, Table
from limitcheck.spec.kinds import Witness
from limitcheck.spec.kinds.special import ideals
from limitcheck.spec.kinds.witnesses import Holders
from limitcheck.spec.sets.regular import RegularLanguage, ShuffleIdeals
from limitcheck.spec.sets.string_definitions import StringDefinition

LETTERS = 256


def read_alphabet(raw: object) -> str | list[str]:
    """Letters in a row, or a list of them, which is the only way to have a blank or a comma."""
    if isinstance(raw, str):
        if re.search(r"[\s,;]|\w(-|\.\.+|…)\w", raw):
            raise InputError(
                'write every letter, without separators or ranges, as in "abc"; '
                'if these all are letters, list them, as in ["a", "-", " "]'
            )
    elif not isinstance(raw, list) or not all(isinstance(a, str) and len(a) == 1 for a in raw):
        raise InputError('give the letters in quotes, one character each: "ab" or ["a", "b"]')
    if not raw:
        raise InputError("give at least one letter")
    limits.at_most(LETTERS, len(raw), "letters")
    for letter, times in Counter(raw).items():
        if times > 1 or not letter.isprintable():
            raise InputError(f"{letter!r} is {'given twice' if times > 1 else 'not printable'}")
    return raw


class Strings(Document):
    """A set of strings, given by exactly one of the keys."""

    regex: str | None = None
    shuffle: str | None = None
    all: Annotated[list["Strings"], Field(min_length=1)] | None = None
    any: Annotated[list["Strings"], Field(min_length=1)] | None = None
    complement: "Strings | None" = Field(default=None, alias="not")

    @model_validator(mode="before")
    @classmethod
    def _is_table(cls, data: object) -> object:
        if not isinstance(data, Mapping):
            raise InputError('expected a table such as { regex = "a*" } or { shuffle = "ab" }')
        return data

    @model_validator(mode="after")
    def _has_one_key(self) -> Self:
        if sum(value is not None for _, value in self) != 1:
            raise InputError("give exactly one of regex, shuffle, all, any and not")
        return self

    def build(self, alphabet: str) -> RegularLanguage:
        if self.regex is not None:
            with located(f"regex {self.regex!r:.60}"):
                automaton = parse_regex(self.regex, alphabet).automaton
            return RegularLanguage(alphabet, automaton, self.definition())
        if self.shuffle is not None:
            with located(f"shuffle {self.shuffle!r:.60}"):
                return ShuffleIdeals(alphabet, [parse_pattern(self.shuffle, alphabet)])
        if self.complement is not None:
            return ShuffleIdeals(alphabet) - self.complement.build(alphabet)
        parts = (part.build(alphabet) for part in self.all or self.any or ())
        return reduce(and_ if self.all else or_, parts)

    def definition(self) -> StringDefinition:
        if self.regex is not None:
            return StringDefinition("regex", self.regex)
        if self.shuffle is not None:
            return StringDefinition("shuffle", self.shuffle)
        if self.complement is not None:
            return StringDefinition("not", parts=(self.complement.definition(),))
        parts = tuple(part.definition() for part in self.all or self.any or ())
        return StringDefinition("all" if self.all else "any", parts=parts)


def _read_hypotheses(raw: Any, read: Callable[[Any], dict[str, Strings]]) -> dict[str, Strings]:
    level, depth = [raw], 0
    while level := [outer for outer in level if isinstance(outer, Mapping | list)]:
        limits.at_most(limits.NESTING, depth := depth + 1, "levels of tables and lists")
        level = [
            x for outer in level for x in (outer if isinstance(outer, list) else outer.values())
        ]
    hypotheses = read(raw)
    if len(hypotheses) < len(raw):
        raise InputError("two names differ only in the blanks around them")
    return hypotheses


class StringFile(ClassFile):
    alphabet: Annotated[str | list[str], PlainValidator(read_alphabet)]
    hypotheses: Annotated[dict[Name, Strings], WrapValidator(_read_hypotheses)]

    def build(self) -> FiniteClass:
        limits.at_most(limits.HYPOTHESES, len(self.hypotheses), "hypotheses")
        alphabet, supports = "".join(self.alphabet), {}
        for name, strings in self.hypotheses.items():
            with located(f"hypotheses.{name}"):
                supports[name] = strings.build(alphabet)
        return FiniteClass.of(ShuffleIdeals(alphabet), supports)

    def describe(self) -> tuple[Step, ...]:
        """The definition, with the order of the letters."""
        names = dict.fromkeys(self.members or self.hypotheses)
        rows = tuple((name, self.hypotheses[name].definition().condition()) for name in names)
        return (
            f'Points are the strings over the letters "{"".join(self.alphabet)}". The class is:',
            Table(("hypothesis", "the string"), rows),
        )


class ShuffleIdealsFile(ClassFile):
    alphabet: Annotated[str | list[str], PlainValidator(read_alphabet)] = "abc"
    principal: StrictBool = False

    def build(self) -> ideals.AllShuffleIdeals:
        with located("alphabet"):
            limits.at_most(ideals.LETTERS, len(self.alphabet), "letters")
        return ideals.AllShuffleIdeals("".join(self.alphabet), self.principal)

    def describe(self) -> tuple[Step, ...]:
        pattern = "string u" if self.principal else "sequence u of non-empty sets of letters"
        return (
            f'Points are the strings over the letters "{"".join(self.alphabet)}". For each '
            f"{pattern}, the member shuffle(u) holds the strings that have u as a subsequence.",
        )

    def certificates(self) -> tuple[type[Witness], ...]:
        return *super().certificates(), Holders
