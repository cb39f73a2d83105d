"""Where probabilities come from: a target under a distribution, or a labelled sample."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from random import Random

from limitcheck.spec.errors import InputError
from limitcheck.spec.shuffle.distributions import Distribution
from limitcheck.spec.shuffle.patterns import Pattern, matches
from limitcheck.spec.shuffle.queries import POSITIVE, Contains, Event, happens, show_probability


class ImpossibleCondition(InputError):
    """A probability was asked for under a condition of probability zero."""


class Population(ABC):
    """Labelled strings with weights."""

    @abstractmethod
    def probability(self, event: Event) -> Fraction:
        """Pr[event]."""

    def conditional(self, event: Event, given: Event) -> Fraction:
        """Pr[event | given]."""
        condition = self.probability(given)
        if condition == 0:
            name = show_probability(event, given)
            raise ImpossibleCondition(f"{name} is undefined: its condition has probability 0")
        return self.probability(event + given) / condition

    def error(self, hypothesis: Pattern | None) -> Fraction:
        """How likely a pattern is to disagree with the label. None is "always negative"."""
        return self.disagreement([] if hypothesis is None else [(Contains(hypothesis),)])

    def disagreement(self, accepted: Iterable[Event]) -> Fraction:
        """The error of calling a string positive if it lies in one of these disjoint events."""
        changes = (self.probability(e) - 2 * self.probability(POSITIVE + e) for e in accepted)
        return sum(changes, self.probability(POSITIVE))


@dataclass(frozen=True)
class Sample(Population):
    """Strings with their labels. Probabilities are frequencies."""

    examples: Sequence[tuple[str, bool]]

    def __post_init__(self) -> None:
        if not self.examples:
            raise InputError("a sample needs at least one example")

    def probability(self, event: Event) -> Fraction:
        hits = sum(happens(event, string, positive) for string, positive in self.examples)
        return Fraction(hits, len(self.examples))


@dataclass(frozen=True)
class Instance(Population):
    """Strings from a distribution, labelled by a target. A probability is a sum over them all."""

    target: Pattern
    distribution: Distribution

    def __post_init__(self) -> None:
        alphabet = self.distribution.alphabet
        if not isinstance(self.target, tuple) or {*map(type, self.target)} - {frozenset}:
            raise InputError("a target is a tuple of frozensets; principal('ab') makes one")
        if not all(element and element <= set(alphabet) for element in self.target):
            raise InputError(f"each element of the target is a non-empty subset of {alphabet!r}")

    def probability(self, event: Event) -> Fraction:
        support = self.distribution.support()
        masses = (mass for x, mass in support if happens(event, x, matches(self.target, x)))
        return sum(masses, Fraction(0))

    def sample(self, size: int, *, seed: int = 0) -> Sample:
        """Independent labelled examples."""
        random = Random(seed)
        strings = (self.distribution.draw(random) for _ in range(size))
        return Sample([(string, matches(self.target, string)) for string in strings])
