"""What the claims about generators share: the case, the check, and where cases come from."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations, product

from hypothesis import strategies as st

from limitcheck.checkers import Control
from limitcheck.spec import INF, Judgement, Size, vacuous
from limitcheck.spec.formats import Match
from limitcheck.spec.generation import (
    Bounds,
    Clock,
    FiniteClass,
    HypothesisClass,
    Rule,
    closed_form,
    region_class,
    settle,
)
from limitcheck.strategies import finite_classes, planted_classes, scenarios

CLOSED_FORM = "noisy/definition-3.2/closed-form"
LEAN_CREDIT = "The Lean library pengzhang91/generation-in-the-limit-lib also records this."


@lru_cache(maxsize=4096)
def _settled(hypotheses: HypothesisClass, noise: int) -> Bounds:
    return settle(closed_form, hypotheses, noise)


def reference(hypotheses: HypothesisClass, noise: int, /) -> Iterator[Bounds]:
    """The spec's closed form, remembered. The claims stay within the size it is proved for."""
    yield _settled(hypotheses, noise)


def nc(hypotheses: HypothesisClass, noise: int) -> Size:
    """NC_n of a finite class."""
    return _settled(hypotheses, noise).lower


@dataclass(frozen=True)
class Promise:
    """A generator for each class, and the point from which it is claimed to be right."""

    generator: Callable[[HypothesisClass], Rule]
    threshold: Callable[[Match], Size]
    clock: Clock = Clock.DISTINCT
    premise: Callable[[Match], bool] = lambda match: True


def one_example_sooner(promise: Promise) -> Control:
    """The control that a threshold cannot be lowered."""

    def sooner(match: Match) -> Size:
        threshold = promise.threshold(match)
        return INF if threshold is INF else threshold - 1

    return Control("right one example sooner", subject=replace(promise, threshold=sooner))


def is_kept(promise: Promise, match: Match) -> Judgement:
    """Every output from the promised threshold on is a new point of the target."""
    if not promise.premise(match):
        return vacuous("The case does not meet the premise.")
    generator = promise.generator(match.hypotheses)
    return match.judge(generator, promise.threshold(match), promise.clock)


HARD_CLASSES = planted_classes() | finite_classes(core="finite") | finite_classes()
HARD_SCOPE = "classes of up to 4 hypotheses, hard streams"


def matches(min_noise: int, max_noise: int) -> st.SearchStrategy[Match]:
    """Hard matches on small finite classes."""
    drawn = scenarios(HARD_CLASSES, min_noise=min_noise, max_noise=max_noise, dimension=reference)
    return drawn.map(Match.of)


SMALL_SCOPE = "small classes and streams"


def small_classes() -> Iterator[FiniteClass]:
    """Classes of 2, then 3, hypotheses with at most 3 regions, each of 1, 2 or ∞ points."""
    sizes: tuple[Size, ...] = (INF, 1, 2)
    for names, count in product(("fg", "fgh"), (2, 3)):
        subsets = [inside for k in (1, 2, 3) for inside in combinations(names, k)]
        for insides, chosen in product(combinations(subsets, count), product(sizes, repeat=count)):
            regions = list(zip(insides, chosen, strict=True))
            if {name for inside, size in regions if size is INF for name in inside} == set(names):
                yield region_class(regions)


def small_matches(noise: int, longest: int = 3) -> Iterator[Match]:
    """For each small class, every prefix of the numbers below 4, shortest first."""
    for hypotheses in small_classes():
        for length in range(longest + 1):
            for prefix, target in product(product(range(4), repeat=length), hypotheses.members):
                if target.misses(prefix) <= noise:
                    yield Match(
                        hypotheses=hypotheses, target=target.name, noise=noise, prefix=prefix
                    )
