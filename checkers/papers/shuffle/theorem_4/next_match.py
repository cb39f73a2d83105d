"""The facts about the next match from which Theorem 4 gets a skip."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from itertools import pairwise, product

from limitcheck.checkers import Control
from limitcheck.checkers.papers.shuffle.lemma_11 import stages
from limitcheck.checkers.papers.shuffle.shared.cases import Goal, Setup, StoredProduct
from limitcheck.checkers.papers.shuffle.shared.families import PRODUCT_GRID, grid, letters
from limitcheck.checkers.papers.shuffle.shared.relations import Relation, probability
from limitcheck.checkers.papers.shuffle.shared.runs import unless_trivial
from limitcheck.checkers.papers.shuffle.theorem_4.distances import skip_error
from limitcheck.spec.shuffle import Instance, Product
from limitcheck.spec.shuffle.quantities import suffix_progress
from limitcheck.spec.shuffle.queries import POSITIVE, Contains, next_letter


def _sooner_is_better(
    case: Setup[Product], instance: Instance, *, strictly: bool = False
) -> Iterator[Relation]:
    for size, learned, h in stages(case, instance):
        here, longer = Contains(learned, h), case.target[: size + 1]
        ends = (Contains(longer, i) for i in range(h + 1, case.distribution.n + 1))
        possible = ((here, end) for end in ends if instance.probability((here, end)))
        values = [probability(instance, POSITIVE, given) for given in possible]
        for sooner, later in pairwise(values):
            yield Relation(*sooner, ">" if strictly else "≥", *later)
        for a in sorted(set(case.distribution.alphabet) - case.target[size]):
            wrong = instance.conditional(POSITIVE, next_letter(learned, h, a))
            yield Relation(*probability(instance, POSITIVE, (here,)), "≥", f"P(+|{a},{h})", wrong)


def _interval(case: Goal[Product], instance: Instance, *, small: bool = True) -> Iterator[Relation]:
    n, bar = case.distribution.n, case.epsilon
    rows = {k: suffix_progress(case.target, case.distribution, n - k) for k in range(1, n + 1)}
    if small and rows[1][-2] > bar**2 / 16:
        return
    k = max(k for k, row in rows.items() if sum(rows[1][-2:]) - sum(row[-2:]) <= bar / 4)
    error, positive = skip_error(instance, k, assumed=1), instance.probability(POSITIVE)
    relation = Relation(f"the error of skipping x[1,{k}]", error, "≤", "ε/2", bar / 2)
    yield from unless_trivial(relation, positive, 1 - positive)


def _skewed(n: int) -> list[Product]:
    laws = [letters(1, 1), letters(199, 1), letters(1, 199)]
    return [Product(positions) for positions in product(laws, repeat=n)]


_INTERVALS = grid(
    Goal[StoredProduct],
    _skewed,
    "each mix of even and 199:1 positions on two letters, and 2 values of ε̄",
    (4, 5),
    size=3,
    principal=True,
    epsilon=(Fraction(1, 2), Fraction(3, 10)),
)

claims = [
    PRODUCT_GRID.claim(
        "shuffle/theorem-4/next-match",
        "Before any skip, a later match of the next element never makes + likelier, and "
        "Pr[+ | I_V = h] ≥ P(+|a,h) for a wrong letter a.",
        _sooner_is_better,
        Control("it makes + less likely", subject=partial(_sooner_is_better, strictly=True)),
        rests_on=["shuffle/lemma-11/query-values"],
    ),
    _INTERVALS.claim(
        "shuffle/theorem-4/interval",
        "At V = λ, let right letters lead by at most ε̄²/16, and let k be the last position where "
        "matching U_1 costs at most ε̄/4 of Pr[+]. Skipping x[1,k] as if it held U_1 errs with "
        "probability at most ε̄/2. A case's ε stands for ε̄.",
        _interval,
        Control("however large the lead is", subject=partial(_interval, small=False)),
        rests_on=["shuffle/theorem-4/next-match"],
    ),
]
