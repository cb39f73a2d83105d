"""The suites `limit` and `noisy-limit`: generation in the limit, by questions about membership.

No finite game refutes "eventually", so a game with a late mistake is unsettled, and never failed.
"""

from collections.abc import Sequence
from functools import cache, partial
from operator import index
from typing import Any

from limitcheck.checkers.conformance.messages import (
    Begin,
    BeginReply,
    LimitReply,
    Members,
    Message,
    Natural,
    Periodic,
    Show,
)
from limitcheck.checkers.conformance.sessions import Abandoned, Fault, NotSettled, Session
from limitcheck.checkers.conformance.suites import limit_cases
from limitcheck.checkers.conformance.suites.listed_classes import LimitCase
from limitcheck.checkers.conformance.suites.shared_classes import listed
from limitcheck.checkers.conformance.suites.suite import Suite
from limitcheck.spec import InputError, Judgement, Step, holds
from limitcheck.spec.generation import Clock, Guarantee, Point, calls, play
from limitcheck.spec.generation.referee import scoresheet
from limitcheck.spec.sets.runs import joined

ASKS = 200
POINTS = 10_000
"""One round may ask so many questions, about so many points, for each round that its game has."""

_MOST_SHOWN = 5


class _Player:
    """The implementation as a `Generator`. Its questions are answered until it gives an output."""

    def __init__(self, case: LimitCase, session: Session) -> None:
        self._case, self._session, self._oracle = case, session, case.oracle()
        self._round, self._points_left = 0, POINTS * case.rounds

    def observe(self, example: Point) -> Point:
        assert isinstance(example, int)
        self._round += 1
        self._points_left = POINTS * self._case.rounds
        reply, asked = self._session.ask(Show(example=example), LimitReply), 0
        while reply.ask is not None:
            if (asked := asked + 1) > ASKS * self._case.rounds:
                raise self._abandoned(f"{asked - 1:,} questions")
            self._spend(len(reply.ask.points))
            values = tuple(map(partial(self._oracle, reply.ask.hypothesis), reply.ask.points))
            reply = self._session.ask(Members(values=values), LimitReply)
        if reply.output is None:
            raise Fault('Its answer has neither an "ask" nor an "output".')
        return reply.output

    def holds(self, i: int, x: Any) -> bool:
        """The oracle as a function, for an implementation in this process."""
        i, x = index(i), index(x)
        if i < 0 or x < 0:
            raise InputError(f"hypotheses and points are natural numbers, unlike {min(i, x)}")
        self._spend(1)
        return self._oracle(i, x)

    def _spend(self, points: int) -> None:
        self._points_left -= points
        if self._points_left < 0:
            raise self._abandoned(f"questions about {POINTS * self._case.rounds:,} points")

    def _abandoned(self, spent: str) -> Abandoned:
        return Abandoned(
            f"Round {self._round} had no output after {spent}. "
            "It may be looking for a point that does not exist."
        )


def attempt(case: LimitCase, session: Session) -> Judgement:
    player, half = _Player(case, session), case.rounds // 2
    session.peer.lend(player.holds)
    session.ask(Begin(noisy=case.noisy), BeginReply)
    transcript = play(player, case.stream().first(case.rounds))
    record = calls(transcript, case.wanted, Guarantee(half + 1, clock=Clock.ROUNDS))
    mistakes = [call for call in record if call.fault]
    if not (late := [call for call in mistakes if call.owed]):
        return holds()
    raise NotSettled(
        f"Its outputs were wrong in round{'s' * (len(mistakes) > 1)} "
        f"{_spans([call.number for call in mistakes])}. These are the last:",
        scoresheet(late[-_MOST_SHOWN:]),
        f"It was wrong in {len(late)} of the last {case.rounds - half} rounds, last in round "
        f"{late[-1].number} of {case.rounds}. Our reference is right from round {case.ready()}.",
    )


def _spans(numbers: Sequence[int]) -> str:
    """Increasing numbers as ranges, of which only the last few are written."""
    runs = joined(range(number, number + 1) for number in numbers)
    spans = [f"{run[0]} to {run[-1]}" if len(run) > 1 else str(run[0]) for run in runs]
    return ", ".join(spans if len(spans) <= 8 else [*spans[:2], "…", *spans[-5:]])


def describe(case: LimitCase) -> tuple[Step, ...]:
    target, order = case.wanted, "its points in order"
    if case.opening:
        order = f"{listed(case.opening)}, and then its other points in order"
    noise = [x for x in case.opening if x not in target.support]
    noisy = f" The noisy ones are {listed(noise)}." if noise else ""
    return (
        case.listing(),
        f"The target is {target.name} = {target.support}. The examples are {order}.{noisy}",
    )


class Enumeration(Message):
    """The examples of a game, the set that outputs must be new points of, and the two rounds."""

    examples: tuple[Natural, ...]
    target: Periodic
    owed_from: Natural
    reference_from: Natural


def expected(case: LimitCase) -> Enumeration:
    return Enumeration.model_validate(
        {
            "examples": case.stream().first(case.rounds),
            "target": Periodic.of(case.support(case.target)),
            "owed_from": case.rounds // 2 + 1,
            "reference_from": case.ready(),
        }
    )


def _suite(name: str, noisy: bool, stream: str) -> Suite[LimitCase]:
    return Suite(
        name=name,
        guarantee=f"on {stream}, no output is wrong in the second half of the game",
        case=LimitCase,
        attempt=attempt,
        describe=describe,
        fixed=cache(limit_cases.noisy_fixed if noisy else limit_cases.fixed),
        builders=[partial(limit_cases.drawn, noisy, plan) for plan in limit_cases.PLANS],
        expected=expected,
        cost=13,
        lengthened=LimitCase.lengthened,
    )


LIMIT = _suite("limit", False, "an enumeration")
NOISY_LIMIT = _suite("noisy-limit", True, "a noisy enumeration")
