"""Writing the queries behind a proof as SMT-LIB files, for another solver to confirm."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from limitcheck.spec.formats.files import write_file


@contextmanager
def exporting(directory: Path | None, prefix: str) -> Iterator[None]:
    """Write each query found unsatisfiable inside to `directory`, unless that is None."""
    if directory is None:
        yield
        return
    from limitcheck.checkers.smt.gateway import recording

    numbers = count(1)

    def record(name: str, query: str) -> None:
        stem = re.sub(r"[^A-Za-z0-9.]+", "-", f"{prefix} {next(numbers):03} {name}").strip("-.")
        title = " ".join(f"{prefix}: {name}".split())
        body = re.sub(r"\A(;.*\n|\(set-info .*\n)*", "", query)
        header = f"; {title}\n(set-logic ALL)\n(set-info :status unsat)\n"
        write_file(directory / f"{stem[:200]}.smt2", header + body)

    with recording(record):
        yield
