"""`refute` and `find`, as a user runs them."""

import json
import tomllib

import pytest

import limitcheck as lc
from support.commands import run, run_json, run_until, run_without_z3


@pytest.mark.slow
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


@pytest.mark.slow
def test_an_infinite_example_is_found_and_replayed_without_z3(tmp_path):
    saved = tmp_path / "case.json"
    done = run("find", "NC_1(H) == 1", "--max-size", 2, "--save", saved, "--latex")
    assert "tails" in done.stdout
    assert r"\begin{tabular}" in done.stdout
    assert "is true here" in run_without_z3("replay", saved).stdout


def test_a_proof_states_its_scope_and_exports_its_query(tmp_path):
    saved = tmp_path / "none.json"
    done = run("refute", "C(H&G) <= C(H)", "--smt2", tmp_path, "--save", saved)
    assert "proved   all classes H and G, finite or not" in done.stdout
    assert "our theorem on lines" in done.stdout
    assert len(list(tmp_path.glob("*.smt2"))) == 1
    assert "was not written" in done.stderr
    assert not saved.exists()


def test_json_says_whether_the_verdict_is_for_all_classes():
    result = run_json("find", "NC(H,1) < C(H)", status=1)
    assert (result["verdict"], result["all_classes"], result["example"]) == ("none", True, None)
    assert "counterexample" not in result


def test_latex_has_the_verdict_and_its_scope_in_one_sentence():
    text = " ".join(run("refute", "implies(H <= G, C(H) <= C(G))", "--latex").stdout.split())
    assert text.startswith(
        r"The statement $H \subseteq G \Rightarrow C(H) \leq C(G)$ is proved for"
    )


@pytest.mark.slow
def test_a_case_about_notions_of_a_given_class_is_replayed_without_z3(tmp_path):
    saved, own = tmp_path / "case.json", tmp_path / "own.toml"
    own.write_text('domain = "True"\n[families.t]\nparameters = "p"\nsupport = "x >= p"\n')
    text = "implies(uniform(H) and uniform(G), uniform(H | G))"
    done = run("refute", text, "--class", own, "--max-size", 2, "--save", saved, status=1)
    assert "own.toml,whichyougave,andageneratedclass" in "".join(done.stdout.split())
    assert "uniform(H | G) is false" in run_without_z3("replay", saved).stdout
    run("refute", text, "--class", own, "--save-class", own, status=2)


@pytest.mark.slow
def test_a_timeout_is_unknown_and_says_what_is_open():
    text = "size(H|G) != 3 or slope(H|G) != 3 or C(H|G) == core(H|G)"
    started = "any('size 4' in text for text in said)"
    result = json.loads(run_until(started, "refute", text, "--max-size", 12, "--json").stdout)
    assert result["verdict"] == result["scopes"][-1]["verdict"] == "unknown"
    assert any("12 hypotheses together: time ran out" in s["text"] for s in result["scopes"])


@pytest.mark.parametrize("ask", [lc.refute, lambda text: lc.find(f"not ({text})")])
def test_every_form_of_an_answer_says_where_it_is_defined(ask):
    answer = ask("NC(H,n+1) - NC(H,n) < inf or n == 0")
    for text in (answer.headline, str(answer), " ".join(answer.latex().split())):
        assert "where it is defined" in text and "is left out" in text
    assert not answer.data()["all_classes"] and "∞ − ∞" in answer.data()["left_out"]


@pytest.mark.slow
def test_reasons_are_one_flag_away_and_definitions_come_from_a_file(tmp_path):
    mine, saved = tmp_path / "mine.toml", tmp_path / "case.json"
    mine.write_text('pairs_meet = "all(infinite(K & L) for K in H for L in H)"')
    arguments = "find", "pairs_meet(H) and not euc(H)", "--define", mine, "--jobs", 1
    brief, full = run(*arguments, "--save", saved).stdout, run(*arguments, "--explain").stdout
    assert "euc(H) is false.\n" in brief and "euc(H) is false. " in full
    mine.unlink()
    assert "confirmed" in run_without_z3("replay", saved).stdout


def test_a_typo_exits_with_a_caret():
    lines = run("refute", "NC(H,n) <= sise(H)", status=2).stderr.splitlines()
    assert "did you mean 'size'?" in lines[0]
    assert lines[2].index("^") == lines[1].index("sise")
