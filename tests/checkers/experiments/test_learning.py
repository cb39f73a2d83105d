import re
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from limitcheck.checkers.experiments.backtracking import Best, improve
from limitcheck.checkers.experiments.fast_greedy import fast_greedy, predicts
from limitcheck.checkers.experiments.learning_from_files import (
    Learned,
    Score,
    learn_file,
    score,
    split,
)
from limitcheck.spec.shuffle.greedy import greedy
from limitcheck.spec.shuffle.patterns import matches, principal

SPECIAL = "a]^\\-.*[ \t\x00\u200b{}"
strings = st.text("abc", max_size=8)


def regex(pattern, spaced=False):
    return Learned(layout="", strings=0, positives=0, pattern=pattern, spaced=spaced).regex


@pytest.mark.parametrize("safe", [False, True])
@given(sample=st.lists(st.tuples(strings, st.booleans()), max_size=12))
def test_fast_greedy_is_the_specs_on_any_labels(safe, sample):
    assert fast_greedy(sample, safe=safe) == greedy(sample, safe=safe)


@pytest.mark.parametrize("safe", [False, True])
@given(target=st.text("abc", min_size=1, max_size=4), random=st.randoms(use_true_random=True))
def test_fast_greedy_is_the_specs_on_labels_from_a_pattern(safe, target, random):
    drawn = ["".join(random.choices("abc", k=random.randint(3, 12))) for _ in range(20)]
    sample = [(x, matches(principal(target), x)) for x in drawn]
    assert fast_greedy(sample, safe=safe) == greedy(sample, safe=safe)


@given(st.lists(st.text("ab", min_size=3, max_size=6), min_size=1, max_size=3), st.lists(strings))
def test_backtracking_finds_the_fewest_mistakes_and_then_the_fewest_letters(positives, negatives):
    def rank(word):
        return sum(matches(principal(word), x) for x in negatives), len(word)

    words = ["".join(letters) for size in range(7) for letters in product("ab", repeat=size)]
    common = [word for word in words if all(matches(principal(word), x) for x in positives)]
    *_, best = improve("", [(x, True) for x in positives] + [(x, False) for x in negatives])
    assert best.word in common
    assert (rank(best.word), best.optimal) == (min(map(rank, common)), True)


def test_learn_backtracks_where_greedy_takes_a_wrong_letter(tmp_path):
    examples = [("bab", True), ("baa", True), ("aba", True), ("aab", False), ("abb", False)]
    examples += [("aaaaba", True), ("aaaaab", False)] + [("aba", True), ("bbbb", False)] * 4
    assert greedy(examples, safe=True) != "ba"
    path = tmp_path / "data.csv"
    path.write_text("".join(f"{string},{label}\n" for string, label in examples))
    *_, learned = learn_file(path, holdout=0, seed=0)
    assert (learned.pattern, learned.training.mistakes) == (("b", "a"), 0)
    assert list(improve("", examples, work=1))[-1] == Best("a", optimal=False)


@given(st.text(SPECIAL, max_size=3), st.lists(st.text(SPECIAL, max_size=30), max_size=10))
def test_the_regex_and_the_prediction_are_the_subsequence_relation(word, texts):
    assert regex(tuple(word)).isprintable()
    for text in [word, *texts]:
        expected = matches(principal(word), text)
        assert predicts(word, text) == expected
        assert bool(re.fullmatch(regex(tuple(word)), text)) == expected


@given(st.text("abcd", max_size=3), st.lists(st.text("abcd", max_size=7), max_size=10))
def test_the_regex_for_long_symbols_never_matches_part_of_one(word, texts):
    symbols = {"a": "1", "b": "11", "c": "1.", "d": "10"}
    expression = regex(tuple(map(symbols.get, word)), spaced=True)
    for text in [word, *texts]:
        spelt = " ".join(map(symbols.get, text))
        assert bool(re.fullmatch(expression, spelt)) == matches(principal(word), text)


def test_always_negative_matches_nothing():
    assert not any(re.fullmatch(regex(None), text) or predicts(None, text) for text in ("", "a"))


def test_the_split_depends_on_the_seed_but_not_on_the_order_of_rows():
    examples = [(str(number), number % 2 == 0) for number in range(50)]
    training, held_out = split(examples, 0.2, seed=1)
    assert (len(held_out), sorted(training + held_out)) == (10, sorted(examples))
    assert split(examples[::-1], 0.2, seed=1) == (training, held_out) != split(examples, 0.2, 2)
    assert split(examples[:1], 0.9, 0) == (examples[:1], [])


def test_the_baseline_is_the_training_majority_even_where_it_is_the_minority():
    examples = [("ab", True), ("ba", False), ("bb", False), ("aab", False)]
    assert score("ab", True, examples) == Score(4, 1, 3, error=0.25, majority_error=0.75)


def test_held_out_strings_are_not_learned_from(tmp_path):
    path = tmp_path / "data.csv"
    path.write_text("a,1\nb,0\n")
    results = [list(learn_file(path, holdout=0.5, seed=seed))[-1] for seed in range(8)]
    assert {result.pattern for result in results} == {None, ()}
    assert {result.held_out for result in results} == {Score(1, 1, 1, 1.0, 1.0)}
