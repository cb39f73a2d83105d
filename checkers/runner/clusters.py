"""Sending jobs to the standard executor of a Dask cluster. See docs/reference.md."""

import asyncio
import io
import logging
import pickle
import re
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, wait
from pathlib import Path
from typing import Any

from dask.base import annotate
from distributed import Client, KilledWorker, get_worker
from distributed.core import Status

from limitcheck import __version__
from limitcheck.checkers.runner.deadlines import Deadline, Stopped
from limitcheck.checkers.runner.isolation import digest, isolated, same_file
from limitcheck.checkers.runner.processes import POLL_SECONDS, follow
from limitcheck.spec import InputError

CONNECT_SECONDS = 5.0
WORKERLESS_SECONDS = 60.0
"""How long tasks wait on a cluster that has no worker."""

_LEAVING = (Status.closing, Status.closed)


def run_on_cluster(
    address: str, deadline: Deadline, jobs: Sequence[Callable[[], Any]]
) -> Generator[tuple[int, Any], None, None]:
    """Each job's index and answer. Raises `Stopped` when no more can be expected.

    The client lives in a process of its own, because it has threads and can block for ever. Once
    that process has gone, however it happens, the scheduler cancels its tasks.
    """
    if not re.search(r"[^/]:[0-9]+$", address):
        raise InputError(f"{address!r} is not a scheduler's address, such as tcp://HOST:8786")
    connecting = Deadline(min(CONNECT_SECONDS, max(deadline.remaining() or CONNECT_SECONDS, 1.0)))
    connected = False

    def waiting() -> None:
        if connected:
            deadline.check()
        elif connecting.remaining() == 0:
            raise InputError(f"no Dask scheduler answers at {address!r}")

    for answer in follow(Deadline(None, waiting), _serve_client, address, jobs):
        connected = True
        if answer is not None:
            yield answer


def _serve_client(
    address: str, jobs: Sequence[Callable[[], Any]]
) -> Iterator[tuple[int, Any] | None]:
    """None once the scheduler has answered, and then each job's index and answer."""
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    try:
        client = Client(address, set_as_default=False)  # type: ignore[no-untyped-call]
    except Exception as error:  # Dask has no common type for a bad address and a bad answer
        raise InputError(f"no Dask scheduler answers at {address!r}: {error}") from None
    yield None
    folder = str(Path.cwd())
    executor = client.get_executor(pure=False)  # type: ignore[no-untyped-call]
    pending = {}
    for index, job in enumerate(jobs):
        with annotate(priority=-index):
            pending[executor.submit(_on_worker, _packed(job), folder, __version__)] = index
    staffed = time.monotonic()
    while pending:
        for future in wait(pending, POLL_SECONDS, FIRST_COMPLETED).done:
            yield pending.pop(future), _answer(future)
        if client.status != "running":
            raise Stopped("the connection to the scheduler was lost")
        if _has_workers(client):
            staffed = time.monotonic()
        elif time.monotonic() - staffed > WORKERLESS_SECONDS:
            raise Stopped(f"the cluster had no worker for {WORKERLESS_SECONDS:g} s")


def _has_workers(client: Any) -> bool:
    async def ask() -> Any:
        return await asyncio.wait_for(client.scheduler.ncores(), 0.5)

    try:
        return bool(client.sync(ask))
    except (TimeoutError, OSError, AttributeError):
        return False


class _Packer(pickle.Pickler):
    """A file that a job names must be the same file on the worker."""

    def reducer_override(self, value: object) -> Any:
        if isinstance(value, Path) and value.is_file():
            return same_file, (str(value), digest(value))
        return NotImplemented


def _packed(job: Callable[[], Any]) -> bytes:
    packed = io.BytesIO()
    _Packer(packed).dump(job)
    return packed.getvalue()


def _on_worker(job: bytes, folder: str, release: str) -> bytes:
    """This runs on a thread of a Dask worker, which only watches over the job's own process."""
    if release != __version__:
        raise RuntimeError(f"a worker has limitcheck {__version__}")
    worker = get_worker()
    task = worker.state.tasks[worker.get_current_task()]
    return isolated(job, folder, lambda: task.state == "cancelled" or worker.status in _LEAVING)


def _answer(future: Future[bytes]) -> Any:
    try:
        packed = future.result()
    except (KilledWorker, CancelledError):
        return Stopped("a worker of the cluster was killed, or the task was cancelled")
    except Exception as error:
        raise InputError(
            f"the cluster could not run a task ({str(error).strip()}); its scheduler and every "
            f"worker need limitcheck {__version__}"
        ) from None
    failed, answer = pickle.loads(packed)
    if failed:
        raise answer
    return answer
