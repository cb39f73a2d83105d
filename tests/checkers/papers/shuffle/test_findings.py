"""Each printed statement must be refuted for the reason that its finding gives."""

import re
from fractions import Fraction
from itertools import product
from math import prod

import pytest

from limitcheck.checkers.claims.catalog import paper_claims
from limitcheck.checkers.claims.claim_reports import Verdict
from limitcheck.checkers.claims.searches import Budget
from limitcheck.spec import Table

CLAIMS = paper_claims("shuffle")

REASONS = {
    "lemma-2/halting": ("The learner outputs λ", "the error is 1/10"),
    "lemma-2/query-as-printed": ("U = aa, and n = 2", "is 1/3 and S is 1/2"),
    "lemma-2/tolerance-as-printed": ("U = [ab], and n = 2", "τ′ is 0"),
    "lemma-3/any-position": ("v = a and h = 2", "the sum in τ′ is 0"),
    "lemma-3/halting": ("may be off, is 1/3", "The learner outputs λ", "the error is 1/10"),
    "lemma-7/as-printed": ("H ∝ 1:0:0:1 meets the criterion",),
    "lemma-10/condition-as-printed": ("is 1/8 and", "is 1/16"),
    "lemma-10/share-as-printed": ("'1/24', '7/120", "'3/40', '7/60'"),
    "lemma-11/halting": ("The learner outputs λ", "the error is 1/10"),
    "lemma-11/query-values-in-our-copy": ("is 1 and Σ Q̃(j,1) over j ≥ 0 is 2",),
    "theorem-1/algorithm-as-printed": ("40951/631441", "outputs abbba", "45833/500000"),
    "theorem-1/negatives-as-printed": ("U′[1,L] is ba", "include baa"),
    "theorem-1/plain-gap-as-printed": ("is 1/6 and", "is 2/9"),
    "theorem-1/plain-queries-as-printed": ("U = a, and n = 3", "the error is 13/27"),
    "theorem-1/positives-as-printed": ("U′[1,L] is ba", "include ab"),
    "theorem-1/rare-letters-unqueried": ("201/602", "outputs aaa", "8080000/64481201"),
    "theorem-2/plain-queries-as-printed": ("27/80", "outputs ba", "the error is 1/4"),
    "theorem-4/algorithm-as-printed": (
        "x_3', '6.0000·10⁻¹⁰ ≤ 7.1445·10⁻¹⁰', 'skips it'",
        "'3.0000·10⁻⁹ > 1.9052·10⁻⁹', 'adds a'",
        "gets wrong is bbabba",
    ),
    "theorem-4/small-epsilon": ("n = 209", "wrong is c^8 a^8 c^8", "skips] is ≈ 1 − 1.6000·10⁻¹⁰"),
    "theorem-4/legitimacy-as-printed": ("Pr[I_a = 2, +] is 0",),
    "theorem-4/light-branches-in-budget": ("169/240", "ε is 3/5"),
    "theorem-4/light-mass-without-skips": ("the light mass is 2/5 and ε/2 is 1/4",),
    "theorem-4/other-letters-as-printed": ("1 − q is 1/2 and (n − 1)t is 1",),
    "theorem-4/positive-law-as-printed": ("is 1/3 and the product of its marginals is 4/9",),
    "theorem-4/product-distance-as-printed": ("is 5/16 and", "is 7/16"),
    "theorem-4/score-as-printed": ("the score is 11/36 and that distance is 1/4",),
    "theorem-4/score-threshold-as-printed": ("U = abab, and n = 7", "348007/1048576"),
    "theorem-4/skip-error-as-printed": ("the least error is 1/4 and the distance is 1/6",),
}


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(key[8:], marks=[pytest.mark.slow] * key.endswith("small-epsilon"))
        for key, claim in CLAIMS.items()
        if claim.finding
    ],
)
def test_the_counterexample_shows_what_the_finding_says(name):
    result = CLAIMS[f"shuffle/{name}"].decide(Budget())
    assert result.verdict is Verdict.REFUTED
    argument = " ".join(map(str, result.deciding))
    assert [reason for reason in REASONS[name] if reason not in argument] == []
    assert all(len(step.rows) <= 10 for step in result.deciding if isinstance(step, Table))
    if "The learner outputs" in argument or "Pr[wrong" in argument:
        assert "string that it gets wrong is" in argument


def test_every_result_of_the_appendix_has_a_claim():
    names = [f"lemma-{k}" for k in range(1, 12)] + ["corollary-3", "corollary-4"]
    names += ["theorem-1", "theorem-2", "theorem-4"]
    assert {key for key in CLAIMS if key.count("/") == 1} == {f"shuffle/{name}" for name in names}


def test_nothing_rests_on_or_is_repaired_by_a_refuted_claim():
    sound = {key for key, claim in CLAIMS.items() if not claim.finding}
    for claim in CLAIMS.values():
        assert set(claim.rests_on) <= sound
        if claim.finding:
            assert set() < set(claim.finding.repaired_by) <= sound
        else:
            assert claim.controls


def test_our_own_variants_are_not_counted_as_slips():
    ours = {key[8:] for key, c in CLAIMS.items() if c.finding and c.finding.kind == "ours"}
    assert ours >= {
        "lemma-3/any-position",
        "lemma-11/query-values-in-our-copy",
        "theorem-1/rare-letters-unqueried",
        "theorem-4/light-branches-in-budget",
    }
    assert not ours & {
        "theorem-1/algorithm-as-printed",
        "theorem-4/algorithm-as-printed",
        "theorem-4/small-epsilon",
    }


def test_the_story_of_theorem_1_has_every_query_its_symbols_and_the_wrong_turn():
    steps = CLAIMS["shuffle/theorem-1/algorithm-as-printed"].decide(Budget()).steps
    _, queries = (step for step in steps if isinstance(step, Table) and "query" in step.columns)
    assert len(queries.rows) == 19
    turns = [(row[0], row[-1]) for row in queries.rows if "wrong" in row[-1]]
    assert turns == [("Pr[+ | θ_{a,b} = b]", "adds b (the wrong turn)")]
    text = " ".join(step for step in steps if isinstance(step, str))
    for meaning in ("θ_{V,a} = a says", "V is the pattern", "empty pattern λ", "off by τ = "):
        assert meaning in text
    assert "at V = a: the learner adds b, but U goes on with a." in text


def test_no_repair_is_said_to_save_theorem_4():
    fates = {k[8:]: c.finding.theorem_survives for k, c in CLAIMS.items() if c.finding}
    assert fates["theorem-4/algorithm-as-printed"] is False
    assert not any(fate for key, fate in fates.items() if key.startswith("theorem-4"))


def test_figure_2_fails_by_brute_force_with_none_of_our_code():
    """Each of its steps on the 64 strings, with ε = 1/100 and C = 1."""
    case = CLAIMS["shuffle/theorem-4/algorithm-as-printed"].decide(Budget()).counterexample
    assert (case["target"], case["epsilon"], case["budget"]) == ([*"baba"], "1/100", 1)
    laws = case["distribution"]["positions"]
    masses = {
        x: prod(Fraction(law[a]) for law, a in zip(laws, x, strict=True))
        for x in map("".join, product("ab", repeat=6))
    }

    def pr(event, given=""):
        inside = {x: mass for x, mass in masses.items() if re.match(given, x)}
        return sum(m for x, m in inside.items() if re.match(event, x)) / sum(inside.values())

    def lead(start):
        return pr(positive, start + "a") - pr(positive, start + "b")

    positive, case_error = ".*b.*a.*b.*a", Fraction(1, 1200)
    skip_error = (case_error / 27) ** 2
    assert case_error < pr(positive) < 1 - case_error
    assert abs(lead("")) <= skip_error**2 / 96  # One cluster at x_1, so it skips.
    d = [abs(pr("." * i + "a") - pr("." * i + "a", positive)) for i in range(4)]
    scores = [1 - prod(1 - distance for distance in d[:k]) for k in (3, 4)]
    assert scores[0] <= 3 * skip_error / 4 < scores[1]  # The skip ends after x_3.
    width = 2 * skip_error  # 4τ_1, since the second ε̄ is 8√(3ε̄)
    assert lead("...") > width and -lead("...a") > width and lead("...ab") > width
    accepted = "...aba"
    assert pr(positive, accepted) >= 1 - 2 * case_error / 3
    error = pr(f"(?={positive})(?!{accepted})|(?={accepted})(?!{positive})")
    assert error == pytest.approx(0.0499999997, abs=1e-12)


def test_the_earlier_counterexample_with_a_choice_of_letters_still_refutes_figure_2():
    even, rare = dict.fromkeys("abc", "1/3"), "1/3000000"
    laws = [even, even, {"a": "1499999/1500000", "b": rare, "c": rare}, even]
    case = {"target": ["abc", "ac", "bc"], "distribution": {"positions": laws}, "epsilon": "1/10"}
    steps = CLAIMS["shuffle/theorem-4/algorithm-as-printed"].replay(case | {"budget": 1}).steps
    assert "Here Pr[wrong, at most C skips] is 1/3 and ε is 1/10." in steps
