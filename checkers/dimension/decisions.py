"""Answers about notions of generatability, and the implications along which they spread."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import TypeAlias

import networkx as nx

from limitcheck.spec.errors import InternalError
from limitcheck.spec.generation import NOTIONS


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

_NO_NOISE = "a stream without noise is a noisy stream"
_SAME_THRESHOLD = "one threshold can serve every target"
_POSITIVES = "d + n distinct examples at noise n hold d positive ones"
_ENUMERATION = "an enumeration reaches any threshold"

IMPLICATIONS: "nx.DiGraph[str]" = nx.DiGraph(
    (stronger, weaker, {"reason": reason})
    for stronger, weaker, reason in (
        (
            "uniform-noise-independent",
            "uniform-noise-independent-positives",
            "d distinct positive examples are d distinct examples",
        ),
        ("uniform-noise-independent-positives", "uniform-noise-dependent", _POSITIVES),
        (
            "uniform-noise-independent-positives",
            "non-uniform-noise-independent-positives",
            _SAME_THRESHOLD,
        ),
        ("non-uniform-noise-independent-positives", "non-uniform-noise-dependent", _POSITIVES),
        ("uniform-noise-dependent", "non-uniform-noise-dependent", _SAME_THRESHOLD),
        ("uniform-noise-dependent", "uniform", _NO_NOISE),
        ("non-uniform-noise-dependent", "non-uniform", _NO_NOISE),
        ("non-uniform-noise-dependent", "noisy-in-the-limit", _ENUMERATION),
        ("uniform", "non-uniform", _SAME_THRESHOLD),
        ("non-uniform", "noisy-in-the-limit", "Theorem 3.9"),
        ("non-uniform", "in-the-limit", _ENUMERATION),
        ("noisy-in-the-limit", "in-the-limit", _NO_NOISE),
    )
)
"""An edge leads from a notion to a weaker one."""


def consequences(facts: Iterable[Fact]) -> dict[str, Decision]:
    """What the facts decide, each notion by its shortest chain among those that assume least.

    A notion that holds passes down the graph, and one that fails passes up.
    """
    decided: dict[str, Decision] = {}
    for start, fact in facts:
        graph = IMPLICATIONS if fact.holds else IMPLICATIONS.reverse(copy=False)
        for notion, path in nx.single_source_shortest_path(graph, start).items():
            steps = (_step(*edge, holds=bool(fact.holds)) for edge in pairwise(path))
            found = replace(fact, because=(*fact.because, *steps))
            known = decided.get(notion, found)
            if known.holds != found.holds:
                raise InternalError(f"{notion} is decided both ways: {known} and {found}")
            decided[notion] = min(known, found, key=lambda d: (bool(d.assumes), len(d.because)))
    return decided


def _step(known: str, derived: str, *, holds: bool) -> str:
    stronger, weaker = (known, derived) if holds else (derived, known)
    reason = IMPLICATIONS.edges[stronger, weaker]["reason"]
    if holds:
        return f"{_label(stronger)} implies {_label(weaker)}: {reason}."
    return f"{_label(stronger)} would imply {_label(weaker)}, which fails: {reason}."


def _label(notion: str) -> str:
    return f"Definition {NOTIONS[notion].definition}"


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
