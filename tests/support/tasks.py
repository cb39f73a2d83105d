"""Tasks that go wrong in each way that a pool must survive. Workers import them from here."""

import os
import signal
import sys
import time
from pathlib import Path

import psutil

from limitcheck.checkers.runner.deadlines import Deadline
from limitcheck.spec import InputError


def act(task):
    """Do what the task says. A path means: write the process id there, and block."""
    if isinstance(task, Path):
        task.with_suffix(".draft").write_text(f"{os.getpid()} {os.getppid()}")
        task.with_suffix(".draft").replace(task)
        time.sleep(600)
    match task:
        case "die":
            os.kill(os.getpid(), signal.SIGKILL)
        case "exit":
            sys.exit(0)
        case "vanish":
            os._exit(0)
        case "refuse":
            raise InputError("refused")
        case "dawdle":
            time.sleep(0.3)
    return task


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def eventually(condition):
    """Whether the condition comes to hold. Only a failing test waits for the whole 400 s."""
    for _ in range(8000):
        if condition():
            return True
        time.sleep(0.05)
    return False


def once_started(marker, action):
    """A `Deadline.waiting` that acts once, on the ids of the blocked process and of its parent."""
    done = []

    def waiting():
        if marker.exists() and not done:
            done.append(True)
            action(*map(int, marker.read_text().split()))

    return waiting


def ending_when(condition):
    """A deadline whose time is up once the condition holds, however fast the machine is."""

    class Conditional(Deadline):
        def elapsed(self):
            return self.seconds if condition() else 0

    return Conditional(600)


def interrupt(*ids):
    raise KeyboardInterrupt


def has_ended(marker):
    return eventually(lambda: not is_running(int(marker.read_text().split()[0])))
