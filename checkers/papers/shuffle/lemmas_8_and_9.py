"""Lemmas 8 and 9 and Corollary 4: the shape of R(j,·), the time it takes to match j elements."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import lru_cache, partial
from itertools import pairwise, product
from typing import Annotated

from pydantic import Field

from limitcheck.checkers import Budget, Control, Exhaust
from limitcheck.checkers.papers.shuffle.shared.cases import LENGTH, Setup, bounded
from limitcheck.checkers.papers.shuffle.shared.families import IID_GRID
from limitcheck.checkers.papers.shuffle.shared.relations import Family, Relation, number
from limitcheck.spec import Judgement, Step, holds, vacuous, violated
from limitcheck.spec.formats import Case, StoredFraction
from limitcheck.spec.shuffle import IID, Instance
from limitcheck.spec.shuffle.quantities import chances, completion, progress
from limitcheck.spec.shuffle.queries import Contains
from limitcheck.spec.shuffle.sequences import Masses, is_strongly_unimodal, is_unimodal, mode

HORIZON = 30


@lru_cache(maxsize=2048)
def _row(p: tuple[Fraction, ...]) -> list[Fraction]:
    """R(|p|,·), which many cases and several claims share."""
    return completion(p, HORIZON)[-1]


class Chances(Case):
    """p_1, p_2, …: how likely a letter is to match each element."""

    p: Annotated[tuple[Annotated[StoredFraction, bounded(0, 1)], ...], Field(max_length=LENGTH)]

    def rows(self) -> list[list[Fraction]]:
        """R(j,·) for j ≥ 1, as far as each has its mode before the horizon."""
        rows = [_row(self.p[:j]) for j in range(1, len(self.p) + 1)]
        return rows if all(mode(row) < HORIZON for row in rows) else []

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
_SHAPES = Family(Chances, _VECTORS, _has_shape)
MODES = Family(Chances, _VECTORS)

claims = [
    IID_GRID.claim(
        "shuffle/lemma-8/recurrences",
        "The recurrences for Q and R (Equation 5) give the probabilities that define them, and "
        "agree with Equation 4 and with R(j,n) = p_j·Q(j−1,n−1).",
        _recurrences,
        Control("R is read one letter early", subject=partial(_recurrences, delay=1)),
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
        Control("it increases by at least 2", subject=partial(_modes_grow, step=1)),
        rests_on=["shuffle/corollary-4"],
    ),
]
