"""What a verdict takes on trust, gathered from the engines that its check happens to call."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_gathered: ContextVar[dict[str, None] | None] = ContextVar("assumptions", default=None)


def assume(phrases: Iterable[str]) -> None:
    """Record assumptions for the verdict in progress, if there is one."""
    if (gathered := _gathered.get()) is not None:
        gathered.update(dict.fromkeys(phrases))


@contextmanager
def gathering(stated: Iterable[str]) -> Iterator[dict[str, None]]:
    """The stated assumptions and all that are recorded inside, in order, as the keys of a dict."""
    gathered = dict.fromkeys(stated)
    token = _gathered.set(gathered)
    try:
        yield gathered
    finally:
        _gathered.reset(token)
