"""A user's claims in a file, a folder or a package, and an outsider's installed paper."""

import json
import sys
from pathlib import Path

import pytest

from limitcheck.checkers import Budget
from limitcheck.checkers.claims.tasks import Request, plan, plan_explanation
from limitcheck.checkers.runner.deadlines import Deadline
from limitcheck.checkers.runner.processes import call
from limitcheck.spec import InputError
from support.commands import run, run_json

SHARED = """
from limitcheck.checkers import *
from limitcheck.spec.formats import Case

class Number(Case):
    k: int

class Lean(Exhaust):
    needs_lean, success = True, Verdict.PROVED

def below(key, bound=3, search=Exhaust, **parts):
    cases = search(lambda budget: [Number(k=k) for k in range(3)], "k < 3")
    controls = [Control("tighter", subject=1)] * (bound == 3)
    check = lambda bound, case: case.k < bound
    return Claim(key, "k is small.", subject=bound, check=check, case=Number, search=cases,
                 controls=controls, **parts)
"""
PAPER = {
    "outside/__init__.py": """
from limitcheck.checkers import NumberedResult, Paper, claims_of
PAPER = Paper("out", "An outsider's paper", claims=claims_of(__name__), caveats=["A draft."],
              results=[NumberedResult("theorem-1", "Every k is small.", main=True)])
""",
    "outside/shared.py": SHARED,
    "outside/part/__init__.py": "",
    "outside/part/theorem.py": """
from ..shared import *
theorem = below("out/theorem-1")
lean = below("out/theorem-1/lean", search=Lean, states_result=True)
finding = Finding("Too tight.", True, "Loosen it.", [theorem.id], kind="proof-step")
printed = below("out/theorem-1/printed", 2, expected="refuted", finding=finding)
""",
}
IDS = ["out/theorem-1", "out/theorem-1/printed"]


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write_files(files):
        for name, text in files.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_text(text)

    return write_files


@pytest.fixture
def install(write, tmp_path, monkeypatch):
    """Puts a package with an entry point where a new interpreter finds it."""
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))
    metadata = {
        "outside-1.dist-info/METADATA": "Metadata-Version: 2.1\nName: outside\nVersion: 1\n",
        "outside-1.dist-info/entry_points.txt": "[limitcheck.papers]\nout = outside:PAPER\n",
    }
    return lambda files: write({f"site/{name}": text for name, text in (files | metadata).items()})


def chosen(*selection, lean=False):
    """Planning runs the user's code, so it is kept out of this process."""
    return list(call(Deadline(), plan, selection, Request(Budget(), lean)).asked)


@pytest.mark.parametrize(
    "name", ["outside", "./outside/", ".", "outside/part", "outside/part/theorem.py"]
)
def test_relative_imports_work_however_the_package_is_named(write, name):
    write(PAPER | {"setup.py": "raise SystemExit", "env/pyvenv.cfg": "", "env/a.py": "1 / 0"})
    assert chosen(name) == IDS
    assert chosen(name, "*/printed") == IDS[1:]
    assert not list(Path().rglob("__pycache__"))


@pytest.mark.parametrize("folder", ["my claims", "json", "v1.2"])
@pytest.mark.parametrize("dot", [".", ""])
def test_a_plain_folder_may_import_its_neighbours_either_way(write, folder, dot):
    first = f"from {dot}shared import *\na = below('m/a')"
    second = f"from {dot}a import *\nb = below('m/b', rests_on=[a.id, 'shuffle/lemma-1'])"
    write({f"{folder}/shared.py": SHARED, f"{folder}/a.py": first, f"{folder}/b.py": second})
    assert chosen(folder) == chosen(f"{folder}/b.py") == ["m/a", "m/b"]


def test_an_installed_package_is_found_by_name(write, monkeypatch):
    write({f"site/{name}": text for name, text in PAPER.items()})
    monkeypatch.setattr(sys, "path", [str(Path("site").absolute()), *sys.path])
    assert chosen("outside") == chosen("outside.part") == IDS


def test_a_pattern_is_not_taken_for_a_folder_of_the_same_name(write):
    write({"lemma-7/a.py": "1 / 0"})
    assert chosen("lemma-7") == ["shuffle/lemma-7", "shuffle/lemma-7/as-printed"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a = below('m/a', rests_on=['m/aa'])", "m/a: rests_on: unknown claim 'm/aa'; did you"),
        ("a = below('m/a', rests_on='m/b')", "rests_on is a list"),
        ("a = below('m/a', finding=Finding('', True, '', ['shuffle/x']))", "repaired_by: unknown"),
        ("a = below('m/a', finding=Finding('', True, '', ['m/a']))", "cannot name itself"),
        ("a = below('m/a', finding=Finding('', True, '', kind='proof'))", "mean 'proof-step'"),
        ("a, b = below('m/a'), below('m/a')", "two claims have the id"),
        ("p = Paper('p', '', claims=[below('m/a')])", "must begin with its paper's, 'p/'"),
        ("a = below()", "mine: a.py, line 2: TypeError"),
        ("", "no claims found"),
    ],
)
def test_a_mistake_in_the_claims_is_named_before_any_runs(write, text, message):
    write({"mine/shared.py": SHARED, "mine/a.py": f"from shared import *\n{text}"})
    with pytest.raises(InputError, match=message):
        chosen("mine")


def test_a_claim_rests_on_the_lemma_of_its_own_file_when_another_file_has_that_id(write):
    theorem = "t = below('m/t', rests_on=['m/lemma'])"
    write({"a.py": f"{SHARED}l = below('m/lemma')"})
    write({"b.py": f"{SHARED}l = below('m/lemma', 2, expected='refuted')\n{theorem}"})
    found = run_json("verify", "a.py", "b.py")
    assert found["claims"][-1]["rests_on"] == ["m/lemma@2"]
    assert {result["id"]: result["status"] for result in found["results"]}["m/t"] == "unknown"


def test_two_folders_never_share_a_module_by_accident(write):
    for folder in "ab":
        claim = f"from shared import *\nc = below('m/{folder}')"
        write({f"{folder}/shared.py": SHARED, f"{folder}/claims.py": claim})
    with pytest.raises(InputError, match="verify the two folders apart"):
        chosen("a/claims.py", "b/claims.py")


def test_claims_that_need_lean_run_only_on_request(write):
    write(PAPER)
    assert "out/theorem-1/lean" in chosen("outside", lean=True)
    with pytest.raises(InputError, match="add --lean"):
        chosen("outside", "*/lean", "*/printed")


def test_explaining_a_finding_also_runs_its_repair(write):
    write(PAPER)
    found = call(Deadline(), plan_explanation, IDS[1], Path("outside"), Request(Budget()))
    assert list(found.asked) == IDS[1:]
    assert [task.unchecked.id for task in found.tasks] == IDS[::-1]


@pytest.mark.slow
def test_an_installed_paper_appears_in_verify_show_replay_and_the_report(install):
    install(PAPER)
    (result,) = run_json("verify", "out", "--save", "saved.json")["results"]
    assert (result["status"], result["evidence"]["verdict"]) == ("repaired", "checked")
    summary = run("verify", "site/outside", "--lean").stdout
    assert "No main theorem fails" in summary and "repaired  proved in Lean" in summary
    assert "out/theorem-1/printed" in run("show").stdout
    assert "Status: repaired" in run("show", "out/theorem-1").stdout
    shown = json.loads(run("show", IDS[1], "--json").stdout)
    assert [claim["finding"]["theorem_survives"] for claim in shown["claims"]] == [True]
    assert "Caveat: A draft." in run("replay", "saved.json").stdout
    run("report", "page.html", "--claims", "out")
    assert "Every k is small." in Path("page.html").read_text(encoding="utf-8")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"outside/shared.py": "import absent"}, "shared.py, line 1: ModuleNotFoundError"),
        ({"outside/__init__.py": "PAPER = 1"}, "must name a Paper whose id is 'out'"),
    ],
)
def test_a_broken_paper_is_named_and_leaves_the_others_usable(install, files, cause):
    install(PAPER | files)
    message = run("verify", status=2).stderr
    assert cause in message and "uninstall the package outside" in message
    run("verify", "shuffle/lemma-7/as-printed")


def test_two_files_may_use_one_id(tmp_path):
    for name, arguments in [("old", ""), ("new", ", 2, expected='refuted'")]:
        (tmp_path / f"{name}.py").write_text(f"{SHARED}\na = below('m/a'{arguments})")
    saved = tmp_path / "saved.json"
    found = run_json("verify", tmp_path / "old.py", tmp_path / "new.py", "--save", saved)["claims"]
    assert [(c["id"], c["verdict"]) for c in found] == [("m/a", "checked"), ("m/a@2", "refuted")]
    assert [entry["claim"] for entry in json.loads(saved.read_text())["counterexamples"]] == [
        "m/a",
        "m/a@2",
    ]
