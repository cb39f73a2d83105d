"""All that `analyze` says of a class, as plain data that improves while the search runs."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any

from limitcheck.checkers.dimension.analysis import Analysis
from limitcheck.checkers.dimension.decisions import Decision
from limitcheck.checkers.dimension.engines import choose_engine
from limitcheck.checkers.smt.export import exporting
from limitcheck.spec import INF, Step, limits
from limitcheck.spec.errors import InternalError
from limitcheck.spec.formats import class_data, load_class
from limitcheck.spec.formats.descriptions import describe_class
from limitcheck.spec.generation import (
    NOTIONS,
    Bounds,
    FiniteClass,
    HypothesisClass,
    Point,
    is_witness,
)
from limitcheck.spec.generation.classes import Cardinality

_REPLAYED_POINTS = 200
"""Every witness is certified by the spec. One this small also goes through `closure` itself."""


@dataclass(frozen=True)
class Summary:
    """A class and what is known of it. `samples` lists the witnesses that are small enough."""

    analysis: Analysis
    notions: Mapping[str, Decision]
    samples: Mapping[int, tuple[Point, ...]] = field(default_factory=dict)
    data: Mapping[str, Any] | None = None
    description: tuple[Step, ...] = ()
    cardinality: Cardinality | None = None
    listed: bool = False
    """Whether the class lists its members, so that upper bounds can be found with no solver."""

    @property
    def settled(self) -> bool:
        """Whether every level has its value, and no search for further lines is open."""
        analysis = self.analysis
        values = [bounds.value for bounds in analysis.levels.values()]
        return None not in values and (analysis.complete or not analysis.lines or INF in values)


def nothing_known(levels: Sequence[int]) -> Summary:
    """The summary before any work is done."""
    undecided = Decision(None, ("The search was stopped before this was looked at.",))
    return Summary(Analysis(dict.fromkeys(levels, Bounds()), {}), dict.fromkeys(NOTIONS, undecided))


def _sample(hypotheses: HypothesisClass, noise: int, bounds: Bounds) -> tuple[Point, ...] | None:
    size = bounds.lower
    if size is INF or size > limits.LISTED_POINTS:
        return None
    if size == 0 or bounds.witness is None:
        return ()
    points = tuple(bounds.witness.sample(hypotheses, noise, size))
    if len(points) != size or (
        size <= _REPLAYED_POINTS and not is_witness(hypotheses, points, noise)
    ):
        raise InternalError(f"{bounds.witness} does not replay at noise {noise}")
    return points


def summaries(
    name: str, levels: Sequence[int], engine: str, smt2: Path | None = None
) -> Iterator[Summary]:
    """Ever fuller summaries of the class in a file. Whichever comes last is true."""
    hypotheses = load_class(name)
    summary = replace(
        nothing_known(levels),
        data=class_data(hypotheses),
        description=describe_class(hypotheses),
        listed=isinstance(hypotheses, FiniteClass),
    )
    yield summary
    # networkx is slow to import, so it loads here, while the command loads its own libraries.
    from limitcheck.checkers.dimension.notions import decide_notions

    sample = cache(lambda noise, bounds: _sample(hypotheses, noise, bounds))
    with exporting(smt2, "analyze"):
        for analysis in choose_engine(hypotheses, engine)(hypotheses, levels):
            had_witness = any(summary.samples.values())
            summary = replace(summary, analysis=analysis, samples={})
            # A deadline must not trade a listed witness for a slightly better bound without one.
            if summary.settled or not had_witness:
                yield summary
            listed = {
                n: sample(n, replace(analysis.levels[n], upper=INF, assumes=())) for n in levels
            }
            samples = {n: points for n, points in listed.items() if points is not None}
            yield (summary := replace(summary, samples=samples))
            yield (summary := replace(summary, notions=decide_notions(hypotheses, analysis)))
    yield replace(summary, cardinality=hypotheses.cardinality())
