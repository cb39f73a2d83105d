"""What is computed for each kind of class: NC_n, and the notions of generatability.

Both are single-dispatch functions whose default is "unknown". A kind registers its own:

    @dimension_search.register(MyClass)
    def search(hypotheses, levels):
        yield Analysis.of_lines({line: witness}, levels, assumes=("the argument that ...",))
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import singledispatch, update_wrapper
from importlib import import_module
from typing import Any, Generic, TypeVar

from limitcheck.checkers.kinds.analysis import Analysis
from limitcheck.checkers.kinds.decisions import Decision, Fact
from limitcheck.spec.generation import FiniteClass, HypothesisClass

__all__ = ["Analysis", "ByKind", "Decision", "Fact", "dimension_search", "notion_facts"]

R = TypeVar("R")

_RULES = {
    "finite": "finite.finite_dimension",
    "special": "special_rules",
    "unions": "derived_rules",
    "changed": "derived_rules",
}
"""For each folder of spec/kinds, the module that registers its rules. Families have several."""


class ByKind(Generic[R]):
    """A `functools.singledispatch` function whose own body serves every unknown kind.

    The rules for our kinds may need isl or Z3, so they are imported when such a kind is first met.
    Those for families are in the module `for_families`.
    """

    def __init__(self, default: Callable[..., R], for_families: str) -> None:
        self._function = singledispatch(default)
        self._modules = {**_RULES, "families": f"families.{for_families}"}
        update_wrapper(self, default)

    def register(self, cls: type) -> Callable[[Callable[..., R]], Callable[..., R]]:
        """A decorator for the function that serves this type and its subtypes."""
        return self._function.register(cls)

    def __call__(self, subject: object, /, *args: Any, **keywords: Any) -> R:
        for cls in type(subject).__mro__:
            folder = cls.__module__.partition("limitcheck.spec.kinds.")[2].partition(".")[0]
            if module := self._modules.get("finite" if cls is FiniteClass else folder):
                import_module(f"{__name__}.{module}")
        return self._function(subject, *args, **keywords)


def _no_search(hypotheses: HypothesisClass, levels: Sequence[int], /) -> Iterator[Analysis]:
    """Improving snapshots of NC_n, at these levels and at 0 and 1. The spec checks each witness."""
    yield Analysis.unknown(levels)


def _no_facts(
    hypotheses: HypothesisClass, analysis: Analysis, known: Sequence[Fact], /
) -> Iterable[Fact]:
    """What theorems about this kind add to the `known` facts, which at first follow from NC_n.

    Each fact joins `known` as soon as it is yielded, so a rule can skip what has been decided.
    """
    return ()


dimension_search = ByKind(_no_search, "families_dimension")
notion_facts = ByKind(_no_facts, "families_notions")
