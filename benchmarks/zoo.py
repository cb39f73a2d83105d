"""How many wrong implementations the conformance suites catch, and how long a default run takes.

By default it runs the zoo of the tests. With `--programs FOLDER` it runs `limitcheck conform` on
each .py file there, which must speak the protocol.
"""

import argparse
import json
import resource
import shutil
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parents[1]
EXAMPLES = {"implementation.py": sys.executable, "implementation.mjs": shutil.which("node")}
BROKEN = ("It answered `", "It answered with an error", "It wrote", "It gave no", "It exited")
BROKEN += ("It was killed", "It was still", "It closed", "Its answer has")
"""How the reason begins when a program broke the protocol, and so gave no wrong answer."""


def conform(program: Sequence[object], *options: object) -> Any:
    command = [sys.executable, "-m", "limitcheck.cli", "conform", "--json", *options]
    done = subprocess.run([*map(str, [*command, "--", *program])], capture_output=True, text=True)
    return json.loads(done.stdout) if done.stdout else sys.exit(done.stderr)


def time_example(interpreter: str, name: str) -> str:
    """One row: the whole command, with start-up and the example's own work."""
    start, before = time.monotonic(), resource.getrusage(resource.RUSAGE_CHILDREN)
    summary = conform([interpreter, ROOT / "examples" / "conformance" / name])["summary"]
    cpu = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - sum(before[:2])
    return f"{name}: {time.monotonic() - start:.1f} s ({cpu:.1f} s of CPU). {summary}"


def outcome(result: Any) -> tuple[str, str]:
    """What became of a program, and the case or the remark that decided it."""
    if wrong := [f for f in result["failures"] if not f["reason"].startswith(BROKEN)]:
        return "caught", wrong[0]["id"]
    if result["failures"]:
        return "broke the protocol", result["failures"][0]["reason"]
    if result["unsettled"]:
        return "left unsettled", result["unsettled"][0]["id"]
    return "passed" if result["passed"] else "unknown", result["summary"]


def run_folder(folder: Path, seeds: range, options: Sequence[str]) -> None:
    programs = sorted(path for path in folder.glob("*.py") if not path.name.startswith("_"))
    if not programs:
        sys.exit(f"{folder} has no .py file")
    for seed in seeds:
        counts = Counter[str]()
        for path in programs:
            word, why = outcome(conform([sys.executable, path], "--seed", seed, *options))
            counts[word] += 1
            print(f"  {path.name}: {word} ({why})", flush=True)
        words = dict.fromkeys(["caught", "left unsettled", "passed", *counts])
        tally = ", ".join(f"{counts[word]} {word}" for word in words)
        print(f"seed {seed}: of {len(programs)} programs, {tally}", flush=True)


def run_zoo(seeds: range, suites: Sequence[str], with_right: bool) -> None:
    sys.path.insert(0, str(ROOT / "tests"))
    from support.zoo import RIGHT, WRONG, caught_by

    wrong = [v for v in WRONG if not suites or v.suite in suites]
    right = [v for v in RIGHT if with_right and (not suites or v.suite in suites)]
    surprises = [v.name for v in wrong if not caught_by(v, patterns=[v.case])]
    surprises += [v.name for v in right if caught_by(v, draws=0)]
    print(f"Misjudged by the fixed cases: {', '.join(surprises) or 'none'}", flush=True)
    for seed in seeds:
        missed = [v.name for v in wrong if not caught_by(v, seed=seed, patterns=["*/drawn"])]
        blamed = [v.name for v in right if caught_by(v, seed=seed, patterns=["*/drawn"])]
        print(
            f"seed {seed}: generated cases alone stop {len(wrong) - len(missed)} of {len(wrong)} "
            f"wrong ones, and pass {len(right) - len(blamed)} of {len(right)} right ones",
            *(f"  missed {name}" for name in missed),
            sep="\n",
            flush=True,
        )
        surprises += blamed
    if surprises:
        sys.exit(f"Misjudged: {', '.join(sorted(set(surprises)))}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, help="how many (10, or 1 for a folder)")
    parser.add_argument("--first-seed", type=int, default=100)
    parser.add_argument("--suite", action="append", default=[], help="only these suites")
    parser.add_argument("--wrong-only", action="store_true", help="skip the right programs")
    parser.add_argument("--programs", type=Path, metavar="FOLDER", help="skips names like _x.py")
    parser.add_argument("--drawn-only", action="store_true", help="no fixed cases for a folder")
    parser.add_argument("--timeout", default="300", help="seconds for each program of a folder")
    arguments = parser.parse_args()
    count = arguments.seeds if arguments.seeds is not None else 1 if arguments.programs else 10
    seeds = range(arguments.first_seed, arguments.first_seed + count)
    if arguments.programs:
        options = [f"--timeout={arguments.timeout}", *(f"--suite={s}" for s in arguments.suite)]
        run_folder(arguments.programs, seeds, options + ["--case=*/drawn"] * arguments.drawn_only)
        return
    if not (arguments.suite or arguments.wrong_only):
        for name, interpreter in EXAMPLES.items():
            print(time_example(interpreter, name) if interpreter else f"{name}: no interpreter")
    run_zoo(seeds, arguments.suite, not arguments.wrong_only)


if __name__ == "__main__":
    main()
