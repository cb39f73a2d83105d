"""Workers stop when told, and how they ended is never mistaken for an answer."""

import os
import signal
import time

import pytest

from limitcheck.checkers.runner.processes import Deadline, Stopped, call, follow
from limitcheck.spec import InputError
from limitcheck.spec.errors import InternalError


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
        for item in follow(Deadline(2), report_then_block):
            items.append(item)
    with pytest.raises(ProcessLookupError):
        os.kill(items[0], 0)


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
