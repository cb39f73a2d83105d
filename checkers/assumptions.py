"""What a verdict takes on trust, gathered from the engines that its check happens to call."""

from collections.abc import Iterable
from contextlib import AbstractContextManager
from contextvars import ContextVar

from limitcheck.checkers.contexts import holding

_gathered: ContextVar[dict[str, None] | None] = ContextVar("assumptions", default=None)


def assume(phrases: Iterable[str]) -> None:
    """Record assumptions for the verdict in progress, if there is one."""
    if (gathered := _gathered.get()) is not None:
        gathered.update(dict.fromkeys(phrases))


def gathering(stated: Iterable[str]) -> AbstractContextManager[dict[str, None]]:
    """The stated assumptions and all that are recorded inside, in order, as the keys of a dict."""
    return holding(_gathered, dict.fromkeys(stated))
