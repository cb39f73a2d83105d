"""NC_n of a class of families.

A *line* is a lower bound c + r·n, and the search for lines ends when Z3 rules out any higher one. A
*scheme* is a pattern of witnesses of every size, which shows NC_n = ∞. The searches share the time.
"""

from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from itertools import islice

from limitcheck.checkers.kinds import dimension_search
from limitcheck.checkers.kinds.analysis import Analysis
from limitcheck.checkers.kinds.envelopes import envelope
from limitcheck.checkers.kinds.families.extents import (
    STEPS_PER_SECOND,
    OutOfSteps,
    limited,
    steps_left,
)
from limitcheck.checkers.kinds.families.schemes import Scheme, scheme_search
from limitcheck.checkers.kinds.families.staircase import Staircase, Step
from limitcheck.checkers.runner.deadlines import Deadline, Stopped, current_deadline
from limitcheck.checkers.runner.pools import allowed_jobs
from limitcheck.checkers.runner.processes import Worker
from limitcheck.spec import INF
from limitcheck.spec.errors import InternalError
from limitcheck.spec.generation import Bounds, FiniteClass
from limitcheck.spec.kinds.families.family_classes import FamilyClass
from limitcheck.spec.kinds.witnesses import Line

SECONDS = 55.0
"""Where no deadline is set, the searches give up after this long."""

_SEARCHING = 0.92
"""The share of the time left that the searches take. The rest is for reporting what they found."""

LISTED_MEMBERS = 200
"""A finite class of at most so many members is listed, and left to the finite engine."""

_SHARES = {("lines", 0): 6, ("lines", 1): 6, ("schemes", 0): 4, ("schemes", 1): 1}
"""Of the time. An NC_0 that stays open is mostly infinite; NC_1 alone seldom is."""

_RARELY_FINITE = range(5, 9)
"""A line that reaches one more of these slopes doubles the share of the schemes at level 1."""

_ALONE_SECONDS = 0.5
_SECOND_SEED = 1000

UPPER_BOUND = (
    "Z3's answer that the class has no higher line (a lower bound c + r·n; the query is ours, and "
    "noisy/lines/lean proves that the lines determine NC_n)"
)


@dimension_search.register(FamilyClass)
def family_engine(hypotheses: FamilyClass, levels: Sequence[int], /) -> Iterator[Analysis]:
    """The search for classes with families. Its last bounds may still be open."""
    left = current_deadline(SECONDS).remaining()
    deadline = Deadline(left and _SEARCHING * left)
    yield Analysis.unknown(levels)
    try:
        steps = steps_left(deadline)
        if not limited(steps, hypotheses.core).is_finite():
            # Every closure holds the core, so by the definition itself nothing is a witness.
            yield Analysis.of_lines({}, levels, assumes=())
            return
        staircase = limited(steps, lambda: Staircase(hypotheses))
    except OutOfSteps:
        return
    if finite := _listed(hypotheses):
        yield from dimension_search(finite, levels)
    else:
        with closing(_second_search(staircase, deadline)) as second:
            yield from _search(staircase, levels, deadline, second)


def _search(
    staircase: Staircase, levels: Sequence[int], deadline: Deadline, second: Iterator[int]
) -> Iterator[Analysis]:
    """Four searches take turns: for lines and for schemes, at the levels 0 and 1."""
    search = partial(scheme_search, staircase.hypotheses, staircase.compass)
    searches = [search(0, deadline, staircase.hints), search(1, deadline)]
    schemes: dict[int, Scheme] = {}
    spent, start = dict.fromkeys(_SHARES, 0.0), deadline.elapsed()
    if scheme := next(searches[0]):  # The first guess shows most infinite NC_0, and spares Z3.
        yield _snapshot(staircase, {0: scheme}, levels)
        return
    spent["schemes", 0] = (deadline.elapsed() - start) / _SHARES["schemes", 0]
    try:
        limited(steps_left(deadline), lambda: staircase.formulas)
    except OutOfSteps:
        return
    last, taken = None, 0
    while True:
        if (now := _snapshot(staircase, schemes, levels)) != last:
            yield (last := now)
        # Lines of slope 1 decide level 0. The steeper ones matter only while NC_1 may be finite.
        corners = staircase.open_corners()
        open_at = [[c for c in corners if c.slope == 1], [c for c in corners if c.slope > 1]]
        # With the slopes bounded, NC_1 is infinite only if NC_0 is.
        unbounded = now.levels[0].upper is INF, not staircase.too_steep
        useful = [
            (kind, level)
            for kind, level in spent
            if now.levels[level].lower is not INF
            and (open_at[level] if kind == "lines" else unbounded[level])
        ]
        start = deadline.elapsed()
        if not useful or deadline.passed:
            return
        turn = kind, level = min(useful, key=spent.__getitem__)
        if kind == "lines":
            others = [corner for corner in open_at[level] if corner.slope != taken]
            staircase.advance(others or open_at[level], deadline)
        elif scheme := next(searches[level]):
            schemes[level] = scheme
        doublings = sum(slope <= staircase.steepest for slope in _RARELY_FINITE)
        share = _SHARES[turn] * (2**doublings if turn == ("schemes", 1) else 1)
        spent[turn] += (deadline.elapsed() - start) / share
        taken = next(second, 0)


def _second_search(staircase: Staircase, deadline: Deadline) -> Generator[int, None, None]:
    """Once the search proves slow, another process takes the steepest corners that are open.

    Each `next` adds to the staircase what that process has found, and gives the slope that it is
    at, or 0. When those corners are closed, a new process starts with all that is known by then.
    """
    from limitcheck.checkers.smt.gateway import is_recording

    def from_slope(least: int) -> list[Line]:
        return [corner for corner in staircase.open_corners() if corner.slope >= least]

    def steps(least: int) -> Iterator[Step]:
        while (corners := from_slope(least)) and not deadline.passed:
            yield staircase.advance(corners[-1:], deadline, _SECOND_SEED)

    while deadline.elapsed() < _ALONE_SECONDS:
        yield 0
    # Queries that are written to files must all be numbered by one process.
    while allowed_jobs.get() > 1 and not is_recording() and (corners := from_slope(1)):
        least = corners[-1].slope
        try:
            with closing(Worker([partial(steps, least)])) as worker, suppress(StopIteration):
                worker.begin(0)
                while corners := from_slope(least):
                    yield corners[-1].slope
                    while worker.pipe.poll():
                        staircase.learn(*worker.receive())
        except Stopped:
            return


def _listed(hypotheses: FamilyClass) -> FiniteClass | None:
    """The same class as a list, if it is soon seen to be a short one."""

    def listing() -> FiniteClass | None:
        members = [] if hypotheses.infinity() else list(islice(hypotheses, LISTED_MEMBERS + 1))
        short = 0 < len(members) <= LISTED_MEMBERS
        return FiniteClass(hypotheses.universe, members) if short else None

    try:
        return limited(STEPS_PER_SECOND, listing)
    except OutOfSteps:
        return None


def _snapshot(
    staircase: Staircase, schemes: Mapping[int, Scheme], levels: Sequence[int]
) -> Analysis:
    lines = {line: staircase.lines[line] for line in envelope(staircase.lines)}
    complete = not staircase.open_corners()
    assumes = (UPPER_BOUND,) if complete else ()
    analysis = Analysis.of_lines(lines, levels, assumes=assumes, complete=complete)
    bounds = {}
    for noise, known in analysis.levels.items():
        upper = staircase.upper(noise)
        scheme = next((schemes[level] for level in sorted(schemes) if level <= noise), None)
        if scheme is None:
            assumes = () if upper is INF else (UPPER_BOUND,)
            bounds[noise] = replace(known, upper=upper, assumes=assumes)
        elif upper is INF:
            bounds[noise] = Bounds(INF, INF, scheme)
        else:
            raise InternalError(f"Z3 found NC_{noise} ≤ {upper}, but {scheme!r} shows it infinite")
    return replace(analysis, levels=bounds)
