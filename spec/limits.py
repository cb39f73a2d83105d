"""The largest inputs that are accepted. Each is far above real use; see docs/limits.md."""

from limitcheck.spec.errors import InputError

FILE_BYTES = 16 * 2**20
FORMULA_CHARACTERS = 20_000
NESTING = 100
DIGITS = 100
MODULUS = 10**9
COORDINATES = 8
HYPOTHESES = 5_000
REGIONS = 100_000
LISTED_POINTS = 10_000
ROUNDS = 10_000


def at_most(limit: int, amount: int, what: str) -> None:
    """Refuse an `amount` of `what` that is over the limit."""
    if amount > limit:
        raise InputError(f"{amount:,} {what} is over the limit of {limit:,}")
