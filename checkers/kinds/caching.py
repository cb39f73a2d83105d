"""A cache for functions of a class. Equal classes may name and order their members differently."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

from limitcheck.spec.generation import HypothesisClass

F = TypeVar("F", bound=Callable[..., Any])


@dataclass(frozen=True, eq=False)
class _Identity:
    value: object

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Identity) and self.value is other.value

    def __hash__(self) -> int:
        return id(self.value)


def class_cache(maxsize: int) -> Callable[[F], F]:
    """As `lru_cache`, for positional arguments, but a class matches only that very object."""

    def decorate(function: F) -> F:
        @lru_cache(maxsize)
        def cached(*keys: object) -> object:
            return function(*(key.value if isinstance(key, _Identity) else key for key in keys))

        @wraps(function)
        def by_identity(*arguments: object) -> object:
            return cached(
                *(_Identity(a) if isinstance(a, HypothesisClass) else a for a in arguments)
            )

        return cast(F, by_identity)

    return decorate
