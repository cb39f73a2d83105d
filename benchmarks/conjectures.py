"""How long `limitcheck refute` takes, as a user runs it, and how it compares with brute force."""

import argparse
import json
import resource
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from random import Random

CONJECTURES = [
    ("NC(H,n) <= 2*n + C(H)", None),
    ("NC(H|G,n) <= NC(H,n) + NC(G,n)", None),
    ("NC(H,1) != 1", None),
    ("NC(H,n) <= NC(H,n+1)", 8),
    ("implies(H <= G, NC(H,n) <= NC(G,n))", 8),
    ("2*NC(H,n+1) <= NC(H,n) + NC(H,n+2)", 8),
    ("NC(H,n) <= n*size(H) + C(H)", 8),
    ("implies(n >= 1, NC(H,n) <= n*NC(H,1))", 8),
    ("core(H) == inf or core(H) <= C(H)", 8),
]


def _cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def time_command(conjecture: str, size: int | None) -> str:
    """One row: the whole command, with start-up and the infinite classes."""
    command = [sys.executable, "-m", "limitcheck.cli", "refute", "--json", conjecture]
    start, cpu = time.monotonic(), _cpu()
    sizes = ["--max-size", str(size)] if size else []
    output = subprocess.run(command + sizes, capture_output=True, check=False).stdout
    seconds = f"{time.monotonic() - start:5.1f} s ({_cpu() - cpu:4.1f} s of CPU)"
    scopes = "; ".join(f"{s['verdict']}: {s['text']}" for s in json.loads(output)["scopes"])
    return f"{seconds}  {conjecture}\n    {scopes}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generated", type=int, default=300, help="conjectures for brute force")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    for conjecture, size in CONJECTURES:
        print(time_command(conjecture, size), flush=True)

    sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
    from support.conjectures import compare_with_brute_force

    random = Random(arguments.seed)
    outcomes = Counter(compare_with_brute_force(random, 3) for _ in range(arguments.generated))
    print(f"No disagreement with brute force, up to 3 hypotheses: {dict(outcomes)}")


if __name__ == "__main__":
    main()
