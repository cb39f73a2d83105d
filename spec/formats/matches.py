"""The case for claims about generators: all that an adversary chooses, as data to be saved."""

from typing import Self

from limitcheck.spec.formats.codecs import Case, StoredClass, StoredPoint
from limitcheck.spec.formats.documents import Natural
from limitcheck.spec.generation.classes import Hypothesis
from limitcheck.spec.generation.game import Generator, Rule, play
from limitcheck.spec.generation.referee import Clock, Guarantee, referee
from limitcheck.spec.generation.streams import Scenario, Stream
from limitcheck.spec.judgements import Judgement, vacuous
from limitcheck.spec.sizes import INF, Size

EXTRA_ROUNDS = 4
"""How long a game goes on once its prefix is over and outputs are owed."""


class Match(Case):
    """An adversary's choices. The stream is `prefix`, then the rest of the target in order."""

    hypotheses: StoredClass
    target: str
    noise: Natural
    prefix: tuple[StoredPoint, ...]

    @classmethod
    def of(cls, scenario: Scenario, **more: object) -> Self:
        choices = {"target": scenario.target.name, "prefix": scenario.stream.prefix, **more}
        return cls.model_validate(
            {"hypotheses": scenario.hypotheses, "noise": scenario.noise, **choices}
        )

    def hypothesis(self) -> Hypothesis:
        return self.hypotheses.member(self.target)

    def stream(self) -> Stream:
        return Stream(self.prefix, self.hypothesis().support)

    def judge(
        self, generator: Generator | Rule, threshold: Size, clock: Clock = Clock.DISTINCT
    ) -> Judgement:
        """Play past the threshold and the prefix, and ask the referee."""
        target, stream = self.hypothesis(), self.stream()
        if threshold is INF or stream.noise(target) > self.noise:
            return vacuous("The threshold is infinite, or the stream has too much noise.")
        positives = len({x for x in self.prefix if x in target.support})
        rounds = len(self.prefix) + max(0, threshold - positives) + EXTRA_ROUNDS
        transcript = play(generator, stream.first(rounds))
        return referee(transcript, target, Guarantee(threshold, self.noise, clock))
