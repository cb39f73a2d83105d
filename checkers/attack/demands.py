"""What a generator is held to: a threshold in any of its forms, or a user's own terms."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

from limitcheck.checkers.attack.judge import AnyTerms
from limitcheck.checkers.attack.players import resolve, takes
from limitcheck.spec import InputError, Size
from limitcheck.spec.counts import natural_or_infinite
from limitcheck.spec.generation import Guarantee, Hypothesis, Terms
from limitcheck.spec.logic.reading import parse_formula
from limitcheck.spec.logic.terms import Comparison

GivenThreshold: TypeAlias = Size | str | Callable[[int], Size] | Callable[[int, Any], Size]
GivenTerms: TypeAlias = AnyTerms | Callable[[int], AnyTerms] | str


@dataclass(frozen=True)
class Threshold:
    """`at(noise, target)` is a number of distinct examples. It reads the target if `by_target`."""

    at: Callable[[int, Hypothesis | None], Size]
    text: str
    """The number or the formula. It is empty for a function."""
    by_target: bool = False

    def terms(self, noise: int) -> AnyTerms | Callable[[Hypothesis], AnyTerms]:
        """The terms at one level, as a `Judge` takes them."""
        if self.by_target:
            return lambda target: Guarantee(self.at(noise, target), noise)
        return Guarantee(self.at(noise, None), noise)


def read_threshold(given: GivenThreshold) -> Threshold:
    """A number, a formula in n, a function of n, or a function of n and the target."""
    if isinstance(given, str) and ":" not in given:
        return Threshold(lambda noise, _: _value(given, noise), given.strip())
    theirs = resolve(given) if isinstance(given, str) else given
    if not callable(theirs):
        number = natural_or_infinite(theirs, "a threshold")
        return Threshold(lambda noise, _: number, str(number))
    by_target = not takes(theirs, 1)
    if by_target and not takes(theirs, 2):
        raise InputError("a threshold is a function of n, or of n and the target")

    def at(noise: int, target: Hypothesis | None) -> Size:
        place = (
            f"the threshold at n = {noise}{f' for {target.name}' if target and by_target else ''}"
        )
        return natural_or_infinite(_asked(place, theirs, *(noise, target)[: 1 + by_target]), place)

    return Threshold(at, "", by_target)


def _value(formula: str, noise: int) -> Size:
    try:
        match parse_formula(f"0 == ({formula})", ["n"], fixed={"n": noise}):
            case Comparison(_, _, int(number)):
                return natural_or_infinite(number, f"the threshold {formula} at n = {noise}")
    except InputError as error:
        if "at n =" in str(error):
            raise
    raise InputError(
        f"the threshold {formula!r:.60} is no formula in n, such as '2n + 2' or 'n**2 + n // 2'"
    )


def read_terms(given: GivenTerms) -> Callable[[int], AnyTerms]:
    """`Terms`, or a function that gives them for each noise level."""
    theirs = resolve(given) if isinstance(given, str) else given

    def at(noise: int) -> AnyTerms:
        terms = _asked(f"the terms at n = {noise}", theirs, noise) if callable(theirs) else theirs
        if not isinstance(terms, Terms | Guarantee):
            raise InputError(f"expected Terms(stream_rule, objective), not {terms!r:.60}")
        return terms

    return at


def _asked(place: str, function: Any, *arguments: object) -> Any:
    try:
        return function(*arguments)
    except Exception as error:
        raise InputError(f"{place} raised {error!r:.200}") from None
