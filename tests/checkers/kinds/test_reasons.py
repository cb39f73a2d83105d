"""The reason given for each notion, word for word, and what it is said to assume."""

import pytest

from limitcheck.checkers.kinds.analysis import Analysis
from limitcheck.checkers.kinds.deciding import decide_notions
from limitcheck.checkers.kinds.decisions import Decision
from limitcheck.checkers.kinds.implications import consequences
from limitcheck.spec import INF
from limitcheck.spec.formats import load_class, parse_class
from limitcheck.spec.generation import Bounds
from limitcheck.spec.kinds.witnesses import Line

DEPENDENT, INDEPENDENT = "uniform-noise-dependent", "uniform-noise-independent"
POSITIVES = "uniform-noise-independent-positives"
TRUST = ("a bound",)
OPEN = {0: Bounds(), 1: Bounds()}


def from_numbers(levels=OPEN, lines=(), complete=False):
    """The decisions for a class of which nothing but the analysis is known."""
    analysis = Analysis({**OPEN, **levels}, dict.fromkeys(lines), complete, TRUST)
    return decide_notions(object(), analysis)


@pytest.mark.parametrize(
    ("noise", "lower", "upper", "notion", "holds", "reason"),
    [
        (0, 2, 2, "uniform", True, "NC_0 = 2 (Theorem B.2)."),
        (0, 0, 2, "uniform", True, "NC_0 ≤ 2 (Theorem B.2)."),
        (0, INF, INF, "uniform", False, "NC_0 = ∞ (Theorem B.2)."),
        (1, INF, INF, DEPENDENT, False, "NC_1 = ∞ (Theorem 3.3)."),
        (
            2,
            5,
            5,
            DEPENDENT,
            True,
            "NC_2 = 5, so by Li and Zhang NC_n is finite for every n (Theorem 3.3).",
        ),
        (1, 0, 0, INDEPENDENT, True, "The hypotheses share infinitely many points (Theorem 3.1)."),
        (
            1,
            1,
            INF,
            INDEPENDENT,
            False,
            "The hypotheses share only finitely many points (Theorem 3.1).",
        ),
    ],
)
def test_only_a_yes_rests_on_the_upper_bound(noise, lower, upper, notion, holds, reason):
    decided = from_numbers({noise: Bounds(lower, upper, assumes=TRUST)})
    assert decided[notion] == Decision(holds, (reason,), TRUST if holds else ())


def test_the_steepest_line_decides_theorem_c_3():
    assert from_numbers(lines=[Line(2, 0), Line(1, 4)])[POSITIVES] == Decision(
        False, ("NC_n ≥ 2n, so NC_n − n is unbounded (Theorem C.3).",)
    )
    assert from_numbers(lines=[Line(1, 4)])[POSITIVES].holds is None
    for lines, value in [([Line(1, 4)], "n + 4"), ([], "0")]:
        decided = from_numbers(lines=lines, complete=True)
        reason = f"NC_n = {value}, so NC_n − n is bounded (Theorem C.3)."
        assert decided[POSITIVES] == Decision(True, (reason,), TRUST)
    assert decided[DEPENDENT] == Decision(
        True, ("NC_n is finite for every n (Theorem 3.3).",), TRUST
    )


def test_an_open_notion_says_whether_nc_would_decide_it():
    decided = from_numbers()
    assert decided["uniform"] == Decision(
        None, ("A theorem decides this from NC_n, which is not settled.",)
    )
    assert decided["non-uniform"] == Decision(
        None, ("No theorem was found whose premises the class is known to meet.",)
    )


def test_a_finite_class_with_a_finite_core():
    decided = decide_notions(load_class("evens-odds"), Analysis({**OPEN, 1: Bounds(1)}, {}))
    assert decided[DEPENDENT].because == ("The class is finite (Corollary 3.4).",)
    assert "our extension of Lemma D.2" in decided[f"non-{POSITIVES}"].because[0]
    assert decided[POSITIVES].holds is False


ODDS_OR_MORE_THAN_EVENS = {
    "hypotheses": {"odds": "x % 2 == 1"},
    "families": {"evens": {"support": "x % 2 == 0", "optional": True}},
}


@pytest.mark.parametrize(
    ("name", "notion", "reason"),
    [
        ("tails", "non-uniform-noise-dependent", "The class is countable (Corollary 3.7)."),
        (
            "tails",
            f"non-{POSITIVES}",
            "Each member holds all but finitely many of 0, 1, 2, …, so a generator can play ever "
            "later ones (our argument; see noisy/step-2/lean).",
        ),
        (
            "optional-columns",
            "non-uniform-noise-dependent",
            "The members at the first i parameter values have a finite NC_i, for every i (our "
            "argument, from how the optional points overlap; see noisy/step-3/lean), so "
            "Lemma 3.6 applies.",
        ),
        (
            None,
            "non-uniform",
            "The members odds and evens share only finitely many points, but infinitely many with "
            "their optional ones, so no chain meets Theorem B.3 (our argument; see "
            "noisy/step-4/lean).",
        ),
        (
            None,
            "noisy-in-the-limit",
            "The class is a finite union of classes with infinite cores: whole families, or the "
            "members at one parameter value (Theorems 3.1 and 3.10).",
        ),
    ],
    ids=["countable", "ray", "harmless", "confusable", "cores"],
)
def test_what_the_shape_of_a_family_decides(name, notion, reason):
    hypotheses = load_class(name) if name else parse_class(ODDS_OR_MORE_THAN_EVENS)
    assert decide_notions(hypotheses, Analysis(OPEN, {}))[notion].because == (reason,)


def test_three_members_can_be_confusable_when_no_two_are():
    family = {"parameters": "p", "where": "0 <= p < 3", "support": "x % 3 != p", "optional": True}
    hypotheses = parse_class({"families": {"f": family}})
    decision = decide_notions(hypotheses, Analysis(OPEN, {}))["non-uniform"]
    assert decision.holds is False
    assert decision.because[0].count("f(p=") == 3


def test_a_failure_is_explained_from_the_stronger_notion():
    decided = consequences([("non-uniform", Decision(False, ("Given.",)))])
    assert decided["uniform"].because[1] == (
        "The notion uniform would imply non-uniform, which fails: "
        "one threshold can serve every target."
    )


def test_a_chain_that_assumes_nothing_beats_a_shorter_one():
    facts = [
        ("non-uniform", Decision(True, ("Trusted.",), TRUST)),
        (DEPENDENT, Decision(True, ("Far.",))),
        ("uniform", Decision(True, ("Near.",))),
    ]
    assert consequences(facts)["non-uniform"].because[0] == "Near."
