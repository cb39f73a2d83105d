"""Which notions of generatability a class has. docs/notions.md proves the steps that are ours."""

from collections.abc import Iterator
from itertools import islice

from limitcheck.checkers.dimension.analysis import Analysis
from limitcheck.checkers.dimension.decisions import Decision, Fact, consequences
from limitcheck.spec import INF
from limitcheck.spec.generation import NOTIONS, FiniteClass, HypothesisClass, Infinite

__all__ = ["Decision", "decide_notions"]

_MEMBERS_TRIED = 12


def decide_notions(hypotheses: HypothesisClass, analysis: Analysis) -> dict[str, Decision]:
    """All nine notions, each decided if a theorem decides it from what the analysis knows.

    This does set arithmetic on the class, so run it where a deadline can stop it.
    """
    core = _from_core(hypotheses, analysis)
    facts = [core, *_from_levels(analysis), *_from_slopes(analysis)]
    if not core[1].holds:
        facts += _from_members(hypotheses)
    decided = consequences(facts)
    return {notion: decided.get(notion) or _undecided(notion) for notion in NOTIONS}


def _from_core(hypotheses: HypothesisClass, analysis: Analysis) -> Fact:
    """Every closure contains the core, and at noise 1 the core is the closure of any one point."""
    assumes: tuple[str, ...] = ()
    if analysis.lines or any(bounds.lower > 0 for bounds in analysis.levels.values()):
        infinite = False
    elif isinstance(hypotheses, FiniteClass) and analysis.complete:
        infinite, assumes = True, analysis.assumes
    else:
        infinite = not hypotheses.core().is_finite()
    reason = f"The hypotheses share {'infinitely' if infinite else 'only finitely'} many points"
    return "uniform-noise-independent", Decision(infinite, (f"{reason} (Theorem 3.1).",), assumes)


def _from_levels(analysis: Analysis) -> Iterator[Fact]:
    if analysis.complete:
        reason = "NC_n is finite for every n (Theorem 3.3)."
        yield "uniform-noise-dependent", Decision(True, (reason,), analysis.assumes)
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
        yield notion, Decision(finite, (reason,), bounds.assumes if finite else ())


def _from_slopes(analysis: Analysis) -> Iterator[Fact]:
    notion = "uniform-noise-independent-positives"
    steepest = max(analysis.lines, key=lambda line: line.slope, default=None)
    if steepest is not None and steepest.slope > 1:
        reason = f"NC_n ≥ {steepest}, so NC_n − n is unbounded (Theorem C.3)."
        yield notion, Decision(False, (reason,))
    elif analysis.complete:
        reason = f"NC_n = {steepest or 0}, so NC_n − n is bounded (Theorem C.3)."
        yield notion, Decision(True, (reason,), analysis.assumes)


def _from_members(hypotheses: HypothesisClass) -> Iterator[Fact]:
    """What the members themselves decide, in a class whose core is finite."""
    cardinality = None if isinstance(hypotheses, FiniteClass) else hypotheses.cardinality()
    if not isinstance(cardinality, Infinite):
        finite = "The class is finite (Corollary 3.4)."
        yield "uniform-noise-dependent", Decision(True, (finite,))
        yield from _from_finite_core("The class is finite, and its members")
        return
    if cardinality is Infinite.COUNTABLE:
        countable = "The class is countable (Corollary 3.7)."
        yield "non-uniform-noise-dependent", Decision(True, (countable,))
    shared, names = hypotheses.universe, []
    for member in islice(hypotheses, _MEMBERS_TRIED):
        shared &= member.support
        names.append(member.name)
        if shared.is_finite():
            yield from _from_finite_core(f"The members {', '.join(names)}")
            return


def _from_finite_core(members: str) -> Iterator[Fact]:
    share = f"{members} share only finitely many points"
    lemma = f"{share}; a minimal subclass that does so meets Lemma C.2."
    yield "uniform-noise-independent-positives", Decision(False, (lemma,))
    ours = f"{share} (our extension of the proof of Lemma D.2)."
    yield "non-uniform-noise-independent-positives", Decision(False, (ours,))


def _undecided(notion: str) -> Decision:
    if notion in ("uniform", "uniform-noise-dependent", "uniform-noise-independent-positives"):
        return Decision(None, ("A theorem decides this from NC_n, which is not settled.",))
    return Decision(None, ("No theorem that limitcheck applies decides this for the class.",))
