"""What a user is told of a certificate, and that a part is never passed off as the whole."""

import json
import shutil
import subprocess
from dataclasses import replace

import pytest

from limitcheck.checkers.kinds.engines import analyze
from limitcheck.checkers.proofs import kernel
from limitcheck.checkers.proofs.certificates import tables
from limitcheck.checkers.proofs.certificates.certifying import certify
from limitcheck.checkers.runner.deadlines import Deadline, Stopped
from limitcheck.spec.formats import class_data, load_class, parse_class
from support.commands import EXAMPLES, run

TABLE = class_data(load_class(EXAMPLES / "regions.toml"))
BASICS = "the class has a member and every support is infinite"


@pytest.fixture
def without_lean(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))


def certified(data=TABLE, analysis=None, seconds=None):
    return certify(data, analysis or analyze(parse_class(data)), Deadline(seconds))


def test_writing_needs_no_lean_and_then_claims_no_check(without_lean):
    certificate = certified()
    assert certificate.shortfall is None
    assert certificate.lean == "not-run"
    assert certificate.data()["proves"] == (BASICS, "NC_n = max(2n + 5, 3n) for every n")
    assert certificate.sentences("a.lean")[-1].startswith("The file was not checked: Lean 4.")


def test_an_unsettled_analysis_gives_only_its_lower_bounds(without_lean):
    certificate = certified(analysis=replace(analyze(parse_class(TABLE)), complete=False))
    assert certificate.shortfall
    assert "theorem main" not in certificate.file.text()
    assert "PARTIAL" in certificate.file.text().splitlines()[0]
    assert certificate.data()["proves"][1:] == (
        "NC_n ≥ 2n + 5 for every n",
        "NC_n ≥ 3n for every n",
    )


def test_a_search_that_is_too_long_for_lean_is_left_out(without_lean, monkeypatch):
    monkeypatch.setattr(tables, "MOST_STEPS", 3)
    certificate = certified()
    assert not certificate.whole
    assert "theorem main" not in certificate.file.text()
    assert certificate.missing[0].endswith("would take over 3 steps.")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (class_data(load_class("shuffle-ideals")), "only classes of formulas and tables"),
        ({"hypotheses": {f"h{i}": f"x >= {i}" for i in range(65)}}, "holds at most 64"),
        ({"hypotheses": {"f": f"x not in {set(range(1001))}"}}, "at most 1,000"),
        ({"regions": [{"in": [f"h{i}"], "size": "inf"} for i in range(150)]}, "at most 20,000"),
    ],
)
def test_what_cannot_be_certified_is_named(data, cause):
    certificate = certified(data, analyze(parse_class(TABLE)))
    assert certificate.file is None
    assert certificate.shortfall
    first, last = certificate.sentences("a.lean")
    assert cause in first
    assert last == "a.lean was not written."


def test_with_no_time_nothing_is_claimed():
    certificate = certified(seconds=0)
    assert (certificate.file, certificate.data()["proves"]) == (None, ())
    assert certificate.missing[0].endswith("because time ran out; raise --timeout.")


def test_a_check_that_is_stopped_is_no_success(monkeypatch):
    def stopped(text, theorems):
        raise Stopped("time ran out after 1 s")

    monkeypatch.setattr(kernel, "check", stopped)
    certificate = certified()
    assert (certificate.lean, certificate.shortfall) == (
        "unfinished",
        "Lean did not check the certificate",
    )


def test_a_part_that_lean_rejects_is_taken_out_with_main(monkeypatch):
    def rejecting_a_line(text, theorems):
        if "theorem line2" not in text:
            return kernel.LeanReply("checked", "")
        line = text.partition("theorem line2")[0].count("\n") + 2
        return kernel.LeanReply("failed", f"Lean rejects line {line}: no")

    monkeypatch.setattr(kernel, "check", rejecting_a_line)
    certificate = certified()
    assert certificate.shortfall
    assert "theorem main" not in certificate.file.text()
    assert "NC_n ≥ 3n for every n" not in certificate.data()["proves"]
    assert certificate.missing[0].startswith("Lean rejected our proof that NC_n ≥ 3n")


@pytest.mark.slow
def test_the_command_exits_with_3_and_writes_nothing_for_another_kind(tmp_path):
    done = run("analyze", "shuffle-ideals", "--lean", tmp_path / "a.lean", status=3)
    assert "This class cannot be certified" in done.stdout
    assert not list(tmp_path.iterdir())


@pytest.mark.lean
@pytest.mark.parametrize("name", [EXAMPLES / "regions.toml", "unions-of-columns"])
def test_the_command_writes_a_file_that_stands_alone(name, tmp_path):
    path = tmp_path / "a.lean"
    done = run("analyze", name, "--json", "--timeout", 400, "--lean", path)
    report = json.loads(done.stdout)["certificate"]
    assert (report["whole"], report["lean"]) == (True, "checked")
    by_hand = subprocess.run([shutil.which("lean"), path], capture_output=True, text=True)
    assert (by_hand.returncode, by_hand.stdout) == (0, "")
