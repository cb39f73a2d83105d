"""Figures that a check measures on its way, such as the worst error, for the verdict's scope."""

from contextlib import AbstractContextManager
from contextvars import ContextVar
from typing import SupportsFloat

from limitcheck.checkers.contexts import holding

_largest: ContextVar[dict[str, float] | None] = ContextVar("figures", default=None)


def record_largest(name: str, value: SupportsFloat) -> None:
    """Note a value for the search in progress, whose scope then gives the largest under `name`."""
    if (largest := _largest.get()) is not None:
        largest[name] = max(float(value), largest.get(name, float(value)))


def recording() -> AbstractContextManager[dict[str, float]]:
    """The largest value that is recorded inside under each name."""
    return holding(_largest, {})
