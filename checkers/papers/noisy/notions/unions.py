"""No notion of generatability is closed under union."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from limitcheck.checkers import Claim, Control, Exhaust
from limitcheck.checkers.papers.noisy.notions.answers import DEFINITIONS, Definition, has
from limitcheck.spec import Judgement, holds, violated
from limitcheck.spec.formats import Case, parse_class
from limitcheck.spec.generation import HypothesisClass

_FAMILIES: Mapping[str, Mapping[str, Any]] = {
    "the evens": {"support": "x % 2 == 0"},
    "the odds": {"support": "x % 2 == 1"},
    "the rays upwards": {"parameters": "p", "where": "True", "support": "x >= p"},
    "the rays downwards": {"parameters": "p", "where": "True", "support": "x <= p"},
    "the positives": {"support": "x > 0"},
    "the supersets of the negatives": {"support": "x < 0", "optional": "True"},
    "the sets of the first few negatives with all but finitely many positives": {
        "parameters": "j, k",
        "where": "j >= 1 and k >= 1",
        "support": "-j <= x <= -1 or x >= k",
        "optional": "x > 0",
    },
}
"""Each is a class of sets of integers, written as one family of a class file."""

_EVENS, _ODDS, _UP, _DOWN, _POSITIVES, _NEGATIVES, _COFINITE = _FAMILIES

_Parts = Mapping[str, tuple[str, str]]

_PARTS: _Parts = {
    **dict.fromkeys(("2.4", "C.1", "D.1"), (_EVENS, _ODDS)),
    **dict.fromkeys(("2.5", "A.1"), (_UP, _DOWN)),
    **dict.fromkeys(("2.6", "A.2"), (_NEGATIVES, _POSITIVES)),
    **dict.fromkeys(("2.7", "A.3"), (_NEGATIVES, _COFINITE)),
}


class OneNotion(Case):
    """One of the nine notions."""

    definition: Definition


@cache
def _union(*parts: str) -> HypothesisClass:
    families = {f"part{number}": _FAMILIES[part] for number, part in enumerate(parts, start=1)}
    return parse_class({"domain": "True", "families": families})


def _union_loses_it(table: _Parts, notion: OneNotion) -> Judgement:
    definition, parts = notion.definition, table[notion.definition]
    for part in parts:
        if not has(_union(part), definition):
            return violated(f"The class of {part} does not meet Definition {definition}.")
    both = f"The classes of {parts[0]} and of {parts[1]} each meet Definition {definition}"
    if has(_union(*parts), definition):
        return violated(f"{both}, and so does their union.")
    return holds(f"{both}, and their union does not.")


no_notion_is_closed_under_union = Claim(
    "noisy/unions",
    "For each of the nine notions, two classes of sets of integers have it, and their union does "
    "not.",
    subject=_PARTS,
    check=_union_loses_it,
    case=OneNotion,
    search=Exhaust(
        lambda _: (OneNotion(definition=definition) for definition in DEFINITIONS),
        "all nine notions, with those of both classes and of their union computed as by analyze",
    ),
    controls=[
        Control(
            "the evens and the odds serve for every notion",
            subject=dict.fromkeys(DEFINITIONS, (_EVENS, _ODDS)),
        ),
        Control(
            "the two classes for Definition A.2 serve for A.3 too",
            subject={**_PARTS, "A.3": _PARTS["A.2"]},
        ),
    ],
)
