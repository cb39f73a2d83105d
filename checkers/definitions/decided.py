"""Deciding a definition on one class, with the winning strategy written out as a proof."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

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
_FEW_CASES = 3


@dataclass(frozen=True)
class Decided:
    """`holds` is None if it is unknown, and then `steps` say why."""

    holds: bool | None
    steps: tuple[str, ...] = ()
    assumes: tuple[str, ...] = ()


def decided(
    hypotheses: HypothesisClass,
    definition: Definition,
    seconds: float = 1.0,
    *,
    explain: bool = True,
) -> Decided:
    """`seconds` is turned into a number of isl's steps, so the answer is the same every time."""
    try:
        settled = limited(steps_in(seconds), lambda: settle(hypotheses, definition.statement))
    except OutOfSteps:
        return Decided(None, ("It is unknown, because the work allowed for it ran out.",))
    except Unsettled as reason:
        return Decided(None, (f"It is unknown, because {reason}.",))
    assumes = (ON_ISL,) * isinstance(settled.start, FamilyPosition)
    return Decided(settled.holds, _proof(settled, definition) if explain else (), assumes)


def _proof(settled: Settled, definition: Definition) -> tuple[str, ...]:
    goal = definition.statement if settled.holds else denied(definition.statement)
    lines: list[str] = []
    if settled.subclass:
        lines.append(f"More members cannot change this answer, so keep only {settled.subclass}.")
    steps = _argued(settled.start, goal, "")
    try:
        limited(steps_in(_PROOF_SECONDS), lambda: lines.extend(islice(steps, PROOF_LINES + 1)))
        complete = len(lines) <= PROOF_LINES
    except (OutOfSteps, Unsettled):
        complete = False
    rest = "The remaining cases were computed too, but are too long to write out."
    return tuple(lines) if complete else (*lines[:PROOF_LINES], rest)


class _Case(NamedTuple):
    """The opening of one case of a proof, and what is left to prove in it."""

    opening: Sentence
    position: Position
    goal: Statement


def _argued(position: Position, goal: Statement, number: str) -> Iterator[str]:
    """The steps that prove the goal in all cases of the position. Each last step is checked."""
    match goal:
        case Some():
            yield from _by_cases(_choices(position, goal), number)
        case Denied(Some() as some):
            yield from _for_all(position, some, number)
        case Denied(Every(parts)):
            yield from _by_cases(_alternatives(position, parts), number)
        case Every(parts) if any(not isinstance(p, Worded) for p in parts):
            simple = [part for part in parts if isinstance(part, Worded)]
            yield from _argued(position, every(*simple), number) if simple else ()
            others = [_Case(Sentence(), position, p) for p in parts if not isinstance(p, Worded)]
            yield from _by_cases(others, number, "Part")
        case _:
            if not position.without(position.where(goal, sure=True)).is_empty():
                raise InternalError(f"a proof ends in a step that is not true: {_spoken(goal)}")
            facts = goal.parts if isinstance(goal, Every) else (goal,)
            yield Sentence("Then ", and_list([_fact(position, fact) for fact in facts]), ".")


def _by_cases(cases: Sequence[_Case], number: str, word: str = "Case") -> Iterator[str]:
    for index, (opening, position, goal) in enumerate(cases, 1):
        inner = f"{number}{index}." if len(cases) > 1 else number
        steps = _argued(position, goal, inner)
        parts = [f"{word} {inner}"] * (len(cases) > 1) + [opening] * bool(opening)
        if not quantifiers(goal) or not opening:
            parts += islice(steps, 1)
        yield _joined(parts)
        yield from steps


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


def _alternatives(position: Position, parts: Sequence[Statement]) -> list[_Case]:
    goals = [denied(part) for part in parts]
    shares = _shared_out(position, [position.where(goal, sure=True) for goal in goals])
    return [_Case(_joined(_supposing(share, position)), share, goals[i]) for i, share in shares]


def _choices(position: Position, some: Some) -> list[_Case]:
    wins: list[Position] = []
    for move in position.moves(some, sure=True, small=True):
        wins.append(move.where(some.body, sure=True))
        if position.without(position.reaching(wins[-1:])).is_empty():
            break
    cases = []
    for index, share in _shared_out(position, [position.reaching([won]) for won in wins]):
        chosen = wins[index].without(position.without(share)).simplest(share)
        taken = Sentence("Take ", _value(chosen, some, share), ".")
        cases.append(_Case(_joined([*_supposing(share, position), taken]), chosen, some.body))
    return cases


def _for_all(position: Position, some: Some, number: str) -> Iterator[str]:
    """The leading conditions without quantifiers are supposed, and the others refuted."""
    count = next(i for i, c in enumerate((*some.conditions[:-1], some)) if quantifiers(c))
    guard, goal = every(*some.conditions[:count]), denied(every(*some.conditions[count:]))
    moves = (move.where(guard, sure=False) for move in position.moves(some, sure=False))
    possible = [move for move in moves if not move.is_empty()]
    within = "" if some.sort is Sort.MEMBER else Sentence(" of ", Math(written(some.within)))
    noun = "finite subset" if some.sort is Sort.FINITE_SET else str(some.sort)
    such = Sentence(" for which ", _spoken(guard)) if count else ""
    name, exact = Math(some.name), not isinstance(position, FamilyPosition)
    if not possible:
        yield Sentence(f"There is no {noun} ", name, within, such, ".")
    elif exact and len(possible) > _FEW_CASES and not quantifiers(goal):
        yield Sentence(f"For every {noun} ", name, within, such, ", ", _spoken(goal), ".")
    else:
        let = Sentence("Let ", name, f" be any {noun}", within, such)
        values = [_value(move, some, position) for move in possible]
        then = "So "
        if exact and some.sort is not Sort.MEMBER:
            let = Sentence(let, ". The points of a Venn region are alike")
            then = "It is enough to try "
        cases = [_Case(Sentence(v, "."), m, goal) for v, m in zip(values, possible, strict=True)]
        if len(cases) == 1:
            cases = [cases[0]._replace(opening=Sentence(let, ". ", then, values[0], "."))]
        else:
            yield Sentence(let, f". There are {len(cases)} cases.")
        yield from _by_cases(cases, number)


def _value(move: Position, some: Some, earlier: Position) -> Sentence:
    value, condition = Math(move.last_move(some)), move.condition(earlier)
    return Sentence(value, ", where ", Math(condition)) if condition else Sentence(value)


def _fact(position: Position, fact: Statement) -> Sentence:
    """A statement about the size of a set comes with that set."""
    match fact:
        case Worded(Has(points, least) | Denied(Has(points, least)) as inner, words) if (
            not isinstance(points, str) and (least is INF or words.startswith("size"))
        ):
            value = position.evidence(Has(points, least), holds=isinstance(inner, Has))
            return Sentence(_spoken(fact), ", as ", Math(value))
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
