"""Whether a set is a member of a class, and whether one class lies within another.

Every answer is exact. Inside this module None means "not known", and outside it is `Unsettled`.
"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import reduce
from itertools import islice, product, starmap

import islpy as isl

from limitcheck.spec.errors import InputError, Unsettled
from limitcheck.spec.generation.classes import Hypothesis, HypothesisClass, Infinite
from limitcheck.spec.kinds.changed.changed_classes import ChangedClass
from limitcheck.spec.kinds.families.family_classes import FamilyClass, as_families
from limitcheck.spec.kinds.families.parametric import Family, lone_family
from limitcheck.spec.kinds.intervals import families_around, families_inside, families_of
from limitcheck.spec.kinds.special.arithmetic import ArithmeticClass, Progressions
from limitcheck.spec.kinds.special.ideals import AllShuffleIdeals
from limitcheck.spec.kinds.unions.blocks import BlockClass
from limitcheck.spec.kinds.unions.class_unions import UnionClass, sides_of
from limitcheck.spec.logic.solving import ranking
from limitcheck.spec.sets.languages import Language
from limitcheck.spec.sets.presburger import PresburgerSet

TRIED = 20
"""So many members of an infinite class are tried, in search of one that decides a question."""

LISTED = 2_000
"""A finite class of up to so many members is compared member by member."""

SPLITS = 4
"""How often an interval is halved, at an optional point, to fit it into several others."""

_SIZES = (None, *Infinite)


def on_one_space(one: HypothesisClass, other: object, operation: str) -> None:
    """Refuse an operation unless both operands are classes with the same points."""
    if not isinstance(other, HypothesisClass):
        raise InputError(f"{operation} needs two classes, not {other!r:.60}")
    if one.universe != other.universe:
        raise InputError(
            f"{operation} needs two classes on the same points, but one has "
            f"{one.universe} and the other {other.universe}"
        )


def settled(answer: bool | None, question: str, *subjects: object) -> bool:
    """The answer, or `Unsettled` with the question and its subjects."""
    if answer is None:
        shown = question.format(*(f"{subject!r:.200}" for subject in subjects))
        raise Unsettled(f"it is not known whether {shown}")
    return answer


def all_known(answers: Iterable[bool | None]) -> bool | None:
    """False if one answer is. Otherwise None if one is not known, and True if all are."""
    result: bool | None = True
    for answer in answers:
        if answer is False:
            return False
        result = result and answer
    return result


def has_member(hypotheses: HypothesisClass, member: object) -> bool:
    support = member.support if isinstance(member, Hypothesis) else member
    if not isinstance(support, Language):
        raise InputError(f"a member of a class is a hypothesis or a set, not {member!r:.60}")
    inside = not support.is_finite() and support.is_subset(hypotheses.universe)
    return inside and settled(has(hypotheses, support), "{} is in {}", support, hypotheses)


def is_subclass(small: HypothesisClass, large: HypothesisClass) -> bool:
    on_one_space(small, large, "a comparison")
    return settled(within(small, large), "{} lies within {}", small, large)


def are_equal(one: HypothesisClass, other: HypothesisClass) -> bool:
    with suppress(Unsettled):
        if one.universe != other.universe or one.core() != other.core():
            return False
    both_ways = all_known(within(*pair) for pair in ((one, other), (other, one)))
    return settled(both_ways, "{} and {} have the same members", one, other)


def has(hypotheses: HypothesisClass, support: Language) -> bool | None:
    """Whether an infinite subset of the space is the support of a member."""
    if finite := hypotheses.listed():
        return any(h.support == support for h in finite.members)
    if isinstance(hypotheses, UnionClass):
        answers = [has(side, support) for side in hypotheses.sides]
        return any(answers) or (None if None in answers else False)
    if isinstance(support, PresburgerSet) and isinstance(hypotheses.universe, PresburgerSet):
        values, exact = members_among(hypotheses, lone_family("", support, hypotheses.universe))
        if exact or not values.is_empty():
            return not values.is_empty()
    adds = removes = False
    if isinstance(hypotheses, ChangedClass):
        if not Hypothesis("", support).meets(hypotheses.demands):
            return False
        adds, removes, hypotheses = hypotheses.adds, hypotheses.removes, hypotheses.base

    def gives(member: Language) -> bool:
        if not (adds or removes):
            return member == support
        changes = (support - member, adds), (member - support, removes)
        return all(part.is_finite() if allowed else part.is_empty() for part, allowed in changes)

    members, complete = some_members(hypotheses.consistent(support.first(0 if adds else 8), 0))
    with suppress(Unsettled):
        return any(gives(h.support) for h in members) or (False if complete else None)
    return None


def some_members(hypotheses: HypothesisClass) -> tuple[Iterable[Hypothesis], bool]:
    """The first members, and whether they are all."""
    with suppress(Unsettled, InputError):  # Either may come of counting.
        if not hypotheses.infinity() and int(hypotheses.cardinality()) <= LISTED:
            return hypotheses, True
    return islice(hypotheses, TRIED), False


def members_among(hypotheses: HypothesisClass, family: Family) -> tuple[isl.Set, bool]:
    """Values at which a family without optional points gives a member, and whether that is all."""
    none = family.allowed.subtract(family.allowed)
    if len(pairs := list(product(sides_of(hypotheses), family.by_case))) > 1:
        found, exact = zip(*starmap(members_among, pairs), strict=True)
        return reduce(isl.Set.union, found), all(exact)
    match hypotheses:
        case BlockClass() | ArithmeticClass():
            return hypotheses.members_among(family), True
        case ChangedClass(base=Progressions(hulls=None) as base, adds=True):
            return base.members_among(family.meeting(hypotheses.demands), eventually=True), True
        case ChangedClass():
            values = members_among(hypotheses.base, family.meeting(hypotheses.demands))[0]
            if inside := families_inside(hypotheses):
                values = values.union(members_among(inside, family)[0])
            around = families_around(hypotheses)
            return values, bool(around and members_among(around, family)[0].is_subset(values))
    if (families := as_families(hypotheses)) is None:
        return none, False
    cases = (case for theirs in families.families for case in theirs.by_case)
    fitting = (family.meeting(theirs.demands).within(theirs) for theirs in cases)
    return reduce(isl.Set.union, fitting, none), True


def within(small: HypothesisClass, large: HypothesisClass) -> bool | None:
    """Whether every member of one class is a member of another on the same space."""
    if few := small.listed():
        if many := large.listed():
            return {h.support for h in few.members} <= {h.support for h in many.members}
        return all_known(has(large, h.support) for h in few.members)
    if small.origin and _is_closed_under(large, small.origin.operation):
        return within(small.origin.operands[0], large)
    if isinstance(small, UnionClass):
        return all_known(within(side, large) for side in small.sides)
    if any(_by_definition(small, side) for side in sides_of(large)):
        return True

    def by_families(view: FamilyClass | None, splits: int = 0) -> bool | None:
        return all_known(family_within(f, large, splits) for f in view.families) if view else None

    if (own := families_of(small)) and (answer := by_families(own, SPLITS)) is not None:
        return answer
    if not own and by_families(families_around(small)):
        return True
    if not own and by_families(families_inside(small)) is False:
        return False
    with suppress(Unsettled):
        if _SIZES.index(small.infinity()) > _SIZES.index(large.infinity()):
            return False
    members, complete = some_members(small)
    return all_known(has(large, h.support) for h in members) and (complete or None)


def _is_closed_under(hypotheses: HypothesisClass, change: str) -> bool:
    """Whether this is one of the finite changes by which the class was last made."""
    match hypotheses.origin:
        case ("add_finite" | "remove_finite" as last, (base,), _):
            return last == change or _is_closed_under(base, change)
    return False


def _by_definition(small: HypothesisClass, large: HypothesisClass) -> bool | None:
    """True if the definitions of the two kinds show the inclusion."""
    if not set(getattr(large, "demands", ())) <= set(getattr(small, "demands", ())):
        return None
    match small, large:
        case ArithmeticClass(), ArithmeticClass() if isinstance(large, Progressions | type(small)):
            return large.hulls is None or (type(large), large.hulls) == (type(small), small.hulls)
        case AllShuffleIdeals(), AllShuffleIdeals():
            return small.principal or not large.principal or len(small.alphabet) == 1
        case BlockClass(), BlockClass() if not large.base.parameters:
            # Such a class holds every union of its members, and these generate the other.
            whole, closed = replace(small, demands=()), replace(large, demands=())
            least = [whole.with_one_block(), *([] if small.bare else [small.base])]
            return all(family_within(family, closed) for family in least)
        case BlockClass(), BlockClass() if len(small.base.parameters) == len(large.base.parameters):
            return small.base.same_as(large.base) and bool(small.blocks.is_equal(large.blocks))
        case ChangedClass(), ChangedClass() if (
            large.adds >= small.adds and large.removes >= small.removes
        ):
            return within(small.base, replace(large, demands=()))
        case _, ChangedClass():
            return within(small, large.base)
    return small is large


def family_within(family: Family, large: HypothesisClass, splits: int = SPLITS) -> bool | None:
    """Whether every member of a family is a member of a class."""
    if not family.has_options:
        values, exact = members_among(large, family)
        return bool(family.allowed.is_subset(values)) or (False if exact else None)
    inside, rest = as_families(large) or families_inside(large), family.allowed
    for theirs in inside.slices if inside else ():
        if set(theirs.demands) <= set(family.demands):
            rest = rest.subtract(family.within(theirs))
    if rest.is_empty():
        return True
    family, least, most = replace(family, allowed=rest), family.required, family.possible
    ends = all_known(family_within(family.between(end, end), large) for end in (least, most))
    options = most.subtract(least).intersect_domain(rest)
    if not ends or options.is_empty() or splits == 0:
        return ends and (options.is_empty() or None)
    rank = ranking(family.space.dim(isl.dim_type.set))
    first = options.subtract(options.apply_range(rank.lex_lt_map(rank))).coalesce()
    family = replace(family, allowed=options.domain().coalesce())
    halves = family.between(least.union(first), most), family.between(least, most.subtract(first))
    return all_known(family_within(half, large, splits - 1) for half in halves)
