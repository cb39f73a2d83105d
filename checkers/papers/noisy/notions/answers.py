"""The notions of a class, as `analyze` decides them, for the claims that compare classes."""

from typing import Annotated

from pydantic import AfterValidator

from limitcheck.checkers.assumptions import assume
from limitcheck.checkers.kinds.caching import class_cache
from limitcheck.checkers.kinds.decisions import Decision
from limitcheck.checkers.kinds.summaries import class_summaries
from limitcheck.spec import InputError
from limitcheck.spec.errors import unknown
from limitcheck.spec.generation import NOTIONS, HypothesisClass, Unsettled

_IDS = {notion.definition: notion.id for notion in NOTIONS.values()}


def _known(definition: str) -> str:
    if definition not in _IDS:
        raise InputError(unknown("definition", definition, _IDS))
    return definition


Definition = Annotated[str, AfterValidator(_known)]
"""A field of a `Case` that names a notion by the number of its definition, such as "A.1"."""

DEFINITIONS = tuple(_IDS)


def notion_id(definition: str) -> str:
    """The id of the notion that a definition introduces."""
    return _IDS[definition]


@class_cache(256)
def _decision(hypotheses: HypothesisClass, definition: str) -> Decision:
    """The first answer that is found, so that Z3 runs only where the class's shape gives none."""
    for summary in class_summaries(hypotheses, (0, 1)):
        if (decision := summary.notions[_IDS[definition]]).holds is not None:
            return decision
    raise Unsettled(f"no theorem decided Definition {definition} for one of the classes")


def has(hypotheses: HypothesisClass, definition: str) -> bool:
    """Whether the class meets the definition. What the answer assumes goes to the verdict."""
    decision = _decision(hypotheses, definition)
    assume(decision.assumes)
    return bool(decision.holds)
