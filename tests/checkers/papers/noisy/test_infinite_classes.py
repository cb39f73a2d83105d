"""That these claims and their controls come out as expected is tested with all the others."""

import json
from functools import cache
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from limitcheck.checkers import Budget, fast_dimension, nc
from limitcheck.checkers.claims.catalog import paper_claims
from limitcheck.checkers.papers.noisy.common.infinite_classes import (
    EVEN_TAILS,
    GROWING_OVERLAP,
    SUPERSETS_OF_A_PARITY,
    SUPERSETS_OF_EVENS,
    named,
    with_lines,
)
from limitcheck.checkers.papers.noisy.common.kept_promises import MIDDLE
from limitcheck.spec import INF, Outcome
from limitcheck.spec.formats import Match, class_data
from limitcheck.spec.generation import Clock, Infinite
from limitcheck.strategies import scenarios
from support.commands import run, run_without_z3
from support.errors import refusal

FEW = settings(max_examples=settings.default.max_examples // 6)


def hard_matches(names, **options):
    return scenarios(st.sampled_from(names).map(named), **options).map(Match.of)


@cache
def first_case(claim_id, index=0):
    cases = paper_claims("noisy")[f"noisy/{claim_id}"].search.cases(Budget())
    return next(islice(cases, index, None)).data()


def outcome(claim_id, data):
    return paper_claims("noisy")[f"noisy/{claim_id}"].replay(json.loads(json.dumps(data))).outcome


@pytest.mark.parametrize(
    ("claim_id", "names", "extend"),
    [
        ("theorem-3.3/infinite-classes", ["columns", "two-slopes", "optional-columns"], with_lines),
        ("theorem-c.3/infinite-classes", ["tails", EVEN_TAILS], with_lines),
        ("theorem-3.10/infinite-classes", [SUPERSETS_OF_A_PARITY], None),
        ("corollary-3.7", ["co-singletons", "tails"], None),
    ],
)
@pytest.mark.slow
@FEW
@given(data=st.data())
def test_the_generators_are_right_on_drawn_streams_too(claim_id, names, extend, data):
    match = data.draw(
        hard_matches(names, max_noise=2, dimension=extend and fast_dimension, among=6, reach=MIDDLE)
    )
    judgement = paper_claims("noisy")[f"noisy/{claim_id}"].judge(extend(match) if extend else match)
    assert judgement.outcome is Outcome.HOLDS


@pytest.mark.parametrize(
    "name",
    [
        SUPERSETS_OF_EVENS,
        EVEN_TAILS,
        SUPERSETS_OF_A_PARITY,
        GROWING_OVERLAP,
        "optional-columns",
    ],
)
def test_the_classes_called_uncountable_are(name):
    assert named(name).cardinality() is Infinite.UNCOUNTABLE


def test_the_class_of_lemma_3_6_has_no_uniform_threshold():
    assert nc(named(GROWING_OVERLAP), 0) is INF


@pytest.mark.parametrize("claim_id", ["theorem-3.3", "theorem-c.3"])
def test_a_case_whose_lines_were_removed_is_refused_and_not_confirmed(claim_id):
    data = {**first_case("theorem-3.3/infinite-classes"), "lines": []}
    assert "lie below NC_" in refusal(outcome, f"{claim_id}/infinite-classes", data)


def test_a_forged_line_is_refused():
    forged = {"core": [], "blocks": [[[0]], [[1]], [[2]]]}
    data = {**first_case("theorem-3.3/infinite-classes"), "lines": [forged]}
    assert "is not one" in refusal(outcome, "theorem-3.3/infinite-classes", data)


def test_a_chain_whose_rungs_were_emptied_is_never_confirmed():
    data = first_case("lemma-3.6", 4)
    first, second, *later = data["rungs"]
    assert "lie below NC_" in refusal(outcome, "lemma-3.6", {**data, "rungs": [first, [], *later]})
    assert outcome("lemma-3.6", {**data, "rungs": [first, second, [], []]}) is Outcome.HOLDS
    assert outcome("lemma-3.6", {**data, "rungs": []}) is Outcome.VACUOUS


@pytest.mark.parametrize(
    ("claim_id", "name", "edits", "expected"),
    [
        ("for-definition-2.4", "tails", {}, Outcome.VIOLATED),
        ("for-definition-2.4", "evens-odds", {}, Outcome.VACUOUS),
        ("for-definition-2.4", "columns", {}, Outcome.VACUOUS),
        ("for-definition-2.4", "co-singletons", {}, Outcome.VACUOUS),
        ("for-definition-d.1", "co-singletons", {"level": 0}, Outcome.VIOLATED),
        ("for-definition-d.1", "tails", {"level": 1}, Outcome.VACUOUS),
        ("for-definition-d.1", SUPERSETS_OF_A_PARITY, {"level": 0}, Outcome.VACUOUS),
    ],
)
def test_only_a_true_counterexample_refutes_a_misreading(claim_id, name, edits, expected):
    scheme = {"kind": "progression", "direction": [1], **edits} if edits else None
    data = {"hypotheses": class_data(named(name)), "scheme": scheme}
    assert outcome(f"theorem-c.3/{claim_id}", data) is expected


@pytest.mark.parametrize(
    ("name", "target", "prefix", "expected"),
    [
        ("tails", "tail(p=0)", [0, 0], Outcome.VIOLATED),
        ("tails", "tail(p=0)", [0, 1], Outcome.HOLDS),
        ("co-singletons", "without(p=1)", [0, 0], Outcome.VACUOUS),
    ],
)
def test_counting_rounds_fails_only_on_repeats(name, target, prefix, expected):
    data = {"hypotheses": class_data(named(name)), "target": target, "noise": 0, "prefix": prefix}
    assert outcome("theorem-c.3/generator-counting-rounds", data) is expected


@FEW
@given(hard_matches(["co-singletons"], among=8))
def test_playing_ever_later_points_meets_definition_d_1(match):
    def rule(examples):
        return next(x for x in range(len(examples), 1000) if x not in examples)

    (lacked,) = match.hypotheses.universe - match.hypothesis().support
    assert match.judge(rule, lacked + 1, Clock.POSITIVES).outcome is Outcome.HOLDS


@pytest.mark.slow
def test_the_counterexamples_replay_without_z3(tmp_path):
    run("verify", "noisy/theorem-c.3/for-definition-d.1", "--save", tmp_path / "case.json")
    shown = run_without_z3("replay", tmp_path / "case.json").stdout
    assert "NC_1 = ∞" in " ".join(shown.split())
