"""Running Hypothesis the same way everywhere: seeded, quiet, and leaving no files.

The program that calls us may use Hypothesis too, even in another thread. Its profile, observers and
home directory play no part in our searches, and our searches change none of them.
"""

import os
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from inspect import signature
from pkgutil import resolve_name
from typing import Any, TypeVar

import hypothesis
from hypothesis import HealthCheck, Phase, Verbosity
from hypothesis.errors import Unsatisfiable
from hypothesis.strategies import SearchStrategy

from limitcheck.checkers.contexts import holding

T = TypeVar("T")

_searching: ContextVar[bool | None] = ContextVar("searching", default=None)


class _Found(Exception):
    pass


def _private(path: str) -> Any:
    """What Hypothesis keeps at this path, or None: any release may drop a private name."""
    with suppress(ImportError, AttributeError):
        return resolve_name(f"hypothesis.{path}")
    return None


def _divert(module: str, name: str, ours: Callable[..., Any]) -> None:
    """During our searches, call `ours(usual, ...)` in place of a function of Hypothesis.

    Any other caller, in any thread, still reaches the usual function.
    """
    if (usual := _private(f"{module}:{name}")) is None:
        return

    def diverted(*args: Any, **kwargs: Any) -> Any:
        return ours(usual, *args, **kwargs) if _searching.get() else usual(*args, **kwargs)

    setattr(_private(module), name, diverted)


def _nowhere(storage_directory: Callable[..., Any], *names: str, **options: Any) -> Any:
    """Hypothesis caches to disk even with no database, and carries on if it cannot."""
    return storage_directory(os.devnull, *names, **options)


def _no_constants(usual: Callable[[], Any]) -> Any:
    """Hypothesis also draws the literals of whatever modules this process happens to have imported.

    A verdict would then depend on which tasks its worker ran before.
    """
    return (_private("internal.constants_ast:Constants") or usual)()


def _forget_constants() -> None:
    """Empty this thread's cache of literals, so that neither side draws the other's."""
    if cache := _private("internal.conjecture.providers:CONSTANTS_CACHE.cache"):
        cache.clear()


# No setting turns any of these off.
_divert("internal.conjecture.providers", "_get_local_constants", _no_constants)
_divert("internal.charmap", "storage_directory", _nowhere)
_divert("internal.constants_ast", "storage_directory", _nowhere)
for _report in ("deliver_observation", "note_statistics", "fail_health_check"):
    _divert("core", _report, lambda *args, **kwargs: None)


def _settings(examples: int, *, shrink: bool) -> hypothesis.settings:
    """Every setting is given, since any other would come from the caller's profile or from CI."""
    chosen: dict[str, Any] = {
        "backend": "hypothesis",
        "database": None,
        "deadline": None,
        "derandomize": False,
        "max_examples": examples,
        "observability": None,
        "phases": (Phase.generate, Phase.shrink) if shrink else (Phase.generate,),
        "print_blob": False,
        "report_multiple_bugs": False,
        "suppress_health_check": list(HealthCheck),
        "verbosity": Verbosity.quiet,
    }
    known = signature(hypothesis.settings.__init__).parameters
    return hypothesis.settings(**{name: chosen[name] for name in chosen if name in known})


def find_failure(
    strategy: SearchStrategy[T],
    fails: Callable[[T], bool],
    *,
    examples: int,
    seed: int,
    shrink: bool = True,
) -> T | None:
    """A value on which `fails` is true, if one of `examples` draws is such a value."""
    failures: list[T] = []

    def attempt(value: T) -> None:
        if fails(value):
            failures[:] = [value]
            raise _Found

    _forget_constants()
    try:
        with holding(_searching, True), suppress(_Found, Unsatisfiable):
            search = _settings(examples, shrink=shrink)(hypothesis.given(strategy)(attempt))
            hypothesis.seed(seed)(search)()
    finally:
        _forget_constants()
    return failures[0] if failures else None
