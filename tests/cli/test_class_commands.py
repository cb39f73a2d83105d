"""analyze, closure, play and classes, as a user runs them."""

import json

import pytest

from support.commands import EXAMPLES, run, run_json, run_without_z3


def write(tmp_path, text, name="class.toml"):
    path = tmp_path / name
    path.write_text(text, encoding="utf-8")
    return path


def test_evens_and_odds():
    assert "NC_n = 2n\n" in run("analyze", EXAMPLES / "evens-odds.toml").stdout


@pytest.mark.parametrize("engine", ["closed-form", "z3"])
def test_both_engines_give_values_and_witnesses(engine):
    result = run_json("analyze", EXAMPLES / "regions.toml", "--engine", engine)
    assert [level["value"] for level in result["levels"]] == [5, 7, 9, 11]
    assert [len(set(level["witness"])) for level in result["levels"]] == [5, 7, 9, 11]
    assert result["notions"]["uniform-noise-dependent"]["holds"] is True
    assert result["notions"]["uniform-noise-independent"]["holds"] is False


def test_the_formula_is_the_maximum_of_the_lines():
    result = run_json("analyze", EXAMPLES / "regions.toml")
    assert result["formula"] == "NC_n = max(2n + 5, 3n)"
    assert result["lines"] == [{"slope": 2, "intercept": 5}, {"slope": 3, "intercept": 0}]


def test_huge_values_are_strings_and_are_not_listed():
    (level,) = run_json("analyze", "evens-odds", "--noise", 2**52)["levels"]
    assert (level["value"], level["witness"]) == (str(2**53), None)


def test_an_infinite_dimension():
    result = run_json("analyze", "lemma-3.5")
    assert [level["value"] for level in result["levels"]] == [0, "inf", "inf", "inf"]
    assert result["lines"] is None and result["levels"][1]["witness"] is None


def test_names_are_never_markup_or_control_sequences(tmp_path):
    data = {"name": "\x1b[2J", "regions": [{"in": ["[bold]f[/x]:smile:"], "size": "inf"}]}
    shown = run("analyze", write(tmp_path, json.dumps(data), "class.json"), "--explain").stdout
    assert "[bold]f[/x]:smile:" in shown and "\x1b" not in shown


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "place", "cause"),
    [
        ('[hypotheses]\nf = "x < 5"', "'f'", "finite support"),
        ('[hypotheses]\nf = "y > 5"', "hypotheses.f", "unknown name 'y'"),
        ('[hypotheses]\nf = "x * x > 5"', "hypotheses.f", "not linear"),
        ('[hypotheses]\nf = "x % 2 = 0"', "hypotheses.f", "write =="),
        ('[hypothesis]\nf = "x > 0"', "'hypothesis'", "did you mean 'hypotheses'"),
        ('[[regions]]\nin = ["f"]\nsise = 3', "regions[1]", "did you mean 'size'"),
        ('[[regions]]\nin = ["f"]\nsize = -1', "regions[1].size", "natural number"),
        ("[hypotheses]\nf = x > 0", "line 2", "quotes"),
    ],
)
def test_bad_input_names_the_file_the_place_and_the_cause(tmp_path, text, place, cause):
    error = run("analyze", write(tmp_path, text), status=2).stderr
    assert "class.toml" in error and place in error and cause in error


@pytest.mark.parametrize(
    ("name", "sample", "noise", "size", "closure"),
    [
        ("evens-odds", "[0, 1]", 0, None, "bottom"),
        ("evens-odds", "0, 1, 1", 1, 0, []),
        ("tails", "[3, 5, 9]", 1, "inf", "inf"),
        ("rows-and-columns", "[(1, 2)]", 0, 1, [[1, 2]]),
        ("rows-and-columns", "(1, 2)", 0, 1, [[1, 2]]),
    ],
)
def test_closures(name, sample, noise, size, closure):
    result = run_json("closure", name, "--sample", sample, "--noise", noise)
    assert (result["size"], result["closure"]) == (size, closure)


@pytest.mark.slow
@pytest.mark.parametrize("sample", ["[-1]", "[true]", "[1.5]", '["a"]', "[[1, 2]]", "[1"])
def test_a_sample_must_be_points_of_the_class(sample):
    assert (
        "error: the sample: " in run("closure", "evens-odds", "--sample", sample, status=2).stderr
    )


def test_a_mistake_is_forced_at_the_dimension_and_none_after():
    result = run_json("play", EXAMPLES / "evens-odds.toml", "--noise", 2)
    assert [move["distinct"] for move in result["rounds"] if move["fault"]] == [4]
    assert (result["forced"], result["outcome"]) == (4, "holds")
    assert sum(move["owed"] for move in result["rounds"]) == 4


def test_where_the_dimension_is_infinite_a_mistake_comes_as_late_as_asked():
    result = run_json("play", "lemma-3.5", "--noise", 1, "--rounds", 9)
    assert (result["forced"], result["outcome"]) == (9, "vacuous")


@pytest.mark.slow
@pytest.mark.parametrize("generator", ["appendix-e", "appendix-f", "algorithm-1"])
def test_a_short_stream_goes_on_until_an_output_is_owed(generator):
    arguments = ["--stream", "[[0, 0]]", "--target", "column(p=1)", "--generator", generator]
    result = run_json("play", "columns", "--noise", 1, *arguments)
    assert result["outcome"] == "holds" and result["rounds"][-1]["owed"]


def test_a_game_in_which_nothing_was_owed_is_unknown():
    arguments = ["--stream", "[0]", "--target", "evens", "--rounds", 2]
    assert "tests no guarantee" in run("play", "evens-odds", *arguments, status=3).stdout


def test_a_stream_with_too_much_noise_is_refused():
    error = run("play", "evens-odds", "--stream", "[1, 1]", "--target", "evens", status=2).stderr
    assert "--noise 2" in error


def test_a_built_in_class_can_be_printed_and_adapted(tmp_path):
    assert "tails" in [entry["name"] for entry in run_json("classes")["classes"]]
    path = write(tmp_path, run("classes", "evens-odds").stdout)
    assert run_json("analyze", path)["formula"] == "NC_n = 2n"


@pytest.mark.slow
def test_a_trap_is_explained_saved_and_checked_again(tmp_path):
    saved = tmp_path / "saved.json"
    result = run_json("analyze", "two-noisy-points", "--save", saved)
    assert result["known_noise"]["first_failing"] == 2
    assert "the host negatives" in result["notions"]["noisy-in-the-limit"]["because"][0]
    assert "confirmed: generation in the limit fails at the known noise level 2" in (
        run_without_z3("replay", saved).stdout
    )
    data = json.loads(saved.read_text())
    for damage, cause in [
        ({"noise": 1}, "needs more noise"),
        ({"witness": {**data["trap"]["witness"], "step": [0]}}, "not valid"),
    ]:
        saved.write_text(json.dumps({**data, "trap": {**data["trap"], **damage}}))
        assert cause in run("replay", saved, status=1).stdout


def test_the_pictures_go_to_a_folder_and_show_a_short_witness(tmp_path):
    done = run("analyze", "lemma-3.5", "--svg", tmp_path / "pictures")
    assert "of any size, such as {(0, 0), (1, 0), (2, 0), (3, 0)}" in done.stdout
    for name in ("notions", "members"):
        assert f"{name}.svg" in done.stderr
        assert (tmp_path / "pictures" / f"{name}.svg").read_text().startswith("<svg")
