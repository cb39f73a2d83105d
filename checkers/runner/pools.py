"""Many plain-data tasks on one standard executor: local processes, or a Dask cluster's."""

import multiprocessing
import os
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, ProcessPoolExecutor, wait
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeAlias, TypeVar

from limitcheck.checkers.extras import require_extra
from limitcheck.checkers.runner.deadlines import Deadline, Stopped
from limitcheck.checkers.runner.processes import (
    POLL_SECONDS,
    become_worker,
    call,
    kill_worker,
    worker_context,
)

A = TypeVar("A")
T = TypeVar("T")

Job: TypeAlias = tuple[int, Callable[[], Any]]
"""The index of a task, and a picklable call that does it."""


class Overdue(Stopped):
    """One task used up the time that each is allowed."""


@dataclass(frozen=True)
class Pool:
    """Where tasks run, and until when. By default, on one local process per core."""

    deadline: Deadline = field(default_factory=Deadline)
    jobs: int | None = None
    scheduler: str | None = None

    def run(
        self, work: Callable[[A], T], tasks: Sequence[A], *, each: float | None = None
    ) -> Generator[tuple[int, T | Stopped], None, None]:
        """Each task's index and answer, as they finish. A task that could not gives `Stopped`.

        Tasks start in order, and one that takes over `each` seconds gives `Overdue`. Closing the
        iterator early kills the work that is left, and so does an error, which is raised here.
        """
        jobs = {index: partial(_guarded, work, task, each) for index, task in enumerate(tasks)}
        answers = self._locally if self.scheduler is None else self._on_cluster
        try:
            if jobs:
                self.deadline.check()
                with closing(answers(list(jobs.items()))) as stream:
                    for index, answer in stream:
                        del jobs[index]
                        yield index, answer
        except Stopped as reason:
            yield from ((index, reason) for index in jobs)

    def _on_cluster(self, jobs: list[Job]) -> Generator[tuple[int, Any], None, None]:
        require_extra("cluster", "distributed")
        from limitcheck.checkers.runner.clusters import run_on_cluster

        assert self.scheduler is not None
        return run_on_cluster(self.scheduler, self.deadline, jobs)

    def _locally(self, jobs: list[Job]) -> Generator[tuple[int, Any], None, None]:
        """A killed worker breaks its executor, and it is not known which running task it had.

        So each of those runs again alone, and only one that is lost while alone goes unanswered.
        """
        queue = deque(jobs)
        while queue:
            workers = min(len(queue), self.jobs or os.cpu_count() or 1)
            lost = yield from self._until_broken(queue, workers)
            for job in lost:
                if len(lost) == 1 or (yield from self._until_broken(deque([job]), 1)):
                    yield job[0], Stopped("a worker process was killed")

    def _until_broken(
        self, queue: deque[Job], workers: int
    ) -> Generator[tuple[int, Any], None, list[Job]]:
        """Answer jobs from the queue. Returns those that were running if a worker was killed."""
        running: dict[Future[Any], Job] = {}
        lost: list[Job] = []
        with _processes(workers) as submit:
            while running or (queue and not lost):
                if not any(future.done() for future in running):  # a ready answer is never dropped
                    self.deadline.check()
                while (
                    queue and len(running) < workers and not lost and self.deadline.remaining() != 0
                ):
                    job = queue.popleft()
                    running[submit(job[1])] = job
                for future in wait(running, POLL_SECONDS, FIRST_COMPLETED).done:
                    job = running.pop(future)
                    if isinstance(future.exception(), BrokenExecutor):
                        lost.append(job)
                    else:
                        yield job[0], future.result()
        return lost


@contextmanager
def _processes(workers: int) -> Iterator[Callable[[Callable[[], T]], Future[T]]]:
    """A way to submit calls to worker processes, which are killed afterwards."""
    others = set(multiprocessing.active_children())
    ours: set[multiprocessing.process.BaseProcess] = set()
    executor = ProcessPoolExecutor(workers, worker_context(), partial(become_worker, os.getpid()))
    results = executor._result_queue._writer  # type: ignore[attr-defined]

    def submit(job: Callable[[], T]) -> Future[T]:
        try:
            return executor.submit(job)
        except BrokenExecutor as error:
            failed: Future[T] = Future()
            failed.set_exception(error)
            return failed
        finally:
            ours.update(set(multiprocessing.active_children()) - others)

    try:
        yield submit
    finally:
        for process in ours:
            kill_worker(process)
        results.close()  # or the executor waits for ever for the rest of a half-written answer
        executor.shutdown()


def _guarded(work: Callable[[A], T], task: A, seconds: float | None) -> T | Stopped:
    """The answer to a task, or why there is none. A task cannot end the command that sent it."""
    from limitcheck.spec.generation import Unsettled

    deadline = Deadline(seconds)
    try:
        return work(task) if seconds is None else call(deadline, work, task)
    except (Stopped, Unsettled) as reason:
        return (Overdue if deadline.remaining() == 0 else Stopped)(str(reason))
    except MemoryError:
        return Stopped("memory ran out")
    except (SystemExit, KeyboardInterrupt) as ending:
        return Stopped(f"the task ended with {type(ending).__name__} instead of an answer")
