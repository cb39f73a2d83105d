"""The size of a set: a natural number or infinity, and never a float."""

from enum import Enum
from functools import total_ordering
from typing import Final, TypeAlias


@total_ordering
class Infinity(Enum):
    """The size of an infinite set. It exceeds every integer and absorbs addition."""

    INF = "inf"

    def __lt__(self, other: "Size") -> bool:
        return False

    def __add__(self, other: "Size") -> "Infinity":
        return self

    __radd__ = __add__

    def __str__(self) -> str:
        return "∞"

    def __repr__(self) -> str:
        return "INF"


INF: Final = Infinity.INF
Size: TypeAlias = int | Infinity
