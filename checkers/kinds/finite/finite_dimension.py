"""NC_n of a finite class for all n at once: the largest |∩V| + n·|V| over minimal subfamilies V.

The search only proposes subfamilies. The line of each is computed by the spec.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache

from limitcheck.checkers.kinds import Fact, dimension_search, notion_facts
from limitcheck.checkers.kinds.analysis import PROVED_UP_TO, Analysis
from limitcheck.checkers.kinds.decisions import from_core_and_size
from limitcheck.checkers.kinds.envelopes import corners, envelope
from limitcheck.checkers.kinds.finite.transversals import Transversals
from limitcheck.checkers.kinds.finite.venn_outlines import (
    bits,
    explore,
    listed_regions,
    outline_of,
    some_minimal_subfamily,
)
from limitcheck.spec.errors import InternalError
from limitcheck.spec.generation import FiniteClass
from limitcheck.spec.kinds.finite.brute_dimension import minimal_subfamilies
from limitcheck.spec.kinds.witnesses import InvalidWitness, Line, MinimalSubfamily
from limitcheck.spec.sets.region_sets import RegionSet

CLOSED_FORM = (
    "that our search missed no subfamily in the closed form for NC_n, which itself is the theorem "
    "noisy/definition-3.2/lean"
)


@dimension_search.register(FiniteClass)
def finite_engine(hypotheses: FiniteClass, levels: Sequence[int], /) -> Iterator[Analysis]:
    """The search by the closed form. It needs no solver."""
    if not hypotheses.core().is_finite():
        # Every closure holds the core, so by the definition itself nothing is a witness.
        yield Analysis.of_lines({}, levels, assumes=())
        return
    small = len(hypotheses.members) <= PROVED_UP_TO
    assumes = () if small else (CLOSED_FORM,)

    @cache
    def certified(family: int) -> tuple[Line, MinimalSubfamily]:
        witness = MinimalSubfamily(tuple(hypotheses.members[i].name for i in bits(family)))
        try:
            return witness.line(hypotheses), witness
        except InvalidWitness as reason:
            raise InternalError(f"{witness} was proposed, but {reason}") from None

    def leading(found: Mapping[Line, int]) -> dict[Line, MinimalSubfamily]:
        proposed = envelope(found)
        lines = dict(certified(found[line]) for line in proposed)
        if list(lines) != proposed:
            raise InternalError(f"{proposed} was proposed, but the spec finds {lines}")
        return lines

    members = len(hypotheses.members)
    if isinstance(hypotheses.universe, RegionSet):
        search = Transversals(outline_of(members, listed_regions(hypotheses, hypotheses.universe)))
    else:
        first = some_minimal_subfamily(hypotheses)
        yield Analysis.of_lines(dict([certified(first)]), levels, assumes=assumes, complete=False)
        search = Transversals(outline_of(members, explore(hypotheses)), lambda v: certified(v)[0])
        search.record(first, certified(first)[0])
    ceiling = search.ceiling()
    for _ in search.run():
        so_far = Analysis.of_lines(leading(search.best), levels, assumes=assumes, complete=False)
        bounds = {n: replace(known, upper=ceiling.at(n)) for n, known in so_far.levels.items()}
        yield replace(so_far, levels=bounds)
    if small:
        _recheck(hypotheses, envelope(search.best))
    yield Analysis.of_lines(leading(search.best), levels, assumes=assumes)


@notion_facts.register(FiniteClass)
def _notions(hypotheses: FiniteClass, analysis: Analysis, _: Sequence[Fact]) -> Iterator[Fact]:
    """The size of the core decides all nine. A class with a line has a finite one."""
    return from_core_and_size(hypotheses, finite_core=bool(analysis.lines))


def _recheck(hypotheses: FiniteClass, lines: Sequence[Line]) -> None:
    """Compare with the spec's closed form. That is convex, so the corners decide for every n."""
    for subfamily in minimal_subfamilies(hypotheses):
        other = subfamily.line(hypotheses)
        steeper = not lines or other.slope > lines[-1].slope
        if steeper or any(other.at(n) > line.at(n) for n, line in corners(lines)):
            raise InternalError(f"the search for NC_n missed the line {other} of {subfamily}")
