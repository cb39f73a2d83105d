"""Workers stop when told, and how they ended is never mistaken for an answer."""

import os
import signal
import subprocess
import sys
import time

import pytest

from limitcheck.checkers.runner.deadlines import Deadline, Stopped, current_deadline
from limitcheck.checkers.runner.processes import call, follow
from limitcheck.spec import InputError
from limitcheck.spec.errors import InternalError
from support.tasks import ending_when


def report_then_block():
    yield os.getpid()
    time.sleep(600)


def die():
    os.kill(os.getpid(), signal.SIGKILL)


def fail(error):
    raise error


def test_a_blocked_worker_is_killed_and_what_it_said_is_kept():
    items = []
    with pytest.raises(Stopped, match="time ran out"):
        for item in follow(ending_when(lambda: items), report_then_block):
            items.append(item)
    with pytest.raises(ProcessLookupError):
        os.kill(items[0], 0)


def test_a_job_sees_the_deadline_of_its_caller_and_may_print_long_integers():
    assert call(Deadline(900), lambda: current_deadline(5).seconds) == 900
    assert call(Deadline(), lambda: current_deadline(5).seconds) is None
    assert current_deadline(5).seconds == 5
    assert call(Deadline(), lambda: len(str(10**5000))) == 5001


def test_a_killed_worker_gives_no_answer():
    with pytest.raises(Stopped, match="killed"):
        call(Deadline(), die)


@pytest.mark.parametrize(
    ("raised", "seen"),
    [(InputError("x"), InputError), (MemoryError(), Stopped), (KeyError("x"), InternalError)],
)
def test_errors_keep_their_meaning(raised, seen):
    with pytest.raises(seen):
        call(Deadline(), fail, raised)


STARTERS = ["[call(Deadline(), abs, -3)]", "[a for _, a in Pool(jobs=1).run(abs, [-3])]"]
SCRIPT = """
import multiprocessing, os, signal, time
from limitcheck.checkers.runner.pools import Pool
from limitcheck.checkers.runner.deadlines import Deadline
from limitcheck.checkers.runner.processes import call
multiprocessing.set_start_method({method!r})
{set_up}
print({starter})
"""
KILLED_AT_THE_FORK = """
def abs(_):
    time.sleep(600)

def outlive(parent=os.getpid()):
    os.kill(parent, signal.SIGKILL)
    while os.getppid() == parent:
        time.sleep(0.01)

os.register_at_fork(after_in_child=outlive)
"""


def run_script(**parts):
    """This returns only when every process that shares the script's output has ended."""
    command = [sys.executable, "-c", SCRIPT.format(**parts)]
    return subprocess.run(command, capture_output=True, text=True, timeout=500)


@pytest.mark.parametrize("starter", STARTERS)
def test_a_worker_ends_if_its_parent_was_killed_before_it_began(starter):
    done = run_script(method="fork", set_up=KILLED_AT_THE_FORK, starter=starter)
    assert (done.returncode, done.stderr) == (-signal.SIGKILL, "")


@pytest.mark.parametrize("starter", STARTERS)
@pytest.mark.parametrize("method", ["spawn", "forkserver"])
def test_workers_answer_under_any_start_method(method, starter):
    assert run_script(method=method, set_up="", starter=starter).stdout == "[3]\n"
