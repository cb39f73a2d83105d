"""Standard output and error, made safe against a reader that leaves and a disk that fills up."""

import io
import os
import sys
from typing import Any


class Sink(io.FileIO):
    """A standard stream that records its first failure, and discards what is written after it.

    The command can then finish and write its files, and no library turns the failure into an exit
    status that reads as a verdict.
    """

    failure: OSError | None = None

    def write(self, data: Any) -> int:
        if self.failure is None:
            try:
                return super().write(data)
            except OSError as error:
                self.failure = error
        return len(data)


def _guarded(descriptor: int) -> tuple[Sink, io.TextIOWrapper]:
    try:
        os.fstat(descriptor)
    except OSError:  # It is closed. Fill the gap with a file on which every write fails.
        os.dup2(os.open(os.devnull, os.O_RDONLY), descriptor)
        os.set_inheritable(descriptor, True)
    sink = Sink(descriptor, "w", closefd=False)
    text = io.TextIOWrapper(
        io.BufferedWriter(sink), "utf-8", "backslashreplace", line_buffering=True
    )
    return sink, text


def guard_streams() -> Sink:
    """Put both streams in UTF-8 and behind a `Sink`, and return that of standard output."""
    output, text = _guarded(1)
    if sys.stdout is sys.__stdout__:  # A program that calls `main` may be capturing them.
        sys.stdout = text
    if sys.stderr is sys.__stderr__:
        sys.stderr = _guarded(2)[1]
    return output
