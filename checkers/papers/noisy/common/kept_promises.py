"""The check that a generator keeps its promise, and matches on small finite classes."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, product
from typing import TypeAlias, TypeVar

from hypothesis import strategies as st

from limitcheck.checkers import Control, Draw, Exhaust
from limitcheck.checkers.kinds.caching import class_cache
from limitcheck.spec import INF, Judgement, Size
from limitcheck.spec.formats import Match
from limitcheck.spec.generation import (
    Bounds,
    FiniteClass,
    Hypothesis,
    HypothesisClass,
    Language,
    Promise,
    Stream,
    closed_form,
    region_class,
    settle,
)
from limitcheck.strategies import finite_classes, planted_classes, scenarios

M = TypeVar("M", bound=Match)

CLOSED_FORM = "noisy/definition-3.2/closed-form"
SUBSETS = "noisy/definition-3.2/subsets"
LEAN_CREDIT = "The Lean library pengzhang91/generation-in-the-limit-lib also records this."


@class_cache(4096)
def _settled(hypotheses: HypothesisClass, noise: int) -> Bounds:
    return settle(closed_form, hypotheses, noise)


def reference(hypotheses: HypothesisClass, noise: int, /) -> Iterator[Bounds]:
    """The spec's closed form, remembered. The claims stay within the size it is proved for."""
    yield _settled(hypotheses, noise)


def nc(hypotheses: HypothesisClass, noise: int) -> Size:
    """NC_n of a finite class."""
    return _settled(hypotheses, noise).lower


Subject: TypeAlias = Promise | Callable[[M], Promise]
"""A promise, or a way to make one from what a match says about its class, such as its lines."""


def _promise(subject: Subject[M], match: M) -> Promise:
    return subject(match) if callable(subject) else subject


def is_kept(subject: Subject[M], match: M) -> Judgement:
    """Every output from the promised threshold on is a new point of the target."""
    return match.judge_promise(_promise(subject, match))


def is_kept_at_dimension(subject: Subject[Match], match: Match) -> Judgement:
    """`is_kept` on a finite class, with its NC_n at the start of the argument."""
    dimension = nc(match.hypotheses, match.noise)
    return is_kept(subject, match).given(f"Its dimension is NC_{match.noise} = {dimension}.")


def one_example_sooner(subject: Subject[M]) -> Control:
    """The control that a threshold cannot be lowered."""
    return Control("right one example sooner", subject=lambda m: _promise(subject, m).sooner())


DRAWN_CLASSES = planted_classes() | finite_classes(core="finite") | finite_classes()


def at_levels(lowest: int, highest: int) -> str:
    """A range of noise levels, for a scope."""
    return f"at noise levels {lowest} to {highest}" if highest else "without noise"


def drawn_scope(what: str, lowest: int, highest: int) -> str:
    """The scope of a search on `DRAWN_CLASSES`, or on some of them."""
    return (
        f"{what} on drawn classes of at most 4 hypotheses, {at_levels(lowest, highest)}; this "
        "search has no larger or infinite class"
    )


def drawn_matches(lowest: int, highest: int, examples: int = 100) -> Draw[Match]:
    """Streams that repeat, follow a rival or open with a witness, at these noise levels."""
    drawn = scenarios(DRAWN_CLASSES, min_noise=lowest, max_noise=highest, dimension=reference)
    return Draw(drawn.map(Match.of), drawn_scope("the generator", lowest, highest), examples)


SMALL_CLASSES = "classes of 2 or 3 hypotheses with 2 or 3 Venn regions of 1, 2 or ∞ points"


def small_classes() -> Iterator[FiniteClass]:
    """The `SMALL_CLASSES`, those with fewer hypotheses and regions first."""
    sizes: tuple[Size, ...] = (INF, 1, 2)
    for names, count in product(("fg", "fgh"), (2, 3)):
        subsets = [inside for k in (1, 2, 3) for inside in combinations(names, k)]
        for insides, chosen in product(combinations(subsets, count), product(sizes, repeat=count)):
            regions = list(zip(insides, chosen, strict=True))
            if {name for inside, size in regions if size is INF for name in inside} == set(names):
                yield region_class(regions)


def small_matches(noise: int, least_noise: int = 0) -> Exhaust[Match]:
    """For each small class, every opening of at most 3 numbers below 4, shortest first."""

    def cases(_: object) -> Iterator[Match]:
        for hypotheses, length in product(small_classes(), range(4)):
            for prefix, target in product(product(range(4), repeat=length), hypotheses.members):
                if least_noise <= target.misses(prefix) <= noise:
                    yield Match(
                        hypotheses=hypotheses, target=target.name, noise=noise, prefix=prefix
                    )

    amount = f"{least_noise} to {noise}" if least_noise else f"at most {noise}" if noise else "none"
    return Exhaust(
        cases,
        f"{SMALL_CLASSES}, and streams that open with at most 3 numbers below 4, {amount} of them "
        "noisy",
    )


Time: TypeAlias = Callable[[Sequence[Language], Stream, Hypothesis], int | None]
"""The round from which a race between these cores is claimed to be right, if one is claimed."""


class UnionMatch(Match):
    """A match in a class that is the union of `parts`, each a list of names."""

    parts: tuple[tuple[str, ...], ...]

    def subclasses(self) -> list[FiniteClass] | None:
        """The parts, or None unless the target is in one and none is empty."""
        if not all(self.parts) or not any(self.target in names for names in self.parts):
            return None
        universe, member = self.hypotheses.universe, self.hypotheses.member
        return [FiniteClass(universe, map(member, names)) for names in self.parts]


@st.composite
def union_matches(draw: st.DrawFn, max_noise: int, infinite_cores: bool) -> UnionMatch:
    match = draw(scenarios(DRAWN_CLASSES, max_noise=max_noise))
    hypotheses = match.hypotheses.listed()
    assert hypotheses is not None
    parts: list[list[str]] = []
    for hypothesis in hypotheses.members:
        joins = draw(st.booleans())
        joined = [*parts[-1], hypothesis.name] if parts and joins else []
        if joined and not (infinite_cores and hypotheses.only(joined).core().is_finite()):
            parts[-1] = joined
        else:
            parts.append([hypothesis.name])
    return UnionMatch.of(match, parts=parts)
