"""The spec's subsequence kernel, for one string against many at once.

Counts reach 2^n, which no machine integer holds from n = 63. They are floats here: exact below
2^53, and rounded above.
"""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Matrix: TypeAlias = NDArray[np.float64]

_BLOCK = 128  # strings whose tables stay in the processor's cache


class _Block:
    """Strings of one length, indexed for the recurrence."""

    def __init__(self, strings: Sequence[str]) -> None:
        codes = np.array([[ord(letter) for letter in string] for string in strings], np.int64)
        count, length = codes.shape
        self.shape = (count, length + 2)
        # Cell 0 of a string's row is always 0, and cell j + 1 holds f(i, j). So for a letter that
        # last occurs at q (0 if nowhere), cell q holds what it extends: f(i − 1, q − 1) or nothing.
        starts = np.arange(count)[:, None] * (length + 2)
        self.sources = {}
        for code in np.unique(codes):
            last = np.maximum.accumulate((codes == code) * np.arange(1, length + 1), axis=1)
            self.sources[chr(code)] = (starts + np.pad(last, ((0, 0), (2, 0)))).ravel()

    def against(self, string: str) -> Matrix:
        """K(string, y) for each y of the block."""
        table = np.ones(self.shape)
        table[:, 0] = 0
        cells = table.ravel()
        counted: dict[str, Matrix] = {}
        for letter in string:
            if letter in self.sources:
                extended = cells.take(self.sources[letter], mode="wrap")
                if letter in counted:
                    cells -= counted[letter]
                cells += extended
                counted[letter] = extended
        return table[:, -1]


def gram(rows: Sequence[str], columns: Sequence[str]) -> Matrix:
    """K(x, y) for each x of `rows` and y of `columns`. The columns must have one length."""
    matrix = np.zeros((len(rows), len(columns)))
    symmetric = rows is columns
    for start in range(0, len(columns), _BLOCK):
        block = _Block(columns[start : start + _BLOCK])
        for index in range(start if symmetric else 0, len(rows)):
            matrix[index, start : start + _BLOCK] = block.against(rows[index])
    return np.tril(matrix) + np.tril(matrix, -1).T if symmetric else matrix


def normalised_gram(rows: Sequence[str], columns: Sequence[str]) -> Matrix:
    """K(x, y)/√(K(x, x)·K(y, y))."""
    scaled: Matrix = gram(rows, columns) / np.outer(_norms(rows), _norms(columns))
    return scaled


def _norms(strings: Sequence[str]) -> Matrix:
    return np.sqrt([float(_distinct_subsequences(string)) for string in strings])


def _distinct_subsequences(string: str) -> int:
    """K(x, x), by the same recurrence along its diagonal."""
    total = 1
    counted: dict[str, int] = {}
    for letter in string:
        total, counted[letter] = 2 * total - counted.get(letter, 0), total
    return total
