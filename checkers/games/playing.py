"""One game for a user to watch: a generator of the paper against an adversary or a stream."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice

from limitcheck.checkers.dimension.engines import fast_dimension
from limitcheck.checkers.fast import UniformGenerator
from limitcheck.spec import INF, InputError, Outcome, Size, limits
from limitcheck.spec.formats.matches import EXTRA_ROUNDS
from limitcheck.spec.generation import (
    Clock,
    FiniteClass,
    Game,
    Generator,
    Guarantee,
    Hypothesis,
    HypothesisClass,
    Infinite,
    Language,
    Point,
    Rule,
    Stream,
    core_generator,
    forcing_adversary,
    noiseless_non_uniform_generator,
    non_uniform_generator,
    play,
    race_generator,
    referee,
    settle,
    uniform_generator,
    window_generator,
)
from limitcheck.spec.generation.game import start
from limitcheck.spec.generation.limit_generators import race_decided, window_ready
from limitcheck.spec.generation.referee import Call, calls
from limitcheck.spec.generation.thresholds import noiseless_threshold, non_uniform_threshold

UNBOUNDED_WITNESS = 6
"""Where NC_n = ∞, how many examples the adversary shows unless it is told."""


@dataclass(frozen=True)
class Player:
    """A generator of the paper, and the threshold that the paper proves for it on a stream."""

    generator: Callable[[HypothesisClass], Generator | Rule]
    threshold: Callable[[HypothesisClass, Hypothesis, Stream, int], Size]
    clock: Clock = Clock.DISTINCT


def _appendix_e(hypotheses: HypothesisClass) -> Generator | Rule:
    if isinstance(hypotheses, FiniteClass):
        return UniformGenerator(hypotheses, fast_dimension)
    return uniform_generator(hypotheses, fast_dimension)


def _countable(hypotheses: HypothesisClass) -> Callable[[int], HypothesisClass]:
    if hypotheses.cardinality() is Infinite.UNCOUNTABLE:
        raise InputError("this generator needs a countable class")
    return cache(hypotheses.first)


def _supports(hypotheses: HypothesisClass) -> list[Language]:
    if not isinstance(hypotheses, FiniteClass):
        raise InputError("this generator races the members of a class, so it needs a finite one")
    return [h.support for h in hypotheses.members]


def _window_ready(hypotheses: HypothesisClass, target: Hypothesis, stream: Stream, _: int) -> Size:
    needed = noiseless_threshold(hypotheses, target, fast_dimension)
    return INF if needed is INF else window_ready(stream, target, needed)


PLAYERS = {
    "appendix-e": Player(
        _appendix_e,
        lambda h, target, stream, noise: settle(fast_dimension, h, noise).lower + 1,
    ),
    "appendix-f": Player(
        lambda h: non_uniform_generator(_countable(h), fast_dimension),
        lambda h, target, stream, noise: non_uniform_threshold(h, target, noise, fast_dimension),
    ),
    "appendix-g": Player(
        lambda h: race_generator(_supports(h)),
        lambda h, target, stream, noise: race_decided(_supports(h), stream, target),
        Clock.ROUNDS,
    ),
    "algorithm-1": Player(
        lambda h: window_generator(noiseless_non_uniform_generator(_countable(h), fast_dimension)),
        _window_ready,
        Clock.ROUNDS,
    ),
    "core": Player(core_generator, lambda h, *_: INF if h.core().is_finite() else 1),
}


@dataclass(frozen=True)
class Record:
    """A finished game. `forced` is the round of the adversary's mistake, if one was forced.

    The first `chosen` examples were the adversary's or the user's; the target supplied the rest.
    """

    target: str
    support: str
    guarantee: Guarantee
    calls: tuple[Call, ...]
    outcome: Outcome
    chosen: int
    forced: int | None = None
    dimension: Size | None = None


def against_stream(
    hypotheses: HypothesisClass,
    player: Player,
    target: Hypothesis,
    examples: Sequence[Point],
    noise: int,
    rounds: int | None,
) -> Record:
    """Play the examples, then the target's other points for as long as nothing is owed."""
    if (misses := target.misses(examples)) > noise:
        raise InputError(
            f"{misses} of the examples lie outside {target.name}, so give --noise {misses} or more"
        )
    limits.at_most(limits.ROUNDS, len(examples), "rounds")
    generator = start(player.generator(hypotheses))
    game = Game(play(generator, examples), target)
    return _finish(hypotheses, player, generator, game, noise, rounds, 0)


def against_adversary(
    hypotheses: HypothesisClass, player: Player, noise: int, rounds: int | None
) -> Record:
    """Force a mistake as late as Theorem 3.3 allows, then go on with the target's points."""
    bounds = settle(fast_dimension, hypotheses, noise)
    generator = start(player.generator(hypotheses))
    if bounds.witness is None or bounds.lower == 0:
        game = Game((), next(iter(hypotheses)))
    else:
        size = (rounds or UNBOUNDED_WITNESS) if bounds.lower is INF else bounds.lower
        limits.at_most(limits.ROUNDS, size, "rounds")
        witness = bounds.witness.sample(hypotheses, noise, size)
        game = forcing_adversary(hypotheses, generator, witness, noise)
    record = _finish(hypotheses, player, generator, game, noise, rounds, EXTRA_ROUNDS - 1)
    return replace(record, forced=len(game.transcript) or None, dimension=bounds.lower)


def _finish(
    hypotheses: HypothesisClass,
    player: Player,
    generator: Generator,
    game: Game,
    noise: int,
    rounds: int | None,
    extra: int,
) -> Record:
    """Go on to `rounds`, or else until `extra` rounds after the first one that is owed."""
    target, chosen = game.target, len(game.transcript)
    stream = Stream(tuple(move.example for move in game.transcript), target.support)
    threshold = player.threshold(hypotheses, target, stream, noise)
    guarantee = Guarantee(threshold, noise, player.clock)
    if rounds is None:
        reached = chosen if player.clock is Clock.ROUNDS else len(set(stream.prefix))
        rounds = chosen if threshold is INF else chosen + max(0, threshold - reached) + extra
    limits.at_most(limits.ROUNDS, rounds, "rounds")
    transcript = game.transcript + play(generator, islice(stream, chosen, rounds))
    outcome = referee(transcript, target, guarantee).outcome
    record = tuple(calls(transcript, target, guarantee))
    return Record(target.name, str(target.support), guarantee, record, outcome, chosen)
