"""Saved failures are judged again from their answers, and damaged files end cleanly."""

import json

import pytest
from hypothesis import given

from limitcheck.checkers.conformance.selection import read_known_failures
from limitcheck.questions.conformance_run import Conformance
from limitcheck.spec import InputError, Outcome
from limitcheck.spec.formats.documents import validate
from support.commands import STORED
from support.damage import damaged

TEXT = (STORED / "format-1/saved/conformance.json").read_text(encoding="utf-8")


def replay_failures(data):
    ((_, judgement),) = validate(Conformance, data).replay()
    return judgement


def test_a_document_is_written_as_it_was_read():
    data = json.loads(TEXT)
    written = validate(Conformance, data).data()
    assert written["failures"] == data["failures"]
    assert all(written["suites"][n].items() >= old.items() for n, old in data["suites"].items())


def saved(suite, **changes):
    data = json.loads(TEXT)
    data["failures"] = [f | changes for f in data["failures"] if f["suite"] == suite]
    return data


@pytest.mark.parametrize(
    ("suite", "right"),
    [
        ("dimension", {"value": 0}),
        ("closure", {"closure": []}),
        ("generator", {"output": 1}),
        ("subsequence", {"index": None}),
        ("sq-learner", {"pattern": []}),
    ],
)
def test_recorded_answers_are_judged_again(suite, right):
    assert replay_failures(saved(suite)).outcome is Outcome.HOLDS
    earlier = saved(suite)["failures"][0]["answers"][:-1]
    for last, outcome in [(json.dumps(right), Outcome.VIOLATED), (None, Outcome.VACUOUS)]:
        assert replay_failures(saved(suite, answers=[*earlier, last])).outcome is outcome


def test_a_file_without_failures_confirms_nothing():
    assert replay_failures(saved("none")).outcome is Outcome.VACUOUS


@given(damaged({"failures": json.loads(TEXT)["failures"]}))
def test_a_damaged_file_is_judged_or_refused(changes):
    document = json.loads(TEXT) | changes
    try:
        assert replay_failures(document).steps
    except InputError as error:
        assert "failures" in str(error)


def test_known_failures_are_read_as_people_save_them(tmp_path):
    path = tmp_path / "known.txt"
    path.write_bytes(b'\xef\xbb\xbf# why\r\n\r\n "closure/*" \r\ndimension/triple # slow\r\n')
    assert read_known_failures(path) == ["closure/*", "dimension/triple"]
    path.write_text("\ndimension/tripel\n")
    with pytest.raises(InputError, match=r"line 2: .* did you mean 'dimension/triple'"):
        read_known_failures(path)
