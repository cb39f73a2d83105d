"""Running work in a process that can be killed.

Z3's time limits are cooperative and isl's calls can block or crash, so only a process of its own
keeps a deadline. Workers are forked, so a job may hold anything, and a script that calls us needs
no guard round its top level. What a job yields must be plain data.
"""

import io
import os
import signal
import sys
import traceback
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from functools import partial
from multiprocessing.connection import Connection, Pipe
from typing import Any, ParamSpec, TypeAlias, TypeVar

from limitcheck.checkers.runner.deadlines import Deadline, Stopped
from limitcheck.checkers.runner.forking import safe_to_fork
from limitcheck.checkers.runner.lifetimes import become_worker, has_children, kill_tree
from limitcheck.spec import InputError
from limitcheck.spec.errors import InternalError

P = ParamSpec("P")
T = TypeVar("T")

POLL_SECONDS = 0.1

Job: TypeAlias = Callable[[], Iterator[Any]]


class Worker:
    """A process that knows some jobs, and runs one of them each time that it is asked."""

    def __init__(self, jobs: Sequence[Job]) -> None:
        # `multiprocessing` would refuse to start a process from inside a pool's or Dask's worker.
        parent, self._childless = os.getpid(), False
        _flush()
        with safe_to_fork(), warnings.catch_warnings():
            warnings.filterwarnings("ignore", ".*multi-threaded", DeprecationWarning)
            self.pipe, theirs = Pipe()
            self._pid = os.fork()
            (theirs if self._pid else self.pipe).close()
        if not self._pid:
            try:
                _serve(parent, theirs, jobs)
            except (EOFError, BrokenPipeError):
                pass  # The parent has gone.
            except Exception:
                traceback.print_exc()
            finally:
                os._exit(1)

    def begin(self, index: int) -> None:
        """Start the job at this index."""
        self._childless = False
        try:
            self.pipe.send(index)
        except OSError:
            raise Stopped(_KILLED) from None

    def receive(self) -> Any:
        """The next item of the job. Raises `StopIteration` at its end, or else its error."""
        try:
            ended, content, self._childless = self.pipe.recv()
        except (EOFError, OSError):
            raise Stopped(_KILLED) from None
        if ended:
            raise content
        return content

    def close(self) -> None:
        """Kill the process and everything that it started."""
        if self._childless:  # Looking for descendants takes longer than most jobs.
            with suppress(ProcessLookupError):
                os.killpg(self._pid, signal.SIGKILL)
        else:
            kill_tree(self._pid)
        with suppress(ChildProcessError):  # A program may have its children reaped for it.
            os.waitpid(self._pid, 0)
        self.pipe.close()


_KILLED = "the worker process crashed or was killed"


def _flush() -> None:
    for stream in filter(None, (sys.stdout, sys.stderr)):
        with suppress(OSError, ValueError):
            stream.flush()


def _serve(parent: int, pipe: Connection, jobs: Sequence[Job]) -> None:
    become_worker(parent)
    sys.stdin = io.StringIO()  # a user's code that asks for input must not wait for it
    signal.set_wakeup_fd(-1)  # or our signals would wake the event loop of a notebook's kernel
    while True:
        index = pipe.recv()
        ending: BaseException = StopIteration()
        try:
            for item in jobs[index]():
                pipe.send((False, item, False))
        except BaseException as error:
            ending = as_reported(error)
        _flush()
        pipe.send((True, ending, not has_children()))


def as_reported(error: BaseException) -> Exception:
    """What the caller should see of an error in a job, which must not end the whole command."""
    from limitcheck.spec.generation import Unsettled

    match error:
        case InputError() | Stopped():
            return error
        case Unsettled():
            return Stopped(str(error))
        case MemoryError():
            return Stopped("memory ran out")
        case SystemExit() | KeyboardInterrupt():
            return Stopped(f"the task ended with {type(error).__name__} instead of an answer")
    return InternalError("".join(traceback.format_exception(error)))


def follow(
    deadline: Deadline, work: Callable[P, Iterator[T]], *args: P.args, **kwargs: P.kwargs
) -> Iterator[T]:
    """What `work` yields in a worker process, as it comes. Raises `Stopped` if it cannot finish."""

    def job() -> Iterator[T]:
        with deadline.quiet().applied():
            yield from work(*args, **kwargs)

    with closing(Worker([job])) as worker:
        worker.begin(0)
        while True:
            deadline.check()
            if worker.pipe.poll(POLL_SECONDS):
                try:
                    item = worker.receive()
                except StopIteration:
                    return
                yield item


def once(work: Callable[[], T]) -> Iterator[T]:
    """A call as a job that yields its answer."""
    yield work()


def call(deadline: Deadline, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """What `work` returns in a worker process. Raises `Stopped` if it cannot finish."""
    answers: list[T] = list(follow(deadline, once, partial(work, *args, **kwargs)))
    return answers[0]
