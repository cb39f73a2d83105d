"""Running one pickled job in a new interpreter, on behalf of a worker that cannot fork.

A Dask worker is daemonic and has threads. Z3 and isl are not thread-safe, and a thread cannot be
killed, so nothing is computed in the worker itself.
"""

import hashlib
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile

from limitcheck.checkers.runner.deadlines import Stopped
from limitcheck.checkers.runner.lifetimes import become_worker, kill_tree
from limitcheck.checkers.runner.processes import POLL_SECONDS, as_reported
from limitcheck.spec import InputError


def isolated(job: bytes, folder: str, abandoned: Callable[[], bool]) -> bytes:
    """The pickled pair (whether the job raised, its error or answer). It runs in `folder`."""
    with TemporaryFile() as question, TemporaryFile() as answer:
        question.write(job)
        question.seek(0)
        command = [sys.executable, "-P", "-m", __name__, str(os.getpid())]
        cwd = folder if Path(folder).is_dir() else None
        with subprocess.Popen(command, stdin=question, stdout=answer, cwd=cwd) as process:
            try:
                while process.poll() is None and not abandoned():
                    with suppress(subprocess.TimeoutExpired):
                        process.wait(POLL_SECONDS)
            finally:
                kill_tree(process.pid)
        answer.seek(0)
        packed = answer.read() if process.returncode == 0 else b""
    return packed or pickle.dumps((False, Stopped("a worker process was killed")))


def digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def same_file(name: str, expected: str) -> Path:
    """The path, if this machine has the same content there as the one that sent the job."""
    path = Path(name)
    if not path.is_file() or digest(path) != expected:
        state = "differs" if path.is_file() else "is missing"
        raise InputError(
            f"{name}: this file {state} on a worker of the cluster; "
            "every worker needs the same file at the same path"
        )
    return path


def _serve(parent: int) -> None:
    with os.fdopen(os.dup(1), "wb") as answer:
        become_worker(parent)
        try:
            packed = pickle.dumps((False, pickle.load(sys.stdin.buffer)()))
        except Exception as error:
            packed = pickle.dumps((True, as_reported(error)))
        answer.write(packed)


if __name__ == "__main__":
    _serve(int(sys.argv[1]))
