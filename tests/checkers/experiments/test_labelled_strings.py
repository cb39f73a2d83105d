import csv
import io
import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from limitcheck.checkers.experiments.labelled_strings import (
    load_labelled_strings,
    parse_labelled_strings,
)
from limitcheck.spec import InputError

EXAMPLES = (("007", True), ("NA", False), ("", False), ("70", True))
CLEAN = "007,1\nNA,0\n,0\n70,1\n"

SAVED = {
    "clean": CLEAN,
    "header": "string,label\n" + CLEAN,
    "own names": "Code,Spam?\n" + CLEAN,
    "x and y": "x,y\n" + CLEAN,
    "spreadsheet": "\ufeffString;Label\r\n007;TRUE\r\nNA;FALSE\r\n;FALSE\r\n70;TRUE\r\n;\r\n;\r\n",
    "sep line": "sep=|\n" + CLEAN.replace(",", "|"),
    "tabs": CLEAN.replace(",", "\t"),
    "spaces": '007 1\nNA  0\n"" 0\n70 1',
    "label first": "+1,007\n−1,NA\n-1,\n1.0,70\n",
    "typed": 'Yes, 007\nno, "NA"\nNO,\nyes, 70\n',
    "y and n": "007,y\nNA,n\n,N\n70,Y\n",
    "padded": "007 , 1\nNA  , 0\n    , 0\n70  , 1\n",
    "titles": "My data,\nVersion,1\n\nstring,label\n" + CLEAN,
    "title only": "# my data\n\n" + CLEAN,
    "quotes": '"007","1"\n"NA","0"\n"","0"\n"70","1"\n',
    "kept as text": '"=""007""",1\nNA,0\n,0\n"=""70""",1\n',
    "empty columns": ",007,1,\n,NA,0,\n,,0,\n,70,1,\n",
    "row numbers": ",code,spam\n0,007,1\n1,NA,0\n2,,0\n3,70,1\n",
    "more columns": 'note,label,string,seen\n"a\nb",1,007,0\n,0,NA,1\nc,0,,1\nd,1,70,0\n',
    "joined files": "string,label\n007,1\nNA,0\nstring,label\n,0\n70,1\n",
    "abbadingo": "4 4\n1 3 0 0 7\n0 2 N A\n0 0\n1 2 7 0\n",
    "abbadingo typed": "\ufeff# mine\r\n4\t4\r\n\r\n+1\t3 0 0 7 \r\n-1 2 N A\r\n-1 0\r\n1  2 7 0",
}

REFUSED = [
    ("", "the file is empty"),
    ("ab\nba\n", "no labelled strings found"),
    ("0,1\n1,0\n", "choose with --label-column 1 or --label-column 2"),
    ("ab,ba,1\nbb,aa,0\n", "choose with --string-column 1 or --string-column 2"),
    ("ab,1\nba,0\nbb,maybe\n", "line 3: 'maybe' is not a label"),
    ("bb,maybe\nab,1\nba,0\n", "line 1: 'maybe' is not a label"),
    ("bb,\nab,1\nba,0\n", "line 1: '' is not a label"),
    ("string,label\nbb,\nab,1\n", "line 2: the label is missing"),
    ("string,label\n(text),-\nab,1\nba,0\n", "line 2 has the label - and line 4 has 0"),
    ("code,spam\nbb,2\nab,1\nba,0\n", "line 2: '2' is not a label"),
    ("string,label\n1,1\n0,2\n", "line 3: '2' is not a label"),
    ("ab,1\nba,0\nbb,-1\n", "line 2 has the label 0 and line 3 has -1"),
    ("1,ab\n0,ba\n1,a,b\n", "line 3: 3 cells, where 2 are expected"),
    ("1,ab\n0,ba\n1\n", "line 3: the string is missing"),
    ('ab,1\n"ba,0\nbb,0\n', "line 2: a quote does not close"),
    ('ab,1\n"ba,0\nbb",0\n', "line 2: the string runs over a line break"),
    ("1;a,0\n0;b,1\n", "could separate the columns"),
    ("0110,1\n1.01E+11,0\n", "line 2: '1.01E+11' looks like digits"),
    ("a" * 140_000 + ",1\n", "line 1: a cell is over the limit"),
    ("1," * 101, "102 columns is over the limit"),
    ("3 2\n1 1 0\n0 1 1\n", "announces 3 strings, but 2 follow"),
    ("2 1\n1 1 0\n0 1 1\n", "announces 1 symbols, but 2 occur"),
    ("2 2\n1 1 0\n0 3 1 1\n", "line 3: expected a label, a length"),
    ("2 2\n-1 1 0\n-1 1 1\n", "unlabelled test string"),
    ("1 2 0 1\n0 2 1 1\n", "line of counts"),
]


@pytest.mark.parametrize("name", SAVED)
def test_a_file_as_people_save_it_gives_the_clean_files_examples(name, tmp_path):
    path = tmp_path / "data"
    path.write_bytes(SAVED[name].encode())
    assert load_labelled_strings(path).examples == EXAMPLES


@pytest.mark.parametrize(("text", "message"), REFUSED, ids=[message for _, message in REFUSED])
def test_a_faulty_or_ambiguous_file_is_refused_with_the_cause(text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        parse_labelled_strings(text)


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("0,1\n1,0\n", {"label_column": "2"}),
        ("0,1\n1,0\n", {"string_column": "1"}),
        ("good,bits\n1,0\n0,1\n", {"label_column": "Good"}),
        ("label,bits\n1,0\n0,1\n", {}),
        ("string,good\n0,1\n1,0\n", {}),
    ],
)
def test_an_option_or_a_header_settles_which_binary_column_is_the_label(text, columns):
    assert parse_labelled_strings(text, **columns).examples == (("0", True), ("1", False))


def test_binary_strings_are_not_labels_and_two_numbers_are_not_always_abbadingo():
    assert parse_labelled_strings("10\t1\n01\t0\n").examples == (("10", True), ("01", False))
    assert parse_labelled_strings("1 0\n0 01\n").examples == (("0", True), ("01", False))


def test_spaces_are_letters_where_strings_have_them_inside():
    assert parse_labelled_strings("a b,1\n a,0\n").examples == (("a b", True), (" a", False))


def test_an_accented_letter_is_one_letter_however_it_was_saved():
    assert parse_labelled_strings("e\u0301,1\n").examples == (("\xe9", True),)


def test_abbadingo_symbols_may_be_longer_than_a_character():
    data = parse_labelled_strings("2 12\n1 2 10 1\n0 3 1 0 1\n")
    spelt = [[data.symbols[letter] for letter in string] for string, _ in data.examples]
    assert spelt == [["10", "1"], ["1", "0", "1"]]


@given(
    st.lists(st.tuples(st.text('ab01,;|"', max_size=5), st.booleans()), min_size=1, max_size=6),
    st.sampled_from(",;\t"),
    st.booleans(),
)
def test_what_a_csv_writer_saves_is_read_back_or_refused(examples, separator, header):
    file = io.StringIO()
    rows = [("string", "label")] * header + [(string, int(label)) for string, label in examples]
    csv.writer(file, delimiter=separator, lineterminator="\n").writerows(rows)
    try:
        assert list(parse_labelled_strings(file.getvalue()).examples) == examples
    except InputError as error:
        assert not header and re.search("could|no column of strings", str(error))


@given(
    st.lists(st.sampled_from([*'01-ay,;\t "\n\n\r\0²', "label", "string", "sep=", "2 2\n"])),
    st.sampled_from([None, None, "1", "3", "label", ""]),
    st.sampled_from([None, None, "1", "2", "string"]),
)
def test_any_text_gives_examples_or_an_input_error(pieces, label, string):
    with suppress(InputError):
        text = "".join(pieces)
        assert parse_labelled_strings(text, label_column=label, string_column=string).examples
