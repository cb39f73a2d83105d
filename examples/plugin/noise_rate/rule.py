"""A stream rule of our own, and the case that plays by it."""

from dataclasses import dataclass
from fractions import Fraction

from limitcheck.spec.formats import Match, StoredFraction
from limitcheck.spec.generation import StreamRule, Tally


@dataclass(frozen=True)
class NoiseRate(StreamRule):
    """Of the first t distinct examples, at most rate·t are noisy, for every t."""

    rate: Fraction

    def allows(self, tally: Tally) -> bool:
        return tally.distinct_noise <= self.rate * tally.distinct

    def __str__(self) -> str:
        return f"noise at the rate {self.rate}"


class RateMatch(Match):
    """A class, a target and a stream. `noise` only records how many examples are noisy."""

    rate: StoredFraction

    def stream_rule(self) -> StreamRule:
        return NoiseRate(self.rate)
