"""Drawing all the consequences of some facts about a class, along the arrows between notions."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from operator import itemgetter
from typing import TypeAlias

from limitcheck.checkers.kinds.decisions import Decision, Fact, KnownNoise
from limitcheck.checkers.kinds.notion_laws import ARROWS
from limitcheck.spec import INF
from limitcheck.spec.errors import InternalError
from limitcheck.spec.generation import NOTIONS

_Cost: TypeAlias = tuple[bool, int]
"""Whether a chain of reasons assumes anything, and its length."""


def consequences(facts: Iterable[Fact]) -> dict[str, Decision]:
    """What the facts decide, each notion by its shortest chain among those that assume least.

    A notion that holds passes down the arrows, and one that fails passes up.
    """
    return {
        notion: Decision(fact.holds, (*fact.because, *steps), fact.assumes, fact.trap)
        for notion, (_, fact, steps) in _cheapest(facts).items()
    }


def _cheapest(facts: Iterable[Fact]) -> dict[str, tuple[_Cost, Decision, tuple[str, ...]]]:
    """For each notion that is decided, the fact that does so and the steps that lead from it."""
    best: dict[str, tuple[_Cost, Decision, tuple[str, ...]]] = {}
    for start, fact in facts:
        if not isinstance(start, str):
            continue
        assumes, length = _cost(fact)
        for notion, steps in _chains(start, holds=bool(fact.holds)).items():
            found = (assumes, length + len(steps)), fact, steps
            cost, known, _ = best.setdefault(notion, found)
            if known.holds != fact.holds:
                raise InternalError(f"{notion} is decided both ways: by {known} and by {fact}")
            if found[0] < cost:
                best[notion] = found
    return best


def _cost(decision: Decision) -> _Cost:
    return bool(decision.assumes), len(decision.because)


def is_open(facts: Iterable[Fact], notions: Iterable[str] = NOTIONS) -> bool:
    """Whether the facts leave one of these notions undecided."""
    return not _cheapest(facts).keys() >= set(notions)


def known_noise(facts: Sequence[Fact]) -> KnownNoise:
    """The first failing level, if it is known to fail and the one before it to hold.

    Success passes to every lower level, and failure to every higher one.
    """
    levels = [(level, decision) for level, decision in facts if not isinstance(level, str)]
    decided = consequences(facts)
    if quiet := decided.get("in-the-limit"):
        reason = f"Level 0 is the notion in-the-limit, which {'holds' if quiet.holds else 'fails'}."
        levels.append((0, replace(quiet, because=(reason,))))
    if (noisy := decided.get("noisy-in-the-limit")) and noisy.holds:
        reason = "The class is noisy-in-the-limit, and that generator serves at every level."
        levels.append((INF, Decision(True, (reason,), noisy.assumes)))
    levels.sort(key=lambda fact: _cost(fact[1]))
    good = max((fact for fact in levels if fact[1].holds), key=itemgetter(0), default=None)
    bad = min((fact for fact in levels if not fact[1].holds), key=itemgetter(0), default=None)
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


@cache
def _chains(start: str, *, holds: bool) -> dict[str, tuple[str, ...]]:
    """Each notion that an answer on `start` decides, with the steps of a shortest chain to it."""
    chains: dict[str, tuple[str, ...]] = {start: ()}
    reached = [start]
    for known in reached:  # The list grows on the way, so the search is breadth first.
        for (stronger,), weaker, reason in ARROWS:
            source, target = (stronger, weaker) if holds else (weaker, stronger)
            if source == known and target not in chains:
                link = f"implies {weaker}" if holds else f"would imply {weaker}, which fails"
                chains[target] = (*chains[known], f"The notion {stronger} {link}: {reason}.")
                reached.append(target)
    return chains
