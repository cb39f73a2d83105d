"""The figures in docs/figures.md: how soon a command refuses, keeps its deadline, and is stopped.

Everything runs in a scratch folder, with 2 GB of address space for each process.
"""

import json
import random
import resource
import shlex
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import chdir
from pathlib import Path

import workloads
from measuring import agree, command, duration, table

from limitcheck.spec import limits

MEMORY_BYTES = 2 * 2**30
TRUE_UP_TO_12 = "implies(size(H) <= 12 and slope(H) == size(H), NC(H,1) == C(H) + size(H))"
"""A conjecture that is too hard to decide within the deadline."""

SECONDS = 4

NESTED = "(" * 9000 + "x > 0" + ")" * 9000


def _strings(*regexes: str) -> workloads.Data:
    return {"alphabet": "ab", "hypotheses": {f"h{i}": {"regex": r} for i, r in enumerate(regexes)}}


def _oversized() -> dict[str, workloads.Data]:
    region = {"in": ["h"], "size": "inf"}
    return {
        "file size": {"name": "x" * limits.FILE_BYTES, "regions": [region]},
        "regions": {"regions": [region] * (limits.REGIONS + 1)},
        "hypotheses": workloads.disjoint(limits.HYPOTHESES + 1),
        "nesting": workloads.formulas([NESTED]),
        "digits": workloads.formulas(["x > 9**9**9"]),
        "modulus": workloads.formulas([f"x % {limits.MODULUS + 1} == 0"]),
        "repeats in a regex": _strings("((a{1000}){1000}){1000}b*"),
        "states of an automaton": _strings(".*a.{40}"),
    }


def _refusals() -> Iterator[list[object]]:
    for name, data in _oversized().items():
        Path("large.json").write_text(json.dumps(data))
        run = command("analyze", "large.json")
        agree(run.answer[0], 2, f"the exit status past the limit on {name}")
        yield [name, duration(run.seconds)]


def _long_runs() -> dict[str, str]:
    """Command lines that run for much longer than `SECONDS`, with the files that they read."""
    suffixes = [f".*{letter}.{{{distance}}}" for letter in "ab" for distance in range(5, 14)]
    triangle = "a + b < 10**9 or a == 10**9 + i"
    classes = {
        "regions": workloads.random_class(300, 1000, 0.7, 0),
        "triangle": workloads.formulas([triangle.replace("i", i) for i in "01"], "a, b"),
        "products": _strings(*suffixes),
    }
    for name, data in classes.items():
        Path(f"{name}.json").write_text(json.dumps(data))
    draw = random.Random(0)
    rows = (f"{''.join(draw.choices('abcd', k=400))},{i % 2}\n" for i in range(20_000))
    Path("noise.csv").write_text("".join(rows))
    subprocess.run(
        [sys.executable, "-m", "limitcheck.cli", "analyze", "evens-odds", "--save=saved.json"],
        stdout=subprocess.DEVNULL,
        check=True,
    )
    saved = json.loads(Path("saved.json").read_text())
    Path("saved.json").write_text(json.dumps(saved | {"class": classes["triangle"]}))
    silent = shlex.join([sys.executable, "-c", "import time; time.sleep(60)"])
    return {
        "`analyze`, 300 hypotheses": "analyze regions.json",
        "`analyze`, inside Z3": "analyze regions.json --engine=z3",
        "`analyze`, inside isl": "analyze triangle.json",
        "`analyze`, inside automaton products": "analyze products.json",
        "`closure`": "closure triangle.json --sample=[]",
        "`play`": "play regions.json",
        "`replay`": "replay saved.json",
        "`verify`": "verify --thorough",
        "`show`": "show noisy/definition-3.2/closed-form --thorough",
        "`refute`": f"refute '{TRUE_UP_TO_12}' --max-size=12",
        "`find`": f"find 'not ({TRUE_UP_TO_12})' --max-size=12",
        "`conform`": f"conform -- {silent}",
        "`learn`": "learn noise.csv",
        "`experiment`": "experiment --length=400",
        "`report`": "report page.html regions.json",
    }


def _interrupted(arguments: list[str]) -> float:
    """The seconds from Ctrl-C to the exit."""
    process = subprocess.Popen(
        [sys.executable, "-m", "limitcheck.cli", *arguments],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    time.sleep(SECONDS - 1)
    start = time.perf_counter()
    process.send_signal(signal.SIGINT)
    agree(process.wait(), 130, f"the exit status of {arguments} at Ctrl-C")
    return time.perf_counter() - start


def _endings() -> Iterator[list[object]]:
    for name, line in _long_runs().items():
        verb, *rest = shlex.split(line)
        run = command(verb, f"--timeout={SECONDS}", *rest)
        agree(run.answer[0], 3, f"the exit status of {line} at its deadline")
        late, stop = run.seconds - SECONDS, _interrupted([verb, *rest])
        yield [name, duration(late), duration(stop)]


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        table("Refusals", ["past the limit on", "refused in"], _refusals())
        columns = ["command", f"past `--timeout {SECONDS}`", "after Ctrl-C"]
        table("Endings", columns, _endings())
