"""NC_n and the notions of a union of blocks or of classes.

Families that give every sample the same closure have the same NC_n. Where there are none, NC_n is
only bounded from below, by subclasses. Such families may differ in the other notions, so those come
from families inside the class, from families around it, and from its parts.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from limitcheck.checkers.kinds import Analysis, Decision, Fact, dimension_search, notion_facts
from limitcheck.checkers.kinds.caching import class_cache
from limitcheck.checkers.kinds.decisions import from_core_and_size
from limitcheck.checkers.kinds.envelopes import envelope
from limitcheck.checkers.kinds.explanations import explain
from limitcheck.checkers.kinds.relatives import from_relatives, inherited, is_open
from limitcheck.checkers.runner.deadlines import current_deadline
from limitcheck.spec import INF, Sentence
from limitcheck.spec.generation import Bounds, FiniteClass, HypothesisClass
from limitcheck.spec.kinds import families_around, families_inside, stand_in
from limitcheck.spec.kinds.unions.blocks import BlockClass
from limitcheck.spec.kinds.unions.class_unions import UnionClass
from limitcheck.spec.kinds.unions.side_witnesses import OfSide, side_of
from limitcheck.spec.kinds.witnesses import Line, Witness

_MEMBERS_PER_SIDE = 4


@dimension_search.register(BlockClass)
def by_stand_in(hypotheses: HypothesisClass, levels: Sequence[int], /) -> Iterator[Analysis]:
    """Search the families with the same closures. Their witnesses serve for the class itself."""
    if (families := stand_in(hypotheses)) is None:
        return iter([Analysis.unknown(levels)])
    return dimension_search(families, levels)


@dimension_search.register(UnionClass)
def _of_union(hypotheses: UnionClass, levels: Sequence[int], /) -> Iterator[Analysis]:
    if stand_in(hypotheses) is not None:
        return by_stand_in(hypotheses, levels)
    if not hypotheses.core().is_finite():
        return iter([Analysis.of_lines({}, levels, assumes=())])
    return _from_subclasses(hypotheses, levels)


@class_cache(64)
def first_members(hypotheses: UnionClass) -> FiniteClass:
    """A few members of every side, which may show what no side does alone."""
    return hypotheses.first(_MEMBERS_PER_SIDE * len(hypotheses.sides))


def _from_subclasses(hypotheses: UnionClass, levels: Sequence[int]) -> Iterator[Analysis]:
    """A witness for a subclass is one for the class. No upper bound passes to a union."""
    lines: dict[Line, Witness] = {}
    endless: dict[int, Bounds] = {}
    subclasses = [(None, first_members(hypotheses)), *enumerate(hypotheses.sides)]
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
def _of_blocks(hypotheses: BlockClass, _: Analysis, known: Sequence[Fact]) -> Iterator[Fact]:
    own: list[Fact] = []
    if hypotheses.has_endless_disjoint_blocks():
        own.append(("non-uniform-noise-dependent", Decision(False, _DISJOINT, (_ANY_BLOCKS,))))
    yield from own
    yield from from_other_classes(hypotheses, [*known, *own], ())


@notion_facts.register(UnionClass)
def _of_sides(hypotheses: UnionClass, _: Analysis, known: Sequence[Fact]) -> Iterator[Fact]:
    few = [] if stand_in(hypotheses) else [first_members(hypotheses)]
    return from_other_classes(hypotheses, known, [*hypotheses.sides, *few])


def from_other_classes(
    hypotheses: HypothesisClass, known: Sequence[Fact], subclasses: Sequence[HypothesisClass]
) -> Iterator[Fact]:
    """What the core and size of a class give, and then each related class while it may help."""
    yield from (own := list(from_core_and_size(hypotheses)))
    facts = [*known, *own]
    smaller = ((other, False) for other in (*subclasses, families_inside(hypotheses)))
    for other, holds in (*smaller, (families_around(hypotheses), True)):
        if other is not None and is_open(facts):
            for fact in inherited(other, holds=holds):
                facts.append(fact)
                yield fact
    yield from from_relatives(hypotheses, facts)


@explain.register(OfSide)
def _of_side(witness: OfSide, hypotheses: HypothesisClass, /) -> tuple[str, ...]:
    first, *rest = explain(witness.witness, side_of(hypotheses, witness.side))
    return Sentence(f"in class {witness.side + 1} of the union, ", first), *rest
