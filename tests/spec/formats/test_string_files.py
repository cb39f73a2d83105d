import json
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from limitcheck.spec import InputError
from limitcheck.spec.formats import class_data, load_class, parse_class
from limitcheck.spec.formats.descriptions import describe_class
from limitcheck.strategies.drawn_regular import regular_classes
from support.errors import refusal

FILE = """alphabet = "abc"
[hypotheses]
f = { regex = "a*b?a*" }
h = { all = [{ regex = "a.*" }, { not = { shuffle = "bb" } }] }
g = { shuffle = "a[bc]a" }
"""
ANY = {"f": {"regex": ".*"}}


def nested(depth):
    strings = {"regex": "a*"}
    for _ in range(depth):
        strings = {"all": [strings]}
    return strings


@pytest.mark.parametrize(
    "text",
    [FILE, "\ufeff" + FILE.replace("\n", "\r\n"), FILE.replace('"abc"', '["a", "b", "c"]')]
    + [FILE.replace(key, key.upper()) for key in ("alphabet", "regex", "not")],
)
def test_a_file_of_strings(tmp_path, text):
    (tmp_path / "mine.toml").write_bytes(text.encode())
    hypotheses = load_class(tmp_path / "mine.toml")
    assert {h.name: h.support.first(4) for h in hypotheses} == {
        "f": ["", "a", "b", "aa"],
        "h": ["a", "aa", "ab", "ac"],
        "g": ["aba", "aca", "aaba", "aaca"],
    }
    _, table = describe_class(hypotheses.only(["h"]))
    assert table.rows == (("h", 'matches "a.*" and not (has the subsequence "bb")'),)


@given(regular_classes())
def test_a_class_survives_being_saved(hypotheses):
    again = parse_class(json.loads(json.dumps(class_data(hypotheses))))
    assert all(again.member(h.name).support.equals(h.support) for h in hypotheses.members)


@pytest.mark.parametrize(
    ("alphabet", "hypotheses", "cause"),
    [
        ("a,b", ANY, "alphabet: write every letter, without separators"),
        ("a b", ANY, "without separators"),
        ("a-z", ANY, "or ranges"),
        ("aba", ANY, "'a' is given twice"),
        ("", ANY, "at least one letter"),
        (["ab"], ANY, "one character each"),
        ([0, 1], ANY, "in quotes"),
        (["\n"], ANY, "not printable"),
        ([chr(0x4E00 + i) for i in range(257)], ANY, "over the limit of 256"),
        ("ab", {}, "the class is empty"),
        ("ab", {"f": "a*"}, 'hypotheses.f: expected a table such as { regex = "a*" }'),
        ("ab", {"f": {"regexp": "a*"}}, "did you mean 'regex'?"),
        ("ab", {"f": {"regex": "a*", "shuffle": "a"}}, "exactly one of"),
        ("ab", {"f": {}}, "exactly one of"),
        ("ab", {"f": {"any": []}}, "at least 1 item"),
        ("ab", {"f": {"not": {"regex": "c"}}}, "hypotheses.f: regex 'c': the letter 'c'"),
        ("ab", {"f": {"regex": "a|b"}}, "'f' has the finite support {'a', 'b'}"),
        ("ab", {**ANY, "f ": {"regex": "a*"}}, "differ only in the blanks"),
        ("ab", {"f": nested(100)}, "over the limit of 100"),
        ("ab", {"f": nested(300)}, "over the limit of 100"),
    ],
)
def test_refusals_name_the_place_and_the_cause(alphabet, hypotheses, cause):
    assert cause in refusal(parse_class, {"alphabet": alphabet, "hypotheses": hypotheses})


def test_a_missing_alphabet_is_pointed_out():
    assert "needs the key alphabet" in refusal(parse_class, {"hypotheses": ANY})


def test_built_in_names_may_hold_a_dot():
    assert (1, 0) in load_class("Lemma-3.5").member("without(p=0)").support
    assert "did you mean 'lemma-3.5'?" in refusal(load_class, "lemma-3.6")
    assert "cannot be read" in refusal(load_class, "lemma-3.5.toml")


def test_only_string_classes_import_the_automata_library():
    script = (
        "import sys; from limitcheck.spec.formats import load_class; load_class('tails');"
        "assert 'automata' not in sys.modules"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


KEYS = st.sampled_from(
    [
        "f",
        "g",
        "regex",
        "shuffle",
        "all",
        "any",
        "not",
        "in",
        "size",
        "support",
        "where",
        "optional",
        "parameters",
    ]
)
WORDS = ["", "a*", "ab", "f", "p", "inf", "x > p", "x % 2 == 0", "x == 1", "True", "a, b", "("]
values = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 3) | st.floats() | st.sampled_from(WORDS),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=2),
    max_leaves=4,
)
VALID = [
    {"alphabet": "ab", "members": ["f"], "hypotheses": {"f": {"any": [{"not": {"shuffle": "a"}}]}}},
    {"name": "mine", "members": ["f"], "regions": [{"in": ["f"], "size": "inf"}]},
    {
        "point": "x",
        "domain": "x >= 0",
        "hypotheses": {"f": "x > 1"},
        "families": {"g": {"parameters": "p", "where": "p > 0", "support": "x > p"}},
    },
]


@st.composite
def damaged(draw, data):
    """The data with one value, at any depth, replaced or added."""
    if not isinstance(data, dict | list) or draw(st.integers(0, 7)) == 7:
        return draw(values)
    if isinstance(data, list):
        return [draw(damaged(data[0]))]
    key = draw(st.sampled_from(list(data)) | KEYS)
    return {**data, key: draw(damaged(data.get(key)))}


@given(st.sampled_from(VALID).flatmap(damaged))
def test_damaged_data_of_any_form_is_refused_or_is_a_class_that_can_be_saved(data):
    try:
        hypotheses = parse_class(data)
    except InputError:
        return
    again = parse_class(json.loads(json.dumps(class_data(hypotheses))))
    assert describe_class(again) == describe_class(hypotheses)
