"""What the shape of a class of families says about the notions that NC_n does not characterise.

Write L_p for the required points at the parameter value p, and E_p for those with the optional
ones. Each rule checks the premise of one theorem, within a budget; docs/theory.md has the proofs.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import reduce
from itertools import combinations, combinations_with_replacement, cycle, islice, product
from operator import add
from typing import TypeAlias, cast

import islpy as isl

from limitcheck.checkers.kinds import Analysis, notion_facts
from limitcheck.checkers.kinds.caching import class_cache
from limitcheck.checkers.kinds.decisions import (
    Decision,
    Fact,
    from_core_and_size,
    from_finite_subclass,
    from_size,
)
from limitcheck.checkers.kinds.families.asymptotics import image_of, moved
from limitcheck.checkers.kinds.families.extents import STEPS_PER_SECOND, OutOfSteps, limited
from limitcheck.checkers.kinds.families.rays import Compass
from limitcheck.checkers.kinds.implications import is_open
from limitcheck.checkers.kinds.notion_laws import COUNTABLE
from limitcheck.checkers.kinds.relatives import from_relatives, is_union_of_cores
from limitcheck.spec.kinds.families.family_classes import FamilyClass
from limitcheck.spec.kinds.families.parametric import Family
from limitcheck.spec.logic.rewriting import names
from limitcheck.spec.logic.solving import Vector, vectors, with_infinite_image
from limitcheck.spec.logic.terms import Comparison
from limitcheck.spec.sets.presburger import as_point
from limitcheck.spec.wording import and_list

Rule: TypeAlias = Callable[[FamilyClass], Iterable[Fact]]

_STEPS = STEPS_PER_SECOND // 2
_MEMBERS = 12
_DIRECTIONS = 16


@notion_facts.register(FamilyClass)
def from_families(hypotheses: FamilyClass, _: Analysis, known: Sequence[Fact]) -> Iterator[Fact]:
    """The facts of each rule whose notion is still open when its turn comes, cheap rules first."""
    for notion, rule in RULES:
        if notion is None or is_open(known, [notion]):
            yield from rule(hypotheses)
    yield from from_relatives(hypotheses, known)


def _budgeted(rule: Rule) -> Rule:
    """The same rule, run once for each class and only until its budget is spent."""

    @class_cache(64)
    def found(hypotheses: FamilyClass) -> list[Fact]:
        facts: list[Fact] = []
        with suppress(OutOfSteps):
            limited(_STEPS, lambda: facts.extend(rule(hypotheses)))
        return facts

    return found


def _core_and_size(hypotheses: FamilyClass) -> Iterator[Fact]:
    if not any(family.has_options for family in hypotheses.families):
        yield from_size(COUNTABLE)  # before the work that may run out of steps
    yield from from_core_and_size(hypotheses)


def _finite_subclass(hypotheses: FamilyClass) -> Iterator[Fact]:
    """Keep adding a member that lacks infinitely many shared points: almost all, if one does."""
    shared, chosen = hypotheses.universe, []
    families = hypotheses.families
    for turn in islice(cycle(families), _MEMBERS * len(families)):
        last = [(f, f.allowed.subtract(_often(f.certain, shared.points))) for f in families]
        useful = (turn, _often(turn.absent(turn.certain), shared.points))
        choices = ((f, values) for f, among in (*last, useful) for values in vectors(among))
        for family, values in islice(choices, 1):
            shared &= family.extremes(values)[0]
            chosen.append(next(family.members_at(values)).name)
        if shared.is_finite():
            yield from_finite_subclass(f"The members {and_list(chosen)}")
        if shared.is_finite() or len(chosen) == _MEMBERS:
            return


def _often(relation: isl.Map, points: isl.Set) -> isl.Set:
    """The values that are related to infinitely many of these points."""
    return with_infinite_image(relation.intersect_range(points))


def _shared_ray(hypotheses: FamilyClass) -> Iterator[Fact]:
    """Look for a ray of which every member misses only finitely many points."""
    compass, space = Compass(hypotheses), hypotheses.universe.points
    edges, axes = compass.directions[:_DIRECTIONS], names("a", hypotheses.universe.dimensions)
    between = (tuple(map(add, *pair)) for pair in combinations(edges, 2))
    for direction in filter(any, dict.fromkeys([*edges, *between])):
        step = tuple(compass.stride * coordinate for coordinate in direction)
        ray = image_of(axes, moved(axes, step, "t"), Comparison("t", ">=", 0), "t")
        starts = space.subtract(ray.subtract_range(space).domain())
        for family in hypotheses.families:
            missed = ray.intersect_domain(starts).flat_domain_product(family.absent(family.certain))
            bad = with_infinite_image(missed)
            starts = starts.subtract(
                bad.project_out(isl.dim_type.set, len(step), len(family.parameters))
            )
        for start in islice(vectors(starts), 1):
            points = (as_point(tuple(cast(Vector, moved(start, step, t)))) for t in range(3))
            reason = (
                f"Each member holds all but finitely many of {', '.join(map(str, points))}, …, so "
                "a generator can play ever later ones (our argument; see noisy/step-2/lean)."
            )
            yield _SHARED_TAIL, Decision(True, (reason,))
            return


def _jointly_infinite(families: Sequence[Family], sets: Sequence[isl.Map]) -> isl.Set:
    """The tuples of allowed values, one per family, at which the sets share infinitely many."""
    allowed = (s.intersect_domain(f.allowed) for f, s in zip(families, sets, strict=True))
    return with_infinite_image(reduce(isl.Map.flat_domain_product, allowed))


def _harmless_options(hypotheses: FamilyClass) -> Iterator[Fact]:
    """Wherever E_p − L_p meets E_q in infinitely many points, L_p − L_q must be finite."""
    optional = [family for family in hypotheses.families if family.has_options]
    for f, g in product(optional, hypotheses.families):
        meeting = _jointly_infinite((f, g), (f.possible.subtract(f.required), g.possible))
        if not meeting.is_disjoint(_jointly_infinite((f, g), (f.required, g.absent(g.required)))):
            return
    reason = (
        "The members at the first i parameter values have a finite NC_i, for every i (our "
        "argument, from how the optional points overlap; see noisy/step-3/lean), so "
        "Lemma 3.6 applies."
    )
    yield "non-uniform-noise-dependent", Decision(True, (reason,))


def _confusable_options(hypotheses: FamilyClass) -> Iterator[Fact]:
    """Look for two or three values whose L_p share finitely many points, and whose E_p do not."""
    for count in (2, 3):
        for families in combinations_with_replacement(hypotheses.families, count):
            full = _jointly_infinite(families, [family.possible for family in families])
            bare = _jointly_infinite(families, [family.required for family in families])
            for values in map(iter, islice(vectors(full.subtract(bare)), 1)):
                named = (str(f.named(tuple(islice(values, len(f.parameters))))) for f in families)
                reason = (
                    f"The members {and_list(list(named))} share only finitely many points, but "
                    "infinitely many with their optional ones, so no chain meets Theorem B.3 "
                    "(our argument; see noisy/step-4/lean)."
                )
                yield "non-uniform", Decision(False, (reason,))
                return


def _union_of_cores(hypotheses: FamilyClass) -> Iterator[Fact]:
    parts = (FamilyClass(hypotheses.universe, [family]) for family in hypotheses.families)
    if all(map(is_union_of_cores, parts)):
        reason = (
            "The class is a finite union of classes with infinite cores: whole families, or the "
            "members at one parameter value (Theorems 3.1 and 3.10)."
        )
        yield "noisy-in-the-limit", Decision(True, (reason,))


def _by_definitions(notion: str) -> Rule:
    """The rule made of the theorems on this notion that the language of definitions can state."""

    def rule(hypotheses: FamilyClass) -> Iterator[Fact]:
        from limitcheck.spec.definitions.theorems import notions_by_definitions  # slow to load

        for _, holds, reason in notions_by_definitions(hypotheses, [notion]):
            yield notion, Decision(holds, (reason,))

    return rule


def _traps(hypotheses: FamilyClass) -> Iterator[Fact]:
    from limitcheck.checkers.kinds.families.sieges import siege_facts  # Few classes get this far.

    return siege_facts(hypotheses)


_SHARED_TAIL = "non-uniform-noise-independent-positives"

RULES: list[tuple[str | None, Rule]] = [
    (None, _budgeted(_core_and_size)),
    (_SHARED_TAIL, _budgeted(_finite_subclass)),
    (_SHARED_TAIL, _budgeted(_shared_ray)),
    ("non-uniform-noise-dependent", _budgeted(_harmless_options)),
    ("non-uniform", _budgeted(_confusable_options)),
    ("noisy-in-the-limit", _budgeted(_union_of_cores)),
    ("noisy-in-the-limit", _traps),
    *((each, _budgeted(_by_definitions(each))) for each in (_SHARED_TAIL, "in-the-limit")),
]
"""Each rule, with the notion that makes it needless once decided, if one does."""
