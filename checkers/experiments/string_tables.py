"""Finding the strings and their labels in a table. What could be read in two ways is refused."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from limitcheck.checkers.experiments.labels import (
    LabelledStrings,
    Labels,
    label_word,
)
from limitcheck.checkers.experiments.separators import Row
from limitcheck.spec import limits
from limitcheck.spec.errors import InputError, unknown

COLUMNS = 100

_HEAD_ROWS = 20
_NAMES = {
    "label": {"label", "labels", "class", "target", "y", "accept", "accepted", "member"},
    "string": {"string", "strings", "sequence", "seq", "word", "text", "x", "input", "trace"},
}
_NEVER_NAMES = {"yes", "no", "true", "false", "n"}
_OPPOSITES = {"y": "n", "positive": "negative"}


@dataclass(frozen=True)
class _Sheet:
    """A table's data, and the rows above it: titles, and last perhaps a header."""

    above: Sequence[Row]
    rows: Sequence[Row]

    @property
    def names(self) -> list[str]:
        """The header's cells. A title fills one cell, and a header more."""
        names = [cell.strip() for cell in self.above[-1].cells] if self.above else []
        return names if sum(map(bool, names)) > 1 else []

    def describe(self, column: int) -> str:
        name = self.names[column] if column < len(self.names) else ""
        return f"column {column + 1}" + (f" ({name[:40]})" if name else "")

    def chosen(self, choice: str) -> int:
        """The column that a user gave by name, or by number from 1."""
        folded = [name.casefold() for name in self.names]
        if folded.count(choice.strip().casefold()) == 1:
            return folded.index(choice.strip().casefold())
        numbers = [str(n + 1) for n in range(max(len(row.cells) for row in self.rows))]
        if choice not in numbers:
            raise InputError(unknown("column", choice, [*filter(None, self.names), *numbers]))
        return int(choice) - 1

    def named(self, role: str) -> list[int]:
        return [i for i, name in enumerate(self.names) if name.casefold() in _NAMES[role]]

    def only(self, role: str, columns: Sequence[int]) -> int:
        """The one column that can play the role, going by the header if several could."""
        columns = [column for column in columns if column in self.named(role)] or columns
        if not columns:
            raise InputError(f"no column of {role}s found")
        if len(columns) > 1:
            raise InputError(
                f"{' or '.join(map(self.describe, columns))} could hold the {role}s; choose with "
                + " or ".join(f"--{role}-column {column + 1}" for column in columns)
            )
        return columns[0]


def read_table(
    rows: Sequence[Row], string: str | None, label: str | None, labels: Labels
) -> LabelledStrings:
    """The examples in the given columns, or else in the only columns that can hold them."""
    limits.at_most(COLUMNS, max((len(row.cells) for row in rows), default=0), "columns")
    label_names = {*_NAMES["label"], (label or "label").strip().casefold()}
    if labels.positive is not None:
        labels = labels.completed(_cells_beside_positive(rows, label, labels))
    sheet = _sheet(rows, label_names, labels)
    strings_at = None if string is None else sheet.chosen(string)
    labels_at = _label_column(sheet, strings_at, labels) if label is None else sheet.chosen(label)
    truths, negative = labels.read((row.line, row.cell(labels_at)) for row in sheet.rows)
    _refuse_ragged(sheet)
    if strings_at is None:
        strings_at = _string_column(sheet, labels_at)
    if strings_at == labels_at:
        raise InputError(f"{sheet.describe(labels_at)} cannot hold both strings and labels")
    strings = _strings(sheet.rows, strings_at)
    if not (sheet.names and (string or label or sheet.named("string") or sheet.named("label"))):
        _refuse_lost_examples(sheet.above, strings_at, labels_at, set("".join(strings)), labels)
    layout = f"strings in {sheet.describe(strings_at)}, labels in {sheet.describe(labels_at)}"
    if labels.positive is not None:
        layout += f", {labels.positive!r} as positive and {labels.negative!r} as negative"
    return LabelledStrings(tuple(zip(strings, truths, strict=True)), layout, negative=negative)


def _cells_beside_positive(rows: Sequence[Row], label: str | None, labels: Labels) -> list[str]:
    """The column that holds the positive label: the one chosen, or else where it is commonest."""
    counts = Counter(i for row in rows for i, cell in enumerate(row.cells) if labels.word(cell))
    heads = {i: {row.cell(i).strip().casefold() for row in rows[:_HEAD_ROWS]} for i in counts}
    wanted = {label.strip().casefold()} if label else _NAMES["label"]
    chosen = [i for i in counts if label == str(i + 1)] or [i for i in counts if heads[i] & wanted]
    column = max(chosen or counts, key=counts.__getitem__, default=0)
    return [row.cell(column) for row in rows]


def _sheet(rows: Sequence[Row], label_names: set[str], labels: Labels) -> _Sheet:
    """Data starts under a header that names the labels, or else at the first row with a label."""
    first_labelled = next((row for row in rows if any(map(labels.word, row.cells))), None)

    def is_header(row: Row) -> bool:
        names = [cell.strip().casefold() for cell in row.cells]
        if sum(map(bool, names)) < 2:
            return False
        if not any(map(labels.word, names)):
            return not label_names.isdisjoint(names)
        return row is first_labelled and _heads_despite_a_label(row, rows, labels)

    start = next((i + 1 for i, row in enumerate(rows[:_HEAD_ROWS]) if is_header(row)), None)
    if start is None and first_labelled:
        start = rows.index(first_labelled)
    if start is None or start == len(rows):
        raise InputError(f"no row has a label; write {labels}")
    above = rows[:start]
    repeated = above[-1].cells if above else None  # as in files that were joined
    data = [row for row in rows[start:] if row.cells != repeated]
    if not data:
        raise InputError("there are no examples under the header")
    if above and _has_row_names(above[-1], data):
        data = [row._replace(cells=row.cells[1:]) for row in data]
    return _Sheet(above, data)


def _heads_despite_a_label(row: Row, rows: Sequence[Row], labels: Labels) -> bool:
    """Whether a row such as `x,y` or `text,positive` names the columns, and is no example."""
    names = {cell.strip().casefold() for cell in row.cells}
    spelt = set(filter(labels.word, names))
    if not all(name.isalpha() and name not in _NEVER_NAMES for name in spelt):
        return False
    others = {cell.strip().casefold() for r in rows if r.cells != row.cells for cell in r.cells}
    if spelt <= _OPPOSITES.keys() and others.isdisjoint({*spelt, *map(_OPPOSITES.get, spelt)}):
        return True
    if not (named := names & _NAMES["string"]):
        return False
    if set("".join(cell for cell in others if not labels.word(cell))).issuperset(min(named)):
        raise InputError(
            f"line {row.line} could be a header or an example; put a header that names the "
            "columns 'string' and 'label' in its place, or above it"
        )
    return True


def _has_row_names(header: Row, rows: Sequence[Row]) -> bool:
    """R starts each row with its number or its quoted name, and gives that column no heading."""
    return (
        len(header.cells) > 1
        and all(len(row.cells) == len(header.cells) + 1 for row in rows)
        and all(row.opens_with_quote or row.cells[0].isdigit() for row in rows)
        and len({row.cells[0] for row in rows}) == len(rows)
        and not all(label_word(row.cells[0]) for row in rows if len(rows) > 1)
    )


def _label_column(sheet: _Sheet, strings_at: int | None, labels: Labels) -> int:
    """Where no column is all labels, the nearest is taken, so that its fault can be named."""
    counts = Counter(
        column
        for row in sheet.rows
        for column, cell in enumerate(row.cells)
        if column != strings_at and labels.word(cell)
    )
    most = max(counts.values(), default=0)
    named = [column for column in sheet.named("label") if counts[column]]
    fullest = [c for c in sorted(counts) if counts[c] == most and c not in sheet.named("string")]
    return sheet.only("label", named or fullest or sheet.named("label"))


def _string_column(sheet: _Sheet, labels_at: int) -> int:
    def numbers_the_rows(column: int) -> bool:
        cells = [row.cell(column).strip() for row in sheet.rows]
        return any(cells == [str(start + i) for i in range(len(cells))] for start in (0, 1))

    filled = {column for row in sheet.rows for column, cell in enumerate(row.cells) if cell.strip()}
    columns = sorted(filled.union(sheet.named("string")) - {labels_at})
    return sheet.only("string", [c for c in columns if not numbers_the_rows(c)] or columns)


def _refuse_ragged(sheet: _Sheet) -> None:
    """A cell beyond the header, or beyond the usual row, is part of a string that was cut."""
    width = len(sheet.names) or Counter(len(row.cells) for row in sheet.rows).most_common(1)[0][0]
    for row in sheet.rows:
        if any(map(str.strip, row.cells[width:])):
            raise InputError(
                f"line {row.line}: {len(row.cells)} cells, where {width} are expected; "
                "put quotes round a string that holds the separator"
            )


def _refuse_lost_examples(
    above: Sequence[Row], strings_at: int, labels_at: int, letters: set[str], labels: Labels
) -> None:
    """A row that was taken for a title or a header may be an example with a faulty label."""
    for row in above:
        if (string := row.cell(strings_at).strip()) and letters.issuperset(string):
            raise InputError(
                f"line {row.line}: {row.cell(labels_at)[:40]!r} is not a label ({labels}); "
                "if this is no example, name the columns 'string' and 'label' in a header"
            )


def _strings(rows: Sequence[Row], column: int) -> list[str]:
    """The cells as they stand. Spaces at their ends are padding, unless some string has others."""
    strings = []
    for row in rows:
        if column >= len(row.cells):
            raise InputError(f'line {row.line}: the string is missing; write "" for the empty one')
        if "\n" in (cell := row.cells[column]):
            raise InputError(
                f"line {row.line}: the string runs over a line break; check its quotes"
            )
        guarded = re.fullmatch(r'="([^"]*)"', cell)  # how a spreadsheet is told to keep 007
        strings.append(guarded[1] if guarded else cell)
    if not any(len(string.split()) > 1 for string in strings):
        strings = [string.strip() for string in strings]
    rounded = [i for i, s in enumerate(strings) if re.fullmatch(r"\d([.,]\d+)?E\+\d\d+", s)]
    if rounded and sum(map(str.isdigit, strings)) + strings.count("") + len(rounded) == len(rows):
        raise InputError(
            f"line {rows[rounded[0]].line}: {strings[rounded[0]]!r} looks like digits that a "
            "spreadsheet has rounded; import the column as text and save it again"
        )
    return strings
