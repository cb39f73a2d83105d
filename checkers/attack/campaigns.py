"""The games of one attack: which are played, in what order, and what they came to."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import count, islice
from random import Random
from typing import cast

from limitcheck.checkers.attack.demands import LATEST_THRESHOLD, Demand
from limitcheck.checkers.attack.judge import Judge, Mistake
from limitcheck.checkers.attack.limit_rule import game_length, late_mistakes
from limitcheck.checkers.attack.shrunk_games import Examples, shrink
from limitcheck.checkers.attack.watching import TooCostly, Watch, abridged
from limitcheck.checkers.runner.deadlines import Stopped
from limitcheck.spec import INF, Size, Step, limits
from limitcheck.spec.generation import (
    ForcingAdversary,
    Guarantee,
    Hypothesis,
    HypothesisClass,
    Point,
    Round,
    Terms,
    play,
    version_space,
)
from limitcheck.spec.generation.game import Transcript, rounds
from limitcheck.spec.kinds.indexed import IndexedClass
from limitcheck.spec.wording import counted
from limitcheck.strategies.moves import Moves
from limitcheck.strategies.moves_board import Board, Exactly, Reach, listing, size

POOL = 64
"""A class given by membership is judged against so many first members, beside the target."""
EARLY_TARGETS = 40
"""In the limit a generator may need longer the later its target is, so none is later than this."""
ROUND_OF_GAMES = 400
_LONG_GAMES = {21: 110, 42: 270, 63: 110, 81: 140, 101: 270, 122: 110, 143: 1050, 161: 520}
"""These games of each round go on for so many examples past the threshold."""
_PLAIN_NUMBERS = (*range(5, 65), 99, 100, 101, 127, 128, 255, 256, 999, 1000, 1024)
_DEEP_BURIALS = (520, 520, 1030)
_MEASURED = 100
"""A measurement gives up when a level needs so many more examples than twice its NC_n."""
_LONGEST_NUMBER = 2600
"""A number in the generator's code, up to this, is tried as the length of a game."""


@dataclass(frozen=True)
class Loss:
    """A game whose last output is wrong, as data that can leave a worker."""

    noise: int
    target: str
    transcript: Transcript


@dataclass
class Findings:
    """What some games came to."""

    owing: dict[int, int] = field(default_factory=dict)
    """For each noise level, how many games owed an output."""
    targets: set[str] = field(default_factory=set)
    longest: int = 0
    largest: int = 0
    complete: bool = True
    deterministic: bool = True
    slowed: bool = False
    left_out: int = 0
    """How many targets had a threshold too late to reach."""
    needs: dict[int, int] = field(default_factory=dict)
    rising: set[int] = field(default_factory=set)
    """The levels at which mistakes went on for as long as the measurement did."""
    loss: Loss | None = None
    doubt: tuple[Step, ...] = ()
    """Why these games are no pass although none was lost. The first step is a clause."""

    def join(self, other: "Findings") -> "Findings":
        def merged(how: Callable[[list[int]], int], *both: dict[int, int]) -> dict[int, int]:
            return {n: how([d.get(n, 0) for d in both]) for n in sorted({*both[0], *both[1]})}

        return Findings(
            merged(sum, self.owing, other.owing),
            self.targets | other.targets,
            max(self.longest, other.longest),
            max(self.largest, other.largest),
            self.complete and other.complete,
            self.deterministic and other.deterministic,
            self.slowed or other.slowed,
            self.left_out + other.left_out,
            merged(max, self.needs, other.needs),
            self.rising | other.rising,
            self.loss or other.loss,
            self.doubt or other.doubt,
        )


class Campaign:
    """Games against one generator in one process. Each depends on the seed and on its number."""

    def __init__(
        self, hypotheses: HypothesisClass, demand: Demand, watch: Watch, seed: int
    ) -> None:
        self._hypotheses, self._demand, self._watch, self._seed = hypotheses, demand, watch, seed
        self._board, self._found = Board(hypotheses), Findings()
        self._pool: Sequence[Hypothesis] = ()
        if isinstance(hypotheses, IndexedClass):
            self._pool = [h for h in self._board.early(POOL) if _looks_infinite(h)]
        self._earlier: dict[int, tuple[Hypothesis, int, Sequence[Round]]] = {}
        """The last short game at each level, with its target and threshold."""

    def run(self, games: range, *, measure: bool = False, patience: float = 0) -> Findings:
        """Play until one game is lost. With a `patience`, they are games in the limit."""
        found, watch = self._found, self._watch
        try:
            if measure:
                self._measure(games)
            elif patience:
                any(self._in_the_limit(number, patience) for number in games)
            elif not any(
                self._lost(n, self._forced(n, self._demand.threshold(n)))
                for n in self._demand.levels
            ):
                any(self._lost(*self._game(number)) for number in games)
        except Stopped as reason:
            cause = "time ran out" if watch.deadline.passed else reason
            found.doubt = (f"{cause} after {counted(sum(found.owing.values()), 'game')}",)
            found.doubt += ("Raise timeout, or ask for fewer games.",) * watch.deadline.passed
        found.longest, found.largest, found.slowed = watch.longest, watch.largest, watch.slowed
        if watch.silence and not found.doubt:
            found.doubt = (
                watch.silence,
                "It may be stuck, or only slow on so large a game. Raise reply_timeout to find "
                "out, or set largest or longest to leave such games out.",
            )
        return found

    def _forced(self, noise: int, threshold: Size | None) -> Mistake | None:
        """Theorem 3.3: a threshold of at most NC_n cannot be kept."""
        bounds, terms = self._demand.dimensions[noise], Guarantee(threshold or 1, noise)
        shown = terms.threshold if bounds.lower is INF else bounds.lower
        if threshold is None or bounds.witness is None or shown is INF:
            return None
        if terms.threshold <= shown <= limits.ROUNDS:
            witness = bounds.witness.sample(self._hypotheses, noise, shown)
            suspects = version_space(self._hypotheses, witness, noise)
            with suppress(TooCostly):
                if suspects.core().size() <= limits.ROUNDS:
                    adversary = ForcingAdversary(suspects, witness)
                    game = adversary.against(self._watch.start(noise, len(adversary.examples)))
                    judge = Judge(self._hypotheses, terms, [game.target])
                    return [*filter(None, map(judge.take, game.transcript))][-1]
        return None

    def _target(self, random: Random, noise: int, scale: int) -> tuple[Hypothesis, int] | None:
        """A target with its threshold. If that is too late, a nearer target is tried."""
        uniform = not callable(self._demand.terms(noise))
        for nearer in (scale, min(scale, 40), 10, 3):
            target = self._board.member(random, nearer)
            if self._pool and not _looks_infinite(target):
                continue
            length = self._demand.length(noise, target)
            if length is not INF and (uniform or length <= LATEST_THRESHOLD):
                return target, length
            self._found.left_out += length is not INF
        return None

    def _game(self, number: int, level: int | None = None) -> tuple[int, Mistake | None]:
        """Play one game. At a `level` that is being measured, it goes on after a mistake."""
        random, watch, found = Random(f"{self._seed} {number}"), self._watch, self._found
        reach, levels = watch.grown(), self._demand.levels
        scale, extra, burial = _plan(number % ROUND_OF_GAMES, random, reach, watch.reach.far)
        noise = levels[number] if number < len(levels) else random.choice(levels)
        noise = noise if level is None else level
        if (drawn := self._target(random, noise, scale)) is None:
            return noise, None
        (target, threshold), opening = drawn, list[Point]()
        if (burial or (number % 7 == 6 and extra < 30)) and noise in self._earlier:
            target, threshold, earlier = self._earlier[noise]
            opening = self._varied(earlier, target, burial, random)
        elif number % 7 == 3 and self._demand.threshold(noise) is not None:
            target, opening = self._on_a_witness(random, noise, target)
        terms = self._demand.terms(noise)
        if level is not None:
            terms = Guarantee(threshold := found.needs[noise], noise)
        if reach.far < watch.reach.far:  # Strides and echoes must not outrun the climb either.
            needed = islice(self._board.in_order(target.support), threshold + 2)
            most = max([30 * reach.far, *map(size, [*needed, *opening])])
            reach = replace(reach, largest=min(reach.largest, most))
        moves = Moves(
            self._board,
            target,
            noise,
            threshold + extra,
            random,
            scale=scale,
            reach=replace(reach, longest=min(reach.longest, threshold + 2 * extra + burial + 400)),
            opening=opening,
            rule=terms.streams if isinstance(terms, Terms) else None,
        )
        judge, mistake = Judge(self._hypotheses, terms, [target, *self._pool]), None
        with suppress(TooCostly):
            played = rounds(watch.start(noise, threshold, target.name), moves)
            for mistake in filter(None, map(judge.take, played)):  # noqa: B007
                if level is None:
                    break
            if number % 16 == 5 and len(judge.transcript) < 50 and not watch.stuck:
                again = play(watch.start(noise, threshold), (r.example for r in judge.transcript))
                found.deterministic &= outputs_of(again) == outputs_of(judge.transcript)
        if judge.owed:
            found.owing[noise] = found.owing.get(noise, 0) + 1
            found.targets.add(target.name)
        found.complete &= judge.complete
        if 0 < len(judge.transcript) < threshold + 25:
            self._earlier[noise] = target, threshold, judge.transcript
        return noise, mistake

    def _varied(
        self, earlier: Sequence[Round], target: Hypothesis, burial: int, random: Random
    ) -> list[Point]:
        """An earlier game, buried under repeats, or else with its last output shown beforehand."""
        examples, last = [move.example for move in earlier], earlier[-1].output
        if burial:
            return examples + [x for x in examples if x in target.support][-1:] * burial
        if last is not None and last in self._hypotheses.universe:
            place = random.randrange(len(examples))
            examples[place : place + random.randint(0, 1)] = [last]
        return examples

    def _on_a_witness(
        self, random: Random, noise: int, target: Hypothesis
    ) -> tuple[Hypothesis, list[Point]]:
        """Open with as many examples as can leave every generator guessing, in any order."""
        bounds = self._demand.dimensions[noise]
        if bounds.witness is None or bounds.lower is INF or not 0 < bounds.lower <= limits.ROUNDS:
            return target, []
        witness = bounds.witness.sample(self._hypotheses, noise, bounds.lower)
        chosen = self._board.holding(witness, noise, self._board.anchor(random, 10))
        return chosen or target, random.sample(witness, len(witness))

    def _lost(self, noise: int, mistake: Mistake | None) -> bool:
        """Keep the simplest game like this one that the generator loses."""
        if mistake is None:
            return False
        found, best = self._found, mistake
        found.loss = Loss(noise, best.target.name, best.transcript)

        def loses(level: int, examples: Examples) -> Examples | None:
            nonlocal best
            if (smaller := self.judged(level, examples, best.target)) is None:
                return None
            best, found.loss = smaller, Loss(level, smaller.target.name, smaller.transcript)
            return tuple(move.example for move in smaller.transcript)

        if not self._watch.stuck:
            self._watch.deadline, self._watch.trace = self._watch.deadline.share(1 / 4), None
            with suppress(Stopped):
                examples = tuple(move.example for move in best.transcript)
                shrink(noise, examples, self._demand.levels, loses)
        return True

    def judged(self, noise: int, examples: Examples, likely: Hypothesis) -> Mistake | None:
        """The first mistake on a fixed stream, for a `likely` target or any other that fits."""
        if not all(x in self._hypotheses.universe for x in examples):
            return None
        with suppress(TooCostly):
            transcript = play(self._watch.start(noise, len(examples)), examples)
            last, suspects = transcript[-1].output, [*self._pool, likely]
            if not self._pool and self._hypotheses.listed() is None:
                anything = self._hypotheses.universe.first(3)[::-1]
                aims = anything if last is None or last in examples else [last]
                fitting = (self._board.holding(_ends(examples), noise, aim) for aim in aims)
                suspects[:0] = islice(filter(None, fitting), 1)
            judge = Judge(self._hypotheses, self._demand.terms(noise), suspects)
            return judge.first_mistake(transcript)
        return None

    def _measure(self, games: range) -> None:
        """Raise each level's threshold past every mistake, until that has stood for many games."""
        found, levels = self._found, self._demand.levels
        for noise in levels:
            least, unbeaten = cast(int, self._demand.dimensions[noise].lower), 0
            found.needs[noise], mistake = 1, self._forced(noise, least)
            for number in count(games.start, games.step):
                if mistake is not None:
                    found.needs[noise] = len({r.example for r in mistake.transcript}) + 1
                    unbeaten = found.owing[noise] = 0
                if found.needs[noise] > 2 * least + _MEASURED:
                    found.rising.add(noise)
                if noise in found.rising or unbeaten >= len(games) / min(len(levels), 2):
                    break
                mistake, unbeaten = self._game(number, noise)[1], unbeaten + 1

    def _in_the_limit(self, number: int, patience: float) -> bool:
        """Play one enumeration, and a longer one if that is unsettled. True ends the attack."""
        random, board, found = Random(f"{self._seed} {number}"), self._board, self._found
        noise = self._demand.levels[number % len(self._demand.levels)]
        turn, is_odd = divmod(number, 1 if self._hypotheses.is_countable() else 2)
        target = board.member(random, 3) if is_odd else board.early(1 + turn % EARLY_TARGETS)[-1]
        if self._pool and not _looks_infinite(target):
            return False
        reach = replace(self._watch.reach, far=10, longest=20)
        moves = Moves(board, target, noise, random.randint(0, 8), random, scale=10, reach=reach)
        with suppress(TooCostly):
            length = round(patience * game_length(reach.longest, noisy=False))
            player = self._watch.start(noise, 4 * length, target.name)
            transcript = list(play(player, moves))
            opening = [move.example for move in transcript]
            points = listing(target.support) if self._pool else board.in_order(target.support)
            block = random.choice([1, 1, 2, 5])
            rest = _backwards((x for x in points if x not in opening), block)
            for goal in (length, 4 * length):
                transcript += play(player, islice(rest, max(0, goal - len(transcript))))
                if len(transcript) < 2 * len(opening) + 2:
                    return False  # Too few points of the target can be found to judge this game.
                if not (late := late_mistakes(transcript, target)):
                    found.owing[noise] = found.owing.get(noise, 0) + 1
                    found.targets.add(target.name)
                    found.complete = False
                    return False
            found.doubt = (
                f"it is still wrong late in a game of {len(transcript)} rounds for {target.name}",
                f"The target is {target.support}, and at noise {noise} the examples are "
                f"{abridged(move.example for move in transcript)}.",
                *late,
                "No finite game refutes generation in the limit. A larger patience plays longer.",
            )
        return bool(found.doubt)


def _plan(number: int, random: Random, reach: Reach, farthest: int) -> tuple[int, int, int]:
    """The size of a game's points, its examples past the threshold, and its repeats at the end.

    The first games climb to the farthest points. Every fourth game is about one exact number: in
    turn one from the generator's code, and one of the plain numbers at which any code may slip.
    """
    scale, extra = reach.scale(random), random.choice([0, 0, 0, 0, 1, 2, 4, 12, 12, 35])
    own = [n + 9 for n in reach.numbers if 30 < n <= _LONGEST_NUMBER][:6]
    lengths = _LONG_GAMES | dict(
        zip(range(171, 250, 4), [*own, *(n for n in own * 2 if n < 600)], strict=False)
    )
    burials = dict(zip(range(250, 400, 4), [*own * 5, *_DEEP_BURIALS], strict=False))
    if number in lengths:
        return (min(scale, 40) if lengths[number] > 200 else scale), lengths[number], 0
    if number % 2 and reach.far < farthest and number < 100:
        scale = reach.far
    elif number % 4 == 0 or (number > 200 and number % 4 == 1):
        numbers = reach.numbers if reach.numbers and number % 8 != 0 else _PLAIN_NUMBERS
        exact = numbers[number // 8 % len(numbers)] if number < 200 else random.choice(numbers)
        if exact <= reach.far:
            scale, extra = Exactly(exact), min(extra, 2)
            scale.others = tuple(n for n in reach.numbers if n <= reach.far)
    return scale, extra, burials.get(number, 0)


def _backwards(points: Iterator[Point], block: int) -> Iterator[Point]:
    """Every point, with so many at a time in reverse order."""
    while some := list(islice(points, block)):
        yield from reversed(some)


def outputs_of(transcript: Iterable[Round]) -> list[Point | None]:
    return [move.output for move in transcript]


def _ends(examples: Examples) -> list[Point]:
    """Enough of a long stream to propose a target, which the referee then checks on all of it."""
    distinct = list(dict.fromkeys(examples))
    return distinct if len(distinct) <= 16 else [*distinct[:8], *distinct[-8:]]


def _looks_infinite(member: Hypothesis) -> bool:
    """A membership function often has a set with a point or two, such as the powers of 1."""
    return len(list(islice(listing(member.support), 3))) == 3
