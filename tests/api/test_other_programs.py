"""The functions of `lc` inside other people's programs: threads, pools, and their own files."""

import multiprocessing
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import limitcheck as lc
from limitcheck.spec.formats import load_class

CLASS_FILE = '# my notes\n[hypotheses]\na = "x % 2 == 0"\nb = "x % 2 == 1"\n'


def script(text, *arguments, cwd=None):
    """What a program prints in a new interpreter, in which nothing is imported yet."""
    command = [sys.executable, "-c", text, *arguments]
    return subprocess.check_output(command, text=True, timeout=500, cwd=cwd)


@pytest.mark.parametrize(
    "write",
    [
        lambda path: lc.analyze(path).certify(path),
        lambda path: lc.analyze(path).save(path),
        lambda path: lc.analyze(lc.load(path) | lc.load("tails")).save(path),
        lambda path: lc.analyze(path).pictures["notions"].save(path),
        lambda path: lc.closure(path, [0]).save(path),
        lambda path: lc.play(path).save(path),
        lambda path: lc.refute("C(H) > 5", classes=[path], jobs=1).save(path),
        lambda path: lc.save(lc.load(path), path),
        lambda path: lc.save(path, path),
    ],
)
def test_no_function_overwrites_a_class_file_that_was_read(write, tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(CLASS_FILE)
    with pytest.raises(lc.InputError, match="is an input"):
        write(path)
    assert path.read_text() == CLASS_FILE


def test_a_class_that_we_saved_may_be_saved_again_but_not_buried_under_a_result(tmp_path):
    path = tmp_path / "mine.toml"
    lc.save(lc.load("tails"), path)
    lc.save(lc.load(path) | lc.load("evens-odds"), path)
    with pytest.raises(lc.InputError, match="is an input"):
        lc.closure(path, [0]).save(path)


def test_threads_that_save_in_one_folder_each_get_their_own_file(tmp_path):
    classes = [
        lc.regions([(["f"], lc.INF), (["g"], lc.INF), (["f", "g"], k + 1)]) for k in range(40)
    ]
    paths = [tmp_path / f"{k}.toml" for k in range(40)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lc.save, classes, paths))
    assert [load_class(path).core().size() for path in paths] == [*range(1, 41)]
    assert sorted(tmp_path.iterdir()) == sorted(paths)


def test_a_worker_does_not_inherit_another_threads_unfinished_import(tmp_path):
    (tmp_path / "slow.py").write_text(
        "import time, __main__\n__main__.begun.set()\ntime.sleep(0.3)"
    )
    text = """
import threading
from limitcheck.checkers.runner.deadlines import Deadline
from limitcheck.checkers.runner.processes import call
begun = threading.Event()
threading.Thread(target=__import__, args=["slow"]).start()
begun.wait()
print(call(Deadline(60), lambda: __import__("slow").__name__))
"""
    assert script(text, cwd=tmp_path) == "slow\n"


FIRST_CALLS = """
import sys, limitcheck as lc
from concurrent.futures import ThreadPoolExecutor
calls = [
    lambda: lc.analyze(lc.load("tails")).formula,
    lambda: lc.analyze("evens-odds").formula,
    lambda: lc.analyze(lc.load("at-most-once")).formula,
    lambda: str(lc.closure(lc.load("columns"), [(3, 1)])),
    lambda: lc.play("residues").outcome,
    lambda: lc.refute("C(H) < 3", jobs=1).verdict,
]
with ThreadPoolExecutor(int(sys.argv[1])) as pool:
    print(list(pool.map(lambda call: call(), calls)))
"""


@pytest.mark.slow
def test_first_calls_from_several_threads_give_the_answers_of_one():
    assert script(FIRST_CALLS, "6") == script(FIRST_CALLS, "1")


def formula(name):
    return str(lc.analyze(lc.load(name)).formula)


def test_a_function_answers_inside_a_pool_of_processes():
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.map(formula, ["evens-odds"]) == ["NC_n = 2n"]
        assert pool.apply(lc.closure, ["evens-odds", [0, 1], 1]).size == 0


@pytest.mark.slow
def test_a_function_answers_inside_a_dask_task(tmp_path):
    text = """
import distributed, limitcheck as lc
with distributed.Client(
    n_workers=1, host="127.0.0.1", scheduler_port=0, dashboard_address=None, silence_logs=50,
    scheduler_kwargs={"dashboard_address": "127.0.0.1:0"}, local_directory=".",
) as client:
    print(client.submit(lambda: str(lc.analyze("tails").formula)).result())
"""
    assert script(text, cwd=tmp_path) == "NC_n = n\n"


@pytest.mark.parametrize(
    "write",
    [
        lambda folder: lc.analyze("evens-odds", svg=folder),
        lambda folder: lc.refute("C(H) >= 0", smt2=folder),
        lambda folder: lc.verify("lemma-c.2", smt2=folder),
    ],
)
def test_a_folder_that_cannot_be_made_is_bad_input(write, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(lc.InputError, match="cannot create"):
        write(tmp_path / "file" / "folder")


FIRST_NAMES = """
import sys, limitcheck as lc
from concurrent.futures import ThreadPoolExecutor
sys.setswitchinterval(1e-5)
names = ["load", "analyze", "closure", "play", "refute", "attack"]
print(*ThreadPoolExecutor(6).map(lambda name: getattr(lc, name).__name__, names))
"""


@pytest.mark.slow
def test_threads_that_load_different_functions_at_once_do_not_deadlock():
    assert {script(FIRST_NAMES) for _ in range(20)} == {"load analyze closure play refute attack\n"}
