"""Finding claims: those of the papers, and those in a user's file."""

import re
import runpy
import sys
import traceback
from collections.abc import Iterable, Mapping, Sequence
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

from limitcheck.checkers.claims.claim import AnyClaim as AnyClaim
from limitcheck.checkers.claims.claim import claims_in
from limitcheck.checkers.claims.papers import claims_of
from limitcheck.spec import InputError
from limitcheck.spec.errors import located, unknown

PAPERS = {
    "noisy": "Generation from Noisy Examples (Raman and Raman, ICML 2025)",
    "shuffle": "Learning Shuffle Ideals Under Restricted Distributions (Chen, NIPS 2014), appendix",
}
"""Each paper's title, by the name of its package here, which is also the prefix of its ids."""


def _collect(namespaces: Iterable[Mapping[str, object]]) -> dict[str, AnyClaim]:
    claims: dict[str, AnyClaim] = {}
    for namespace in namespaces:
        for value in namespace.values():
            for claim in claims_in(value):
                if claims.setdefault(claim.id, claim) is not claim:
                    raise InputError(f"two claims have the id {claim.id!r}")
    return claims


def _place_in_paper(claim_id: str) -> tuple[object, ...]:
    """Orders results by number where they share a counter (3.4, c.2), and otherwise by kind."""
    _, result, *parts = claim_id.split("/")
    natural = [int(run) if run.isdigit() else run for run in re.split(r"(\d+)", result)]
    number = re.search(r"(\w)\.(\d+)", result)
    return ((number[1], int(number[2])) if number else ("~", 0), natural, len(parts))


@cache
def paper_claims(paper: str) -> dict[str, AnyClaim]:
    """The claims of one paper, by id, in the paper's order."""
    claims = _collect([{"": list(claims_of(f"limitcheck.checkers.papers.{paper}"))}])
    return {key: claims[key] for key in sorted(claims, key=_place_in_paper)}


def builtin_claims() -> dict[str, AnyClaim]:
    return {key: claim for paper in PAPERS for key, claim in paper_claims(paper).items()}


@cache
def file_claims(path: Path) -> dict[str, AnyClaim]:
    """The claims in a Python file, which is run, as a script would be, to find them."""
    with located(path):
        if not path.is_file():
            raise InputError("no such file")
        sys.path.insert(0, str(path.resolve().parent))
        sys.dont_write_bytecode = True
        try:
            namespace = runpy.run_path(str(path), run_name=path.stem)
        except (Exception, SystemExit) as error:
            raise InputError(blame(error, path)) from None
        claims = _collect([namespace])
        if not claims:
            raise InputError("no claims found; assign each Claim(...) to a top-level name")
        return claims


def blame(error: BaseException, path: Path) -> str:
    """An exception from a user's file in one line, with the last line of theirs that it passed."""
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == str(path)]
    line = f"line {frames[-1].lineno}: " if frames else ""
    return f"{line}{type(error).__name__}: {error}"


def find_claim(claim_id: str, file: Path | None = None) -> AnyClaim:
    """The claim with this id, from the file if one is given and otherwise from the papers."""
    paper = claim_id.partition("/")[0]
    if file is not None:
        claims = file_claims(file)
    else:
        claims = paper_claims(paper) if paper in PAPERS else builtin_claims()
    if claim_id not in claims:
        raise InputError(unknown("claim", claim_id, claims))
    return claims[claim_id]


def matching(ids: Sequence[str], patterns: Sequence[str]) -> list[str]:
    """The ids that any glob matches. An id also brings its parts, and the paper may be left out."""

    def matches(claim_id: str, pattern: str) -> bool:
        glob = pattern.lower().rstrip("/")
        names = (claim_id.lower(), claim_id.lower().partition("/")[2])
        return any(fnmatchcase(name, g) for name in names for g in (glob, f"{glob}/*"))

    for pattern in patterns:
        if not any(matches(claim_id, pattern) for claim_id in ids):
            raise InputError(unknown("claim", pattern, ids))
    return [key for key in ids if not patterns or any(matches(key, p) for p in patterns)]
