"""The Abbadingo format: a line `count alphabet-size`, then lines `label length symbol...`."""

import re
import sys
from collections.abc import Sequence

from limitcheck.checkers.experiments.labels import LabelledStrings, Labels, label_word
from limitcheck.spec import limits
from limitcheck.spec.errors import InputError

SYMBOLS = 50_000

_COUNTS = re.compile(r"\s*([0-9]{1,12})\s+([0-9]{1,12})\s*")
_RECORD = re.compile(r"\s*(\S+)\s+[0-9]+\s+\S")


def _is_record(fields: Sequence[str]) -> bool:
    return len(fields) > 1 and fields[1] == str(len(fields) - 2)


def find_counts(lines: Sequence[str]) -> int | None:
    """The index of the line of counts, or None if this is another format.

    Two numbers could also be a row of a table, so a line with symbols must follow.
    """
    records = [line.split() for line in lines[:20] if line.strip()]
    if any(len(fields) > 3 for fields in records) and all(map(_is_record, records)):
        raise InputError("the Abbadingo format starts with a line of counts: strings, then symbols")
    start = next((i for i, line in enumerate(lines[:20]) if _COUNTS.fullmatch(line)), None)
    if start is None or any(label_word(w) for line in lines[:start] for w in line.split()[:1]):
        return None
    first = next(filter(None, map(_RECORD.match, lines[start + 1 :])), None)
    return start if first and label_word(first[1]) else None


def read_abbadingo(lines: Sequence[str], start: int, labels: Labels) -> LabelledStrings:
    """The examples under the line of counts, which they must agree with."""
    count, alphabet_size = map(int, lines[start].split())
    cells, words = [], []
    for number, line in enumerate(lines[start + 1 :], start + 2):
        fields = line.split()
        if not fields or fields[0].startswith("#"):
            continue
        if not _is_record(fields):
            raise InputError(
                f"line {number}: expected a label, a length and that many symbols with spaces "
                f"between them, not {line.strip()[:40]!r}"
            )
        cells.append((number, fields[0]))
        words.append(tuple(map(sys.intern, fields[2:])))
    symbols = sorted({symbol for word in words for symbol in word}, key=lambda s: (len(s), s))
    if len(words) != count:
        raise InputError(f"line {start + 1} announces {count:,} strings, but {len(words):,} follow")
    if len(symbols) > alphabet_size:
        raise InputError(
            f"line {start + 1} announces {alphabet_size:,} symbols, but {len(symbols):,} occur"
        )
    limits.at_most(SYMBOLS, len(symbols), "distinct symbols")
    if all(label_word(cell) == "-1" for _, cell in cells):
        raise InputError("every label is -1, which marks an unlabelled test string in this format")
    plain = all(len(symbol) == 1 for symbol in symbols)
    letters = {symbol: symbol if plain else chr(index) for index, symbol in enumerate(symbols)}
    strings = ["".join(map(letters.__getitem__, word)) for word in words]
    truths, negative = labels.completed([cell for _, cell in cells]).read(cells)
    return LabelledStrings(
        tuple(zip(strings, truths, strict=True)),
        "Abbadingo format",
        {} if plain else {letter: symbol for symbol, letter in letters.items()},
        negative,
    )
