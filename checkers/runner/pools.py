"""Many plain-data tasks on one standard executor: local processes, or a Dask cluster's."""

import multiprocessing
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import (
    FIRST_COMPLETED,
    BrokenExecutor,
    Executor,
    Future,
    ProcessPoolExecutor,
    wait,
)
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TypeVar

from limitcheck.checkers.runner.processes import (
    POLL_SECONDS,
    Deadline,
    Stopped,
    become_worker,
    kill_worker,
)

A = TypeVar("A")
T = TypeVar("T")


@dataclass(frozen=True)
class Pool:
    """Where tasks run, and until when. By default, on one local process per core."""

    deadline: Deadline = field(default_factory=Deadline)
    jobs: int | None = None
    scheduler: str | None = None

    def run(self, work: Callable[[A], T], tasks: Sequence[A]) -> Iterator[tuple[int, T | Stopped]]:
        """Each task's index and answer, as they finish. A task that could not gives `Stopped`.

        Closing the iterator early kills the work that is left.
        """
        with self._executor(len(tasks)) as executor:
            pending = {executor.submit(work, task): index for index, task in enumerate(tasks)}
            while pending:
                for future in wait(pending, POLL_SECONDS, FIRST_COMPLETED).done:
                    yield pending.pop(future), _answer(future)
                try:
                    self.deadline.check()
                except Stopped as late:
                    yield from ((index, late) for index in pending.values())
                    return

    @contextmanager
    def _executor(self, tasks: int) -> Iterator[Executor]:
        others = set(multiprocessing.active_children())
        workers = max(1, min(tasks, self.jobs or os.cpu_count() or 1))
        executor = ProcessPoolExecutor(workers, initializer=become_worker)
        try:
            yield executor
        finally:
            for process in set(multiprocessing.active_children()) - others:
                kill_worker(process)
            executor.shutdown()


def _answer(future: Future[T]) -> T | Stopped:
    try:
        return future.result()
    except BrokenExecutor:
        return Stopped("a worker process was killed")
    except MemoryError:
        return Stopped("memory ran out")
