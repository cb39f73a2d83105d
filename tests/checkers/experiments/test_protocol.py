import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from limitcheck.checkers.experiments.gram import gram, normalised_gram
from limitcheck.checkers.experiments.protocol import Protocol, Trial, perform, plan
from limitcheck.spec import InputError
from limitcheck.spec.shuffle.subsequence_kernel import kernel


def drawn(count, length, alphabet="abcdefgh"):
    draw = random.Random(length)
    return ["".join(draw.choices(alphabet, k=length)) for _ in range(count)]


@given(
    st.lists(st.text("abcd", max_size=9), max_size=4),
    st.lists(st.text("abc", min_size=7, max_size=7), max_size=4),
)
def test_the_matrix_holds_the_specs_kernel(rows, columns):
    assert gram(rows, columns).tolist() == [[kernel(x, y) for y in columns] for x in rows]


def test_the_symmetric_shortcut_holds_across_blocks():
    strings = drawn(140, 4, "abc")
    assert gram(strings, strings).tolist() == [[kernel(x, y) for y in strings] for x in strings]


@pytest.mark.parametrize("length", [56, 100, 500])
def test_counts_beyond_machine_integers_do_not_overflow(length):
    x, y = drawn(2, length)
    xx, xy, yy = kernel(x, x), kernel(x, y), kernel(y, y)
    assert length == 56 or xx > 2**63
    expected = [1, xy / (xx * yy) ** 0.5]
    assert normalised_gram([x], [x, y])[0].tolist() == pytest.approx(expected, rel=1e-9, abs=0)


def test_texts_are_lower_cased_filtered_and_cut_in_the_order_of_their_names(tmp_path):
    (tmp_path / "train" / "more").mkdir(parents=True)
    (tmp_path / "train" / "1.txt").write_bytes("\ufeffA bad\r\nCAFE\u0301!".encode())
    (tmp_path / "train" / "more" / "2.txt").write_text("Hedge")
    (tmp_path / "train" / ".DS_Store").write_bytes(b"\xff\xfe")
    (tmp_path / "test.txt").write_text("h" * 18)
    sources = (tmp_path / "train", tmp_path / "test.txt")
    (trial,) = plan(Protocol(lengths=(5,), strings=2), sources, 0)
    assert (trial.training, trial.test) == (("abadc", "afhed"), ("hhhhh", "hhhhh"))
    with pytest.raises(InputError, match="has 12 letters from 'abcdefgh', and 15 are needed"):
        plan(Protocol(lengths=(5,), strings=3), sources, 0)
    with pytest.raises(InputError, match="are the same"):
        plan(Protocol(lengths=(5,), strings=2), (sources[1], sources[1]), 0)


def test_targets_have_n_over_s_letters_rounded_up_and_follow_the_seed():
    protocol = Protocol(lengths=(16, 17), strings=4, runs=3)
    trials = plan(protocol, None, 0)
    assert [list(map(len, trial.targets)) for trial in trials] == [[2] * 3, [3] * 3]
    assert trials[0].training != trials[0].test
    assert trials == plan(protocol, None, 0) != plan(protocol, None, 1)


def test_errors_are_measured_on_the_test_strings():
    training, test = ("aab", "abb", "bbb", "baa", "bba"), ("aba", "bab", "abb", "bbb")
    summary = perform(Trial(training, test, ("ab", "ccc")))
    separable, one_class = summary.runs
    assert (separable.greedy_word, separable.positive) == ("ab", 3 / 4)
    assert (separable.errors["greedy"], separable.errors["majority"]) == (0, 3 / 4)
    assert separable.errors["svm"] < 3 / 4
    assert (one_class.greedy_word, set(one_class.errors.values())) == (None, {0})
    assert (summary.errors["majority"], summary.greedy_exact) == (3 / 8, 1)


@pytest.mark.parametrize(
    "settings",
    [{"alphabet": "a"}, {"alphabet": "aab"}, {"alphabet": "AB"}, {"lengths": (501,)}],
)
def test_unusable_settings_are_refused(settings):
    with pytest.raises(InputError):
        Protocol(**settings)
