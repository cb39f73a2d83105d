"""Choosing the engine for a class, and offering it to generators, adversaries and strategies."""

from collections import deque
from collections.abc import Iterator, Sequence

from limitcheck.checkers.assumptions import assume
from limitcheck.checkers.kinds import dimension_search
from limitcheck.checkers.kinds.analysis import Analysis
from limitcheck.spec import INF, InputError, Size
from limitcheck.spec.counts import natural
from limitcheck.spec.generation import Bounds, HypothesisClass, settle


def snapshots(
    hypotheses: HypothesisClass, levels: Sequence[int], engine: str = "closed-form"
) -> Iterator[Analysis]:
    """The search of the named engine for this kind of class. Only the one chosen is imported."""
    if engine not in ("closed-form", "z3"):
        raise InputError(f"unknown engine {engine!r}; choose from closed-form, z3")
    if engine == "z3" and hypotheses.listed() is not None:
        from limitcheck.checkers.kinds.finite.raw import raw_engine

        return raw_engine(hypotheses, levels)
    return dimension_search(hypotheses, levels)


def analyze(
    hypotheses: HypothesisClass, levels: Sequence[int] = (), *, engine: str = "closed-form"
) -> Analysis:
    """NC_n for all n where that can be found, with bounds at the given levels and at 0 and 1."""
    return deque(snapshots(hypotheses, levels, engine), maxlen=1).pop()


def _analysis(hypotheses: HypothesisClass) -> Analysis:
    """An analysis with no open level is kept on the class. More time might improve any other."""
    analysis: Analysis = vars(hypotheses).get("_analysis") or analyze(hypotheses)
    if all(bounds.value is not None for bounds in analysis.levels.values()):
        vars(hypotheses)["_analysis"] = analysis
    return analysis


def fast_dimension(hypotheses: HypothesisClass, noise: int, /) -> Iterator[Bounds]:
    """The fastest `Dimension`. It searches once for each class, whatever levels are asked."""
    noise = natural(noise, "a noise level")
    analysis = _analysis(hypotheses)
    if noise in analysis.levels:
        bounds = analysis.levels[noise]
    elif analysis.complete:
        bounds = analysis.from_lines(noise)
    elif analysis.levels[1].lower is INF:
        bounds = analysis.levels[1]
    else:
        bounds = analyze(hypotheses, [noise]).levels[noise]
    if bounds.upper is not INF:
        assume(bounds.assumes)
    yield bounds


def nc(hypotheses: HypothesisClass, noise: int) -> Size:
    """NC_n, as an integer or `INF`. Raises `Unsettled` if the search ends without an answer."""
    return settle(fast_dimension, hypotheses, noise).lower
