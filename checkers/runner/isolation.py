"""Running one pickled job in a new interpreter, on behalf of a worker that cannot fork.

A Dask worker is daemonic and has threads. Z3 and isl are not thread-safe, and a thread cannot be
killed, so nothing is computed in the worker itself.
"""

import hashlib
import os
import pickle
import signal
import subprocess
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile

from limitcheck.checkers.runner.deadlines import Stopped
from limitcheck.checkers.runner.processes import POLL_SECONDS, become_worker
from limitcheck.spec import InputError
from limitcheck.spec.errors import InternalError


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
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(process.pid, signal.SIGKILL)
                process.kill()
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
        sys.set_int_max_str_digits(0)
        try:
            packed = pickle.dumps((False, pickle.load(sys.stdin.buffer)()))
        except InputError as error:
            packed = pickle.dumps((True, error))
        except Exception:
            packed = pickle.dumps((True, InternalError(traceback.format_exc())))
        answer.write(packed)


if __name__ == "__main__":
    _serve(int(sys.argv[1]))
