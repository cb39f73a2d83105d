"""Running work in a process that can be killed.

Z3's time limits are cooperative and isl's calls can block, so only a kill keeps a deadline.
Only plain data crosses between processes.
"""

import ctypes
import multiprocessing
import os
import signal
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from multiprocessing.connection import Connection
from multiprocessing.context import DefaultContext, SpawnContext
from typing import Any, ParamSpec, TypeVar

from limitcheck.checkers.runner.deadlines import Deadline, Stopped
from limitcheck.spec import InputError
from limitcheck.spec.errors import InternalError

P = ParamSpec("P")
T = TypeVar("T")

POLL_SECONDS = 0.1


def worker_context() -> DefaultContext | SpawnContext:
    """How workers start. They must be our own children to die with us, so never by fork server."""
    if multiprocessing.get_start_method() == "forkserver":
        return multiprocessing.get_context("spawn")
    return multiprocessing.get_context()


def become_worker(parent: int) -> None:
    """Lead a process group, out of reach of the terminal's Ctrl-C, and die with the parent."""
    os.setpgid(0, 0)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    signal.signal(signal.SIGTTOU, signal.SIG_IGN)
    os.dup2(2, 1)  # whatever a user's code prints must not mix with results
    if sys.platform == "linux":
        set_parent_death_signal = 1
        ctypes.CDLL(None).prctl(set_parent_death_signal, signal.SIGKILL)
    if os.getppid() != parent:  # it died before we could ask to die with it
        os._exit(1)


def kill_worker(process: multiprocessing.process.BaseProcess) -> None:
    """Kill a worker and everything that it started."""
    if process.pid is not None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
        process.kill()
        process.join()


def _serve(
    parent: int, pipe: Connection, deadline: Deadline, work: Callable[[], Iterator[Any]]
) -> None:
    from limitcheck.spec.generation import Unsettled

    become_worker(parent)
    try:
        with replace(deadline, waiting=Deadline().waiting).applied():
            for item in work():
                pipe.send(("item", item))
        pipe.send(("end", None))
    except (InputError, Stopped) as error:
        pipe.send(("error", error))
    except Unsettled as error:
        pipe.send(("error", Stopped(str(error))))
    except MemoryError:
        pipe.send(("error", Stopped("memory ran out")))
    except Exception:
        pipe.send(("error", InternalError(traceback.format_exc())))


def follow(
    deadline: Deadline, work: Callable[P, Iterator[T]], *args: P.args, **kwargs: P.kwargs
) -> Iterator[T]:
    """What `work` yields in a worker process, as it comes. Raises `Stopped` if it cannot finish."""
    ours, theirs = multiprocessing.Pipe(duplex=False)
    job = partial(work, *args, **kwargs)
    process = worker_context().Process(target=_serve, args=(os.getpid(), theirs, deadline, job))
    try:
        process.start()
        theirs.close()
        while True:
            deadline.check()
            if not ours.poll(POLL_SECONDS):
                continue
            try:
                kind, content = ours.recv()
            except (EOFError, OSError):
                raise Stopped("the worker process was killed") from None
            if kind == "error":
                raise content
            if kind == "end":
                return
            yield content
    finally:
        kill_worker(process)
        ours.close()


def _once(work: Callable[[], T]) -> Iterator[T]:
    yield work()


def call(deadline: Deadline, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """What `work` returns in a worker process. Raises `Stopped` if it cannot finish."""
    answers: list[T] = list(follow(deadline, _once, partial(work, *args, **kwargs)))
    return answers[0]
