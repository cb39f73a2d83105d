"""Making classes from classes. A result is listed, or has families, wherever its operands allow."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import replace
from functools import reduce
from itertools import product, starmap
from typing import Literal

import islpy as isl

from limitcheck.spec.errors import InputError
from limitcheck.spec.generation.classes import FiniteClass, Hypothesis, HypothesisClass, Origin
from limitcheck.spec.kinds.changed.changed_classes import ChangedClass
from limitcheck.spec.kinds.comparisons import (
    all_known,
    family_within,
    has,
    members_among,
    on_one_space,
    settled,
    some_members,
    within,
)
from limitcheck.spec.kinds.families.family_classes import FamilyClass, as_families, joined_families
from limitcheck.spec.kinds.families.finite_changes import freely_changed
from limitcheck.spec.kinds.families.member_names import fresh
from limitcheck.spec.kinds.families.parametric import Family
from limitcheck.spec.kinds.intervals import families_around, families_of
from limitcheck.spec.kinds.unions.blocks import BlockClass
from limitcheck.spec.kinds.unions.class_unions import UnionClass, sides_of
from limitcheck.spec.sets.region_sets import RegionSet


def _made(hypotheses: HypothesisClass, origin: Origin) -> HypothesisClass:
    """A copy with this origin, for the class may be one of the operands."""
    made = copy(hypotheses)
    made.origin = origin
    return made


def _terms(hypotheses: HypothesisClass, operation: str) -> tuple[HypothesisClass, ...]:
    """The operands, if this operation made the class, and otherwise the class itself."""
    origin = hypotheses.origin
    return origin.operands if origin and origin.operation == operation else (hypotheses,)


def union(one: HypothesisClass, other: HypothesisClass) -> HypothesisClass:
    """`one | other`. A union of unions is one flat union, so that its file is never deep."""
    on_one_space(one, other, "a union")
    return union_of([one, *_terms(other, "union")])


def union_of(parts: Sequence[HypothesisClass]) -> HypothesisClass:
    """The members of any of the parts. Names are told apart from left to right."""
    for part in parts[1:]:
        on_one_space(parts[0], part, "a union")
    origin = Origin("union", (*_terms(parts[0], "union"), *parts[1:]))
    return _made(reduce(_joined, parts), origin)


def _joined(one: HypothesisClass, other: HypothesisClass) -> HypothesisClass:
    if (first := one.listed()) and (second := other.listed()):
        members = {h.name: h for h in first.members}
        names = {h.name for h in second.members}
        for h in second.members:
            if members.setdefault(h.name, h) != h:
                name = fresh(h.name, {*members, *names})
                members[name] = Hypothesis(name, h.support)
        space = first.universe
        if isinstance(space, RegionSet) and not isinstance(second.universe & space, RegionSet):
            space = space.like(space.points)  # The members are no longer unions of its regions.
        return FiniteClass(space, members.values())
    if (left := as_families(one)) and (right := as_families(other)):
        return joined_families(left, right)
    ours = sides_of(one)
    new = [side for side in sides_of(other) if not any(_repeats(side, old) for old in ours)]
    return UnionClass([*ours, *new]) if new else one


def _repeats(side: HypothesisClass, earlier: HypothesisClass) -> bool:
    """Whether a side has the same definition, and so the same names, as an earlier one."""
    alike = type(side) is type(earlier) and repr(side) == repr(earlier)
    return alike and bool(within(side, earlier))


def changed(
    hypotheses: HypothesisClass, operation: Literal["add_finite", "remove_finite"]
) -> HypothesisClass:
    """`add_finite` or `remove_finite` of a class."""
    adds, removes = operation == "add_finite", operation == "remove_finite"

    def of_side(side: HypothesisClass) -> HypothesisClass:
        if isinstance(side, ChangedClass) and not side.demands:
            return ChangedClass(side.base, adds or side.adds, removes or side.removes)
        families = as_families(side)
        exact = families and freely_changed(families, adds=adds, removes=removes)
        return exact or ChangedClass(side, adds, removes)

    origin = Origin(operation, (hypotheses,))
    return _made(reduce(_joined, map(of_side, sides_of(hypotheses))), origin)


def intersection(one: HypothesisClass, other: HypothesisClass) -> HypothesisClass:
    """`one & other`."""
    on_one_space(one, other, "an intersection")
    found = []
    for ours, theirs in product(sides_of(one), sides_of(other)):
        if (common := _common(ours, theirs)) is None:
            raise InputError(
                f"the members that {ours!r:.200} and {theirs!r:.200} have in common cannot be "
                "written as a class; that needs a listed class, or families without optional points"
            )
        found += [] if common.is_empty() else [common]
    origin = Origin("intersection", (*_terms(one, "intersection"), other))
    return _made(reduce(_joined, found or [FiniteClass(one.universe, ())]), origin)


def are_disjoint(one: HypothesisClass, other: HypothesisClass) -> bool:
    on_one_space(one, other, "a comparison")

    def apart(ours: HypothesisClass, theirs: HypothesisClass) -> bool | None:
        if (common := _common(ours, theirs)) is not None:
            return common.is_empty()
        for first, second in ((ours, theirs), (theirs, ours)):
            if any(has(second, h.support) for h in some_members(first)[0]):
                return False
        return None

    answer = all_known(apart(*pair) for pair in product(sides_of(one), sides_of(other)))
    return settled(answer, "{} and {} share a member", one, other)


def _common(one: HypothesisClass, other: HypothesisClass) -> HypothesisClass | None:
    """The members of both, or None if they cannot be written. Neither is a `UnionClass`."""
    common: HypothesisClass | None
    orders = (one, other), (other, one)
    for ours, theirs in orders:
        if (finite := ours.listed()) and (common := _among(finite, finite.members, theirs)):
            return common
    for ours, theirs in orders:
        if families := families_of(ours):
            found = [part for family in families.families for part in _shared(family, theirs)]
            if None not in found:
                parts = (
                    FamilyClass(families.universe, [f])
                    for f in found
                    if f and not f.allowed.is_empty()
                )
                return reduce(joined_families, parts, FamilyClass(families.universe, ()))
    for ours, theirs in orders:
        if within(ours, theirs):
            return ours
        members, complete = some_members(ours)
        if complete and (common := _among(ours, list(members), theirs)):
            return common
    around, other_around = (families_around(side) for side in (one, other))
    if around and other_around and (common := _common(around, other_around)) and common.is_empty():
        return common
    return None


def _among(
    hypotheses: HypothesisClass, members: Sequence[Hypothesis], other: HypothesisClass
) -> FiniteClass | None:
    answers = [has(other, h.support) for h in members]
    kept = (h for h, answer in zip(members, answers, strict=True) if answer)
    return None if None in answers else FiniteClass(hypotheses.universe, kept)


def _shared(family: Family, other: HypothesisClass) -> Iterator[Family | None]:
    """Families with the members that this one shares with a class, or None for some not known."""
    if not family.has_options:
        values, exact = members_among(other, family)
        yield replace(family, allowed=values.coalesce()) if exact else None
    elif family_within(family, other, splits=0):
        yield family
    elif (families := families_of(other)) is None:
        yield None
    else:
        for theirs in families.families:
            if theirs.has_options:
                yield from starmap(_overlap, product(family.by_case, theirs.by_case))
            else:
                yield from _shared(theirs, FamilyClass(families.universe, [family]))


def _overlap(ours: Family, theirs: Family) -> Family:
    """For each pair of values, the sets that hold both least members and lie in both fullest."""
    parameters = ours.parameters
    for name in theirs.parameters:
        parameters += (fresh(name, (*parameters, *ours.coordinates)),)
    here, there = (isl.Map.from_domain_and_range(f.allowed, f.space) for f in (ours, theirs))
    least = (
        ours.required.flat_domain_product(there)
        .union(here.flat_domain_product(theirs.required))
        .coalesce()
    )
    most = ours.possible.flat_domain_product(theirs.possible).coalesce()
    pairs = replace(
        ours,
        name=f"{ours.name}_and_{theirs.name}",
        parameters=parameters,
        cases=(),
        allowed=ours.allowed.flat_product(theirs.allowed)
        .subtract(least.subtract(most).domain())
        .coalesce(),
        demands=(*ours.demands, *theirs.demands),
    )
    return pairs.between(least, most)


def split(hypotheses: HypothesisClass) -> list[HypothesisClass]:
    """The smallest parts that the definition of a class has. Each can be saved if the class can."""
    if finite := hypotheses.listed():
        return [finite.only([h.name]) for h in finite.members]
    match hypotheses.origin:
        case ("union", operands, _):
            return [part for operand in operands for part in split(operand)]
        case ("add_finite" | "remove_finite" as operation, (operand,), _):
            return [changed(part, operation) for part in split(operand)]
        case ("intersection", operands, _):
            parts = (reduce(intersection, each) for each in product(*map(split, operands)))
            with suppress(InputError):
                return [part for part in parts if not part.is_empty()]
            return [hypotheses]
    named: list[tuple[str, HypothesisClass]] = []
    for side in sides_of(hypotheses):
        if not isinstance(side, FamilyClass):
            named.append((side.base.name if isinstance(side, BlockClass) else "", side))
            continue
        for family in side.families:
            part: HypothesisClass = FamilyClass(side.universe, [family])
            if not (family.parameters or family.has_options):
                part = FiniteClass(side.universe, part)
            named.append((family.name, part))
    if len(named) == 1:
        return [hypotheses]
    return [_made(part, Origin("part", (hypotheses,), name)) for name, part in named]
