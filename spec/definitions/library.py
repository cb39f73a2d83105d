"""Named definitions: the built-in ones, and then those of a user's file."""

import keyword
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

from limitcheck.spec import limits
from limitcheck.spec.definitions.definition_reader import RESERVED, read_definition
from limitcheck.spec.definitions.statements import CLASS, Statement, trends
from limitcheck.spec.errors import InputError, located, unknown
from limitcheck.spec.formats.documents import Document, parse_toml, read_text, validate

Define: TypeAlias = Mapping[str, Any] | str | os.PathLike[str] | None
"""A TOML file of definitions, or what such a file holds."""

DEFINITIONS = 200

_IN_CONJECTURES = re.compile(r"NC(_.*)?|C|slope|min|max|isqrt|(add|remove)_finite|countable")


@dataclass(frozen=True)
class Definition:
    """A condition on a class. One that was given as an expression has that for its name."""

    name: str
    text: str
    statement: Statement
    about: str = ""
    credit: str = ""

    @property
    def passes_to_subclasses(self) -> bool:
        """Whether its form shows that every non-empty subclass of a class that meets it does."""
        return True not in trends(self.statement, CLASS)

    @property
    def passes_to_superclasses(self) -> bool:
        return False not in trends(self.statement, CLASS)


class _Entry(Document):
    statement: str
    about: str = ""
    credit: str = ""


@dataclass(frozen=True)
class Library:
    """The definitions by name. One of the user's takes the place of a built-in one of its name."""

    named: Mapping[str, Definition]
    own: Mapping[str, str]
    """The text of each of the user's definitions. `Library.of` reads it back."""

    @staticmethod
    def of(define: Define = None) -> "Library":
        if isinstance(define, str | os.PathLike):
            with located(define):
                return Library.of(parse_toml(read_text(Path(define))))
        if not isinstance(define, Mapping | None):
            raise InputError(f"define takes a file or a mapping from names, not {define!r:.60}")
        named = _extended(builtin_definitions(), define or {})
        return Library(named, {name: named[name].text for name in define or {}})

    def find(self, given: str) -> Definition:
        """The definition with this name, or else the one that this expression states."""
        if not isinstance(given, str):
            raise InputError(
                f"a definition is a name or an expression in quotes, not {given!r:.60}"
            )
        text = " ".join(given.split())
        for name in (text, text.lower().replace("-", "_")):
            if name in self.named:
                return self.named[name]
        if re.fullmatch(r"[\w-]+", text) and text not in ("True", "False", *RESERVED):
            raise InputError(unknown("definition", text, self.named))
        return Definition(text, text, _read(text, self.named))


@cache
def builtin_definitions() -> Mapping[str, Definition]:
    return _extended({}, parse_toml(read_text(Path(__file__).with_name("builtin.toml"))))


def _read(text: str, named: Mapping[str, Definition]) -> Statement:
    return read_definition(text, {name: known.statement for name, known in named.items()})


def _extended(known: Mapping[str, Definition], entries: Mapping[str, Any]) -> dict[str, Definition]:
    """Each entry may use those above it. A name never has two meanings in one file."""
    limits.at_most(DEFINITIONS, len(entries), "definitions")
    named = {name: definition for name, definition in known.items() if name not in entries}
    for name, given in entries.items():
        with located(name):
            if not isinstance(name, str) or not re.fullmatch(r"[A-Za-z][A-Za-z0-9_]*", name):
                raise InputError("a name starts with a letter, and has only letters, digits and _")
            if name in RESERVED or _IN_CONJECTURES.fullmatch(name) or keyword.iskeyword(name):
                raise InputError("the language uses this name; choose another")
            if not isinstance(given, str | Mapping):
                raise InputError('expected a statement in quotes, such as "infinite(core(H))"')
            entry = validate(_Entry, {"statement": given} if isinstance(given, str) else given)
            text = " ".join(entry.statement.split())
            named[name] = Definition(name, text, _read(text, named), entry.about, entry.credit)
    return named
