"""`refute` and `find`, as a user runs them."""

import json
import tomllib

from support.commands import run, run_json, run_without_z3


def test_a_counterexample_is_printed_saved_replayed_and_analysed(tmp_path):
    saved, written = tmp_path / "case.json", tmp_path / "class.toml"
    done = run("refute", "NC(H,n) <= 2n + C(H)", "--save", saved, "--save-class", written, status=1)
    assert "3 hypotheses; the case below is minimal" in done.stdout
    assert "confirmed" in run_without_z3("replay", saved).stdout
    assert "NC_n = 3n" in run("analyze", written).stdout
    assert tomllib.loads(written.read_text()) == json.loads(saved.read_text())["class"]


def test_several_classes_carry_the_same_regions_and_get_a_file_each(tmp_path):
    text = "NC(H|G,n) <= NC(H,n) + NC(G,n)"
    result = run_json("refute", text, "--save-class", tmp_path / "pair.json", status=1)
    classes = result["counterexample"]["classes"]
    assert (result["verdict"], result["counterexample"]["integers"]) == ("refuted", {"n": 0})
    assert classes["H"]["regions"] == classes["G"]["regions"]
    assert {v: json.loads((tmp_path / f"pair-{v}.json").read_text()) for v in "HG"} == classes


def test_an_infinite_example_is_found_and_replayed_without_z3(tmp_path):
    saved = tmp_path / "case.json"
    done = run("find", "NC_1(H) == 1", "--max-size", 2, "--save", saved, "--latex")
    assert "tails" in done.stdout
    assert r"\begin{tabular}" in done.stdout
    assert "is true here" in run_without_z3("replay", saved).stdout


def test_a_pass_states_its_scope_and_exports_its_queries(tmp_path):
    saved = tmp_path / "none.json"
    done = run("refute", "C(H&G) <= C(H)", "--max-size", 2, "--smt2", tmp_path, "--save", saved)
    assert "no counterexample within the scopes below" in done.stdout
    assert "H, G with at most 2 hypotheses together" in done.stdout
    assert len(list(tmp_path.glob("*.smt2"))) == 5
    assert "nothing was saved" in done.stderr
    assert not saved.exists()


def test_a_timeout_is_unknown_and_says_what_is_open():
    result = run_json("refute", "core(H|G) <= core(G)", "--max-size", 12, "--timeout", 1, status=3)
    assert result["verdict"] == result["scopes"][-1]["verdict"] == "unknown"
    assert "12 hypotheses together: time ran out" in result["scopes"][-1]["text"]


def test_a_typo_exits_with_a_caret():
    lines = run("refute", "NC(H,n) <= sise(H)", status=2).stderr.splitlines()
    assert "did you mean 'size'?" in lines[0]
    assert lines[2].index("^") == lines[1].index("sise")
