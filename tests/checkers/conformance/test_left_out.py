"""However a program keeps most of its cases from being judged, it does not pass."""

import json
import sys
from xml.etree import ElementTree

import pytest

import limitcheck as lc
from limitcheck.checkers.conformance import assert_conforms
from support.commands import run
from support.zoo import Variant

example = Variant("example").module()
SKIPPER = """import json, sys
for line in sys.stdin:
    request = json.loads(line)
    if request["op"] == "hello": reply = {"protocol": 1, "suites": ["dimension"]}
    elif len(request["class"]) == 1: reply = {"value": 0}
    else: reply = {"skip": "not written yet"}
    print(json.dumps(reply), flush=True)
"""
COMMAND = [sys.executable, "-ISc", SKIPPER]
PATIENT = {"timeout": None, "startup_timeout": None, "reply_timeout": None}


def unknown(**arguments):
    with pytest.raises(AssertionError, match=r"^Unknown\.") as caught:
        assert_conforms(**{"draws": 0, **arguments})
    return str(caught.value)


def skipping(wanted):
    def dimension(sets, noise):
        if not wanted(sets):
            raise NotImplementedError("not written yet")
        return example.dimension(sets, noise)

    return dimension


def test_the_command_exits_with_3_if_most_cases_are_skipped():
    waits = ["--timeout", "inf", "--startup-timeout", "inf", "--reply-timeout", "inf"]
    done = run("conform", *waits, "--draws", 0, "--json", "--", *COMMAND, status=3)
    result = json.loads(done.stdout)
    assert (result["passed"], result["verdict"]) == (False, "unknown")
    assert "could not judge 25 of 26 cases" in result["summary"]


def test_a_few_skips_pass_and_are_counted():
    text = assert_conforms(dimension=skipping(lambda sets: len(sets) < 12), draws=0)
    assert text.startswith("Passed: 25 cases right, 1 skipped.")


def test_skips_pass_once_they_are_listed_but_never_as_a_plain_pass():
    arguments = {"dimension": skipping(lambda sets: len(sets) == 1), "draws": 0}
    assert "not written yet" in unknown(**arguments)
    assert "could not judge 23 of 24" in unknown(**arguments, known_failures="dimension/two-*")
    text = assert_conforms(**arguments, known_failures="dimension")
    assert text.startswith("No new failure: 1 case right, 25 skipped.")


def test_a_suite_that_judged_nothing_is_no_pass_even_if_listed():
    nothing = skipping(lambda sets: False)
    assert "judged nothing" in unknown(dimension=nothing, known_failures="dimension")


def test_another_suite_does_not_make_up_the_numbers():
    text = unknown(dimension=skipping(lambda sets: len(sets) == 1), match=example.match, draws=40)
    assert "The suite dimension could not judge" in text


@pytest.mark.parametrize("name", ["sq_learner", "Generator", "noisylimit"])
def test_a_misspelt_suite_does_not_go_untested(name):
    def program(request):
        if request["op"] == "hello":
            return {"protocol": 1, "suites": ["subsequence", name]}
        return {"index": example.match(request["pattern"], request["string"])}

    with pytest.raises(AssertionError, match=r"^Unknown\. Its hello does not offer"):
        assert_conforms(program, draws=0)
    assert assert_conforms(program, draws=0, cases="subsequence").startswith("Passed")


def promising(thresholds):
    class Promising(example.Generator):
        def __init__(self, sets):
            super().__init__(sets)
            self.thresholds = thresholds(self.lines)

    return Promising


@pytest.mark.parametrize(
    "thresholds",
    [
        lambda lines: [10**6] * 4 if lines else None,
        lambda lines: [] if lines else None,
        lambda lines: [example.highest(lines, 0) + 1, *[10**6] * 99],
    ],
    ids=["out-of-reach", "no-level", "out-of-reach-with-noise"],
)
def test_promises_that_leave_most_games_owing_nothing_are_no_pass(thresholds):
    assert "generator could not judge" in unknown(generator=promising(thresholds))


def test_a_pass_by_its_own_thresholds_says_so_first():
    later = promising(lambda lines: [example.highest(lines, 0) + 9])
    text = assert_conforms(generator=later, cases="generator/noise-*")
    assert text.startswith("Passed: 2 cases right, 2 of them only by its own thresholds.")


def test_a_generator_in_the_limit_may_not_choose_its_games():
    def choosy(holds):
        if not holds(0, 0):
            raise NotImplementedError("too hard")
        return example.LimitGenerator(holds)

    cases = ["limit/first-hypothesis", "limit/multiples", "limit/repeats"]
    assert "could not judge 1 of 3" in unknown(limit_generator=choosy, cases=cases)


def test_junit_shows_generated_cases_as_skipped_if_any_were(tmp_path):
    answer = lc.conform(COMMAND, case="*/drawn", junit=tmp_path / "junit.xml", **PATIENT)
    assert answer.suites["dimension"].passed > 0
    root = ElementTree.parse(tmp_path / "junit.xml").getroot()
    assert set(root.attrib) == {"name", "tests", "failures", "errors"}
    assert root.get("errors") == "1"
    assert "were not judged" in root.find(".//*[@name='dimension/drawn']/skipped").get("message")
