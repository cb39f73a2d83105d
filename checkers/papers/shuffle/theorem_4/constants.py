"""The arithmetic of Theorem 4's proof: its constants, its noise bounds and its side conditions."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from itertools import product
from typing import Annotated

from pydantic import Field

from limitcheck.checkers import Budget, Exhaust, Finding
from limitcheck.checkers.papers.shuffle.shared.cases import Epsilon, Goal, Setup, StoredProduct
from limitcheck.checkers.papers.shuffle.shared.families import (
    EPSILONS,
    PRODUCT_GRID,
    grid,
    product_grid,
)
from limitcheck.checkers.papers.shuffle.shared.relations import (
    CaseFamily,
    Lines,
    Relation,
    between,
    control,
    number,
    reals,
    sizes,
)
from limitcheck.spec import Step
from limitcheck.spec.formats import Case
from limitcheck.spec.formats.documents import Natural
from limitcheck.spec.shuffle import Instance, Product, tolerances
from limitcheck.spec.shuffle.queries import Contains, show_index
from limitcheck.spec.shuffle.tolerances import Real

_LARGEST_BUDGET = 7


def _mixtures(
    wrong: Real, gap_0: Real, gap_1: Real, q_0: Real, q_1: Real, *, most: Fraction = Fraction(1, 2)
) -> Lines:
    """`wrong` is ε_g. The others are the values given that no skip, or some, went wrong."""
    yield from (*between(0, wrong, most), *between(0, gap_0, 1), *between(-1, gap_1, 1))
    yield from (*between(0, q_0, 1), *between(0, q_1, 1))
    gap, q = wrong * gap_1 + (1 - wrong) * gap_0, wrong * q_1 + (1 - wrong) * q_0
    yield Relation("(1 − ε_g)·Δ_0", (1 - wrong) * gap_0, "≥", "Δ − ε_g", gap - wrong)
    yield Relation("Δ_0", gap_0, "≤", "2(Δ + ε_g)", 2 * (gap + wrong))
    yield Relation("|q − q_0|", abs(q - q_0), "≤", "ε_g", wrong)


def _constants(s: Real, n: Real, bar: Real, wrong: Real, *, share: int = 16) -> Lines:
    """`bar` is ε̄_{g+1}, which is at least 8√(3ε_g), and `wrong` is ε_g."""
    yield from (*sizes(bar, s, n), bar * s * n <= 24, *between(0, wrong, bar * bar / 192))
    first, second = tolerances.cluster_tolerance(bar), tolerances.letter_tolerance(s, n, bar)
    yield Relation("a cluster's width, ε_g + 2τ_1,", wrong + 2 * first, "≤", "4τ_1", 4 * first)
    unseen = 2 * (6 * first + 3 * wrong)
    yield Relation("2(6τ_1 + 3ε_g)", unseen, "≤", f"ε̄²/{share}", bar * bar / share)
    yield Relation("s·(τ_2 + ε_g)", s * (second + wrong), "≤", "ε̄/(4n)", bar / (4 * n))


def _distance_noise(
    p: Real, q: Real, p_noise: Real, q_noise: Real, tau: Real, *, times: int = 2
) -> Lines:
    yield from (abs(p_noise) <= tau, abs(q_noise) <= tau)
    change = abs(abs(p - q) - abs(p + p_noise - q - q_noise))
    yield Relation("the change in |p − q|", change, "≤", f"{times}τ", times * tau)


def _product_noise(
    k: Real,
    tau: Real,
    product: Real,
    product_estimate: Real,
    factor: Real,
    estimate: Real,
    *,
    clamped: bool = True,
) -> Lines:
    """The step from k factors to k + 1."""
    yield from (k >= 0, *between(0, product, 1), *between(0, factor, 1))
    yield from (abs(product - product_estimate) <= k * tau, abs(factor - estimate) <= tau)
    yield from between(0, estimate, 1) if clamped else ()
    error = abs(product * factor - product_estimate * estimate)
    yield Relation("the error of the longer product", error, "≤", "(k + 1)τ", (k + 1) * tau)


def _others(
    case: Setup[Product], instance: Instance, *, count: str, less: int
) -> Iterator[Relation]:
    law = case.distribution
    bound = ((law.n if count == "n" else len(law.alphabet)) - less) * law.letter_floor
    for i, letters in enumerate(law.positions, start=1):
        for a, q in letters.items():
            yield Relation(
                "1 − q", 1 - q, "≥", f"({count} − {less})t", bound, f"q = Pr[x_{i} = {a}]"
            )


def _light_mass(case: Goal[Product], instance: Instance, *, budget: int) -> Iterator[Relation]:
    light = tolerances.case_error(case.distribution.n, case.epsilon, budget)
    for _, learned in case.prefixes():
        positions = range(case.distribution.n + 1)
        masses = {h: instance.probability((Contains(learned, h),)) for h in positions}
        small = {h: mass for h, mass in masses.items() if 0 < mass <= light}
        if small:
            listed = ", ".join(f"{number(mass)} at h = {h}" for h, mass in small.items())
            steps = (
                f"With C = {budget}, ε′ is {number(light)}.",
                f"Among the light h, Pr[{show_index(learned)} = h] is {listed}.",
            )
            total, working = sum(small.values()), partial(tuple, steps)
            yield Relation("the light mass", total, "≤", "ε/2", case.epsilon / 2, working=working)


class Schedule(Case):
    n: Annotated[Natural, Field(ge=1, le=10**6)]
    epsilon: Epsilon
    budget: Annotated[Natural, Field(le=_LARGEST_BUDGET)]

    def introduction(self) -> tuple[Step, ...]:
        return (f"Take n = {self.n}, ε = {number(self.epsilon)} and C = {self.budget}.",)


def _schedules(budget: Budget) -> Iterator[Schedule]:
    for skips, n, epsilon in product(range(_LARGEST_BUDGET + 1), (1, 4, 56), EPSILONS):
        yield Schedule(n=n, epsilon=epsilon, budget=skips)


def _last_error(case: Schedule, *, share: Fraction) -> Iterator[Relation]:
    numbers = case.n, case.epsilon, case.budget
    last, bound = tolerances.skip_errors(*numbers)[-1], share * tolerances.case_error(*numbers)
    yield Relation("ε̄_{C+1}", last, "≤", f"{share} of ε′", bound)


_GOALS = grid(
    Goal[StoredProduct], product_grid, "4 product laws and 2 values of ε", epsilon=EPSILONS
)
_FACTORS = reals("all k ≥ 0, τ and probabilities")

claims = [
    reals("all probabilities, Δ_0 ≥ 0 and ε_g ≤ 1/2").claim(
        "shuffle/theorem-4/earlier-skips",
        "Wrong skips of mass ε_g ≤ 1/2 move a probability by at most ε_g, and leave the true gap "
        "Δ_0 between (Δ − ε_g)/(1 − ε_g) and 2(Δ + ε_g).",
        _mixtures,
        control("for any ε_g", most=Fraction(1)),
    ),
    reals("all s, n ≥ 1 and 0 < ε̄ ≤ min(1, 24/(sn))").claim(
        "shuffle/theorem-4/constants",
        "If ε_g ≤ ε̄²/192, a cluster is at most 4τ_1 wide, an unseen gap is at most ε̄²/16, and "
        "the noise in each distance is at most ε̄/(4n).",
        _constants,
        control("an unseen gap is at most ε̄²/17", share=17),
        rests_on=["shuffle/theorem-4/earlier-skips", "shuffle/theorem-4/distance-noise"],
    ),
    reals("all p, q and τ").claim(
        "shuffle/theorem-4/distance-noise",
        "Noise of τ moves each term |p − q| by at most 2τ, and so a distance on s letters by sτ.",
        _distance_noise,
        control("by at most τ", times=1),
    ),
    _FACTORS.claim(
        "shuffle/theorem-4/product-noise",
        "If the estimates are kept in [0, 1], each further factor adds at most τ to the error of a "
        "product of probabilities.",
        _product_noise,
        control("estimates may leave [0, 1]", clamped=False),
    ),
    PRODUCT_GRID.claim(
        "shuffle/theorem-4/other-letters-as-printed",
        "If q is the probability of a letter at a position, and t the least such, then "
        "1 − q ≥ (n − 1)t.",
        partial(_others, count="n", less=1),
        finding=Finding(
            "A side remark in the proof of Theorem 4 seems to have n where it means s.",
            None,
            "Write (s − 1)t. The bound |q − q_0| ≤ ε_g does not need the remark.",
            ("shuffle/theorem-4/other-letters", "shuffle/theorem-4/earlier-skips"),
            kind="proof-step",
        ),
    ),
    PRODUCT_GRID.claim(
        "shuffle/theorem-4/other-letters",
        "If q is the probability of a letter at a position, and t the least such, then "
        "1 − q ≥ (s − 1)t.",
        partial(_others, count="s", less=1),
        control("1 − q ≥ st", count="s", less=0),
    ),
    _GOALS.claim(
        "shuffle/theorem-4/light-mass-without-skips",
        "With C = 0, the values of h with Pr[I_V = h] ≤ ε′ have mass at most ε/2 together.",
        partial(_light_mass, budget=0),
        finding=Finding(
            "The proof of Theorem 4 overlooks C = 0, where each of n light cases may weigh ε/2.",
            None,
            "Require C ≥ 1 for this step. With C = 0, a string that is given up counts as "
            "skipping.",
            ("shuffle/theorem-4/light-mass", "shuffle/theorem-4"),
            kind="proof-step",
            adds_premise=True,
        ),
    ),
    _GOALS.claim(
        "shuffle/theorem-4/light-mass",
        "With C ≥ 1, at one node before any skip, the values of h with Pr[I_V = h] ≤ ε′ have mass "
        "at most ε/2 together. C = 1 is the worst case.",
        partial(_light_mass, budget=1),
        control("C = 0", budget=0),
    ),
    CaseFamily(
        Schedule, Exhaust(_schedules, f"C ≤ {_LARGEST_BUDGET}, n = 1, 4 or 56, ε = 1/2 or 1/10")
    ).claim(
        "shuffle/theorem-4/schedule",
        "If ε̄_{g+1} = 8√(3ε̄_g), with the bound ε̄_g in place of the unknown ε_g, then ε̄_{C+1} "
        "is at most 0.64ε′.",
        partial(_last_error, share=Fraction(64, 100)),
        control("at most 0.63ε′", share=Fraction(63, 100)),
    ),
]
