"""One game for a user to watch: a generator against an adversary or a stream."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from random import Random
from typing import TYPE_CHECKING, Literal

from limitcheck.checkers.attack.offered_generators import Entrant, entrant, promising
from limitcheck.checkers.attack.staged import StagedAdversary, trap_of
from limitcheck.checkers.kinds.engines import fast_dimension
from limitcheck.spec import INF, InputError, Math, Sentence, Size, limits
from limitcheck.spec.counts import natural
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
    Unsettled,
    calls,
    forcing_adversary,
    play,
    settle,
)
from limitcheck.spec.kinds.indexed import IndexedClass

if TYPE_CHECKING:
    from limitcheck.spec.kinds.families.traps import CheckedTrap

USUAL_NOISE = 1
USUAL_MISTAKES = 3
USUAL_ROUNDS = 20
"""The length of a game that neither an adversary, a stream nor a threshold brings to an end."""
UNBOUNDED_WITNESS = 6
"""Where NC_n = ∞, how many examples the forcing adversary shows unless it is told."""
EARLY_MEMBERS = 32
"""It shows fewer if it would otherwise pick a later target, and the generator goes by position."""
_LISTED_ROUNDS = 12


@dataclass
class Record:
    """A game, which is finished once it has its `calls`, and the sentences that tell of it."""

    hypotheses: HypothesisClass
    generator: Entrant
    game: Game
    """The rounds that the adversary or the user chose. The target supplies the rest."""
    noise: int
    adversary: Literal["stream", "forcing", "staged"] = "stream"
    forced: tuple[int, ...] = ()
    """The rounds whose outputs the adversary made wrong."""
    threshold: Size | None = None
    """It stays None if it is not computed, and then nothing is owed."""
    calls: tuple[Call, ...] = ()
    setting: list[str] = field(default_factory=list)
    trap: tuple[str, ...] = ()
    """The sentences of the setting that explain a trap."""
    achieved: str = ""
    """What the adversary has achieved."""

    @property
    def guarantee(self) -> Guarantee:
        threshold = INF if self.threshold is None else self.threshold
        return Guarantee(threshold, self.noise, self.generator.clock)

    def introduce(self, opponent: str, *more: str) -> None:
        self.setting += [Sentence(f"The generator {self.generator.name} plays ", opponent), *more]

    def finish(self, player: Generator, rounds: int | None, extra: int = 0) -> "Record":
        """Go on to `rounds`, or else until `extra` rounds after the first one that is owed."""
        target, chosen = self.game.target, len(self.game.transcript)
        prefix = tuple(move.example for move in self.game.transcript)
        match = Match.model_construct(
            hypotheses=self.hypotheses, target=target.name, noise=self.noise, prefix=prefix
        )
        support = Math(str(target.support))
        self.setting.append(Sentence(f"The target is {target.name} = ", support, "."))
        try:
            self.threshold = self._threshold(match, rounds)
            self.setting += self._promised()
        except Unsettled as reason:
            self.setting.append(f"Its threshold is not known, so no output is owed: {reason}.")
        if rounds is None and isinstance(self.threshold, int):
            reached = chosen if self.generator.clock is Clock.ROUNDS else len(set(prefix))
            rounds = max(chosen + max(0, self.threshold - reached) + extra, 1)
        rounds = rounds or chosen or USUAL_ROUNDS
        limits.at_most(limits.ROUNDS, rounds, "rounds")
        transcript = self.game.transcript + play(player, islice(match.stream(), chosen, rounds))
        self.calls = tuple(calls(transcript, target, self.guarantee))
        if 0 < chosen < rounds:
            self.setting.append(
                f"After round {chosen} the stream goes on with the target's other points."
            )
        return self

    def _threshold(self, match: Match, rounds: int | None) -> Size:
        """A threshold by position is at least that position, which can take very long to find."""
        searched, target = max(rounds or limits.ROUNDS, 2 * EARLY_MEMBERS), self.game.target
        if self.generator.by_position and not _is_among(searched, self.hypotheses, target):
            raise Unsettled(
                f"the target is not among the first {searched:,} members, which puts the "
                "threshold past the end of this game"
            )
        return self.generator.threshold(match)

    def _promised(self) -> Iterator[str]:
        if self.threshold is not INF:
            yield f"Its guarantee: {self.guarantee}."
            return
        yield "On this class the generator promises nothing."
        if others := promising(self.hypotheses, self.noise):
            yield f"These generators have a guarantee here: {', '.join(others)}."
        elif self.adversary != "staged":
            yield (
                f"play has no generator with a guarantee on this class at noise {self.noise}. One "
                "may exist all the same: `limitcheck analyze` says which notions hold."
            )


def against_stream(
    hypotheses: HypothesisClass,
    generator: Entrant | str,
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
    generator = entrant(hypotheses, generator)
    player = generator.start(noise)
    record = Record(hypotheses, generator, Game(play(player, examples), target), noise)
    record.introduce(f"a stream at noise {noise}.")
    return record.finish(player, rounds)


def against_adversary(
    hypotheses: HypothesisClass,
    generator: Entrant | str | None = None,
    noise: int | None = None,
    rounds: int | None = None,
    mistakes: int | None = None,
) -> Record:
    """Play the class's trap if it has one within the noise, and otherwise force one late mistake.

    With no `noise`, a trap has as much as it needs, unless the generator must be told a level.
    """
    _check_counts(noise, rounds, mistakes)
    generator, trap = entrant(hypotheses, generator), trap_of(hypotheses)
    level = USUAL_NOISE if noise is None else noise
    if trap and trap.noise is INF and generator.needs_noise:
        noise = level
    if trap and (noise is None or trap.noise <= noise):
        return _staged(hypotheses, generator, trap, noise, rounds, mistakes)
    if mistakes is not None and trap is None:
        raise InputError("--mistakes needs a class with a trap, and none was found in this one")
    way = "leave out --noise" + " and --needs-noise" * generator.needs_noise
    if mistakes is not None:
        raise InputError(f"this class's trap needs more noise than {noise}; {way}")
    if isinstance(hypotheses, IndexedClass):
        return _drawn(hypotheses, generator, level, rounds or USUAL_ROUNDS)
    notes = [f"The class has a trap that needs more noise. To play it, {way}."] if trap else []
    return _forcing(hypotheses, generator, level, rounds, notes)


def _check_counts(noise: int | None, rounds: int | None, mistakes: int | None) -> None:
    if noise is not None:
        natural(noise, "a noise level")
    for count, what in ((rounds, "rounds"), (mistakes, "mistakes")):
        if count is not None:
            limits.at_most(limits.ROUNDS, natural(count, f"a number of {what}"), what)
            if count == 0:
                raise InputError(f"the number of {what} must be at least 1")


def _drawn(hypotheses: IndexedClass, generator: Entrant, noise: int, rounds: int) -> Record:
    """No witness can be computed from membership, so the moves of an attack give a stream."""
    from limitcheck.strategies.drawn_streams import random_examples
    from limitcheck.strategies.moves_board import Reach

    target, reach = hypotheses.at(2), Reach(far=10, largest=1000, longest=rounds // 3)
    examples = random_examples(hypotheses, target, noise, Random(0), repeats=False, reach=reach)
    return against_stream(hypotheses, generator, target, examples, noise, rounds)


def _forcing(
    hypotheses: HypothesisClass,
    generator: Entrant,
    noise: int,
    rounds: int | None,
    notes: Sequence[str],
) -> Record:
    """Force a mistake as late as Theorem 3.3 allows, then go on with the target's points."""
    player, bounds = generator.start(noise), settle(fast_dimension, hypotheses, noise)
    game = Game((), next(iter(hypotheses)))
    if bounds.witness is not None and bounds.lower != 0:
        fixed = rounds if bounds.lower is INF else bounds.lower
        for size in [fixed] if fixed else range(UNBOUNDED_WITNESS, 0, -1):
            limits.at_most(limits.ROUNDS, size, "rounds")
            witness = bounds.witness.sample(hypotheses, noise, size)
            player = generator.start(noise) if game.transcript else player
            game = forcing_adversary(hypotheses, player, witness, noise)
            early = fixed or not generator.by_position
            if early or _is_among(EARLY_MEMBERS, hypotheses, game.target):
                break
    last, dimension = len(game.transcript), Math(f"NC_{noise} = {bounds.lower}")
    record = Record(hypotheses, generator, game, noise, "forcing", (last,) if last else ())
    opponent = Sentence(f"the forcing adversary at noise {noise}, where ", dimension, ".")
    record.introduce(opponent, *notes)
    record.finish(player, rounds, EXTRA_ROUNDS - 1)
    record.achieved = "The adversary had no witness to show, so it forced no mistake."
    if last:
        later = [call.number for call in record.calls[last:] if call.fault]
        after = f"the last is in round {later[-1]}" if later else "there was none after"
        if bounds.lower is INF and not later:
            after = "--rounds N forces one as late as you like"
        examples = f"{last} distinct example{'s' * (last != 1)}"
        record.achieved = f"A mistake was forced at {examples}, and {after}."
    return record


def _is_among(count: int, hypotheses: HypothesisClass, target: Hypothesis) -> bool:
    point, members = target.support.example, islice(hypotheses, count)
    return any(point in h.support and h.support.equals(target.support) for h in members)


def _staged(
    hypotheses: HypothesisClass,
    generator: Entrant,
    trap: "CheckedTrap",
    noise: int | None,
    rounds: int | None,
    mistakes: int | None,
) -> Record:
    """Force so many mistakes. If only the rounds are given, force all that fit into them."""
    if noise is None and trap.noise is not INF:
        noise = trap.noise
    player, most = generator.start(noise or 0, on_any_class=True), rounds or limits.ROUNDS
    wanted = mistakes or (INF if rounds else USUAL_MISTAKES)
    adversary = StagedAdversary(trap, wanted, most)
    game = Game(play(player, adversary), adversary.target())
    forced = tuple(adversary.forced())
    if wanted is not INF and len(forced) < wanted:
        raise InputError(f"{most:,} rounds are too few for {wanted} mistakes: {len(forced)} fit")
    level = "with any finite noise" if noise is None else f"at noise {noise}"
    if noise is None:
        noise = game.target.misses(move.example for move in game.transcript)
    record = Record(hypotheses, generator, game, noise, "staged", forced, trap=trap.explanation())
    record.introduce(f"the staged adversary {level}.", *record.trap)
    what = "A mistake was" if len(forced) == 1 else f"{len(forced)} mistakes were"
    record.achieved = (
        f"{what} forced, in {list_rounds(forced)}. The class has a trap, which forces any number "
        "on any generator: ask with --mistakes K."
        if forced
        else "No mistake had been forced yet. --mistakes K plays on until there are K."
    )
    return record.finish(player, rounds or len(game.transcript))


def list_rounds(numbers: Sequence[int]) -> str:
    """Words such as "rounds 2, 5 and 9". A long list loses its middle."""
    if len(numbers) <= 1:
        return f"round {numbers[0]}" if numbers else "no round"
    first = ", ".join(map(str, numbers[:-1][:_LISTED_ROUNDS]))
    return f"rounds {first}{', …' if len(numbers) > _LISTED_ROUNDS + 1 else ''} and {numbers[-1]}"
