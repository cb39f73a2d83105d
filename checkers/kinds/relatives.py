"""What a class inherits from its parts, its subclasses, and the classes that it was made from."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import reduce
from operator import or_

from limitcheck.checkers.kinds import Analysis, Decision, Fact, dimension_search
from limitcheck.checkers.kinds.caching import class_cache
from limitcheck.checkers.kinds.deciding import decide_notion, dimension_facts, growing_facts
from limitcheck.checkers.kinds.implications import consequences, is_open
from limitcheck.checkers.kinds.notion_laws import TRANSFERS, UNION_LAWS, UnionLaw
from limitcheck.checkers.runner.deadlines import current_deadline
from limitcheck.spec import InputError, Sentence
from limitcheck.spec.generation import NOTIONS, HypothesisClass, Unsettled
from limitcheck.spec.kinds import families_around, families_inside

_SECONDS = 4.0
"""The most time that one question about another class may take."""


def from_relatives(
    hypotheses: HypothesisClass, known: Sequence[Fact], subclasses: Sequence[HypothesisClass] = ()
) -> Iterator[Fact]:
    """What related classes and the laws say of the notions that `known` still leaves open."""
    operation, operands, _ = hypotheses.origin or ("", (), "")
    smaller = [*subclasses, families_inside(hypotheses)]
    smaller += operands if operation in ("add_finite", "remove_finite") else ()
    larger = [families_around(hypotheses), *(operands if operation == "intersection" else ())]
    for holds, others in ((False, smaller), (True, larger)):
        for other in {id(other): other for other in others}.values():
            if other is not None and other is not hypotheses and is_open(known):
                yield from _inherited(other, holds=holds)
    for law in UNION_LAWS:
        wanted = law.conclusion in NOTIONS and is_open(known, [law.conclusion])
        if wanted and (decision := _by_union_law(law, hypotheses)):
            yield law.conclusion, decision
    for transfer in (each for each in TRANSFERS if each.operation == operation):
        if transfer.after in NOTIONS and is_open(known, [transfer.after]):
            before = _decided(operands[0], transfer.before)
            if before.holds is not None:
                before = _said_of("the class H before the change", before, str(transfer))
                unchecked = [transfer.source] if transfer.unchecked and before.holds else []
                yield transfer.after, replace(before, assumes=(*before.assumes, *unchecked))


def _inherited(other: HypothesisClass, *, holds: bool) -> Iterator[Fact]:
    """The yeses of a class that includes this one, or the noes of a subclass."""
    place = "a class that includes this one" if holds else "a subclass"
    for facts in growing_facts(other, Analysis.unknown(())):
        yield from ((key, _said_of(place, new)) for key, new in facts[-1:] if new.holds is holds)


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
