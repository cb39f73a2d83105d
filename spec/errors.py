"""The errors of limitcheck, and the wording that their messages share."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """A file, formula or argument is at fault. The message gives the place, then the cause."""


class InternalError(RuntimeError):
    """Two parts of limitcheck disagree, so no verdict may be given."""


class Unsettled(Exception):
    """An exact answer was needed, and none could be computed. The message says what is known."""


@contextmanager
def located(place: object) -> Iterator[None]:
    """Put `place` in front of any `InputError` raised inside."""
    try:
        yield
    except InputError as error:
        error.args = (f"{place}: {error}",)
        raise


def unknown(kind: str, name: str, known: Iterable[str]) -> str:
    """Say that `name` is no known `kind`, and offer the nearest valid name or a list of them."""
    from difflib import get_close_matches

    by_folded = {candidate.casefold(): candidate for candidate in known}
    nearest = get_close_matches(name.casefold(), by_folded, n=1)
    if nearest:
        return f"unknown {kind} {name!r}; did you mean {by_folded[nearest[0]]!r}?"
    if not by_folded:
        return f"unknown {kind} {name!r}"
    names = list(by_folded.values())
    listed = ", ".join(names[:12]) + (", …" if len(names) > 12 else "")
    return f"unknown {kind} {name!r}; choose from {listed}"
