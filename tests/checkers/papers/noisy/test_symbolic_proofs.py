"""The controls of the proofs about all finite classes fail at their smallest cases."""

import pytest

from limitcheck.checkers import Budget
from limitcheck.checkers.papers.noisy.corollary_3_4 import ATTAINED, BOUND
from limitcheck.checkers.papers.noisy.definition_3_2.closed_form import CLOSED_FORM
from limitcheck.checkers.papers.noisy.definition_3_2.monotonicity import CLAIMS
from limitcheck.checkers.papers.noisy.theorem_3_1.any_generator import ANY_GENERATOR


@pytest.mark.parametrize(
    "claim", [CLOSED_FORM, BOUND, ATTAINED, ANY_GENERATOR, *CLAIMS], ids=lambda claim: claim.id
)
def test_what_refutes_a_control_does_not_refute_the_claim(claim):
    for control in claim.controls:
        result = claim.variant(control).decide(Budget())
        assert result.verdict == "refuted"
        assert claim.replay(result.counterexample).outcome != "violated"


def test_a_formula_that_is_wrong_only_for_larger_subfamilies_is_caught_there():
    case = CLOSED_FORM.variant(CLOSED_FORM.controls[-1]).decide(Budget()).counterexample
    assert case["noise"] == 1
    assert [(len(r["in"]), r["size"]) for r in case["hypotheses"]["regions"]] == [(2, "inf")] * 3
