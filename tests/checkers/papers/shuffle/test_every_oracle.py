"""The endings that `EveryOracle` lists are exactly those that the spec's oracles can cause."""

from dataclasses import replace
from fractions import Fraction as F
from functools import partial
from itertools import product
from random import Random

import pytest

from limitcheck.checkers.claims.catalog import paper_claims
from limitcheck.checkers.claims.claim_reports import Verdict
from limitcheck.checkers.claims.searches import Budget
from limitcheck.checkers.fast.query_tables import TabulatedInstance
from limitcheck.checkers.papers.shuffle.shared import attacks
from limitcheck.checkers.smt import symbolic_oracles as oracles
from limitcheck.checkers.smt.gateway import Problem, Unknown
from limitcheck.checkers.smt.symbolic_oracles import EveryOracle
from limitcheck.spec.shuffle import (
    IID,
    ImpossibleCondition,
    Instance,
    Oracle,
    Query,
    principal,
    shifting,
)
from limitcheck.spec.shuffle.distributions import uniform
from limitcheck.spec.shuffle.queries import POSITIVE, Length

COIN = Instance(principal("a"), IID(uniform("ab"), 1))
HALF = Query(POSITIVE, F(1, 4))
"""Its answers range from 1/4 to 3/4."""


def outputs(learn):
    """What some oracle is shown to cause. Each is run again with plain fractions."""
    endings, found = EveryOracle(learn, COIN), set()
    for ending in endings:
        if (noise := ending.noise()) is None:
            assert not ending.certain
        else:
            assert learn(Oracle(COIN, shifting(noise))) == ending.output
            found.add(ending.output)
    assert endings.complete
    return found


@pytest.mark.parametrize(
    "test",
    [
        lambda x, y: x > F(3, 4),
        lambda x, y: x >= F(3, 4),
        lambda x, y: (x < F(1, 4), y <= F(1, 4)),
        lambda x, y: x == y,
        lambda x, y: bool(x - x),
        lambda x, y: (x > y, y > F(1, 2), x <= F(1, 2)),
        lambda x, y: (x + y > 1, 1 - x > y, 2 * x > F(5, 4)),
        lambda x, y: (abs(x - y) >= F(1, 2), abs(x - 1) > F(3, 4)),
        lambda x, y: (x / y >= 3, y > F(1, 4)),
        lambda x, y: (x * (1 - x) > F(1, 4), x * y >= F(9, 16)),
        lambda x, y: y / max(x - F(1, 2), F(1, 8)) >= 6,
    ],
)
def test_each_operation_reaches_what_a_grid_of_answers_reaches(test):
    grid = [F(k, 16) for k in range(4, 13)]
    assert outputs(lambda ask: test(ask(HALF), ask(HALF))) == {
        *map(test, *zip(*product(grid, grid), strict=True))
    }


def test_an_answer_strictly_inside_the_tolerance_is_found():
    assert outputs(lambda ask: F(3, 10) < ask(HALF) < F(301, 1000)) == {True, False}


def test_too_many_runs_are_not_called_every_oracle():
    def learn(ask):
        return [ask(HALF) > F(1, 2) for _ in range(3)]

    for limit, complete in [(8, True), (7, False)]:
        endings = EveryOracle(learn, COIN, limit)
        assert (len(list(endings)), endings.complete) == (limit, complete)


def test_a_solver_that_gives_up_is_not_called_every_oracle(monkeypatch):
    monkeypatch.setattr(Problem, "solve", lambda *facts, **options: Unknown("timeout"))
    endings = EveryOracle(lambda ask: F(1, 3) < ask(HALF) < F(2, 3), COIN)
    assert [ending.output for ending in endings] == [False]
    assert not endings.complete


def test_a_division_by_what_could_be_zero_is_not_called_every_oracle():
    endings = EveryOracle(lambda ask: ask(HALF) / (ask(HALF) - F(1, 2)), COIN)
    assert (list(endings), endings.complete) == ([], False)


def test_an_undefined_query_is_an_ending():
    (ending,) = EveryOracle(lambda ask: ask(replace(HALF, given=(Length(2),))), COIN)
    assert isinstance(ending.output, ImpossibleCondition)


@pytest.mark.parametrize(
    ("name", "slack"),
    [
        ("theorem-1", 30),
        ("theorem-1/plain-queries", 10),
        ("theorem-2", 2),
        ("theorem-2/plain-queries", 2),
        ("lemma-2", 2),
        ("lemma-11", 2),
        ("theorem-4", 1),
    ],
)
def test_drawn_oracles_lead_a_learner_only_to_listed_endings(name, slack):
    claim, random, complete = paper_claims("shuffle")[f"shuffle/{name}"], Random(0), 0
    for _ in range(15):
        task = claim.search.build(random, 2, 3, TabulatedInstance)
        learn = claim.subject.changed(slack=slack).learner_for(claim.search.case_of(task))
        endings = EveryOracle(learn, task.instance)
        listed = {ending.output for ending in endings}
        complete += endings.complete
        for _ in range(8 * endings.complete):
            noise = [random.choice([-1, 1, -1, 1, 0, F(1, 2)]) for _ in range(29)]
            assert learn(Oracle(task.instance, shifting(noise))) in listed
    assert complete > 10


@pytest.mark.parametrize("seed", range(3))
def test_each_wrong_constant_of_theorem_1_causes_too_much_error(seed, monkeypatch):
    claim = paper_claims("shuffle")["shuffle/theorem-1"]
    variants = [claim.variant(control) for control in claim.controls[1:]]
    results = [variant.decide(Budget(seed=seed)) for variant in variants]
    assert [result.verdict for result in results] == [Verdict.REFUTED] * 3
    monkeypatch.setattr(Problem, "solve", None)
    for variant, result in zip(variants, results, strict=True):
        assert (
            "The claim needs the error to be at most ε."
            in variant.replay(result.counterexample).steps
        )


def test_a_scope_counts_apart_the_instances_with_only_some_oracles(monkeypatch):
    claim = paper_claims("shuffle")["shuffle/theorem-2"]
    claim = replace(claim, search=replace(claim.search, tasks=20, letters=2, length=3))
    scope = claim.decide(Budget()).scope
    assert scope.text.startswith("every oracle, on Markov instances")
    assert 0.5 < scope.figures[attacks.WORST_ERROR] <= 1 < scope.figures[attacks.BREAKING_MULTIPLE]
    monkeypatch.setattr(oracles, "EveryOracle", partial(EveryOracle, limit=1))
    assert "some oracles for the other" in claim.decide(Budget()).scope.text
