"""The same tasks on a real Dask scheduler and workers, which these tests start on loopback."""

import os
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from limitcheck.checkers.conjectures import refute
from limitcheck.checkers.runner.deadlines import Deadline, Stopped
from limitcheck.checkers.runner.isolation import digest, same_file
from limitcheck.checkers.runner.pools import Pool
from limitcheck.spec import InputError
from support.commands import EXAMPLES, ROOT, run_json
from support.tasks import act, has_ended, interrupt, once_started

# A task is not tried again after its worker dies, so that the loss can be seen.
CLUSTER = """
import sys, dask, distributed
if __name__ == "__main__":
    dask.config.set({"distributed.scheduler.allowed-failures": 0})
    with distributed.LocalCluster(
        n_workers=1, threads_per_worker=2, host="127.0.0.1", scheduler_port=0,
        dashboard_address=None, scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
        local_directory=sys.argv[1], silence_logs=50,
    ) as cluster:
        print(cluster.scheduler_address, flush=True)
        sys.stdin.read()
"""

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def scheduler(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cluster")
    with subprocess.Popen(
        [sys.executable, "-c", CLUSTER, folder],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(ROOT / "tests")},
    ) as process:
        yield process.stdout.readline().strip()


def test_a_search_gives_the_same_conclusion_there(scheduler):
    text = "NC(H|G,n) <= NC(H,n) + NC(G,n)"
    there = refute(text, max_size=2, pool=Pool(Deadline(500), scheduler=scheduler))
    assert there == refute(text)


def test_a_users_file_is_found_from_the_users_folder(scheduler, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.py").write_text(
        "from limitcheck.checkers import Claim, Exhaust\n"
        "from limitcheck.spec.formats import Case\n"
        "class N(Case):\n    n: int\n"
        "c = Claim('mine/small', 'n < 2', subject=2, check=lambda s, case: case.n < s, case=N,\n"
        "    search=Exhaust(lambda budget: [N(n=1), N(n=2)], 'two cases'), expected='refuted')\n"
    )
    (claim,) = run_json("verify", "mine.py", "--scheduler", scheduler)["claims"]
    assert claim["counterexample"] == {"n": 2}


def test_a_file_that_differs_or_is_missing_on_a_worker_is_an_error(tmp_path):
    sent = digest(EXAMPLES / "evens-odds.toml")
    with pytest.raises(InputError, match="is missing on a worker"):
        same_file(str(tmp_path / "mine.py"), sent)
    with pytest.raises(InputError, match="differs on a worker"):
        same_file(str(ROOT / "LICENSE"), sent)


def test_a_task_that_dies_is_no_answer_and_an_error_is_raised(scheduler):
    pool = Pool(Deadline(500), scheduler=scheduler)
    answers = dict(pool.run(act, ["die", 1]))
    assert (type(answers[0]), answers[1]) == (Stopped, 1)
    with pytest.raises(InputError, match=r"^refused"):
        list(pool.run(act, ["refuse"]))


def test_a_worker_with_another_version_is_refused(scheduler, monkeypatch):
    monkeypatch.setattr("limitcheck.checkers.runner.clusters.__version__", "0.0.0")
    with pytest.raises(InputError, match=r"every worker need limitcheck 0\.0\.0"):
        list(Pool(Deadline(500), scheduler=scheduler).run(act, [0]))


def test_ctrl_c_leaves_no_work_there(scheduler, tmp_path):
    marker = tmp_path / "pid"
    pool = Pool(Deadline(500, once_started(marker, interrupt)), scheduler=scheduler)
    with pytest.raises(KeyboardInterrupt):
        list(pool.run(act, [marker]))
    assert has_ended(marker)


def test_a_killed_dask_worker_gives_no_answer(scheduler, tmp_path):
    marker = tmp_path / "pid"
    kill = once_started(marker, lambda task, worker: os.kill(worker, signal.SIGKILL))
    ((_, answer),) = Pool(Deadline(500, kill), scheduler=scheduler).run(act, [marker])
    assert isinstance(answer, Stopped)
    assert "killed" in str(answer)
    assert sys.platform != "linux" or has_ended(marker)


@pytest.mark.parametrize("address", ["", "127.0.0.1", "127.0.0.1:port"])
def test_a_malformed_address_is_bad_input(address):
    with pytest.raises(InputError, match="not a scheduler's address"):
        list(Pool(scheduler=address).run(act, [0]))


@pytest.mark.parametrize("silent", [False, True])
def test_an_address_with_no_scheduler_is_bad_input(silent):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        if silent:
            unused.listen()
        address = f"tcp://127.0.0.1:{unused.getsockname()[1]}"
        with pytest.raises(InputError, match="no Dask scheduler answers"):
            list(Pool(Deadline(1), scheduler=address).run(act, [0]))
