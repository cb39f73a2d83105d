"""Answers about notions of generatability, and the theorems that give the first ones."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TypeAlias

from limitcheck.checkers.kinds.notion_laws import (
    COUNTABLE,
    CRITERIA,
    FINITE,
    FINITE_NEEDS_A_CORE,
    SIZE_LAWS,
    Condition,
)
from limitcheck.spec import Size
from limitcheck.spec.generation import NOTIONS, HypothesisClass, Infinite, Unsettled


@dataclass(frozen=True)
class Decision:
    """Whether a class is generatable in one sense. `holds` is None where no theorem decides."""

    holds: bool | None
    because: tuple[str, ...]
    """The chain of reasons: sentences that lead from a fact about the class to the answer."""

    assumes: tuple[str, ...] = ()
    """What the chain takes on trust. Each is a phrase that can follow the word "assumes"."""

    trap: object = field(default=None, compare=False)
    """The `Trap` with which the chain starts, if it starts with one."""


@dataclass(frozen=True)
class KnownNoise:
    """The least noise level at which generation in the limit fails, even if the level is known.

    `first_failing` is `INF` if there is no such level, and None where no theorem decides.
    """

    first_failing: Size | None
    because: tuple[str, ...]
    assumes: tuple[str, ...] = ()


Fact: TypeAlias = tuple[str | Size, Decision]
"""What one theorem says of a notion, given by its id, or of a known noise level.

A level stands for generation in the limit by a generator that is told the level, and `INF` for that
at every level.
"""


def by_criterion(
    condition: Condition, holds: bool, finding: str, assumes: tuple[str, ...] = ()
) -> Fact:
    """What the criterion with this condition says, once `finding` shows it to be met or not.

    Only a yes rests on `assumes`. A no has a witness, which the spec has checked.
    """
    criterion = next(each for each in CRITERIA if each.condition is condition)
    because = (f"{finding} ({criterion.theorem}).",)
    return criterion.notion, Decision(holds, because, assumes if holds else ())


def from_core(*, infinite: bool, assumes: tuple[str, ...] = ()) -> Fact:
    """What follows from the size of the core."""
    finding = f"The hypotheses share {'infinitely' if infinite else 'only finitely'} many points"
    return by_criterion(Condition.INFINITE_CORE, infinite, finding, assumes)


def from_size(size: str) -> Fact:
    """The strongest notion that every `FINITE` class has, or every `COUNTABLE` one."""
    law = next(law for law in SIZE_LAWS if law.premises == (size,) and law.conclusion in NOTIONS)
    return law.conclusion, Decision(True, (f"The class is {size} ({law.reason}).",))


def from_core_and_size(hypotheses: HypothesisClass, *, finite_core: bool = False) -> Iterator[Fact]:
    """What follows from the core of any class, and from its being finite or countable.

    A finite class has all nine notions if its core is infinite, and otherwise six. A caller who
    knows the core to be finite spares the work of finding it.
    """
    finite_core = finite_core or hypotheses.core().is_finite()
    yield from_core(infinite=not finite_core)
    with suppress(Unsettled):  # some kinds cannot always tell their size
        if (infinity := hypotheses.infinity()) is not Infinite.UNCOUNTABLE:
            yield from_size(COUNTABLE if infinity else FINITE)
        if finite_core and not infinity:
            yield from_finite_subclass("Finitely many members")


def from_finite_subclass(members: str) -> Fact:
    """What fails for every class with these finitely many members, whose core is finite."""
    reason = f"{members} share only finitely many points ({FINITE_NEEDS_A_CORE.reason})."
    return FINITE_NEEDS_A_CORE.premises[1], Decision(False, (reason,))
