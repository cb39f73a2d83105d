"""One game for a user to watch: one of our generators against an adversary or a stream."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import TYPE_CHECKING, Any, Literal

from limitcheck.checkers.attack.offered_generators import (
    BY_POSITION,
    GENERATORS,
    promise_of,
    promising,
    unmet_need,
)
from limitcheck.checkers.attack.staged import StagedAdversary, trap_of
from limitcheck.checkers.kinds.engines import fast_dimension
from limitcheck.spec import INF, InputError, Outcome, Size, limits
from limitcheck.spec.counts import natural
from limitcheck.spec.errors import unknown
from limitcheck.spec.formats import class_data
from limitcheck.spec.formats.matches import EXTRA_ROUNDS, Match
from limitcheck.spec.generation import (
    Call,
    Clock,
    Game,
    Generator,
    Guarantee,
    Hypothesis,
    HypothesisClass,
    Point,
    Stream,
    calls,
    forcing_adversary,
    play,
    settle,
)
from limitcheck.spec.generation.game import start
from limitcheck.spec.generation.referee import outcome_of

if TYPE_CHECKING:
    from limitcheck.spec.kinds.families.traps import CheckedTrap

USUAL_NOISE = 1
USUAL_MISTAKES = 3
UNBOUNDED_WITNESS = 6
"""Where NC_n = ∞, how many examples the forcing adversary shows unless it is told."""
EARLY_MEMBERS = 32
"""It shows fewer if it would otherwise pick a later target, and the generator goes by position."""


@dataclass(frozen=True)
class Record:
    """A finished game, as plain data.

    The first `chosen` examples were the adversary's or the user's; the target supplied the rest.
    """

    class_data: Mapping[str, Any]
    generator: str
    target: str
    support: str
    guarantee: Guarantee
    calls: tuple[Call, ...]
    outcome: Outcome
    chosen: int
    promising: tuple[str, ...]
    """If this generator promises nothing here, those that do."""
    adversary: Literal["stream", "forcing", "staged"] = "stream"
    forced: tuple[int, ...] = ()
    """The rounds whose outputs the adversary made wrong."""
    dimension: Size | None = None
    """NC_n, if the forcing adversary played."""
    any_noise: bool = False
    """The adversary's noise had no bound, so the guarantee is for as much as this stream has."""
    trap: tuple[str, ...] = ()
    """The explanation of the class's trap, whether or not the noise allowed it to be played."""


def against_stream(
    hypotheses: HypothesisClass,
    generator: str,
    target: Hypothesis,
    examples: Sequence[Point],
    noise: int | None = None,
    rounds: int | None = None,
) -> Record:
    """Play the examples, then the target's other points for as long as nothing is owed."""
    _check_counts(noise, rounds, None)
    noise = USUAL_NOISE if noise is None else noise
    if (misses := target.misses(examples)) > noise:
        raise InputError(
            f"{misses} of the examples lie outside {target.name}, so give --noise {misses} or more"
        )
    limits.at_most(limits.ROUNDS, len(examples), "rounds")
    player = _start(hypotheses, generator)
    game = Game(play(player, examples), target)
    return _finish(hypotheses, generator, player, game, noise, rounds, 0)


def against_adversary(
    hypotheses: HypothesisClass,
    generator: str = "appendix-e",
    noise: int | None = None,
    rounds: int | None = None,
    mistakes: int | None = None,
) -> Record:
    """Play the class's trap if it has one within the noise, and otherwise force one late mistake.

    With no `noise`, a trap has as much as it needs.
    """
    _check_counts(noise, rounds, mistakes)
    trap = trap_of(hypotheses)
    if trap is not None and (noise is None or trap.noise <= noise):
        record = _staged(hypotheses, generator, trap, noise, rounds, mistakes)
    elif mistakes is None:
        record = _forcing(hypotheses, generator, USUAL_NOISE if noise is None else noise, rounds)
    elif trap is None:
        raise InputError("--mistakes needs a class with a trap, and none was found in this one")
    else:
        raise InputError(f"this class's trap needs more noise than {noise}; leave out --noise")
    return replace(record, trap=trap.explanation() if trap else ())


def _check_counts(noise: int | None, rounds: int | None, mistakes: int | None) -> None:
    if noise is not None:
        natural(noise, "a noise level")
    for count, what in ((rounds, "rounds"), (mistakes, "mistakes")):
        if count is not None:
            limits.at_most(limits.ROUNDS, natural(count, f"a number of {what}"), what)
            if count == 0:
                raise InputError(f"the number of {what} must be at least 1")


def _start(hypotheses: HypothesisClass, generator: str, *, on_any_class: bool = False) -> Generator:
    if generator not in GENERATORS:
        raise InputError(unknown("generator", generator, GENERATORS))
    if not on_any_class and (need := unmet_need(generator, hypotheses)):
        raise InputError(f"the generator {generator} needs {need}")
    return start(promise_of(generator).generator(hypotheses))


def _forcing(hypotheses: HypothesisClass, generator: str, noise: int, rounds: int | None) -> Record:
    """Force a mistake as late as Theorem 3.3 allows, then go on with the target's points."""
    player, bounds = _start(hypotheses, generator), settle(fast_dimension, hypotheses, noise)
    if bounds.witness is None or bounds.lower == 0:
        game = Game((), next(iter(hypotheses)))
    else:
        fixed = rounds if bounds.lower is INF else bounds.lower
        for size in [fixed] if fixed else range(UNBOUNDED_WITNESS, 0, -1):
            limits.at_most(limits.ROUNDS, size, "rounds")
            witness = bounds.witness.sample(hypotheses, noise, size)
            player = _start(hypotheses, generator)
            game = forcing_adversary(hypotheses, player, witness, noise)
            if fixed or generator not in BY_POSITION or _is_early(hypotheses, game.target):
                break
    record = _finish(hypotheses, generator, player, game, noise, rounds, EXTRA_ROUNDS - 1)
    forced = (record.chosen,) if record.chosen else ()
    return replace(record, adversary="forcing", forced=forced, dimension=bounds.lower)


def _is_early(hypotheses: HypothesisClass, target: Hypothesis) -> bool:
    return any(h.support.equals(target.support) for h in islice(hypotheses, EARLY_MEMBERS))


def _staged(
    hypotheses: HypothesisClass,
    generator: str,
    trap: "CheckedTrap",
    noise: int | None,
    rounds: int | None,
    mistakes: int | None,
) -> Record:
    """Force so many mistakes. If only the rounds are given, force all that fit into them."""
    player, most = _start(hypotheses, generator, on_any_class=True), rounds or limits.ROUNDS
    wanted = mistakes or (INF if rounds else USUAL_MISTAKES)
    adversary = StagedAdversary(trap, wanted, most)
    game = Game(play(player, adversary), adversary.target())
    forced = tuple(adversary.forced())
    if wanted is not INF and len(forced) < wanted:
        raise InputError(f"{most:,} rounds are too few for {wanted} mistakes: {len(forced)} fit")
    if noise is None:
        shown = (move.example for move in game.transcript)
        noise = game.target.misses(shown) if trap.noise is INF else trap.noise
    record = _finish(hypotheses, generator, player, game, noise, rounds or len(game.transcript), 0)
    return replace(record, adversary="staged", forced=forced, any_noise=trap.noise is INF)


def _finish(
    hypotheses: HypothesisClass,
    generator: str,
    player: Generator,
    game: Game,
    noise: int,
    rounds: int | None,
    extra: int,
) -> Record:
    """Go on to `rounds`, or else until `extra` rounds after the first one that is owed."""
    target, chosen = game.target, len(game.transcript)
    stream = Stream(tuple(move.example for move in game.transcript), target.support)
    match = Match(hypotheses=hypotheses, target=target.name, noise=noise, prefix=stream.prefix)
    guarantee = Guarantee(
        promise_of(generator).threshold(match), noise, promise_of(generator).clock
    )
    threshold = guarantee.threshold
    if rounds is None:
        reached = chosen if guarantee.clock is Clock.ROUNDS else len(set(stream.prefix))
        rounds = chosen if threshold is INF else chosen + max(0, threshold - reached) + extra
    limits.at_most(limits.ROUNDS, rounds, "rounds")
    transcript = game.transcript + play(player, islice(stream, chosen, rounds))
    record = tuple(calls(transcript, target, guarantee))
    return Record(
        class_data(hypotheses),
        generator,
        target.name,
        str(target.support),
        guarantee,
        record,
        outcome_of(record),
        chosen,
        tuple(promising(hypotheses, noise) if threshold is INF else ()),
    )
