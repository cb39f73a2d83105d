"""`attack`: a search for a game that a user's generator loses."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import replace
from functools import partial
from numbers import Real
from typing import Any

from limitcheck import DEFAULT_TIMEOUT
from limitcheck.answers import FilePath
from limitcheck.building import ClassOrName, as_class
from limitcheck.checkers.attack.attacking import Assault
from limitcheck.checkers.attack.campaigns import LimitCampaign, MeasuringCampaign
from limitcheck.checkers.attack.demands import Demand, GivenTerms, GivenThreshold, demand_of
from limitcheck.checkers.attack.game_plans import GAMES
from limitcheck.checkers.attack.players import Player, as_player, class_named, file_named
from limitcheck.checkers.attack.staged import trap_of
from limitcheck.checkers.runner.deadlines import current_deadline
from limitcheck.checkers.runner.lifetimes import leaving_no_orphans
from limitcheck.checkers.runner.pools import cores
from limitcheck.checkers.runner.processes import call
from limitcheck.questions.attack_account import Attack, AttackAccount
from limitcheck.questions.saved_attacks import SavedAttack
from limitcheck.render.progress import Progress
from limitcheck.spec import INF, InputError, limits
from limitcheck.spec.counts import natural
from limitcheck.spec.generation import Guarantee, HypothesisClass
from limitcheck.spec.kinds.indexed import GAP, IndexedClass
from limitcheck.strategies.moves_board import Reach

__all__ = ["Attack", "SavedAttack", "assert_generates", "attack", "indexed"]

LIMIT_GAMES = 60
REPLY_TIMEOUT = 5.0
_LEVELS = range(4)
_INDEXED_POINTS = 10**6
"""A membership function may take time that grows with the point, so none is sought beyond this."""


def attack(
    hypotheses: ClassOrName,
    generator: object,
    *,
    threshold: GivenThreshold | None = None,
    levels: Iterable[int] | int | None = None,
    needs_noise: bool = False,
    measure: bool = False,
    svg: FilePath | None = None,
    limit: bool = False,
    terms: GivenTerms | None = None,
    games: int | None = None,
    largest: int | None = None,
    longest: int | None = None,
    patience: float = 1,
    seed: int = 0,
    jobs: int | None = 1,
    reply_timeout: float | None = REPLY_TIMEOUT,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Attack:
    """Look for a game that the generator loses. The `verdict` is refuted, tested or unknown.

    The generator is a function of the list of examples so far, a class or an object with
    `observe(example)`, `"file.py:name"`, or a program as a list of arguments. With `needs_noise` it
    is also told the noise level. At each of the `levels` (0 to 3 by default) it must give new
    points of the target from `threshold` distinct examples on: a number, a formula in n, or a
    function of n, or of n and the target. The default is NC_n + 1, the least that can be kept.

    `measure` finds the thresholds that it really `needs`, and plots them in the file `svg`. `limit`
    asks only that it is right in the end, on enumerations that `patience` lengthens, and `terms`
    holds it to your own `Terms`.
    `largest` bounds the points and `longest` the rounds of each of the `games`.
    """
    if (threshold is not None) + (terms is not None) + bool(limit) > 1:
        raise InputError("a threshold, terms and limit each say what is owed, so give only one")
    if svg and not measure:
        raise InputError("svg plots what measure finds, so give both")
    if measure and (limit or terms is not None):
        raise InputError("measure finds a threshold, so it cannot go with terms or limit")
    if limit and (largest, longest) != (None, None):
        raise InputError("an enumeration shows every point, so limit takes no largest or longest")
    count = LIMIT_GAMES if limit else GAMES
    count = count if games is None else _positive(games, "games")
    processes = cores() if jobs is None else _positive(jobs, "jobs")
    _check_amount(patience, "patience")
    if reply_timeout is not None:
        _check_amount(reply_timeout, "reply_timeout")
    asked = _levels(levels, limit)
    command = generator if isinstance(generator, list | tuple) else ()

    def attacked() -> Attack:
        chosen = as_class(class_named(hypotheses))
        seat: Callable[[], AbstractContextManager[Player]]
        if command is generator:
            seat = partial(_program, command, chosen, needs_noise, reply_timeout)
            player, wait = Player("the program", NotImplemented), None  # Its pipes keep the time.
        else:
            player, wait = as_player(generator, needs_noise=needs_noise), reply_timeout
            seat = lambda: nullcontext(player)  # noqa: E731
        demand = Demand(asked, partial(Guarantee, INF), patience=patience)
        if not limit:
            demand = demand_of(chosen, asked, threshold, terms, measure=measure)
        reach = _reach(chosen, player.numbers, bool(command), largest, longest)
        assault = Assault(
            chosen, seat, demand, reach, wait, current_deadline(), count, seed, processes
        )
        stamp = {"seed": seed, "budgets": {"games": count, "timeout": timeout}}
        return answer(assault, AttackAccount(chosen, player, demand, stamp))

    def answer(assault: Assault, account: AttackAccount) -> Attack:
        if limit:
            trap = trap_of(assault.hypotheses)
            if trap and (enough := [n for n in asked if trap.noise <= n]):
                return account.of_trap(trap, assault.trapped(trap, enough[0]))
            return account.of_limit(assault.search(LimitCampaign), trap)
        if measure:
            finite = tuple(n for n in asked if assault.demand.dimensions[n].lower is not INF)
            measuring = replace(assault, demand=replace(assault.demand, levels=finite))
            account = replace(account, measured=(measured := measuring.search(MeasuringCampaign)))
            if threshold is None:
                return account.of_measurement(measured)
        return account.of_games(assault.search())

    files = map(file_named, (hypotheses, generator, threshold, terms))
    with Progress("attacking", timeout, hypotheses, *files, *command) as progress:
        result = call(progress.deadline, attacked)
    if svg:
        result.plot().save(svg)
    return result


def assert_generates(hypotheses: ClassOrName, generator: object, **options: Any) -> Attack:
    """`attack` in a test. Any verdict but tested raises `AssertionError`, with the account."""
    __tracebackhide__ = True
    result = attack(hypotheses, generator, **options)
    if result.verdict != "tested":
        raise AssertionError(str(result))
    return result


def indexed(holds: Callable[[int, int], object], *, gap: int = GAP) -> HypothesisClass:
    """The class of the sets {x : holds(i, x)} of natural numbers, for i = 0, 1, ….

    Each set must be infinite. A search for its next point gives up after `gap` other numbers.
    """
    if not callable(holds):
        raise InputError(f"indexed takes a function holds(i, x), not {holds!r:.60}")
    return IndexedClass(holds, _positive(gap, "a gap"))


def _positive(value: object, what: str) -> int:
    if (number := natural(value, what)) == 0:
        raise InputError(f"{what} must be at least 1")
    return number


def _check_amount(value: object, what: str) -> None:
    if not (isinstance(value, Real) and 0 < float(value) < 10**6):
        raise InputError(f"{what} is a positive number, not {value!r:.40}")


def _levels(given: Iterable[int] | int | None, limit: bool) -> tuple[int, ...]:
    if given is None:
        return (0,) if limit else tuple(_LEVELS)
    several = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    if not (found := sorted({natural(n, "a noise level") for n in several})):
        raise InputError("there is no noise level to attack")
    limits.at_most(100, found[-1], "noisy examples in a game")
    return tuple(found)


def _reach(
    hypotheses: HypothesisClass,
    numbers: tuple[int, ...],
    is_program: bool,
    largest: int | None,
    longest: int | None,
) -> Reach:
    reach = Reach(max([Reach.far, *numbers]), longest=2 * limits.ROUNDS, numbers=numbers)
    if isinstance(hypotheses, IndexedClass):
        reach = replace(reach, far=_INDEXED_POINTS)
    if is_program and largest is None:
        from limitcheck.checkers.conformance.messages import INTEGERS_BELOW

        reach = replace(reach, far=INTEGERS_BELOW >> 8, largest=INTEGERS_BELOW >> 2)
    if largest is not None:
        most = natural(largest, "the largest point")
        reach = replace(reach, far=min(most, 10**80) // 2 + 1, largest=most)
    return reach if longest is None else replace(reach, longest=_positive(longest, "longest"))


@contextmanager
def _program(
    command: Sequence[str], hypotheses: HypothesisClass, needs_noise: bool, wait: float | None
) -> Iterator[Player]:
    from limitcheck.checkers.conformance.attacked_programs import AttackedProgram
    from limitcheck.checkers.conformance.programs import Timeouts, command_words

    timeouts = Timeouts(wait and max(20.0, 4 * wait), wait)
    words, universe = command_words(command), hypotheses.universe
    program = AttackedProgram(words, universe, timeouts, needs_noise=needs_noise)
    with leaving_no_orphans(), program:
        yield Player("the program", program.start, clock=time.monotonic)
