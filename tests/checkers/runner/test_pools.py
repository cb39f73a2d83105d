"""Every task gets one answer, and a fault in one is never an answer and costs no other."""

import sys

import psutil
import pytest

from limitcheck.checkers.runner.deadlines import Deadline, Stopped, current_deadline
from limitcheck.checkers.runner.pools import Pool
from limitcheck.spec import InputError
from support.tasks import act, ending_when, eventually, has_ended, interrupt, once_started


def answers(pool, tasks):
    pairs = sorted(pool.run(act, tasks), key=lambda pair: pair[0])
    assert [index for index, _ in pairs] == list(range(len(tasks)))
    return [type(answer) if isinstance(answer, Stopped) else answer for _, answer in pairs]


@pytest.mark.parametrize("jobs", [1, 3])
@pytest.mark.parametrize("fault", ["die", "exit", "vanish"])
def test_a_worker_that_ends_costs_only_its_own_task(fault, jobs):
    tasks = ["dawdle", fault, 2, fault, 4]
    assert answers(Pool(jobs=jobs), tasks) == ["dawdle", Stopped, 2, Stopped, 4]


def test_at_the_deadline_answers_are_kept_and_the_rest_is_killed(tmp_path):
    marker = tmp_path / "pid"
    deadline = ending_when(marker.exists)
    assert answers(Pool(deadline, jobs=1), [0, marker, 2]) == [0, Stopped, Stopped]
    assert has_ended(marker)


def test_an_answer_that_was_ready_at_the_deadline_is_not_dropped():
    us = psutil.Process()
    others = set(us.children())
    over = []
    stream = Pool(ending_when(lambda: over), jobs=2).run(abs, [0, 1, 2])
    first, _ = next(stream)
    assert eventually(lambda: all(p.status() == "sleeping" for p in set(us.children()) - others))
    over.append(True)
    rest = dict(stream)
    assert rest[1 - first] == 1 - first
    assert isinstance(rest[2], Stopped)


def test_a_task_sees_the_deadline_of_the_pool_or_else_keeps_its_own():
    def limit(_):
        return current_deadline(5).seconds

    for seconds, seen in [(900, 900), (None, 5)]:
        assert list(Pool(Deadline(seconds)).run(limit, [0])) == [(0, seen)]


def test_ctrl_c_kills_the_work(tmp_path):
    marker = tmp_path / "pid"
    with pytest.raises(KeyboardInterrupt):
        answers(Pool(Deadline(None, once_started(marker, interrupt))), [marker])
    assert has_ended(marker)


def test_an_error_in_a_task_is_raised():
    with pytest.raises(InputError, match="refused"):
        answers(Pool(), [0, "refuse"])


def test_a_scheduler_without_dask_gets_the_install_hint(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    monkeypatch.delitem(sys.modules, "limitcheck.checkers.runner.clusters", raising=False)
    with pytest.raises(InputError, match=r"pip install '\.\[cluster\]'"):
        answers(Pool(scheduler="tcp://127.0.0.1:0"), [0])
