"""The suites `limit` and `noisy-limit`: generation in the limit, by questions about membership.

No finite game refutes "eventually", so a game with a late mistake is unsettled, and never failed.
"""

from functools import cache, partial
from operator import index
from typing import Any

from limitcheck.checkers.attack.limit_rule import late_mistakes, owed_from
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
from limitcheck.checkers.conformance.sessions import Abandoned, NoAnswer, NotSettled, Session
from limitcheck.checkers.conformance.suites import limit_cases
from limitcheck.checkers.conformance.suites.listed_classes import LimitCase
from limitcheck.checkers.conformance.suites.suite import Suite
from limitcheck.checkers.conformance.suites.suite_classes import listed
from limitcheck.spec import InputError, Judgement, Step, holds
from limitcheck.spec.generation import Point, play

ASKS = 200
POINTS = 10_000
"""One round may ask so many questions, about so many points, for each round that its game has."""


class _Player:
    """The implementation as a `Generator`. Its questions are answered until it gives an output."""

    def __init__(self, case: LimitCase, session: Session) -> None:
        self._case, self._session, self._oracle = case, session, cache(case.oracle)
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
            values = tuple(map(self._oracle(reply.ask.hypothesis), reply.ask.points))
            reply = self._session.ask(Members(values=values), LimitReply)
        if reply.output is None:
            raise NoAnswer('Its answer has neither an "ask" nor an "output".')
        return reply.output

    def holds(self, i: int, x: Any) -> bool:
        """The oracle as a function, for an implementation in this process."""
        i, x = index(i), index(x)
        if i < 0 or x < 0:
            raise InputError(f"hypotheses and points are natural numbers, unlike {min(i, x)}")
        self._spend(1)
        return self._oracle(i)(x)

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
    player = _Player(case, session)
    session.peer.lend(player.holds)
    session.ask(Begin(noisy=case.noisy), BeginReply)
    transcript = play(player, case.stream().first(case.rounds))
    if not (steps := late_mistakes(transcript, case.wanted)):
        return holds()
    raise NotSettled(*steps[:-1], f"{steps[-1]} Our reference is right from round {case.ready()}.")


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
            "owed_from": owed_from(case.rounds),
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
        spare=0,  # The class is hidden, so a program that skips picks games by their examples.
        lengthened=LimitCase.lengthened,
    )


LIMIT = _suite("limit", False, "an enumeration")
NOISY_LIMIT = _suite("noisy-limit", True, "a noisy enumeration")
