"""What Figure 2 asks and what it skips, and the facts from which the proof gets a safe skip."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import pairwise, product
from typing import Annotated

from pydantic import Field

from limitcheck.checkers import Exhaust, Finding
from limitcheck.checkers.claims.claim_reports import TRACE
from limitcheck.checkers.papers.shuffle.lemma_11 import stages
from limitcheck.checkers.papers.shuffle.shared.attacks import SomeOracle
from limitcheck.checkers.papers.shuffle.shared.cases import (
    Goal,
    Setup,
    StoredProduct,
    Summed,
    TreeRun,
)
from limitcheck.checkers.papers.shuffle.shared.families import PRODUCT_GRID, grid, letters
from limitcheck.checkers.papers.shuffle.shared.learner_promises import oracle_of, unless_trivial
from limitcheck.checkers.papers.shuffle.shared.relations import (
    CaseFamily,
    Relation,
    control,
    probability,
)
from limitcheck.checkers.papers.shuffle.shared.stories import transcript
from limitcheck.checkers.papers.shuffle.theorem_4.distances import interval_distance, skip_error
from limitcheck.checkers.papers.shuffle.theorem_4.tree_promise import leaf_table
from limitcheck.checkers.papers.shuffle.theorem_4.tree_runs import EXACT_RUNS, runs
from limitcheck.spec import Step
from limitcheck.spec.formats import Case
from limitcheck.spec.formats.documents import Natural
from limitcheck.spec.shuffle import Instance, Oracle, Product, Query, Setting, principal, tolerances
from limitcheck.spec.shuffle.instances import ImpossibleCondition
from limitcheck.spec.shuffle.quantities import suffix_rows
from limitcheck.spec.shuffle.queries import POSITIVE, Contains, Skip, next_letter, show_route
from limitcheck.spec.shuffle.skipping import TreeLearner, printed_tree_learner, tree_learner


def _conditions(case: TreeRun, instance: Instance, learner: TreeLearner) -> tuple[Oracle, Query]:
    """The oracle after a run, and the query whose condition was least likely."""
    oracle, asked = oracle_of(case, instance), []

    def ask(query: Query) -> Fraction:
        asked.append(query)
        return oracle(query)

    with suppress(ImpossibleCondition):
        learner(ask, case.setting, budget=case.budget)
    return oracle, min(asked, key=lambda query: instance.probability(query.given))


def _defined(case: TreeRun, instance: Instance, *, learner: TreeLearner) -> Iterator[Relation]:
    oracle, query = _conditions(case, instance, learner)

    def working() -> tuple[Step, ...]:
        return (
            f"After {oracle.count} queries, the learner asks for {query}.",
            TRACE,
            *transcript(oracle.history),
        )

    yield Relation(*probability(instance, query.given), ">", "0", 0, working=working)


def _legitimate(case: TreeRun, instance: Instance, *, learner: TreeLearner) -> Iterator[Relation]:
    given, numbers = _conditions(case, instance, learner)[1].given, (case.epsilon, case.budget)
    error = tolerances.case_error(case.setting.n, *numbers)
    heavy = error - 2 * tolerances.product_tolerance(case.setting.s, case.setting.n, *numbers)
    floor = heavy * min(case.distribution.letter_floor, error / 3)
    yield Relation(*probability(instance, given), "≥", "(ε′ − 2τ)·min(t, ε′/3)", floor)


def _skips_are_safe(
    case: TreeRun, instance: Instance, *, learner: TreeLearner
) -> Iterator[Relation]:
    tree = learner(oracle_of(case, instance), case.setting, budget=case.budget)
    bounds = tolerances.skip_errors(case.setting.n, case.epsilon, case.budget)
    for route in dict.fromkeys(leaf.strings.pattern for leaf in tree.leaves):
        skips = [(i, move) for i, move in enumerate(route) if isinstance(move, Skip)]
        for (i, skip), bound in zip(skips, bounds, strict=False):
            if skip.start < skip.end:
                node = (Contains(route[:i], skip.start),)
                distance = interval_distance(instance, skip.start, skip.end, node)
                where = f"the last skip of {show_route(route[: i + 1])}"
                yield Relation("the joint distance", distance, "<", "ε̄_{g+1}", bound, where)


class Toy(Case):
    """The paper's example, where x_2 is b or c with probability 10^−digits each."""

    digits: Annotated[Natural, Field(ge=1, le=100)]

    def introduction(self) -> tuple[Step, ...]:
        return (f"U = ab, n = 4, and x_2 is b or c with probability 10^−{self.digits} each.",)


def _toy_example(case: Toy, *, digits: int) -> Iterator[Relation]:
    if case.digits >= digits:
        even, second = letters(1, 1, 1), letters(10**case.digits - 2, 1, 1)
        instance = Summed(principal("ab"), Product([even, second, even, even]))
        tree = tree_learner(Oracle(instance), Setting("abc", 4, Fraction(1, 10)), budget=1)
        told = Contains((Skip(0, 2), *principal("b")))
        others = {leaf.strings for leaf in tree.leaves if leaf.positive} ^ {told}
        name = "the number of positive leaves in which it differs from ⟨0→2⟩b"
        yield Relation(name, len(others), "=", "0", 0, working=partial(leaf_table, tree, instance))


_CARELESS = replace(tree_learner, skip_errors=lambda n, epsilon, c: [Fraction(9)] * (c + 1))

claims = [
    EXACT_RUNS.claim(
        "shuffle/theorem-4/legitimacy-as-printed",
        "Every query of Figure 2 has a condition of positive probability.",
        partial(_defined, learner=printed_tree_learner),
        finding=Finding(
            "Figure 2 can ask an undefined query. A branch can hold no positive string, and χ⁺ is "
            "conditioned on one.",
            None,
            "Run the two tests of step 1 on each branch before it skips.",
            ("shuffle/theorem-4/legitimacy", "shuffle/theorem-4"),
            kind="algorithm",
        ),
    ),
    runs(70, by=SomeOracle).claim(
        "shuffle/theorem-4/legitimacy",
        "The repaired learner of Figure 2 repeats step 1 on each branch, and so the condition of "
        "each of its queries has probability at least (ε′ − 2τ)·min(t, ε′/3).",
        partial(_legitimate, learner=tree_learner),
        control(
            "without the test",
            EXACT_RUNS.search,
            learner=replace(printed_tree_learner, checks_elements=True),
        ),
    ),
    runs(140, by=SomeOracle).claim(
        "shuffle/theorem-4/skipped-intervals",
        "On each interval that the repaired learner of Figure 2 skips, the true distance between "
        "all strings and positive ones is below ε̄_{g+1}.",
        partial(_skips_are_safe, learner=tree_learner),
        control("the learner skips everything", EXACT_RUNS.search, learner=_CARELESS),
    ),
    CaseFamily(
        Toy, Exhaust(lambda _: (Toy(digits=d) for d in range(15, 21)), "δ = 10⁻¹⁶, 10⁻¹⁷, …, 10⁻²⁰")
    ).claim(
        "shuffle/theorem-4/toy-example",
        "In the paper's example, with x_1, x_3 and x_4 uniform, ε = 1/10 and C = 1, the learner "
        "outputs ΣΣb if b and c each have probability δ ≤ 10⁻¹⁶ at x_2.",
        partial(_toy_example, digits=16),
        control("δ = 10⁻¹⁵", digits=15),
    ),
]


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
    rows = {n - i: row for i, row in enumerate(suffix_rows(case.target, case.distribution, n - 1))}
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

next_match_claims = [
    PRODUCT_GRID.claim(
        "shuffle/theorem-4/next-match",
        "Before any skip, a later match of the next element never makes + likelier, and "
        "Pr[+ | I_V = h] ≥ P(+|a,h) for a wrong letter a.",
        _sooner_is_better,
        control("it makes + less likely", strictly=True),
        rests_on=["shuffle/lemma-11/query-values"],
    ),
    _INTERVALS.claim(
        "shuffle/theorem-4/interval",
        "At V = λ, let right letters lead by at most ε̄²/16, and let k be the last position where "
        "matching U_1 costs at most ε̄/4 of Pr[+]. Skipping x[1,k] as if it held U_1 errs with "
        "probability at most ε̄/2. A case's ε stands for ε̄.",
        _interval,
        control("however large the lead is", small=False),
        rests_on=["shuffle/theorem-4/next-match"],
    ),
]
