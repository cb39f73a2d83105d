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
from limitcheck.spec import Step
from limitcheck.spec.generation import Point, Undefined
from limitcheck.strategies.moves_board import Reach, size

_SMALL_GAME = 40
"""A small game has small points, and goes on for at most so many rounds past its threshold."""
_QUICK_SECONDS = 0.5
_GAME_SECONDS, _ROUND_SECONDS = 0.4, 0.002
"""A generator that takes longer than this in all, and for each round, is costly."""
_FIRST_WAITS = 4
"""The first output of a process has so many times as long, for it may have a model to load."""
_BRIEF_SECONDS = 0.02
"""The wait for an output that is not owed, once the generator has been stuck."""
HURRIED = "it was not waited for, as it had been stuck before"
"""The note on a round that had only that brief wait. It never counts against a generator."""
_TRACE_BYTES = 2**24


class TooCostly(Exception):
    """The game is given up, and the attack's reach has been cut to match."""


def small_size(point: Point) -> int:
    """The size up to which a generator could search through all points of this shape at ease."""
    if isinstance(point, str):
        return 6
    return 100 if isinstance(point, int) else 60 // len(point) ** 2 * 2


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
    silence: tuple[Step, ...] = ()
    """An account of the first game that was not small and in which it gave no answer."""
    stuck: bool = False
    """Whether it has given no answer in a small game."""
    _small_seconds: float = 0
    _small_rounds: int = 1
    """The time and the rounds that small games have taken, which give its usual pace."""
    _longest_on_small_points: int = 0
    _slowest: float = 0
    """The longest that an answer has taken."""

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

    def account(self, game: "_Watched", cost: float, waited: float, silence: str | None) -> None:
        """Take note of one round, and cut the reach if the game has become too costly."""
        rounds, small = len(game.examples), small_size(game.examples[0])
        short = game.threshold + _SMALL_GAME
        if game.largest <= small and rounds <= short:
            if silence and self._slowest > _QUICK_SECONDS:
                raise Stopped("it is too slow for reply_timeout")
            self.stuck |= bool(silence)
            self._small_seconds += cost
            self._small_rounds += 1
        elif silence or game.seconds > _GAME_SECONDS + _ROUND_SECONDS * rounds:
            if game.largest <= small or rounds > max(short, self._longest_on_small_points):
                self._cut(game, silence, longest=max(short, 2 * rounds // 3))
            # It has coped with games of this length, so the size of the points may be the cause.
            if silence or game.seconds > 10 * rounds * self._small_seconds / self._small_rounds:
                most = max(small, game.largest // (30 if silence or game.largest > 10**4 else 3))
                self._cut(game, silence, far=most // 2, largest=most)
        self.largest, self.longest = max(self.largest, game.largest), max(self.longest, rounds)
        if game.largest <= 3 * small and rounds > self._longest_on_small_points:
            self._longest_on_small_points = rounds
        if not silence:
            self._slowest = max(self._slowest, waited)

    def _cut(self, game: "_Watched", silence: str | None, **limits: Any) -> NoReturn:
        self.reach, self.slowed = replace(self.reach, **limits), True
        if silence and not self.silence:
            cause = silence.splitlines()[0].rstrip(".")
            self.silence = (
                f"after {abridged(game.examples)} at noise {game.noise}, {cause}",
                "It may be stuck, or only slow on so large a game. Raise reply_timeout to find "
                "out, or set largest or longest to leave such games out.",
            )
        raise TooCostly


class _Watched:
    """One game of a generator, in which each output is timed and none is waited for without end."""

    def __init__(self, watch: Watch, noise: int, threshold: int) -> None:
        self._watch, self._generator = watch, watch.player.start(noise)
        self.noise, self.threshold = noise, threshold
        self.examples: list[Point] = []
        self.largest, self.seconds = 0, 0.0

    def is_due(self) -> bool:
        return len(set(self.examples)) >= self.threshold

    def observe(self, example: Point) -> Point:
        watch = self._watch
        watch.deadline.check()
        if watch.trace:
            watch.trace.write(example)
        self.examples.append(example)
        self.largest = max(self.largest, size(example))
        failure: Undefined | None = None
        hurried = watch.stuck and not self.is_due()
        wait = watch.reply_timeout or 0
        if wait and hurried:
            wait = _BRIEF_SECONDS
        elif not watch.longest:
            wait *= _FIRST_WAITS
        before, began = watch.player.clock(), time.monotonic()
        try:
            try:
                signal.setitimer(signal.ITIMER_REAL, wait, 0.1)
                output = self._generator.observe(example)
            finally:
                signal.setitimer(signal.ITIMER_REAL, 0)
        except _Alarm:
            failure = Exhausted(HURRIED if hurried else f"it gave no answer within {wait:g} s")
        except Undefined as reason:
            failure = reason
        self.seconds += (cost := watch.player.clock() - before)
        silent = isinstance(failure, Exhausted) or getattr(failure, "hung", False)
        watch.account(self, cost, time.monotonic() - began, str(failure) if silent else None)
        if failure:
            raise failure
        return output


def abridged(examples: Iterable[Point]) -> str:
    """A stream as a list, without its middle if it is long."""
    shown = [repr(x) if size(x) < 60 or not isinstance(x, str) else f"{x!r:.40}…" for x in examples]
    if len(shown) > 12:
        shown[5:-5] = [f"… {len(shown) - 10:,} more …"]
    return f"[{', '.join(shown)}]"
