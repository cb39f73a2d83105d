"""Where the strings and labels of a file are found, and the whole of what a refusal advises."""

import pytest

from limitcheck.checkers.experiments.labelled_strings import parse_labelled_strings
from limitcheck.checkers.experiments.labels import LabelledStrings, Labels
from limitcheck.spec import InputError, Table, limits
from limitcheck.spec.formats import parse_class
from limitcheck.spec.formats.descriptions import describe_class
from limitcheck.spec.formats.pattern_notation import parse_pattern
from support.errors import refusal

EXAMPLES = (("ab", True), ("ba", False))


@pytest.mark.parametrize(
    ("text", "options", "layout"),
    [
        ("ab,1\nba,0", {}, "column 1, labels in column 2"),
        ("Title\n1,ab\n0,ba", {}, "column 2, labels in column 1"),
        ("Y,x\n1,ab\n0,ba", {}, "column 2 (x), labels in column 1 (Y)"),
        ("0,ab,1\n1,ba,0", {"label_column": "3"}, "column 2, labels in column 3"),
        ("1,ab,yes\n2,ba,no", {}, "column 2, labels in column 3"),
        ("ab,ba\nab,1\nba,0", {"label_column": " BA"}, "column 1 (ab), labels in column 2 (ba)"),
        (f"{'w' * 41},y\nab,1\nba,0", {}, f"column 1 ({'w' * 40}), labels in column 2 (y)"),
    ],
)
def test_the_layout_names_the_columns_that_were_read(text, options, layout):
    found = parse_labelled_strings(text, **options)
    negative = "no" if "no" in text else "0"
    assert found == LabelledStrings(EXAMPLES, f"strings in {layout}", negative=negative)


def test_a_tab_is_the_separator_when_another_would_fit_as_well():
    assert parse_labelled_strings("1\ta,0\n0\tb,1").examples == (("a,0", True), ("b,1", False))


def test_long_abbadingo_symbols_become_letters_in_numerical_order():
    assert parse_labelled_strings("1 2\n1 2 10 9") == LabelledStrings(
        (("\1\0", True),), "Abbadingo format", {"\0": "9", "\1": "10"}
    )
    assert parse_labelled_strings("2 2\n1 2 a b\n# note\n0 2 b a") == LabelledStrings(
        EXAMPLES, "Abbadingo format", negative="0"
    )


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (" \n", {}, "the file is empty"),
        ("sep=,\nab,cd", {}, f"no row has a label; write {Labels()}"),
        ("sep=,\nx,label", {}, f"no row has a label; write {Labels()}"),
        ("sep=,\nx,label\nx,label", {}, "there are no examples under the header"),
        ("sep=,\n1\n0", {}, "no column of strings found"),
        ("sep=,\nx,label\nab,", {}, f"line 3: the label is missing; write {Labels()}"),
        (f"ab,1\nba,{'z' * 41}", {}, f"line 2: '{'z' * 40}' is not a label; write {Labels()}"),
        (
            "ab,cd,1\nba,dc,0",
            {},
            "column 1 or column 2 could hold the strings; "
            "choose with --string-column 1 or --string-column 2",
        ),
        (
            "ab,1\nba,0",
            {"string_column": "2", "label_column": "2"},
            "column 2 cannot hold both strings and labels",
        ),
        ("x,y\nab,1", {"string_column": "3"}, "unknown column '3'; choose from x, y, 1, 2"),
        (
            "1,ab\n0,ba\n1,a,b",
            {},
            "line 3: 3 cells, where 2 are expected; "
            "put quotes round a string that holds the separator",
        ),
        (
            "aa,2\nab,1\nba,0",
            {},
            f"line 1: '2' is not a label ({Labels()}); "
            "if this is no example, name the columns 'string' and 'label' in a header",
        ),
        ("1,ab\n0", {}, 'line 2: the string is missing; write "" for the empty one'),
        (
            "1,\n1,12\n0,1.1E+20",
            {},
            "line 3: '1.1E+20' looks like digits that a spreadsheet has rounded; "
            "import the column as text and save it again",
        ),
        (
            'ab,1\n"ba,0',
            {},
            "line 2: a quote does not close at the end of its cell; "
            'put the whole cell in quotes, and write each " in it as ""',
        ),
        (
            "ab\nba",
            {},
            f"no labelled strings found; each row needs a string and a label ({Labels()}), "
            "with a comma, semicolon or tab between them",
        ),
        (
            "1,a;0",
            {},
            "both ',' and ';' could separate the columns; add a first line sep=, or sep=;",
        ),
        (
            "a,0\nb,-1",
            {},
            "line 1 has the label 0 and line 2 has -1; "
            "write all negatives in one way, and remove any rows without a label",
        ),
        ("1 2 a b", {}, "the Abbadingo format starts with a line of counts: strings, then symbols"),
        ("\n2 2\n1 1 a", {}, "line 2 announces 2 strings, but 1 follow"),
        ("\n1 1\n1 2 a b", {}, "line 2 announces 1 symbols, but 2 occur"),
        (
            "1 2\n1 2 a",
            {},
            "line 2: expected a label, a length and that many symbols with spaces between them, "
            "not '1 2 a'",
        ),
        (
            "1 1\n-1 1 a",
            {},
            "every label is -1, which marks an unlabelled test string in this format",
        ),
    ],
)
def test_a_refusal_gives_the_line_and_the_remedy(text, options, message):
    assert refusal(parse_labelled_strings, text, **options) == message


def strings(alphabet="ab", **hypotheses):
    return {"alphabet": alphabet, "hypotheses": hypotheses}


def test_a_class_of_strings_in_words():
    either = {"any": [{"regex": "a*"}, {"all": [{"shuffle": "b"}]}]}
    hypotheses = parse_class(strings(["b", "a"], f={"all": [either, {"not": {"regex": "a"}}]}))
    condition = '(matches "a*" or has the subsequence "b") and not (matches "a")'
    assert describe_class(hypotheses) == (
        'Points are the strings over the letters "ba". The class is:',
        Table(("hypothesis", "the string"), (("f", condition),)),
    )


@pytest.mark.parametrize(
    ("alphabet", "message"),
    [
        (
            "a-z",
            'write every letter, without separators or ranges, as in "abc"; '
            'if these all are letters, list them, as in ["a", "-", " "]',
        ),
        (["ab"], 'give the letters in quotes, one character each: "ab" or ["a", "b"]'),
        ("", "give at least one letter"),
        ("aba", "'a' is given twice"),
        (["\t"], r"'\t' is not printable"),
        ("a" * 257, "257 letters is over the limit of 256"),
    ],
    ids=["range", "word", "empty", "twice", "tab", "many"],
)
def test_a_bad_alphabet_is_explained(alphabet, message):
    assert refusal(parse_class, strings(alphabet)) == f"alphabet: {message}"


def test_classes_of_strings_are_held_to_the_limits(monkeypatch):
    monkeypatch.setattr(limits, "HYPOTHESES", 1)
    monkeypatch.setattr(limits, "NESTING", 2)
    monkeypatch.setattr(limits, "FORMULA_CHARACTERS", 1)
    a = {"shuffle": "a"}
    assert refusal(parse_class, strings(f=a, g=a)) == "2 hypotheses is over the limit of 1"
    assert refusal(parse_class, strings(f={"not": a})) == (
        "hypotheses: 3 levels of tables and lists is over the limit of 2"
    )
    assert refusal(parse_pattern, "aa", "a") == "2 characters in a pattern is over the limit of 1"


@pytest.mark.parametrize(
    "text",
    [
        "x,y\nab,y\nba,n",
        "sequence,positive\nab,1\nba,0",
        "name,positive\nab,true\nba,false",
        "Text,Positive\nab,positive\nba,negative",
        '"string" "label"\n"1" "ab" TRUE\n"2" "ba" FALSE',
        '"s" "ok"\n"first" "ab" TRUE\n"second" "ba" FALSE',
        "string\tlabel\n7\tab\tTRUE\n3\tba\tFALSE",
        '"","string","label"\n"1","ab",TRUE\n"2","ba",FALSE',
        ">s0|1\nab\n>s1|0\nb\na\n",
        ";note\n>s0 label=1 len=2\nab\n\n>s1 label=0\nba",
        "@r1 yes\nab\n+\n@@\n@r2 no\nba\n+r2\n>I\n",
    ],
)
def test_headers_row_names_and_sequence_files_give_the_clean_result(text):
    assert parse_labelled_strings(text).examples == (("ab", True), ("ba", False))


def test_a_first_row_that_could_be_a_header_or_an_example_is_refused():
    with pytest.raises(InputError, match="line 1 could be a header or an example"):
        parse_labelled_strings("x,y\nxz,n\nzx,y")
    for settled in ("string,label\nx,y\nxz,n", "x,1\nxz,0"):
        assert parse_labelled_strings(settled).examples == (("x", True), ("xz", False))
