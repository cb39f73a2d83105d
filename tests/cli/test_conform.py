import json
import os
import re
import signal
import subprocess
import sys
import time
from functools import partial
from xml.etree import ElementTree

import pytest
from jsonschema import Draft202012Validator

from limitcheck.checkers.conformance.messages import REPLIES
from support.commands import EXAMPLES, LIMITCHECK, run, run_json, stopping_when
from support.programs import program
from support.zoo import WRONG, Variant

PYTHON = [sys.executable, EXAMPLES / "conformance" / "implementation.py"]
SUITES = ["dimension", "closure", "generator", "subsequence", "sq-learner", "limit", "noisy-limit"]
UNHURRIED = ["--timeout", 400, "--startup-timeout", 400, "--reply-timeout", 400]


@pytest.fixture(scope="module")
def vectors(tmp_path_factory):
    folder = tmp_path_factory.mktemp("vectors")
    run("vectors", folder)
    return folder


def title(model):
    return model.__name__.removesuffix("Request")


def load(path):
    return json.loads(path.read_text(encoding="utf-8"))


@pytest.mark.slow
def test_the_python_example_passes_and_the_wire_follows_the_schema(tmp_path, vectors):
    cases = ["--case", "[cdgs]*", "--case", "*/no-noise", "--case", "limit/first-hypothesis"]
    options = [*UNHURRIED, *cases, "--draws", 10, "--transcript", tmp_path / "wire"]
    result = run_json("conform", *options, "--", *PYTHON)
    assert result["passed"]
    assert list(result["suites"]) == SUITES
    assert all(suite["judged"] == suite["cases"] > 0 for suite in result["suites"].values())

    definitions = load(vectors / "schemas" / "protocol.json")["$defs"]
    names = {request.model_fields["op"].default: request for request in REPLIES}
    lines = (tmp_path / "wire").read_text(encoding="utf-8").split("\n")
    for line in {re.sub(r"[\d, ]|true|false", "", line): line for line in lines}.values():
        if line.startswith(("> ", "< ")):
            data = json.loads(line[2:])
            request = names[data["op"]] if line[0] == ">" else None
            models = [request] if request else REPLIES.values()
            choices = [{"$ref": f"#/$defs/{title(model)}"} for model in models]
            Draft202012Validator({"anyOf": choices, "$defs": definitions}).validate(data)


@pytest.mark.slow
def test_the_javascript_example_passes():
    script = EXAMPLES / "conformance" / "implementation.mjs"
    result = run_json("conform", *UNHURRIED, "--draws", 60, "--", program("node"), script)
    assert result["passed"]
    assert list(result["suites"]) == SUITES


@pytest.mark.slow
def test_a_failure_is_shrunk_saved_and_replayed(tmp_path):
    wrong = next(v for v in WRONG if v.name == "generator/as-printed").command(tmp_path)
    saved, junit = tmp_path / "saved.json", tmp_path / "junit.xml"
    options = [*UNHURRIED, "--case", "generator/heavy-*", "--save", saved, "--junit", junit]
    assert "owes a new point" in run("conform", *options, "--", *wrong, status=1).stdout
    (failure,) = load(saved)["failures"]
    assert failure["shrunk"]
    assert len(failure["case"]["examples"]) <= 5
    assert ElementTree.parse(junit).getroot().get("failures") == "1"
    assert "confirmed" in run("replay", saved).stdout
    run("replay", saved, "--", *wrong, status=1)
    run("replay", saved, "--", *PYTHON)
    skips = Variant(
        "skips", '{"output": game.observe(request["example"])}', '{"skip": "no"}'
    ).command(tmp_path)
    run("replay", saved, "--", *skips, status=3)


@pytest.mark.slow
def test_an_unsettled_game_is_unknown_and_can_be_played_again(tmp_path):
    wrong = next(v for v in WRONG if v.name == "limit/first-consistent").command(tmp_path)
    saved, junit = tmp_path / "saved.json", tmp_path / "junit.xml"
    options = [*UNHURRIED, "--case", "limit/multiples", "--save", saved, "--junit", junit]
    result = run_json("conform", *options, "--patience", 1.5, "--", *wrong, status=3)
    assert (result["passed"], result["verdict"], result["failures"]) == (False, "unknown", [])
    assert result["unsettled"][0]["case"]["rounds"] == 90
    root = ElementTree.parse(junit).getroot()
    assert (root.get("failures"), root.get("errors")) == ("0", "1")
    run("replay", saved, status=3)
    run("replay", saved, "--", *wrong, status=3)
    run("replay", saved, "--", *PYTHON)


def test_a_program_is_asked_only_about_the_suites_that_it_offers(tmp_path):
    old = Variant("old", '[*suites, "limit", "noisy-limit"]', "suites").command(tmp_path)
    result = run_json("conform", *UNHURRIED, "--case", "*/no-noise", "--", *old)
    assert list(result["suites"]) == ["dimension", "generator"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--", "no-such-program"], "cannot start 'no-such-program'"),
        (["--suite", "dimensions", "--", "true"], "did you mean 'dimension'"),
        ([], "give the program after --"),
    ],
)
def test_bad_usage(arguments, message):
    assert message in run("conform", *arguments, status=2).stderr


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lets us adopt a detached process")
@pytest.mark.parametrize(
    ("ending", "status"), [(None, 3), (signal.SIGINT, 130), (signal.SIGTERM, 143)]
)
def test_no_process_outlives_the_command(tmp_path, ending, status):
    pids = tmp_path / "pids"
    source = (
        "import os, time\nif not os.fork() and not os.fork(): os.setsid()\n"
        f"with open({str(pids)!r}, 'a') as file: file.write(f'{{os.getpid()}} ')\ntime.sleep(600)"
    )
    pids.touch()
    started = f"len(Path({str(pids)!r}).read_text().split()) == 3"
    program = LIMITCHECK if ending else stopping_when(started)
    command = [*program, "conform", *map(str, UNHURRIED), "--", sys.executable, "-ISc", source]
    heeding = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # A background job ignores it.
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, preexec_fn=heeding) as process:
        while len(pids.read_text().split()) < 3 and process.poll() is None:
            time.sleep(0.05)
        if ending:
            process.send_signal(ending)
    assert process.returncode == status
    assert len(pids.read_text().split()) == 3
    for pid in pids.read_text().split():
        with pytest.raises(ProcessLookupError):
            os.kill(int(pid), 0)


@pytest.mark.slow
def test_vectors_are_the_same_on_every_run(tmp_path, vectors):
    run("vectors", tmp_path / "new" / "folder")
    for path in vectors.rglob("*.json"):
        again = tmp_path / "new" / "folder" / path.relative_to(vectors)
        assert again.read_bytes() == path.read_bytes()


@pytest.mark.parametrize("suite", SUITES)
def test_vectors_follow_their_schema(vectors, suite):
    content, schema = load(vectors / f"{suite}.json"), load(vectors / "schemas" / f"{suite}.json")
    Draft202012Validator(schema).validate(content)
    del content["cases"][0]["expected"]
    assert not Draft202012Validator(schema).is_valid(content)


def test_vectors_can_be_used_without_limitcheck(vectors):
    example = Variant("example").module()
    cases = {suite: load(vectors / f"{suite}.json")["cases"] for suite in SUITES}
    for vector in cases["dimension"]:
        case = vector["case"]
        assert vector["expected"] == {"value": example.dimension(case["class"], case["noise"])}
    for vector in cases["generator"]:
        sets, script = vector["case"]["class"], vector["expected"]
        game = example.generator(sets)
        assert script["owed"][-1]
        for shown, owed in zip(script["examples"], script["owed"], strict=True):
            output = game.observe(shown)
            assert all(example.contains(sets[i], output) for i in owed)
    vector = next(v for v in cases["noisy-limit"] if v["id"] == "noisy-limit/noise-first")
    game = vector["expected"]
    assert [example.contains(game["target"], x) for x in game["examples"][:3]] == [0, 1, 1]
    skewed = next(v for v in cases["sq-learner"] if v["id"] == "sq-learner/skewed-letters")
    assert skewed["expected"]["values"][0]["value"] == "22853/200000"
