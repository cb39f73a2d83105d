"""What a generator is held to: a threshold in any of its forms, or a user's own terms."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any, TypeAlias, cast

from limitcheck.checkers.attack.judge import AnyTerms
from limitcheck.checkers.attack.players import resolve, takes
from limitcheck.checkers.kinds.engines import analyze
from limitcheck.checkers.runner.deadlines import Stopped, current_deadline
from limitcheck.checkers.runner.processes import call
from limitcheck.spec import INF, InputError, Size, limits
from limitcheck.spec.counts import natural_or_infinite
from limitcheck.spec.generation import (
    Bounds,
    Guarantee,
    Hypothesis,
    HypothesisClass,
    NewPoints,
    NoiseBudget,
    Tally,
    Terms,
)
from limitcheck.spec.kinds.indexed import IndexedClass
from limitcheck.spec.logic.reading import parse_formula
from limitcheck.spec.logic.terms import Comparison
from limitcheck.spec.wording import and_list
from limitcheck.strategies.moves_board import listing

LATEST_THRESHOLD = 300
"""A target whose own threshold is later than this is left out."""

GivenThreshold: TypeAlias = Size | str | Callable[[int], Size] | Callable[[int, Any], Size]
GivenTerms: TypeAlias = AnyTerms | Callable[[int], AnyTerms] | str


@dataclass(frozen=True)
class Threshold:
    """`at(noise, target)` is a number of distinct examples. It reads the target if `by_target`."""

    at: Callable[[int, Hypothesis | None], Size]
    by_target: bool = False

    def terms(self, noise: int) -> AnyTerms | Callable[[Hypothesis], AnyTerms]:
        """The terms at one level, as a `Judge` takes them."""
        if self.by_target:
            return lambda target: Guarantee(self.at(noise, target), noise)
        return Guarantee(self.at(noise, None), noise)


def read_threshold(given: GivenThreshold) -> Threshold:
    """A number, a formula in n, a function of n, or a function of n and the target."""
    if isinstance(given, str) and ":" not in given:
        return Threshold(lambda noise, _: _value(given, noise))
    theirs = resolve(given) if isinstance(given, str) else given
    if not callable(theirs):
        number = natural_or_infinite(theirs, "a threshold")
        return Threshold(lambda noise, _: number)
    by_target = not takes(theirs, 1)
    if by_target and not takes(theirs, 2):
        raise InputError("a threshold is a function of n, or of n and the target")

    def at(noise: int, target: Hypothesis | None) -> Size:
        place, arguments = f"the threshold at n = {noise}", list[object]([noise])
        if by_target and target:
            place, arguments = f"{place} for {target.name}", [noise, target]
        return natural_or_infinite(_asked(place, theirs, *arguments), place)

    return Threshold(at, by_target)


def _value(formula: str, noise: int) -> Size:
    parsed = None
    with suppress(InputError):
        parsed = parse_formula(f"0 == ({formula})", ["n"], fixed={"n": noise})
    match parsed:
        case Comparison(0, "==", int(number)):
            return natural_or_infinite(number, f"the threshold {formula} at n = {noise}")
    raise InputError(
        f"the threshold {formula!r:.60} is no formula in n, such as '2n + 2' or 'n**2 + n // 2'"
    )


def _asked(place: str, function: Any, *arguments: object) -> Any:
    try:
        return function(*arguments)
    except Exception as error:
        raise InputError(f"{place} raised {error!r:.200}") from None


@dataclass(frozen=True)
class Demand:
    """The terms at each of some noise levels, with what is known of NC_n there."""

    levels: tuple[int, ...]
    terms: Callable[[int], AnyTerms | Callable[[Hypothesis], AnyTerms]]
    dimensions: Mapping[int, Bounds] = field(default_factory=dict)
    patience: float = 1
    """The factor by which games in the limit are lengthened."""

    def of(self, noise: int, target: Hypothesis) -> AnyTerms:
        terms = self.terms(noise)
        return terms(target) if callable(terms) else terms

    def threshold(self, noise: int) -> Size | None:
        """The threshold at this level, if it is the paper's kind and the same for all targets."""
        terms = self.terms(noise)
        usual = isinstance(terms, Guarantee) and terms == Guarantee(terms.threshold, noise)
        return cast(Guarantee, terms).threshold if usual else None

    def cannot_be_kept(self, noise: int, measured: int | None = None) -> bool:
        """Whether the threshold, or else a `measured` one, is at most NC_n (Theorem 3.3)."""
        threshold = measured or self.threshold(noise)
        bounds = self.dimensions.get(noise, Bounds())
        return threshold is not None and max(threshold, 1) <= bounds.lower

    def length(self, noise: int, target: Hypothesis) -> Size:
        """About how many distinct examples come before an output is owed."""
        objective, tally = self.of(noise, target).objective, Tally(target)
        if isinstance(objective, NewPoints):
            return objective.threshold
        for example in islice(listing(target.support), LATEST_THRESHOLD):
            tally.add(example)
            if objective.owes(tally):
                return tally.distinct + noise
            tally.outputs.append(None)
        return 10  # Only noise or repeats can make an output owed, and short games have both.


def demand_of(
    hypotheses: HypothesisClass,
    levels: Sequence[int],
    threshold: GivenThreshold | None,
    terms: GivenTerms | None,
    *,
    measure: bool = False,
) -> Demand:
    """What is owed, at those of the levels at which anything is. By default, all that can be.

    A measurement needs no threshold, so it starts from what is known of NC_n.
    """

    def least(noise: int) -> Guarantee:
        if dimensions[noise].value is None and not measure:
            # More time cannot help where a class is known only by its membership function.
            raise (InputError if isinstance(hypotheses, IndexedClass) else Stopped)(
                f"the default threshold is NC_n + 1, and NC_{noise} of this class is not known; "
                "give a threshold, or attack in the limit"
            )
        return Guarantee(dimensions[noise].lower + 1, noise)

    def own(noise: int) -> AnyTerms:
        found = _asked(f"the terms at n = {noise}", theirs, noise) if callable(theirs) else theirs
        if not isinstance(found, Terms | Guarantee):
            raise InputError(f"expected Terms(stream_rule, objective), not {found!r:.60}")
        return found

    theirs = resolve(terms) if isinstance(terms, str) else terms
    demand = Demand(tuple(levels), least if theirs is None else own)
    if threshold is not None:
        demand = replace(demand, terms=read_threshold(threshold).terms)
    rule = getattr(theirs, "streams", None)
    if isinstance(rule, NoiseBudget) and rule.noise is not INF:
        demand = replace(demand, levels=(rule.noise,))
    is_default = demand.terms is least
    dimensions = _dimensions(hypotheses, demand.levels, 0.6 if is_default else 0.2)
    owing = tuple(noise for noise in demand.levels if demand.threshold(noise) is not INF)
    if not owing:
        raise InputError(
            f"NC_n is infinite at noise {and_list(levels)}, so no generator has a threshold there; "
            "give one that depends on the target, or attack in the limit"
            if is_default
            else "the threshold is infinite at every level, so nothing is owed"
        )
    latest: Any = max(demand.threshold(noise) or 0 for noise in owing)
    limits.at_most(limits.ROUNDS, latest, "examples before the threshold")
    return Demand(owing, demand.terms, dimensions)


def _dimensions(
    hypotheses: HypothesisClass, levels: Sequence[int], share: float
) -> dict[int, Bounds]:
    """What can be found of NC_n at these levels in this share of the time."""

    def search() -> dict[int, Bounds]:
        analysis = analyze(hypotheses, levels)
        return {noise: analysis.at(noise) for noise in levels}

    if not isinstance(hypotheses, IndexedClass):
        with suppress(Stopped):
            return call(current_deadline().share(share), search)
    return dict.fromkeys(levels, Bounds())
