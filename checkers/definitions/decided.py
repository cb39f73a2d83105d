"""Deciding a definition on one class, with the winning strategy written out as a proof."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import repeat
from typing import NamedTuple

from limitcheck.checkers.kinds.decisions import Decision
from limitcheck.checkers.kinds.families.extents import OutOfSteps, limited, steps_in
from limitcheck.spec import INF, Math, Sentence
from limitcheck.spec.definitions.family_positions import FamilyPosition
from limitcheck.spec.definitions.library import Definition
from limitcheck.spec.definitions.positions import Position
from limitcheck.spec.definitions.settling import Settled, settle
from limitcheck.spec.definitions.statements import (
    Denied,
    Every,
    Has,
    Some,
    Sort,
    Statement,
    Worded,
    conjuncts,
    denied,
    every,
    quantifiers,
    written,
)
from limitcheck.spec.errors import InternalError
from limitcheck.spec.generation import HypothesisClass, Unsettled
from limitcheck.spec.wording import and_list

ON_ISL = "that isl's arithmetic on sets of integers is right"

PROOF_LINES = 60
_PROOF_SECONDS = 1.0
_TRY = 400
"""Trying a point or a set on Venn regions takes about as long as so many of isl's steps."""
_FEW_CASES = 3
_BRIEF = 120
_NAMED = r"[=∈] %s[(.,]"


def decided(
    hypotheses: HypothesisClass,
    definition: Definition,
    seconds: float = 1.0,
    *,
    explain: bool = True,
) -> Decision:
    """The answer with its proof, or else with the reason why it is unknown.

    `seconds` is turned into a number of steps, so the answer is the same every time.
    """
    steps = steps_in(seconds)
    try:
        settled = limited(steps, lambda: settle(hypotheses, definition.statement, steps // _TRY))
    except OutOfSteps:
        return Decision(None, ("It is unknown, because the work allowed for it ran out.",))
    except Unsettled as reason:
        return Decision(None, (f"It is unknown, because {reason}.",))
    assumes = (ON_ISL,) * isinstance(settled.start, FamilyPosition)
    return Decision(settled.holds, _proof(settled, definition) if explain else (), assumes)


def _proof(settled: Settled, definition: Definition) -> tuple[str, ...]:
    """A line for each move, until the proof branches, and from then on a line for each case."""
    goal = definition.statement if settled.holds else denied(definition.statement)
    lines: list[str] = []

    def write() -> bool:
        branched = False
        for sentence in _argued(settled.start, goal, ""):
            opens = sentence.startswith(("Case", "Part"))
            branched |= opens
            if lines and not opens and (branched or not sentence.startswith(("Let", "Take"))):
                lines[-1] = _joined([lines[-1], sentence])
            elif len(lines) == PROOF_LINES:
                return False
            else:
                lines.append(sentence)
        return True

    complete = False
    with suppress(OutOfSteps, Unsettled):
        complete = limited(steps_in(_PROOF_SECONDS), write)
    rest = ["The rest of the proof was computed too, but is too long to write out."]
    return (*_setting(settled, " ".join(lines)), *lines, *rest * (not complete))


def _setting(settled: Settled, proof: str) -> Iterator[str]:
    """The subclass, if the proof is about one, and the families that the proof names."""
    if settled.subclass:
        yield f"More members cannot change this answer, so keep only {settled.subclass}."
    if isinstance(start := settled.start, FamilyPosition):
        roles = {"Among the members": start.inside}
        if start.around is not start.inside:
            roles["Sets that may be members"] = start.around
        for role, hypotheses in roles.items():
            named = (f for f in hypotheses.families if re.search(_NAMED % re.escape(f.name), proof))
            if families := [Sentence(Math(str(f).removesuffix(", for True"))) for f in named]:
                yield Sentence(f"{role}: ", _joined(families, "; "), ".")


class _Case(NamedTuple):
    """The opening of one case of a proof, and what is left to prove in it."""

    opening: Sequence[str]
    position: Position
    goal: Statement


def _argued(position: Position, goal: Statement, number: str) -> Iterator[str]:
    """The sentences that prove the goal in all cases of the position. Each last one is checked."""
    match goal:
        case Some():
            yield from _by_cases(_choices(position, goal), number)
        case Denied(Some() as some):
            yield from _for_all(position, some, number)
        case Denied(Every(parts)):
            goals = [denied(part) for part in parts]
            shares = _shared_out(position, [position.where(each, sure=True) for each in goals])
            cases = [_Case(_supposing(share, position), share, goals[i]) for i, share in shares]
            yield from _by_cases(cases, number)
        case Every(parts) if others := [part for part in parts if not isinstance(part, Worded)]:
            if simple := [part for part in parts if isinstance(part, Worded)]:
                yield from _argued(position, every(*simple), number)
            yield from _by_cases([_Case((), position, part) for part in others], number, "Part")
        case _:
            if not position.without(position.where(goal, sure=True)).is_empty():
                raise InternalError(f"a proof ends in a step that is not true: {_spoken(goal)}")
            yield Sentence("Then ", and_list([_fact(position, f) for f in conjuncts(goal)]), ".")


def _by_cases(cases: Sequence[_Case], number: str, word: str = "Case") -> Iterator[str]:
    for index, (opening, position, goal) in enumerate(cases, 1):
        inner = f"{number}{index}." if len(cases) > 1 else number
        yield from [f"{word} {inner}"] * (len(cases) > 1)
        yield from opening
        yield from _argued(position, goal, inner)


def _joined(parts: Sequence[str], between: str = " ") -> Sentence:
    return Sentence(*[piece for part in parts for piece in (between, part)][1:])


def _shared_out(position: Position, wins: Sequence[Position]) -> Iterator[tuple[int, Position]]:
    """Each case goes to the first way that wins it, unless one way wins them all."""
    alone = [index for index, won in enumerate(wins) if position.without(won).is_empty()]
    for index in alone[:1] or range(len(wins)):
        rest = position.without(wins[index])
        if not (share := position.without(rest)).is_empty():
            yield index, share
        position = rest
    if not position.is_empty():
        raise InternalError("the cases of a proof do not cover everything")


def _supposing(share: Position, position: Position) -> list[str]:
    condition = share.condition(position)
    return [Sentence("Suppose that ", Math(condition), ".")] if condition else []


def _choices(position: Position, some: Some) -> list[_Case]:
    wins: list[Position] = []
    for move in position.moves(some, sure=True, small=True):
        wins.append(move.where(some.body, sure=True))
        if position.without(position.reaching(wins[-1:])).is_empty():
            break
    cases = []
    for index, share in _shared_out(position, [position.reaching([won]) for won in wins]):
        for chosen, words in wins[index].without(position.without(share)).choices(some, share):
            piece = position.reaching([chosen])
            taken = Sentence("Take ", _value(words or some.name, chosen.condition(piece)), ".")
            cases.append(_Case([*_supposing(piece, position), taken], chosen, some.body))
    return cases


def _for_all(position: Position, some: Some, number: str) -> Iterator[str]:
    """The leading conditions without quantifiers are supposed, and the others refuted."""
    count = next(i for i, c in enumerate((*some.conditions[:-1], some)) if quantifiers(c))
    guard, goal = every(*some.conditions[:count]), denied(every(*some.conditions[count:]))
    moves = (move.where(guard, sure=False) for move in position.moves(some, sure=False))
    possible = [move for move in moves if not move.is_empty()]
    within = "" if some.sort is Sort.MEMBER else Sentence(" of ", Math(written(some.within)))
    noun = "finite subset" if some.sort is Sort.FINITE_SET else str(some.sort)
    such = Sentence(within, " such that ", _spoken(guard)) if count else within
    name, listed = Math(some.name), not isinstance(position, FamilyPosition)
    if not possible:
        yield Sentence(f"There is no {noun} ", name, such, ".")
        return
    if listed and len(possible) > _FEW_CASES and not quantifiers(goal):
        yield Sentence(f"For every {noun} ", name, such, ", ", _spoken(goal), ".")
        return
    yield Sentence("Let ", name, f" be any {noun}", such, ".")
    lead = "So " * (len(possible) == 1)
    if listed and some.sort is not Sort.MEMBER:
        yield "The points of a Venn region are alike, so it is enough to try what follows."
        lead = "Let "
    values = [_value(move.last_move(some), move.condition(position)) for move in possible]
    openings = [[Sentence(lead, value, ".")] if value else [] for value in values]
    yield from _by_cases(list(map(_Case, openings, possible, repeat(goal))), number)


def _value(words: str, condition: str) -> Sentence:
    return _joined([Sentence(Math(part)) for part in (words, condition) if part], ", where ")


def _fact(position: Position, fact: Statement) -> Sentence:
    """A statement about the size of a set comes with that set, if it can be written briefly."""
    match fact:
        case Worded(Has(points, least) | Denied(Has(points, least)) as inner, words) if (
            least is INF or words.startswith("size")
        ):
            value = position.evidence(Has(points, least), holds=isinstance(inner, Has))
            if len(value) <= _BRIEF:
                return Sentence(_spoken(fact), " (", Math(value), ")")
    return _spoken(fact)


def _spoken(statement: Statement) -> Sentence:
    """A statement without quantifiers, in words."""
    match statement:
        case Worded(_, words):
            formula, verb, adjective = words.partition(" is ")
            return Sentence(Math(formula), verb, adjective)
        case Denied(Every(parts)):
            return Sentence("(", _joined([_spoken(denied(part)) for part in parts], " or "), ")")
    assert isinstance(statement, Every)
    return _joined([_spoken(part) for part in statement.parts], " and ")
