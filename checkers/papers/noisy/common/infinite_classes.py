"""What the claims about infinite classes share: the classes, their lines and the streams.

An upper bound on NC_n of such a class comes from Z3, which a check may not call. So the search puts
the engine's lines into the case. The spec certifies each as a lower bound, and `infinite_closure`
refuses the case if the game itself shows that they are not all.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import product
from random import Random
from typing import Any

from limitcheck.checkers import Budget, Exhaust, analyze, fast_dimension
from limitcheck.checkers.assumptions import assume
from limitcheck.checkers.kinds.caching import class_cache
from limitcheck.checkers.papers.noisy.common.kept_promises import NEAR
from limitcheck.spec import InputError
from limitcheck.spec.formats import Match, load_class, parse_class
from limitcheck.spec.generation import (
    Bounds,
    Dimension,
    HypothesisClass,
    Language,
    Point,
    Unsettled,
)
from limitcheck.spec.generation.generators import closure_or_anything
from limitcheck.spec.kinds.families.family_witnesses import Blocks
from limitcheck.spec.kinds.witnesses import InvalidWitness, Line
from limitcheck.spec.sets.languages import show_points
from limitcheck.spec.wording import and_list
from limitcheck.strategies.drawn_streams import random_match
from limitcheck.strategies.moves_board import Reach

_FAR = Reach(longest=16)


def _family(support: str, optional: str | None = None, where: str | None = None) -> dict[str, Any]:
    return {"parameters": "p", "support": support, "optional": optional, "where": where}


EVENS_WITH_A_TAIL = "“the evens and all x ≥ p”"
SUPERSETS_OF_EVENS = "“any superset of the evens”"
EVEN_TAILS = "“the evens from 2p on and any later odds”"
RESIDUES_WITH_TAILS = "“one residue modulo 3 and all x ≥ p + 5”"
SUPERSETS_OF_A_PARITY = "“any superset of the evens or of the odds”"
GROWING_OVERLAP = "“p points of column 0, and the even rows of column p with any of its odd rows”"

_MORE_CLASSES: dict[str, dict[str, Any]] = {
    EVENS_WITH_A_TAIL: {"families": {"h": _family("x % 2 == 0 or x >= p")}},
    SUPERSETS_OF_EVENS: {"families": {"h": {"support": "x % 2 == 0", "optional": "True"}}},
    EVEN_TAILS: {"families": {"h": _family("x >= 2*p and x % 2 == 0", "x >= 2*p")}},
    RESIDUES_WITH_TAILS: {
        "families": {f"r{r}": _family(f"x % 3 == {r} or x >= p + 5") for r in range(3)}
    },
    SUPERSETS_OF_A_PARITY: {
        "families": {f"r{r}": {"support": f"x % 2 == {r}", "optional": "True"} for r in range(2)}
    },
    GROWING_OVERLAP: {
        "point": "a, b",
        "families": {"h": _family("a == p and b % 2 == 0 or a == 0 and b < p", "a == p", "p >= 1")},
    },
}
"""Classes that meet premises which no built-in one does, each named by what a member is. Those
with "any" in their names are uncountable."""


@cache
def named(name: str) -> HypothesisClass:
    """A class that the claims use, built-in or not."""
    return parse_class(_MORE_CLASSES[name]) if name in _MORE_CLASSES else load_class(name)


def engine_lines(hypotheses: HypothesisClass) -> tuple[Blocks, ...]:
    """The certificates of all the lines, for a search to put into its case."""
    analysis = analyze(hypotheses)
    if not analysis.complete:
        raise Unsettled("the engine did not find NC_n for all n")
    assume(analysis.assumes)
    return tuple(witness for witness in analysis.lines.values() if isinstance(witness, Blocks))


@class_cache(256)
def certified(hypotheses: HypothesisClass, lines: tuple[Blocks, ...]) -> list[Line]:
    """The lines that the certificates of a case prove."""
    try:
        return [blocks.line(hypotheses) for blocks in lines]
    except InvalidWitness as reason:
        raise InputError(f"a line of the case is not one: {reason}") from None


def highest(lines: Sequence[Line], noise: int) -> int:
    """NC_n, if these are all the lines."""
    return max((line.at(noise) for line in lines), default=0)


def trusting(lines_of: Callable[[HypothesisClass], Sequence[Line]]) -> Dimension:
    """The dimension that takes the given lines of each class to be all."""

    def dimension(hypotheses: HypothesisClass, noise: int, /) -> Iterator[Bounds]:
        value = highest(lines_of(hypotheses), noise)
        yield Bounds(value, value)

    return dimension


def infinite_closure(hypotheses: HypothesisClass, sample: Sequence[Point], noise: int) -> Language:
    """The closure of a sample that is larger than the lines of the case allow a witness to be."""
    common = closure_or_anything(hypotheses, sample, noise)
    if common.is_finite():
        raise InputError(
            f"the lines of the case lie below NC_{noise}: {show_points(dict.fromkeys(sample))} "
            "has a finite closure"
        )
    return common


class LinedMatch(Match):
    """A match, with the certificates of the lines whose maximum is taken to be NC_n."""

    lines: tuple[Blocks, ...]


def with_lines(match: Match) -> LinedMatch:
    return LinedMatch.of(match, lines=engine_lines(match.hypotheses))


@cache
def _drawn(name: str, noise: int, number: int, among: int | None, reach: Reach) -> Match:
    """A claim and its controls play the same matches, so each is drawn once."""
    random, dimension = Random(f"{name} {noise} {number}"), None if among else fast_dimension
    return random_match(named(name), noise, random, dimension=dimension, among=among, reach=reach)


def streams_on(
    names: Sequence[str],
    levels: Sequence[int],
    extend: Callable[[Match], Match] = lambda match: match,
    *,
    streams: int = 4,
    among: int | None = None,
    reach: Reach = _FAR,
    part: str = "",
) -> Exhaust[Any]:
    """A fixed list of streams on each class. A thorough run adds a noise level and more streams.

    `extend` adds to a match what the claim's case has besides. A generator that goes through the
    members in order is given only targets `among` the first few. `part` is added to the scope after
    the classes, if only a part of them is used.
    """

    def scale(budget: Budget) -> tuple[Sequence[int], int]:
        noises, count = budget.pick((levels, streams), ([*levels, levels[-1] + 1], 4 * streams))
        return noises, count * (10 if budget.expect_failure else 1)

    def cases(budget: Budget) -> Iterator[Match]:
        noises, count = scale(budget)
        for number, name, noise in product(range(count), names, noises):
            yield extend(_drawn(name, noise, number, among, reach if number else NEAR))

    def scope(budget: Budget) -> str:
        noises, count = scale(budget)
        targets = f"among the first {among} members" if among else "that are early or far members"
        return (
            f"the generator on {and_list(names)} only{part}, at noise {and_list(noises)}; each "
            f"class and level has {count} fixed streams, made by the moves of an attack, for "
            f"targets {targets}"
        )

    return Exhaust(cases, scope)
