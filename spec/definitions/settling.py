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
from limitcheck.spec.kinds.intervals import families_around, families_inside
from limitcheck.spec.kinds.unions.joining import as_families
from limitcheck.spec.sets.presburger import PresburgerSet
from limitcheck.spec.sets.region_sets import RegionSet
from limitcheck.spec.sizes import INF

LISTED_MEMBERS = 300
"""A finite class that is given by families is listed if they leave a question open, up to this."""

_FEW_REGIONS = 1_000
_SUBCLASS = 8


class Settled(NamedTuple):
    """An answer, and a position at which the statement, or else its negation, surely holds."""

    holds: bool
    start: Position
    subclass: str = ""
    """The subclass that the position is about, if it is not about the whole class."""


def settle(hypotheses: HypothesisClass, statement: Statement) -> Settled:
    """Raises `Unsettled`, with the reason, where no method applies."""
    if (finite := hypotheses.listed()) is not None:
        # A few formulas can have very many regions, and then the formulas themselves serve better.
        space = finite.universe
        formulas = isinstance(space, PresburgerSet) and not isinstance(space, RegionSet)
        with suppress(Unsettled):
            start: Position = RegionPosition.start(finite, _FEW_REGIONS if formulas else INF)
            return _exactly(start, statement)
    families = as_families(hypotheses)
    names = frozenset(some.name for some in quantifiers(statement))
    inside, around = (families or view(hypotheses) for view in (families_inside, families_around))
    goals = {True: statement, False: denied(statement)}
    if inside and around:
        start = FamilyPosition.start(inside, around, names)
        options = any(family.has_options for family in around.families)
        if inside is around and not options and not _unordered(statement):
            return _exactly(start, statement)
        for holds, goal in goals.items():
            if not start.where(goal, sure=True).is_empty():
                return Settled(holds, start)
    with suppress(Unsettled, InputError):
        if hypotheses.infinity() is None and int(hypotheses.cardinality()) <= LISTED_MEMBERS:
            return _exactly(RegionPosition.start(hypotheses.first(LISTED_MEMBERS)), statement)
    for holds, goal in goals.items():
        if False not in trends(goal, CLASS):  # What is true of a subclass stays true.
            for position, members in _subclasses(hypotheses, names):
                with suppress(Unsettled):
                    if not position.where(goal, sure=True).is_empty():
                        return Settled(holds, position, members)
    raise Unsettled(_obstacle(hypotheses, statement))


def _exactly(start: Position, statement: Statement) -> Settled:
    return Settled(not start.where(statement, sure=True).is_empty(), start)


def _subclasses(
    hypotheses: HypothesisClass, names: frozenset[str]
) -> Iterator[tuple[Position, str]]:
    if (inside := families_inside(hypotheses)) and not families_around(hypotheses):
        yield FamilyPosition.start(inside, inside, names), repr(inside)
    first = hypotheses.first(_SUBCLASS)
    yield RegionPosition.start(first), "{" + ", ".join(h.name for h in first.members) + "}"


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
