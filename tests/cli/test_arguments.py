"""How the words of a command line reach the function of its question."""

import sys

import pytest

import limitcheck as lc
from limitcheck.cli.app import application
from limitcheck.render.progress import Progress
from support.commands import run


class Called(Exception):
    pass


@pytest.mark.parametrize(
    ("line", "positional", "keywords"),
    [
        ("verify a --all b --timeout inf", ("a", "b"), {"all": True, "timeout": None}),
        ("attack tails -- cargo run -- -h", (), {"generator": ["cargo", "run", "--", "-h"]}),
        ("attack tails ./a.py --noise 0-1,7", (), {"generator": ["./a.py"], "levels": [0, 1, 7]}),
        ("attack tails a.py --reply-timeout inf", (), {"generator": "a.py", "reply_timeout": None}),
        ("learn data.csv --positive -ve --holdout 0", (), {"positive": "-ve", "holdout": 0}),
        ("analyze --noise 2 tails --noise=0 --engine Z3", (), {"noise": (2, 0), "engine": "z3"}),
    ],
)
def test_a_command_passes_on_what_was_typed(line, positional, keywords, monkeypatch):
    def question(*arguments, **given):
        raise Called(arguments, given)

    monkeypatch.setitem(vars(lc), line.split()[0], question)
    monkeypatch.setattr(Progress, "shown", False)
    with pytest.raises(Called) as call:
        application().main(line.split(), standalone_mode=False)
    arguments, given = call.value.args
    assert (arguments, {key: given[key] for key in keywords}) == (positional, keywords)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "Commands:"),
        ("analyse tails", "No such command"),
        ("compare --class uniform", "No such option"),
        ("analyze tails --noise 1.5", "not a valid whole number"),
        ("analyze tails --timeout nan", "positive number of seconds"),
        ("analyze tails --save missing/a.json", "the folder missing does not exist"),
        ("analyze tails --json --latex", "cannot be combined"),
    ],
)
def test_a_mistyped_command_is_bad_input(line, cause, tmp_path):
    done = run(*line.split(), status=2, cwd=tmp_path)
    assert cause in done.stderr and not done.stdout


def test_seeded_attacks_do_not_wait_for_hypothesis_to_load():
    script = "import sys; sys.modules['hypothesis'] = None; from limitcheck.cli import main; main()"
    program = [sys.executable, "-c", script]
    assert "tested" in run("verify", "noisy/theorem-3.1", program=program).stdout


def test_pydantic_looks_for_no_plug_ins_but_can_still_reach_the_rest_of_its_loader():
    script = """
import contextlib, sys
from limitcheck.cli import main
with contextlib.suppress(SystemExit):
    main()
print("importlib.metadata" in sys.modules)
from pydantic.plugin._loader import PYDANTIC_ENTRY_POINT_GROUP
print(PYDANTIC_ENTRY_POINT_GROUP)
"""
    lines = run("analyze", "evens-odds", program=[sys.executable, "-c", script]).stdout.splitlines()
    assert lines[0].startswith("Result: NC_n = 2n")
    assert lines[-2:] == ["False", "pydantic"]
