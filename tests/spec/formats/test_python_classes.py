"""Making, saving and closing over classes from Python."""

import json
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import limitcheck as lc
from limitcheck.spec.generation import region_class
from support.errors import refusal


@pytest.mark.parametrize("keys", [{}, {"where": "p > 2"}, {"parameters": "q"}])
def test_a_parameter_that_was_not_declared_is_explained(keys):
    message = refusal(lambda: lc.family("x >= p", **keys))
    assert "unknown name 'p'" in message
    assert 'parameters = "p"' in message


def test_the_keywords_take_what_python_users_have():
    assert lc.family(block="c", blocks="a == c", point=("a", "b")) == lc.load("unions-of-columns")
    assert lc.family("True", remove_finite=True) == lc.load("cofinite")
    assert "'support' is missing" in refusal(lc.family)
    assert (
        lc.regions([({"f"}, lc.INF), (("f", "g"), np.int64(2)), (["g"], np.inf)]).core().size() == 2
    )
    assert "as pairs" in refusal(lc.regions, [3])


@pytest.mark.parametrize("name", ["mine.toml", "mine.json"])
def test_parts_are_saved_whatever_their_spelling(name, tmp_path):
    regions = '[{ in = ["f"], size = inf }, { in = [], size = inf }]'
    parts = f'[{{ regions = {regions} }}, {{ KIND = "multiples" }}]'
    text = f'kind = "union"\nadd_finite = true\nparts = {parts}'
    (tmp_path / "given.toml").write_text(text)
    lc.save(hypotheses := lc.load(tmp_path / "given.toml"), tmp_path / name)
    assert lc.load(tmp_path / name) == hypotheses


def test_a_class_past_the_limits_of_a_file_is_not_saved(tmp_path):
    hypotheses = region_class([([f"h{i}" for i in range(5001)], lc.INF)])
    assert "over the limit of 5,000" in refusal(lc.save, hypotheses, tmp_path / "wide.toml")
    assert not list(tmp_path.iterdir())


def test_classes_are_made_and_used_from_threads():
    def work(k):
        made = lc.family(f"x >= p and x % {k + 2} == 0", parameters="p") | lc.load("tails")
        return made.consistent([k + 2, 5 * k + 10], 0).core().first(40)

    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(work, range(8)))
    assert found == [[(k + 2) * j for j in range(1, 41)] for k in range(8)]


@pytest.mark.parametrize(
    "edit",
    [
        {"notation": "{x : x >= 0}"},
        {"formula": "x >= 0", "notation": "{x : x >= 0}"},
        {"formula": None, "notation": "{7}"},
        {"size": 3},
        {"version_space": {"cardinality": 1, "members": ["tail(p=0)"]}},
    ],
)
def test_whatever_a_saved_closure_shows_is_checked(edit, tmp_path):
    lc.closure("tails", [3, 5]).save(path := tmp_path / "closure.json")
    assert lc.replay(path).confirmed
    path.write_text(json.dumps(json.loads(path.read_text()) | edit))
    assert not lc.replay(path).confirmed
