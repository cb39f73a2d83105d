"""Single dispatch on the kind of a class, which imports a kind's rules only when it meets one."""

from collections.abc import Callable
from functools import singledispatch, update_wrapper
from importlib import import_module
from importlib.util import find_spec
from typing import Any, Generic, TypeVar

from limitcheck.spec.generation import FiniteClass

R = TypeVar("R")

_OUR_KINDS = "limitcheck.spec.kinds."


class ByKind(Generic[R]):
    """A `functools.singledispatch` function of a class of hypotheses.

    The rules for the classes in `spec/kinds/KIND` register themselves in the module
    `checkers/kinds/KIND/TOPIC`, which may need isl or Z3, and so is imported at the first call.
    """

    def __init__(self, topic: str, default: Callable[..., R]) -> None:
        self._topic, self._function = topic, singledispatch(default)
        self._met: set[type] = set()
        update_wrapper(self, default)

    def register(self, cls: type) -> Callable[[Callable[..., R]], Callable[..., R]]:
        """A decorator for the function that serves this type and its subtypes."""
        return self._function.register(cls)

    def dispatch(self, cls: type) -> Callable[..., R]:
        """The function that serves this type."""
        if cls not in self._met:
            for folder in filter(None, map(_folder, cls.__mro__)):
                if find_spec(folder) and find_spec(module := f"{folder}.{self._topic}"):
                    import_module(module)
            self._met.add(cls)
        return self._function.dispatch(cls)

    def __call__(self, hypotheses: object, /, *args: Any, **keywords: Any) -> R:
        return self.dispatch(type(hypotheses))(hypotheses, *args, **keywords)


def by_kind(topic: str) -> Callable[[Callable[..., R]], ByKind[R]]:
    """Make a function dispatch on its first argument. Its own body serves every unknown kind."""
    return lambda default: ByKind(topic, default)


def _folder(cls: type) -> str | None:
    if cls is FiniteClass:
        return f"{__package__}.finite"
    if cls.__module__.startswith(_OUR_KINDS):
        return f"{__package__}.{cls.__module__.removeprefix(_OUR_KINDS).partition('.')[0]}"
    return None
