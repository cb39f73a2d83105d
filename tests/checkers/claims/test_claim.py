"""A verdict never says more than the search showed."""

import runpy
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import strategies as st

from limitcheck.checkers import (
    Claim,
    Control,
    Draw,
    Exhaust,
    Finding,
    Obligation,
    Prove,
    Verdict,
    nc,
    record_largest,
)
from limitcheck.checkers.claims.catalog import matching
from limitcheck.checkers.smt.gateway import Problem, Unknown
from limitcheck.spec import INF, InputError, vacuous
from limitcheck.spec.errors import InternalError
from limitcheck.spec.formats import Case, load_class
from limitcheck.spec.generation import region_class
from support.commands import EXAMPLES


class Number(Case):
    k: int


BELOW = Claim(
    "test/below",
    "k is below the bound.",
    subject=10,
    check=lambda bound, case: case.k < bound,
    case=Number,
    search=Exhaust(lambda budget: (Number(k=k) for k in range(10)), "k < 10"),
    controls=[Control("one tighter", subject=9)],
)


def proving(premise, read=lambda k: k):
    def obligations(bound, budget):
        problem = Problem("below")
        k = problem.natural("k")
        problem.require(premise(k))
        yield Obligation(problem, k < bound, lambda model: Number(k=read(model.integer(k))), [k])

    return replace(BELOW, search=Prove(obligations, "all k"))


def test_a_true_claim_is_checked_and_its_control_refuted():
    report = BELOW.verify()
    assert (report.result.verdict, report.result.scope.cases) == (Verdict.CHECKED, 10)
    assert report.controls["one tighter"].counterexample == {"k": 9}
    assert report.as_expected


def test_a_surviving_control_fails_the_claim():
    assert replace(BELOW, controls=[Control("looser", subject=11)]).verify().surprising


def test_the_computed_verdict_is_shown_whatever_was_expected():
    report = replace(BELOW, expected="refuted").verify()
    assert report.result.verdict is Verdict.CHECKED and report.surprising


def test_drawn_cases_count_once_and_shrink():
    report = replace(
        BELOW, search=Draw(st.integers(0, 19).map(lambda k: Number(k=k // 2)))
    ).verify()
    assert (report.result.verdict, report.result.scope.cases) == (Verdict.TESTED, 10)
    wrong = replace(BELOW, search=Draw(st.builds(Number, k=st.integers())))
    assert wrong.verify().result.counterexample == {"k": 10}


@pytest.mark.parametrize(
    "claim",
    [
        replace(BELOW, check=lambda bound, case: vacuous()),
        replace(BELOW, search=Exhaust(lambda budget: [], "nothing")),
        replace(BELOW, search=Draw(st.builds(Number).filter(lambda case: False), examples=2)),
        replace(BELOW, search=Prove(lambda bound, budget: [], "nothing")),
        proving(lambda k: k < 0),
    ],
)
def test_an_empty_search_is_unknown(claim):
    report = claim.verify()
    assert report.result.verdict is Verdict.UNKNOWN and not report.as_expected


def test_a_proof_and_its_least_counterexample():
    assert proving(lambda k: 2 * k < 20).verify().result.verdict is Verdict.PROVED
    assert proving(lambda k: k % 7 == 0).verify().result.counterexample == {"k": 14}


def test_a_solver_that_gives_up_proves_nothing(monkeypatch):
    monkeypatch.setattr(Problem, "solve", lambda *_, **__: Unknown("timeout"))
    assert proving(lambda k: k < 5).verify().result.verdict is Verdict.UNKNOWN


def test_a_model_that_does_not_replay_is_an_internal_error():
    with pytest.raises(InternalError, match="does not replay"):
        proving(lambda k: k > 20, read=lambda k: 0).verify()


def test_a_check_that_forgets_to_return_is_refused():
    with pytest.raises(InputError, match="returned None"):
        replace(BELOW, check=lambda bound, case: None).verify()


def test_what_an_engine_assumes_reaches_the_verdict():
    seven = region_class([(name, INF) for name in "abcdefg"])
    claim = replace(BELOW, check=lambda bound, case: nc(seven, case.k) < 2 * bound)
    assert "closed form" in claim.verify().result.assumes[0]


def test_globs_match_parts_and_may_leave_out_the_paper():
    ids = ["noisy/theorem-3.1", "noisy/theorem-3.1/adversary", "noisy/theorem-3.10"]
    assert matching(ids, ["Theorem-3.1"]) == ids[:2]
    assert matching(ids, ["noisy/*"]) == ids
    with pytest.raises(InputError, match=r"did you mean 'noisy/theorem-3\.1'"):
        matching(ids, ["noisy/theorm-3.1"])


def test_the_largest_figure_is_given_with_the_scope():
    def check(bound, case):
        record_largest("worst k/bound", Fraction(case.k * 7 % 10, bound))
        return True

    scope = replace(BELOW, check=check).verify().result.scope
    assert str(scope) == "10 cases: k < 10; worst k/bound: 0.9"


def test_a_repair_covers_a_counterexample_only_if_it_holds_on_it():
    class Other(Case):
        m: int

    finding = Finding("Too tight.", True, "Loosen it.", [BELOW.id])
    printed, case = replace(BELOW, subject=9, finding=finding), {"k": 9}
    skipping = replace(BELOW, id="test/skipping", check=lambda bound, case: vacuous())
    other = replace(BELOW, id="test/other", case=Other, check=lambda bound, case: case.m < bound)
    assert printed.covering([BELOW, skipping, other], case) == (BELOW.id,)
    assert printed.covering([BELOW, replace(printed, id="test/false")], case) == ()
    converting = replace(printed, to_repair=lambda case: Other(m=case.k))
    assert converting.covering([BELOW, other], case) == (BELOW.id, other.id)
    excluding = replace(printed, finding=replace(finding, adds_premise=True))
    assert excluding.covering([skipping], case) == (skipping.id,)
    assert excluding.covering([replace(BELOW, check=lambda bound, case: 1 / 0)], case) == ()


def test_the_lemma_of_the_example_copes_with_an_infinite_dimension():
    lemma = runpy.run_path(EXAMPLES / "my_paper.py")["lemma"]
    case = lemma.case(hypotheses=load_class("lemma-3.5"), i=2)
    assert nc(case.hypotheses, 1) is INF and lemma.judge(case).outcome == "holds"


def test_a_check_may_return_a_boolean_of_numpy():
    claim = replace(BELOW, check=lambda bound, case: np.int64(case.k) < bound)
    assert claim.verify().as_expected


def test_a_pass_always_has_a_scope():
    claim = replace(BELOW, search=replace(BELOW.search, scope=""))
    assert str(claim.verify().result.scope) == "10 cases: a scope that the claim does not describe"
