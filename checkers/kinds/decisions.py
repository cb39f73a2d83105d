"""Answers about notions of generatability, and the theorems that give the first ones."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import TypeAlias

from limitcheck.spec import Size
from limitcheck.spec.generation import HypothesisClass, Infinite, Unsettled


class Ground(StrEnum):
    """The rule with which a chain of reasons starts. For a yes, it tells which generator works."""

    INFINITE_CORE = auto()
    DIMENSION = auto()
    FINITE_CLASS = auto()
    COUNTABLE = auto()
    SHARED_RAY = auto()
    HARMLESS_OPTIONS = auto()
    UNION_OF_CORES = auto()
    UNION_OF_UNIFORM = auto()
    NO_OPEN_SIEGE = auto()
    """A generator exists, but the proof builds none."""
    TRAP = auto()
    OTHER = auto()


@dataclass(frozen=True)
class Ray:
    """The points start + t·step, for t = 0, 1, 2, …."""

    start: tuple[int, ...]
    step: tuple[int, ...]


@dataclass(frozen=True)
class Decision:
    """Whether a class is generatable in one sense. `holds` is None where no theorem decides."""

    holds: bool | None
    because: tuple[str, ...]
    """The chain of reasons: sentences that lead from a fact about the class to the answer."""

    assumes: tuple[str, ...] = ()
    """What the chain takes on trust. Each is a phrase that can follow the word "assumes"."""

    rule: Ground = field(default=Ground.OTHER, compare=False)

    certificate: object = field(default=None, compare=False)
    """The `Trap` or the `Ray` that the rule found, if it is one of those two rules."""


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


def from_core(*, infinite: bool, assumes: tuple[str, ...] = ()) -> Fact:
    """What Theorem 3.1 makes of the size of the core."""
    reason = f"The hypotheses share {'infinitely' if infinite else 'only finitely'} many points"
    rule = Ground.INFINITE_CORE if infinite else Ground.OTHER
    decision = Decision(infinite, (f"{reason} (Theorem 3.1).",), assumes, rule)
    return "uniform-noise-independent", decision


def from_countable_class() -> Fact:
    """What holds of every countable class."""
    reason = "The class is countable (Corollary 3.7)."
    return "non-uniform-noise-dependent", Decision(True, (reason,), rule=Ground.COUNTABLE)


def from_finite_class(*, finite_core: bool) -> Iterator[Fact]:
    """A finite class has all nine notions if its core is infinite, and otherwise six."""
    reason = "The class is finite (Corollary 3.4)."
    yield "uniform-noise-dependent", Decision(True, (reason,), rule=Ground.FINITE_CLASS)
    if finite_core:
        yield from from_finite_subclass("The class is finite, and its members")


def from_core_and_size(hypotheses: HypothesisClass) -> Iterator[Fact]:
    """What follows from the core of any class, and from its being finite or countable."""
    finite_core = hypotheses.core().is_finite()
    yield from_core(infinite=not finite_core)
    with suppress(Unsettled):  # some kinds cannot always tell their size
        if (infinity := hypotheses.infinity()) is None:
            yield from from_finite_class(finite_core=finite_core)
        elif infinity is Infinite.COUNTABLE:
            yield from_countable_class()


def from_finite_subclass(members: str) -> Iterator[Fact]:
    """What fails for every class with these finitely many members, whose core is finite."""
    share = f"{members} share only finitely many points"
    lemma = f"{share}; a minimal subclass that does so meets Lemma C.2."
    yield "uniform-noise-independent-positives", Decision(False, (lemma,))
    ours = f"{share} (our extension of the proof of Lemma D.2; see noisy/step-1/lean)."
    yield "non-uniform-noise-independent-positives", Decision(False, (ours,))
