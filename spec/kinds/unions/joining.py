"""Classes as families, and the families of two classes side by side."""

from dataclasses import replace
from typing import cast

from limitcheck.spec.generation.classes import HypothesisClass
from limitcheck.spec.kinds.families.family_classes import FamilyClass
from limitcheck.spec.kinds.families.member_names import fresh as fresh
from limitcheck.spec.kinds.families.parametric import lone_family
from limitcheck.spec.kinds.intervals import families_of
from limitcheck.spec.sets.presburger import PresburgerSet


def as_families(hypotheses: HypothesisClass) -> FamilyClass | None:
    """The class's own families or, for a listed class of integer points, one for each member."""
    finite, space = hypotheses.listed(), hypotheses.universe
    if finite is None or not isinstance(space, PresburgerSet):
        return families_of(hypotheses)
    space = space.like(space.points)
    supports = ((h.name, cast(PresburgerSet, h.support)) for h in finite.members)
    return FamilyClass(space, (lone_family(name, support, space) for name, support in supports))


def joined_families(left: FamilyClass, right: FamilyClass) -> FamilyClass:
    """The families of both. One that both have under one name is kept once."""
    families = {family.name: family for family in left.families}
    names = {family.name for family in right.families}
    for family in right.families:
        known = families.setdefault(family.name, family)
        alike = (known.parameters, known.demands) == (family.parameters, family.demands)
        if known is not family and not (alike and known.same_as(family)):
            name = fresh(family.name, {*families, *names})
            families[name] = replace(family, name=name)
    return FamilyClass(left.universe, families.values())
