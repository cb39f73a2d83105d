"""Choosing the engine for a class, and offering it to generators, adversaries and strategies."""

from collections import deque
from collections.abc import Iterator, Sequence

from limitcheck.checkers.assumptions import assume
from limitcheck.checkers.kinds import dimension_search
from limitcheck.checkers.kinds.analysis import Analysis
from limitcheck.spec import INF, InputError, Size
from limitcheck.spec.counts import natural
from limitcheck.spec.generation import Bounds, HypothesisClass, settle

ENGINES = ("closed-form", "z3")


def snapshots(
    hypotheses: HypothesisClass, levels: Sequence[int], engine: str = "closed-form"
) -> Iterator[Analysis]:
    """The search of the named engine for this kind of class. Only the one chosen is imported."""
    if engine not in ENGINES:
        raise InputError(f"unknown engine {engine!r}; choose from {', '.join(ENGINES)}")
    if engine == "z3" and hypotheses.listed() is not None:
        from limitcheck.checkers.kinds.finite.raw import raw_engine

        return raw_engine(hypotheses, levels)
    return dimension_search(hypotheses, levels)


def analyze(
    hypotheses: HypothesisClass, levels: Sequence[int] = (), *, engine: str = "closed-form"
) -> Analysis:
    """NC_n for all n where that can be found, with bounds at the given levels and at 0 and 1.

    What the usual engine finds is kept on the class, and is searched for again only if it leaves
    open something that is asked for, since more time might then help.
    """
    memory = vars(hypotheses) if engine == ENGINES[0] else {}
    if (kept := memory.get("_analysis")) is not None:
        known: Analysis = kept.with_levels(levels)
        if known.settled or (levels and all(known.at(n).value is not None for n in levels)):
            return known
    found = memory["_analysis"] = deque(snapshots(hypotheses, levels, engine), maxlen=1).pop()
    return found


def fast_dimension(hypotheses: HypothesisClass, noise: int, /) -> Iterator[Bounds]:
    """The fastest `Dimension`. It searches once for each class, whatever levels are asked."""
    noise = natural(noise, "a noise level")
    bounds = analyze(hypotheses, [noise]).at(noise)
    if bounds.upper is not INF:
        assume(bounds.assumes)
    yield bounds


def nc(hypotheses: HypothesisClass, noise: int) -> Size:
    """NC_n, as an integer or `INF`. Raises `Unsettled` if the search ends without an answer."""
    return settle(fast_dimension, hypotheses, noise).lower
