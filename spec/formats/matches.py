"""The case for claims about generators: all that an adversary chooses, as data to be saved."""

import re
from collections.abc import Iterator, Sequence
from typing import Self

from limitcheck.spec.formats.codecs import Case, StoredClass, StoredPoint
from limitcheck.spec.formats.documents import Natural
from limitcheck.spec.generation.classes import Hypothesis
from limitcheck.spec.generation.clocks import Clock
from limitcheck.spec.generation.game import Generator, Round, Rule, Transcript, play
from limitcheck.spec.generation.guarantees import (
    NewPoints,
    NoiseBudget,
    StreamRule,
    Tally,
    Terms,
)
from limitcheck.spec.generation.refereeing import referee
from limitcheck.spec.generation.streams import Stream
from limitcheck.spec.generation.thresholds import Promise
from limitcheck.spec.judgements import Judgement, vacuous
from limitcheck.spec.sets.languages import Point
from limitcheck.spec.sizes import INF, Size

EXTRA_ROUNDS = 4
"""How long a game goes on once its prefix is over and outputs are owed."""

LATEST_THRESHOLD = 5_000
"""A far target may have a threshold that no game could reach. Past this one, none is played."""

_NO_PROMISE = vacuous("The generator promises nothing here: its threshold is infinite.")


class Match(Case):
    """An adversary's choices. The stream is `prefix`, then the rest of the target in order."""

    hypotheses: StoredClass
    target: str
    noise: Natural
    prefix: tuple[StoredPoint, ...]

    @classmethod
    def of(cls, match: "Match", **more: object) -> Self:
        """The same choices as a case of this class. `more` gives the fields that it adds."""
        return cls.model_validate(
            {name: getattr(match, name) for name in Match.model_fields} | more
        )

    def hypothesis(self) -> Hypothesis:
        return self.hypotheses.member(self.target)

    def stream(self) -> Stream:
        return Stream(self.prefix, self.hypothesis().support)

    def stream_rule(self) -> StreamRule:
        """The streams that the adversary may show. A paper with its own rule overrides this."""
        return NoiseBudget(self.noise)

    def terms(self, threshold: Size, clock: Clock = Clock.DISTINCT) -> Terms:
        """A control that lowers a threshold of 0 still asks for every output."""
        lowered = type(threshold) is int and threshold < 0
        return Terms(self.stream_rule(), NewPoints(0 if lowered else threshold, clock))

    def play(self, generator: Generator | Rule, threshold: int) -> Transcript | None:
        """The game, past the threshold and the prefix. It is None if the stream breaks its rule."""
        target, rule = self.hypothesis(), self.stream_rule()
        positives = len({x for x in self.prefix if x in target.support})
        length = len(self.prefix) + max(0, threshold - positives) + EXTRA_ROUNDS

        def while_allowed(transcript: Sequence[Round]) -> Iterator[Point]:
            tally = Tally(target)
            for example in self.stream().first(length):
                tally.add(example)
                if not rule.allows(tally):
                    return
                yield example
                tally.outputs.append(transcript[-1].output)

        transcript = play(generator, while_allowed)
        return transcript if len(transcript) == length else None

    def judge(
        self, generator: Generator | Rule, threshold: Size, clock: Clock = Clock.DISTINCT
    ) -> Judgement:
        """Play past the threshold and the prefix, and ask the referee."""
        if threshold is INF:
            return _NO_PROMISE
        terms = self.terms(threshold, clock)
        if threshold > LATEST_THRESHOLD + len(self.prefix):
            return vacuous(f"The threshold, {threshold}, is too late for a game to reach it.")
        if (transcript := self.play(generator, threshold)) is None:
            return vacuous(f"This is not a stream with {terms.streams}.")
        return referee(transcript, self.hypothesis(), terms)

    def judge_promise(self, promise: Promise) -> Judgement:
        """Whether the promise's generator is right from the promise's threshold on."""
        threshold = promise.threshold(self)
        if threshold is INF:
            return _NO_PROMISE
        return self.judge(promise.generator(self.hypotheses), threshold, promise.clock)

    def extent(self) -> dict[str, int]:
        """How far this match goes. The scope of a claim gives the largest of each figure."""
        sizes = (len(x) if isinstance(x, str) else _largest_number(repr(x)) for x in self.prefix)
        figures = {
            "most chosen examples": len(self.prefix),
            "largest example": max(sizes, default=0),
        }
        if self.hypotheses.listed() is None:
            figures["largest number in a target's name"] = _largest_number(self.target)
        return figures


def _largest_number(text: str) -> int:
    return max(map(int, re.findall(r"[0-9]+", text)), default=0)
