"""What each learner asks, and on which side of each cut-off an answer falls.

The answers are scripted, so that they can lie exactly on a cut-off or a hair beyond it.
"""

from dataclasses import replace
from fractions import Fraction as F

import pytest

from limitcheck.spec.shuffle import Query, Setting, principal, tolerances
from limitcheck.spec.shuffle.exact import (
    ExactSetting,
    any_letter_will_do,
    exact_iid_learner,
    exact_markov_learner,
    exact_product_learner,
    looks_certain,
)
from limitcheck.spec.shuffle.iid import iid_learner, plain_iid_learner, printed_plain_iid_learner
from limitcheck.spec.shuffle.learning import by_ratios
from limitcheck.spec.shuffle.lengths import learn_by_length
from limitcheck.spec.shuffle.markov import markov_learner, printed_plain_markov_learner
from limitcheck.spec.shuffle.queries import POSITIVE, Contains, Length, Skip
from limitcheck.spec.shuffle.skipping import Leaf, clear_label, printed_tree_learner, tree_learner
from support.errors import refusal

HALF, HAIR = F(1, 2), F(1, 10**60)
A, B, EITHER = principal("a"), principal("b"), (frozenset("ab"),)
ONE, TWO = Setting("ab", 1, HALF), Setting("ab", 2, HALF)


class Script:
    """An oracle that gives these answers in turn."""

    def __init__(self, *answers):
        self.answers, self.asked, self.tolerances = list(answers), [], []

    def __call__(self, query):
        self.asked.append(str(query))
        self.tolerances.append(query.tolerance)
        return F(self.answers.pop(0))

    def run(self, learner, *arguments, **options):
        """What the learner returns. It must use up every answer."""
        result = learner(self, *arguments, **options)
        assert not self.answers
        return result


IID_TAU = F(1, 1288)  # ε² / (40sn² + 4ε) at s = n = 2


def test_theorem_1_drops_rare_letters_and_gives_up_on_rare_positives():
    rare, few = F(1, 16) - IID_TAU, F(1, 4) - IID_TAU
    script = Script(rare + HAIR, rare, few)
    assert script.run(iid_learner, TWO) is None
    assert script.asked == ["Pr[x_1 = a]", "Pr[x_1 = b]", "Pr[+ | x ∈ a*]"]
    assert set(script.tolerances) == {IID_TAU}
    assert Script(1, 1, few + HAIR, 1).run(iid_learner, TWO) == ()


@pytest.mark.parametrize(("lead", "learned"), [(2 * IID_TAU, EITHER), (2 * IID_TAU + HAIR, B)])
def test_theorem_1_parts_letters_more_than_two_tolerances_apart(lead, learned):
    enough = F(3, 4) + IID_TAU
    script = Script(1, 1, HALF, enough - HAIR, 0, lead, enough)
    assert script.run(iid_learner, TWO) == learned
    assert script.asked[3:5] == ["Pr[+ | λ ⊑ x, x ∈ [ab]*]", "Pr[+ | a follows λ, x ∈ [ab]*]"]


@pytest.mark.parametrize(("hair", "learned"), [(0, EITHER), (HAIR, B)])
def test_ratios_are_parted_at_ten_tolerances_and_raw_values_at_two_plain_ones(hair, learned):
    tau, plain = F(1, 328), tolerances.iid_plain_tolerance(2, 1, HALF)
    script = Script(1, 1, HALF, 1, HALF, 1, 0, 1, 10 * tau + hair, 1)
    assert script.run(plain_iid_learner, ONE) == learned
    script = Script(1, 1, HALF, HALF, 1, 0, 2 * plain + hair)
    assert script.run(printed_plain_iid_learner, ONE) == learned
    assert (script.asked[-1], set(script.tolerances)) == ("Pr[+, θ_{λ,b} = b]", {plain})


def test_a_ratio_never_divides_by_less_than_the_tolerance():
    ratio = by_ratios(Script(F(1, 20), 0), F(1, 10))
    assert ratio(Query(POSITIVE, F(0), (Length(1),))) == HALF


CHAIN_TAU = F(1, 36)  # ε / (3n² + 2n + 2) at n = 2


def test_theorem_2_stops_where_a_constant_is_good_enough():
    few, enough = HALF - CHAIN_TAU, HALF + 2 * CHAIN_TAU
    assert Script(few).run(markov_learner, TWO) is None
    assert Script(few + HAIR, enough).run(markov_learner, TWO) == ()
    assert Script(1, enough - HAIR, 7 * CHAIN_TAU - HAIR).run(markov_learner, TWO) == ()


def test_theorem_2_sums_over_lengths_at_a_likely_position():
    script = Script(1, 0, 7 * CHAIN_TAU, F(3, 4), 0, HALF, HALF, 0, 1, 1, 0)
    assert script.run(markov_learner, TWO) == principal("ba")
    assert script.asked == [
        "Pr[+]",
        "Pr[+ | λ ⊑ x]",
        "Pr[+, I_λ = 0]",
        *(f"Pr[+ | I_λ = 0, x_1 = {a}, |x| = {k}]" for a in "ab" for k in (1, 2)),
        "Pr[+ | b ⊑ x]",
        "Pr[+, I_b = 1]",
        *(f"Pr[+ | I_b = 1, x_2 = {a}, |x| = 2]" for a in "ab"),
    ]
    assert set(script.tolerances) == {CHAIN_TAU}


def test_the_printed_plain_learner_of_chains_compares_joint_probabilities():
    setting = replace(ONE, letter_floor=HALF, length_floor=F(1, 3))
    script = Script(1, 0, 1, 1, 0, HALF)
    assert script.run(printed_plain_markov_learner, setting) == B
    assert script.asked[-1] == "Pr[+, I_λ = 0, x_1 = b, |x| = 1]"
    assert set(script.tolerances) == {F(1, 392)}
    for floor in ("letter_floor", "length_floor"):
        message = refusal(printed_plain_markov_learner, Script(), replace(setting, **{floor: 0}))
        assert message == f"a learner with plain queries needs a positive {floor} in its setting"


def test_lemma_4_drops_unlikely_lengths_and_halves_the_error():
    def learner(ask, setting):
        assert setting == Setting("ab", 2, F(1, 4))
        return A if ask(Query(POSITIVE, HALF, (Contains(A),))) else None

    script = Script(1, HALF, F(3, 32), F(3, 32) + HAIR, 1)
    assert learn_by_length(learner, script, TWO) == {2: A}
    assert script.asked[:2] == ["Pr[|x| = 0]", "Pr[+ | |x| = 0]"]
    assert script.asked[-1] == "Pr[+ | a ⊑ x, |x| = 2]"
    assert script.tolerances == [F(1, 32)] * 4 + [HALF]


TAU = F(1, 10)
TOLD = ExactSetting("ab", 3, TAU, size=2)


def test_lemma_2_adds_elements_up_to_the_given_size():
    script = Script(0, 2 * TAU, 2 * TAU + HAIR, 0)
    assert script.run(exact_iid_learner, TOLD) == EITHER + A
    assert (script.asked[-1], set(script.tolerances)) == ("Pr[+ | b follows [ab]]", {TAU})


def test_lemma_3_goes_on_until_any_next_letter_gives_a_positive_string():
    script = Script(0, 0, 0, 0, 0, 1, 0, 1, 1)
    assert script.run(exact_markov_learner, TOLD) == B
    assert script.asked[6:] == [
        "Pr[+ | I_λ = 0, x_1 = b, |x| = 3]",
        *(f"Pr[+ | I_b = 1, x_2 = {a}, |x| = 2]" for a in "ab"),
    ]
    assert set(script.tolerances) == {TAU}


def test_lemma_11_tries_each_position_at_which_the_prefix_can_end():
    script = Script(1, 0, 0, 2 * TAU, 0, 2 * TAU + HAIR)
    assert script.run(exact_product_learner, TOLD) == A + B
    assert script.asked[2::2] == ["Pr[+ | I_a = 1, x_2 = a]", "Pr[+ | I_a = 2, x_3 = a]"]
    assert set(script.tolerances) == {TAU}
    assert Script(0, 0, 0, 0).run(exact_product_learner, TOLD) == EITHER * 2


def test_the_halting_tests():
    script = Script(1 - TAU, 1 - TAU - HAIR)
    assert [looks_certain(script, TOLD, A) for _ in range(2)] == [True, False]
    assert (script.asked[0], script.tolerances[0]) == ("Pr[+ | a ⊑ x]", TAU)
    assert not Script(HALF + HAIR, HALF).run(any_letter_will_do, TOLD, A)


def test_an_exact_pattern_is_never_longer_than_the_strings():
    assert Script(1, 0).run(exact_iid_learner, replace(TOLD, n=1)) == A


@pytest.mark.parametrize(
    ("answer", "label"),
    [(F(1, 5), False), (F(1, 5) + HAIR, None), (F(4, 5) - HAIR, None), (F(4, 5), True)],
)
def test_a_label_is_clear_within_two_thirds_of_the_error(answer, label):
    script = Script(answer)
    assert script.run(clear_label, Contains(A), F(3, 10)) is label
    assert script.tolerances == [F(1, 10)]


# With no skip to spare, ε′ = 1/4 and ε̄_1 = ε′/9, so τ = τ_1 = ε̄_1²/384.
TREE_TAU = F(1, 36**2 * 384)
LIGHT = F(1, 4) - TREE_TAU


def test_figure_2_matches_an_element_where_a_heavy_branch_shows_two_clusters():
    script = Script(HALF, LIGHT, LIGHT + HAIR, 1, 0, 4 * TREE_TAU + HAIR, 1)
    assert script.run(tree_learner, TWO, budget=0).leaves == (Leaf(Contains(B), True, 0),)
    assert script.asked[1:5] == [*(f"Pr[I_λ = {h}]" for h in range(3)), "Pr[+ | I_λ = 1, x_2 = a]"]
    assert set(script.tolerances[1:6]) == {TREE_TAU}


def test_figure_2_labels_a_branch_instead_of_skipping_if_it_can():
    script = Script(HALF, 1, 0, 1, 0, 4 * TREE_TAU, 0, 1)
    assert script.run(tree_learner, TWO, budget=0).leaves == (
        Leaf(Contains((), 0), False, 0),
        Leaf(Contains((), 1), False, 1),
        Leaf(Contains((), 2), True, 0),
    )


@pytest.mark.parametrize(
    ("first", "second", "end"),
    [(F(1, 48), 0, 2), (F(1, 48), HAIR, 1), (F(1, 96), F(1, 95), 2), (0, F(1, 48) + HAIR, 1)],
)
def test_figure_2_skips_until_the_distances_compound_to_three_quarters_of_the_error(
    first, second, end
):
    laws = [p for shift in (first, second) for p in (HALF, HALF, HALF + shift, HALF - shift)]
    script = Script(HALF, 1, 0, 0, 0, 0, *laws, HALF)
    tree = script.run(printed_tree_learner, TWO, budget=0)
    assert tree.leaves[0] == Leaf(Contains((Skip(0, end),)), True, 1)
    assert script.asked[6:10:2] == ["Pr[x_1 = a | I_λ = 0]", "Pr[x_1 = a | I_λ = 0, +]"]
    assert set(script.tolerances[6:-1]) == {F(1, 36 * 32)}


def test_a_negative_budget_is_refused():
    message = refusal(tree_learner, Script(), TWO, budget=-1)
    assert message == "the budget of skips must not be negative"
