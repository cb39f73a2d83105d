"""Conjectures about NC_n, the notions and definitions: the language, and the search for a verdict.

These two functions run in this process, under the current deadline if there is one. They also take
`define`, as `limitcheck.refute` does. Z3 is imported when one is called, so replay needs none.
"""

from typing import Any

from limitcheck.checkers.conjectures.conclusions import Conclusion

__all__ = ["Conclusion", "find", "refute"]


def refute(
    conjecture: str, *, max_size: int | None = None, seed: int = 0, classes: Any = (), **more: Any
) -> Conclusion:
    """A proof for every class, a counterexample, or else the scopes in which there is none."""
    from limitcheck.checkers.conjectures.search import settle

    return settle(conjecture, max_size=max_size, seed=seed, classes=classes, **more)


def find(
    condition: str, *, max_size: int | None = None, seed: int = 0, classes: Any = (), **more: Any
) -> Conclusion:
    """An example of a condition, or else the scopes in which it has none."""
    return refute(condition, max_size=max_size, seed=seed, classes=classes, example=True, **more)
