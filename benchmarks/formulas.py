"""Time the commands on long classes of formulas and on a long sample, each beside a reference.

    python benchmarks/formulas.py [--runs 3]

A class of formulas is compared with its table of regions, and the sample with a tenth of itself.
"""

import argparse
import json
import resource
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory


def seconds(arguments: list[str], runs: int) -> float:
    """The least processor time of a command, with that of its workers."""

    def once() -> float:
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        command = [sys.executable, "-m", "limitcheck.cli", *arguments]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before

    return min(once() for _ in range(runs))


def classes() -> dict[str, tuple[dict[str, str], list[tuple[list[str], object]]]]:
    """For each workload, its formulas and its regions."""
    few, many = [f"h{i}" for i in range(200)], [f"h{i}" for i in range(5000)]
    odd = ", ".join(str(2 * i + 1) for i in range(4000))
    return {
        "x % 200 != i": (
            {name: f"x % 200 != {i}" for i, name in enumerate(few)},
            [([other for other in few if other != name], "inf") for name in few],
        ),
        "x % 5000 == i": (
            {name: f"x % 5000 == {i}" for i, name in enumerate(many)},
            [([name], "inf") for name in many],
        ),
        "x in {4,000 numbers}": (
            {"f": f"x % 2 == 0 or x in {{{odd}}}", "g": "x % 2 == 1"},
            [(["f"], "inf"), (["g"], "inf"), (["f", "g"], 4000)],
        ),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3)
    runs = parser.parse_args().runs
    with TemporaryDirectory() as folder:
        path = Path(folder, "class.json")
        for name, (formulas, regions) in classes().items():
            table = [{"in": inside, "size": size} for inside, size in regions]
            times = []
            for data in ({"hypotheses": formulas}, {"regions": table}):
                path.write_text(json.dumps(data), encoding="utf-8")
                times.append(seconds(["analyze", str(path)], runs))
            print(f"analyze {name}: {times[0]:.2f} s, {times[0] / times[1]:.1f} times its regions")
    closure = ["closure", "co-singletons", "--noise", "1", "--sample"]
    long, short = (seconds([*closure, str(list(range(size)))], runs) for size in (2000, 200))
    print(f"closure of 2,000 points: {long:.2f} s, {long / short:.1f} times that of 200")


if __name__ == "__main__":
    main()
