"""NC_n of a class of parametric families. Z3 finds and bounds, and the spec checks each witness."""

from limitcheck.checkers.kinds.families.engine import family_engine

__all__ = ["family_engine"]
