"""The search for traps and open sieges, and what they say of generation in the limit.

It tries every approach of decoys to a host, under a deadline. docs/theory.md defines these terms.
A noise of `INF` is finite in each stream, but has no bound. None is more than any noise.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import TypeVar

from limitcheck.checkers.kinds.caching import class_cache
from limitcheck.checkers.kinds.decisions import Decision, Fact
from limitcheck.checkers.kinds.families.approaches import (
    Approach,
    approach_of,
    less_noise,
    limits_of,
)
from limitcheck.checkers.kinds.families.extents import OutOfSteps, limited, steps_in
from limitcheck.checkers.runner.deadlines import Deadline, current_deadline
from limitcheck.spec import INF, Size
from limitcheck.spec.generation import HypothesisClass
from limitcheck.spec.kinds import families_inside
from limitcheck.spec.kinds.families.family_classes import FamilyClass
from limitcheck.spec.kinds.families.traps import CheckedTrap, Trap
from limitcheck.spec.kinds.witnesses import InvalidWitness

T = TypeVar("T")

NO_SIEGE_MISSED = (
    "our argument that the search meets every open siege (docs/theory.md in limitcheck's "
    "manual), which is not machine-checked"
)

_SECONDS = 30.0
"""How long the search may take where no command has set a deadline."""

_NARROWINGS = 8
"""How many choices of play sets are tried."""


class _Search:
    """One search. `whole` is true until some of its set arithmetic has been cut short."""

    def __init__(self, deadline: Deadline) -> None:
        self.deadline, self.whole = deadline, True
        self.approaches: list[Approach] = []
        self.noise: Size | None = None
        """What the cheapest trap so far needs."""

    def traps(self, hypotheses: HypothesisClass) -> Iterator[CheckedTrap]:
        """Traps that need ever less noise, among the families that lie inside the class."""
        inside = families_inside(hypotheses)
        families = () if inside is None else inside.families
        hosts = [family for family in families if family.has_options]
        for decoys in (family for family in families if hosts and family.parameters):
            for limit, host in product(self._attempt(limits_of(decoys)), hosts):
                for approach in self._attempt(approach_of(host, limit)):
                    self.approaches.append(approach)
                    for trap in self._attempt(approach.traps(hypotheses, self.noise)):
                        self.noise = trap.noise
                        yield trap
                if self.noise == 0:
                    return

    def facts(self, hypotheses: FamilyClass) -> Iterator[Fact]:
        """A trap shows failure, and the absence of open sieges success."""
        for trap in self.traps(hypotheses):
            yield from _from_trap(trap)
        safe: Size | None = 0
        for narrowings, noise in enumerate(self._safe_below() if self.noise != 0 else ()):
            if less_noise(safe, noise):
                yield from _from_no_siege(safe := noise, narrowed=narrowings > 0)

    def _safe_below(self) -> Iterator[Size | None]:
        """The least noise of an open siege, for ever narrower play sets, up to the trap's noise.

        A generator need only aim at some infinite part of each support, its play set. Any choice
        will do for the theorem, so each round narrows those of the decoys of the cheapest siege.
        """
        plays = {f.name: f.required for a in self.approaches for f in (a.host, a.limit.decoys)}
        for _ in range(_NARROWINGS if self.whole else 0):
            least, cheapest = self.noise, None
            for approach in self.approaches:
                for noise, rays in self._attempt(approach.open_sieges(plays, least)):
                    least, cheapest = noise, (approach, rays)
            if not self.whole:
                return
            yield least
            if cheapest is None:
                return
            approach, rays = cheapest
            name = approach.limit.decoys.name
            if not (narrower := self._attempt(approach.narrowed(plays[name], rays))):
                return
            plays[name] = narrower[0]

    def _attempt(self, steps: Iterator[T]) -> list[T]:
        """What is yielded in a third of the time left, so that other work gets its turn."""
        items: list[T] = []
        seconds = self.deadline.remaining()
        allowed = steps_in((_SECONDS if seconds is None else seconds) / 3)
        try:
            limited(allowed, lambda: items.extend(steps))
        except OutOfSteps:
            self.whole = False
        return items


def find_trap(hypotheses: HypothesisClass) -> CheckedTrap | None:
    """The trap that needs least noise, of those that are found before the deadline."""
    *_, last = None, *_Search(current_deadline(_SECONDS)).traps(hypotheses)
    return last


@class_cache(256)
def _searches(hypotheses: FamilyClass) -> dict[Deadline | None, list[Fact]]:
    """The facts of each search of the class, by the deadline that cut it short, if one did."""
    return {}


def siege_facts(hypotheses: FamilyClass) -> Iterator[Fact]:
    """The search gets half of the time left, and is repeated only under a new deadline."""
    done, deadline = _searches(hypotheses), current_deadline()
    if (earlier := done.get(None, done.get(deadline))) is not None:
        yield from earlier
        return
    left, facts = deadline.remaining(), []
    search = _Search(current_deadline(_SECONDS) if left is None else deadline.within(left / 2))
    for fact in search.facts(hypotheses):
        facts.append(fact)
        yield fact
    final = search.whole or search.noise == 0 or left is None
    done[None if final else deadline] = facts


@class_cache(256)
def cheapest_trap(hypotheses: HypothesisClass, found: tuple[object, ...]) -> CheckedTrap | None:
    """The trap among these certificates that needs least noise, checked against the whole class.

    A trap of one side of a union may use names that the union has changed. Then it is sought anew.
    """
    try:
        checked = [trap.certify(hypotheses) for trap in found if isinstance(trap, Trap)]
    except InvalidWitness:
        return find_trap(hypotheses)
    return min(checked, key=lambda trap: trap.noise, default=None)


def _from_trap(trap: CheckedTrap) -> Iterator[Fact]:
    failure = Decision(False, trap.explanation(), trap=trap.trap)
    yield "in-the-limit" if trap.noise == 0 else "noisy-in-the-limit", failure
    if trap.noise is not INF and trap.noise > 0:
        host = trap.host.named(trap.trap.values)
        reason = f"The trap with the host {host} works at level {trap.noise}: {trap.cost()}."
        yield trap.noise, replace(failure, because=(reason,))


def _from_no_siege(safe_below: Size | None, *, narrowed: bool) -> Iterator[Fact]:
    """What holds because open sieges need more noise, or because there is none."""

    def success(noise: str) -> Decision:
        opening = "If a generator aims at only a part of some supports, the" if narrowed else "The"
        reason = (
            f"{opening} class has no open siege {noise}: that is, no sequence of members can "
            "keep luring a generator away from a member that they imitate (our theorem; in Lean, "
            "noisy/siege-theorem/lean)."
        )
        return Decision(True, (reason,), (NO_SIEGE_MISSED,))

    if safe_below is None:
        yield "noisy-in-the-limit", success("even with noise")
    elif safe_below > 0:
        yield "in-the-limit", success("without noise")
        if safe_below is INF:
            yield INF, success("with bounded noise")
        elif (level := safe_below - 1) > 0:
            yield level, success(f"up to level {level}")
