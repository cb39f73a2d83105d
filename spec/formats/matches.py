"""The case for claims about generators: all that an adversary chooses, as data to be saved."""

from typing import Self

from limitcheck.spec.formats.codecs import Case, StoredClass, StoredPoint
from limitcheck.spec.formats.documents import Natural
from limitcheck.spec.generation.classes import Hypothesis
from limitcheck.spec.generation.game import Generator, Rule, play
from limitcheck.spec.generation.guarantees import Clock, NewPoints, NoiseBudget, StreamRule, Terms
from limitcheck.spec.generation.referee import referee
from limitcheck.spec.generation.streams import Stream
from limitcheck.spec.generation.thresholds import Promise
from limitcheck.spec.judgements import Judgement, vacuous
from limitcheck.spec.sizes import INF, Size

EXTRA_ROUNDS = 4
"""How long a game goes on once its prefix is over and outputs are owed."""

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

    def judge(
        self, generator: Generator | Rule, threshold: Size, clock: Clock = Clock.DISTINCT
    ) -> Judgement:
        """Play past the threshold and the prefix, and ask the referee."""
        if threshold is INF:
            return _NO_PROMISE
        # A control that lowers a threshold of 0 still asks for every output.
        objective = NewPoints(0 if type(threshold) is int and threshold < 0 else threshold, clock)
        target, terms = self.hypothesis(), Terms(self.stream_rule(), objective)
        positives = len({x for x in self.prefix if x in target.support})
        rounds = len(self.prefix) + max(0, threshold - positives) + EXTRA_ROUNDS
        examples = self.stream().first(rounds)
        if not terms.streams.allows_all(examples, target):
            return vacuous(f"This is not a stream with {terms.streams}.")
        return referee(play(generator, examples), target, terms)

    def judge_promise(self, promise: Promise) -> Judgement:
        """Whether the promise's generator is right from the promise's threshold on."""
        threshold = promise.threshold(self)
        if threshold is INF:
            return _NO_PROMISE
        return self.judge(promise.generator(self.hypotheses), threshold, promise.clock)
