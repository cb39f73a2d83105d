"""Which cases a run plays, and which of them are known to fail."""

import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from functools import cache
from itertools import chain
from numbers import Real
from pathlib import Path

from limitcheck.checkers.conformance.messages import Message
from limitcheck.checkers.conformance.run_results import matches
from limitcheck.checkers.conformance.suites import SUITES
from limitcheck.spec import InputError, limits
from limitcheck.spec.counts import natural
from limitcheck.spec.errors import located, unknown
from limitcheck.spec.formats.documents import read_text

DRAWS = 150
MOST_DRAWS = 100_000
MOST_KNOWN_FAILURES = 1000
MOST_PATIENCE = 100


@cache
def catalog() -> list[dict[str, str]]:
    """Every case id, with the result that it comes from and the mistake that it catches."""
    rows = []
    for suite in SUITES.values():
        rows += [(suite.id(fixed), fixed.source, fixed.catches) for fixed in suite.fixed()]
        rows.append((suite.id(), "generated cases", "what no fixed case foresaw"))
    return [dict(zip(("id", "source", "catches"), row, strict=True)) for row in rows]


def _checked(pattern: str) -> str:
    ids = [entry["id"] for entry in catalog()]
    if not (isinstance(pattern, str) and any(matches(case_id, pattern) for case_id in ids)):
        raise InputError(unknown("case", str(pattern), ids))
    return pattern


def _several(names: Sequence[str]) -> Sequence[str]:
    return [names] if isinstance(names, str) else names


class CaseSelection:
    """With no suites and no patterns, it is every suite that the implementation offers.

    `known` holds patterns, or is the file that does. `patience` is the factor by which the games
    of generation in the limit are lengthened.
    """

    def __init__(
        self,
        suites: Sequence[str] = (),
        patterns: Sequence[str] = (),
        known: Sequence[str] | Path = (),
        draws: int = DRAWS,
        seed: int = 0,
        patience: float = 1,
    ) -> None:
        self.suites = _several(suites)
        for name in self.suites:
            if name not in SUITES:
                raise InputError(unknown("suite", name, SUITES))
        self.patterns = [*map(_checked, _several(patterns))]
        known = read_known_failures(known) if isinstance(known, Path) else known
        self.known = [*map(_checked, _several(known))]
        self.draws, self.seed, self.patience = natural(draws, "the number of draws"), seed, patience
        limits.at_most(MOST_DRAWS, self.draws, "draws")
        if not (isinstance(patience, Real) and 1 <= patience <= MOST_PATIENCE):
            raise InputError(f"patience is a factor from 1 to {MOST_PATIENCE}, not {patience!r}")
        self.cases: list[dict[str, str]] = [e for e in catalog() if self.includes(e["id"])]
        if not self.cases:
            raise InputError("no case is both in the suites and matched by the patterns")

    def includes(self, case_id: str) -> bool:
        return matches(case_id, *self.suites or "*") and matches(case_id, *self.patterns or "*")

    def wanted(self, offered: Sequence[str]) -> list[str]:
        """The suites that have to judge something: those asked for by name, or else the offered.

        A misspelt name in a hello offers nothing, but must not let its suite go untested.
        """
        meant = (get_close_matches(name.lower(), SUITES, 1, 0.8) for name in offered)
        named = {
            *self.suites,
            *chain(*meant),
            *(p.lower().partition("/")[0] for p in self.patterns),
        }
        included = dict.fromkeys(entry["id"].partition("/")[0] for entry in self.cases)
        return [name for name in included if name in named]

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
                        patterns[_checked(pattern)] = None
                    limits.at_most(MOST_KNOWN_FAILURES, len(patterns), "known failures")
    return list(patterns)
