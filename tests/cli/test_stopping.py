"""Hard instances end well: bounds at the deadline, and no process or half-written file left."""

import json
import random
import signal
import subprocess
import sys
from itertools import dropwhile, islice
from pathlib import Path

import pytest

from limitcheck.questions.class_analysis import findings
from limitcheck.spec.formats import load_class
from limitcheck.spec.formats.files import write_file
from support.commands import LIMITCHECK, run_until
from support.tasks import eventually


@pytest.fixture
def hard_class(tmp_path):
    draw = random.Random(0).random
    regions = [
        {"in": [f"h{i}" for i in range(300) if draw() < 0.7], "size": "inf" if k % 2 else 3}
        for k in range(1000)
    ]
    path = tmp_path / "hard.json"
    path.write_text(json.dumps({"regions": regions}))
    return path


def processes_naming(path):
    found = []
    for entry in Path("/proc").glob("[0-9]*/cmdline"):
        try:
            found += [entry] if str(path).encode() in entry.read_bytes() else []
        except OSError:
            continue
    return found


@pytest.mark.slow
def test_a_timeout_gives_the_bounds_and_the_witness_so_far(hard_class):
    # The first bound is reported twice, the second time with its witness.
    twice = "sum('at least 0' not in text for text in said) == 2"
    result = json.loads(run_until(twice, "analyze", hard_class, "--noise", 1, "--json").stdout)
    (level,) = result["levels"]
    assert level["value"] is None and result["lines"] is None
    assert 0 < level["lower"] == len(level["witness"])


def test_a_deadline_at_any_later_moment_keeps_a_witness(hard_class):
    found = (
        news["levels"][0] for news in findings(load_class(hard_class), [1]) if "levels" in news
    )
    later = list(islice(dropwhile(lambda level: not level.witness, found), 3))
    assert len({level.lower for level in later}) > 1
    assert all(len(level.witness) == level.lower for level in later)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("engine", ["closed-form", "z3"])
@pytest.mark.parametrize(
    ("ending", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143), (signal.SIGKILL, -9)]
)
def test_an_interrupted_run_leaves_no_process_and_keeps_the_earlier_file(
    hard_class, engine, ending, status
):
    saved = hard_class.with_name("saved.json")
    saved.write_text("earlier")
    command = [*LIMITCHECK, "analyze", hard_class, "--engine", engine, "--save", saved]
    command += ["--timeout", "inf"]
    process = subprocess.Popen(
        command,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    assert eventually(lambda: len(processes_naming(hard_class)) > 1)
    process.send_signal(ending)
    assert b"Traceback" not in process.communicate(timeout=500)[1]
    assert process.returncode == status
    assert eventually(lambda: not processes_naming(hard_class))
    assert saved.read_text() == "earlier"


def test_a_write_that_is_interrupted_changes_nothing(tmp_path, monkeypatch):
    path = tmp_path / "result.json"
    path.write_text("earlier")

    def interrupted(self, target):
        raise KeyboardInterrupt

    monkeypatch.setattr(Path, "replace", interrupted)
    with pytest.raises(KeyboardInterrupt):
        write_file(path, "later")
    assert [(p, p.read_text()) for p in tmp_path.iterdir()] == [(path, "earlier")]
