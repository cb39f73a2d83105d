from xml.etree import ElementTree

import pytest

from support.commands import run, run_json, run_until

SMALL = ("--length", 8, "--length", 12, "--strings", 200, "--runs", 3, "--jobs", 1)


@pytest.mark.slow
def test_the_table_and_the_plot_cover_every_method(tmp_path):
    train, test, plot = tmp_path / "$a^<b>$.txt", tmp_path / "test.txt", tmp_path / "plot.svg"
    train.write_text("A faded badge had a chef caged. " * 200)
    test.write_text("Each head bagged a cafe feed. " * 200)
    printed = run("experiment", train, test, *SMALL, "--plot", plot).stdout
    for text in ("safe greedy", "SVM", "majority", "reconstructed"):
        assert text in printed
        assert text in plot.read_text()
    assert ElementTree.parse(plot).getroot().tag.endswith("svg")


def test_greedy_is_exact_on_uniform_letters():
    results = run_json("experiment", *SMALL)["results"]
    found = [(r["length"], r["errors"]["greedy"], r["greedy_exact"]) for r in results]
    assert found == [(8, 0, 3), (12, 0, 3)]
    assert all(result["errors"]["majority"] > 0.2 for result in results)


def test_one_text_is_not_enough(tmp_path):
    assert "TEST" in run("experiment", tmp_path, status=2).stderr


@pytest.mark.parametrize("lengths", [0, 1])
def test_a_timeout_says_how_far_the_experiment_came(lengths):
    done = run_until(f"len(said) > {lengths}", "experiment", *SMALL)
    assert f"time ran out after 400 s, with {lengths} of 2 lengths done" in done.stdout
    assert ("Test error" in done.stdout) == bool(lengths)
