"""What traps and sieges say of generation in the limit: with noise, without, and at each level."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from limitcheck.checkers.kinds.caching import class_cache
from limitcheck.checkers.kinds.decisions import Decision, Fact
from limitcheck.checkers.kinds.families.sieges import Sieges, find_trap, search_sieges
from limitcheck.checkers.runner.deadlines import Deadline, current_deadline
from limitcheck.spec import INF
from limitcheck.spec.generation import HypothesisClass
from limitcheck.spec.kinds.families.traps import CheckedTrap, Trap
from limitcheck.spec.kinds.witnesses import InvalidWitness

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
