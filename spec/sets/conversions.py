"""Sets of integers that are held in different ways, brought into isl to be compared or combined."""

from limitcheck.spec.sets.languages import Language
from limitcheck.spec.sets.periodic import PeriodicSet
from limitcheck.spec.sets.presburger import PresburgerSet, solutions
from limitcheck.spec.sets.region_sets import RegionSet


def as_presburger(points: Language) -> PresburgerSet | None:
    """The same points as an isl set, if they can be written as one."""
    if isinstance(points, PeriodicSet | RegionSet):
        return PresburgerSet(solutions(points.runs().condition(), ["x"]))
    return points if isinstance(points, PresburgerSet) else None


def same_points(one: Language, other: Language) -> bool:
    """Whether two sets are known to be equal, although they are held in different ways."""
    ours, theirs = as_presburger(one), as_presburger(other)
    return (
        ours is not None
        and theirs is not None
        and ours.encoding() == theirs.encoding()
        and ours.equals(theirs)
    )
