"""The implications between notions of generatability, along which answers spread."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from limitcheck.checkers.kinds.decisions import Decision, Fact, KnownNoise
from limitcheck.spec import INF, Size
from limitcheck.spec.errors import InternalError
from limitcheck.spec.generation import NOTIONS


class Arrow(NamedTuple):
    """Every class with the stronger notion has the weaker one. Both are ids in `NOTIONS`."""

    stronger: str
    weaker: str
    reason: str
    """A theorem, or why the definitions suffice. It is a phrase that can follow a colon."""


_NO_NOISE = "a stream without noise is a noisy stream"
_SAME_THRESHOLD = "one threshold can serve every target"
_POSITIVES = "d + n distinct examples at noise n hold d positive ones"
_ENUMERATION = "an enumeration reaches any threshold"
_ID = {notion.definition: notion.id for notion in NOTIONS.values()}

ARROWS = tuple(
    Arrow(_ID[stronger], _ID[weaker], reason)
    for stronger, weaker, reason in (
        ("2.4", "C.1", "d distinct positive examples are d distinct examples"),
        ("C.1", "2.5", _POSITIVES),
        ("C.1", "D.1", _SAME_THRESHOLD),
        ("D.1", "2.6", _POSITIVES),
        ("2.5", "2.6", _SAME_THRESHOLD),
        ("2.5", "A.1", _NO_NOISE),
        ("2.6", "A.2", _NO_NOISE),
        ("2.6", "2.7", _ENUMERATION),
        ("A.1", "A.2", _SAME_THRESHOLD),
        ("A.2", "2.7", "Theorem 3.9"),
        ("A.2", "A.3", _ENUMERATION),
        ("2.7", "A.3", _NO_NOISE),
    )
)
"""Every implication between two of the notions is a chain of these."""


def consequences(facts: Iterable[Fact]) -> dict[str, Decision]:
    """What the facts decide, each notion by its shortest chain among those that assume least.

    A notion that holds passes down the arrows, and one that fails passes up.
    """
    decided: dict[str, Decision] = {}
    for start, fact in facts:
        if not isinstance(start, str):
            continue
        for notion, steps in _chains(start, holds=bool(fact.holds)).items():
            found = replace(fact, because=(*fact.because, *steps))
            known = decided.get(notion, found)
            if known.holds != found.holds:
                raise InternalError(f"{notion} is decided both ways: {known} and {found}")
            decided[notion] = min(known, found, key=_cost)
    return decided


def _cost(decision: Decision) -> tuple[bool, int]:
    return bool(decision.assumes), len(decision.because)


def known_noise(facts: Sequence[Fact]) -> KnownNoise:
    """The first failing level, if it is known to fail and the one before it to hold.

    Success passes to every lower level, and failure to every higher one.
    """
    levels = [(level, decision) for level, decision in facts if not isinstance(level, str)]
    decided = consequences(facts)
    if quiet := decided.get("in-the-limit"):
        reason = f"Level 0 is Definition A.3, which {'holds' if quiet.holds else 'fails'}."
        levels.append((0, replace(quiet, because=(reason,))))
    if (noisy := decided.get("noisy-in-the-limit")) and noisy.holds:
        reason = "Definition 2.7 holds, and its generator serves at every level."
        levels.append((INF, Decision(True, (reason,), noisy.assumes)))
    levels.sort(key=lambda fact: _cost(fact[1]))
    good = max((fact for fact in levels if fact[1].holds), key=_level, default=None)
    bad = min((fact for fact in levels if not fact[1].holds), key=_level, default=None)
    if good and bad and good[0] >= bad[0]:
        raise InternalError(f"a known noise level is decided both ways: {good} and {bad}")

    sides = [side[1] for side in (good, bad) if side]
    because = tuple(reason for side in sides for reason in side.because)
    assumes = tuple(dict.fromkeys(phrase for side in sides for phrase in side.assumes))
    lowest = good[0] + 1 if good else 0
    if lowest == (bad[0] if bad else INF):
        return KnownNoise(lowest, because, assumes)
    between = f"from {lowest} to {bad[0] - 1}" if bad else f"from {lowest} on"
    return KnownNoise(None, (*because, f"No theorem decided the levels {between}."), assumes)


def _level(fact: tuple[Size, Decision]) -> Size:
    return fact[0]


@cache
def _chains(start: str, *, holds: bool) -> dict[str, tuple[str, ...]]:
    """Each notion that an answer on `start` decides, with the steps of a shortest chain to it."""
    chains: dict[str, tuple[str, ...]] = {start: ()}
    reached = [start]
    for known in reached:  # The list grows on the way, so the search is breadth first.
        for arrow in ARROWS:
            source, target = arrow[:2] if holds else (arrow.weaker, arrow.stronger)
            if source == known and target not in chains:
                chains[target] = (*chains[known], _step(arrow, holds=holds))
                reached.append(target)
    return chains


def _step(arrow: Arrow, *, holds: bool) -> str:
    stronger, weaker = _label(arrow.stronger), _label(arrow.weaker)
    if holds:
        return f"{stronger} implies {weaker}: {arrow.reason}."
    return f"{stronger} would imply {weaker}, which fails: {arrow.reason}."


def _label(notion: str) -> str:
    return f"Definition {NOTIONS[notion].definition}"
