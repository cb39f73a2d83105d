"""The notions of a class, as `analyze` decides them, for the claims that compare classes."""

from typing import Annotated

from pydantic import AfterValidator

from limitcheck.checkers.assumptions import assume
from limitcheck.checkers.kinds.caching import class_cache
from limitcheck.checkers.kinds.deciding import decide_notion
from limitcheck.checkers.kinds.decisions import Decision
from limitcheck.checkers.kinds.notion_laws import NOTION_BY_DEFINITION
from limitcheck.spec import InputError
from limitcheck.spec.errors import unknown
from limitcheck.spec.generation import HypothesisClass, Unsettled


def _known(definition: str) -> str:
    if definition not in NOTION_BY_DEFINITION:
        raise InputError(unknown("definition", definition, NOTION_BY_DEFINITION))
    return definition


Definition = Annotated[str, AfterValidator(_known)]
"""A field of a `Case` that names a notion by the number of its definition, such as "A.1"."""

DEFINITIONS = tuple(NOTION_BY_DEFINITION)


def notion_id(definition: str) -> str:
    """The id of the notion that a definition introduces."""
    return NOTION_BY_DEFINITION[definition]


@class_cache(256)
def _decision(hypotheses: HypothesisClass, definition: str) -> Decision:
    if (decision := decide_notion(hypotheses, notion_id(definition))).holds is None:
        raise Unsettled(f"no theorem decided Definition {definition} for one of the classes")
    return decision


def has(hypotheses: HypothesisClass, definition: str) -> bool:
    """Whether the class meets the definition. What the answer assumes goes to the verdict."""
    decision = _decision(hypotheses, definition)
    assume(decision.assumes)
    return bool(decision.holds)
