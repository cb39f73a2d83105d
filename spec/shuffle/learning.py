"""What the learners share: what they are told, and how they read their answers."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass
from enum import Enum, auto
from fractions import Fraction
from typing import TypeAlias

from limitcheck.spec.errors import InputError
from limitcheck.spec.shuffle.distributions import check_exact
from limitcheck.spec.shuffle.oracles import Ask
from limitcheck.spec.shuffle.patterns import Pattern
from limitcheck.spec.shuffle.queries import Query


@dataclass(frozen=True)
class Setting:
    """What a learner is told: Σ, the (greatest) length n, and the error ε that it may make."""

    alphabet: str
    n: int
    epsilon: Fraction
    _: KW_ONLY
    letter_floor: Fraction | None = None
    """c for a chain, t for a product distribution. Only plain-query learners need the floors."""
    length_floor: Fraction | None = None
    """t for a chain."""

    def __post_init__(self) -> None:
        check_exact(self.epsilon, "epsilon")
        if not 0 < self.epsilon < 1:
            raise InputError(f"epsilon must lie strictly between 0 and 1, not {self.epsilon}")
        if self.n < 1:
            raise InputError("n must be at least 1")
        if not 0 < len(set(self.alphabet)) == len(self.alphabet):
            raise InputError("the alphabet must list each of its letters once")

    @property
    def s(self) -> int:
        return len(self.alphabet)


Learner: TypeAlias = Callable[[Ask, Setting], Pattern | None]
"""Returns a pattern, or None for "always negative". The empty pattern is "always positive"."""


def needed(floor: Fraction | None, name: str) -> Fraction:
    """A floor of the setting that a plain-query tolerance depends on."""
    if floor is None or floor <= 0:
        raise InputError(f"a learner with plain queries needs a positive {name} in its setting")
    return floor


def by_ratios(ask: Ask, tolerance: Fraction) -> Ask:
    """Answers any query from plain ones of this tolerance: Pr[f | G] as Pr[f ∧ G] / Pr[G]."""
    joint = by_raw_values(ask, tolerance)

    def ratio(query: Query) -> Fraction:
        if not query.given:
            return joint(query)
        return joint(query) / max(ask(Query(query.given, tolerance)), tolerance)

    return ratio


def by_raw_values(ask: Ask, tolerance: Fraction) -> Ask:
    """Equations 8 and 12 with no division: Pr[f ∧ G] stands in for Pr[f | G]."""
    return lambda query: ask(Query(query.event + query.given, tolerance))


class Access(Enum):
    """How a learner comes by its conditional probabilities."""

    CONDITIONAL = auto()
    """It asks for them."""
    RATIOS = auto()
    """It divides one plain answer by another."""
    RAW_VALUES = auto()
    """It divides in its threshold tests, and scores letters by the numerator alone."""

    def readers(self, ask: Ask, plain: Callable[[], Fraction]) -> tuple[Ask, Ask]:
        """How to answer the tests, and how to score letters. `plain` gives τ̄ if it is needed."""
        if self is Access.CONDITIONAL:
            return ask, ask
        ratios = by_ratios(ask, plain())
        return ratios, ratios if self is Access.RATIOS else by_raw_values(ask, plain())


def upper_cluster(scores: Mapping[str, Fraction], gap: Fraction) -> frozenset[str] | None:
    """The letters above the highest step between neighbouring scores that is wider than `gap`.

    The scores are not sorted, so the order inside a cluster, which noise decides, is never asked.
    """

    def reached_from(start: str) -> frozenset[str]:
        group = [start]
        for a in group:
            group += [b for b in scores if b not in group and scores[a] - scores[b] <= gap]
        return frozenset(group)

    upper = min(map(reached_from, scores), key=len, default=frozenset())
    return upper if len(upper) < len(scores) else None
