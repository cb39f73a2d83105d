"""Whether one class lies within another, or shares no member with it. None means unknown."""

from typing import NamedTuple

import islpy as isl

from limitcheck.spec.generation import FiniteClass, HypothesisClass
from limitcheck.spec.kinds import families_of
from limitcheck.spec.sets.presburger import PresburgerSet


class _Intervals(NamedTuple):
    """For each value of some parameters, all the sets between two."""

    least: isl.Map
    most: isl.Map


def is_subclass(small: HypothesisClass, large: HypothesisClass) -> bool | None:
    """True if each interval lies in one of the other class, and false if an end lies in none."""
    if (few := small.listed()) and (many := large.listed()):
        return all(_shared(few, many))
    ours, theirs = _intervals(small), _intervals(large)
    if ours is None or theirs is None:
        return None
    if all(_covered(part, theirs) for part in ours):
        return True
    ends = (_Intervals(end, end) for part in ours for end in part)
    return None if all(_covered(end, theirs) for end in ends) else False


def are_disjoint(first: HypothesisClass, second: HypothesisClass) -> bool | None:
    """Two intervals share a member exactly if the least set of each is within the other's most."""
    if (few := first.listed()) and (many := second.listed()):
        return not any(_shared(few, many))
    ours, theirs = _intervals(first), _intervals(second)
    if ours is None or theirs is None:
        return None
    return all(
        _subsets(f.least, g.most).is_disjoint(_subsets(g.least, f.most).reverse())
        for f in ours
        for g in theirs
    )


def _shared(few: FiniteClass, many: FiniteClass) -> list[bool]:
    return [any(h.support == g.support for g in many.members) for h in few.members]


def _intervals(hypotheses: HypothesisClass) -> list[_Intervals] | None:
    if families := families_of(hypotheses):
        return [
            _Intervals(*(end.intersect_domain(f.allowed) for end in (f.required, f.possible)))
            for f in families.families
        ]
    supports = [h.support for h in listed.members] if (listed := hypotheses.listed()) else []
    sets = [isl.Map.from_range(s.points) for s in supports if isinstance(s, PresburgerSet)]
    return [_Intervals(only, only) for only in sets] or None


def _subsets(inner: isl.Map, outer: isl.Map) -> isl.Map:
    """Relates the values of one to those values of the other that give a superset."""
    lacked = isl.Map.from_domain_and_range(outer.domain(), inner.range()).subtract(outer)
    pairs = isl.Map.from_domain_and_range(inner.domain(), outer.domain())
    return pairs.subtract(inner.apply_range(lacked.reverse()))


def _covered(part: _Intervals, others: list[_Intervals]) -> bool:
    left = part.least.domain()
    for other in others:
        around = _subsets(other.least, part.least).reverse()
        left = left.subtract(around.intersect(_subsets(part.most, other.most)).domain())
    return bool(left.is_empty())
