"""Files of labelled strings: CSV, TSV and the Abbadingo format, told apart by their content."""

import unicodedata
from pathlib import Path

from limitcheck.checkers.experiments.abbadingo import find_counts, read_abbadingo
from limitcheck.checkers.experiments.labels import LabelledStrings
from limitcheck.checkers.experiments.separators import split_rows
from limitcheck.checkers.experiments.string_tables import read_table
from limitcheck.spec.errors import InputError, located
from limitcheck.spec.formats.documents import read_text

DATA_BYTES = 128 * 2**20


def parse_labelled_strings(
    text: str, *, string_column: str | None = None, label_column: str | None = None
) -> LabelledStrings:
    """The examples in a text. A column is a name from the header, or a number from 1."""
    if not text.strip():
        raise InputError("the file is empty")
    lines = unicodedata.normalize("NFC", text).split("\n")  # é is one letter, however it was saved
    if string_column is None and label_column is None and (at := find_counts(lines)) is not None:
        return read_abbadingo(lines, at)
    return read_table(split_rows(lines), string_column, label_column)


def load_labelled_strings(
    path: Path, *, string_column: str | None = None, label_column: str | None = None
) -> LabelledStrings:
    """The examples in a file."""
    with located(path):
        text = read_text(path, DATA_BYTES)
        return parse_labelled_strings(text, string_column=string_column, label_column=label_column)
