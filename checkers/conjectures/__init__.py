"""Conjectures about NC_n and the notions: the language, and the searches that decide one.

These two functions run in this process, under the current deadline if there is one. Z3 is imported
when one is called, so replay needs none.
"""

import os
from collections.abc import Iterable

from limitcheck.checkers.conjectures.conclusions import Conclusion
from limitcheck.spec.generation import HypothesisClass

__all__ = ["Conclusion", "find", "refute"]


def refute(
    conjecture: str,
    *,
    max_size: int | None = None,
    seed: int = 0,
    classes: Iterable[HypothesisClass | str | os.PathLike[str]] = (),
) -> Conclusion:
    """A proof for every class, a counterexample, or else the scopes in which there is none.

    `classes` adds your own to the search: each is a class, a class file or a built-in name.
    """
    from limitcheck.checkers.conjectures.search import refute_text

    return refute_text(conjecture, max_size=max_size, seed=seed, classes=classes)


def find(
    condition: str,
    *,
    max_size: int | None = None,
    seed: int = 0,
    classes: Iterable[HypothesisClass | str | os.PathLike[str]] = (),
) -> Conclusion:
    """An example of a condition, or else the scopes in which it has none. See `refute`."""
    from limitcheck.checkers.conjectures.search import find_text

    return find_text(condition, max_size=max_size, seed=seed, classes=classes)
