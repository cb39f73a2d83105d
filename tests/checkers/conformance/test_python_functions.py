"""`lc.conform` and `lc.vectors`, which are what the commands call."""

import shlex
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import limitcheck as lc
from limitcheck.checkers.conformance import assert_conforms
from support.zoo import WRONG, Variant

PATIENT = {"timeout": None, "startup_timeout": None, "reply_timeout": None}


def test_a_failure_prints_saves_replays_and_is_played_again(tmp_path):
    wrong = next(v for v in WRONG if v.name == "closure/empty-is-bottom").command(tmp_path)
    answer = lc.conform(shlex.join(wrong), case="closure/empty", **PATIENT)
    assert (answer.verdict, answer.success) == ("failed", False)
    assert repr(answer) == "<Nonconforming: 1 case failed.>"
    assert 'and it answered "bottom"' in str(answer)
    assert "bottom" in answer._repr_html_()
    answer.save(tmp_path / "saved.json")
    assert lc.replay(tmp_path / "saved.json", timeout=None).confirmed
    assert answer.rerun(wrong, timeout=None).verdict == "failed"
    assert answer.rerun(Variant("example").command(tmp_path), timeout=None).verdict == "passed"


def test_runs_in_several_threads_leave_each_other_alone(tmp_path):
    right = Variant("example").command(tmp_path)

    def verdict(draws):
        return lc.conform(right, suite="subsequence", draws=draws, **PATIENT).verdict

    with ThreadPoolExecutor(2) as threads:
        assert list(threads.map(verdict, [0, 100])) == ["passed", "passed"]


@pytest.mark.parametrize("option", ["junit", "transcript"])
def test_no_output_replaces_an_input(tmp_path, option):
    command, known = Variant("example").command(tmp_path), tmp_path / "known.txt"
    known.write_text("closure/empty")
    for path in (command[-1], known):
        with pytest.raises(lc.InputError, match="is an input"):
            lc.conform(command, known_failures=known, **{option: path})
    assert known.read_text() == "closure/empty"


@pytest.mark.parametrize(
    ("command", "options", "message"),
    [
        (len, {}, "a command is a list"),
        ("", {}, "a command is a list"),
        ("true", {"reply_timeout": 0}, "positive number of seconds"),
        ("true", {"patience": "2"}, "a factor from 1"),
        ("true", {"known_failures": "missing.txt"}, "cannot be read"),
    ],
)
def test_bad_arguments_are_refused(command, options, message):
    with pytest.raises(lc.InputError, match=message):
        lc.conform(command, **options)


def test_vectors_says_what_it_wrote(tmp_path):
    written = lc.vectors(tmp_path, timeout=None)
    assert written.files[str(tmp_path / "dimension.json")] == 26
    assert set(written.files) == set(map(str, tmp_path.rglob("*.json")))


def test_a_function_that_exits_fails_and_does_not_end_the_test_with_status_0():
    with pytest.raises(AssertionError, match="SystemExit"):
        assert_conforms(match=lambda pattern, string: sys.exit(0), cases="*/gap")


def test_a_right_output_may_have_more_digits_than_python_usually_prints():
    before = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(4300)
    try:
        summary = assert_conforms(
            generator=lambda sets: lambda examples: 10**5000 + 1, cases="*/first-round"
        )
        assert summary.startswith("Passed") and sys.get_int_max_str_digits() == 4300
    finally:
        sys.set_int_max_str_digits(before)
