"""Running Hypothesis the same way everywhere: seeded, quiet, and leaving no files."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

import hypothesis
from hypothesis import HealthCheck, Phase, Verbosity, configuration
from hypothesis.errors import Unsatisfiable
from hypothesis.internal.conjecture import providers
from hypothesis.internal.constants_ast import Constants
from hypothesis.strategies import SearchStrategy

T = TypeVar("T")


class _Found(Exception):
    pass


@contextmanager
def _without_storage() -> Iterator[None]:
    """Hypothesis caches to disk even with no database, and carries on if it cannot."""
    configuration.set_hypothesis_home_dir(os.devnull)
    try:
        yield
    finally:
        configuration.set_hypothesis_home_dir(None)


@contextmanager
def _without_local_constants() -> Iterator[None]:
    """Hypothesis also draws the literals of whatever modules this process happens to have imported.

    A verdict would then depend on which tasks its worker ran before. No setting turns that off.
    """
    usual = providers._get_local_constants
    providers._get_local_constants = Constants
    providers.CONSTANTS_CACHE.cache.clear()
    try:
        yield
    finally:
        providers._get_local_constants = usual
        providers.CONSTANTS_CACHE.cache.clear()


def find_failure(
    strategy: SearchStrategy[T], fails: Callable[[T], bool], *, examples: int, seed: int
) -> T | None:
    """A shrunk value on which `fails` is true, if one of `examples` draws is such a value."""
    failures: list[T] = []

    # Every setting is given, because the defaults change when CI is set in the environment.
    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=examples,
        database=None,
        deadline=None,
        derandomize=False,
        phases=(Phase.generate, Phase.shrink),
        print_blob=False,
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
        verbosity=Verbosity.quiet,
    )
    @hypothesis.given(strategy)
    def attack(value: T) -> None:
        if fails(value):
            failures[:] = [value]
            raise _Found

    with _without_storage(), _without_local_constants(), suppress(_Found, Unsatisfiable):
        attack()
    return failures[0] if failures else None
