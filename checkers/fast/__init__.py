"""Fast versions of parts of the spec, each tested against it."""

from limitcheck.checkers.fast.incremental_generators import (
    CoreGenerator,
    NonUniformGenerator,
    RaceGenerator,
    UniformGenerator,
    WindowGenerator,
)
from limitcheck.checkers.fast.incremental_membership import MembershipGenerator
from limitcheck.checkers.fast.query_tables import TabulatedInstance

__all__ = [
    "CoreGenerator",
    "MembershipGenerator",
    "NonUniformGenerator",
    "RaceGenerator",
    "TabulatedInstance",
    "UniformGenerator",
    "WindowGenerator",
]
