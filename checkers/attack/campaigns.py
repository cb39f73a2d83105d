"""The games of one process: to refute a promise, to measure a threshold, or in the limit."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import count, islice
from random import Random
from typing import Literal, TypeAlias, cast

from limitcheck.checkers.attack.demands import LATEST_THRESHOLD, Demand
from limitcheck.checkers.attack.game_plans import GamePlan, game_plan
from limitcheck.checkers.attack.judge import Judge, Mistake
from limitcheck.checkers.attack.limit_rule import game_length, late_mistakes
from limitcheck.checkers.attack.shrunk_games import Examples, shrink
from limitcheck.checkers.attack.watching import HURRIED, TooCostly, Watch, abridged
from limitcheck.checkers.runner.deadlines import Stopped
from limitcheck.spec import INF, Step, limits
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
from limitcheck.strategies.moves_board import Board, Reach, listing, size

AttackVerdict: TypeAlias = Literal["refuted", "tested", "unknown"]

POOL = 64
"""A class given by membership is judged against so many first members, beside the target."""
EARLY_TARGETS = 40
"""In the limit a generator may need longer the later its target is, so none is later than this."""
_MEASURED = 100
"""A measurement gives up when a level needs so many more examples than twice its NC_n."""
_REUSED_ROUNDS, _REPLAYED_ROUNDS = 25, 50
"""Games that are shorter, the first counted from the threshold, open others or are played twice."""
_SPARE_ROUNDS = 400
"""The room that a game has for repeats, beside the examples of its plan."""


@dataclass(frozen=True)
class Loss:
    """A game whose last output is wrong, as data that can leave a worker."""

    noise: int
    target: str
    transcript: Transcript

    @property
    def by_silence(self) -> bool:
        return "no answer" in self.transcript[-1].note


@dataclass
class Findings:
    """What some games came to."""

    owing: Counter[int] = field(default_factory=Counter)
    """For each noise level, how many games owed an output."""
    targets: set[str] = field(default_factory=set)
    longest: int = 0
    largest: int = 0
    complete: bool = True
    """Whether each owed output was judged against every member of the class."""
    deterministic: bool = True
    slowed: bool = False
    left_out: bool = False
    """Whether some target had a threshold too late to reach."""
    needs: Counter[int] = field(default_factory=Counter)
    """For each level that was measured, the least threshold that was not beaten."""
    rising: set[int] = field(default_factory=set)
    """The levels at which mistakes went on for as long as the measurement did."""
    loss: Loss | None = None
    doubt: tuple[Step, ...] = ()
    """Why these games are no pass although none was lost. The first step is a clause."""

    @property
    def verdict(self) -> AttackVerdict:
        return "refuted" if self.loss else "unknown" if self.doubt else "tested"

    def join(self, other: "Findings") -> "Findings":
        return Findings(
            self.owing + other.owing,
            self.targets | other.targets,
            max(self.longest, other.longest),
            max(self.largest, other.largest),
            self.complete and other.complete,
            self.deterministic and other.deterministic,
            self.slowed or other.slowed,
            self.left_out or other.left_out,
            self.needs | other.needs,
            self.rising | other.rising,
            self.loss or other.loss,
            self.doubt or other.doubt,
        )


class Campaign:
    """Games against one generator until it loses one. Each is seeded by its number."""

    def __init__(
        self, hypotheses: HypothesisClass, demand: Demand, watch: Watch, seed: int
    ) -> None:
        self._hypotheses, self._demand, self._watch, self._seed = hypotheses, demand, watch, seed
        self._board, self._found = Board(hypotheses), Findings()
        self._by_membership = isinstance(hypotheses, IndexedClass)
        early = self._board.early(POOL) if self._by_membership else []
        self._pool = list(filter(self._looks_infinite, early))
        self._earlier: dict[int, tuple[Hypothesis, int, Sequence[Round]]] = {}
        """The last short game at each level, with its target and threshold."""

    def run(self, games: range) -> Findings:
        found, watch = self._found, self._watch
        try:
            self._play(games)
        except Stopped as reason:
            after = f"after {counted(found.owing.total(), 'game')}"
            found.doubt = (f"{reason} {after}",)
            if watch.deadline.passed:
                found.doubt = (f"time ran out {after}", "Raise timeout, or ask for fewer games.")
        found.longest, found.largest, found.slowed = watch.longest, watch.largest, watch.slowed
        found.doubt = found.doubt or watch.silence
        return found

    def _play(self, games: range) -> None:
        levels = self._demand.levels
        for noise in levels:
            threshold = self._demand.threshold(noise)
            if isinstance(threshold, int) and (mistake := self._forced(noise, threshold)):
                return self._keep(noise, mistake)
        for number in games:
            noise, mistake = self._game(number)
            if mistake:
                return self._keep(noise, mistake)

    def _forced(self, noise: int, threshold: int) -> Mistake | None:
        """Theorem 3.3's adversary, which beats every threshold of at most NC_n."""
        bounds, threshold = self._demand.dimensions[noise], max(threshold, 1)
        shown = threshold if bounds.lower is INF else bounds.lower
        if bounds.witness is None or not threshold <= shown <= limits.ROUNDS:
            return None
        witness = bounds.witness.sample(self._hypotheses, noise, shown)
        suspects = version_space(self._hypotheses, witness, noise)
        if suspects.core().size() <= limits.ROUNDS:
            adversary = ForcingAdversary(suspects, witness)
            with suppress(TooCostly):
                game = adversary.against(self._watch.start(noise, len(adversary.examples)))
                judge = Judge(self._hypotheses, Guarantee(threshold, noise), [game.target])
                return [None, *self._mistakes(judge, game.transcript)][-1]
        return None

    def _game(self, number: int, measured: int | None = None) -> tuple[int, Mistake | None]:
        """The level of one game and its mistake. At a `measured` level, that is its last one."""
        random, watch, found = Random(f"{self._seed} {number}"), self._watch, self._found
        reach, levels = watch.grown(), self._demand.levels
        plan = game_plan(number, random, reach, climbing=reach.far < watch.reach.far)
        noise = levels[number] if number < len(levels) else random.choice(levels)
        noise = noise if measured is None else measured
        if (drawn := self._target(random, noise, plan.scale)) is None:
            return noise, None
        (target, threshold), opening = drawn, list[Point]()
        if plan.opening == "earlier game" and noise in self._earlier:
            target, threshold, earlier = self._earlier[noise]
            opening = self._varied(earlier, target, plan.burial, random)
        elif plan.opening == "witness" and self._demand.threshold(noise) is not None:
            target, opening = self._on_a_witness(random, noise, target)
        terms = self._demand.terms(noise)
        if measured is not None:
            terms = Guarantee(threshold := found.needs[noise], noise)
        moves = Moves(
            self._board,
            target,
            noise,
            threshold + plan.beyond,
            random,
            scale=plan.scale,
            reach=self._within(reach, plan, target, threshold, opening),
            opening=opening,
            rule=terms.streams if isinstance(terms, Terms) else None,
        )
        judge, mistake = Judge(self._hypotheses, terms, [target, *self._pool]), None
        with suppress(TooCostly):
            played = rounds(watch.start(noise, threshold, target.name), moves)
            for mistake in self._mistakes(judge, played):  # noqa: B007
                if measured is None:
                    break
            if plan.twice and len(judge.transcript) < _REPLAYED_ROUNDS and not watch.stuck:
                again = play(watch.start(noise, threshold), examples_of(judge.transcript))
                found.deterministic &= outputs_of(again) == outputs_of(judge.transcript)
        if judge.owed:
            found.owing[noise] += 1
            found.targets.add(target.name)
        found.complete &= judge.complete
        if 0 < len(judge.transcript) < threshold + _REUSED_ROUNDS:
            self._earlier[noise] = target, threshold, judge.transcript
        return noise, mistake

    def _target(self, random: Random, noise: int, scale: int) -> tuple[Hypothesis, int] | None:
        """A target with its threshold. If that is too late, a nearer target is tried."""
        uniform = not callable(self._demand.terms(noise))
        for nearer in (scale, min(scale, 40), 10, 3):
            target = self._board.member(random, nearer)
            length = self._demand.length(noise, target) if self._looks_infinite(target) else INF
            if length is not INF:
                if uniform or length <= LATEST_THRESHOLD:
                    return target, length
                self._found.left_out = True
        return None

    def _varied(
        self, earlier: Sequence[Round], target: Hypothesis, burial: int, random: Random
    ) -> list[Point]:
        """An earlier game, buried under repeats, or else with its last output shown beforehand."""
        examples, last = list(examples_of(earlier)), earlier[-1].output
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

    def _within(
        self, reach: Reach, plan: GamePlan, target: Hypothesis, threshold: int, opening: list[Point]
    ) -> Reach:
        """The reach of one game. While points are growing, no move may run far ahead of them."""
        largest, longest = reach.largest, threshold + 2 * plan.beyond + plan.burial + _SPARE_ROUNDS
        if reach.far < self._watch.reach.far:
            needed = islice(self._board.in_order(target.support), threshold + 2)
            largest = min(largest, max([30 * reach.far, *map(size, [*needed, *opening])]))
        return replace(reach, largest=largest, longest=min(reach.longest, longest))

    def _mistakes(self, judge: Judge, played: Iterable[Round]) -> Iterator[Mistake]:
        """The mistakes that count: the generator had time, and there was a right output."""
        for mistake in filter(None, map(judge.take, played)):
            if self._may_be_exhausted(mistake.target, mistake.transcript):
                self._found.doubt = (
                    f"it went wrong where no unseen point of {mistake.target.name} can be found",
                    "Each set must be infinite. If this one is, give lc.indexed a larger gap.",
                )
            elif mistake.transcript[-1].note != HURRIED:
                yield mistake

    def _looks_infinite(self, member: Hypothesis) -> bool:
        """A membership function often has a set with a point or two, such as the powers of 1."""
        return not self._by_membership or len(list(islice(listing(member.support), 3))) == 3

    def _may_be_exhausted(self, target: Hypothesis, transcript: Transcript) -> bool:
        """A set that is given by membership may be finite, and have been shown whole."""
        seen = set(examples_of(transcript))
        return self._by_membership and all(x in seen for x in self._board.in_order(target.support))

    def _keep(self, noise: int, mistake: Mistake) -> None:
        """Keep the simplest game like this one that the generator loses."""
        found, watch = self._found, self._watch
        found.loss = Loss(noise, mistake.target.name, mistake.transcript)

        def loses(level: int, examples: Examples) -> Examples | None:
            nonlocal mistake
            if watch.stuck or (smaller := self._judged(level, examples, mistake.target)) is None:
                return None
            mistake, found.loss = smaller, Loss(level, smaller.target.name, smaller.transcript)
            return examples_of(smaller.transcript)

        watch.deadline, watch.trace = watch.deadline.share(1 / 4), None
        with suppress(Stopped):
            shrink(noise, examples_of(mistake.transcript), self._demand.levels, loses)

    def _judged(self, noise: int, examples: Examples, likely: Hypothesis) -> Mistake | None:
        """The first mistake on a fixed stream, for a `likely` target or any other that fits."""
        if not all(x in self._hypotheses.universe for x in examples):
            return None
        with suppress(TooCostly):
            transcript = play(self._watch.start(noise, len(examples)), examples)
            last, suspects = transcript[-1].output, [*self._pool, likely]
            if not self._by_membership and self._hypotheses.listed() is None:
                anything = self._hypotheses.universe.first(3)[::-1]
                aims = anything if last is None or last in examples else [last]
                fitting = (self._board.holding(_ends(examples), noise, aim) for aim in aims)
                suspects[:0] = islice(filter(None, fitting), 1)
            judge = Judge(self._hypotheses, self._demand.terms(noise), suspects)
            return next(self._mistakes(judge, transcript), None)
        return None


class MeasuringCampaign(Campaign):
    """It raises each level's threshold past every mistake, until that has stood for many games."""

    def _play(self, games: range) -> None:
        found, levels = self._found, self._demand.levels
        for noise in levels:
            dimension, unbeaten = cast(int, self._demand.dimensions[noise].lower), 0
            found.needs[noise], mistake = 1, self._forced(noise, dimension)
            for number in count(games.start, games.step):
                if mistake is not None:
                    found.needs[noise] = len(set(examples_of(mistake.transcript))) + 1
                    unbeaten = found.owing[noise] = 0
                if found.needs[noise] > 2 * dimension + _MEASURED:
                    found.rising.add(noise)
                if noise in found.rising or unbeaten >= len(games) / min(len(levels), 2):
                    break
                mistake, unbeaten = self._game(number, noise)[1], unbeaten + 1


class LimitCampaign(Campaign):
    """Enumerations of early members, until one has late mistakes."""

    def _play(self, games: range) -> None:
        levels, board = self._demand.levels, self._board
        self._found.complete = False
        for number in games:
            random = Random(f"{self._seed} {number}")
            # The list of an uncountable class misses most members, so every other one is drawn.
            turn, drawn = divmod(number, 1 if self._hypotheses.is_countable() else 2)
            target = board.member(random, 3) if drawn else board.early(1 + turn % EARLY_TARGETS)[-1]
            if self._looks_infinite(target):
                with suppress(TooCostly):
                    self._enumerate(target, levels[number % len(levels)], random)
            if self._found.doubt:
                return

    def _enumerate(self, target: Hypothesis, noise: int, random: Random) -> None:
        """Late mistakes leave a doubt, which only a game four times as long can lift."""
        board, found = self._board, self._found
        reach = replace(self._watch.reach, far=10, longest=20)
        moves = Moves(board, target, noise, random.randint(0, 8), random, scale=10, reach=reach)
        length = round(self._demand.patience * game_length(reach.longest, noisy=False))
        player = self._watch.start(noise, 4 * length, target.name)
        transcript = play(player, moves)
        opening = examples_of(transcript)
        points = (listing if self._by_membership else board.in_order)(target.support)
        rest = _backwards((x for x in points if x not in opening), random.choice([1, 1, 2, 5]))
        for goal in (length, 4 * length):
            transcript += play(player, islice(rest, max(0, goal - len(transcript))))
            if len(transcript) < 2 * len(opening) + 2:
                return  # Too few points of the target can be found to judge this game.
            if not (late := late_mistakes(transcript, target)):
                found.owing[noise] += 1
                found.targets.add(target.name)
                found.doubt = ()
                return
            found.doubt = (
                f"it is still wrong late in a game of {len(transcript)} rounds for {target.name}",
                f"The target is {target.support}, and at noise {noise} the examples are "
                f"{abridged(examples_of(transcript))}.",
                *late,
                "No finite game refutes generation in the limit. A larger patience plays longer.",
            )


def examples_of(transcript: Iterable[Round]) -> Examples:
    return tuple(move.example for move in transcript)


def outputs_of(transcript: Iterable[Round]) -> list[Point | None]:
    return [move.output for move in transcript]


def _backwards(points: Iterator[Point], block: int) -> Iterator[Point]:
    """Every point, with so many at a time in reverse order."""
    while some := list(islice(points, block)):
        yield from reversed(some)


def _ends(examples: Examples) -> list[Point]:
    """Enough of a long stream to propose a target, which the referee then checks on all of it."""
    distinct = list(dict.fromkeys(examples))
    return distinct if len(distinct) <= 16 else [*distinct[:8], *distinct[-8:]]
