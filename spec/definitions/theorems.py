"""The theorems about notions of generatability that the language of definitions can state."""

from collections.abc import Container, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple, TypeAlias

from limitcheck.spec.definitions.library import Definition, Library
from limitcheck.spec.definitions.settling import settle
from limitcheck.spec.formats.documents import parse_toml, read_text
from limitcheck.spec.generation import NOTIONS, HypothesisClass, Unsettled

Condition: TypeAlias = Definition | str
"""A definition, the id of a notion, or "finite" or "countable" for the size of the class."""


class Theorem(NamedTuple):
    premise: Condition
    conclusion: Condition
    reason: str

    def __str__(self) -> str:
        return f"{name_of(self.premise)} implies {name_of(self.conclusion)}: {self.reason}."


def name_of(condition: Condition) -> str:
    return condition if isinstance(condition, str) else condition.name


@cache
def theorems() -> list[Theorem]:
    def side(text: str) -> Condition:
        return text if text in (*NOTIONS, "finite") else Library.of().find(text)

    rows = parse_toml(read_text(Path(__file__).with_name("theorems.toml")))["theorems"]
    return [Theorem(side(row["premise"]), side(row["conclusion"]), row["reason"]) for row in rows]


def notions_by_definitions(
    hypotheses: HypothesisClass, wanted: Container[str]
) -> Iterator[tuple[str, bool, str]]:
    """Each wanted notion that a theorem decides for this class, with the answer and the reason."""
    for theorem in theorems():
        premise, conclusion, _ = theorem
        for definition, notion, holds in (
            (premise, conclusion, True),
            (conclusion, premise, False),
        ):
            if isinstance(definition, Definition) and isinstance(notion, str) and notion in wanted:
                with suppress(Unsettled):
                    if settle(hypotheses, definition.statement).holds == holds:
                        verb = "meets" if holds else "does not meet"
                        yield notion, holds, f"The class {verb} {definition.name}, and {theorem}"
