"""The one time limit of a command or a call, which everything that it starts can ask for."""

import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

from limitcheck.checkers.contexts import holding


class Stopped(Exception):
    """Work ended without an answer: time or memory ran out, or its process was killed."""


def _nothing() -> None:
    pass


@dataclass(frozen=True)
class Deadline:
    """A time limit that runs from its creation. `waiting` is called while a worker is awaited."""

    seconds: float | None = None
    waiting: Callable[[], None] = _nothing
    start: float = field(default_factory=time.monotonic)

    def elapsed(self) -> float:
        return time.monotonic() - self.start

    def remaining(self) -> float | None:
        """The seconds that are left, or None if there is no limit."""
        return None if self.seconds is None else max(0.0, self.seconds - self.elapsed())

    @property
    def passed(self) -> bool:
        return self.remaining() == 0

    def check(self) -> None:
        """Raise `Stopped` if the time is up."""
        if self.passed:
            raise Stopped(f"time ran out after {self.seconds:g} s")
        self.waiting()

    def within(self, seconds: float | None) -> "Deadline":
        """The deadline for one step: so many seconds from now, unless this one comes first."""
        left = self.remaining()
        if seconds is None or (left is not None and left <= seconds):
            return self
        return Deadline(seconds, self.waiting)

    def share(self, fraction: float) -> "Deadline":
        """The deadline for a step that may take this share of the time that is left."""
        left = self.remaining()
        return self if left is None else self.within(fraction * left)

    def quiet(self) -> "Deadline":
        """The same limit for a worker, which leaves the reports of progress to its parent."""
        return Deadline(self.seconds, start=self.start)

    def applied(self) -> AbstractContextManager["Deadline"]:
        """Make this the `current_deadline` of the code inside."""
        return holding(_current, self)

    def __reduce__(self) -> tuple[Any, ...]:
        """Another machine has another clock, so what travels is the time used so far."""
        return _resumed, (self.seconds, self.elapsed())


def _resumed(seconds: float | None, elapsed: float) -> Deadline:
    return Deadline(seconds, start=time.monotonic() - elapsed)


_current: ContextVar[Deadline | None] = ContextVar("deadline", default=None)


def current_deadline(default: float | None = None) -> Deadline:
    """The deadline of the command or call in progress.

    Where there is none, as in a plain library call, a search that need not end gives the seconds
    that it should take by `default`.
    """
    return _current.get() or Deadline(default)
