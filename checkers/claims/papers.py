"""A paper: its numbered results, the claims that check them, and what its reader must be told."""

import pkgutil
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from importlib import import_module
from pathlib import Path

from limitcheck.checkers.claims.claim import AnyClaim, claims_in
from limitcheck.spec import InputError
from limitcheck.spec.generation import HypothesisClass


def words(name: str) -> str:
    """Part of an id as text: definition-d.1 gives definition D.1."""
    return re.sub(r"\b[a-z](?=\.\d)", lambda letter: letter[0].upper(), name.replace("-", " "))


@dataclass(frozen=True)
class NumberedResult:
    """A theorem, lemma or definition. Its claims are `PAPER/ID` and all of `PAPER/ID/...`.

    `statement` says what the result says, in a sentence or two that stand alone. `headline` says it
    in a few words, for a row of a table. `ours` marks a result that the paper does not state.
    """

    id: str
    statement: str
    _: KW_ONLY
    headline: str = ""
    title: str = ""
    """By default it is made from the id: `theorem-c.3` is called Theorem C.3."""
    main: bool = False
    ours: bool = False

    def __post_init__(self) -> None:
        name = words(self.id)
        object.__setattr__(self, "title", self.title or name[:1].upper() + name[1:])


@dataclass(frozen=True)
class Paper:
    """What an entry point in the group `limitcheck.papers` names.

    The entry point's name is the paper's id, with which each of its claims' ids begins. `results`
    are in the paper's order. `caveats` are printed wherever the paper's findings are. `classes` are
    class files, or classes, that every command then accepts by name.
    """

    id: str
    title: str
    _: KW_ONLY
    claims: Iterable[AnyClaim]
    results: Sequence[NumberedResult] = ()
    caveats: Sequence[str] = ()
    classes: Mapping[str, Path | HypothesisClass] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[\w.-]+", self.id):
            raise InputError(f"a paper's id is one word, such as 'noisy', not {self.id!r}")
        if isinstance(self.caveats, str):
            raise InputError(f"{self.id}: caveats is a list of sentences, not one string")
        if isinstance(self.claims, Iterator):
            object.__setattr__(self, "claims", tuple(self.claims))
        ids = [result.id for result in self.results]
        for result_id in ids:
            if "/" in result_id:
                raise InputError(f"{self.id}: a result's id has no '/', but {result_id!r} has")
            if ids.count(result_id) > 1:
                raise InputError(f"{self.id}: two results have the id {result_id!r}")


def modules_of(package: str) -> Iterator[str]:
    """The name of a module, then those of all modules below it, each imported as it is reached."""
    yield package
    for module in pkgutil.iter_modules(getattr(import_module(package), "__path__", ())):
        if module.name not in ("__main__", "setup", "conftest"):
            yield from modules_of(f"{package}.{module.name}")


@dataclass(frozen=True)
class _PackageClaims:
    package: str

    def __iter__(self) -> Iterator[AnyClaim]:
        for name in modules_of(self.package):
            for value in list(vars(import_module(name)).values()):
                yield from claims_in(value)


def claims_of(package: str) -> Iterable[AnyClaim]:
    """The claims at the top level of every module of a package and of its subpackages.

    Nothing is imported until the claims are asked for, so a package's own `__init__.py` can say
    `Paper(..., claims=claims_of(__name__))`.
    """
    return _PackageClaims(package)
