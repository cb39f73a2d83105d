"""verify and show: the papers' claims, and a user's own."""

import json
import subprocess
import sys

import pytest

from support.commands import EXAMPLES, run, run_json, run_without_z3

RESULTS = {
    "noisy": "definition-3.2 theorem-3.1 theorem-3.3 corollary-3.4 lemma-3.5 lemma-3.6 "
    "corollary-3.7 lemma-3.8 theorem-3.9 theorem-3.10 theorem-b.2 theorem-b.3 theorem-b.4 "
    "lemma-c.2 theorem-c.3 lemma-d.2",
    "shuffle": " ".join(f"lemma-{k}" for k in range(1, 12))
    + " corollary-3 corollary-4 theorem-1 theorem-2 theorem-4",
}


@pytest.mark.parametrize("paper", RESULTS)
def test_every_claim_is_as_expected_and_every_counterexample_replays(paper, tmp_path):
    saved = tmp_path / "saved.json"
    claims = json.loads(run("verify", paper, "--json", "--save", saved, cwd=tmp_path).stdout)[
        "claims"
    ]
    assert {claim["id"].split("/")[1] for claim in claims} >= set(RESULTS[paper].split())
    for claim in claims:
        assert claim["verdict"] == claim["expected"] and claim["scope"], claim["id"]
        assert all(control["verdict"] == "refuted" for control in claim["controls"])
    run_without_z3("replay", saved)
    assert list(tmp_path.iterdir()) == [saved]


def test_show_lists_and_explains():
    assert "noisy/lemma-c.2" in run("show").stdout
    explained = run("show", "noisy/theorem-3.10/time-allows-a-tie").stdout
    assert all(part in explained for part in ("refuted", "round", "survives", "Repair"))


def test_the_worked_example_runs_from_the_command_line_and_under_pytest():
    path = EXAMPLES / "my_paper.py"
    assert len(path.read_text().splitlines()) < 40
    assert [claim["verdict"] for claim in run_json("verify", path)["claims"]] == [
        "tested",
        "refuted",
    ]
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", path]
    assert "2 passed" in subprocess.run(command, capture_output=True, text=True).stdout


CLAIM = """
import os, time
from limitcheck.checkers import Claim, Control, Exhaust
from limitcheck.spec.formats import Case

class Number(Case):
    k: int

print("noise on standard output")
claim = Claim(
    "mine/claim", "k is small.", subject=3, check=lambda bound, case: {check}, case=Number,
    search=Exhaust(lambda budget: [Number(k=k) for k in range(3)], "k < 3"),
    controls=[Control("tighter", subject=2)],
)
"""


@pytest.mark.parametrize(
    ("check", "status", "message"),
    [
        ("case.k < bound", 0, "All as expected"),
        ("case.k < bound - 1", 1, "false at k = 2"),
        ("True", 1, "SURVIVED"),
        ("1 / 0", 2, "line 11: ZeroDivisionError"),
        ("(", 2, "SyntaxError"),
        ("time.sleep(600)", 3, "time ran out"),
        ("os._exit(0)", 3, "killed"),
    ],
)
def test_each_way_a_users_claim_can_end(tmp_path, check, status, message):
    path = tmp_path / "mine.py"
    path.write_text(CLAIM.format(check=check))
    done = run("verify", path, "--timeout", 4 if "sleep" in check else 100, status=status)
    assert message in done.stdout + done.stderr and "noise" not in done.stdout
    assert list(tmp_path.iterdir()) == [path]


def test_cvc5_confirms_the_exported_proofs(tmp_path):
    import cvc5

    run("verify", "noisy/corollary-3.4", "noisy/theorem-3.1/any-generator", "--smt2", tmp_path)
    run("refute", "NC(H, n) <= NC(H, n + 1)", "--max-size", 3, "--smt2", tmp_path)
    queries = [path for path in sorted(tmp_path.glob("*.smt2")) if path.stat().st_size < 30_000]
    assert len(queries) > 10
    for path in queries:
        solver = cvc5.Solver(cvc5.TermManager())
        parser = cvc5.InputParser(solver)
        parser.setFileInput(cvc5.InputLanguage.SMT_LIB_2_6, str(path))
        printed = ""
        while not (command := parser.nextCommand()).isNull():
            printed += command.invoke(solver, parser.getSymbolManager())
        assert printed.strip() == "unsat", path.name
