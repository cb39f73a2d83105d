"""Files of labelled strings: tables, FASTA, FASTQ and Abbadingo, told apart by their content."""

import shlex
import unicodedata
from pathlib import Path

from limitcheck.checkers.experiments.abbadingo import find_counts, read_abbadingo
from limitcheck.checkers.experiments.labels import LabelledStrings, Labels
from limitcheck.checkers.experiments.separators import split_rows, two_other_labels
from limitcheck.checkers.experiments.sequence_files import sequence_format, sequence_rows
from limitcheck.checkers.experiments.string_tables import read_table
from limitcheck.spec.errors import InputError, located
from limitcheck.spec.formats.documents import read_text

DATA_BYTES = 128 * 2**20


def parse_labelled_strings(
    text: str,
    *,
    string_column: str | None = None,
    label_column: str | None = None,
    positive: str | None = None,
) -> LabelledStrings:
    """The examples in a text. A column is a name from the header, or a number from 1."""
    if not text.strip():
        raise InputError("the file is empty")
    if positive is not None and not positive.strip():
        raise InputError("the positive label is empty")
    lines = unicodedata.normalize("NFC", text).split("\n")  # é is one letter, however it was saved
    labels = Labels(positive and unicodedata.normalize("NFC", positive))
    if name := sequence_format(text):
        rows = sequence_rows(lines, name)
        if not any(labels.word(cell) for row in rows for cell in row.cells[:-1]):
            raise InputError(
                f"no header of this {name} file has a label ({labels}); add one to each, as in "
                "s1|1, or name the label to accept with --positive"
            )
        return read_table(rows, string_column, label_column, labels)
    if string_column is None and label_column is None and (at := find_counts(lines)) is not None:
        return read_abbadingo(lines, at, labels)
    try:
        return read_table(split_rows(lines, labels), string_column, label_column, labels)
    except InputError as error:
        if positive is None and "label" in str(error) and (pair := two_other_labels(lines)):
            first, second = (shlex.quote(label[:40]) for label in pair)
            raise InputError(
                f"{error}. If the labels are {first} and {second}, say which one to "
                f"accept: --positive {first} or --positive {second}"
            ) from None
        raise


def load_labelled_strings(path: Path, **choices: str | None) -> LabelledStrings:
    """The examples in a file. The choices are those of `parse_labelled_strings`."""
    with located(path):
        return parse_labelled_strings(read_text(path, DATA_BYTES), **choices)
