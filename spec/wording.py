"""Counts and lists as a sentence says them."""

from collections.abc import Sequence

from limitcheck.spec.judgements import Sentence


def counted(number: int, one: str, several: str = "") -> str:
    """A number and the words that agree with it."""
    return f"{number:,} {one if number == 1 else several or one + 's'}"


def and_list(items: Sequence[str | int]) -> Sentence:
    """The items as in "f, g and h"."""
    *others, last = (item if isinstance(item, str) else str(item) for item in items)
    commas = [part for item in others for part in (", ", item)][1:]
    return Sentence(*commas, " and " * bool(commas), last)
