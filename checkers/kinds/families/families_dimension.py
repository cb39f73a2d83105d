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
from limitcheck.checkers.kinds.finite.finite_dimension import finite_engine
from limitcheck.checkers.runner.deadlines import Deadline, Stopped, current_deadline
from limitcheck.checkers.runner.pools import allowed_jobs
from limitcheck.checkers.runner.processes import Worker
from limitcheck.checkers.smt.gateway import is_recording
from limitcheck.spec import INF
from limitcheck.spec.errors import InternalError
from limitcheck.spec.generation import Bounds, FiniteClass
from limitcheck.spec.kinds.families.family_classes import FamilyClass

SECONDS = 55.0
"""Where no deadline is set, the searches give up after this long."""

_SEARCHING = 0.92
"""The share of the time left that the searches take. The rest is for reporting what they found."""

LISTED_MEMBERS = 200
"""A finite class of at most so many members is listed, and left to the finite engine."""

_SHARES = {("lines", 0): 6, ("lines", 1): 6, ("schemes", 0): 4, ("schemes", 1): 1}
"""Of the time. An NC_0 that stays open is mostly infinite; NC_1 alone seldom is."""

_ALONE_SECONDS = 1.0
_SECOND_SEED = 1001
"""It is odd, so that the second search starts with the simplex that the first is not using."""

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
        yield from finite_engine(finite, levels)
    else:
        with closing(_second_search(staircase, deadline)) as second:
            yield from _search(staircase, levels, deadline, second)


def _search(
    staircase: Staircase, levels: Sequence[int], deadline: Deadline, second: Iterator[None]
) -> Iterator[Analysis]:
    """Four searches take turns: for lines and for schemes, at the levels 0 and 1."""
    search = partial(scheme_search, staircase.hypotheses, staircase.compass)
    searches = [search(0, deadline, staircase.hints), search(1, deadline)]
    schemes: dict[int, Scheme] = {}
    spent = dict.fromkeys(_SHARES, 0.0)
    last = None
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
            staircase.advance(open_at[level], deadline)
        elif scheme := next(searches[level]):
            schemes[level] = scheme
        spent[turn] += (deadline.elapsed() - start) / _SHARES[turn]
        next(second, None)


def _second_search(staircase: Staircase, deadline: Deadline) -> Generator[None, None, None]:
    """Once the search proves slow, another process also asks about the steepest corner.

    Each `next` adds to the staircase what that process has found since the last.
    """

    def steps() -> Iterator[Step]:
        while (corners := staircase.open_corners()) and not deadline.passed:
            yield staircase.advance(corners[-1:], deadline, _SECOND_SEED)

    while deadline.elapsed() < _ALONE_SECONDS:
        yield
    # Queries that are written to files must all be numbered by one process.
    if allowed_jobs.get() > 1 and not is_recording():
        with closing(Worker([steps])) as worker, suppress(StopIteration, Stopped):
            worker.begin(0)
            while True:
                while worker.pipe.poll():
                    staircase.learn(*worker.receive())
                yield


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
