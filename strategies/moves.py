"""The adversary that looks for a generator's mistakes. It never breaks the rule for streams.

All its choices come from a `Random`: a seeded one, or that of Hypothesis's `randoms()`. Each game
uses only a few of the moves, so that some games repeat one move often and some save all their
noise for the last.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from random import Random

from limitcheck.spec.generation import Hypothesis, Language, Point, Round, StreamRule, Tally
from limitcheck.strategies.moves_board import Board, Reach, Region, size, strides

_MOST_MOVES = 60
_SEARCHED = 12
"""A move that shows more points than this takes them from a line, or from a cached listing."""
_BURIALS = (9, 17, 33, 70, 130, 270)
"""Numbers of repeats, each a little more than a likely size of a window."""


class Moves:
    """One game for one target, as an `Adversary`. Without a generator, `examples` plays it blind.

    After the `opening` it builds up to `length` distinct examples, spends what is left of the noise
    on the last of them, and goes on a little. A `rule` replaces the noise level as the test of what
    may be shown, and the level is then only how much noise is tried at once.
    """

    def __init__(
        self,
        board: Board,
        target: Hypothesis,
        noise: int,
        length: int,
        random: Random,
        *,
        scale: int = 40,
        reach: Reach = Reach(),  # noqa: B008 (it is frozen)
        opening: Iterable[Point] = (),
        rule: StreamRule | None = None,
        repeats: bool = True,
    ) -> None:
        self._board, self._noise, self._length, self._random = board, noise, length, random
        self._scale, self._reach, self._opening = scale, reach, opening
        self._rule, self._repeats = rule, repeats
        self.target, self._tally = target, Tally(target)
        self._rival: Hypothesis | None = None
        self._anchor, self._stride = board.anchor(random, scale), random.choice([2, 2, 3, 5, 12])

    def examples(self) -> list[Point]:
        """The stream of a game in which no output is seen."""
        return list(self(()))

    def __call__(self, transcript: Sequence[Round]) -> Iterator[Point]:
        tally = self._tally
        for example in self._plan() if self._rule is None else self._pressing(self._plan()):
            if tally.rounds >= self._reach.longest:
                return
            if self._may_show(example):
                tally.add(example)
                yield example
                tally.outputs.append(transcript[-1].output if transcript else None)

    def _may_show(self, example: Point) -> bool:
        tally = self._tally
        if size(example) > self._reach.largest or (example in tally.seen and not self._repeats):
            return False
        if self._rule is not None:
            return self._rule.allows(tally.after(example))
        return tally.noise < self._noise or example in self.target.support

    def _plan(self) -> Iterator[Point]:
        """Each move takes a number, and gives about so many examples. Some may be refused."""
        random = self._random
        positives: list[Callable[[int], Iterable[Point]]]
        positives = [self._in_order, self._nearby, self._shared, self._leap, self._in_step]
        noisy = [self._outside, self._theirs, self._feint, self._insist]
        others = [self._own, self._repeat, self._bury, self._echo, self._anticipate, self._again]
        moves = [random.choice(positives)]
        moves += random.sample([*positives, *noisy, *others], random.randint(0, 3))
        yield from self._opening
        if random.randint(0, 4) == 4:
            yield from random.choice(noisy)(self._noise)
        # Build up to the length, but leave room for the noise that has not been spent.
        for _ in range(_MOST_MOVES):
            if (room := self._missing() - self._spare()) <= 0:
                break
            count = random.choice([room, random.randint(1, room), 1 + room // 8])
            yield from random.choice(moves)(count)
        yield from self._in_order(self._missing() - self._spare())
        # Spend that noise, make up for any that could not be found, and go on a little.
        yield from random.choice([*noisy, self._feint, self._feint, self._theirs])(self._noise)
        yield from random.choice([moves[0], random.choice(positives)])(self._missing())
        yield from self._in_order(self._missing())
        for _ in range(random.randint(0, 3)):
            yield from random.choice([*moves, random.choice(others)])(random.randint(1, 3))

    def _pressing(self, plan: Iterator[Point]) -> Iterator[Point]:
        """Under a user's rule, some games offer more noise, or the last output, at every turn."""
        random, tally = self._random, self._tally
        rival = random.choice([None, self._board.member(random, self._scale)])
        noise = self._board.in_order(self._board.region(self.target, rival, "theirs"))
        offer, waiting = random.choice(["nothing", "noise", "output"]), None
        for example in plan:
            yield example
            if offer == "output":
                yield from self._echo(random.randint(0, 3))
            elif offer == "noise" and tally.distinct < self._length + 10:
                waiting = next(noise, None) if waiting is None or waiting in tally.seen else waiting
                yield from [] if waiting is None else [waiting]

    def _missing(self) -> int:
        return self._length - self._tally.distinct

    def _spare(self) -> int:
        """How much noise is left."""
        return max(0, self._noise - self._tally.noise) if self._rule is None else self._noise

    def _last_output(self) -> Point | None:
        output = self._tally.outputs[-1] if self._tally.outputs else None
        return output if output is not None and self._is_modest(output) else None

    def _is_modest(self, point: Point) -> bool:
        """A generator that multiplies its examples would double their digits with each echo."""
        most = 200 if isinstance(point, str) else 1000 * self._reach.far
        return size(point) <= most and point in self._board.hypotheses.universe

    def _new(self, points: Iterable[Point], count: int, *, skip: int = 0) -> list[Point]:
        """So many unseen points: in the order given, backwards, shuffled, or with gaps."""
        if count <= 0:
            return []
        random, seen = self._random, self._tally.seen
        order = random.choice(["given", "given", "backwards", "shuffled", "gaps"])
        wanted, unseen = skip + count * (2 if order == "gaps" else 1), dict[Point, None]()
        for point in islice(points, 3 * (wanted + len(seen))):
            if point not in seen:
                unseen[point] = None
                if len(unseen) == wanted:
                    break
        found = list(unseen)
        if order in ("shuffled", "gaps"):
            Random(random.randint(0, 999)).shuffle(found)
        found = found[-count:]
        return found[::-1] if order == "backwards" else found

    def _from(self, language: Language, count: int, anchor: Point | None = None) -> list[Point]:
        """Unseen points of a set: its first ones, or those around an anchor."""
        random = self._random
        if anchor is None and random.randint(0, 1):
            anchor = self._anchor
        points = self._board.in_order(language, anchor)
        if count > _SEARCHED or (anchor is not None and random.randint(0, 2)):
            points = strides(language, points, random.choice([1, 1, 1, 2, 3, 6, 10, 97]))
        return self._new(points, count, skip=random.choice([0, 0, 1, 3]))

    def _against(self, which: Region, count: int) -> list[Point]:
        """Points of one part of the Venn diagram of the target and its rival."""
        random, board, tally = self._random, self._board, self._tally
        if count <= 0:
            return []
        if self._rival is None or random.randint(0, 3) == 3:
            aim = self._last_output() or random.choice(self._from(self.target.support, 2) or [None])
            held, level = random.choice([(1, 0), (2, 0), (8, self._noise)])
            found = None if aim is None else board.holding(tally.examples[-held:], level, aim)
            self._rival = found or board.member(random, self._scale)
        return self._from(board.region(self.target, self._rival, which), count)

    def _in_order(self, count: int) -> list[Point]:
        """The target's first unseen points. Every other move may find nothing, but not this one."""
        support = self.target.support
        points = self._board.in_order(support)
        if count > 5 * _SEARCHED:
            points = strides(support, points, 1)
        return self._new(points, count)

    def _nearby(self, count: int) -> list[Point]:
        """Positives around the game's anchor, for a generator that is right only near 0."""
        return self._from(self.target.support, count, self._anchor)

    def _in_step(self, count: int) -> list[Point]:
        """Positives at equal steps along one line, which all have some feature in common."""
        points = self._board.in_order(self.target.support, self._anchor)
        return self._new(strides(self.target.support, points, self._stride), count)

    def _leap(self, count: int) -> list[Point]:
        """Positives at another place, and often of another size, than those so far."""
        scale = self._random.choice([self._scale, self._reach.scale(self._random)])
        anchor = self._board.anchor(self._random, scale)
        return self._from(self.target.support, self._random.choice([1, count]), anchor)

    def _shared(self, count: int) -> list[Point]:
        """Positives that do not tell the target from its rival."""
        return self._against("shared", count)

    def _own(self, count: int) -> list[Point]:
        """Positives that rule the rival out, for a generator that keeps to its first guess."""
        return self._against("own", count)

    def _theirs(self, count: int) -> list[Point]:
        """Noise that speaks for the rival."""
        return self._against("theirs", min(count, self._spare()))

    def _outside(self, count: int) -> Iterator[Point]:
        """Noise from anywhere: far off, among the first points, or beside an example."""
        outside = self._board.region(self.target, None, "theirs")
        together = self._random.choice([1, self._noise])
        for _ in range(0, min(count, self._spare()), together or 1):
            far = self._board.anchor(self._random, self._reach.scale(self._random))
            anchor = self._random.choice([None, far, *self._tally.examples[-1:]])
            yield from self._from(outside, min(together, self._spare()), anchor)

    def _insist(self, count: int) -> list[Point]:
        """One noisy example, again and again. Each occurrence uses up noise."""
        return [*self._random.choice([self._theirs, self._outside])(1)][:1] * self._spare()

    def _feint(self, count: int) -> Iterator[Point]:
        """Give all the noise to a rival that holds a recent positive, but not the last output."""
        random, tally = self._random, self._tally
        fresh = self._from(self.target.support, 1) if random.randint(0, 1) else []
        hinge, aim = fresh or tally.examples[-1:], self._last_output()
        if aim is not None and self._spare():
            self._rival = self._board.holding(hinge, 0, aim) or self._rival
        yield from fresh * random.choice([1, 1, 4])
        if self._rival is None:
            yield from self._theirs(self._noise)
        elif self._spare():
            theirs = self._board.region(self.target, self._rival, "theirs")
            yield from self._from(theirs, self._spare())

    def _repeat(self, count: int) -> list[Point]:
        """An example again, for a generator that counts rounds or votes and not distinct points."""
        shown = self._tally.examples
        return self._random.choice([shown[-1:], shown[:1], shown[-2:]]) * self._random.randint(1, 5)

    def _again(self, count: int) -> list[Point]:
        """Several earlier examples, in another order."""
        return self._random.sample(self._tally.examples, min(self._tally.rounds, 12))

    def _bury(self, count: int) -> list[Point]:
        """Repeats of a positive cost nothing, and push all else out of a bounded memory."""
        random, tally = self._random, self._tally
        depths = [n + 2 for n in self._reach.numbers if 4 < n < self._reach.longest // 2]
        depth = random.choice(random.choice([_BURIALS[:3], _BURIALS[:3], depths or _BURIALS]))
        ends = [x for x in (*tally.examples[-1:], *tally.examples[:1]) if x in self.target.support]
        return [random.choice(ends)] * depth if ends and tally.rounds < 2 * depth else []

    def _echo(self, count: int) -> Iterator[Point]:
        """The generator's own outputs, one after another."""
        for _ in range(min(count, 2 * _SEARCHED)):
            if (output := self._last_output()) is None or output in self._tally.seen:
                return
            yield output

    def _anticipate(self, count: int) -> list[Point]:
        """The positives around the last output, one of which the generator may play next."""
        if (output := self._last_output()) is None:
            return []
        near = (x for x in self._board.in_order(self.target.support, output) if x != output)
        return self._new(near, min(count + 1, 4))
