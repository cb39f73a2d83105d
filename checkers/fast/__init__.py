"""Fast versions of parts of the spec, each tested against it."""

from limitcheck.checkers.fast.query_tables import TabulatedInstance

__all__ = ["TabulatedInstance"]
