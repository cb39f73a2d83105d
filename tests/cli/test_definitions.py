"""`decide` and `compare`, as a user runs them."""

import json
from xml.etree import ElementTree

import pytest

import limitcheck as lc
from limitcheck.checkers.definitions.proving import impossible
from support.commands import run, run_json, run_without_z3
from support.definitions import LIBRARY, MORE


def edited(path, change):
    data = json.loads(path.read_text())
    change(data)
    path.write_text(json.dumps(data))
    return lc.replay(path).confirmed


@pytest.mark.slow
def test_the_exit_status_is_the_answer(tmp_path):
    saved = tmp_path / "saved.json"
    assert "Take T = {p}." in run_without_z3("decide", "tails", "angluin", "--save", saved).stdout
    assert "confirmed: the class meets angluin" in run_without_z3("replay", saved).stdout
    assert run_json("decide", "cofinite", "euc", status=1)["holds"] is False
    assert run_json("decide", "multiples", "euc", status=3)["holds"] is None
    assert run_json("decide", "tails")["holds"]["antichain"] is False
    assert "did you mean 'angluin'" in run("decide", "tails", "anguin", status=2).stderr


def test_an_edited_decision_is_not_confirmed(tmp_path):
    path = tmp_path / "saved.json"
    answer = lc.decide("tails", "pairs_meet", define=MORE)
    changes = [
        lambda data: data["holds"].update(pairs_meet=False),
        lambda data: data["define"].update(pairs_meet="antichain"),
        lambda data: data["class"]["families"]["tail"].update(support="x % 2 == p % 2"),
    ]
    for change in changes:
        answer.save(path)
        assert lc.replay(path).confirmed
        assert edited(path, change) is False


def test_a_decision_prints_as_latex_and_in_a_notebook_with_users_text_as_text():
    hypotheses = lc.finite_class({"<b>{0}$": "x > 0"}) | lc.family(
        "x >= p", parameters="p", name="t{p}"
    )
    answer = lc.decide(hypotheses, "angluin")
    assert repr(answer) == "<angluin: yes>"
    assert "t{p}(p)" in str(answer)
    assert "&lt;b&gt;" in answer._repr_html_()
    assert r"\subseteq" in answer.latex()
    assert "[U+" not in answer.latex()


def test_a_timeout_is_unknown():
    loops = "for T in finite_subsets(X) for U in finite_subsets(X)"
    sets = f"any(size(T & U) == 19 and T < U and U < T {loops})"
    answer = lc.decide("residues", sets, timeout=1)
    assert (answer.holds, answer.evidence()) == (None, None)


@pytest.mark.slow
def test_all_pairs_of_twelve_definitions_are_settled_whatever_the_jobs():
    names = [name for name in LIBRARY.named if name != "angluin_3"]
    answer = lc.compare(names, define=MORE, jobs=1)
    assert answer.headline == "132 implications: 23 proved, 109 refuted"
    assert lc.compare(*names, define=MORE, jobs=2).pairs == answer.pairs


@pytest.mark.slow
def test_compare_writes_a_diagram_and_classes_that_separate(tmp_path):
    svg, folder = tmp_path / "map.svg", tmp_path / "classes"
    data = run_json("compare", "angluin", "weak_angluin", "euc", "--svg", svg, "--classes", folder)
    proved = [(p["premise"], p["conclusion"]) for p in data["pairs"] if p["verdict"] == "proved"]
    assert proved == [("angluin", "weak_angluin")]
    assert len(list(folder.iterdir())) == 5
    for path in folder.iterdir():
        premise, conclusion = path.stem.split("-not-")
        assert (lc.decide(path, premise).holds, lc.decide(path, conclusion).holds) == (True, False)
    shapes = ElementTree.parse(svg).iter()
    assert sum(shape.tag.endswith("polygon") for shape in shapes) == 1


def test_a_comparison_replays_unless_it_is_edited(tmp_path):
    path = tmp_path / "saved.json"
    answer = lc.compare("antichain", "angluin", jobs=1)
    assert [pair.verdict for pair in answer.pairs] == ["proved", "refuted"]
    answer.save(path)
    assert lc.replay(path).confirmed
    assert not edited(
        path, lambda data: data["pairs"][1].update({"verdict": "proved", "class": None})
    )
    answer.save(path)
    assert edited(path, lambda data: data["pairs"][1].update(premise="infinite(core(H))")) is False
    with pytest.raises(lc.InputError, match="pairs"):
        edited(path, lambda data: data["pairs"].clear())


def test_the_size_of_a_class_can_be_compared_too():
    pairs = lc.compare("finite", "angluin", jobs=1).pairs
    assert [pair.verdict for pair in pairs] == ["proved", "refuted"]


@pytest.mark.slow
def test_notions_join_the_map_and_equivalent_conditions_share_a_box():
    answer = lc.compare("infinite(core(H))", "uniform-noise-independent", "euc", "uniform", jobs=1)
    assert answer.headline == "12 implications: 7 proved, 5 refuted"
    assert "infinite(core(H)) ⇔ uniform-noise-independent" in str(answer)
    assert answer.picture().svg.count("<rect") == 3


def test_z3_proves_what_needs_a_union_of_finite_sets_or_a_theorem():
    lost = "all(finite(X - L) for L in H)"
    assert impossible({LIBRARY.find(lost): True, LIBRARY.find("pairs_meet"): False})
    assert impossible({"finite": True, LIBRARY.find("angluin_3"): False}).reasons
    assert impossible({"uniform-noise-independent": True, LIBRARY.find("singleton_cores"): False})
    assert impossible({"countable": True, LIBRARY.find("angluin"): False}) is None


def test_what_neither_side_settles_is_unknown():
    answer = lc.compare("angluin", "euc", timeout=1e-6)
    assert ([pair.verdict for pair in answer.pairs], answer.success) == (["unknown"] * 2, None)
    assert "time ran out" in str(answer)
