"""The class that the families of a class file define. Only such a file needs this module."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import chain

import islpy as isl

from limitcheck.spec.errors import InputError
from limitcheck.spec.formats.family_entries import FORMULA_KEYS, FamilyEntry
from limitcheck.spec.generation.classes import MUST_BE_INFINITE, HypothesisClass
from limitcheck.spec.kinds.families.family_classes import FamilyClass
from limitcheck.spec.kinds.families.member_names import starts_with_family
from limitcheck.spec.kinds.families.parametric import Family, lone_family
from limitcheck.spec.logic import terms
from limitcheck.spec.logic.reading import parse_variables
from limitcheck.spec.logic.rewriting import every, some
from limitcheck.spec.logic.solving import (
    as_relation,
    singleton,
    solutions,
    vectors,
    with_infinite_image,
)
from limitcheck.spec.sets.presburger import PresburgerSet


def with_families(
    universe: PresburgerSet,
    supports: Mapping[str, PresburgerSet],
    entries: Mapping[str, FamilyEntry],
) -> HypothesisClass:
    """The class of some single hypotheses and some families."""
    _check_names(supports, entries)
    families = [lone_family(name, support, universe) for name, support in supports.items()]
    built = [_built(entry, name, universe) for name, entry in entries.items()]
    families += (family for family in built if isinstance(family, Family))
    classes: list[HypothesisClass] = [FamilyClass(universe, families)] if families else []
    classes += (blocks for blocks in built if not isinstance(blocks, Family))
    if len(classes) == 1:
        return classes[0]
    from limitcheck.spec.kinds.unions.class_unions import UnionClass

    return UnionClass(classes)


def _check_names(hypotheses: Collection[str], families: Mapping[str, FamilyEntry]) -> None:
    """Refuse names that would leave it open which member is meant."""
    for family in families:
        if family in hypotheses:
            raise InputError(f"{family!r} names both a hypothesis and a family; rename one")
        views = ("all", "avoiding", "one", "support") if families[family].blocks else ()
        for name in (f"{family}_{view}" for view in views):
            if name in hypotheses or name in families:
                raise InputError(f"{name!r} names some unions of {family!r}; rename one")
        for other in chain(hypotheses, families):
            if other != family and other.startswith(family) and starts_with_family(other, family):
                raise InputError(f"{other!r} reads as a member of {family!r}; rename one")


def _built(entry: FamilyEntry, name: str, universe: PresburgerSet) -> Family | HypothesisClass:
    point, space = universe.coordinates, universe.points
    cases = entry.cases(name, point)
    parameters, number = parse_variables(entry.parameters), parse_variables(entry.block or "")

    fixing = [[terms.Comparison(p, "==", v) for p, v in case.fixed.items()] for case in cases]

    def solved(key: str, variables: Sequence[str]) -> isl.Set:
        parts = (
            every(*fixed, case.formulas.get(key, False))
            for fixed, case in zip(fixing, cases, strict=True)
        )
        return solutions(some(*parts), variables).coalesce()

    def relation(key: str, inputs: Sequence[str], domain: isl.Set) -> isl.Map:
        pairs = as_relation(solved(key, [*inputs, *point]), len(inputs))
        return pairs.intersect_range(space).intersect_domain(domain).coalesce()

    allowed = solved("where", parameters)
    required, optional, gained, lost = (
        relation(key, parameters, allowed) for key in FORMULA_KEYS[:4]
    )
    possible = required if optional.is_subset(required) else required.union(optional).coalesce()
    family = Family(name, parameters, space, allowed, required, possible, required, (), point)
    if len(cases) > 1 and not number:
        family = replace(family, cases=tuple(solutions(every(*f), parameters) for f in fixing))
    if entry.support is not None:
        for values in vectors(allowed.subtract(with_infinite_image(required))):
            raise InputError(
                f"families.{name}: {family.named(values)} has the finite support "
                f"{family.extremes(values)[0]}, {MUST_BE_INFINITE}"
            )
    if number:
        from limitcheck.spec.kinds.unions.blocks import BlockClass

        numbered = allowed.flat_product(isl.Set("{ [c] : c >= 0 }"))
        blocks = relation("blocks", (*parameters, *number), numbered)
        if entry.support is None:
            _check_bare_blocks(family, blocks, universe)
        return BlockClass(universe, family, number[0], blocks)
    if gained.is_empty() and lost.is_empty():
        return family
    from limitcheck.spec.kinds.families.finite_changes import with_finite_changes

    return with_finite_changes(family, gained, lost)


def _check_bare_blocks(family: Family, blocks: isl.Map, universe: PresburgerSet) -> None:
    """With no support, each block alone is a member."""
    place = f"families.{family.name}.blocks"
    if blocks.is_empty():
        raise InputError(f"{place}: no block has a point, so the family has no member")
    for values in vectors(blocks.domain().subtract(with_infinite_image(blocks))):
        raise InputError(
            f"{place}: block {values[-1]} of {family.named(values[:-1])} is just "
            f"{universe.like(singleton(values).apply(blocks))}, but every support must be "
            "infinite (Assumption 2.1); give the family a support"
        )
