"""What a class inherits from its parts, its subclasses, and the classes that it was made from."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import reduce
from operator import or_

from limitcheck.checkers.kinds import Analysis, Decision, Fact, dimension_search
from limitcheck.checkers.kinds.caching import class_cache
from limitcheck.checkers.kinds.deciding import decide_notion, dimension_facts, growing_facts
from limitcheck.checkers.kinds.implications import consequences
from limitcheck.checkers.kinds.notion_laws import TRANSFERS, UNION_LAWS, UnionLaw
from limitcheck.checkers.runner.deadlines import current_deadline
from limitcheck.spec import InputError, Sentence
from limitcheck.spec.generation import NOTIONS, HypothesisClass, Unsettled
from limitcheck.spec.kinds import families_around

_SECONDS = 4.0
"""The most time that one question about another class may take."""


def is_open(facts: Iterable[Fact]) -> bool:
    """Whether the facts leave some notion undecided."""
    return bool(NOTIONS.keys() - consequences(facts).keys())


def inherited(other: HypothesisClass, *, holds: bool) -> Iterator[Fact]:
    """The yeses of a class that includes this one, or the noes of a subclass."""
    place = "a class that includes this one" if holds else "a subclass"
    seen = 0
    for facts in growing_facts(other, Analysis.unknown(())):
        for key, decision in facts[seen:]:
            if decision.holds is holds:
                yield key, _said_of(place, decision)
        seen = len(facts)


def from_relatives(hypotheses: HypothesisClass, known: Sequence[Fact]) -> Iterator[Fact]:
    """What the laws on unions and on operations say of the notions that are still open."""
    facts = list(known)
    if not is_open(facts):
        return
    for law in UNION_LAWS:
        wanted = law.conclusion in NOTIONS.keys() - consequences(facts).keys()
        if wanted and (decision := _by_union_law(law, hypotheses)):
            facts.append((law.conclusion, decision))
            yield facts[-1]
    operation, operands, _ = hypotheses.origin or ("", (), "")
    if operation in ("add_finite", "remove_finite", "intersection"):
        for operand in operands if is_open(facts) else ():
            facts += (found := list(inherited(operand, holds=operation == "intersection")))
            yield from found
    for transfer in (each for each in TRANSFERS if each.operation == operation):
        if transfer.after in NOTIONS.keys() - consequences(facts).keys():
            before = _decided(operands[0], transfer.before)
            if before.holds is not None:
                before = _said_of("the class H before the change", before, str(transfer))
                unchecked = [transfer.source] if transfer.unchecked and before.holds else []
                yield transfer.after, replace(before, assumes=(*before.assumes, *unchecked))


def is_union_of_cores(hypotheses: HypothesisClass) -> bool:
    """Whether the class is plainly a finite union of classes that each have an infinite core.

    A finite class is one, and so is a family that has only finitely many different supports.
    """
    if _is_finite(hypotheses) or not hypotheses.core().is_finite():
        return True
    around = families_around(hypotheses)
    return around is not None and not any(f.has_endless_variety() for f in around.families)


@class_cache(256)
def _by_union_law(law: UnionLaw, hypotheses: HypothesisClass) -> Decision | None:
    """A yes, if the parts into which the class splits are found to meet the law's premises."""
    if len(parts := _parts(hypotheses)) == 1:
        return None
    if law.one:
        rest = [part for part in parts if not _is_finite(part)]
        if not 0 < len(rest) < len(parts):
            return None
        decision = _decided(reduce(or_, rest), law.one)
        place = "the class without its finite parts"
        return _said_of(place, decision, str(law)) if decision.holds else None
    assumes: dict[str, None] = {}
    for part in parts:
        if not is_union_of_cores(part):  # An infinite core gives every notion.
            if not (found := _by_dimension(part, law.each)) or not found.holds:
                return None
            assumes |= dict.fromkeys(found.assumes)
    reason = f"The class splits into finitely many classes that are each {law.each} ({law.source})."
    return Decision(True, (reason,), tuple(assumes))


@class_cache(256)
def _parts(hypotheses: HypothesisClass) -> list[HypothesisClass]:
    return hypotheses.split()


def _is_finite(hypotheses: HypothesisClass) -> bool:
    with suppress(Unsettled, InputError):
        return hypotheses.infinity() is None
    return False


def _by_dimension(hypotheses: HypothesisClass, notion: str) -> Decision | None:
    """What NC_n says of the notion. The search ends as soon as it says something."""
    with current_deadline().within(_SECONDS).applied():
        answers = map(consequences, map(dimension_facts, dimension_search(hypotheses, ())))
        return next((decided[notion] for decided in answers if notion in decided), None)


@class_cache(256)
def _decided(hypotheses: HypothesisClass, notion: str) -> Decision:
    with current_deadline().within(_SECONDS).applied():
        return decide_notion(hypotheses, notion)


def _said_of(place: str, decision: Decision, *more: str) -> Decision:
    """The same answer, with its reasons marked as those of another class."""
    first, *rest = decision.because
    return replace(decision, because=(Sentence(f"In {place}: ", first), *rest, *more))
