"""`H | G`. The union is a finite class or a class of families wherever its parts allow."""

from collections.abc import Container
from copy import copy
from dataclasses import replace
from itertools import chain, count
from typing import TYPE_CHECKING

from limitcheck.spec.errors import InputError
from limitcheck.spec.generation.classes import FiniteClass, Hypothesis, HypothesisClass
from limitcheck.spec.kinds.intervals import families_of

if TYPE_CHECKING:
    from limitcheck.spec.kinds.families.family_classes import FamilyClass


def union(one: HypothesisClass, other: object) -> HypothesisClass:
    """The class of the members of both. Raises `InputError` unless they have the same points."""
    if not isinstance(other, HypothesisClass):
        raise InputError(f"a class can be joined only with another class, not with {other!r:.60}")
    if one.universe != other.universe:
        raise InputError(
            "a union needs two classes on the same points, but one has "
            f"{one.universe} and the other {other.universe}"
        )
    joined = _joined(one, other)
    joined.parts = (*(one.parts or (one,)), other)
    return joined


def _joined(one: HypothesisClass, other: HypothesisClass) -> HypothesisClass:
    if one.universe.encoding() != other.universe.encoding():
        one, other = _in_isl(one), _in_isl(other)
    if (first := one.listed()) and (second := other.listed()):
        members = {h.name: h for h in first.members}
        names = {h.name for h in second.members}
        for h in second.members:
            if members.setdefault(h.name, h) != h:
                name = fresh(h.name, {*members, *names})
                members[name] = Hypothesis(name, h.support)
        return FiniteClass(first.universe, members.values())
    if (left := as_families(one)) and (right := as_families(other)):
        return joined_families(left, right)
    from limitcheck.spec.kinds.unions.class_unions import UnionClass

    return copy(one) if one == other else UnionClass(one, other)


def fresh(name: str, taken: Container[str]) -> str:
    """The name, or else the first of name_2, name_3, … that is not taken."""
    return next(x for x in chain([name], (f"{name}_{k}" for k in count(2))) if x not in taken)


def _in_isl(hypotheses: HypothesisClass) -> HypothesisClass:
    """A listed class with its supports as isl sets, which combine with those of other kinds."""
    from limitcheck.spec.sets.conversions import as_presburger

    finite, universe = hypotheses.listed(), as_presburger(hypotheses.universe)
    if finite is None and universe is hypotheses.universe:
        return hypotheses
    if finite is None or universe is None:
        raise InputError(f"the sets of {hypotheses!r:.80} cannot be combined with another kind's")
    members = (Hypothesis(h.name, as_presburger(h.support) or h.support) for h in finite.members)
    return FiniteClass(universe, members)


def as_families(hypotheses: HypothesisClass) -> "FamilyClass | None":
    """The class's own families or, for a listed class of formulas, one for each member."""
    if (finite := hypotheses.listed()) is None:
        return families_of(hypotheses)
    from limitcheck.spec.kinds.families.family_classes import FamilyClass
    from limitcheck.spec.kinds.families.parametric import lone_family
    from limitcheck.spec.sets.conversions import as_presburger

    if (universe := as_presburger(finite.universe)) is None:
        return None
    supports = ((h.name, as_presburger(h.support)) for h in finite.members)
    return FamilyClass(universe, (lone_family(name, s, universe) for name, s in supports if s))


def joined_families(left: "FamilyClass", right: "FamilyClass") -> "FamilyClass":
    """The families of both. One that both have under one name is kept once."""
    families = {family.name: family for family in left.families}
    names = {family.name for family in right.families}
    for family in right.families:
        known = families.setdefault(family.name, family)
        alike = (known.parameters, known.demands) == (family.parameters, family.demands)
        if known is not family and not (alike and known.same_as(family)):
            name = fresh(family.name, {*families, *names})
            families[name] = replace(family, name=name)
    return type(left)(left.universe, families.values())
