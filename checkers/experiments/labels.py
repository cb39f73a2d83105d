"""Labelled strings as a file holds them, and the ways in which people write a label."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from limitcheck.spec.errors import InputError
from limitcheck.spec.shuffle.greedy import Example

SPELLINGS = "1/0, +1/-1, true/false or yes/no"

_POSITIVE = frozenset({"1", "+", "true", "yes", "y", "positive"})
_NEGATIVE = frozenset({"0", "-1", "-", "false", "no", "n", "negative"})
_ALSO_UNLABELLED = frozenset({"-1", "-"})


@dataclass(frozen=True)
class LabelledStrings:
    """The examples of a file, and in `layout` how they were found, for the user to confirm.

    Where a file's symbols are longer than one character, each letter stands for one of `symbols`.
    """

    examples: tuple[Example, ...]
    layout: str
    symbols: Mapping[str, str] = field(default_factory=dict)


@lru_cache(maxsize=1024)
def label_word(cell: str) -> str | None:
    """The plain spelling of a label, such as "-1" for "−1.0", or None if the cell is not one."""
    word = cell.strip().casefold().replace("−", "-").replace("–", "-")
    if number := re.fullmatch(r"(?:\+?(1)|(-1|0))(?:[.,]0+)?(?:e\+?0+)?", word):
        return number[1] or number[2]
    return word if word in _POSITIVE or word in _NEGATIVE else None


def read_labels(cells: Iterable[tuple[int, str]]) -> list[bool]:
    """Whether each cell, given with its line, says positive."""
    labels = []
    first_lines: dict[str, int] = {}
    for line, cell in cells:
        word = label_word(cell)
        if word is None:
            fault = f"{cell[:40]!r} is not a label" if cell.strip() else "the label is missing"
            raise InputError(f"line {line}: {fault}; write {SPELLINGS}")
        first_lines.setdefault(word, line)
        labels.append(word in _POSITIVE)
    negatives = [(line, word) for word, line in first_lines.items() if word in _NEGATIVE]
    if len(negatives) > 1 and not _ALSO_UNLABELLED.isdisjoint(first_lines):
        raise InputError(
            "line {} has the label {} and line {} has {}; ".format(*negatives[0], *negatives[1])
            + "write all negatives in one way, and remove any rows without a label"
        )
    return labels
