"""Broken programs, each a few lines of Python.

No test waits for a clock. A time limit passes only once the program has said that it is `stuck`.
"""

import sys
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

from limitcheck.checkers.conformance import programs
from limitcheck.checkers.conformance.harness import Harness
from limitcheck.checkers.conformance.programs import Program, Timeouts
from limitcheck.checkers.conformance.run_results import RunVerdict
from limitcheck.checkers.conformance.running import examine
from limitcheck.checkers.conformance.selection import CaseSelection

START = """import os, sys, time
say = lambda text: print(text, flush=True)
stuck = lambda: os.close(os.open("stuck", os.O_CREAT))
def hang():
    while True: stuck(); time.sleep(0.01)
input()
"""
HELLO = """'{"protocol": 1, "suites": ["dimension", "subsequence"]}'"""
GREETS = f"{START}say({HELLO})\n"
RIGHT = """input(); say('{"value": 2}')\n"""


@pytest.fixture(autouse=True)
def waits(monkeypatch, tmp_path):
    """The seconds of each time limit that was set."""
    limits = []

    class UntilStuck:
        def __init__(self, seconds):
            limits.append(seconds)
            self.told = False

        @property
        def passed(self):
            """It passes one look late, so that whatever was written before has been read."""
            passed = self.told
            if not passed and Path("stuck").exists():
                Path("stuck").unlink()
                self.told = True
            return passed

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(programs, "Deadline", UntilStuck)
    return limits


def report_on(source, case="dimension/evens-odds"):
    launch = partial(Program, [sys.executable, "-ISc", source], Timeouts(startup=7, reply=5))
    with closing(Harness(launch)) as harness:
        return RunVerdict.of(examine(CaseSelection(patterns=[case]), harness))


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (f"{START}raise ValueError('boom')", "ValueError: boom"),
        (f"{START}os.kill(os.getpid(), 9)", "killed by signal 9"),
        (GREETS, "must keep answering"),
        (f"{START}say('Loading')", "send logs to standard error"),
        (f"{START}say('{{')", "pretty-printing"),
        (f"{START}say('')", "blank line"),
        (f"{START}os.write(1, b'\\xff\\n')", "not UTF-8"),
        (f"{START}while True: os.write(1, b'x' * 9999)", "over 1 MiB"),
        (f"{START}os.close(1); hang()", "closed its standard output"),
        (f"{GREETS}{RIGHT}sys.stdin.read(); say('bye')", "`bye` when nothing was asked"),
    ],
)
def test_a_broken_program_fails_with_its_cause(source, message):
    (failure,) = report_on(source).failures
    assert message in "".join(map(str, failure.explanation))


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("input(); hang()", "stuck or does not flush"),
        ("""input(); os.write(1, b'{"value": 2}'); hang()""", "not followed by a newline"),
        ("""input(); stuck(); sys.stdin.read(); say('{"value": 2}')""", "flush standard output"),
        ("input(); os.write(2, b'x' * 999); hang()", "bytes to standard error"),
        (f"{RIGHT}sys.stdin.read(); hang()", "after its input ended"),
    ],
)
def test_a_silent_program_fails_with_its_cause(source, message):
    (failure,) = report_on(GREETS + source).failures
    assert message in failure.reason


def test_a_program_that_stops_reading_does_not_block_us():
    (failure,) = report_on(f"{GREETS}os.read(0, 1); hang()", "*/long-string").failures
    assert "stopped reading" in failure.reason


def test_start_up_has_its_own_timeout(waits):
    assert report_on(GREETS + RIGHT).passed
    assert waits == [7, 5, 5]
    (failure,) = report_on(f"{START}hang()").failures
    assert "--startup-timeout" in failure.reason


@pytest.mark.parametrize(
    "source",
    [
        f"{GREETS}sys.stderr.write('x' * 10**7)\n{RIGHT}",
        f"{GREETS}if not os.fork(): time.sleep(99)\n{RIGHT}",
        f"{START}os.write(1, b'\\xef\\xbb\\xbf' + {HELLO}.encode() + b'\\r\\n')\n{RIGHT}",
    ],
    ids=["chatty", "grandchild", "bom-crlf"],
)
def test_what_the_protocol_allows_passes(source):
    assert report_on(source).passed


def test_a_failure_that_needs_earlier_cases_keeps_them():
    stateful = f"{GREETS}{RIGHT}for line in sys.stdin: say('{{\"value\": 9}}')"
    (failure,) = report_on(stateful, "dimension/[en][vo][e-]n*").failures
    assert failure.id == "dimension/no-noise"
    assert [earlier.case["noise"] for earlier in failure.after] == [1]


def test_a_program_that_is_left_in_mid_round_is_started_again():
    hello = """'{"protocol": 1, "suites": ["limit"]}'"""
    ask = """json.dumps({"ask": {"hypothesis": 0, "points": [0] * 100_000}})"""
    rounds = f"while True: say({ask}); json.loads(input())['values']"
    source = f"{START}import json; say({hello})\nsys.stdin.readline() or sys.exit()\n"
    report = report_on(f"{source}say('{{}}'); input()\n{rounds}", "limit/first-hypothesis")
    assert (len(report.unsettled), report.failures, report.remarks) == (1, (), ())
