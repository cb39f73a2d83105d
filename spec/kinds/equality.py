"""Whether two classes are the same set of supports, whatever their names and their order."""

from limitcheck.spec.generation.classes import HypothesisClass
from limitcheck.spec.kinds.intervals import families_of


def same_members(one: HypothesisClass, other: HypothesisClass) -> bool:
    """Exact for listed classes, and for families without optional points.

    With optional points, True is always right, but two classes of families that cut the same
    sets into different intervals come out as different. So does a class of any other kind.
    """
    if one is other:
        return True
    sides = (one, other)
    if not all(h.listed() or families_of(h) for h in sides) or one.universe != other.universe:
        return False
    if any(h.listed() for h in sides):
        alike = (
            one.infinity() is other.infinity() is None and one.cardinality() == other.cardinality()
        )
        return alike and {h.support for h in one} == {h.support for h in other}
    left, right = families_of(one), families_of(other)
    return bool(left and right and left.covers(right) and right.covers(left))
