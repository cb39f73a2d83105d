"""The limits that all kinds of class share. docs/verdicts.md lists these and the others."""

from collections.abc import Iterable
from itertools import islice
from typing import TypeVar

from limitcheck.spec.errors import InputError

T = TypeVar("T")

FILE_BYTES = 16 * 2**20
FORMULA_CHARACTERS = 50_000
NESTING = 100
DIGITS = 100
MODULUS = 10**9
COORDINATES = 8
HYPOTHESES = 5_000
REGIONS = 100_000
LISTED_POINTS = 10_000
ROUNDS = 10_000
PREFIX = 10**7


def at_most(limit: int, amount: int, what: str) -> None:
    """Refuse an `amount` of `what` that is over the limit."""
    if amount > limit:
        raise InputError(f"{amount:,} {what} is over the limit of {limit:,}")


def prefix(items: Iterable[T], count: int, what: str) -> list[T]:
    """The first `count` items, unless that is too many to hold."""
    at_most(PREFIX, count, f"{what} to list")
    return list(islice(items, count))
