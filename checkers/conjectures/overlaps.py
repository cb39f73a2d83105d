"""Whether one class lies within another, or shares no member with it. None means unknown."""

from dataclasses import replace

import islpy as isl

from limitcheck.spec.generation import FiniteClass, HypothesisClass
from limitcheck.spec.kinds.families.family_classes import FamilyClass
from limitcheck.spec.kinds.families.parametric import Family
from limitcheck.spec.kinds.unions.joining import as_families


def is_subclass(small: HypothesisClass, large: HypothesisClass) -> bool | None:
    """True if each interval lies in one of the other class, and false if an end lies in none."""
    if (few := small.listed()) and (many := large.listed()):
        return all(_shared(few, many))
    ours, theirs = as_families(small), as_families(large)
    if ours is None or theirs is None:
        return None
    if theirs.covers(ours):
        return True
    ends = (
        replace(family, required=end, possible=end, certain=end)
        for family in ours.families
        for end in (family.required, family.possible)
    )
    return None if theirs.covers(FamilyClass(ours.universe, ends)) else False


def are_disjoint(first: HypothesisClass, second: HypothesisClass) -> bool | None:
    """Two intervals share a member exactly if the least set of each is within the other's most."""
    if (few := first.listed()) and (many := second.listed()):
        return not any(_shared(few, many))
    ours, theirs = as_families(first), as_families(second)
    if ours is None or theirs is None:
        return None
    return all(
        _reachable(f, g).is_disjoint(_reachable(g, f).reverse())
        for f in ours.families
        for g in theirs.families
    )


def _shared(few: FiniteClass, many: FiniteClass) -> list[bool]:
    return [any(h.support == g.support for g in many.members) for h in few.members]


def _reachable(ours: Family, theirs: Family) -> isl.Map:
    """Relates each of our values to those of theirs whose fullest member holds our least."""
    pairs = isl.Map.from_domain_and_range(ours.allowed, theirs.allowed)
    return pairs.subtract(ours.required.apply_range(theirs.absent(theirs.possible).reverse()))
