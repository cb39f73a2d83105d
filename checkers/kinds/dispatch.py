"""Single dispatch on the kind of a class, which imports a kind's rules only when it meets one."""

from collections.abc import Callable
from functools import cache, singledispatch, update_wrapper
from importlib import import_module
from importlib.util import find_spec
from typing import Any, Generic, TypeVar

from limitcheck.spec.generation import FiniteClass

R = TypeVar("R")

_OUR_KINDS = "limitcheck.spec.kinds."


class ByKind(Generic[R]):
    """A `functools.singledispatch` function of a class of hypotheses.

    The rules for the classes in `spec/kinds/KIND` register themselves in the module `KIND_rules`
    of this package, or in `KIND/KIND_TOPIC` where they are many. These may need isl or Z3, and so
    are imported when needed.
    """

    def __init__(self, topic: str, default: Callable[..., R]) -> None:
        self._topic, self._function = topic, singledispatch(default)
        update_wrapper(self, default)

    def register(self, cls: type) -> Callable[[Callable[..., R]], Callable[..., R]]:
        """A decorator for the function that serves this type and its subtypes."""
        return self._function.register(cls)

    def __call__(self, hypotheses: object, /, *args: Any, **keywords: Any) -> R:
        for cls in type(hypotheses).__mro__:
            _import_rules(cls, self._topic)
        return self._function(hypotheses, *args, **keywords)


def by_kind(topic: str) -> Callable[[Callable[..., R]], ByKind[R]]:
    """Make a function dispatch on its first argument. Its own body serves every unknown kind."""
    return lambda default: ByKind(topic, default)


@cache
def _import_rules(cls: type, topic: str) -> None:
    """Import the module on this topic, if the class is of a kind of ours that has one."""
    home = f"{_OUR_KINDS}finite" if cls is FiniteClass else cls.__module__
    if home.startswith(_OUR_KINDS):
        kind = home.removeprefix(_OUR_KINDS).partition(".")[0]
        for name in (f"{kind}_rules", f"{kind}.{kind}_{topic}"):
            parent, rules = (f"{__package__}.{part}" for part in (name.partition(".")[0], name))
            if find_spec(parent) and find_spec(rules):
                import_module(rules)
