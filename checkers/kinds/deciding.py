"""Which notions of generatability a class has. docs/notions.md proves the steps that are ours."""

from collections.abc import Iterable, Iterator

from limitcheck.checkers.kinds import notion_facts
from limitcheck.checkers.kinds.analysis import Analysis
from limitcheck.checkers.kinds.decisions import (
    Decision,
    Fact,
    Ground,
    from_core,
)
from limitcheck.checkers.kinds.implications import consequences
from limitcheck.spec import INF
from limitcheck.spec.generation import NOTIONS, Bounds, HypothesisClass

_CHARACTERISED = (
    "uniform",
    "uniform-noise-independent",
    "uniform-noise-dependent",
    "uniform-noise-independent-positives",
)


def decide_notions(hypotheses: HypothesisClass, analysis: Analysis) -> dict[str, Decision]:
    """All nine notions, each decided if a theorem decides it from the analysis or from the class.

    The rules for the class's kind do a bounded amount of work, under the current deadline.
    """
    *_, facts = growing_facts(hypotheses, analysis)
    return all_notions(facts)


def growing_facts(hypotheses: HypothesisClass, analysis: Analysis) -> Iterator[list[Fact]]:
    """The facts that NC_n gives, and the list again each time that the class's kind adds one."""
    known = [*_from_core(analysis), *_from_levels(analysis), *_from_slopes(analysis)]
    yield (facts := known)
    for fact in notion_facts(hypotheses, analysis, known):
        yield (facts := [*facts, fact])


def all_notions(facts: Iterable[Fact]) -> dict[str, Decision]:
    """What the facts say of each notion, in the order of `NOTIONS`, or why they say nothing."""
    decided = consequences(facts)
    return {notion: decided.get(notion) or _undecided(notion) for notion in NOTIONS}


def _by_dimension(holds: bool, reason: str, assumes: tuple[str, ...]) -> Decision:
    """Only a yes rests on an upper bound. A no has a witness, which the spec has checked."""
    return Decision(holds, (reason,), assumes if holds else (), Ground.DIMENSION)


def _from_core(analysis: Analysis) -> Iterator[Fact]:
    """Every closure contains the core, and at noise 1 the core is the closure of any one point."""
    if analysis.lines or any(bounds.lower > 0 for bounds in analysis.levels.values()):
        yield from_core(infinite=False)
    elif (noisy := analysis.levels.get(1, Bounds())).upper == 0:
        yield from_core(infinite=True, assumes=noisy.assumes)


def _from_levels(analysis: Analysis) -> Iterator[Fact]:
    if analysis.complete:
        reason = "NC_n is finite for every n (Theorem 3.3)."
        yield "uniform-noise-dependent", _by_dimension(True, reason, analysis.assumes)
    for noise, bounds in sorted(analysis.levels.items()):
        if bounds.lower is not INF and bounds.upper is INF:
            continue
        finite = bounds.upper is not INF
        value = f"NC_{noise} {'≤' if bounds.value is None else '='} {bounds.upper}"
        if noise == 0:
            notion, reason = "uniform", f"C = {value} (Theorem B.2)."
        elif finite:
            notion = "uniform-noise-dependent"
            reason = f"{value}, so NC_n is finite for every n (Li and Zhang; Theorem 3.3)."
        else:
            notion, reason = "uniform-noise-dependent", f"{value} (Theorem 3.3)."
        yield notion, _by_dimension(finite, reason, bounds.assumes)


def _from_slopes(analysis: Analysis) -> Iterator[Fact]:
    notion = "uniform-noise-independent-positives"
    steepest = max(analysis.lines, key=lambda line: line.slope, default=None)
    if steepest is not None and steepest.slope > 1:
        reason = f"NC_n ≥ {steepest}, so NC_n − n is unbounded (Theorem C.3)."
        yield notion, _by_dimension(False, reason, ())
    elif analysis.complete:
        reason = f"NC_n = {steepest or 0}, so NC_n − n is bounded (Theorem C.3)."
        yield notion, _by_dimension(True, reason, analysis.assumes)


def _undecided(notion: str) -> Decision:
    if notion in _CHARACTERISED:
        return Decision(None, ("A theorem decides this from NC_n, which is not settled.",))
    return Decision(None, ("No theorem was found whose premises the class is known to meet.",))
