"""A program that offers the suite `attack`, as a generator."""

import sys

import psutil
import pytest

import limitcheck as lc
from limitcheck.checkers.conformance.attacked_programs import AttackedProgram, ProgramFailed
from limitcheck.checkers.conformance.programs import Timeouts
from limitcheck.spec.generation import play
from support.commands import EXAMPLES
from support.programs import program

PATIENT = Timeouts(400, 400)
SCRIPT = """import json, os, sys
for line in sys.stdin:
    request, reply = json.loads(line), {}
    if request["op"] == "hello": reply = {"protocol": 1, "suites": ["attack"], **%s}
    elif request["op"] == "start": start = request
    else: x = request["example"]; reply = %s
    print(json.dumps(reply), flush=True)
"""


def attacked(reply, hello=None, name="progressions", timeouts=PATIENT):
    command = [sys.executable, "-ISc", SCRIPT % (hello or {}, reply)]
    return AttackedProgram(command, lc.load(name).universe, timeouts)


def outputs(generator, examples):
    return [move.output for move in play(generator, examples)]


@pytest.mark.parametrize("language", ["py", "mjs"])
def test_the_examples_play_on_the_grid_with_points_of_any_size(language):
    interpreter = sys.executable if language == "py" else program("node")
    command = [interpreter, str(EXAMPLES / "conformance" / f"implementation.{language}")]
    far = 2**63 + 1
    with AttackedProgram(command, lc.load("rows-and-columns").universe, PATIENT) as player:
        assert outputs(player.start(), [(0, far), (1, far)])[-1] == (2, far)
        assert outputs(player.start(), [(7, 5), (7, 0)])[-1] == (7, 1)


def test_one_process_plays_until_it_breaks_and_none_is_left():
    with attacked('{"output": os.getpid() if x else 1 // 0}') as player:
        (first,) = outputs(player.start(), [1])
        assert outputs(player.start(), [1]) == [first]
        _, crash, later = play(player.start(), [1, 0, 1])
        assert "exited with status 1" in crash.note
        assert "ZeroDivisionError" in crash.note
        assert (later.output, later.note) == (None, crash.note)
        (second,) = outputs(player.start(), [1])
    assert second != first
    assert not psutil.pid_exists(first)
    assert not psutil.pid_exists(second)


def test_an_error_or_a_stray_value_spoils_one_round_only():
    with attacked('[{"error": "not yet"}, {"output": 1.5}, {"output": 9}][x]') as player:
        error, stray, right = play(player.start(), [0, 1, 2])
    assert "not yet" in error.note
    assert "1.5" in stray.note
    assert right.output == 9


def test_the_noise_is_told_only_if_it_is_asked_for():
    reply = '{"output": start.get("noise", 99) + 100 * ("class" in start)}'
    with attacked(reply) as player, attacked(reply, {"needs_noise": True}) as asking:
        assert outputs(player.start(3), [0]) == [99]
        assert outputs(asking.start(3), [0]) == [3]


def test_a_silence_is_marked_as_one():
    with attacked("sys.stdin.read()", timeouts=Timeouts(400, 0.05)) as player:
        with pytest.raises(ProgramFailed, match="no answer within") as caught:
            player.start().observe(0)
        assert caught.value.hung


def test_a_skip_is_no_verdict():
    with attacked('{"skip": "too big"}') as player, pytest.raises(lc.Stopped, match="too big"):
        player.start().observe(0)


@pytest.mark.parametrize(
    ("hello", "message"),
    [
        ({"suites": ["generator"]}, '"attack" among its suites'),
        ("undefined", "(?s)hello.*NameError"),
    ],
)
def test_a_program_that_cannot_be_attacked_is_bad_input(hello, message):
    with pytest.raises(lc.InputError, match=message), attacked("{}", hello):
        pass
