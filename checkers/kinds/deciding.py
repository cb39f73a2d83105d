"""Which notions of generatability a class has. docs/theory.md proves the steps that are ours."""

from collections.abc import Iterable, Iterator
from itertools import chain

from limitcheck.checkers.kinds import dimension_search, notion_facts
from limitcheck.checkers.kinds.analysis import Analysis
from limitcheck.checkers.kinds.decisions import Decision, Fact, by_criterion, from_core
from limitcheck.checkers.kinds.implications import consequences
from limitcheck.checkers.kinds.notion_laws import CRITERIA, Condition
from limitcheck.spec import INF
from limitcheck.spec.generation import NOTIONS, HypothesisClass


def decide_notions(hypotheses: HypothesisClass, analysis: Analysis) -> dict[str, Decision]:
    """All nine notions, each decided if a theorem decides it from the analysis or from the class.

    The rules for the class's kind do a bounded amount of work, under the current deadline.
    """
    *_, facts = growing_facts(hypotheses, analysis)
    return all_notions(facts)


def decide_notion(hypotheses: HypothesisClass, notion: str) -> Decision:
    """One notion, with no more work than it needs. NC_n is sought only until it gives an answer."""
    for analysis in chain([Analysis.unknown(())], dimension_search(hypotheses, ())):
        for facts in growing_facts(hypotheses, analysis):
            if decision := consequences(facts).get(notion):
                return decision
    return _undecided(notion)


def growing_facts(hypotheses: HypothesisClass, analysis: Analysis) -> Iterator[list[Fact]]:
    """The facts that NC_n gives, and the list again each time that the class's kind adds one."""
    known = list(dimension_facts(analysis))
    yield list(known)
    for fact in notion_facts(hypotheses, analysis, known):
        known.append(fact)
        yield list(known)


def all_notions(facts: Iterable[Fact]) -> dict[str, Decision]:
    """What the facts say of each notion, in the order of `NOTIONS`, or why they say nothing."""
    decided = consequences(facts)
    return {notion: decided.get(notion) or _undecided(notion) for notion in NOTIONS}


def dimension_facts(analysis: Analysis) -> Iterator[Fact]:
    """What the four criteria make of the bounds on NC_n."""
    # Every closure contains the core, and at noise 1 the core is the closure of any one point.
    if analysis.lines or any(bounds.lower > 0 for bounds in analysis.levels.values()):
        yield from_core(infinite=False)
    elif analysis.at(1).upper == 0:
        yield from_core(infinite=True, assumes=analysis.at(1).assumes)

    noisy, gentle = Condition.FINITE_WITH_NOISE, Condition.SLOPE_AT_MOST_ONE
    if analysis.complete:
        yield by_criterion(noisy, True, "NC_n is finite for every n", analysis.assumes)
    for noise, bounds in sorted(analysis.levels.items()):
        if (finite := bounds.upper is not INF) or bounds.lower is INF:
            finding = f"NC_{noise} {'≤' if bounds.value is None else '='} {bounds.upper}"
            if noise and finite:
                finding += ", so by Li and Zhang NC_n is finite for every n"
            condition = noisy if noise else Condition.FINITE_WITHOUT_NOISE
            yield by_criterion(condition, finite, finding, bounds.assumes)

    steepest = max(analysis.lines, key=lambda line: line.slope, default=None)
    if steepest is not None and steepest.slope > 1:
        yield by_criterion(gentle, False, f"NC_n ≥ {steepest}, so NC_n − n is unbounded")
    elif analysis.complete:
        finding = f"NC_n = {steepest or 0}, so NC_n − n is bounded"
        yield by_criterion(gentle, True, finding, analysis.assumes)


def _undecided(notion: str) -> Decision:
    if any(criterion.notion == notion for criterion in CRITERIA):
        return Decision(None, ("A theorem decides this from NC_n, which is not settled.",))
    return Decision(None, ("No theorem was found whose premises the class is known to meet.",))
