"""How many wrong implementations the conformance suites catch, and how long a default run takes."""

import argparse
import json
import resource
import shutil
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).parents[1]
EXAMPLES = {"implementation.py": sys.executable, "implementation.mjs": shutil.which("node")}


def time_example(interpreter: str, name: str) -> str:
    """One row: the whole command, with start-up and the example's own work."""
    program = [interpreter, str(ROOT / "examples" / "conformance" / name)]
    command = [sys.executable, "-m", "limitcheck.cli", "conform", "--json", "--", *program]
    start, before = time.monotonic(), resource.getrusage(resource.RUSAGE_CHILDREN)
    summary = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["summary"]
    cpu = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - sum(before[:2])
    return f"{name}: {time.monotonic() - start:.1f} s ({cpu:.1f} s of CPU). {summary}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=10)
    seeds = range(parser.parse_args().seeds)
    for name, interpreter in EXAMPLES.items():
        print(time_example(interpreter, name) if interpreter else f"{name}: no interpreter")

    sys.path.insert(0, str(ROOT / "tests"))
    from support.zoo import RIGHT, WRONG, caught_by

    surprises = []
    for seed in seeds:
        missed = [v.name for v in WRONG if not caught_by(v, seed=seed)]
        blamed = [v.name for v in RIGHT if caught_by(v, seed=seed)]
        by_draws = sum(bool(caught_by(v, seed=seed, patterns=["*/drawn"])) for v in WRONG)
        print(
            f"seed {seed}: {len(WRONG) - len(missed)} of {len(WRONG)} wrong ones caught "
            f"({by_draws} by drawn cases alone), {len(RIGHT) - len(blamed)} of {len(RIGHT)} "
            "right ones passed",
            flush=True,
        )
        surprises += missed + blamed
    if surprises:
        sys.exit(f"Misjudged: {', '.join(sorted(set(surprises)))}")


if __name__ == "__main__":
    main()
