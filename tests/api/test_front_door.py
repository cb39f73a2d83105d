"""`import limitcheck as lc` gives the commands' answers, and survives what goes wrong in them."""

import json
import os
import signal
import subprocess
import sys
import time

import pytest

import limitcheck as lc
from limitcheck import building
from limitcheck.questions import class_analysis
from limitcheck.spec.formats import parse_class
from limitcheck.spec.generation import is_witness
from support.commands import EXAMPLES


@pytest.fixture(scope="module")
def parity():
    return lc.finite_class(evens="x % 2 == 0", odds="x % 2 == 1")


def test_importing_it_loads_no_library():
    code = "import sys, limitcheck; print(sorted(m for m in sys.modules if 'limitcheck.' in m))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"


def test_one_result_has_the_formula_the_witnesses_and_the_notions(parity, tmp_path):
    union = lc.family("x >= p", parameters="p") | parity
    result = lc.analyze(union)
    assert (result.formula, result.nc(3), result.nc(10**20)) == ("NC_n = 2n", 6, 2 * 10**20)
    assert len(result.witness(7)) == 14 and is_witness(union, result.witness(7), 7)
    assert result.notions["uniform"].holds and not result.notions["uniform-noise-independent"].holds
    assert "assumption" in repr(result) and "$" in result.formula._repr_latex_()
    result.save(tmp_path / "saved.json")
    assert lc.replay(tmp_path / "saved.json").confirmed
    lc.save(union, tmp_path / "class.toml")
    assert lc.load(tmp_path / "class.toml") == union


@pytest.mark.lean
def test_a_union_of_formulas_gets_a_certificate(parity, tmp_path):
    union = lc.family("x >= p", parameters="p") | parity | lc.family("x < 3 or x % 2 == 0")
    result = lc.analyze(union)
    answer = result.certify(tmp_path / "proof.lean", timeout=None)
    assert (result.nc(5), answer.whole, answer.lean) == (11, True, "checked")


def test_a_union_of_differently_written_spaces_gets_none(parity, tmp_path):
    union = parity | lc.finite_class(odds="y % 2 == 1", point="y")
    answer = lc.analyze(union).certify(tmp_path / "proof.lean")
    assert not answer.whole and "in the same way" in answer.missing[0]
    assert not (tmp_path / "proof.lean").exists()


def test_a_part_that_keeps_some_of_its_members_is_certified_with_those_alone(parity, tmp_path):
    formulas = {"thirds": "x % 3 == 0", "dropped": "x % 77 == 1"}
    part = parse_class({"hypotheses": formulas, "members": ["thirds"]})
    assert lc.analyze(part | parity).certify(tmp_path / "proof.lean", timeout=None).whole
    assert "77" not in (tmp_path / "proof.lean").read_text()


@pytest.mark.lean
def test_the_certificate_for_crosses_is_cut_into_short_steps(tmp_path):
    crosses = lc.family("a == p or b == q", parameters="p, q", point="a, b")
    answer = lc.analyze(crosses).certify(tmp_path / "proof.lean", timeout=None)
    assert (answer.whole, answer.lean) == (True, "checked")
    assert "have summary" in (tmp_path / "proof.lean").read_text()


def test_an_infinite_dimension_has_witnesses_of_any_size():
    result = lc.analyze("gaps")
    assert (result.nc(0), result.nc(1), result.nc(9)) == (0, lc.INF, lc.INF)
    assert repr(result).startswith("<NC_n = ∞ for n ≥ 1, and NC_0 is 0;")
    assert "assumption" in repr(result)
    assert is_witness(lc.load("gaps"), result.witness(9, size=5), 9)
    with pytest.raises(lc.InputError, match="how many"):
        result.witness(1)


def test_games_closures_conjectures_and_claims(parity):
    assert lc.play(parity, noise=2).forced_rounds == (4,)
    assert lc.play(parity, noise=1, target="odds", stream=[0, 1]).outcome == "holds"
    assert [lc.closure(parity, range(n), 2).size for n in (4, 5, 6)] == [0, lc.INF, None]
    assert lc.refute("NC(H, n) <= 2*n + C(H)").verdict == "refuted"
    assert lc.find("NC(H, 1) < C(H)").all_classes
    assert lc.verify("lemma-c.2").results["noisy/lemma-c.2"].status == "stands"
    with pytest.raises(TypeError, match="truth value"):
        bool(lc.play(parity))


def test_a_saved_example_records_its_seed(tmp_path):
    lc.find("NC(H, 1) == 3", seed=7).save(tmp_path / "found.json")
    assert json.loads((tmp_path / "found.json").read_text())["seed"] == 7


def test_a_users_text_stays_text_in_a_notebook():
    page = lc.analyze(lc.finite_class({"<i>$a$": "x % 2 == 0", "b": "x % 2 == 1"}))._repr_html_()
    assert "<i>" not in page and "&lt;i&gt;$a$" in page and "mathjax_ignore" in page
    assert page.count("<svg") == 3


def crash(*arguments, **keywords):
    os.kill(os.getpid(), signal.SIGKILL)


@pytest.mark.parametrize(
    ("fault", "timeout"), [(crash, 600), (lambda *_, **__: time.sleep(600), 0.1)]
)
def test_a_crash_or_a_timeout_gives_unknown(fault, timeout, parity, monkeypatch):
    monkeypatch.setattr(class_analysis, "findings", fault)
    result = lc.analyze(parity, timeout=timeout)
    assert (result.settled, result.formula, result.notions["uniform"].holds) == (False, None, None)
    assert "was stopped" in str(result)
    with pytest.raises(lc.Unsettled):
        result.nc(1)
    monkeypatch.setattr(building, "parse_class", fault)
    with pytest.raises(lc.Stopped):
        lc.family("x >= p", parameters="p", timeout=timeout)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: lc.family("x >= p"), "'p'"),
        (lambda: lc.family("x >= 0", optionl="x > 0"), "optional"),
        (lambda: lc.finite_class("x % 2 == 0"), "a name"),
        (lambda: lc.regions([("ab", 1)]), "regions"),
        (lambda: lc.analyze(3), "expected a class"),
        (lambda: lc.analyze("tails", [-1]), "noise level"),
        (lambda: lc.analyze("tails", timeout=0), "timeout"),
        (lambda: lc.analyze("tails", timeout="3"), "timeout"),
        (lambda: lc.refute("NC(H) <"), "."),
        (lambda: lc.refute(3), "a statement is a string"),
        (lambda: lc.play("evens-odds", target=3), "a target is a string"),
        (lambda: lc.load(3), "expected a class"),
        (lambda: lc.verify("lemma-c.2", jobs=-1), "jobs"),
    ],
)
def test_bad_input_is_an_input_error(call, cause):
    with pytest.raises(lc.InputError, match=cause):
        call()


@pytest.mark.slow
def test_the_example_notebook_runs_and_shows_its_answers():
    import nbclient
    import nbformat

    notebook = nbformat.read(EXAMPLES / "tour.ipynb", as_version=4)
    survive = """
import os, signal, time
from limitcheck.questions import class_analysis
class_analysis.findings = lambda *_, **__: os.kill(os.getppid(), signal.SIGINT) or time.sleep(600)
try:
    lc.analyze(parity)
except KeyboardInterrupt:
    print("interrupted")
"""
    notebook.cells.append(nbformat.v4.new_code_cell(survive))
    nbclient.execute(notebook)
    *outputs, last = (output for cell in notebook.cells for output in cell.get("outputs", ()))
    assert last.text == "interrupted\n"
    assert {output.output_type for output in outputs} == {"execute_result"}
    shown = "".join(text for output in outputs for text in output.data.values())
    assert all(part in shown for part in ("<svg", "<table", r"\mathrm{NC}", "refuted", "proved"))
    assert "object at 0x" not in shown


@pytest.mark.slow
def test_show_saves_what_the_command_saves(tmp_path):
    name = "theorem-3.9/algorithm-as-printed"
    lc.show(name).save(tmp_path / "saved.json")
    saved = json.loads((tmp_path / "saved.json").read_text())
    assert [entry["claim"] for entry in saved["counterexamples"]] == [f"noisy/{name}"]
