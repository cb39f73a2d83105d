"""Many tasks at once, on local processes or on a Dask cluster.

The pool is a loop over the workers that `follow` uses, since no library's pool keeps our promises.
When a worker dies, the standard executor fails every task. Pebble's waits for ever if one exits
with status 0, and leaves running whatever a task has started. Both fork beside their own threads.
"""

import os
from collections import deque
from collections.abc import Callable, Generator, Sequence
from contextlib import ExitStack, closing, nullcontext, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import partial
from multiprocessing.connection import wait
from typing import Any, TypeVar

from limitcheck.checkers.extras import require_extra
from limitcheck.checkers.runner.deadlines import Deadline, Stopped
from limitcheck.checkers.runner.processes import POLL_SECONDS, Worker, as_reported, once
from limitcheck.spec import InputError

A = TypeVar("A")
T = TypeVar("T")

allowed_jobs: ContextVar[int] = ContextVar("allowed_jobs", default=1)
"""How many processes one search may use. A command sets it from `--jobs` before it starts one."""


def cores() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@dataclass(frozen=True)
class Pool:
    """Where tasks run, and until when. By default, on one local process per core."""

    deadline: Deadline = field(default_factory=Deadline)
    jobs: int | None = None
    scheduler: str | None = None

    def __post_init__(self) -> None:
        if self.jobs is not None and (type(self.jobs) is not int or self.jobs < 1):
            raise InputError(f"jobs is a number of processes from 1, not {self.jobs!r}")

    def run(
        self, work: Callable[[A], T], tasks: Sequence[A]
    ) -> Generator[tuple[int, T | Stopped], None, None]:
        """Each task's index and answer, as they finish. A task that could not gives `Stopped`.

        Tasks start in order. Closing the iterator early kills the work that is left, and so does
        an error, which is raised here.
        """
        calls = [partial(_guarded, work, task, self.deadline.quiet()) for task in tasks]
        unanswered = dict.fromkeys(range(len(calls)))
        answers = self._locally if self.scheduler is None else self._on_cluster
        try:
            if calls:
                self.deadline.check()
                with closing(answers(calls)) as stream:
                    for index, answer in stream:
                        del unanswered[index]
                        yield index, answer
        except Stopped as reason:
            yield from ((index, reason) for index in unanswered)

    def _on_cluster(self, calls: Sequence[Callable[[], Any]]) -> Generator[Any, None, None]:
        require_extra("cluster", "distributed")
        from limitcheck.checkers.runner.clusters import run_on_cluster

        assert self.scheduler is not None
        return run_on_cluster(self.scheduler, self.deadline, calls)

    def _locally(self, calls: Sequence[Callable[[], Any]]) -> Generator[Any, None, None]:
        """Workers take task after task. One that dies costs the task that it had, and no other."""
        jobs = [partial(once, each) for each in calls]
        queue, most = deque(range(len(jobs))), self.jobs or cores()
        idle: list[Worker] = []
        busy: dict[Any, tuple[Worker, int]] = {}
        with ExitStack() as workers:
            while queue or busy:
                while queue and len(busy) < most and not self.deadline.passed:
                    worker = idle.pop() if idle else workers.enter_context(closing(Worker(jobs)))
                    busy[worker.pipe] = worker, queue[0]
                    worker.begin(queue.popleft())
                if not wait(list(busy), 0):  # an answer that is ready is never dropped
                    self.deadline.check()
                for pipe in wait(list(busy), POLL_SECONDS):
                    worker, index = busy.pop(pipe)
                    try:
                        answer = worker.receive()
                        with suppress(StopIteration):
                            worker.receive()
                        idle.append(worker)
                    except Stopped as reason:
                        answer = reason
                    yield index, answer


def _guarded(work: Callable[[A], T], task: A, deadline: Deadline) -> T | Stopped:
    """The answer to a task, or why there is none.

    A pool with no time limit applies none, so each search that need not end keeps its own.
    """
    try:
        with nullcontext() if deadline.seconds is None else deadline.applied():
            return work(task)
    except BaseException as error:
        if not isinstance(reason := as_reported(error), Stopped):
            raise
        return reason
