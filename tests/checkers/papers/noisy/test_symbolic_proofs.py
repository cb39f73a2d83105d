"""The controls of the proofs about all finite classes fail at their smallest cases."""

import pytest

from limitcheck.checkers import Budget
from limitcheck.checkers.claims.catalog import paper_claims


@pytest.mark.parametrize(
    "claim_id",
    [
        "definition-3.2/closed-form",
        "definition-3.2/subsets",
        "definition-3.2/monotone-in-noise",
        "definition-3.2/monotone-in-class",
        "corollary-3.4",
        "corollary-3.4/attained",
        "theorem-3.1/any-generator",
    ],
)
def test_what_refutes_a_control_does_not_refute_the_claim(claim_id):
    claim = paper_claims("noisy")[f"noisy/{claim_id}"]
    for control in claim.controls:
        result = claim.variant(control).decide(Budget())
        assert result.verdict == "refuted"
        assert claim.replay(result.counterexample).outcome != "violated"


def test_a_formula_that_is_wrong_only_for_larger_subfamilies_is_caught_there():
    claim = paper_claims("noisy")["noisy/definition-3.2/closed-form"]
    case = claim.variant(claim.controls[-1]).decide(Budget()).counterexample
    assert case["noise"] == 1
    assert [(len(r["in"]), r["size"]) for r in case["hypotheses"]["regions"]] == [(2, "inf")] * 3
