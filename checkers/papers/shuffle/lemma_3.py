"""Lemma 3: what the queries equal under a Markov chain, and how far the right letter leads."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from limitcheck.checkers import Control, Finding
from limitcheck.checkers.papers.shuffle.shared.attacks import attacked
from limitcheck.checkers.papers.shuffle.shared.cases import ExactRun, Setup, StoredMarkov
from limitcheck.checkers.papers.shuffle.shared.families import MARKOV_GRID, grid, markov_grid
from limitcheck.checkers.papers.shuffle.shared.learner_promises import Count, Identifies
from limitcheck.checkers.papers.shuffle.shared.relations import Relation, probability
from limitcheck.spec.shuffle import Instance, Markov, Oracle, Pattern, exact, quantities
from limitcheck.spec.shuffle.markov import chain_condition, match_positions, psi
from limitcheck.spec.shuffle.patterns import show_pattern
from limitcheck.spec.shuffle.quantities import chain_completion, lead
from limitcheck.spec.shuffle.queries import POSITIVE, Event
from limitcheck.spec.shuffle.sequences import convolution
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

claims = [
    attacked(ExactRun[StoredMarkov], shuffle_tasks.markov_task, 60, letters=4, length=7).claim(
        "shuffle/lemma-3",
        "Repaired: under a Markov chain, sn(n + 3)/2 queries identify u at τ′, taking h = ℓ and "
        "halting once v followed by any one letter is positive.",
        _EXACT,
        _EXACT.too_tolerant(),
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
        Control("it leads by 2G", subject=partial(_query_values, times=2)),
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
        Control("exactly when h < n − L + ℓ", subject=partial(_useful, spare=1)),
    ),
]
