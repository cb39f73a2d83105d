"""verify and show: the papers' claims, and a user's own."""

import subprocess
import sys

import pytest

import limitcheck as lc
from support.commands import EXAMPLES, run, run_json


@pytest.mark.slow
def test_show_lists_and_explains():
    assert "noisy/lemma-c.2" in run("show").stdout
    explained = run("show", "noisy/theorem-3.10/time-allows-a-tie", "--jobs", 1).stdout
    assert all(
        part in explained for part in ("refuted", "round", "Theorem 3.10 survives", "Repair")
    )


def test_nothing_survives_unless_its_repair_was_run(tmp_path):
    printed = run("verify", "theorem-1/algorithm-as-printed", cwd=tmp_path).stdout
    assert "what becomes of Theorem 1 is unknown" in printed and "survives" not in printed
    assert "reconstructed" in printed and not list(tmp_path.iterdir())


@pytest.mark.slow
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
        pytest.param("time.sleep(600)", 3, "time ran out", marks=pytest.mark.slow),
        ("os._exit(0)", 3, "killed"),
    ],
)
def test_each_way_a_users_claim_can_end(tmp_path, check, status, message):
    path = tmp_path / "mine.py"
    path.write_text(CLAIM.format(check=check))
    done = run("verify", path, "--timeout", 4 if "sleep" in check else 400, status=status)
    assert message in done.stdout + done.stderr and "noise" not in done.stdout
    assert list(tmp_path.iterdir()) == [path]


def test_pytest_collects_a_claim_once_can_skip_it_and_loads_nothing_heavy_without_one(tmp_path):
    skip = 'import pytest\npytestmark = pytest.mark.skipif(True, reason="slow")\nlisted = [claim]'
    (tmp_path / "test_a.py").write_text(CLAIM.format(check="False") + skip)
    heavy = {"click", "pydantic", "rich", "limitcheck.cli.app", "limitcheck.checkers"}
    light = f"import sys\ndef test_light(): assert not {heavy} & set(sys.modules)"
    (tmp_path / "test_b.py").write_text(light)
    for name, outcome in (("test_a.py", "1 skipped"), ("test_b.py", "1 passed")):
        command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", name]
        done = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path)
        assert outcome in done.stdout, done.stdout


@pytest.mark.slow
@pytest.mark.parametrize("start", ["fork", "spawn"])
def test_a_counterexample_of_many_digits_is_written_and_read(tmp_path, start):
    claim = CLAIM.format(check='violated(f"{case.k}")').replace("k=k)", "k=2**15000)")
    (tmp_path / "mine.py").write_text("from limitcheck.spec import violated" + claim)
    script = (
        f"import multiprocessing as m, limitcheck.cli as c; m.set_start_method({start!r}); c.main()"
    )
    command = [sys.executable, "-c", script, "verify", "mine.py", "--save", "saved.json"]
    done = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path)
    assert done.returncode == 1 and "1 refuted" in done.stdout, done.stderr
    run("replay", "saved.json", "--claims", "mine.py", cwd=tmp_path)


@pytest.mark.slow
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


def test_python_has_the_options_of_the_commands(tmp_path):
    answer = lc.verify("shuffle/lemma-5/algebra", all=True, smt2=tmp_path / "queries", jobs=1)
    assert answer.success and answer.data()["claims"][0]["verdict"] == "proved"
    assert len(list(tmp_path.glob("queries/*.smt2"))) == 3
    answer.save(tmp_path / "saved.json")
    assert lc.replay(tmp_path / "saved.json").confirmed
    assert "shuffle/lemma-10/share" in str(lc.show("shuffle/lemma-1*"))
