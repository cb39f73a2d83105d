"""Labelled strings as a file holds them, and the ways in which people write a label."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from limitcheck.spec.errors import InputError
from limitcheck.spec.shuffle.greedy import Example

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
    negative: str | None = None
    """The label of the negative examples, as the file first spells it."""


@lru_cache(maxsize=1024)
def label_word(cell: str) -> str | None:
    """The plain spelling of a label, such as "-1" for "−1.0", or None if the cell is not one."""
    word = cell.strip().casefold().replace("−", "-").replace("–", "-")
    if number := re.fullmatch(r"(?:\+?(1)|(-1|0))(?:[.,]0+)?(?:e\+?0+)?", word):
        return number[1] or number[2]
    return word if word in _POSITIVE or word in _NEGATIVE else None


def label_key(cell: str) -> str:
    """What two cells have in common if they are the same label."""
    return label_word(cell) or cell.strip().casefold()


@dataclass(frozen=True)
class Labels:
    """Which cells are labels: the usual spellings, or else the two that are given."""

    positive: str | None = None
    negative: str | None = None

    def word(self, cell: str) -> str | None:
        """The plain spelling of a label, or None if the cell is not one."""
        if self.positive is None:
            return label_word(cell)
        key = label_key(cell)
        if key == label_key(self.positive):
            return "1"
        return "0" if self.negative is not None and key == label_key(self.negative) else None

    def completed(self, column: Sequence[str]) -> "Labels":
        """With the commonest other cell of this column as the negative label, if one is needed."""
        if self.positive is None:
            return self
        if not any(map(self.word, column)):
            raise InputError(f"no row has the label {self.positive!r}")
        # In a tie the later cell wins, since the earlier may be a header.
        others = Counter(c.strip() for c in reversed(column) if c.strip() and not self.word(c))
        if not others:
            raise InputError(f"every row has the label {self.positive!r}, in some letter case")
        return Labels(self.positive, others.most_common(1)[0][0])

    def read(self, cells: Iterable[tuple[int, str]]) -> tuple[list[bool], str | None]:
        """Whether each cell, given with its line, says positive; and the first that does not."""
        labels = []
        first: dict[str, tuple[int, str]] = {}
        for line, cell in cells:
            word = self.word(cell)
            if word is None:
                fault = f"{cell[:40]!r} is not a label" if cell.strip() else "the label is missing"
                raise InputError(f"line {line}: {fault}; write {self}")
            first.setdefault(word, (line, cell.strip()))
            labels.append(word in _POSITIVE)
        negatives = [(line, word) for word, (line, _) in first.items() if word in _NEGATIVE]
        if len(negatives) > 1 and not _ALSO_UNLABELLED.isdisjoint(first):
            raise InputError(
                "line {} has the label {} and line {} has {}; ".format(*negatives[0], *negatives[1])
                + "write all negatives in one way, and remove any rows without a label"
            )
        return labels, first[negatives[0][1]][1] if negatives else None

    def __str__(self) -> str:
        if self.positive is None:
            return "1/0, +1/-1, true/false or yes/no"
        return (
            f"{self.positive!r} or {'one other' if self.negative is None else repr(self.negative)}"
        )
