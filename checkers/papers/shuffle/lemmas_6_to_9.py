"""Lemmas 6 to 9 and Corollaries 3 and 4: R(j,·), the time to match j elements, is unimodal."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise, product
from typing import Annotated, TypeAlias

from pydantic import AfterValidator, Field

from limitcheck.checkers import Budget, Control, Exhaust, Finding
from limitcheck.checkers.papers.shuffle.shared.cases import LENGTH, Setup, bounded
from limitcheck.checkers.papers.shuffle.shared.families import IID_GRID
from limitcheck.checkers.papers.shuffle.shared.relations import (
    CaseFamily,
    Relation,
    control,
    number,
)
from limitcheck.spec import InputError, Judgement, Step, holds, vacuous, violated
from limitcheck.spec.formats import Case, StoredFraction
from limitcheck.spec.formats.documents import Natural
from limitcheck.spec.shuffle import IID, Instance
from limitcheck.spec.shuffle.quantities import chances, completion, progress
from limitcheck.spec.shuffle.queries import Contains
from limitcheck.spec.shuffle.sequences import (
    Masses,
    convolution,
    is_log_concave,
    is_strongly_unimodal,
    is_unimodal,
    mode,
)

Shape: TypeAlias = Callable[[Masses], bool]


def _some_mass(weights: tuple[int, ...]) -> tuple[int, ...]:
    if not any(weights):
        raise InputError("at least one weight must be positive")
    return weights


Weights = Annotated[tuple[Natural, ...], Field(max_length=LENGTH), AfterValidator(_some_mass)]
"""A distribution on 0, 1, …, up to a common factor."""


class One(Case):
    weights: Weights


class Two(Case):
    first: Weights
    second: Weights


def _weights(points: int, top: int) -> Iterator[tuple[int, ...]]:
    """Every list of weights up to `top` that starts and ends with a positive one."""
    for size in range(1, points + 1):
        yield from (w for w in product(range(top + 1), repeat=size) if w[0] and w[-1])


def _show(masses: Masses) -> str:
    return ":".join(map(str, masses))


def _probes(weights: tuple[int, ...]) -> Iterator[Masses]:
    """Unimodal distributions: the small ones, and for each i a peak between two plateaus.

    Convolving H with that one gives the differences rise·H(j) − fall·H(j−1), which go from
    negative at i to positive at i + 1 if H(i)² < H(i−1)·H(i+1).
    """
    yield from filter(is_unimodal, _weights(3, 2))
    for before, here, after in zip(weights, weights[1:], weights[2:], strict=False):
        rise, fall = before + here, here + after
        peak, width = max(rise, fall), len(weights)
        yield [peak - rise] * width + [peak] + [peak - fall] * width


def _criterion_is_exact(criterion: Shape, case: One) -> Judgement:
    h = case.weights
    spoilt = next((p for p in _probes(h) if not is_unimodal(convolution(h, p))), None)
    if criterion(h) == (spoilt is None):
        return holds()
    if spoilt is None:
        return violated(f"H ∝ {_show(h)} fails the criterion, but keeps every probe unimodal.")
    return violated(
        f"H ∝ {_show(h)} meets the criterion.",
        f"P ∝ {_show(spoilt)} is unimodal, but H * P ∝ {_show(convolution(h, spoilt))} is not.",
    )


def _implies_unimodal(shape: Shape, case: One) -> Judgement:
    if not shape(case.weights):
        return vacuous("H does not have the shape in question.")
    if is_unimodal(case.weights):
        return holds()
    return violated(f"H ∝ {_show(case.weights)} meets the premise, but rises again after a fall.")


def _closed_under_convolution(shape: Shape, case: Two) -> Judgement:
    if not (shape(case.first) and shape(case.second)):
        return vacuous("The two distributions do not both have the shape in question.")
    if shape(result := convolution(case.first, case.second)):
        return holds()
    pair = f"{_show(case.first)} and {_show(case.second)}"
    return violated(f"{pair} have the shape, but their convolution {_show(result)} does not.")


def _pairs(budget: Budget) -> Iterator[Two]:
    weights = list(filter(is_unimodal, _weights(4, budget.pick(3, 5))))
    return (Two(first=first, second=second) for first, second in product(weights, repeat=2))


_SINGLES = Exhaust(
    lambda budget: (One(weights=weights) for weights in _weights(5, budget.pick(3, 6))),
    lambda budget: f"distributions on up to 5 points, with whole weights ≤ {budget.pick(3, 6)}",
)
_PAIRS = Exhaust(
    _pairs,
    lambda budget: (
        f"pairs of distributions on up to 4 points, with whole weights ≤ {budget.pick(3, 5)}"
    ),
)
_CRITERIA = CaseFamily(One, _SINGLES, _criterion_is_exact)


HORIZON = 30


@lru_cache(maxsize=2048)
def _row(p: tuple[Fraction, ...]) -> list[Fraction]:
    """R(|p|,·), which many cases share, or nothing if its mode is not before the horizon."""
    row = completion(p, HORIZON)[-1]
    return row if mode(row) < HORIZON else []


class Chances(Case):
    """p_1, p_2, …: how likely a letter is to match each element."""

    p: Annotated[tuple[Annotated[StoredFraction, bounded(0, 1)], ...], Field(max_length=LENGTH)]

    def rows(self) -> list[list[Fraction]]:
        """R(j,·) for j ≥ 1, as far as each has its mode before the horizon."""
        rows = [_row(self.p[:j]) for j in range(1, len(self.p) + 1)]
        return rows if all(rows) else []

    def introduction(self) -> tuple[Step, ...]:
        return (f"Take p = ({', '.join(map(number, self.p))}).",)


def _vectors(budget: Budget) -> Iterator[Chances]:
    values = [Fraction(k, 6) for k in range(1, 7)]
    for size in range(1, budget.pick(3, 4) + 1):
        yield from (Chances(p=p) for p in product(values, repeat=size))


def _has_shape(shape: Callable[[Masses], bool], case: Chances) -> Judgement:
    rows = case.rows()
    for j, row in enumerate(rows, start=1):
        if not shape(row):
            start = ", ".join(map(number, row[:6]))
            return violated(f"R({j},i) runs {start}, … from i = 0, and lacks the shape.")
    return holds() if rows else vacuous(f"A mode lies beyond i = {HORIZON}.")


def _geometric(masses: Masses) -> bool:
    return len({Fraction(after) / mass for mass, after in pairwise(masses) if mass}) == 1


def _never_rises(masses: Masses) -> bool:
    return all(after <= mass for mass, after in pairwise(masses) if mass)


def _modes_grow(case: Chances, *, step: int = 0) -> Iterator[Relation]:
    for j, (before, row) in enumerate(pairwise(case.rows()), start=2):
        name = f"N({j - 1})" + (f" + {step}" if step else "")
        yield Relation(f"N({j})", mode(row), ">", name, mode(before) + step)


def _recurrences(case: Setup[IID], instance: Instance, *, delay: int = 0) -> Iterator[Relation]:
    target, n = case.target, case.distribution.n
    p = chances(target, case.distribution.letters)
    r, q, earlier = completion(p, n), progress(p, n), progress(p, n - 1)
    for j, chance in enumerate(p, start=1):
        name, value = f"R({j},{n})", r[j][n]
        ends = instance.probability((Contains(target[:j], n - delay),))
        yield Relation(name, value, "=", "the share of strings that complete it there", ends)
        waits = (r[j - 1][k] * (1 - chance) ** (n - k - 1) * chance for k in range(n))
        yield Relation(name, value, "=", "the sum of Equation 4", sum(waits))
        yield Relation(name, value, "=", f"p_{j}·Q({j - 1},{n - 1})", chance * earlier[j - 1])
        reached = instance.probability((Contains(target[:j]),))
        yield Relation(f"Σ Q(i,{n}) over i ≥ {j}", sum(q[j:]), "=", "that share", reached)


_VECTORS = Exhaust(
    _vectors, lambda budget: f"every p_j a multiple of 1/6, j ≤ {budget.pick(3, 4)}, i ≤ {HORIZON}"
)
_SHAPES = CaseFamily(Chances, _VECTORS, _has_shape)
MODES = CaseFamily(Chances, _VECTORS)

claims = [
    CaseFamily(Two, _PAIRS, _closed_under_convolution).claim(
        "shuffle/lemma-6",
        "The convolution of two strongly unimodal distributions is strongly unimodal.",
        is_strongly_unimodal,
        Control("the same for distributions that are only unimodal", subject=is_unimodal),
        rests_on=["shuffle/lemma-7"],
    ),
    _CRITERIA.claim(
        "shuffle/lemma-7",
        "Repaired: H meets H(i)² ≥ H(i−1)·H(i+1) and has no zero between positive masses exactly "
        "when it keeps unimodal distributions unimodal under convolution. Those tried are the "
        "small ones, and for each i one that is built to expose a failure at i.",
        is_strongly_unimodal,
        Control("being unimodal is the criterion", subject=is_unimodal),
        assumes=["that Lemma 7 also forbids a zero between positive masses"],
    ),
    _CRITERIA.claim(
        "shuffle/lemma-7/as-printed",
        "H is strongly unimodal if and only if H(i)² ≥ H(i−1)·H(i+1) for all i.",
        is_log_concave,
        finding=Finding(
            "Lemma 7, a quoted result, lacks a premise: two zeros in a row meet its inequality.",
            True,
            "Also forbid zeros between positive masses. The R(j,·) of Lemma 8 has none.",
            ("shuffle/lemma-7", "shuffle/lemma-8"),
            kind="statement",
        ),
    ),
    CaseFamily(One, _SINGLES, _implies_unimodal).claim(
        "shuffle/corollary-3",
        "A strongly unimodal distribution is unimodal.",
        is_strongly_unimodal,
        Control("zeros between positive masses are allowed", subject=is_log_concave),
        rests_on=["shuffle/lemma-7"],
    ),
    IID_GRID.claim(
        "shuffle/lemma-8/recurrences",
        "The recurrences for Q and R (Equation 5) give the probabilities that define them, and "
        "agree with Equation 4 and with R(j,n) = p_j·Q(j−1,n−1).",
        _recurrences,
        control("R is read one letter early", delay=1),
        rests_on=["shuffle/lemma-1"],
    ),
    _SHAPES.claim(
        "shuffle/lemma-8",
        "Let R(j,i) be the probability that it takes exactly i i.i.d. letters to match j elements, "
        "where a letter matches the j-th with probability p_j > 0. Then R(j,i) is strongly "
        "unimodal in i.",
        is_strongly_unimodal,
        Control("R(j,·) is geometric, as it is for j = 1", subject=_geometric),
        rests_on=["shuffle/lemma-6", "shuffle/lemma-7", "shuffle/lemma-8/recurrences"],
    ),
    _SHAPES.claim(
        "shuffle/corollary-4",
        "Let R(j,i) be the probability that it takes exactly i i.i.d. letters to match j elements, "
        "where a letter matches the j-th with probability p_j > 0. Then R(j,i) is unimodal in i.",
        is_unimodal,
        Control("R(j,·) peaks at its first positive value", subject=_never_rises),
        rests_on=["shuffle/lemma-8", "shuffle/corollary-3"],
    ),
    MODES.claim(
        "shuffle/lemma-9",
        "Let R(j,i) be the probability that it takes exactly i i.i.d. letters to match j elements, "
        "and N(j) the largest i at which it peaks. Then N(j) strictly increases with j.",
        _modes_grow,
        control("it increases by at least 2", step=1),
        rests_on=["shuffle/corollary-4"],
    ),
]
