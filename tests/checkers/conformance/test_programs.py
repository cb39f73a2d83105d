"""Broken programs, each a few lines of Python."""

import sys
from functools import partial

import pytest

from limitcheck.checkers.conformance.programs import Timeouts
from limitcheck.checkers.conformance.results import Examination
from limitcheck.checkers.conformance.running import examine, run_program
from limitcheck.checkers.conformance.selection import Selection

START = "import os, sys, time\nsay = lambda text: print(text, flush=True)\ninput()\n"
HELLO = """'{"protocol": 1, "suites": ["dimension", "subsequence"]}'"""
GREETS = f"{START}say({HELLO})\n"
RIGHT = """input(); say('{"value": 2}')\n"""


def report_on(source, case="dimension/evens-odds", *, startup=20, reply=20):
    report, command = Examination(), [sys.executable, "-ISc", source]
    script = partial(examine, Selection(patterns=[case]))
    for event in run_program(script, command, Timeouts(startup, reply)):
        report.add(event)
    return report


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
        (f"{START}os.close(1); time.sleep(99)", "closed its standard output"),
        (f"{GREETS}{RIGHT}sys.stdin.read(); say('bye')", "`bye` when nothing was asked"),
    ],
)
def test_a_broken_program_fails_with_its_cause(source, message):
    (failure,) = report_on(source).failures
    assert message in "".join(map(str, failure.explanation))


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("time.sleep(99)", "stuck or does not flush"),
        ("""input(); os.write(1, b'{"value": 2}'); input()""", "not followed by a newline"),
        ("""sys.stdin.read(); say('{"value": 2}')""", "flush standard output"),
        ("while True: os.write(2, b'x' * 999); time.sleep(0.001)", "bytes to standard error"),
        (f"{RIGHT}time.sleep(99)", "after its input ended"),
    ],
)
def test_a_silent_program_fails_with_its_cause(source, message):
    (failure,) = report_on(GREETS + source, reply=1).failures
    assert message in failure.reason


def test_a_program_that_stops_reading_does_not_block_us():
    (failure,) = report_on(f"{GREETS}time.sleep(99)", "*/long-string", reply=0.3).failures
    assert "stopped reading" in failure.reason


def test_start_up_has_its_own_timeout():
    assert report_on(f"import time; time.sleep(2)\n{GREETS}{RIGHT}", reply=1.8).passed
    (failure,) = report_on(f"{START}time.sleep(99)", startup=0.2).failures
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
    assert [case["noise"] for _, case in failure.after] == [1]
