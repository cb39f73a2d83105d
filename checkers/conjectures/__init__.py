"""Conjectures about NC_n: the language, and the search for the smallest case that decides one.

These two functions run in this process. Z3 is imported when one is called, so replay needs none.
"""

from limitcheck.checkers.conjectures.conclusions import Conclusion

__all__ = ["Conclusion", "find", "refute"]


def refute(conjecture: str, *, max_size: int | None = None, seed: int = 0) -> Conclusion:
    """The smallest counterexample to a conjecture, or the scopes in which it has none."""
    from limitcheck.checkers.conjectures.search import refute_text

    return refute_text(conjecture, max_size=max_size, seed=seed)


def find(condition: str, *, max_size: int | None = None, seed: int = 0) -> Conclusion:
    """The smallest example of a condition, or the scopes in which it has none."""
    from limitcheck.checkers.conjectures.search import find_text

    return find_text(condition, max_size=max_size, seed=seed)
