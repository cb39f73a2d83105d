"""All that `analyze` says of a class, as plain data that improves while the search runs."""

from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from limitcheck.checkers.kinds.analysis import Analysis
from limitcheck.checkers.kinds.deciding import all_notions, growing_facts
from limitcheck.checkers.kinds.decisions import Decision, Ground, KnownNoise
from limitcheck.checkers.kinds.engines import snapshots
from limitcheck.checkers.kinds.envelopes import show_largest
from limitcheck.checkers.kinds.explanations import explain
from limitcheck.checkers.kinds.implications import known_noise
from limitcheck.checkers.smt.export import exporting
from limitcheck.spec import INF, InputError, Size, Step, limits
from limitcheck.spec.errors import InternalError
from limitcheck.spec.formats import class_data
from limitcheck.spec.formats.descriptions import describe_class
from limitcheck.spec.generation import (
    NOTIONS,
    Bounds,
    HypothesisClass,
    Point,
    Unsettled,
    is_witness,
)
from limitcheck.spec.generation.classes import Cardinality
from limitcheck.spec.judgements import Math, Sentence
from limitcheck.spec.kinds.witnesses import Line, Witness

if TYPE_CHECKING:
    from limitcheck.spec.kinds.families.traps import Trap

_NOT_REACHED = KnownNoise(None, ("The search was stopped before this was looked at.",))

_EXAMPLE_POINTS = 4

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
    examples: Mapping[int, tuple[Point, ...]] = field(default_factory=dict)
    """A short witness at each level at which there are witnesses of every size."""
    known_noise: KnownNoise = _NOT_REACHED
    trap: "Trap | None" = None
    """The trap that needs least noise, if any was found."""
    trap_noise: Size = INF
    """The least known level at which that trap works, or `INF` if it needs unbounded noise."""
    proofs: Mapping[Witness, tuple[str, ...]] = field(default_factory=dict)
    """The steps by which each of the `grounds` proves its bound. They are worked out last."""

    @property
    def grounds(self) -> dict[Witness, Line | None]:
        """The witnesses that the formula needs, each with its line, or None if it shows NC_n = ∞.

        Where NC_n is infinite, a line adds nothing.
        """
        analysis = self.analysis
        quiet = analysis.levels.get(0, Bounds())
        lines = list(analysis.lines)
        if analysis.levels.get(1, quiet).lower is INF:
            lines = [line for line in lines if 0 < line.intercept == quiet.lower][:1]
        schemes = (b.witness for b in analysis.levels.values() if b.lower is INF and b.witness)
        return {**{analysis.lines[line]: line for line in lines}, **dict.fromkeys(schemes)}

    @property
    def formula(self) -> str | None:
        """NC_n for all n in one line, or a lower bound for all n, if either is known."""
        analysis = self.analysis
        largest = show_largest(analysis.lines)
        if analysis.complete:
            return Sentence(Math(f"NC_n = {largest}"))
        quiet, noisy = (analysis.levels.get(noise, Bounds()) for noise in (0, 1))
        if quiet.lower is INF:
            return Sentence(Math("NC_n = ∞"))
        if noisy.lower is INF:
            return Sentence(
                Math("NC_n = ∞"), " for ", Math("n ≥ 1"), ", and ", Math("NC_0"), f" is {quiet}"
            )
        if not analysis.lines:
            return None
        return Sentence(Math(f"NC_n ≥ {largest}"), "; whether that is all is unknown")

    @property
    def settled(self) -> bool:
        """Whether every level has its value, and no search for further lines is open."""
        analysis = self.analysis
        values = [bounds.value for bounds in analysis.levels.values()]
        return None not in values and (analysis.complete or not analysis.lines or INF in values)


def nothing_known(levels: Sequence[int]) -> Summary:
    """The summary before any work is done."""
    undecided = Decision(None, _NOT_REACHED.because)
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


def _with_notions(
    hypotheses: HypothesisClass, summary: Summary
) -> Generator[Summary, None, Summary]:
    """The summary each time that the rules decide more, and at last with all that they say."""
    for facts in growing_facts(hypotheses, summary.analysis):
        latest = replace(summary, notions=all_notions(facts), known_noise=known_noise(facts))
        if traps := tuple(dict.fromkeys(d.certificate for _, d in facts if d.rule is Ground.TRAP)):
            from limitcheck.checkers.kinds.families.siege_facts import cheapest_trap  # needs isl

            if checked := cheapest_trap(hypotheses, traps):
                latest = replace(latest, trap=checked.trap, trap_noise=checked.noise)
        if _progress(latest) > _progress(summary):
            yield (summary := latest)
    yield latest
    return latest


def _progress(summary: Summary) -> tuple[int, bool, Size]:
    decided = sum(decision.holds is not None for decision in summary.notions.values())
    return decided, summary.known_noise.first_failing is not None, -summary.trap_noise


def class_summaries(
    hypotheses: HypothesisClass,
    levels: Sequence[int] = (0, 1, 2, 3),
    engine: str = "closed-form",
    smt2: Path | None = None,
) -> Iterator[Summary]:
    """Ever fuller summaries of a class, under the current deadline. Each one is true."""
    summary = replace(nothing_known(levels), listed=hypotheses.listed() is not None)
    with suppress(InputError):  # a class that was built in Python may have no class file
        summary = replace(
            summary, data=class_data(hypotheses), description=describe_class(hypotheses)
        )
    yield summary
    sample = cache(lambda noise, bounds: _sample(hypotheses, noise, bounds))
    with exporting(smt2, "analyze"):
        for analysis in snapshots(hypotheses, levels, engine):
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
            summary = yield from _with_notions(hypotheses, summary)
    for witness in summary.grounds:
        with suppress(InputError):  # naming points can pass a limit that counting them did not
            proofs = {**summary.proofs, witness: explain(witness, hypotheses)}
            yield (summary := replace(summary, proofs=proofs))
    with suppress(Unsettled, InputError):  # a size may be unknown, or past a limit on counting
        yield (summary := replace(summary, cardinality=hypotheses.cardinality()))
    endless = {n: summary.analysis.levels[n] for n in levels}
    if endless := {n: bounds for n, bounds in endless.items() if bounds.lower is INF}:
        # A witness at the lowest of these levels is one at every higher level.
        short = replace(endless[min(endless)], lower=_EXAMPLE_POINTS)
        if points := _sample(hypotheses, min(endless), short):
            yield replace(summary, examples=dict.fromkeys(endless, points))
