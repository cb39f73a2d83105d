"""A generator together with the threshold that its proof gives."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

from limitcheck.spec.generation.classes import HypothesisClass
from limitcheck.spec.generation.game import Generator, Rule
from limitcheck.spec.generation.guarantees import Clock, Guarantee
from limitcheck.spec.generation.streams import Scenario
from limitcheck.spec.sizes import INF, Size


@dataclass(frozen=True)
class Promise:
    """A generator for each class, and the point from which it is said to be right.

    The generator is given the class alone. The threshold may depend on all that the adversary
    chose, and is `INF` where nothing is promised.
    """

    generator: Callable[[HypothesisClass], Generator | Rule]
    threshold: Callable[[Scenario], Size]
    clock: Clock = Clock.DISTINCT

    def guarantee(self, scenario: Scenario) -> Guarantee:
        return Guarantee(self.threshold(scenario), scenario.noise, self.clock)

    def only_if(self, premise: Callable[[Scenario], bool]) -> Self:
        """The same promise, made only for the scenarios that meet the premise."""
        return replace(self, threshold=lambda s: self.threshold(s) if premise(s) else INF)

    def sooner(self) -> Self:
        """The promise to be right one step sooner, which shows whether a threshold is tight."""

        def threshold(scenario: Scenario) -> Size:
            promised = self.threshold(scenario)
            return INF if promised is INF else max(promised - 1, 0)

        return replace(self, threshold=threshold)
