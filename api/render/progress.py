"""A line on standard error that shows long work going on. It uses no thread, so forks are safe."""

import shutil
import sys
from collections.abc import Callable
from numbers import Real
from typing import Self

from limitcheck.checkers.runner.deadlines import Deadline
from limitcheck.spec import InputError
from limitcheck.spec.formats.files import protect


class Progress:
    """The state and the deadline of one question. Any files among its `inputs` are protected.

    On a terminal the line is redrawn in place. In a log, a line is added every ten seconds.
    """

    shown = False
    """The command line turns this on. A call from Python prints nothing."""

    meanwhile: list[Callable[[], object]] = []
    """What printing the answer will need. It is done once, when a worker is first waited for."""

    def __init__(self, text: str, timeout: float | None, *inputs: object) -> None:
        if timeout is not None and not (isinstance(timeout, Real) and timeout > 0):
            raise InputError(f"a timeout is a positive number of seconds or None, not {timeout!r}")
        protect(*inputs)
        self.text = text
        self.deadline = Deadline(None if timeout == float("inf") else timeout, self._show)
        self._live = self.shown and sys.stderr.isatty()
        self._due = 0.5 if self._live else 10.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        if self._live:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)

    def update(self, text: str) -> None:
        self.text = text

    def _show(self) -> None:
        while self.meanwhile:
            self.meanwhile.pop()()
        elapsed = self.deadline.elapsed()
        if not self.shown or elapsed < self._due:
            return
        from limitcheck.render.terminal import printable

        self._due = elapsed + (0.1 if self._live else 10.0)
        line = printable(f"[{elapsed:.0f} s] {self.text}").replace("\n", " ")
        if self._live:
            width = shutil.get_terminal_size().columns - 1
            print(f"\r\x1b[K{line[:width]}", end="", file=sys.stderr, flush=True)
        else:
            print(line, file=sys.stderr, flush=True)
