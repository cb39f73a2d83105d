"""Lemmas 6 and 7 and Corollary 3: strong unimodality of finite distributions."""

from collections.abc import Callable, Iterator
from itertools import product
from typing import Annotated, TypeAlias

from pydantic import AfterValidator, Field

from limitcheck.checkers import Budget, Control, Exhaust, Finding
from limitcheck.checkers.papers.shuffle.shared.cases import LENGTH
from limitcheck.checkers.papers.shuffle.shared.relations import Family
from limitcheck.spec import InputError, Judgement, holds, vacuous, violated
from limitcheck.spec.formats import Case
from limitcheck.spec.formats.documents import Natural
from limitcheck.spec.shuffle.sequences import (
    Masses,
    convolution,
    is_log_concave,
    is_strongly_unimodal,
    is_unimodal,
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
_CRITERIA = Family(One, _SINGLES, _criterion_is_exact)

claims = [
    Family(Two, _PAIRS, _closed_under_convolution).claim(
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
    Family(One, _SINGLES, _implies_unimodal).claim(
        "shuffle/corollary-3",
        "A strongly unimodal distribution is unimodal.",
        is_strongly_unimodal,
        Control("zeros between positive masses are allowed", subject=is_log_concave),
        rests_on=["shuffle/lemma-7"],
    ),
]
