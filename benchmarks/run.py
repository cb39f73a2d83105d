"""Time whole commands, as users run them, and print the tables of docs/figures.md.

Usage: python benchmarks/run.py [SECTION]...  The exit status is 1 if any answers disagree.
"""

import json
import sys
import tempfile
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from statistics import median
from typing import TypeAlias

import peers
import workloads
from measuring import agree, command, duration, program, table

Rows: TypeAlias = Iterator[list[object]]

NOISE = 3
PEER_SECONDS = 60
COMMAND_SECONDS = 10
FIRST_SEED = 101
RANDOM_CLASSES = [
    (16, 60, 0.6, 15),
    (32, 120, 0.6, 9),
    (64, 200, 0.4, 1),
    (64, 200, 0.6, 1),
    (128, 400, 0.3, 1),
]
"""Hypotheses, regions, density, and how many such classes are drawn."""


def _race(file: Path) -> tuple[float, float, bool]:
    """Our seconds and the peer's on one class, and whether the peer finished."""
    alone, ours = (
        command("analyze", str(file), "--json", f"--noise={NOISE}", *jobs)
        for jobs in (["--jobs=1"], [])
    )
    expected, value = (json.loads(run.answer[1])["levels"][0]["value"] for run in (alone, ours))
    agree(expected, value, f"NC_{NOISE} with one job")
    peer = program(sys.executable, peers.__file__, str(file), str(NOISE), str(PEER_SECONDS))
    lower, upper = json.loads(peer.answer[1])
    agree(value, min(max(value, lower), upper), f"NC_{NOISE} of a random class")
    return ours.seconds, peer.seconds, lower == upper


def _against_the_peer(file: Path) -> Rows:
    for members, regions, density, count in RANDOM_CLASSES:
        races = []
        for seed in range(FIRST_SEED, FIRST_SEED + count):
            file.write_text(json.dumps(workloads.random_class(members, regions, density, seed)))
            races.append(_race(file))
        ours, theirs, finished = zip(*races, strict=True)
        ratios = [peer / us for us, peer, _ in races]
        over = "" if all(finished) else "over "
        times = [duration(median(ours)), over + duration(median(theirs))]
        ratio, spread = f"{over}{median(ratios):.1f}", f"{min(ratios):.1f} to {max(ratios):.1f}"
        yield [f"{members} × {regions}", density, count, *times, ratio, spread]


def peer(file: Path) -> None:
    if find_spec("ortools") is None:
        sys.exit("this section needs OR-Tools: pip install '.[bench]'")
    columns = ["class", "density", "classes", "`analyze`", f"CP-SAT, 8 workers, n = {NOISE} only"]
    columns += ["median ratio", "all ratios"]
    table("Against the fastest peer", columns, _against_the_peer(file))


def _analyzed(cases: list[workloads.Easy], file: Path) -> Rows:
    for name, data, formula, *options in cases:
        file.write_text(json.dumps(data))
        run = command("analyze", str(file), f"--timeout={COMMAND_SECONDS}", *options)
        status, output = run.answer
        if status == 3:
            yield [name, "unknown", f"over {COMMAND_SECONDS} s"]
            continue
        printed = [line for line in output.splitlines() if line.startswith("NC_n = ")]
        agree((status, printed), (0, [f"NC_n = {formula}"]), name)
        yield [name, formula, run]


def easy(file: Path) -> None:
    columns = ["class", "NC_n", "`analyze`"]
    table("Easy classes, as regions", columns, _analyzed(workloads.easy_regions(), file))
    table("Easy classes, as formulas", columns, _analyzed(workloads.easy_formulas(), file))


def _everyday() -> Rows:
    points = json.dumps(list(range(2000)))
    for name, arguments in [
        ("`limitcheck --help`", ["--help"]),
        ("`limitcheck analyze evens-odds`", ["analyze", "evens-odds"]),
        ("`limitcheck analyze tails`", ["analyze", "tails"]),
        (
            "`limitcheck closure co-singletons --noise 1`, with 2,000 points",
            ["closure", "co-singletons", "--noise=1", f"--sample={points}"],
        ),
        ("`limitcheck verify`", ["verify"]),
    ]:
        run = command(*arguments)
        agree(run.answer[0], 0, f"the exit status of {name}")
        yield [name, run]


def everyday(file: Path) -> None:
    table("Everyday commands", ["command", "time and memory"], _everyday())


SECTIONS = {section.__name__: section for section in (everyday, peer, easy)}

if __name__ == "__main__":
    if not set(sys.argv[1:]) <= set(SECTIONS):
        sys.exit(f"usage: python benchmarks/run.py [{' | '.join(SECTIONS)}]...")
    with tempfile.TemporaryDirectory() as folder:
        for section in sys.argv[1:] or SECTIONS:
            SECTIONS[section](Path(folder, "class.json"))
