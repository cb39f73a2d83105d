"""FASTA and FASTQ files, as a table of the fields of each record's header and its sequence."""

import re
from collections.abc import Sequence

from limitcheck.checkers.experiments.separators import Row
from limitcheck.spec.errors import InputError

_OPENINGS = {
    "FASTA": r"\s*(?:;.*\n)*>.*\n\s*[A-Za-z*-]+ *(?:\n|$)",
    "FASTQ": r"\s*@.*\n[A-Za-z]+\n\+",
}


def sequence_format(text: str) -> str | None:
    """Which of the two formats a text is in, if either."""
    return next((name for name, opening in _OPENINGS.items() if re.match(opening, text)), None)


def sequence_rows(lines: Sequence[str], name: str) -> list[Row]:
    """A row that names the columns, and then a row for each record."""
    filled = [(number, line.strip()) for number, line in enumerate(lines, 1) if line.strip()]
    records: list[tuple[int, list[str], list[str]]] = []
    for place, (number, line) in enumerate(filled):
        if name == "FASTQ" and not line.startswith(("@", "", "+", "")[place % 4]):
            raise InputError(f"line {number}: a record of a FASTQ file has four lines")
        if line.startswith(">") if name == "FASTA" else place % 4 == 0:
            records.append((number, re.split(r"\s*[|,;=:]\s*|\s+", line[1:].strip()), []))
        elif not line.startswith(";") if name == "FASTA" else place % 4 == 1:
            records[-1][2].extend(line.split())
    width = max(len(fields) for _, fields, _ in records)
    return [
        Row(0, [*(f"field {i + 1}" for i in range(width)), "sequence"]),
        *(
            Row(number, [*fields, *[""] * (width - len(fields)), "".join(pieces)])
            for number, fields, pieces in records
        ),
    ]
