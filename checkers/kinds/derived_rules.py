"""NC_n and the notions of a class made from others: by unions, of blocks, or by finite changes.

Families that give every sample the same closure have the same NC_n. Where there are none, NC_n is
bounded by subclasses, and by a special class that includes this one. Such families may differ in
the other notions, so those come from related classes.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from limitcheck.checkers.kinds import Analysis, Decision, Fact, dimension_search, notion_facts
from limitcheck.checkers.kinds.caching import class_cache
from limitcheck.checkers.kinds.decisions import from_core_and_size
from limitcheck.checkers.kinds.envelopes import envelope
from limitcheck.checkers.kinds.explanations import explain
from limitcheck.checkers.kinds.families.extents import STEPS_PER_SECOND, OutOfSteps, limited
from limitcheck.checkers.kinds.relatives import from_relatives
from limitcheck.checkers.runner.deadlines import current_deadline
from limitcheck.spec import INF, InputError, Sentence
from limitcheck.spec.generation import Bounds, FiniteClass, HypothesisClass, Unsettled
from limitcheck.spec.kinds import stand_in
from limitcheck.spec.kinds.changed.changed_classes import AnySample, ChangedClass
from limitcheck.spec.kinds.comparisons import is_subclass
from limitcheck.spec.kinds.special.arithmetic import ArithmeticClass, Progressions
from limitcheck.spec.kinds.special.ideals import AllShuffleIdeals
from limitcheck.spec.kinds.unions.blocks import BlockClass
from limitcheck.spec.kinds.unions.class_unions import OfSide, UnionClass, side_of
from limitcheck.spec.kinds.witnesses import Line, Witness

_MEMBERS_PER_SIDE = 4


@dimension_search.register(BlockClass)
@dimension_search.register(ChangedClass)
@dimension_search.register(UnionClass)
def _dimension(hypotheses: HypothesisClass, levels: Sequence[int], /) -> Iterator[Analysis]:
    """The witnesses of families with the same closures serve for the class itself."""
    # In a version space, earlier examples limit the changes.
    freely_changed = isinstance(hypotheses, ChangedClass) and not hypotheses.demands
    if not freely_changed and (families := stand_in(hypotheses)):
        yield from dimension_search(families, levels)
    elif not hypotheses.core().is_finite():
        yield Analysis.of_lines({}, levels, assumes=())
    elif freely_changed:
        size = AnySample().certify(hypotheses, 0)
        yield Analysis({0: Bounds(size, size, AnySample())}, {}).with_levels(levels)
    elif isinstance(hypotheses, UnionClass):
        for found in _from_subclasses(hypotheses, levels):
            yield found
        yield found if found.settled else _capped(found, hypotheses)
    else:
        yield Analysis.unknown(levels)


@class_cache(64)
def _first_members(hypotheses: UnionClass) -> FiniteClass:
    """A few members of every side, which may show what no side does alone."""
    return hypotheses.first(_MEMBERS_PER_SIDE * len(hypotheses.sides))


def _from_subclasses(hypotheses: UnionClass, levels: Sequence[int]) -> Iterator[Analysis]:
    """A witness for a subclass is one for the class. An upper bound does not pass this way."""
    lines: dict[Line, Witness] = {}
    endless: dict[int, Bounds] = {}
    subclasses = [(None, _first_members(hypotheses)), *enumerate(hypotheses.sides)]
    for done, (side, subclass) in enumerate(subclasses):
        with current_deadline().share(1 / (len(subclasses) - done)).applied():
            snapshots = list(dimension_search(subclass, ()))
        for line, witness in snapshots[-1].lines.items():
            lines.setdefault(line, witness if side is None else OfSide(side, witness))
        for noise, bounds in snapshots[-1].levels.items():
            if bounds.lower is INF and bounds.witness and side is not None:
                endless[noise] = Bounds(INF, INF, OfSide(side, bounds.witness))
        leading = {line: lines[line] for line in envelope(lines)}
        found = Analysis.of_lines(leading, (), assumes=(), complete=False)
        yield replace(found, levels={**found.levels, **endless}).with_levels(levels)
        if 0 in endless:
            return


def _capped(found: Analysis, hypotheses: UnionClass) -> Analysis:
    """The lower bounds, with the upper bounds of a special class that includes the union, if any.

    Each line of a subclass is a line of the class (noisy/lines/subclasses/lean).
    """
    special = (s for s in hypotheses.sides if isinstance(s, ArithmeticClass | AllShuffleIdeals))
    for larger in (*special, Progressions()):
        *_, above = dimension_search(larger, ())
        with suppress(OutOfSteps, InputError, Unsettled):  # It may be on another space.
            if above.complete and limited(
                STEPS_PER_SECOND, partial(is_subclass, hypotheses, larger)
            ):
                more = "(it is about a special class, which includes this class)"
                assumes = tuple(f"{phrase} {more}" for phrase in above.assumes)
                bounds = {
                    noise: replace(known, upper=above.at(noise).upper, assumes=assumes)
                    for noise, known in found.levels.items()
                }
                return Analysis(bounds, found.lines, set(found.lines) == set(above.lines), assumes)
    return found


_DISJOINT = (
    "The members are all non-empty unions of infinitely many disjoint blocks (Li and Zhang, "
    "Theorem 2.17).",
    "Show one point of each of d blocks: leaving out the block of the output gives a target with "
    "at most one noisy example, and one target does so for infinitely many d.",
)
_ANY_BLOCKS = (
    "that Li and Zhang's argument about columns works for any disjoint blocks, which is not "
    "machine-checked"
)


@notion_facts.register(BlockClass)
@notion_facts.register(ChangedClass)
@notion_facts.register(UnionClass)
def _notions(hypotheses: HypothesisClass, _: Analysis, known: Sequence[Fact]) -> Iterator[Fact]:
    subclasses: list[HypothesisClass] = []
    match hypotheses:
        case BlockClass() if hypotheses.has_endless_disjoint_blocks():
            yield "non-uniform-noise-dependent", Decision(False, _DISJOINT, (_ANY_BLOCKS,))
        case ChangedClass(demands=()):
            subclasses = [hypotheses.base]
        case UnionClass(sides=sides):
            subclasses = [*sides] if stand_in(hypotheses) else [*sides, _first_members(hypotheses)]
    yield from from_core_and_size(hypotheses)
    yield from from_relatives(hypotheses, known, subclasses)


@explain.register(OfSide)
def _of_side(witness: OfSide, hypotheses: HypothesisClass, /) -> tuple[str, ...]:
    first, *rest = explain(witness.witness, side_of(hypotheses, witness.side))
    return Sentence(f"in class {witness.side + 1} of the union, ", first), *rest
