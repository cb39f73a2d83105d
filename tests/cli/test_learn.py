import json

import limitcheck as lc
from support.commands import EXAMPLES, run, run_json, run_until


def test_learn_prints_the_pattern_its_regex_and_both_errors():
    printed = " ".join(run("learn", EXAMPLES / "motif.csv").stdout.split())
    assert "Pattern: gata Regex: [^g]*g[^a]*a[^t]*t[^a]*a.*" in printed
    assert "held out (seed 0) 80 0.00% (0) 55.00% (44)" in printed
    assert "reconstructed" in printed


def test_learn_reads_abbadingo_and_answers_in_json():
    result = run_json("learn", EXAMPLES / "binary.abbadingo", "--holdout", 0, "--seed", 3)
    assert (result["pattern"], result["held_out"], result["seed"]) == (["1", "0", "1"], None, 3)
    assert (result["training"]["strings"], result["training"]["error"]) == (120, 0)


def test_an_ambiguous_file_stops_with_the_option_that_settles_it(tmp_path):
    path = tmp_path / "bits.csv"
    path.write_text("0,1\n1,0\n")
    assert "--label-column 2" in run("learn", path, status=2).stderr
    assert run_json("learn", path, "--label-column", 2, "--holdout", 0)["pattern"] == ["0"]


def test_a_timeout_gives_the_pattern_so_far_and_no_error_rate():
    result = json.loads(
        run_until("len(said) == 3", "learn", EXAMPLES / "motif.csv", "--json").stdout
    )
    assert (result["finished"], result["training"], result["strings"]) == (False, None, 400)
    assert result["pattern"] == ["g", "a"]


def test_data_that_need_two_patterns_are_not_blamed_on_a_label_alone(tmp_path):
    path = tmp_path / "either.tsv"
    path.write_text("ab\t1\ncd\t1\nba\t0\ndc\t0\n")
    assert "may need several patterns" in " ".join(str(lc.learn(path, holdout=0)).split())
