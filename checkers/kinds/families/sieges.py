"""The search for traps and open sieges, and what they say of generation in the limit.

It tries every approach of decoys to a host, under a deadline. docs/theory.md defines these terms.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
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
from limitcheck.spec.kinds import families_inside, families_of
from limitcheck.spec.kinds.families.traps import CheckedTrap, Trap
from limitcheck.spec.kinds.witnesses import InvalidWitness

T = TypeVar("T")

_SECONDS = 30.0
"""How long the search may take where no command has set a deadline."""

_NARROWINGS = 8
"""How many choices of play sets are tried."""


@dataclass(frozen=True)
class Sieges:
    """What the search has found. A noise of `INF` is finite in each stream, but has no bound."""

    trap: CheckedTrap | None = None
    """The trap that needs least noise, among those found."""

    safe_below: Size | None = 0
    """No open siege needs less noise than this. None means that there is no open siege at all."""

    narrowed: bool = False
    """Whether that is so only for play sets that are smaller than the supports."""

    finished: bool = False
    """Whether the search has ended with no step of it cut short."""

    @property
    def noise(self) -> Size | None:
        """The noise that the trap needs, if there is one."""
        return None if self.trap is None else self.trap.noise


def find_trap(hypotheses: HypothesisClass) -> CheckedTrap | None:
    """The trap that needs least noise, of those that are found before the deadline."""
    *_, last = search_sieges(hypotheses)
    return last.trap


def search_sieges(
    hypotheses: HypothesisClass, deadline: Deadline | None = None
) -> Iterator[Sieges]:
    """Ever better findings. Nothing is found safe in a class that is no union of families."""
    inside = families_inside(hypotheses)
    families = () if inside is None else inside.families
    hosts = [family for family in families if family.has_options]
    work = _Work(deadline or current_deadline(_SECONDS))
    yield (found := Sieges())

    approaches: list[Approach] = []
    for decoys in (family for family in families if hosts and family.parameters):
        for limit, host in product(work.attempt(limits_of(decoys)), hosts):
            for approach in work.attempt(approach_of(host, limit)):
                approaches.append(approach)
                for trap in work.attempt(approach.traps(hypotheses, found.noise)):
                    yield (found := replace(found, trap=trap))
            if found.noise == 0:
                yield replace(found, finished=True)
                return

    if work.whole and families_of(hypotheses) is not None:
        for narrowings, noise in enumerate(_safe_below(approaches, found.noise, work)):
            if less_noise(found.safe_below, noise):
                yield (found := replace(found, safe_below=noise, narrowed=narrowings > 0))
    yield replace(found, finished=work.whole)


@dataclass
class _Work:
    """Set arithmetic under a deadline. `whole` is true until some of it has been cut short."""

    deadline: Deadline
    whole: bool = True

    def attempt(self, steps: Iterator[T]) -> list[T]:
        """What is yielded in a third of the time left, so that other work gets its turn."""
        items: list[T] = []
        seconds = self.deadline.remaining()
        allowed = steps_in((_SECONDS if seconds is None else seconds) / 3)
        try:
            limited(allowed, lambda: items.extend(steps))
        except OutOfSteps:
            self.whole = False
        return items


def _safe_below(
    approaches: Sequence[Approach], ceiling: Size | None, work: _Work
) -> Iterator[Size | None]:
    """The least noise of an open siege, for ever narrower play sets, up to the trap's noise.

    A generator need only aim at some infinite part of each support, its play set. Any choice of
    them will do for the theorem, so each round narrows those of the decoys of the cheapest siege.
    """
    plays = {f.name: f.required for a in approaches for f in (a.host, a.limit.decoys)}
    for _ in range(_NARROWINGS):
        least, cheapest = ceiling, None
        for approach in approaches:
            for noise, rays in work.attempt(approach.open_sieges(plays, least)):
                least, cheapest = noise, (approach, rays)
        if not work.whole:
            return
        yield least
        if cheapest is None:
            return
        approach, rays = cheapest
        name = approach.limit.decoys.name
        if not (narrower := work.attempt(approach.narrowed(plays[name], rays))):
            return
        plays[name] = narrower[0]


NO_SIEGE_MISSED = (
    "our argument that the search meets every open siege (docs/theory.md), which is not "
    "machine-checked"
)


@dataclass
class _LastSearch:
    """The facts of a class's last search, and the deadline that cut it short, if one did."""

    facts: list[Fact] | None = None
    cut_short_by: Deadline | None = None


@class_cache(256)
def _last_search(hypotheses: HypothesisClass) -> _LastSearch:
    return _LastSearch()


def siege_facts(hypotheses: HypothesisClass) -> Iterator[Fact]:
    """A trap shows failure, and the absence of open sieges success.

    The search gets half of the time left, and is repeated only under a new deadline.
    """
    last, deadline = _last_search(hypotheses), current_deadline()
    if last.facts is not None and last.cut_short_by in (None, deadline):
        yield from last.facts
        return
    left = deadline.remaining()
    facts: list[Fact] = []
    found = Sieges()
    for latest in search_sieges(hypotheses, None if left is None else deadline.within(left / 2)):
        new = [*_from_trap(latest.trap)] if latest.trap and latest.trap is not found.trap else []
        new += _from_no_siege(latest) if latest.safe_below != found.safe_below else ()
        facts, found = facts + new, latest
        yield from new
    last.facts, last.cut_short_by = facts, None if found.finished or left is None else deadline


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


def _from_no_siege(found: Sieges) -> Iterator[Fact]:
    """What holds because open sieges need more noise, or because there is none."""

    def success(noise: str) -> Decision:
        opening = (
            "If a generator aims at only a part of some supports, the" if found.narrowed else "The"
        )
        reason = (
            f"{opening} class has no open siege {noise}: that is, no sequence of members can "
            "keep luring a generator away from a member that they imitate (our theorem; in Lean, "
            "noisy/siege-theorem/lean)."
        )
        return Decision(True, (reason,), (NO_SIEGE_MISSED,))

    if found.safe_below is None:
        yield "noisy-in-the-limit", success("even with noise")
    elif found.safe_below > 0:
        yield "in-the-limit", success("without noise")
        if found.safe_below is INF:
            yield INF, success("with bounded noise")
        elif (level := found.safe_below - 1) > 0:
            yield level, success(f"up to level {level}")
