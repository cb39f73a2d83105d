"""How the nine notions of generatability are related. These results are ours, not the paper's.

Each of the 72 ordered pairs of notions has a chain of arrows or a class that separates them, and no
notion is closed under union. The notions of a class are decided as by `analyze`.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import permutations, product
from typing import Annotated, Any, Literal, get_args

from pydantic import AfterValidator, Field

from limitcheck.checkers import Budget, Claim, Control, Exhaust
from limitcheck.checkers.assumptions import assume
from limitcheck.checkers.kinds.caching import class_cache
from limitcheck.checkers.kinds.deciding import decide_notion
from limitcheck.checkers.kinds.decisions import Decision
from limitcheck.checkers.kinds.notion_laws import ARROWS, NOTION_BY_DEFINITION
from limitcheck.checkers.papers.noisy.common.infinite_classes import named
from limitcheck.spec import InputError, Judgement, holds, vacuous, violated
from limitcheck.spec.errors import unknown
from limitcheck.spec.formats import Case, parse_class
from limitcheck.spec.formats.documents import Natural
from limitcheck.spec.generation import NOTIONS, Clock, Hypothesis, HypothesisClass, Round, Unsettled
from limitcheck.spec.generation.notions import Depends, Notion
from limitcheck.spec.generation.refereeing import calls
from limitcheck.spec.sets.periodic import PeriodicSet


def _known(definition: str) -> str:
    if definition not in NOTION_BY_DEFINITION:
        raise InputError(unknown("definition", definition, NOTION_BY_DEFINITION))
    return definition


Definition = Annotated[str, AfterValidator(_known)]
"""A field of a `Case` that names a notion by the number of its definition, such as "A.1"."""

DEFINITIONS = tuple(NOTION_BY_DEFINITION)


@class_cache(256)
def _decision(hypotheses: HypothesisClass, definition: str) -> Decision:
    if (decision := decide_notion(hypotheses, NOTION_BY_DEFINITION[definition])).holds is None:
        raise Unsettled(f"no theorem decided Definition {definition} for one of the classes")
    return decision


def _has(hypotheses: HypothesisClass, definition: str) -> bool:
    """Whether the class meets the definition. What the answer assumes goes to the verdict."""
    decision = _decision(hypotheses, definition)
    assume(decision.assumes)
    return bool(decision.holds)


_Arrows = Sequence[tuple[str, str]]

_ARROWS = [(NOTIONS[a.premises[0]].definition, NOTIONS[a.conclusion].definition) for a in ARROWS]
_BY_THEOREM = ("A.2", "2.7")
"""Theorem 3.9. Every other arrow follows from the definitions."""


class NotionPair(Case):
    """The question whether the first notion implies the second."""

    first: Definition
    second: Definition


@dataclass(frozen=True)
class _Map:
    """Implications between definitions, and built-in classes that are to refute all others."""

    arrows: _Arrows
    classes: Sequence[str]


_MAP = _Map(
    _ARROWS,
    (
        "evens-odds",
        "negatives-or-positives",
        "tails-or-negatives",
        "co-singletons",
        "tails",
        "unions-of-columns",
    ),
)


def _is_settled(chart: _Map, pair: NotionPair) -> Judgement:
    import networkx as nx  # It is slow to load, and no other claim needs it.

    graph = nx.DiGraph(chart.arrows)
    graph.add_nodes_from(DEFINITIONS)
    separating = (
        name
        for name in chart.classes
        if not _has(named(name), pair.second) and _has(named(name), pair.first)
    )
    name = next(separating, None)
    separation = f"The class {name} meets Definition {pair.first}, and not {pair.second}."
    if not nx.has_path(graph, pair.first, pair.second):
        unsettled = f"No arrows lead from {pair.first} to {pair.second}, and no class parts them."
        return holds(separation) if name else violated(unsettled)
    chain = f"The arrows lead {' → '.join(nx.shortest_path(graph, pair.first, pair.second))}."
    return violated(chain, separation) if name else holds(chain)


every_pair_is_settled = Claim(
    "noisy/implications",
    "One of the nine notions implies another exactly when arrows lead from it to the other: "
    "2.4 → C.1 → 2.5 → A.1 → A.2 → 2.7 → A.3, C.1 → D.1 → 2.6, and 2.5 → 2.6 → A.2. For every "
    "other ordered pair, one of six built-in classes has the first notion and lacks the second.",
    subject=_MAP,
    check=_is_settled,
    case=NotionPair,
    search=Exhaust(
        lambda _: (NotionPair(first=a, second=b) for a, b in permutations(DEFINITIONS, 2)),
        "all 72 ordered pairs of notions, with each class's notions computed as by analyze",
    ),
    controls=[
        Control(
            "Definition A.1 is said to imply D.1",
            subject=replace(_MAP, arrows=[*_ARROWS, ("A.1", "D.1")]),
        ),
        Control(
            "the arrow of Theorem 3.9 is left out",
            subject=replace(_MAP, arrows=[arrow for arrow in _ARROWS if arrow != _BY_THEOREM]),
        ),
        Control(
            "the class with a trap is left out",
            subject=replace(_MAP, classes=[c for c in _MAP.classes if c != "tails-or-negatives"]),
        ),
    ],
    rests_on=["noisy/implications/definitions", "noisy/theorem-3.9"],
)


_Example = Literal["new", "noisy", "repeat"]


class Carried(Case):
    """A threshold for the stronger notion of one arrow, and the start of a stream."""

    stronger: Definition
    weaker: Definition
    threshold: Natural
    stream: Annotated[tuple[_Example, ...], Field(max_length=100)]
    """Each example is a new point of the target, a new point outside it, or the one before."""


_TARGET = Hypothesis("evens", PeriodicSet(0, frozenset(), 2, frozenset({0})))


def _owed(notion: Notion, threshold: int, noise: int, examples: Sequence[int]) -> set[int]:
    transcript = [Round(example, None) for example in examples]
    record = calls(transcript, _TARGET, notion.guarantee(threshold, noise))
    return {call.number for call in record if call.owed}


def _threshold_carries_over(arrows: _Arrows, case: Carried) -> Judgement:
    """The weaker notion's threshold is computed only from what it may depend on."""
    if (case.stronger, case.weaker) not in arrows:
        return vacuous("This is no arrow.")
    stronger, weaker = (NOTIONS[NOTION_BY_DEFINITION[d]] for d in (case.stronger, case.weaker))
    may_use = weaker.depends if weaker.noisy else weaker.depends | Depends.NOISE
    if stronger.depends & ~may_use:
        return violated(
            f"A threshold for {case.stronger} may depend on more than one for {case.weaker}."
        )
    examples: list[int] = []
    for index, kind in enumerate(case.stream):
        examples += (
            examples[-1:] if kind == "repeat" and examples else [2 * index + (kind == "noisy")]
        )
    noise = _TARGET.misses(examples) if weaker.noisy else 0

    promised = _owed(stronger, case.threshold, noise, examples)
    threshold = case.threshold
    if Depends.STREAM in weaker.depends:
        threshold = min(promised, default=len(examples) + 1)
    elif stronger.clock is Clock.POSITIVES and Depends.NOISE in weaker.depends:
        threshold += noise
    needed = _owed(weaker, threshold, noise, examples)
    if needed - promised:
        return violated(
            f"The target is the even numbers, and the examples are {examples}.",
            f"With the threshold {threshold}, Definition {case.weaker} needs the output of round "
            f"{min(needed - promised)}. With the threshold {case.threshold}, Definition "
            f"{case.stronger} does not promise it.",
        )
    return holds() if needed else vacuous("No output is needed.")


def _carried(arrows: _Arrows) -> Exhaust[Carried]:
    def cases(budget: Budget) -> Iterator[Carried]:
        streams = product(get_args(_Example), repeat=budget.pick(4, 6))
        for stream, (stronger, weaker), threshold in product(streams, arrows, (1, 2, 3)):
            yield Carried(stronger=stronger, weaker=weaker, threshold=threshold, stream=stream)

    return Exhaust(
        cases,
        lambda budget: (
            f"{len(arrows)} arrows, thresholds up to 3, and every way to mix {budget.pick(4, 6)} "
            "new, noisy and repeated examples"
        ),
    )


def _with_arrow(description: str, arrow: tuple[str, str]) -> Control:
    return Control(description, subject=[arrow], search=_carried([arrow]))


_PLAIN = [arrow for arrow in _ARROWS if arrow != _BY_THEOREM]

the_other_arrows_follow_from_the_definitions = Claim(
    "noisy/implications/definitions",
    "Along every arrow but that of Theorem 3.9, the same generator serves: a threshold for the "
    "stronger notion gives one for the weaker, which then asks for no output that was not "
    "promised.",
    subject=_PLAIN,
    check=_threshold_carries_over,
    case=Carried,
    search=_carried(_PLAIN),
    controls=[
        _with_arrow("the arrow of Theorem 3.9 is taken to need no new generator", _BY_THEOREM),
        _with_arrow("positive examples are counted as any examples", ("C.1", "2.4")),
        _with_arrow("a threshold that depends on the target serves all targets", ("A.2", "A.1")),
    ],
)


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
        if not _has(_union(part), definition):
            return violated(f"The class of {part} does not meet Definition {definition}.")
    both = f"The classes of {parts[0]} and of {parts[1]} each meet Definition {definition}"
    if _has(_union(*parts), definition):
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
