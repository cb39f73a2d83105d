"""The kinds of class, and the names that the mathematics of a new kind needs.

A package adds a kind in three steps, of which only the first is required:

1. Subclass `limitcheck.spec.generation.HypothesisClass`. Closures and games then work. Supports
   are `Language`s: use `PeriodicSet`, or write your own.
2. Subclass `limitcheck.spec.formats.ClassFile`, and name it in an entry point. Every command then
   reads files with `kind = "mine"`, and saves and replays the classes that come from them:

       [project.entry-points."limitcheck.kinds"]
       mine = "my_package:MyFile"

3. In that module, register with `dimension_search` and `notion_facts` of
   `limitcheck.checkers.kinds`. Without them, NC_n and the notions are unknown.
"""

from limitcheck.spec.kinds.intervals import (
    families_around,
    families_inside,
    families_of,
    stand_in,
)
from limitcheck.spec.kinds.witnesses import (
    InvalidWitness,
    Line,
    ListedPoints,
    MinimalSubfamily,
    Witness,
)
from limitcheck.spec.sets.periodic import NATURALS, PeriodicSet

__all__ = [
    "NATURALS",
    "InvalidWitness",
    "Line",
    "ListedPoints",
    "MinimalSubfamily",
    "PeriodicSet",
    "Witness",
    "families_around",
    "families_inside",
    "families_of",
    "stand_in",
]
