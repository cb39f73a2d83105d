from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from limitcheck.spec.shuffle.greedy import greedy, lead, used_up
from limitcheck.spec.shuffle.patterns import matches, principal

samples = st.lists(st.tuples(st.text("abc", max_size=6), st.booleans()), max_size=8)


def test_greedy_recovers_ab_from_all_strings_of_length_three():
    strings = ["".join(letters) for letters in product("ab", repeat=3)]
    assert greedy([(x, matches(principal("ab"), x)) for x in strings]) == "ab"


def test_a_missing_letter_uses_up_one_position_past_the_end():
    assert [used_up("a", letter, "cabcb") for letter in "abc"] == [4, 1, 2]
    assert lead("", "a", ["ab", "ba"], ["bb"]) == 2 * 3 - 1 * (1 + 2)


def test_samples_of_one_class_give_constant_hypotheses():
    assert greedy([("ab", False)]) is None
    assert greedy([("ab", True)]) == ""


def test_the_safe_variant_goes_on_where_the_best_letter_would_reject_a_positive():
    examples = [("aaab", True), ("aaab", True), ("cccb", True), ("cccc", False)]
    assert (greedy(examples), greedy(examples, safe=True)) == ("", "b")


@given(samples)
def test_no_positive_is_rejected_and_the_safe_word_extends_the_plain_one(examples):
    plain, safe = greedy(examples), greedy(examples, safe=True)
    for string in (string for string, label in examples if label):
        assert matches(principal(safe), string)
        assert safe.startswith(plain)
