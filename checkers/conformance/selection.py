"""Which cases a run plays, and which of them are known to fail."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from limitcheck.checkers.conformance.messages import Message
from limitcheck.checkers.conformance.run_results import matches
from limitcheck.checkers.conformance.suites import SUITES
from limitcheck.spec import InputError, Table, limits
from limitcheck.spec.counts import natural
from limitcheck.spec.errors import located, unknown
from limitcheck.spec.formats.documents import read_text

DRAWS = 150
MOST_DRAWS = 100_000
MOST_KNOWN_FAILURES = 1000
MOST_PATIENCE = 100


def catalog() -> Table:
    """Every case id, with the result that it comes from and the mistake that it catches."""
    rows = []
    for suite in SUITES.values():
        rows += [(suite.id(fixed), fixed.source, fixed.catches) for fixed in suite.fixed()]
        rows.append((suite.id(), "generated cases", "what no fixed case foresaw"))
    return Table(("id", "source", "catches"), tuple(rows))


def _check_pattern(pattern: str) -> None:
    ids = [row[0] for row in catalog().rows]
    if not any(matches(case_id, pattern) for case_id in ids):
        raise InputError(unknown("case", pattern, ids))


@dataclass(frozen=True)
class Selection:
    """With no suites and no patterns, it is every suite that the implementation offers."""

    suites: Sequence[str] = ()
    patterns: Sequence[str] = ()
    known: Sequence[str] = ()
    draws: int = DRAWS
    seed: int = 0
    patience: float = 1
    """By what factor the games of generation in the limit are lengthened."""

    def __post_init__(self) -> None:
        for name in self.suites:
            if name not in SUITES:
                raise InputError(unknown("suite", name, SUITES))
        for pattern in (*self.patterns, *self.known):
            _check_pattern(pattern)
        limits.at_most(MOST_DRAWS, natural(self.draws, "the number of draws"), "draws")
        if not 1 <= self.patience <= MOST_PATIENCE:
            raise InputError(f"patience is a factor from 1 to {MOST_PATIENCE}, not {self.patience}")
        if not any(map(self.includes, (row[0] for row in catalog().rows))):
            raise InputError("no case is both in the suites and matched by the patterns")

    def includes(self, case_id: str) -> bool:
        in_suite = not self.suites or case_id.partition("/")[0] in self.suites
        return in_suite and any(matches(case_id, pattern) for pattern in self.patterns or ["*"])

    def wanted(self, offered: Sequence[str]) -> list[str]:
        """The suites that have to judge something: those asked for by name, or else the offered."""
        included = {row[0].partition("/")[0] for row in catalog().rows if self.includes(row[0])}
        named = {*self.suites, *(pattern.lower().partition("/")[0] for pattern in self.patterns)}
        return [name for name in SUITES if name in included and name in {*named, *offered}]

    def groups(self, name: str) -> Iterator[tuple[str, Iterable[Message]]]:
        """A suite's cases by id: each fixed one alone, then the drawn ones together."""
        suite = SUITES[name]
        groups: dict[str, Iterable[Message]] = {suite.id(f): [f.case] for f in suite.fixed()}
        groups[suite.id()] = suite.draw(self.draws, self.seed)
        for case_id in filter(self.includes, groups):
            yield case_id, (suite.lengthened(case, self.patience) for case in groups[case_id])


def read_known_failures(path: Path) -> list[str]:
    """Ids or globs, apart by lines, spaces or commas. A `#` starts a comment."""
    patterns: dict[str, None] = {}
    with located(path):
        for number, line in enumerate(read_text(path).split("\n"), start=1):
            for pattern in re.findall(r"""[^\s,;"']+""", line.partition("#")[0]):
                if pattern not in patterns:
                    with located(f"line {number}"):
                        _check_pattern(pattern)
                    patterns[pattern] = None
                    limits.at_most(MOST_KNOWN_FAILURES, len(patterns), "known failures")
    return list(patterns)
