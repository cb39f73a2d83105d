"""The notions of a union of blocks or of classes. Its stand-in lends it none of them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from limitcheck.checkers.kinds import Analysis, Decision, Fact, notion_facts
from limitcheck.checkers.kinds.decisions import from_core_and_size
from limitcheck.checkers.kinds.implications import consequences
from limitcheck.spec.generation import NOTIONS, HypothesisClass
from limitcheck.spec.kinds import families_around, families_inside
from limitcheck.spec.kinds.unions.blocks import BlockClass
from limitcheck.spec.kinds.unions.class_unions import UnionClass

_INSIDE = "The next step concerns a subclass, and what fails for it fails for the class."
_AROUND = (
    "The next step concerns the larger class in which a member may have any part of a block, "
    "and what holds for it holds for the class."
)
_DISJOINT = (
    "The members are all non-empty unions of infinitely many disjoint blocks. Show one point of "
    "each of d blocks: leaving out the block of the output gives a target with at most one noisy "
    "example, and one target does so for infinitely many d (Li and Zhang, Theorem 2.17)."
)


@notion_facts.register(BlockClass)
def from_blocks(hypotheses: BlockClass, _: Analysis, known: Sequence[Fact]) -> Iterator[Fact]:
    own = []
    if hypotheses.has_endless_disjoint_blocks():
        own.append(("non-uniform-noise-dependent", Decision(False, (_DISJOINT,))))
    yield from own
    yield from _from_bounds(hypotheses, [*known, *own])


@notion_facts.register(UnionClass)
def from_sides(hypotheses: UnionClass, _: Analysis, known: Sequence[Fact]) -> Iterator[Fact]:
    """What fails for either side fails for the union."""
    facts = list(known)
    for side in (hypotheses.left, hypotheses.right):
        if side.listed() is None:
            facts += (found := list(_passed_on(side, holds=False)))
            yield from found
    yield from _from_bounds(hypotheses, facts)


def _from_bounds(hypotheses: HypothesisClass, known: Sequence[Fact]) -> Iterator[Fact]:
    yield from (own := list(from_core_and_size(hypotheses)))
    facts = [*known, *own]
    for view, holds in ((families_inside, False), (families_around, True)):
        if NOTIONS.keys() - consequences(facts).keys() and (families := view(hypotheses)):
            for fact in _passed_on(families, holds=holds):
                facts.append(fact)
                yield fact


def _passed_on(other: HypothesisClass, *, holds: bool) -> Iterator[Fact]:
    """The yeses of a larger class, or the noes of a subclass."""
    for key, decision in notion_facts(other, Analysis.unknown(()), []):
        if decision.holds is holds:
            because = (_AROUND if holds else _INSIDE, *decision.because)
            yield key, replace(decision, because=because)
