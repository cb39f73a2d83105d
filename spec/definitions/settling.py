"""Whether a class meets a definition, by whichever positions its kind allows."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from limitcheck.spec.definitions.family_positions import FEW_POINTS, FamilyPosition
from limitcheck.spec.definitions.positions import Position
from limitcheck.spec.definitions.region_positions import RegionPosition
from limitcheck.spec.definitions.statements import (
    CLASS,
    Sort,
    Statement,
    denied,
    quantifiers,
    trends,
)
from limitcheck.spec.errors import InputError
from limitcheck.spec.generation import HypothesisClass, Unsettled
from limitcheck.spec.kinds.families.family_classes import as_families
from limitcheck.spec.kinds.intervals import families_around, families_inside
from limitcheck.spec.sets.presburger import PresburgerSet
from limitcheck.spec.sets.region_sets import RegionSet
from limitcheck.spec.sizes import INF, Size

LISTED_MEMBERS = 300
"""A finite class that is given by families is listed if they leave a question open, up to this."""

_FEW_REGIONS = 1_000
_SUBCLASS, _SUBCLASS_TRIES = 8, 2_000


class Settled(NamedTuple):
    """An answer, and a position at which the statement, or else its negation, surely holds."""

    holds: bool
    start: Position
    subclass: str = ""
    """The subclass that the position is about, if it is not about the whole class."""


def settle(hypotheses: HypothesisClass, statement: Statement, tries: Size = INF) -> Settled:
    """Raises `Unsettled`, with the reason, where no method applies.

    `tries` limits the points and sets that are tried on Venn regions. isl has a limit of its own.
    """
    if (finite := hypotheses.listed()) is not None:
        # A few formulas can have very many regions, and then the formulas themselves serve better.
        space, start = finite.universe, None
        formulas = isinstance(space, PresburgerSet) and not isinstance(space, RegionSet)
        with suppress(Unsettled):
            start = RegionPosition.start(finite, tries, _FEW_REGIONS if formulas else INF)
        if start:
            return _exactly(start, statement)
    names = frozenset(some.name for some in quantifiers(statement))
    families = as_families(hypotheses)
    inside, around = (families or view(hypotheses) for view in (families_inside, families_around))
    goals = {True: statement, False: denied(statement)}
    if inside and around:
        whole = FamilyPosition.start(inside, around, names)
        options = any(family.has_options for family in around.families)
        if inside is around and not options and not _unordered(statement):
            return _exactly(whole, statement)
        for holds, goal in goals.items():
            if not whole.where(goal, sure=True).is_empty():
                return Settled(holds, whole)
    if _is_small(hypotheses):
        return _exactly(RegionPosition.start(hypotheses.first(LISTED_MEMBERS), tries), statement)
    for holds, goal in goals.items():
        if False not in trends(goal, CLASS):  # What is true of a subclass stays true.
            with suppress(Unsettled):
                for part, members in _subclasses(hypotheses, names):
                    if not part.where(goal, sure=True).is_empty():
                        return Settled(holds, part, members)
    raise Unsettled(_obstacle(hypotheses, statement))


def _exactly(start: Position, statement: Statement) -> Settled:
    return Settled(not start.where(statement, sure=True).is_empty(), start)


def _is_small(hypotheses: HypothesisClass) -> bool:
    with suppress(Unsettled, InputError):  # Some kinds cannot always count their members.
        return hypotheses.infinity() is None and int(hypotheses.cardinality()) <= LISTED_MEMBERS
    return False


def _subclasses(
    hypotheses: HypothesisClass, names: frozenset[str]
) -> Iterator[tuple[Position, str]]:
    if (inside := families_inside(hypotheses)) and not families_around(hypotheses):
        yield FamilyPosition.start(inside, inside, names), repr(inside)
    first = hypotheses.first(_SUBCLASS)
    shown = ", ".join(h.name for h in first.members)
    yield RegionPosition.start(first, _SUBCLASS_TRIES), f"{{{shown}}}"


def _unordered(statement: Statement) -> list[str]:
    """The finite sets for which neither a box, nor the empty set, nor a few points is exact."""
    sets = (some for some in quantifiers(statement) if some.sort is Sort.FINITE_SET)
    return [some.name for some in sets if len(some.trend) == 2 and some.most > FEW_POINTS]


def _obstacle(hypotheses: HypothesisClass, statement: Statement) -> str:
    if names := _unordered(statement):
        return (
            f"a larger finite set {names[0]} helps one part of the definition and hurts another, "
            "so it is not enough to try the largest, and there are too many others to try"
        )
    if families_around(hypotheses):
        return (
            "the members vary by whole sets of points (optional points, finite changes or blocks), "
            "and neither bounds on them nor the members that were tried settle it"
        )
    return "no linear formulas describe the members, and no subclass that was tried settles it"
