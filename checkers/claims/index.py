"""The claims as they are stated, without running any of them."""

from dataclasses import dataclass
from pathlib import Path

from limitcheck.checkers.claims.catalog import builtin_claims, file_claims
from limitcheck.checkers.claims.results import Verdict


@dataclass(frozen=True)
class Entry:
    """A claim, how it is checked, and its place among the others."""

    id: str
    statement: str
    method: str
    expected: Verdict
    rests_on: tuple[str, ...]
    supports: tuple[str, ...]
    parts: tuple[str, ...]


def index(file: Path | None) -> dict[str, Entry]:
    """An entry for each claim of a file, or else of the papers."""
    claims = builtin_claims() if file is None else file_claims(file)
    return {
        key: Entry(
            key,
            claim.statement,
            claim.search.method,
            claim.expected_verdict,
            tuple(claim.rests_on),
            tuple(other.id for other in claims.values() if key in other.rests_on),
            tuple(other for other in claims if other.startswith(f"{key}/")),
        )
        for key, claim in claims.items()
    }
