"""Giving a context variable a value for the length of a `with` block."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")


@contextmanager
def holding(variable: ContextVar[T | None], value: T) -> Iterator[T]:
    """The value, which the variable holds inside the block."""
    token = variable.set(value)
    try:
        yield value
    finally:
        variable.reset(token)
