"""What the claims about infinite classes share: the classes, their lines and the streams.

An upper bound on NC_n of such a class comes from Z3, which a check may not call. So the search puts
the engine's lines into the case. The spec certifies each as a lower bound, and `infinite_closure`
refuses the case if the game itself shows that they are not all.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import islice, product
from typing import Any

from limitcheck.checkers import Budget, Exhaust, analyze
from limitcheck.checkers.assumptions import assume
from limitcheck.checkers.kinds.analysis import Analysis
from limitcheck.checkers.kinds.caching import class_cache
from limitcheck.spec import InputError
from limitcheck.spec.formats import Match, load_class, parse_class
from limitcheck.spec.generation import (
    Bounds,
    Dimension,
    FiniteClass,
    Hypothesis,
    HypothesisClass,
    Language,
    Point,
    Unsettled,
    version_space,
)
from limitcheck.spec.generation.generators import closure_or_anything
from limitcheck.spec.kinds import families_of
from limitcheck.spec.kinds.families.family_witnesses import Blocks
from limitcheck.spec.kinds.witnesses import InvalidWitness, Line
from limitcheck.spec.sets.languages import show_points
from limitcheck.spec.sets.presburger import vectors
from limitcheck.spec.wording import and_list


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


analysed: Callable[[HypothesisClass], Analysis] = class_cache(256)(analyze)


@class_cache(1024)
def first(hypotheses: HypothesisClass, count: int) -> FiniteClass:
    """H_i of Corollary 3.7, remembered so that its dimension is too."""
    return hypotheses.first(count)


def engine_lines(hypotheses: HypothesisClass) -> tuple[Blocks, ...]:
    """The certificates of all the lines, for a search to put into its case."""
    analysis = analysed(hypotheses)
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
    return LinedMatch(**dict(match), lines=engine_lines(match.hypotheses))


def _targets(hypotheses: HypothesisClass, count: int) -> list[Hypothesis]:
    """The first members, and of a family with optional points also a member that has them all."""
    union = families_of(hypotheses)
    fullest = (
        family.member(family.named(next(vectors(family.allowed)), all_but=True))
        for family in (() if union is None else union.families)
        if family.has_options
    )
    return [*islice(hypotheses, count), *islice(fullest, 1)]


def _two_streams(hypotheses: HypothesisClass, noise: int, targets: int) -> Iterator[Match]:
    """For each target two streams: the noise at once and then repeats, or the noise late."""
    for target in _targets(hypotheses, targets):
        wrong = (hypotheses.universe - target.support).first(noise)
        right = target.support.first(4)
        for prefix in ([*wrong, right[0], right[0], right[1], right[0]], [*right[:0:-1], *wrong]):
            yield Match(
                hypotheses=hypotheses, target=target.name, noise=noise, prefix=tuple(prefix)
            )


def _witness_match(hypotheses: HypothesisClass, noise: int) -> Iterator[Match]:
    """The stream that opens with a largest witness, if there is one."""
    bounds = analysed(hypotheses).at(noise)
    if bounds.witness is not None and isinstance(bounds.lower, int):
        sample = tuple(bounds.witness.sample(hypotheses, noise, bounds.lower))
        target = next(iter(version_space(hypotheses, sample, noise)))
        yield Match(hypotheses=hypotheses, target=target.name, noise=noise, prefix=sample)


def streams_on(
    names: Sequence[str],
    levels: Sequence[int],
    extend: Callable[[Match], Match] = lambda match: match,
    *,
    targets: int = 2,
    witnesses: bool = False,
    part: str = "",
) -> Exhaust[Any]:
    """A few streams on each class. A thorough run adds a noise level and doubles the targets.

    `extend` adds to a match what the claim's case has besides. `part` is added to the scope after
    the classes, if only a part of them is used.
    """

    def scale(budget: Budget) -> tuple[Sequence[int], int]:
        return budget.pick((levels, targets), ([*levels, levels[-1] + 1], 2 * targets))

    def cases(budget: Budget) -> Iterator[Match]:
        noises, count = scale(budget)
        for hypotheses, noise in product(map(named, names), noises):
            if witnesses:
                yield from map(extend, _witness_match(hypotheses, noise))
            yield from map(extend, _two_streams(hypotheses, noise, count))

    def scope(budget: Budget) -> str:
        noises, count = scale(budget)
        opening = ", and one stream that opens with a witness" if witnesses else ""
        return (
            f"the generator on {and_list(names)} only{part}, at noise {and_list(noises)}; the only "
            f"targets are the first {count} members and, where points are optional, one that has "
            f"them all; each has two streams, with the noise first or after three examples{opening}"
        )

    return Exhaust(cases, scope)
