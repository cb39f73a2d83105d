"""Replay confirms what was saved, without Z3, and fails on any edit that makes it false."""

import copy
import json
from functools import reduce
from operator import getitem

import pytest
from hypothesis import given
from hypothesis import strategies as st

from limitcheck.checkers.assumptions import ON_SOLVER
from limitcheck.questions.saved_files import replay_file
from limitcheck.spec import InputError, Outcome
from support.commands import EXAMPLES, STORED, run, run_json
from support.damage import damaged

COMMANDS = {
    "regions": ["analyze", EXAMPLES / "regions.toml"],
    "z3": ["analyze", EXAMPLES / "regions.toml", "--engine", "z3"],
    "family": ["analyze", "rows-and-columns"],
    "scheme": ["analyze", "lemma-3.5"],
    "closure": ["closure", "residues", "--sample", "[3, 4, 5]", "--noise", 1],
    "game": ["play", "evens-odds", "--noise", 2],
    "claim": ["show", "noisy/theorem-3.3/generator-as-printed"],
}


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("saved")

    def data(name):
        path = folder / f"{name}.json"
        if not path.exists():
            run(*COMMANDS[name], "--save", path)
        return json.loads(path.read_text())

    return data


def confirmed(tmp_path, data):
    path = tmp_path / "edited.json"
    path.write_text(json.dumps(data))
    try:
        return {judgement.outcome for _, judgement in replay_file(path)} == {Outcome.HOLDS}
    except InputError:
        return False


def edited(data, *changes):
    data = copy.deepcopy(data)
    for *path, key, value in changes:
        reduce(getitem, path, data)[key] = value
    return data


CASE = ("counterexamples", 0, "case")
EDITS = {
    "regions": [
        [("levels", 1, "lower", 8), ("levels", 1, "upper", 8)],
        [("levels", 1, "noise", 2)],
        [("levels", 1, "witness", None), ("levels", 1, "lower", 0), ("levels", 1, "upper", 0)],
        [
            ("levels", 1, "witness", "members", ["f", "h"]),
            *(("levels", 1, k, 2) for k in ("lower", "upper")),
        ],
        [("class", "regions", 1, "size", 6)],
        [("class", "regions", 1, "size", "inf")],
        [("levels", [])],
    ],
    "z3": [[("levels", 2, "noise", 0)], [("levels", 1, "witness", "counts", 0, 1, 99)]],
    "family": [
        [("levels", 1, "lower", 4)],
        [("levels", 1, "upper", 3)],
        [("levels", 2, "noise", 1)],
    ],
    "scheme": [[("levels", 1, "noise", 0)], [("class", "domain", "0 <= a < 3 and b >= 0")]],
    "closure": [[("closure", [0, 1])], [("size", 4)], [("noise", 0)], [("sample", [3, 6, 9])]],
    "game": [[("threshold", 4)], [("outputs", 5, 0)], [("mistakes", [])], [("noise", 1)]],
    "claim": [
        [(*CASE, "prefix", [0])],
        [(*CASE, "noise", 3)],
        [(*CASE, "prefix", [1, 1, 1, 1])],
        [("counterexamples", 0, "claim", "noisy/theorem-3.3")],
    ],
}


@pytest.mark.parametrize("name", COMMANDS)
@pytest.mark.slow
def test_what_was_saved_is_confirmed_and_false_edits_are_not(name, saved, tmp_path):
    assert confirmed(tmp_path, saved(name))
    for changes in EDITS[name]:
        assert not confirmed(tmp_path, edited(saved(name), *changes)), changes


def test_exit_statuses(saved, tmp_path):
    path = tmp_path / "saved.json"
    for changes, status in [
        ([], 0),
        ([("levels", 1, "lower", 4)], 1),
        ([("format", 2)], 2),
        ([("levels", 1, "upper", 3)], 3),
    ]:
        path.write_text(json.dumps(edited(saved("family"), *changes)))
        run("replay", path, status=status)


@pytest.mark.slow
def test_a_saved_file_never_names_code_to_run(tmp_path):
    path, claims = tmp_path / "mine.json", EXAMPLES / "my_paper.py"
    run("verify", claims, "--save", path)
    assert "--claims" in run("replay", path, status=2).stderr
    assert "confirmed" in run("replay", path, "--claims", claims).stdout


def test_analyze_reads_the_class_of_a_saved_file(saved, tmp_path):
    path = tmp_path / "saved.json"
    path.write_text(json.dumps(saved("game")))
    assert "NC_n = 2n" in run("analyze", path).stdout


def _single_statements():
    for path in sorted(STORED.glob("*/saved/*")):
        data = json.loads(path.read_text(encoding="utf-8"))
        parts = [{"counterexamples": [one]} for one in data.get("counterexamples", ())]
        yield st.sampled_from([data | part for part in parts] or [data])


@given(data=st.one_of(*_single_statements()).flatmap(damaged))
def test_any_damage_gives_a_judgement_or_an_input_error(data, tmp_path):
    path = tmp_path / "damaged.json"
    path.write_text(json.dumps(data))
    try:
        assert all(title and judgement.steps for title, judgement in replay_file(path))
    except InputError as error:
        assert str(error).startswith(str(path))


def test_a_case_too_large_to_list_is_refused(tmp_path):
    data = json.loads((STORED / "format-1/saved/counterexamples.json").read_text(encoding="utf-8"))
    case = next(c for c in data["counterexamples"] if c["claim"] == "noisy/corollary-3.7")
    case["case"]["noise"] = 10**30
    path = tmp_path / "large.json"
    path.write_text(json.dumps(data | {"counterexamples": [case]}))
    with pytest.raises(InputError, match="hypotheses to list is over the limit of 10,000,000"):
        list(replay_file(path))


SOLVING = """
from limitcheck.checkers import Claim, Exhaust, nc
from limitcheck.spec.formats import Case, StoredClass, load_class

class One(Case):
    hypotheses: StoredClass

def small(key, name):
    return Claim(key, "NC_1 = 0.", subject=0, check=lambda s, case: nc(case.hypotheses, 1) == s,
        case=One, search=Exhaust(lambda _: [One(hypotheses=load_class(name))], "one class"),
        expected="refuted")

claims = [small("m/family", "tails"), *(small(f"m/finite-{k}", "evens-odds") for k in range(6))]
"""


def test_a_refutation_and_its_replay_say_whether_the_check_asked_z3(tmp_path):
    claims, path = tmp_path / "mine.py", tmp_path / "saved.json"
    claims.write_text(SOLVING)
    found = run_json("verify", claims, "--save", path)["claims"]
    assert [claim["id"] for claim in found if ON_SOLVER in claim["assumes"]] == ["m/family"]
    family, *finite = run("replay", path, "--claims", claims).stdout.split("confirmed: ")[1:]
    assert f"Assumes {ON_SOLVER}." in " ".join(family.split())
    assert len(finite) == 6 and "Z3" not in "".join(finite)
