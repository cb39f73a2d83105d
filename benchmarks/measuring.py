"""Timing one thing at a time, each in a process of its own, so that its peak memory is its own."""

import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

REPEAT_SECONDS = 1.0
"""Work is repeated until it has taken this long, and its best time counts."""


@dataclass(frozen=True)
class Measured:
    """An answer, the wall-clock time that it took, and the peak memory of the largest process."""

    answer: Any
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{duration(self.seconds)}, {self.megabytes:.0f} MB"


def duration(seconds: float) -> str:
    if seconds < 1e-4:
        return f"{1e6 * seconds:.3g} µs"
    return f"{1000 * seconds:.3g} ms" if seconds < 0.1 else f"{seconds:.3g} s"


def _megabytes(usage: resource.struct_rusage) -> float:
    return usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def _best(once: Callable[[], Measured]) -> Measured:
    runs = [once()]
    while sum(run.seconds for run in runs) < REPEAT_SECONDS:
        runs.append(once())
    return min(runs, key=lambda run: run.seconds)


def command(*arguments: str) -> Measured:
    """Measure a whole limitcheck command. The answer is its exit status and its output."""
    return program(sys.executable, "-m", "limitcheck.cli", *arguments)


def program(*line: str) -> Measured:
    """Measure any program, as `command` does."""

    def once() -> Measured:
        with tempfile.TemporaryFile("w+", encoding="utf-8") as output:
            start = time.perf_counter()
            process = subprocess.Popen(line, stdout=output, stderr=subprocess.DEVNULL)
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - start
            process.returncode = os.waitstatus_to_exitcode(status)
            output.seek(0)
            return Measured((process.returncode, output.read()), seconds, _megabytes(usage))

    return _best(once)


def table(title: str, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a Markdown table, each row as soon as it is measured."""
    print(f"\n### {title}\n\n| {' | '.join(columns)} |\n|{'---|' * len(columns)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)


def agree(ours: object, theirs: object, what: str) -> None:
    """Stop the run at a wrong answer: its time would mean nothing."""
    if ours != theirs:
        sys.exit(f"{what}: limitcheck gives {ours}, against {theirs}")
