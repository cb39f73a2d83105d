"""Lemmas 3 and 10: the next-letter queries under a Markov chain, and the exact learner on them."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from limitcheck.checkers import Finding
from limitcheck.checkers.papers.shuffle.shared.attacks import attacked
from limitcheck.checkers.papers.shuffle.shared.cases import ExactRun, Goal, Setup, StoredMarkov
from limitcheck.checkers.papers.shuffle.shared.families import (
    EPSILONS,
    MARKOV_GRID,
    grid,
    markov_grid,
)
from limitcheck.checkers.papers.shuffle.shared.learner_promises import (
    TOO_TOLERANT,
    Count,
    Identifies,
)
from limitcheck.checkers.papers.shuffle.shared.relations import (
    Relation,
    control,
    number,
    probability,
)
from limitcheck.spec import Step, Table
from limitcheck.spec.shuffle import Instance, Markov, Oracle, Pattern, exact, quantities
from limitcheck.spec.shuffle.markov import chain_condition, match_positions, psi
from limitcheck.spec.shuffle.patterns import show_pattern
from limitcheck.spec.shuffle.quantities import chain_completion, lead
from limitcheck.spec.shuffle.queries import POSITIVE, Contains, Event, next_letter
from limitcheck.spec.shuffle.sequences import convolution
from limitcheck.spec.shuffle.tolerances import markov_tolerance
from limitcheck.strategies import shuffle_tasks


def stages(case: Setup[Markov]) -> Iterator[tuple[Pattern, int, str]]:
    """Each v and h that a learner can meet, and their names."""
    for _, learned in case.prefixes():
        for h in match_positions(learned, case.distribution.n):
            yield learned, h, f"v = {show_pattern(learned)} and h = {h}"


def conditions(chain: Markov, learned: Pattern, h: int) -> Iterator[tuple[str, int, Event]]:
    for a in chain.alphabet:
        yield from ((a, k, chain_condition(learned, h, a, k)) for k in range(h + 1, chain.n + 1))


def _query_values(case: Setup[Markov], instance: Instance, *, times: int = 1) -> Iterator[Relation]:
    chain, oracle = case.distribution, Oracle(instance)
    for learned, h, where in stages(case):
        wanted, rest = case.target[len(learned)], case.target[len(learned) + 1 :]
        (right,) = wanted
        finish = chain_completion(chain, right, rest, chain.n)
        delayed = {
            a: convolution(chain_completion(chain, a, (wanted,), chain.n), finish)
            for a in chain.alphabet
            if a != right
        }
        for a, k, given in conditions(chain, learned, h):
            yield Relation(
                *probability(instance, POSITIVE, given),
                "=",
                "the sum",
                sum(delayed.get(a, finish)[: k - h]),
            )
        scores = {a: psi(oracle, learned, h, a, chain.n, Fraction(0)) for a in chain.alphabet}
        margin = scores.pop(right) - max(scores.values())
        bound = times * lead(case.target, chain, len(learned), h)
        yield Relation(
            "the lead in Ψ", margin, "≥", "G" if times == 1 else f"{times}G", bound, where
        )


def _positive_lead(case: Setup[Markov], instance: Instance) -> Iterator[Relation]:
    for learned, h, where in stages(case):
        g = lead(case.target, case.distribution, len(learned), h)
        yield Relation("the sum in τ′", g, ">", "0", 0, where)


def _useful(case: Setup[Markov], instance: Instance, *, spare: int = 0) -> Iterator[Relation]:
    for learned, h, where in stages(case):
        room = h + spare <= case.distribution.n - len(case.target) + len(learned)
        g = lead(case.target, case.distribution, len(learned), h)
        yield Relation("G", g, ">" if room else "=", "0", 0, where)


_EXACT = Identifies(
    exact.exact_markov_learner,
    quantities.exact_markov_tolerance,
    Count("sn(n + 3)/2", lambda s, n: s * n * (n + 3) // 2),
    "It adds the letter whose answers have the largest sum over all lengths.",
)


def _three_factors(case: Setup[Markov], instance: Instance) -> Iterator[Relation]:
    for learned, h, _ in stages(case):
        for a, k, event in conditions(case.distribution, learned, h):
            factors = (
                instance.probability(next_letter(learned, h, a)) * case.distribution.lengths[k]
            )
            formula = f"Pr[I_v = {h}]·Pr[x_{h + 1} = {a} | I_v = {h}]·Pr[|x| = {k}]"
            yield Relation(*probability(instance, event), "=", formula, factors)


def _floor(case: Setup[Markov], instance: Instance, *, with_t: bool = True) -> Iterator[Relation]:
    chain = case.distribution
    share = chain.letter_floor * (chain.length_floor if with_t else 1)
    for learned, h, _ in stages(case):
        bound = instance.probability((Contains(learned, h),)) * share
        for _, _, event in conditions(chain, learned, h):
            yield Relation(
                *probability(instance, event), "≥", f"Pr[I_v = h]·c{'·t' * with_t}", bound
            )


def _positive_at(instance: Instance, learned: Pattern) -> dict[int, Fraction]:
    positions = range(len(learned), instance.distribution.n)
    return {h: instance.probability((*POSITIVE, Contains(learned, h))) for h in positions}


def _share_as_printed(case: Setup[Markov], instance: Instance) -> Iterator[Relation]:
    n, positive = case.distribution.n, instance.probability(POSITIVE)

    def table(rows: list[tuple[int, Fraction, Fraction]]) -> tuple[Step, ...]:
        cells = tuple((str(h), number(mass), number(share)) for h, mass, share in rows)
        return (Table(("h", "Pr[+, I_v = h]", "Pr[+]/(n − h)"), cells),)

    for _, learned in case.prefixes():
        rows = [
            (h, mass, positive / (n - h)) for h, mass in _positive_at(instance, learned).items()
        ]
        good, where = sum(mass >= share for _, mass, share in rows), f"v = {show_pattern(learned)}"
        yield Relation("the number of such h", good, "≥", "1", 1, where, partial(table, rows))


def _share(case: Setup[Markov], instance: Instance, *, fewer: int = 0) -> Iterator[Relation]:
    positive = instance.probability(POSITIVE)
    for size, learned in case.prefixes():
        masses, where = _positive_at(instance, learned).values(), f"v = {show_pattern(learned)}"
        yield Relation("the sum of Equation 9", sum(masses), "=", "Pr[+]", positive, where)
        share = positive / max(1, case.distribution.n - size - fewer)
        yield Relation("its largest term", max(masses), "≥", "its due share", share, where)


def _legitimate(case: Goal[Markov], instance: Instance, *, test: int = 3) -> Iterator[Relation]:
    chain, tau = case.distribution, markov_tolerance(case.distribution.n, case.epsilon)
    if instance.probability(POSITIVE) < case.epsilon - 2 * tau:
        return
    floor = 3 * chain.n * tau * chain.letter_floor * chain.length_floor
    for _, learned in case.prefixes():
        masses = _positive_at(instance, learned)
        best, due = max(masses.values()), (3 * chain.n + 2) * tau
        yield Relation("the largest Pr[+, I_v = h]", best, "≥", "(3n + 2)τ", due)
        for h in match_positions(learned, chain.n):
            if masses[h] >= test * chain.n * tau:
                for _, _, event in conditions(chain, learned, h):
                    yield Relation(*probability(instance, event), "≥", "3nτ·c·t", floor)


claims = [
    attacked(ExactRun[StoredMarkov], shuffle_tasks.markov_task, 60, letters=4, length=7).claim(
        "shuffle/lemma-3",
        "Repaired: under a Markov chain, sn(n + 3)/2 queries identify u at τ′, taking h = ℓ and "
        "halting once v followed by any one letter is positive.",
        _EXACT,
        TOO_TOLERANT,
        rests_on=["shuffle/lemma-3/query-values", "shuffle/lemma-3/useful-positions"],
    ),
    _EXACT.halting(
        3,
        grid(ExactRun[StoredMarkov], markov_grid, "4 chains, with exact answers"),
        True,
        "Halt when χ_{v,a,ℓ+1}, which is 0 or 1, is 1 for every letter a.",
    ),
    MARKOV_GRID.claim(
        "shuffle/lemma-3/query-values",
        "Under a Markov chain, the formulas of Lemma 3 give the query χ_{v,a,k} for a right letter "
        "and for a wrong one. In its sum Ψ over all lengths k, the right letter leads by at least "
        "G, the sum of R_{ℓ+1}(L−ℓ−1,i) over i < n − h.",
        _query_values,
        control("it leads by 2G", times=2),
        rests_on=["shuffle/lemma-1"],
    ),
    MARKOV_GRID.claim(
        "shuffle/lemma-3/any-position",
        "The τ′ of Lemma 3 is positive whichever possible h is taken.",
        _positive_lead,
        finding=Finding(
            "Our own variant of Lemma 3: the paper never says that any h will do, and goes on to "
            "choose one. If the rest of u does not fit after h, every Ψ is 0.",
            True,
            "Take h = ℓ for exact learning. Theorem 2 already chooses h well.",
            ("shuffle/lemma-3/useful-positions", "shuffle/lemma-3"),
            kind="ours",
        ),
    ),
    MARKOV_GRID.claim(
        "shuffle/lemma-3/useful-positions",
        "The sum G in Lemma 3's τ′ is positive exactly when h ≤ n − L + ℓ, so that the rest of u "
        "fits after position h.",
        _useful,
        control("exactly when h < n − L + ℓ", spare=1),
    ),
    grid(Goal[StoredMarkov], markov_grid, "4 chains and 2 values of ε", epsilon=EPSILONS).claim(
        "shuffle/lemma-10",
        "If Pr[+] ≥ ε − 2τ, some h is sure to pass the learner's test, and for any h that can pass "
        "it, each condition of χ_{v,a,k} has probability at least 3nτ·c·t.",
        _legitimate,
        control("for every h", test=0),
        rests_on=["shuffle/lemma-10/condition", "shuffle/lemma-10/share"],
    ),
    MARKOV_GRID.claim(
        "shuffle/lemma-10/condition-as-printed",
        "Pr[I_v = h, x_{h+1} = a, |x| = k] is Pr[I_v = h]·Pr[x_{h+1} = a | I_v = h]·Pr[|x| = k].",
        _three_factors,
        finding=Finding(
            "Our literal reading of an equation in the proof of Lemma 10, which is right for the "
            "chain before it is cut to length. Read of the finite string x it fails, since |x| is "
            "not independent of I_v = h.",
            True,
            "Keep only the lower bound Pr[I_v = h]·c·t, which is all that the proof uses.",
            ("shuffle/lemma-10/condition",),
            kind="ours",
        ),
    ),
    MARKOV_GRID.claim(
        "shuffle/lemma-10/condition",
        "Under a Markov chain whose letters have probability at least c, and whose lengths at "
        "least t, Pr[I_v = h, x_{h+1} = a, |x| = k] ≥ Pr[I_v = h]·c·t for k > h.",
        _floor,
        control("without the factor t", with_t=False),
    ),
    MARKOV_GRID.claim(
        "shuffle/lemma-10/share-as-printed",
        "Under a Markov chain, each proper prefix v of the target has a position h with "
        "Pr[+, I_v = h] ≥ Pr[+]/(n − h).",
        _share_as_printed,
        finding=Finding(
            "The proof of Lemma 10 miscounts a sum: Equation 9 has n − ℓ terms, not n − h.",
            True,
            "Write n − ℓ. The bound Pr[+]/n that follows is unchanged.",
            ("shuffle/lemma-10/share",),
            kind="proof-step",
        ),
    ),
    MARKOV_GRID.claim(
        "shuffle/lemma-10/share",
        "Under a Markov chain, if v is the first ℓ < L letters of the target, then Pr[+, I_v = h] "
        "sums over h to Pr[+] (Equation 9), so some h has Pr[+, I_v = h] ≥ Pr[+]/(n − ℓ).",
        _share,
        control("a share of 1/(n − ℓ − 1)", fewer=1),
    ),
]
