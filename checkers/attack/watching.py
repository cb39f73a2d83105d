"""Keeping a user's generator from stalling an attack, whether it is stuck or only costly.

A generator may be right, and yet take time in proportion to its largest example. So the points of
an attack grow step by step, and stop growing where the generator slows down. Silence counts against
a generator only if the game is small and its other answers were quick.
"""

import mmap
import pickle
import signal
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, NoReturn

from limitcheck.checkers.attack.players import Exhausted, Player
from limitcheck.checkers.runner.deadlines import Deadline, Stopped
from limitcheck.spec.generation import Point, Undefined
from limitcheck.strategies.moves_board import Reach, size

_SMALL_GAME = 40
"""A small game has small points, and goes on for at most so many rounds past its threshold."""
_QUICK_SECONDS = 0.5
_GAME_SECONDS, _ROUND_SECONDS = 0.4, 0.002
"""A generator that takes longer than this in all, and for each round, is costly."""
_BRIEF_SECONDS = 0.02
"""The wait for an output that is not owed, once the generator has been stuck."""
_FIRST_WAITS = 4
"""The first output of a process has so many times as long, for it may have a model to load."""
_TRACE_BYTES = 2**24


class TooCostly(Exception):
    """The game is given up, and the attack's reach has been cut to match."""


def small_size(point: Point) -> int:
    """The size up to which a generator could search through all points of this shape at ease."""
    return (
        6
        if isinstance(point, str)
        else 100
        if isinstance(point, int)
        else 60 // len(point) ** 2 * 2
    )


class _Alarm(BaseException):
    pass


def _ring(*_: object) -> NoReturn:
    raise _Alarm


class Trace:
    """The game in progress, in memory that is shared with the parent and outlives a crash."""

    def __init__(self) -> None:
        self._memory = mmap.mmap(-1, _TRACE_BYTES)

    def write(self, entry: object, *, first: bool = False) -> None:
        """Add an entry, and a mark of the end that the next one overwrites."""
        with suppress(ValueError):  # It is full.
            self._memory.seek(0 if first else self._memory.tell() - 1)
            self._memory.write(pickle.dumps(entry) + b"\0")

    def read(self) -> Iterator[Any]:
        self._memory.seek(0)
        with suppress(pickle.UnpicklingError, EOFError):
            while True:
                yield pickle.load(self._memory)


@dataclass
class Watch:
    """The games of one generator in one worker process, whose alarm clock it takes over."""

    player: Player
    reach: Reach
    reply_timeout: float | None
    deadline: Deadline = field(default_factory=Deadline)
    trace: Trace | None = None
    largest: int = 0
    """The size of the largest example that has been answered."""
    longest: int = 0
    slowed: bool = False
    """Whether the reach was cut because the generator was costly."""
    silence: str | None = None
    """The first game that was not small and in which it gave no answer."""
    stuck: bool = False
    """Whether it has given no answer in a small game."""
    _pace: list[float] = field(default_factory=lambda: [0.0, 1.0])
    """The seconds and the rounds that small games have taken."""
    _longest_small: int = 0
    _slowest: float = 0

    def grown(self) -> Reach:
        """The reach of the next game, which is one step past the largest point so far."""
        step = max(40, self.largest * (30 if self.largest < 10**9 else 10**4))
        return replace(self.reach, far=min(self.reach.far, step))

    def start(self, noise: int, threshold: int, target: str = "") -> "_Watched":
        """A generator for a new game. Its `observe` raises `TooCostly` or `Stopped` to end that."""
        if self.trace:
            self.trace.write((noise, target), first=True)
        signal.signal(signal.SIGALRM, _ring)
        return _Watched(self, noise, threshold)

    def account(
        self, game: "_Watched", seconds: float, wall: float, failure: Undefined | None
    ) -> None:
        """Take note of one round, and cut the reach if the game has become too costly."""
        rounds, floor = len(game.examples), game.threshold + _SMALL_GAME
        small, (total, count) = small_size(game.examples[0]), self._pace
        silent = isinstance(failure, Exhausted) or getattr(failure, "hung", False)
        costly = silent or game.seconds > _GAME_SECONDS + _ROUND_SECONDS * rounds
        if game.largest <= small and rounds <= floor:
            if silent and self._slowest > _QUICK_SECONDS:
                raise Stopped("it is too slow for reply_timeout")
            self._pace, self.stuck = [total + seconds, count + 1], self.stuck or silent
        elif costly and game.largest > small and rounds <= max(floor, self._longest_small):
            if silent or game.seconds > 10 * rounds * total / count:
                most = max(small, game.largest // (30 if silent or game.largest > 10**4 else 3))
                self._cut(game, failure if silent else None, far=most // 2, largest=most)
        elif costly:
            self._cut(game, failure if silent else None, longest=max(floor, 2 * rounds // 3))
        self.largest, self.longest = max(self.largest, game.largest), max(self.longest, rounds)
        self._longest_small = max(self._longest_small, rounds * (game.largest <= 3 * small))
        self._slowest = max(self._slowest, 0 if silent else wall)

    def _cut(self, game: "_Watched", failure: Undefined | None, **limits: Any) -> NoReturn:
        self.reach, self.slowed = replace(self.reach, **limits), True
        if failure and not self.silence:
            cause = str(failure).splitlines()[0].rstrip(".")
            self.silence = f"after {abridged(game.examples)} at noise {game.noise}, {cause}"
        raise TooCostly


class _Watched:
    def __init__(self, watch: Watch, noise: int, threshold: int) -> None:
        self._watch, self._generator = watch, watch.player.start(noise)
        self.noise, self.threshold = noise, threshold
        self.examples: list[Point] = []
        self.largest, self.seconds = 0, 0.0

    def observe(self, example: Point) -> Point:
        watch = self._watch
        failure: Undefined | None = None
        watch.deadline.check()
        if watch.trace:
            watch.trace.write(example)
        self.examples.append(example)
        self.largest = max(self.largest, size(example))
        wait = watch.reply_timeout
        if wait and not watch.longest:
            wait *= _FIRST_WAITS
        elif wait and watch.stuck and len(set(self.examples)) < self.threshold:
            wait = _BRIEF_SECONDS
        before, began = watch.player.clock(), time.monotonic()
        try:
            try:
                signal.setitimer(signal.ITIMER_REAL, wait or 0, 0.1)
                output = self._generator.observe(example)
            finally:
                signal.setitimer(signal.ITIMER_REAL, 0)
        except _Alarm:
            failure = Exhausted(f"it gave no answer within {wait:g} s")
        except Undefined as reason:
            failure = reason
        self.seconds += (seconds := watch.player.clock() - before)
        watch.account(self, seconds, time.monotonic() - began, failure)
        if failure:
            raise failure
        return output


def abridged(examples: Iterable[Point]) -> str:
    """A stream as a list, without its middle if it is long."""
    shown = [repr(x) if size(x) < 60 or not isinstance(x, str) else f"{x!r:.40}…" for x in examples]
    if len(shown) > 12:
        shown[5:-5] = [f"… {len(shown) - 10:,} more …"]
    return f"[{', '.join(shown)}]"
