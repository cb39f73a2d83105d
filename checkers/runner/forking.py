"""Forking a program that may have other threads, as a notebook or a Dask worker has.

Only the forking thread lives on in the child. If another was halfway through an import, or held
the lock of a cached property, the child would wait for it for ever. So we fork between such steps.
"""

import _imp
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from traceback import walk_stack
from types import FrameType

_UNFINISHED = ("importlib._bootstrap", "pydantic")
"""The modules whose work a fork must not cut short. Pydantic builds a model at its first use."""

_RESTING = ("threading", "selectors")
"""A thread that waits in one of these may be waiting for us, so we cannot wait for it."""

_PATIENCE_SECONDS = 20.0


def _is_midway(innermost: FrameType) -> bool:
    if innermost.f_globals.get("__name__") in _RESTING:
        return False
    return any(
        str(frame.f_globals.get("__name__")).startswith(_UNFINISHED)
        or frame.f_code.co_qualname == "cached_property.__get__"
        for frame, _ in walk_stack(innermost)
    )


@contextmanager
def safe_to_fork() -> Iterator[None]:
    """Wait until no other thread is midway, and keep all from starting an import or a fork."""
    us, start = threading.get_ident(), time.monotonic()
    while True:
        _imp.acquire_lock()
        try:
            others = [frame for thread, frame in sys._current_frames().items() if thread != us]
            busy = any(map(_is_midway, others))
            del others  # their frames do not survive the fork
            if not busy or time.monotonic() - start > _PATIENCE_SECONDS:
                yield
                return
        finally:
            _imp.release_lock()
        time.sleep(0.002)
