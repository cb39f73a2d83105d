"""Splitting a table of labelled strings into cells, at the separator that sets labels apart."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from limitcheck.checkers.experiments.labels import Labels, label_key, label_word
from limitcheck.spec.errors import InputError

_SEPARATORS = "\t,;| "
_SAMPLED_ROWS = 1000


class Row(NamedTuple):
    line: int
    cells: list[str]
    opens_with_quote: bool = False

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def split_rows(lines: Sequence[str], labels: Labels) -> list[Row]:
    """The rows that are not blank. A first line such as `sep=;` settles the separator."""
    if declared := re.fullmatch(r'"?sep=([^"])"?[,;\t ]*', lines[0], re.IGNORECASE):
        separator, lines = declared[1], ["", *lines[1:]]
    else:
        separator = _separator(lines, labels)
    later_cells = [cell for row in _sample(lines, separator) for cell in row.cells[1:] if cell]
    spaced = all(cell.startswith(" ") for cell in later_cells)  # typed as `1, abc`
    return list(_rows(lines, separator, spaced=spaced))


def _rows(lines: Sequence[str], separator: str, *, spaced: bool = False) -> Iterator[Row]:
    literal = separator == "\t" and _quotes_are_letters(lines)
    reader = csv.reader(
        (f"{line.strip() if separator == ' ' else line}\n" for line in lines),
        delimiter=separator,
        skipinitialspace=spaced or separator == " ",
        strict=True,
        quoting=csv.QUOTE_NONE if literal else csv.QUOTE_MINIMAL,
    )
    line = 1
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                yield Row(line, cells, lines[line - 1].startswith('"'))
            line = reader.line_num + 1
    except csv.Error as error:
        if "limit" in str(error):
            fault = f"a cell is over the limit of {csv.field_size_limit():,} characters"
            raise InputError(f"line {line}: {fault}, or a quote is not closed") from None
        raise InputError(
            f"line {line}: a quote does not close at the end of its cell; "
            'put the whole cell in quotes, and write each " in it as ""'
        ) from None


def _quotes_are_letters(lines: Sequence[str]) -> bool:
    """Tab-separated text often has no quoting. So it is if few cells open with a quote, and one of
    those is no quoted cell: it goes on after its closing quote, or runs into a later row."""
    opening = sum(line.startswith('"') or '\t"' in line for line in lines)
    if not 0 < 2 * opening <= sum(map(bool, lines)):
        return False
    reader = csv.reader((f"{line}\n" for line in lines), delimiter="\t", strict=True)
    try:
        return any("\n" in cell and "\t" in cell for cells in reader for cell in cells)
    except csv.Error:
        return True


def two_other_labels(lines: Sequence[str]) -> list[str] | None:
    """The two texts that fill some column below any header, unless both are usual labels."""
    for separator in _SEPARATORS:
        rows = [row for row in _sample(lines, separator) if len(row.cells) > 1]
        for column in range(len(rows[-1].cells) if len(rows) > 2 else 0):
            found = {label_key(row.cell(column)): row.cell(column).strip() for row in rows[1:]}
            if len(found) == 2 < len(rows) - 1 and all(found) and not all(map(label_word, found)):
                return list(found.values())
    return None


def _sample(lines: Sequence[str], separator: str) -> list[Row]:
    rows: list[Row] = []
    with suppress(InputError):  # the whole file is read later, and its faults reported then
        rows.extend(islice(_rows(lines, separator), _SAMPLED_ROWS))
    return rows


def _fit(lines: Sequence[str], separator: str, labels: Labels) -> int:
    """The most rows that agree on their width and on a column with a label, and their header."""
    rows = _sample(lines, separator)
    shapes = Counter(
        (len(row.cells), column)
        for row in rows
        for column, cell in enumerate(row.cells)
        if len(row.cells) > 1 and labels.word(cell)
    )
    fits = (
        count + (len(rows[0].cells) == width and not labels.word(rows[0].cells[column]))
        for (width, column), count in shapes.items()
    )
    return max(fits, default=0)


def _separator(lines: Sequence[str], labels: Labels) -> str:
    if labels.positive is not None:  # Only positive rows count, and they may all come late.
        positive = labels.positive.casefold()
        lines = [line for line in lines if positive in line.casefold()] or lines
    fits = {separator: _fit(lines, separator, labels) for separator in _SEPARATORS}
    fits[" "] //= 2 if any(fits[other] for other in _SEPARATORS[:-1]) else 1  # a last resort
    most = max(fits.values())
    best = [separator for separator, fit in fits.items() if fit == most]
    if most == 0:
        list(_rows(lines[:_SAMPLED_ROWS], max(_SEPARATORS[:-1], key="".join(lines[:20]).count)))
        raise InputError(
            f"no labelled strings found; each row needs a string and a label ({labels}), "
            "with a comma, semicolon or tab between them"
        )
    if best[0] != "\t" and best[1:] not in ([], [" "]):
        raise InputError(
            f"both {best[0]!r} and {best[1]!r} could separate the columns; "
            f"add a first line sep={best[0]} or sep={best[1]}"
        )
    return best[0]
