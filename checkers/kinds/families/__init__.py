"""NC_n and the notions of a class of families. Z3 finds and bounds, and the spec checks."""

from typing import Any


def __getattr__(name: str) -> Any:
    if name != "family_engine":
        raise AttributeError(name)
    from limitcheck.checkers.kinds.families.engine import family_engine

    return family_engine
