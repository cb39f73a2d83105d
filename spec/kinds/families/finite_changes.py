"""Families whose members may gain or lose finitely many points.

A finite set lies in a box around the origin. So such a family is exactly an ordinary one with one
more parameter, the radius of the box, in which the points that may change are optional.
"""

import re
from dataclasses import dataclass, replace
from typing import ClassVar, cast

import islpy as isl

from limitcheck.spec.errors import InputError
from limitcheck.spec.generation.classes import Hypothesis
from limitcheck.spec.kinds.families.family_classes import FamilyClass
from limitcheck.spec.kinds.families.member_names import (
    MemberName,
    fresh,
    read_member_name,
    split_off,
)
from limitcheck.spec.kinds.families.parametric import Family
from limitcheck.spec.logic.solving import singleton, vectors
from limitcheck.spec.sets.languages import Point, show_points
from limitcheck.spec.sets.presburger import PresburgerSet, as_vector

_NAMED_CHANGES = 100


@dataclass(frozen=True, eq=False)
class ChangedFamily(Family):
    """A member with few changes is named by them, as in `f(p=1) with {0} without {4}`."""

    unchanged: isl.Map = None
    made_from: tuple[Family, isl.Map, isl.Map] | None = None
    """The arguments of `with_finite_changes`."""

    most_together: ClassVar[int] = 1
    radii: ClassVar[int] = 1

    def find(self, text: str) -> Hypothesis:
        head, lost = split_off(text, "without") or (text, ())
        if not lost and re.search(rf"[(,]\s*{self.parameters[-1]}\s*=", text[len(self.name) :]):
            return super().find(text)
        name = read_member_name(head, self.name, self.parameters[:-1])
        changes = (as_vector(x, self.space.dim(isl.dim_type.set)) for x in (*name.points, *lost))
        radius = max((abs(x) for vector in changes for x in vector), default=0)
        values = (*name.values, radius)
        if not singleton(values).is_subset(self.allowed):
            # A sample may have ruled out the small boxes.
            larger = self.allowed.intersect(singleton(values[:-1]).flat_product(_from(radius)))
            values = next(vectors(larger), values)
        least, most = self.extremes(values)
        start = least.like(singleton(values).apply(self.unchanged))
        refused = [x for x in name.points if x in start or x not in most]
        refused += [x for x in lost if x in least or x not in start]
        if not singleton(values).is_subset(self.allowed):
            raise InputError(f"{text} is not a member: its parameters are out of range")
        if refused or name.all_but:
            cause = f"{refused[0]} cannot change" if refused else "'with all' needs the radius"
            raise InputError(f"{text} is not a member: {cause}")
        support = (start | start.of(name.points)) - start.of(lost)
        return Hypothesis(_short(name, lost), support).meeting(self.demands)

    def member(self, name: MemberName) -> Hypothesis:
        hypothesis = super().member(name)
        support = cast(PresburgerSet, hypothesis.support)
        start = PresburgerSet(singleton(name.values).apply(self.unchanged))
        changes = [support - start, start - support]
        if sum(part.size() for part in changes) > _NAMED_CHANGES:
            return hypothesis
        gained, lost = map(tuple, changes)
        short = MemberName(self.name, name.arguments[:-1], gained)
        return replace(hypothesis, name=_short(short, lost))


def _short(name: MemberName, lost: tuple[Point, ...]) -> str:
    return f"{name} without {show_points(lost)}" if lost else str(name)


def _from(radius: int) -> isl.Set:
    return isl.Set(f"{{ [r] : r >= {radius} }}")


def with_finite_changes(family: Family, gained: isl.Map, lost: isl.Map) -> Family:
    """The family whose members may also gain finitely many of some points, and lose of others."""
    if gained.is_subset(family.possible) and lost.is_disjoint(family.required):
        return family
    axes = [f"x{axis}" for axis in range(family.space.dim(isl.dim_type.set))]
    bounds = " and ".join(f"-r <= {x} <= r" for x in axes)
    box = isl.Map(f"{{ [r] -> [{', '.join(axes)}] : {bounds} }}")
    anywhere = isl.Map.from_domain_and_range(_from(0), family.space)
    unchanged = family.required.flat_domain_product(anywhere)
    required = unchanged.subtract(lost.flat_domain_product(box)).coalesce()
    possible = family.possible.flat_domain_product(anywhere).union(gained.flat_domain_product(box))
    parameters = (*family.parameters, fresh("radius", (*family.parameters, *family.coordinates)))
    return ChangedFamily(
        family.name,
        parameters,
        family.space,
        family.allowed.flat_product(_from(0)),
        required,
        possible.coalesce(),
        required,
        coordinates=family.coordinates,
        cases=tuple(case.flat_product(_from(0)) for case in family.cases),
        unchanged=unchanged,
        made_from=(family, gained, lost),
    )


def freely_changed(hypotheses: FamilyClass, *, adds: bool, removes: bool) -> FamilyClass | None:
    """The class whose members may gain, or lose, any finitely many points.

    A sample can leave a family of optional points with members that are no interval: then None.
    """

    def changed(family: Family) -> Family:
        gained = lost = family.required.subtract(family.required)
        if isinstance(family, ChangedFamily) and family.made_from:
            before, gained, lost = family.made_from
            family = replace(before, name=family.name)
        anything = isl.Map.from_domain_and_range(family.allowed, family.space)
        return with_finite_changes(
            family, anything if adds else gained, anything if removes else lost
        )

    if any(family.demands for family in hypotheses.families):
        return None
    return FamilyClass(hypotheses.universe, map(changed, hypotheses.families))
