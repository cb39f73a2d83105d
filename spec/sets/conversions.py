"""Sets of integers that are held in different ways, brought into isl to be compared or combined."""

from functools import singledispatch

from limitcheck.spec.sets.languages import Language
from limitcheck.spec.sets.periodic import PeriodicSet
from limitcheck.spec.sets.presburger import PresburgerSet, solutions
from limitcheck.spec.sets.regions import RegionSet


@singledispatch
def as_presburger(points: Language) -> PresburgerSet | None:
    """The same points as an isl set, if they can be written as one."""
    return None


@as_presburger.register
def _itself(points: PresburgerSet) -> PresburgerSet:
    return points


@as_presburger.register
def _from_runs(points: PeriodicSet | RegionSet) -> PresburgerSet:
    return PresburgerSet(solutions(points.runs().condition(), ["x"]))


def same_points(one: Language, other: Language) -> bool:
    """Whether two sets are known to be equal, although they are held in different ways."""
    ours, theirs = as_presburger(one), as_presburger(other)
    return (
        ours is not None
        and theirs is not None
        and ours.encoding() == theirs.encoding()
        and ours.equals(theirs)
    )
