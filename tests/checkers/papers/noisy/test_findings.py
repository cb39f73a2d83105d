"""The paper's slips are told apart from our own variants and readings."""

from limitcheck.checkers.papers.noisy import PAPER


def test_only_true_slips_are_laid_at_the_papers_door():
    kinds = {claim.id: claim.finding.kind for claim in PAPER.claims if claim.finding}
    assert {key.removeprefix("noisy/"): kind for key, kind in kinds.items() if kind != "ours"} == {
        "theorem-3.3/generator-as-printed": "definition",
        "lemma-3.6/generator-as-printed": "definition",
        "theorem-3.9/algorithm-as-printed": "algorithm",
        "theorem-3.10/time-allows-a-tie": "proof-step",
        "theorem-3.10/time-ignores-late-noise": "proof-step",
    }
