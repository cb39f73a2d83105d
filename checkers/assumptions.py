"""What a check notes on its way for its verdict: what it takes on trust, and what it measures."""

from collections.abc import Iterable
from contextlib import AbstractContextManager
from contextvars import ContextVar
from typing import SupportsFloat

from limitcheck.checkers.contexts import holding

ON_SOLVER = "that Z3 is right, because the check asks it even to judge a saved case"

_gathered: ContextVar[dict[str, None] | None] = ContextVar("assumptions", default=None)
_watched: ContextVar[set[str] | None] = ContextVar("solver", default=None)
_largest: ContextVar[dict[str, float] | None] = ContextVar("figures", default=None)


def assume(phrases: Iterable[str]) -> None:
    """Record assumptions for the verdict in progress, if there is one."""
    if (gathered := _gathered.get()) is not None:
        gathered.update(dict.fromkeys(phrases))


def gathering(stated: Iterable[str]) -> AbstractContextManager[dict[str, None]]:
    """The stated assumptions and all that are recorded inside, in order, as the keys of a dict."""
    return holding(_gathered, dict.fromkeys(stated))


def note_solver() -> None:
    """Record that Z3 is being asked. The gateway calls this before every query."""
    if (watched := _watched.get()) is not None:
        watched.add(ON_SOLVER)


def watching_solver() -> AbstractContextManager[set[str]]:
    """What a replay inside must own up to: `ON_SOLVER` once Z3 is asked, and until then nothing."""
    return holding(_watched, set())


def record_largest(name: str, value: SupportsFloat) -> None:
    """Note a value for the search in progress, whose scope then gives the largest under `name`."""
    if (largest := _largest.get()) is not None:
        largest[name] = max(float(value), largest.get(name, float(value)))


def measuring() -> AbstractContextManager[dict[str, float]]:
    """The largest value that is recorded inside under each name."""
    return holding(_largest, {})
