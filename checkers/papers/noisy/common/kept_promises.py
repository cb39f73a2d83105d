"""The check that a generator keeps its promise, and matches on small finite classes."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations, product
from random import Random
from typing import Any, ClassVar, Generic, TypeAlias, TypeVar

from limitcheck.checkers import Budget, Claim, Control, Exhaust, Proposal, Verdict
from limitcheck.checkers.attack.judge import Judge
from limitcheck.checkers.kinds.caching import class_cache
from limitcheck.spec import INF, Judgement, Outcome, Size, vacuous
from limitcheck.spec.formats import Match
from limitcheck.spec.generation import (
    Bounds,
    Clock,
    FiniteClass,
    Hypothesis,
    HypothesisClass,
    Language,
    Promise,
    Stream,
    Terms,
    closed_form,
    referee,
    region_class,
    settle,
)
from limitcheck.strategies.drawn_finite_classes import Planted, random_class, random_planted
from limitcheck.strategies.drawn_streams import random_match
from limitcheck.strategies.moves_board import Reach

M = TypeVar("M", bound=Match)

NEAR = Reach(far=10, largest=60, longest=10)
MIDDLE = Reach(far=10, largest=60, longest=16)
"""For a generator whose threshold grows with the size of the examples or of the target."""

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
    """Every output from the promised threshold on is a new point of the target.

    A promise that counts examples is held to every member that the stream could be presenting. One
    that names a round is about whole enumerations, and only the match's own target has one.
    """
    promise = _promise(subject, match)
    if promise.clock is Clock.ROUNDS or (threshold := promise.threshold(match)) is INF:
        return match.judge_promise(promise)
    if (transcript := match.play(promise.generator(match.hypotheses), threshold)) is None:
        return vacuous(f"This is not a stream with {match.stream_rule()}.")

    def terms(target: Hypothesis) -> Terms:
        theirs = match.model_copy(update={"target": target.name})
        return match.terms(promise.threshold(theirs), promise.clock)

    target = match.hypothesis()
    own = referee(transcript, target, match.terms(threshold, promise.clock))
    if own.outcome is Outcome.VIOLATED:
        return own
    mistake = Judge(match.hypotheses, terms, [target]).first_mistake(transcript)
    return own if mistake is None else referee(mistake.transcript, mistake.target, mistake.terms)


generator_claim: Callable[..., Claim[Any, Any]] = partial(Claim, check=is_kept, case=Match)
"""The form of a claim whose subject is a promise: it is kept in every match."""


def is_kept_at_dimension(subject: Subject[Match], match: Match) -> Judgement:
    """`is_kept` on a finite class, with its NC_n at the start of the argument."""
    dimension = nc(match.hypotheses, match.noise)
    return is_kept(subject, match).given(f"Its dimension is NC_{match.noise} = {dimension}.")


def one_example_sooner(subject: Subject[M]) -> Control:
    """The control that a threshold cannot be lowered."""
    return Control("right one example sooner", subject=lambda m: _promise(subject, m).sooner())


@dataclass(frozen=True)
class Attacks(Generic[M]):
    """Seeded matches, the first of them near the origin. A failure loses needless examples."""

    draw: Callable[[Random, Reach], M]
    scope: str
    games: int = 100
    longest: int = 36
    success: ClassVar[Verdict] = Verdict.TESTED
    method: ClassVar[str] = "a seeded adversary plays, and the spec judges"

    def cases(self, budget: Budget) -> Iterator[M]:
        drawn = set()
        for number in range(self.games * (20 if budget.expect_failure else budget.pick(1, 10))):
            reach = NEAR if number < self.games // 4 else Reach(longest=self.longest)
            match = self.draw(Random(f"{budget.seed} {number}"), reach)
            if (text := json.dumps(match.data())) not in drawn:
                drawn.add(text)
                yield match

    def run(self, subject: Any, judge: Callable[[M], Judgement], budget: Budget) -> Proposal[M]:
        proposal = Exhaust(self.cases, self.scope).run(subject, judge, budget)
        if (match := proposal.case) is None:
            return proposal
        for place in reversed(range(len(match.prefix))):
            prefix = match.prefix[:place] + match.prefix[place + 1 :]
            shorter = match.model_copy(update={"prefix": prefix})
            match = shorter if judge(shorter).outcome is Outcome.VIOLATED else match
        return replace(proposal, case=match)


def hard_class(random: Random) -> FiniteClass | Planted:
    """A class of at most 4 hypotheses. Most have a finite core."""
    kind = random.randint(0, 2)
    return random_class(random, "finite" if kind == 1 else None) if kind else random_planted(random)


def at_levels(lowest: int, highest: int) -> str:
    """A range of noise levels, for a scope."""
    return f"at noise levels {lowest} to {highest}" if highest else "without noise"


def drawn_scope(what: str, lowest: int, highest: int) -> str:
    """The scope of a search on classes that `hard_class` draws, or on some of them."""
    return (
        f"{what} on drawn classes of at most 4 hypotheses, {at_levels(lowest, highest)}; this "
        "search has no larger or infinite class"
    )


def drawn_matches(
    lowest: int,
    highest: int,
    games: int = 100,
    *,
    longest: int = Attacks.longest,
    classes: Callable[[Random], FiniteClass | Planted] = hard_class,
) -> Attacks[Match]:
    """Streams made by the moves of an attack, at these noise levels. Some open with a witness."""

    def draw(random: Random, reach: Reach) -> Match:
        noise = random.randint(lowest, highest)
        return random_match(classes(random), noise, random, dimension=reference, reach=reach)

    return Attacks(draw, drawn_scope("the generator", lowest, highest), games, longest)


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


def union_matches(highest: int, games: int, *, infinite_cores: bool) -> Attacks[UnionMatch]:
    """Drawn matches, with the members of the class split into parts at random."""
    matches = drawn_matches(0, highest)

    def draw(random: Random, reach: Reach) -> UnionMatch:
        match = matches.draw(random, reach)
        hypotheses = match.hypotheses.listed()
        assert hypotheses is not None
        parts: list[list[str]] = []
        for hypothesis in hypotheses.members:
            joined = [*parts[-1], hypothesis.name] if parts and random.randint(0, 1) else []
            if joined and not (infinite_cores and hypotheses.only(joined).core().is_finite()):
                parts[-1] = joined
            else:
                parts.append([hypothesis.name])
        return UnionMatch.of(match, parts=parts)

    return Attacks(draw, matches.scope, games)
