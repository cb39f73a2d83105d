"""Answers about notions of generatability, and the theorems that give the first ones."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import TypeAlias


@dataclass(frozen=True)
class Decision:
    """Whether a class is generatable in one sense. `holds` is None where no theorem decides."""

    holds: bool | None
    because: tuple[str, ...]
    """The chain of reasons: sentences that lead from a fact about the class to the answer."""

    assumes: tuple[str, ...] = ()
    """What the chain takes on trust. Each is a phrase that can follow the word "assumes"."""


Fact: TypeAlias = tuple[str, Decision]
"""A notion's id, and what one theorem says of it."""


def from_core(*, infinite: bool, assumes: tuple[str, ...] = ()) -> Fact:
    """What Theorem 3.1 makes of the size of the core."""
    reason = f"The hypotheses share {'infinitely' if infinite else 'only finitely'} many points"
    return "uniform-noise-independent", Decision(infinite, (f"{reason} (Theorem 3.1).",), assumes)


def from_finite_class(decided: Mapping[str, Decision]) -> Iterator[Fact]:
    """A finite class has all nine notions if its core is infinite, and otherwise six."""
    yield "uniform-noise-dependent", Decision(True, ("The class is finite (Corollary 3.4).",))
    core = decided.get("uniform-noise-independent")
    if core is not None and not core.holds:
        yield from from_finite_subclass("The class is finite, and its members")


def from_finite_subclass(members: str) -> Iterator[Fact]:
    """What fails for every class with these finitely many members, whose core is finite."""
    share = f"{members} share only finitely many points"
    lemma = f"{share}; a minimal subclass that does so meets Lemma C.2."
    yield "uniform-noise-independent-positives", Decision(False, (lemma,))
    ours = f"{share} (our extension of the proof of Lemma D.2)."
    yield "non-uniform-noise-independent-positives", Decision(False, (ours,))
