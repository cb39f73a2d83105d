import re
from itertools import product

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from limitcheck.spec import InputError
from limitcheck.spec.formats.pattern_notation import parse_pattern
from limitcheck.spec.formats.regexes import parse_regex
from limitcheck.spec.shuffle.patterns import show_pattern
from support.errors import refusal

ALPHABET = "aA1"
WORDS = ["".join(word) for size in range(5) for word in product(ALPHABET, repeat=size)]
ATOMS = [*ALPHABET, "", ".", "[a1]", "[^a]", "[a-z]", r"\d", r"\D", r"[^\d]", "^", "$", r"\Z"]
REPEATS = ["*", "+", "?", "*?", "+?", "{2}", "{,2}", "{2,}", "{1,2}?", "{0}"]
regexes = st.recursive(
    st.sampled_from(ATOMS),
    lambda parts: st.one_of(
        st.builds("{}{}".format, parts, parts),
        st.builds("({}|{})".format, parts, parts),
        st.builds("(?:{}){}".format, parts, st.sampled_from(REPEATS)),
        st.builds("(?{}:{})".format, st.sampled_from(["i", "-i", "s", "m", "a"]), parts),
    ),
    max_leaves=6,
)


@given(regexes)
@example("(?i)a[^a]")
@example("(?x) a 1*  # comment")
@example("$^")
@example("a$1?")
@example("(^a|1)*")
@example("(a*1)?")
@example("(a|1*)A*")
@example("(?P<name>a)|(?#note)")
def test_a_regex_means_what_fullmatch_means(text):
    language = parse_regex(text, ALPHABET)
    expected = [word for word in WORDS if re.fullmatch(text, word)]
    assert [word for word in WORDS if word in language] == expected
    assert language.first(len(expected)) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (r"(a*)b\1", "back-references are not regular"),
        ("(?P<x>a)(?P=x)", "back-references are not regular"),
        ("(a)?(?(1)b|a)", "conditions"),
        ("(?=a).*", "use `all` and `not`"),
        (".*(?<!a)", "use `all` and `not`"),
        ("a*+", "possessive"),
        ("(?>a)", "atomic"),
        (r"\ba", "word boundaries"),
        ("ac*", "the letter 'c' is not in the alphabet 'ab'"),
        ("a | b", "the letter ' ' is not in"),
        ("[ac]", "the letter 'c'"),
        ("[^c]", "the letter 'c'"),
        ("A", "the letter 'A'"),
        (r"\d", "has no letter of the alphabet"),
        ("[x-z]", "has no letter of the alphabet"),
        ("[[:alpha:]]", "not a valid regex"),
        ("(a", "not a valid regex: missing )"),
        ("a{99999999999}", "not a valid regex"),
        ("(" * 2000 + ")" * 2000, "nested too deeply"),
        ("(a{1000}){1000}", "over the limit of 20,000 states"),
        ("(){4000000000}", "over the limit of 20,000 states"),
        ("a" * 20_001, "over the limit of 20,000"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals_name_the_cause(text, cause):
    assert cause in refusal(parse_regex, text, "ab")


def test_a_regex_that_is_slow_to_make_deterministic_is_refused(monkeypatch):
    monkeypatch.setattr("limitcheck.spec.formats.regexes.REGEX_STEPS", 10_000)
    assert "over the limit of 10,000 steps" in refusal(parse_regex, ".*a.{30}", "ab")


@given(st.text("ab()[]{}|*+?^$\\.,-12:<=!#PixLuZ", max_size=10))
def test_any_text_is_refused_or_read_as_re_reads_it(text):
    try:
        language = parse_regex(text, "ab1")
    except InputError:
        return
    for word in ("", "a", "b", "1", "ab", "aa", "ba1"):
        assert (word in language) == bool(re.fullmatch(text, word))


def test_patterns():
    assert parse_pattern("a[bc]a", "abc") == ({"a"}, {"b", "c"}, {"a"})
    assert parse_pattern("", "abc") == ()
    assert parse_pattern(r"\[[\]\\]", "[]\\") == ({"["}, {"]", "\\"})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a[b", "unexpected '[' at character 2"),
        ("a[]", "unexpected '[' at character 2"),
        ("ab]", "unexpected ']' at character 3"),
        ("[a[b]]", "unexpected '[' at character 1"),
        ("a\\", "at character 2"),
        ("[a-c]", "the letter '-' is not in the alphabet"),
        ("a*", "the letter '*' is not in the alphabet"),
    ],
)
def test_bad_patterns_are_refused(text, cause):
    assert cause in refusal(parse_pattern, text, "abc")


@given(st.text("abc[]\\ \n", max_size=8))
def test_any_text_is_refused_or_is_a_pattern_that_prints_back(text):
    try:
        pattern = parse_pattern(text, "abc")
    except InputError:
        return
    assert parse_pattern(show_pattern(pattern).replace("λ", ""), "abc") == pattern


@pytest.mark.parametrize("anything", [r"[^\n]", r"[^\r\n]", r"[^\s]", r"[^ \t]", r"\S"])
def test_excluding_white_space_leaves_every_letter(anything):
    assert parse_regex(f"a{anything}*", "ab").equals(parse_regex("a[ab]*", "ab"))
