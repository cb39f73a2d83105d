"""Labels of the user's own, quotes that are letters, and formats that hold no labels."""

import pytest

from limitcheck.checkers.experiments.labelled_strings import parse_labelled_strings
from limitcheck.checkers.experiments.learning_from_files import learn_file
from limitcheck.spec import InputError

MESSAGES = [("call me now", True), ("see you, ok", False), ("call now", True), ("yes", False)]


def table(layout, positive="spam", negative="ham"):
    return "".join(layout.format(s, positive if label else negative) for s, label in MESSAGES)


@pytest.mark.parametrize("above", ["", "v1\tv2\n", "Messages\n\nlabel\ttext\n"])
@pytest.mark.parametrize(("positive", "negative"), [("spam", "ham"), ("2", "1"), ("no", "yes!")])
def test_any_two_texts_can_be_the_labels(above, positive, negative):
    text = above + table("{1}\t{0}\n", positive, negative)
    read = parse_labelled_strings(text, positive=positive.upper())
    assert (list(read.examples), read.negative) == (MESSAGES, negative)


def test_the_positive_rows_may_all_come_late():
    read = parse_labelled_strings("ab;ham\n" * 2000 + "ba;spam\n", positive="spam")
    assert read.examples == (("ab", False),) * 2000 + (("ba", True),)


@pytest.mark.parametrize(
    ("text", "positive", "cause"),
    [
        (table("{1}\t{0}\n"), None, "--positive ham or --positive spam"),
        (table('"{0}",{1}\n') + "hm,eggs\n", "spam", "line 5: 'eggs' is not a label"),
        (table("{1}\t{0}\n", "A", "a"), "A", "every row has the label 'A'"),
        (table("{1}\t{0}\n"), "eggs", "'eggs' or one other"),
        (">one\nACGT\nAC\n>two\nGG\n", None, "FASTA"),
        ("@one\nACGT\n+\nIIII\n", None, "FASTQ"),
    ],
)
def test_a_refusal_names_its_cause(text, positive, cause):
    with pytest.raises(InputError, match=cause):
        parse_labelled_strings(text, positive=positive)


@pytest.mark.parametrize("quoted", [['"hi" she said', "ok"], ['"open', 'shut"'], ['"open', "ok"]])
def test_quotes_that_enclose_no_cell_are_letters_between_tabs(quoted):
    strings = ["call me", *quoted, "no more"]
    text = "".join(f"{i % 2}\t{string}\n" for i, string in enumerate(strings))
    assert [string for string, _ in parse_labelled_strings(text).examples] == strings


@pytest.mark.parametrize(("positive", "hint"), [(None, "FALSE"), ("false", None)])
def test_a_hint_is_given_when_the_other_label_fits_far_better(positive, hint, tmp_path):
    words = [f"{n:b}"[1:] for n in range(2, 32)]
    path = tmp_path / "data.tsv"
    path.write_text("".join(f"w{w}\t{str(w.count('0') < 2).upper()}\n" for w in words))
    *_, learned = learn_file(path, holdout=0, seed=0, positive=positive)
    assert learned.better_positive == hint
    assert (learned.training.mistakes == 0) == (hint is None)
