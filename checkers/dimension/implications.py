"""The implications between notions of generatability, along which answers spread."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

import networkx as nx

from limitcheck.checkers.dimension.decisions import Decision, Fact
from limitcheck.spec.errors import InternalError
from limitcheck.spec.generation import NOTIONS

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
