"""A cache for functions of a class. Equal classes may name and order their members differently."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

from limitcheck.spec.generation import HypothesisClass

F = TypeVar("F", bound=Callable[..., Any])


def class_cache(maxsize: int) -> Callable[[F], F]:
    """As `lru_cache`, for positional arguments, but a class matches only that very object."""

    def decorate(function: F) -> F:
        slots: Callable[..., list[Any]] = lru_cache(maxsize)(lambda *keys: [])

        @wraps(function)
        def by_identity(*arguments: object) -> object:
            slot = slots(*(id(a) if isinstance(a, HypothesisClass) else (a,) for a in arguments))
            if not slot:  # The arguments are kept too, so that no other class gets their ids.
                slot += function(*arguments), arguments
            return slot[0]

        return cast(F, by_identity)

    return decorate
